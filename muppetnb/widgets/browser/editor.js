// The lesson editor: a new piece's form takes the cursor, and the outline keeps the open piece in view.
function guideEditor() {
  onEachWidget("editor-form", async (form) => {
    const isNew = () => form.matches(".mnb-new");
    const first = () => form.querySelector(".mnb-upload, .mnb-input > :is(input, textarea, select)");
    form.closest(".mnb-piece-form")?.scrollTo(0, 0);
    for (let tries = 0; tries < 30 && !(isNew() && first()); tries++) await new Promise((done) => setTimeout(done, 50));
    if (isNew() && !form.contains(document.activeElement)) first()?.focus();
  });
  onEachWidget("outline", (outline, model) => {
    const showOpenPiece = () => outline.querySelector('[aria-current="true"]')?.scrollIntoView({ block: "nearest" });
    model.on("change:drawing", () => setTimeout(showOpenPiece));
  });
}
