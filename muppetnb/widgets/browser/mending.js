// Scrolling, roles and languages, which ipywidgets and ipycanvas can't ask of the browser.
function mendWidgets() {
  // ipycanvas swallows these, so the page wouldn't scroll over a board. A tap still arrives, as a click.
  for (const type of ["wheel", "mousemove", "mouseout", "touchstart", "touchmove", "touchend"]) {
    document.addEventListener(
      type,
      (event) => event.target.matches?.(".mnb-board") && event.stopPropagation(),
      { capture: true, passive: true },
    );
  }

  const watchForMore = tellOfMore();
  const addRoles = () => {
    for (const diagram of document.querySelectorAll(".mnb-built")) watchForMore(diagram);
    // A canvas with the focus would trap the keyboard.
    for (const board of document.querySelectorAll(".mnb-board[tabindex]")) {
      board.removeAttribute("tabindex");
      board.setAttribute("role", "img");
      board.setAttribute("aria-label", tr("The game board. The buttons beside it make the same moves.", board));
    }
    // So that a click anywhere on a panel leaves the focus in it, and not on Jupyter's cell.
    for (const panel of document.querySelectorAll("div.mnb-panel:not([tabindex])")) panel.tabIndex = -1;
    for (const { mark, language } of window.muppetnb.links) {
      for (const panel of document.querySelectorAll(`.${mark}:not([lang], .${mark} *)`)) {
        Object.assign(panel, { lang: language.lang, dir: language.dir });
      }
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
  setTimeout(addRoles);

  document.addEventListener("keyup", (event) => {
    if (event.key === "Enter" && event.target.matches?.(".mnb-form input[type=text]")) {
      event.target.closest(".mnb-form").querySelector(".mnb-primary")?.click();
    }
  });
}

// A phone shows no scroll bar, so a diagram that is too wide says on which side the rest of it is.
function tellOfMore() {
  const tell = (diagram) => {
    const unseen = diagram.scrollWidth - diagram.clientWidth;
    const side = unseen < 8 ? "" : unseen - diagram.scrollLeft < 8 ? "left" : "right";
    if (side === (diagram.dataset.more ?? "")) return;
    const words = side === "left" ? `← ${tr("Swipe for the start", diagram)}` : `${tr("Swipe for more", diagram)} →`;
    Object.assign(diagram.dataset, { more: side, moreWords: words });
  };
  const sizes = new ResizeObserver((changes) => requestAnimationFrame(() => changes.forEach(({ target }) => tell(target))));
  document.addEventListener("scroll", ({ target }) => target.matches?.(".mnb-built") && tell(target), { capture: true, passive: true });
  return (diagram) => {
    if ("more" in diagram.dataset) return;
    diagram.dataset.more = "";
    sizes.unobserve(diagram); // a redrawn one has lost its mark, and has to be measured again
    sizes.observe(diagram);
  };
}
