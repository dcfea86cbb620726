// The browser's half of AimedTaps: a tap on a game table goes with what the table was showing.
function aimTaps() {
  const sendInstead = async (table, event, tap) => {
    event.stopPropagation();
    const model = await modelOf(table);
    model?.send({ ...tap, scene: model.get("scene"), at: Date.now() });
  };

  // By this the kernel can tell how long a tap was on its way.
  onEachWidget("aimed", (_, model) => {
    const tellTime = () => model.send({ at: Date.now() });
    model.on("msg:custom", tellTime);
    tellTime();
  });

  onWidget("aimed", "mousedown", (table, event) => {
    const board = event.target;
    if (!board.matches(".mnb-board")) return;
    const { left, top, width, height } = board.getBoundingClientRect();
    sendInstead(table, event, { across: (event.clientX - left) / width, down: (event.clientY - top) / height });
  });

  onWidget("aimed", "click", (table, event) => {
    const peek = event.target.closest(".mnb-peek");
    if (peek) return sendInstead(table, event, { peek: peek.textContent.trim() });
    const button = event.target.closest(".mnb-choices > button");
    if (!button) return;
    sendInstead(table, event, { slot: [...button.parentElement.children].indexOf(button), label: button.textContent });
  });
}

// What was painted while the connection was down may never arrive.
function askForBoards(panel) {
  for (const table of [panel, ...panel.querySelectorAll(".mnb-aimed")].filter((node) => node.matches(".mnb-aimed"))) {
    modelOf(table).then((model) => model?.send({ repaint: true }));
  }
}
