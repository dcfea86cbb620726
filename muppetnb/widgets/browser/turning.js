// A lesson, page by page. When a button turns the page, the focus moves to the new page's heading.
function followPageTurns() {
  let turning; // the lesson in which a button has been pressed, and whose page has not changed yet

  document.addEventListener("click", ({ target }) => {
    turning = target.matches?.("button.mnb-turn") ? target.closest(".mnb-pages") : undefined;
    if (target.matches?.(".mnb-steps .mnb-picture img")) target.classList.toggle("mnb-enlarged");
  }, { capture: true });

  new MutationObserver(() => {
    for (const heading of document.querySelectorAll(".mnb-screen-title h2:not([tabindex])")) {
      const lesson = heading.closest(".mnb-pages");
      heading.tabIndex = -1;
      if (lesson === turning) heading.focus({ preventScroll: true });
      if (lesson === turning || !lesson.dataset.shown) bringIntoView(lesson);
      lesson.dataset.shown = "true";
      turning = undefined;
    }
  }).observe(document.body, { childList: true, subtree: true });

  // Not at once, since the rest of the page is still arriving.
  const bringIntoView = (lesson) => setTimeout(() => lesson.scrollIntoView({ block: "nearest" }), 300);
}

// The reply to the question that was last worked on comes into view, even at the foot of a screen that scrolls.
function showReplies() {
  let card;
  const note = ({ target }) => (card = target.closest?.(".mnb-pages .mnb-card"));
  for (const type of ["pointerdown", "keydown"]) document.addEventListener(type, note, { capture: true });
  new MutationObserver((changes) => {
    const reply = card?.querySelector(".mnb-feedback");
    if (reply?.textContent && changes.some(({ target }) => reply.contains(target))) reply.scrollIntoView({ block: "nearest" });
  }).observe(document.body, { childList: true, subtree: true });
}
