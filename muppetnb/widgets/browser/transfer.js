// The browser's half of transfer.py.
const UPLOAD_PIECE = 4_000_000;

function carryOutTransfers() {
  onRequest("copy", (reply, node) => copy(reply.then(({ text }) => text), node));
  onRequest("download", (reply) => reply.then(download));
  onWidget("upload", "click", async (node) => chooseFiles(await modelOf(node)));
}

function onRequest(role, handle) {
  onWidget(role, "click", (node, event) => {
    event.stopPropagation();
    if (event.detail < 2) handle(request(node), node);
  });
}

// What the kernel makes for this click. The ticket tells it from the reply to an earlier one.
async function request(node) {
  const model = await modelOf(node);
  if (!model) return {};
  const ticket = Math.random();
  return new Promise((resolve) => {
    const onReply = (message, buffers) => {
      if (message.ticket !== ticket) return;
      model.off("msg:custom", onReply);
      resolve({ ...message, buffers });
    };
    model.on("msg:custom", onReply);
    model.send({ ticket });
  });
}

async function copy(reply, button) {
  const written = writeToClipboard(reply);
  const text = await reply;
  if (text === undefined) return;
  if (await written) return toast(tr("Copied."));

  copyFrom(dialogShowing(text, button.textContent));
}

// This is all that plain http has. If the click is too long ago for the browser, the dialog stays open.
function copyFrom(dialog) {
  const box = dialog.querySelector("textarea");
  box.focus();
  box.setSelectionRange(0, box.value.length); // an iPad ignores select()
  if (!document.execCommand("copy")) return;
  dialog.close();
  toast(tr("Copied."));
}

// Safari allows this only during the click, so it is handed a promise of the text.
async function writeToClipboard(reply) {
  try {
    const blob = reply.then((text) => (text === undefined ? Promise.reject() : new Blob([text], { type: "text/plain" })));
    blob.catch(() => {});
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    return true;
  } catch {
    return false;
  }
}

function dialogShowing(text, title) {
  const { lang, dir } = languageAt(document.activeElement);
  const dialog = element("dialog", "mnb-panel mnb-by-hand", { lang, dir });
  const label = element("label", "", { textContent: tr("Press Copy, or select this and copy it by hand.") });
  const box = element("textarea", "", { value: text, readOnly: true, rows: 6 });
  label.append(box);
  const button = (textContent, onclick) => element("button", "mnb-button", { textContent, onclick });
  dialog.append(label, button(tr("Copy"), () => copyFrom(dialog)), button(tr("Close"), () => dialog.close()));
  dialog.setAttribute("aria-label", title);
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

function download({ name, buffers }) {
  if (name === undefined) return;
  const href = URL.createObjectURL(new Blob(buffers, { type: "application/octet-stream" }));
  element("a", "", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  toast(tr("Downloading {name}").replace("{name}", () => name));
}

function chooseFiles(model) {
  if (!model) return;
  const input = element("input", "", { type: "file", accept: model.get("accept"), multiple: model.get("multiple") });
  window.muppetnb.chooser = input; // Safari forgets an input that nothing refers to
  input.onchange = async () => {
    for (const [number, file] of [...input.files].entries()) {
      const fits = file.size <= model.get("max_bytes");
      const content = fits && (await file.arrayBuffer().catch(() => null));
      const piece = (start) => (content ? [content.slice(start, start + UPLOAD_PIECE)] : []);
      let start = 0;
      for (; content && start + UPLOAD_PIECE < file.size; start += UPLOAD_PIECE) model.send({ start }, undefined, piece(start));
      model.send({ name: file.name, size: file.size, start, number, of: input.files.length }, undefined, piece(start));
    }
  };
  input.click();
}
