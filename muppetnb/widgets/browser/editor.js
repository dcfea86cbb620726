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

// A lid may close, or Python stop, before typing has arrived. It stays in this browser until then.
function keepEditorTyping() {
  const forms = new WeakMap(); // for each holder's node, what its form has not had confirmed
  const resumed = returnToEditor();

  onEachWidget("form-holder", (node, holder) => {
    const [key, boxes] = [`muppetnb-editor-${holder.get("lesson").id}`, new Map()];
    const store = () => {
      const typed = Object.fromEntries([...boxes].map(([model, text]) => [model.get("description"), text]));
      if (boxes.size) localStorage.setItem(key, JSON.stringify({ place: holder.get("place"), typed }));
      else localStorage.removeItem(key);
    };
    const sendLost = () => {
      const lost = localStorage.getItem(key);
      boxes.clear();
      if (lost) holder.send(JSON.parse(lost), whenHandled(() => boxes.size || localStorage.removeItem(key)));
    };
    forms.set(node, { boxes, store });
    resumed(node, holder);
    sendLost();
    holder.on("change:children", () => boxes.size && sendLost()); // an edit from elsewhere has replaced the form
  });

  const formOf = new WeakMap();
  return {
    note(model, node, typed) {
      const form = forms.get(node.closest(".mnb-form-holder"));
      if (!form || typed.length > MOST_CHARACTERS) return;
      formOf.set(model, form);
      form.boxes.set(model, typed);
      form.store();
    },
    confirm(model, typed) {
      const form = formOf.get(model);
      if (!form?.boxes.has(model)) return;
      if (form.boxes.get(model) === typed) form.boxes.delete(model);
      form.store();
    },
  };
}

// After a reload, a served page opens the form that it had open. Returns what to tell of each editor.
function returnToEditor() {
  const WAS_EDITING = "muppetnb-editing";
  if (!COMES_BACK) return () => {};
  const isReloaded = performance.getEntriesByType("navigation")[0]?.type === "reload";
  let before = isReloaded && JSON.parse(sessionStorage.getItem(WAS_EDITING));
  let now = () => before || null;
  window.addEventListener("pagehide", () => sessionStorage.setItem(WAS_EDITING, JSON.stringify(now())));
  const reopening = setInterval(() => {
    const edit = before && document.querySelector(`.mnb-home [data-act="edit ${CSS.escape(before.stem)}"]`);
    if (edit || !before) clearInterval(reopening);
    if (edit) edit.click();
  }, 100);

  return (node, holder) => {
    if (before?.id === holder.get("lesson").id) holder.send({ place: before.place, typed: {} });
    before = null;
    now = () => (node.isConnected ? { ...holder.get("lesson"), place: holder.get("place") } : null);
  };
}
