// Run All Cells ends on a notebook's last cell. In one of the course's, this goes back to the top.
function returnToTopAfterRunAll({ context, kernel }) {
  const cells = context?.model.cells; // only a notebook has them
  if (!cells?.length || cells.get(0).getMetadata("deletable") !== false) return;

  const returnToTop = () => {
    const lastIfActive = `.jp-Cell.jp-mod-active[data-windowed-list-index="${cells.length - 1}"]`;
    const cell = [...document.querySelectorAll(lastIfActive)].find((cell) => cell.offsetParent);
    cell?.closest(".jp-WindowedPanel-outer")?.scrollTo({ top: 0 });
  };
  returnToTop(); // this script came with the first run

  // In any later one, the first cell of code is run while the last cell is the active one.
  kernel?.iopubMessage.connect((_, { header, content }) => {
    if (header.msg_type !== "execute_input") return;
    const first = [...cells].find((cell) => cell.type === "code");
    if (content.code === first?.sharedModel.getSource()) setTimeout(returnToTop, 300); // after Jupyter's own scrolling
  });
}
