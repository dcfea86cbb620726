// The tally's form: a name, the successes and the tries, for one group after another.
// It is emptied here and at once. If the kernel did that, it would wipe the next name as it was being typed.
function takeRollCalls() {
  const boxesIn = (form) => [...form.querySelectorAll("input[type=text]")];

  const onKey = ({ key, target, isComposing, repeat }) => {
    const form = key === "Enter" && !isComposing && !repeat && target.closest?.(".mnb-roll-call");
    if (!form || !target.matches("input")) return;
    const boxes = boxesIn(form);
    const stillEmpty = boxes.slice(boxes.indexOf(target) + 1).find((box) => !box.value);
    if (stillEmpty) stillEmpty.focus();
    else form.querySelector("button").click();
  };
  document.addEventListener("keydown", onKey, { capture: true }); // a text box keeps its keys to itself

  // This comes after the typing and the click have been sent. The tries stay, as most groups have the same.
  document.addEventListener("click", ({ target }) => {
    if (!target.matches?.(".mnb-roll-call button")) return;
    const [name, successes] = boxesIn(target.closest(".mnb-roll-call"));
    if (!successes.value) return successes.focus();
    for (const box of [successes, name]) {
      box.value = "";
      box.dispatchEvent(new Event("input", { bubbles: true }));
    }
    name.focus();
  });
}
