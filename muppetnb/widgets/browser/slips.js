// Presses that nobody meant as a move: a right click, the second half of a double tap, a key that is held down.
const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PIXELS = 12;
const ONCE_ONLY = ".mnb-side .mnb-choices button, .mnb-once button"; // these do something else after each press

function dropSlips() {
  const drop = (type, isSlip) => {
    const listener = (event) => event.target.matches && isSlip(event) && event.stopPropagation();
    window.addEventListener(type, listener, { capture: true });
  };

  let last;
  drop("mousedown", (press) => {
    const before = last;
    last = press;
    if (!press.target.matches(".mnb-board")) return false;
    if (press.button !== 0 || press.ctrlKey) return true; // with Ctrl, it is a Mac's right click
    return Boolean(press.target.closest(".mnb-aimed, .mnb-trial:has(.mnb-once)")) && isSecondTap(press, before);
  });
  drop("click", ({ target, detail }) => detail > 1 && target.matches(ONCE_ONLY));

  const onKey = (event) => event.repeat && event.key === "Enter" && event.target.matches?.(ONCE_ONLY) && event.preventDefault();
  window.addEventListener("keydown", onKey, { capture: true });
}

// A touch screen may not count its taps in `detail`, or may count one on the next space.
function isSecondTap(press, before) {
  if (!press.detail || before?.button !== 0) return false;
  const isNear = Math.hypot(press.clientX - before.clientX, press.clientY - before.clientY) < DOUBLE_TAP_PIXELS;
  return isNear && (press.detail > 1 || press.timeStamp - before.timeStamp < DOUBLE_TAP_MS);
}
