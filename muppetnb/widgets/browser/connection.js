// Says when a panel can't reach its kernel, and drops taps meanwhile: Jupyter would queue them for later.
const SILENCE_MS = 5000;
const CHECK_EVERY_MS = 700;
const IS_NOTEBOOK = !document.body.hasAttribute("data-voila");
const COMES_BACK = document.body.hasAttribute("data-comes-back"); // a page of the app or of a class reloads by itself

// One page's line to one run of a kernel, whose panels have the class `mark`.
class KernelLink {
  #ended = false;
  #askedAt = null;

  constructor(mark, language, manager) {
    Object.assign(this, { mark, language, manager, kernel: manager.kernel });
    this.kernel?.statusChanged?.connect((_, status) => {
      this.#ended ||= ["restarting", "autorestarting", "dead"].includes(status);
    });
    this.kernel?.anyMessage?.connect((_, { direction, msg }) => {
      if (direction === "recv") this.#askedAt = null;
      else if (msg.header.msg_type === "comm_msg") this.#askedAt ??= performance.now();
    });
    window.addEventListener("mnb-reconnect", () => this.trouble === "waiting" && this.kernel.reconnect().catch(() => {}));
  }

  get trouble() {
    if (this.#ended || this.kernel?.isDisposed) return "ended";
    const isCut = ["connecting", "disconnected"].includes(this.kernel?.connectionStatus);
    return isCut || this.#isSilent ? "waiting" : null;
  }

  // Wi-Fi can go without closing the socket. A kernel that is there says at once that it is busy.
  get #isSilent() {
    return this.#askedAt !== null && performance.now() - this.#askedAt > SILENCE_MS && this.kernel.status !== "busy";
  }
}

function troubleAt(node) {
  const links = window.muppetnb.links.filter(({ mark }) => node.closest(`.${mark}`));
  const troubles = links.map((link) => link.trouble); // a console may have had a link of its own
  return troubles.includes(null) ? null : (troubles.at(-1) ?? null);
}

function watchConnections() {
  for (const type of ["mousedown", "click"]) {
    const dropIfLost = (event) => {
      const control = event.target.closest?.(".mnb-panel :is(.jupyter-button, .mnb-board, [type=checkbox], [type=radio])");
      if (!control || !troubleAt(control)) return;
      event.preventDefault();
      event.stopImmediatePropagation();
      showTrouble();
    };
    window.addEventListener(type, dropIfLost, { capture: true });
  }
  setInterval(showTrouble, CHECK_EVERY_MS);
}

function showTrouble() {
  for (const panel of document.querySelectorAll(".mnb-panel:not(.mnb-panel *)")) {
    const trouble = troubleAt(panel);
    if (trouble === panel.getAttribute("data-trouble")) continue;
    panel.querySelector(":scope > .mnb-trouble")?.remove();
    if (COMES_BACK) for (const part of panel.children) part.inert = Boolean(trouble); // or typing would be lost
    if (trouble) {
      panel.setAttribute("data-trouble", trouble);
      panel.append(troubleNotice(trouble, panel));
    } else {
      panel.removeAttribute("data-trouble");
      askForBoards(panel);
    }
  }
}

function troubleInWords(trouble, panel) {
  if (COMES_BACK) return tr("The connection is lost. Your work is saved, and this page will come back by itself.", panel);
  if (trouble === "waiting") return tr("The connection is lost. Taps do nothing until it is back.", panel);
  if (IS_NOTEBOOK) return tr("Python has stopped or restarted. Run the cells again to carry on.", panel);
  return tr("This page has stopped. Reload it to carry on.", panel);
}

function troubleNotice(trouble, panel) {
  const notice = element("div", "mnb-trouble", { textContent: troubleInWords(trouble, panel) });
  if (!document.querySelector(".mnb-trouble")) notice.setAttribute("role", "alert"); // said once for a page
  if (!IS_NOTEBOOK && !COMES_BACK) notice.append(element("button", "mnb-button", { textContent: tr("Reload"), onclick: () => location.reload() }));
  return notice;
}
