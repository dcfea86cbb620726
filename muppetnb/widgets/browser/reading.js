// A button on each question, picture, hint and reply reads it aloud.
// Only the device's own voices are used, so no text leaves it.
const READ_FROM = `:is(.mnb-question, .mnb-building, .mnb-sitting .mnb-card):not(.mnb-exercise *) > .mnb-heading,
  .mnb-station:has(.mnb-picture img) > .mnb-heading, .mnb-asked > .widget-html, .mnb-reply`;
const WORDS_OF_QUESTION = ".mnb-lead-in, .mnb-prompt, .widget-radio-box label, .mnb-built:not(.mnb-lead-in *)";

function readAloud() {
  const speech = window.speechSynthesis;
  if (!speech) return;
  let voices, reading, watch;

  const voiceFor = ({ lang }) => {
    voices ??= speech.getVoices().filter((voice) => voice.localService);
    const [code] = lang.split("-");
    const fit = (voice) => 2 * (voice.lang.replace("_", "-") === lang) + voice.default;
    return voices.filter((voice) => voice.lang.split(/[-_]/)[0] === code).sort((a, b) => fit(b) - fit(a))[0];
  };
  const stop = () => {
    if (!reading) return;
    reading.button.setAttribute("aria-pressed", false);
    reading = undefined;
    clearInterval(watch);
    speech.cancel();
  };
  const press = (button, language) => {
    const wasReading = reading?.button === button;
    stop();
    const voice = voiceFor(language);
    if (wasReading || !voice) return;
    const texts = partsToRead(button).map((part) => inWords(writtenOut(part, language), language));
    const lines = texts.filter(Boolean).map((text) => Object.assign(new SpeechSynthesisUtterance(text), { voice, lang: voice.lang }));
    if (!lines.length) return;
    reading = { button, lines }; // Chrome forgets the events of lines that nobody holds
    lines.at(-1).onend = lines.at(-1).onerror = () => reading?.lines === lines && stop();
    button.setAttribute("aria-pressed", true);
    watch = setInterval(() => button.offsetParent || stop(), 150); // the page has turned
    for (const line of lines) speech.speak(line);
  };
  const offer = () => {
    for (const [top, language] of withLanguages(READ_FROM)) {
      const offered = top.querySelector(".mnb-read-aloud");
      if (!voiceFor(language)) offered?.remove();
      else if (!offered) {
        const button = element("button", "mnb-read-aloud", { title: tr("Read aloud", top), onclick: () => press(button, language) });
        button.setAttribute("aria-label", button.title);
        button.setAttribute("aria-pressed", false);
        top.append(button);
      }
    }
  };
  onEachChange(offer);
  speech.addEventListener?.("voiceschanged", () => {
    voices = undefined;
    offer();
  });
  window.addEventListener("pagehide", stop);
}

// Of a question: its story and picture, its own words, and its options or diagram.
function partsToRead(button) {
  const within = (node, selector) => [...(node?.querySelectorAll(selector) ?? [])];
  const top = button.parentElement;
  if (top.matches(".mnb-reply")) return [top];
  const exercise = top.closest(".mnb-exercise");
  const card = exercise ? within(exercise, ".mnb-card").at(-1) : top.closest(".mnb-card");
  if (exercise) return [top, ...within(exercise, ".mnb-illustration"), ...within(card, WORDS_OF_QUESTION)];
  if (card.matches(".mnb-station")) return [top, ...within(card, ".mnb-picture, .mnb-picture ~ .mnb-live")];
  const numberOf = (node) => node.closest(".mnb-card").querySelector(".mnb-heading").textContent.match(/\d+/)?.[0];
  const story = [
    ...within(card.closest(".mnb-screen"), ".mnb-passage"),
    ...within(card.closest(".mnb-paper"), ".mnb-lead-in").filter((lead) => numberOf(lead) === numberOf(card)),
  ];
  const above = story.filter((node) => card.compareDocumentPosition(node) === Node.DOCUMENT_POSITION_PRECEDING);
  return [...above, ...within(card, WORDS_OF_QUESTION)];
}

function phraseIn({ spoken }, name, a, b) {
  return ` ${spoken.phrases[name].replace(/\{([ab])\}/g, (_, which) => ({ a, b })[which])} `;
}

