// Scrolling, focus and roles, which ipywidgets and ipycanvas can't ask of the browser.
function mendWidgets() {
  // ipycanvas swallows these, so the page wouldn't scroll over a board. A tap still arrives, as a click.
  for (const type of ["wheel", "mousemove", "mouseout", "touchstart", "touchmove", "touchend"]) {
    document.addEventListener(
      type,
      (event) => event.target.matches?.(".mnb-board") && event.stopPropagation(),
      { capture: true, passive: true },
    );
  }

  const addRoles = () => {
    // A canvas with the focus would trap the keyboard.
    for (const board of document.querySelectorAll(".mnb-board[tabindex]")) {
      board.removeAttribute("tabindex");
      board.setAttribute("role", "img");
      board.setAttribute("aria-label", "The game board. The buttons beside it make the same moves.");
    }
    for (const region of document.querySelectorAll(".mnb-live:not([aria-live])")) {
      region.setAttribute("role", "status");
      region.setAttribute("aria-live", "polite");
    }
  };
  let waiting = false;
  new MutationObserver(() => {
    if (waiting) return;
    waiting = true;
    setTimeout(() => {
      waiting = false;
      addRoles();
    }, 50);
  }).observe(document.body, { childList: true, subtree: true });
  addRoles();

  document.addEventListener(
    "click",
    (event) => {
      // These do something else after each click, so a double click would make a second move.
      if (event.detail > 1 && event.target.matches?.(".mnb-side .mnb-choices button, .mnb-once button")) {
        event.stopPropagation();
      }
      const side = event.target.closest?.(".mnb-side");
      if (side && event.detail === 0) keepFocusIn(side, event.target);
    },
    { capture: true },
  );

  // If the button that a key pressed goes away, the turn's first button takes over.
  const keepFocusIn = async (side, pressed) => {
    for (let tries = 0; tries < 50 && pressed.offsetParent; tries++) {
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
    await new Promise((resolve) => setTimeout(resolve, 100));
    if (!pressed.offsetParent && [pressed, document.body].includes(document.activeElement)) {
      [...side.querySelectorAll(".mnb-choices button")].find((button) => button.offsetParent)?.focus();
    }
  };

  // JupyterLab takes the arrow keys to move between cells, even from a group of options.
  window.addEventListener(
    "keydown",
    (event) => {
      if (event.key?.startsWith("Arrow") && event.target.matches?.(".mnb-panel [type=radio]")) event.stopPropagation();
    },
    { capture: true },
  );

  document.addEventListener("keyup", (event) => {
    if (event.key === "Enter" && event.target.matches?.(".mnb-form input[type=text]")) {
      event.target.closest(".mnb-form").querySelector(".mnb-primary")?.click();
    }
  });
}
