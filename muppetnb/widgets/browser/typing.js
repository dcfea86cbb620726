// TextBox, TextArea and DiagramForm. Their text goes as a message, since ipywidgets may hold back a change of value.
const PAUSE_MS = 600;
const LONGEST_WAIT_MS = 5000; // for somebody who never pauses
const MOST_CHARACTERS = 1_500_000; // even at six bytes each, they fit in one message

function sendTyping() {
  const unsent = new Map();
  let pause, deadline;

  const flush = () => {
    clearTimeout(pause);
    clearTimeout(deadline);
    deadline = null;
    for (const [model, typed] of unsent) {
      if (typed !== model.get("value")) continue; // the kernel has put something else there since
      if (typed.length > MOST_CHARACTERS) toast("That text is too long to send.");
      else model.send({ typed });
    }
    unsent.clear();
  };

  onWidget("typed", "input", async (node, { target }) => {
    const model = await modelOf(node);
    if (!model) return;
    const value = node.matches(".mnb-diagram-form") ? diagramFilling(node, target) : target.value;
    model.set_state({ value }); // or the view's next update would wipe the keys
    unsent.set(model, value);
    clearTimeout(pause);
    pause = setTimeout(flush, PAUSE_MS);
    deadline ??= setTimeout(flush, LONGEST_WAIT_MS);
  });
  for (const type of ["change", "focusout", "pointerdown", "click", "visibilitychange", "beforeunload"]) {
    window.addEventListener(type, flush, { capture: true });
  }
}
