// The tally's form: a name, the successes and the tries, for one group after another.
// It is emptied here and at once. If the kernel did that, it would wipe the next name as it was being typed.
function takeRollCalls() {
  const boxesIn = (form) => [...form.querySelectorAll("input[type=text]")];

  // Enter goes from box to box, and adds the group in the last. The tries that stayed are selected there, so
  // a number replaces them. A letter can only be the next name, so it adds the group as Enter would.
  const onKey = ({ key, target, isComposing, repeat, ctrlKey, metaKey }) => {
    const form = !isComposing && !repeat && target.closest?.(".mnb-roll-call");
    if (!form || !target.matches("input")) return;
    const boxes = boxesIn(form);
    const next = boxes[boxes.indexOf(target) + 1];
    const isUntouched = target.value && target.selectionEnd - target.selectionStart === target.value.length;
    const startsAName = /^\p{L}$/u.test(key) && !ctrlKey && !metaKey && isUntouched && boxes[1].value;
    if (next && key === "Enter") {
      next.focus();
      next.select();
    } else if (!next && (key === "Enter" || startsAName)) form.querySelector("button").click();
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
