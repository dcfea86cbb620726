// Where the script starts. The files of this folder are joined into one module.
// A JupyterLab page loads it once for each kernel and language, and only the first sets the page up.

export default {
  initialize({ model }) {
    window.muppetnb ??= setUpPage();
    window.muppetnb.style.textContent = model.get("styles");
    window.muppetnb.links.push(new KernelLink(model.get("mark"), model.get("language"), model.widget_manager));
    keepMathsInOrder(window.muppetnb.links.at(-1));
    returnToTopAfterRunAll(model.widget_manager);
  },
};

function setUpPage() {
  const page = { links: [], style: element("style"), toast: element("div", "mnb-toast") };
  page.toast.setAttribute("role", "status");
  document.body.append(page.style, page.toast); // in the body, so that it comes after ipywidgets' own styles
  sendTyping();
  runDiagramForms();
  watchConnections();
  mendWidgets();
  guideFocus();
  dropSlips();
  aimTaps();
  callByDigit();
  carryOutTransfers();
  takeRollCalls();
  followPageTurns();
  showReplies();
  guidePractice();
  runLiveSheets();
  guideEditor();
  explainTerms();
  readAloud();
  return page;
}

function element(tag, className = "", properties = {}) {
  return Object.assign(document.createElement(tag), { className }, properties);
}

// The language of the panel that a node is in. One notebook's panels may differ.
function languageAt(node) {
  const { links } = window.muppetnb;
  const marks = node?.closest("[class*=mnb-kernel-]")?.classList;
  return (links.find(({ mark }) => marks?.contains(mark)) ?? links.at(-1)).language;
}

function tr(message, node = document.activeElement) {
  return languageAt(node).words[message] ?? message;
}

// A Scripted widget has its model's id among its classes.
function modelId(node) {
  return node.className.match(/mnb-id-(\w+)/)?.[1];
}

async function modelOf(node) {
  const id = modelId(node);
  const link = window.muppetnb.links.find((link) => link.trouble !== "ended" && link.manager.has_model(id));
  return link?.manager.get_model(id);
}

// Handle an event inside a widget with this role, ahead of the widget's own view.
function onWidget(role, type, handle) {
  const listener = (event) => {
    const node = event.target.closest?.(`.mnb-${role}[class*=mnb-id-]`);
    if (node) handle(node, event);
  };
  document.addEventListener(type, listener, { capture: true });
}

// Set up each widget with this class once. A view gets its classes only after it is put on the page.
function onEachWidget(name, setUp) {
  const known = new WeakSet();
  const nodes = document.getElementsByClassName(`mnb-${name}`);
  const adopt = async (node) => {
    known.add(node);
    const model = await modelOf(node);
    if (model) setUp(node, model);
    else known.delete(node);
  };
  const adoptAll = () => [...nodes].filter((node) => !known.has(node)).forEach(adopt);
  new MutationObserver(adoptAll).observe(document.body, { childList: true, subtree: true, attributeFilter: ["class"] });
  setTimeout(adoptAll);
}

function toast(text) {
  const { toast } = window.muppetnb;
  Object.assign(toast, { textContent: text, lang: languageAt(document.activeElement).lang, dir: "auto" });
  clearTimeout(toast.timer);
  toast.timer = setTimeout(() => (toast.textContent = ""), 4000);
}
