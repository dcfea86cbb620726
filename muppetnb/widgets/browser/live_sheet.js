// The browser's half of live_sheet.py.
const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

function runLiveSheets() {
  onEachWidget("live-sheet", (sheet, model) => {
    model.on("change:drawing", () => redrawSheet(sheet, model.get("drawing")));
    redrawSheet(sheet, model.get("drawing"));
  });
  onWidget("live-sheet", "click", async (sheet, { target, detail }) => {
    const act = target.closest("[data-act]")?.dataset.act;
    if (act && detail < 2) (await modelOf(sheet))?.send({ act });
  });
  onWidget("live-sheet", "keydown", (_, event) => {
    const cell = event.target.closest("td, th");
    if (!cell || !(event.key in ARROWS)) return;
    event.preventDefault();
    const [down, across] = ARROWS[event.key];
    buttonBeside(cell, down, getComputedStyle(cell).direction === "rtl" ? -across : across)?.focus();
  });
  focusOnQuestions();
}

function buttonBeside(cell, down, across) {
  const { rows } = cell.closest("table");
  do cell = rows[cell.parentElement.rowIndex + down]?.cells[cell.cellIndex + across];
  while (cell && !cell.querySelector("button"));
  return cell?.querySelector("button");
}

function redrawSheet(sheet, drawing) {
  const act = sheet.contains(document.activeElement) && document.activeElement.dataset.act;
  morph(sheet, element("template", "", { innerHTML: drawing }).content);
  if (act && document.activeElement.dataset.act !== act) {
    sheet.querySelector(`[data-act="${CSS.escape(act)}"]`)?.focus({ preventScroll: true }); // its row has moved
  }
}

// Make the children of `old` like those of `wanted`, keeping every node that can be kept.
function morph(old, wanted) {
  const children = [...wanted.childNodes];
  children.forEach((child, place) => {
    const here = old.childNodes[place];
    if (!here) return old.append(child);
    if (here.isEqualNode(child)) return;
    if (here.nodeName !== child.nodeName || !here.attributes) return here.replaceWith(child);
    for (const { name } of [...here.attributes]) if (!child.hasAttribute(name)) here.removeAttribute(name);
    for (const { name, value } of child.attributes) if (here.getAttribute(name) !== value) here.setAttribute(name, value);
    morph(here, child);
  });
  while (old.childNodes.length > children.length) old.lastChild.remove();
}

// A question that pops up over the page takes the focus to its "No", and hands it back afterwards.
function focusOnQuestions() {
  const boxes = document.getElementsByClassName("mnb-pop-up");
  let from;
  new MutationObserver(() => {
    const isOpen = boxes[0]?.querySelector(".widget-html-content:not(:empty)");
    if (isOpen && !from) {
      from = document.activeElement;
      setTimeout(() => boxes[0].querySelector("button:last-child").focus(), 200);
    } else if (!isOpen && from) {
      from.focus({ preventScroll: true });
      from = undefined;
    }
  }).observe(document.body, { childList: true, subtree: true });
}
