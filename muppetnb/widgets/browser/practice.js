// Practice by keyboard. After each press the reply comes into view, and the focus goes to what is next: the
// first box of a new part, or else the solution. Enter does nothing there, and Tab leads on to Next question.
function guidePractice() {
  let card, timer, keyIsDown, guidedTo;

  const note = ({ target, type }) => {
    keyIsDown = type === "keydown";
    if (target.matches?.(".mnb-practice :is(.mnb-exercise, .mnb-onward) :is(button, input)")) {
      card = target.closest(".mnb-practice");
    } else if (type === "pointerdown" || target.matches?.("select, button, input, textarea")) card = undefined;
  };
  for (const type of ["pointerdown", "keydown", "keyup"]) document.addEventListener(type, note, { capture: true });

  const soon = () => {
    clearTimeout(timer);
    timer = setTimeout(guide, 60);
  };
  const guide = () => {
    if (keyIsDown) return soon(); // or its release would check an empty box
    const part = [...(card?.querySelectorAll(".mnb-exercise .mnb-card") ?? [])].at(-1);
    if (!part) return;
    const reply = [...part.querySelectorAll(".mnb-reply")].at(-1);
    const onward = card.querySelector(".mnb-onward");
    const isDone = onward.querySelector(".mnb-primary");
    const next = isDone ? reply : part.querySelector("input");
    if (next && guidedTo !== (isDone ? reply : part)) {
      guidedTo = isDone ? reply : part;
      if (isDone) reply.tabIndex = -1;
      if (isDone || !part.contains(document.activeElement)) next.focus({ preventScroll: true });
    }
    for (const node of [onward, reply ?? next]) node?.scrollIntoView({ block: "nearest" });
  };

  new MutationObserver((changes) => {
    if (card && changes.some(({ target }) => card.contains(target))) soon();
  }).observe(document.body, { childList: true, subtree: true });
}
