// What is wrong with the page as it stands: `words` for Python to read, `faults`, and the `figures` that were measured.
() => {
  const words = [document.title], faults = [], figures = [];
  const all = (selector) => [...document.querySelectorAll(selector)].filter((node) => node.checkVisibility());
  const box = (node) => node.getBoundingClientRect();
  const named = (node) => `<${node.localName} .${node.closest("[class*=mnb-]")?.getAttribute("class").match(/mnb-(?!id-|kernel)[\w-]+/g).join(".") ?? ""}>`;
  const rectsOf = (text, from = 0, to = text.length) => {
    const range = new Range();
    range.setStart(text, from);
    range.setEnd(text, to);
    return [...range.getClientRects()].filter(({ width }) => width > 0.5);
  };
  const NEVER_MIRRORED = ".mnb-built, svg, math, code, pre, [dir=ltr], [dir=auto], bdi";
  const NOT_OURS = "code, pre, math, textarea, [translate=no]";
  const MAY_SCROLL = "table, .mnb-door, .mnb-drawing, .mnb-bars, pre, math";

  const texts = [];
  for (const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT); walker.nextNode(); ) {
    const text = walker.currentNode;
    if (text.data.trim() && text.parentElement.checkVisibility()) texts.push(text);
  }
  words.push(...texts.filter((text) => !text.parentElement.closest(NOT_OURS)).map((text) => text.data));
  words.push(...all("select:not([translate=no])").flatMap((menu) => [...menu.options].map(({ text }) => text)));
  for (const name of ["aria-label", "aria-valuetext", "title", "placeholder", "alt"]) {
    words.push(...all(`[${name}]`).map((node) => node.getAttribute(name)));
  }
  const pictures = all("img[src^='data:image/svg']").map(({ src }) => src);

  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  for (const text of texts.filter((text) => !text.parentElement.closest("math"))) {
    const rects = rectsOf(text);
    for (let node = text.parentElement; node; node = node.parentElement) {
      const style = getComputedStyle(node), { left, right, top, bottom } = box(node);
      if (style.clipPath !== "none" || style.opacity === "0") break; // for screen readers
      if (node === document.body || style.display === "inline" || style.display === "contents") continue;
      const isBeside = rects.some((rect) => rect.left < left - 1.5 || rect.right > right + 1.5);
      const isBelow = rects.some((rect) => rect.top + rect.height * 0.75 > bottom + 1 || rect.bottom < top);
      if (style.overflowX === "auto" && !node.matches("#rendered_cells, .mnb-app") && node.querySelector(MAY_SCROLL)) break;
      const holdsIn = style.overflowX !== "visible" || node.matches("button, html, .mnb-note, .mnb-card");
      if (holdsIn && (isBeside || (isBelow && style.overflowY === "hidden"))) {
        faults.push(`does not fit: ${named(text.parentElement)} in ${named(node)} «${text.data.slice(0, 40)}»`);
        break;
      }
      if (style.overflowY === "auto" && isBelow) break;
    }
  }

  const inOrder = (what, first, second, sign = 1) => {
    figures.push(what);
    if ((second.left + second.right - first.left - first.right) * sign <= 0) faults.push(`the wrong way round: ${what}`);
  };
  const level = (one, other) => one && other && one.top < other.bottom - 4 && other.top < one.bottom - 4;
  for (const row of all(".mnb-row, tr").filter((row) => !row.closest(NEVER_MIRRORED))) {
    const [first, second] = [...row.children].map(box).filter(({ width }) => width);
    if (level(first, second)) inOrder("a mirrored row", first, second, -1);
  }
  for (const node of all("body *").filter((node) => !node.closest(NEVER_MIRRORED))) {
    const style = getComputedStyle(node);
    const hasText = [...node.childNodes].some((child) => child.data?.trim());
    if ((hasText && style.textAlign === "left") || parseFloat(style.borderLeftWidth) > parseFloat(style.borderRightWidth) + 1) {
      faults.push(`keeps to the left: ${named(node)}`);
    }
  }

  const PAIRS = {
    "a scale": [".mnb-marks", ":scope > :first-child", ":scope > :last-child"],
    "bars": [".mnb-bars", ".mnb-axis", ".mnb-upright"],
    "a tree of odds": [".odds-tree li:has(ul)", "span", "ul"],
    "a formula": ["math mrow:has(> mo + *)", ":scope > :first-child", ":scope > :last-child"],
  };
  for (const [what, [selector, ...ends]] of Object.entries(PAIRS)) {
    for (const node of all(selector)) inOrder(what, ...ends.map((end) => box(node.querySelector(end))));
  }
  // A label of a tree, a table or a Venn diagram is as far from the left as the drawing's lines expect.
  for (const spot of all(".mnb-spot:not(.mnb-to-left, .mnb-to-right)")) {
    const frame = box(spot.closest(".mnb-drawing")), { left, right } = box(spot);
    const kind = spot.closest(".mnb-built").className.match(/mnb-built-[\w-]+/)[0];
    figures.push(kind);
    if (Math.abs((left + right) / 2 - frame.left - (frame.width * parseFloat(spot.style.left)) / 100) > 3) faults.push(`moved in ${kind}`);
  }
  for (const picture of all("canvas, img, svg")) {
    figures.push(picture.localName);
    const { transform, scale, direction } = getComputedStyle(picture);
    const swapsAnchors = picture.querySelector("text") && direction === "rtl";
    if (swapsAnchors || `${transform} ${scale}`.match(/^matrix\(-|^none -/)) faults.push(`flipped: ${named(picture)}`);
  }

  // The two sides of each sign, and a minus and its number, even where they are in different elements.
  const lines = Map.groupBy(texts, (text) => text.parentElement.closest(":not(b, strong, em, span, small, i, a)"));
  for (const line of lines.values()) {
    const letters = line.flatMap((text) => text.data.split("").map((letter, at) => ({ letter, text, at })));
    const seen = letters.filter(({ letter }) => !/\p{Cf}/u.test(letter)), written = seen.map(({ letter }) => letter).join("");
    for (const sum of written.matchAll(/[\d%)] ?[−×÷+=≈<>≤≥/] ?(?=[\d(])|\d, (?=\d+\))|(?<=^|\s)[−+](?=\d)/g)) {
      const [first, second] = [sum.index, sum.index + sum[0].length].map((place) => rectsOf(seen[place].text, seen[place].at, seen[place].at + 1)[0]);
      const before = faults.length;
      if (level(first, second)) inOrder("a sum", first, second);
      if (faults.length > before) faults[before] += ` in ${named(line[0].parentElement)} «${written.slice(Math.max(0, sum.index - 12), sum.index + 16)}»`;
    }
  }
  return { words, pictures, faults, figures };
}
