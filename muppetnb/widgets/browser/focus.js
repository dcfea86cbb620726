// Where the keyboard's focus goes, and who gets the keys.
function guideFocus() {
  // Jupyter takes x to cut the cell, a digit to make it a heading, and the arrows to leave it. Saving is still its job.
  const keepFromJupyter = ({ target, key, ctrlKey, metaKey }) => {
    if (!target.closest?.(".mnb-panel")) return;
    // On the panel it would come too late, as the shortcuts match whatever has the focus.
    target.toggleAttribute("data-lm-suppress-shortcuts", !(key === "s" && (ctrlKey || metaKey)));
    setTimeout(() => delete target.dataset.lmSuppressShortcuts);
  };
  window.addEventListener("keydown", keepFromJupyter, { capture: true });

  const moveOn = ({ target, detail }) => {
    const side = target.closest?.(".mnb-side");
    if (target.matches?.(".mnb-choices > button:focus")) {
      // The pressed button is about to mean something else. Each new set of choices is met at its start.
      target.parentElement.firstElementChild.focus({ preventScroll: detail > 0 });
    } else if (side && detail === 0) {
      keepFocusIn(side, target);
    }
  };
  window.addEventListener("click", moveOn, { capture: true });
}

// If the button that a key pressed goes away, the turn's first button takes over.
async function keepFocusIn(side, pressed) {
  const aMoment = () => new Promise((resolve) => setTimeout(resolve, 100));
  for (let tries = 0; tries < 50 && pressed.offsetParent; tries++) await aMoment();
  await aMoment();
  if (!pressed.offsetParent && [pressed, document.body].includes(document.activeElement)) {
    side.querySelector(".mnb-choices button")?.focus();
  }
}
