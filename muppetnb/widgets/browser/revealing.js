// A browser scrolls a focused button to the middle of the page. A box of this class is shown whole instead,
// by the shortest scroll, so that the board above it stays in sight.
function revealOnFocus() {
  document.addEventListener("focusin", ({ target }) => {
    const reveal = () => target.closest?.(".mnb-revealed-on-focus")?.scrollIntoView({ block: "nearest" });
    reveal();
    setTimeout(reveal, 200); // its content may arrive just after the focus
  });
}