// As plain text, with MathML in the signs that plain text has for it.
function writtenOut(node, language) {
  if (node.nodeType === Node.TEXT_NODE) return node.data;
  if (node.matches?.("img, [role=img], input[type=text]")) return asSentence(node.alt || node.getAttribute("aria-label"));
  if (!node.matches?.(":not(svg, style, button, .mnb-topic, .mnb-learned)")) return "";
  const parts = [...node.childNodes].map((child) => writtenOut(child, language));
  const text = parts.join("");
  const [a, b, c] = parts.map((part) => part.trim());
  const grouped = (part) => (/[+−×÷/]/.test(part) ? `(${part})` : part);
  switch (node.localName) {
    case "mfrac":
      return node.getAttribute("linethickness") === "0" ? ` C(${a}; ${b}) ` : ` ${grouped(a)}/${grouped(b)} `;
    case "msup":
      return a ? `${parts[0].trimEnd()}^${b.includes(" ") ? `(${b})` : b} ` : ` ${b} `;
    case "msub":
      return ` ${a} ${b} `;
    case "msubsup":
      return ` ${a} ${b}^(${c}) `;
    case "msqrt":
      return ` √(${text}) `;
    case "mi":
    case "mo":
      if (text === "!") return phraseIn(language, "factorial");
      if (text === "," && /^\d{3}$/.test(node.nextSibling?.textContent)) return text;
      return node.localName === "mi" && /^[,.]$/.test(text) ? text : ` ${text} `; // a decimal mark is an mi
    case "math":
      return text.replace(/ +\(/g, "(");
    case "td":
    case "th":
      return text && `${text}, `;
    default:
      if (node.matches(".mnb-built")) return asSentence(node.getAttribute("aria-label")) + text;
      return node.matches("p, li, tr, mtr, br, h3, h4, .mnb-spot, .mnb-remark") ? asSentence(text) : text;
  }
}

function asSentence(text) {
  return `${(text ?? "").trim().replace(/[^.?!:]$/, "$&.")} `;
}

// Voices skip most signs, take 2/5 for a date, and know only their own country's decimals.
function inWords(text, language) {
  text = text.replace(/[\u2066\u2069\u200e✓✗]/g, ""); // bidi.js's marks, and signs that the words repeat
  const { decimal, spoken } = language;
  const say = (...what) => phraseIn(language, ...what);
  const power = (index) => (`^${index}` in spoken.phrases ? say(`^${index}`) : say("^", index));
  const bracket = (_, name = "", inside, after) => {
    const pair = inside.split(/; |, /);
    if (name === "^") return `${say("^", inside)}, ${after}`;
    if (name === "C" && pair.length === 2) return say("choose", ...pair) + after;
    if (name in spoken.phrases) return `${say(name, inside)}, ${after}`;
    return name + (after || /[+−×÷∩∪]/.test(inside) ? say("brackets", inside) : `, ${inside}, `) + after;
  };

  let said = text
    .replace(/[⁰¹²³⁴-⁹ⁿ]+/g, (raised) => `^${raised.normalize("NFKC")} `)
    .replace(/[₀-₉¼-¾⅓-⅞]+/g, (small) => ` ${small.normalize("NFKC").replace("⁄", "/")} `)
    .replace(/[∣∼·⋅]/g, (sign) => ({ "∣": "|", "∼": "~" })[sign] ?? "×")
    .replace(/(^|[\s(])-(?=\d)|([\d)]) - (?=[\d(])/g, "$1$2 −")
    .replace(/\d[\d.,]*\d/g, (number) => (/^[1-9]/.test(number) ? withoutThousands(number, decimal) : number))
    .replace(/([\d)])!(?=\s*[=×÷/)])/g, (_, last) => last + say("factorial"));
  const innermost = /(\b(?:P|E|Var|C)|\^)?\(([^()]*)\)( *[\^′]|)/;
  while (innermost.test(said)) said = said.replace(innermost, bracket);
  const point = new RegExp(`([£$€]?)(\\d+)[${decimal}](\\d+)`, "g");
  return said
    .replace(/\^?\d+(?:[.,]\d+)?\/\d+(?:[.,]\d+)?\^?/g, (fraction) => spoken.fractions[fraction] ?? fraction)
    .replace(/\^(−?\d+(?:[.,]\d+)?|\p{L})/gu, (_, index) => power(index))
    .replace(/(\p{L}{2}\/\p{L}{2})|\//gu, (_, eitherWord) => eitherWord ?? say("over"))
    .replace(/(\d+)(?: : |:(?!\d\d))(\d+)/g, (_, a, b) => say("ratio", a, b))
    .replace(point, (money, currency, whole, part) => (currency ? money : whole + say(decimal === "," ? "," : ".") + [...part].join(" ")))
    .replace(/./gu, (sign) => (sign in spoken.signs ? ` ${spoken.signs[sign]} ` : sign))
    .replace(/[\s,]*([,.?!:;])(?=\s|$)/g, "$1")
    .replace(/([.?!:;]),/g, "$1")
    .replace(/\s+/g, " ")
    .replace(/^[ ,.?]+|[ ,]+$/g, "");
}

function withoutThousands(number, decimal) {
  const [whole, ...part] = number.split(decimal);
  return [/^\d{1,3}(\D\d{3})+$/.test(whole) ? whole.replace(/\D/g, "") : whole, ...part].join(decimal);
}
