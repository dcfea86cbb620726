// The browser's half of language/bidi.py. It sees every label and button, however it was put together.
function keepMathsInOrder({ mark, language }) {
  if (!language.maths) return;
  const [maths, betweenEvents] = language.maths.map((pattern) => new RegExp(pattern, "g"));
  const isolated = (found, isNew) => (isNew ? `\u2066${found.replace(betweenEvents, "\u200e$&")}\u2069` : found);
  const isolateIn = (parent) => {
    const texts = [];
    const read = (node) => {
      if (node.nodeType === Node.TEXT_NODE) return texts.push(node), `${node.data}\0`;
      if (node.matches?.("b, strong, em")) return [...node.childNodes].map(read).join("");
      if (node.matches?.(":not(style, textarea, math)")) isolateIn(node);
      return "\x01";
    };
    const marked = [...parent.childNodes].map(read).join("").replace(maths, isolated).replaceAll("\x01", "").split("\0");
    texts.forEach((text, place) => text.data === marked[place] || (text.data = marked[place]));
  };
  const panels = `.${mark}:not(.${mark} *)`;
  new MutationObserver(() => document.querySelectorAll(panels).forEach(isolateIn)).observe(document.body, {
    childList: true,
    subtree: true,
    attributeFilter: ["dir"],
  });
}
