// A tap on a term of the glossary shows its meaning. A test's cards are none of these, so it gives no hints.
const PASSAGES = `.mnb-passage > div, .mnb-asked > .widget-html > div, .mnb-station > .mnb-heading > div,
  :is(.mnb-question, .mnb-building) :is(.mnb-prompt > div, .mnb-reply:not(.mnb-unclear))`;
const NO_TERMS = "math, a, code, label, button, svg, style, bdi, q, h3, .mnb-topic";

function explainTerms() {
  const note = element("div", "mnb-meaning");
  note.setAttribute("role", "status");
  document.body.append(note);
  let open;

  const place = () => {
    if (!open) return;
    const word = open.getClientRects()[0];
    if (!word) return show();
    const { width, height } = note.getBoundingClientRect();
    const left = Math.min(word.left + (word.width - width) / 2, document.documentElement.clientWidth - width - 8);
    note.style.left = `${Math.max(left, 8)}px`;
    note.style.top = `${word.bottom + height + 14 < innerHeight ? word.bottom + 6 : word.top - height - 6}px`;
  };
  const show = (term) => {
    open?.setAttribute("aria-expanded", false);
    open = term === open ? undefined : term;
    if (!open) return note.replaceChildren();
    const { lang, dir } = languageAt(open);
    open.setAttribute("aria-expanded", true);
    Object.assign(note, { lang, dir }).replaceChildren(element("b", "", { textContent: open.textContent }), open.dataset.meaning);
    place();
  };

  const onKey = (event) => {
    const { target, key, shiftKey } = event;
    if (key === "Escape" || key === "Tab") show();
    if (target.matches?.(".mnb-term") && (key === "Enter" || key === " ")) {
      event.preventDefault();
      show(target);
    } else if (key === "Tab" && !shiftKey && target.matches?.(".mnb-practice .mnb-reply")) {
      event.preventDefault(); // Next question is still one press away, and the solution's terms lie behind it
      target.closest(".mnb-practice").querySelector(".mnb-onward button").focus();
    }
  };
  window.addEventListener("keydown", onKey, { capture: true });
  window.addEventListener("click", ({ target }) => show(target.closest?.(".mnb-term")), { capture: true });
  window.addEventListener("pointerdown", ({ target }) => target.closest?.(".mnb-term") || show(), { capture: true }); // an iPad sends no click from plain text
  for (const type of ["scroll", "resize"]) window.addEventListener(type, place, { capture: true, passive: true });

  const marked = new WeakSet(); // by their first nodes, which new words replace
  onEachChange(() => {
    for (const [passage, language] of withLanguages(PASSAGES)) {
      if (!passage.firstChild || marked.has(passage.firstChild)) continue;
      markTerms(passage, language);
      marked.add(passage.firstChild);
    }
    place();
  });
}

// Before the browser paints, or a screen reader would hear a reply twice.
function onEachChange(act) {
  new MutationObserver(act).observe(document.body, { childList: true, subtree: true, attributeFilter: ["class"] });
}

// A panel may arrive ahead of its language, and then it has to wait.
function withLanguages(selector) {
  const inPanels = ({ mark, language }) => [...document.querySelectorAll(`.${mark} :is(${selector})`)].map((node) => [node, language]);
  return window.muppetnb.links.flatMap(inPanels);
}

// Each term once. Its neighbours count even where they are in other nodes, as in "the <b>mean</b>".
function markTerms(passage, language) {
  const forms = language.glossary.map(([form]) => `(${form})`);
  language.terms ??= new RegExp(`(?<![\\p{L}\\p{N}-])(?:${forms.join("|")})(?![\\p{L}\\p{N}])`, "giu");
  const texts = [];
  const walker = document.createTreeWalker(passage, NodeFilter.SHOW_TEXT);
  let whole = "";
  while (walker.nextNode()) {
    texts.push({ node: walker.currentNode, from: whole.length });
    whole += walker.currentNode.data;
  }
  const firsts = new Map();
  for (const { 0: words, index, ...groups } of whole.matchAll(language.terms)) {
    const [, meaning] = language.glossary.find((_, at) => groups[at + 1]);
    const { node, from } = texts.findLast(({ from }) => from <= index);
    const range = { node, start: index - from, end: index - from + words.length };
    if (range.end <= node.length && !node.parentElement.closest(NO_TERMS) && !firsts.has(meaning)) firsts.set(meaning, range);
  }
  for (const [meaning, { node, start, end }] of [...firsts].reverse()) {
    const term = element("span", "mnb-term", { tabIndex: 0 }); // a real button could not break across lines
    term.setAttribute("role", "button");
    term.setAttribute("aria-expanded", false);
    term.dataset.meaning = meaning;
    const range = new Range();
    range.setStart(node, start);
    range.setEnd(node, end);
    range.surroundContents(term);
  }
}
