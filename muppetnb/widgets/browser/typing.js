// TextBox, TextArea and DiagramForm. Their text goes as a message, since ipywidgets may hold back a change of value.
const PAUSE_MS = 600;
const LONGEST_WAIT_MS = 5000; // for somebody who never pauses
const MOST_CHARACTERS = 1_500_000; // even at six bytes each, they fit in one message
const KEPT_TYPING = "muppetnb-typing";
const RESTORE_WITHIN_MS = 30 * 60_000;

function sendTyping() {
  const unsent = new Map();
  const keepers = [keepOverReloads(), keepEditorTyping()];
  let pause, deadline;

  const flush = () => {
    clearTimeout(pause);
    clearTimeout(deadline);
    deadline = null;
    for (const [model, typed] of unsent) {
      if (typed !== model.get("value")) continue; // the kernel has put something else there since
      if (typed.length > MOST_CHARACTERS) toast(tr("That text is too long to send."));
      else model.send({ typed }, whenHandled(() => keepers.forEach((each) => each.confirm(model, typed))));
    }
    unsent.clear();
  };

  onWidget("typed", "input", async (node, { target }) => {
    const model = await modelOf(node);
    if (!model) return;
    const value = node.matches(".mnb-diagram-form") ? diagramFilling(node, target) : target.value;
    model.set_state({ value }); // or the view's next update would wipe the keys
    unsent.set(model, value);
    for (const each of keepers) each.note(model, node, value);
    clearTimeout(pause);
    pause = setTimeout(flush, PAUSE_MS);
    deadline ??= setTimeout(flush, LONGEST_WAIT_MS);
  });
  // A second quick choice is held back too, so that Check would mark the first.
  onWidget("picked", "change", async (node, { target }) => {
    const picked = [...node.querySelectorAll("input")].indexOf(target);
    (await modelOf(node))?.send({ picked });
  });
  for (const type of ["change", "focusout", "pointerdown", "click", "visibilitychange", "beforeunload"]) {
    window.addEventListener(type, flush, { capture: true });
  }
}

function whenHandled(then) {
  return { iopub: { status: ({ content }) => content.execution_state === "idle" && then() } };
}

// A served page reloads when its line comes back. Answers that the server never confirmed are then sent again.
function keepOverReloads() {
  const answers = new Map();
  const textOf = (node, selector) => node.querySelector(selector)?.textContent ?? "";
  const placeOf = (node) => {
    const question = node.closest(".mnb-question");
    const parts = question && [[document, ".mnb-names"], [question, ".mnb-heading"], [question, ".mnb-prompt"]];
    return parts && JSON.stringify(parts.map((part) => textOf(...part))); // so that it goes to nobody else
  };

  if (document.body.hasAttribute("data-comes-back")) {
    const waiting = new Map(JSON.parse(sessionStorage.getItem(KEPT_TYPING)));
    const giveUpAt = performance.now() + RESTORE_WITHIN_MS;
    const restoring = setInterval(() => {
      if (!waiting.size || performance.now() > giveUpAt) clearInterval(restoring);
      for (const node of document.querySelectorAll(".mnb-question .mnb-typed")) {
        const place = placeOf(node);
        const typed = waiting.get(place);
        if (!node.offsetParent || !waiting.delete(place)) continue; // a paused page is hidden, and takes nothing
        modelOf(node).then((model) => {
          model.set_state({ value: typed });
          model.send({ typed });
        });
      }
    }, 200);
    window.addEventListener("pagehide", () => sessionStorage.setItem(KEPT_TYPING, JSON.stringify([...answers.values()])));
    sessionStorage.removeItem(KEPT_TYPING);
  }

  return {
    note: (model, node, typed) => placeOf(node) && answers.set(model, [placeOf(node), typed]),
    confirm: (model, typed) => answers.get(model)?.[1] === typed && answers.delete(model),
  };
}
