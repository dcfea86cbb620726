// The browser's half of lessons/kinds/diagrams/widgets.py. typing.js sends what is put in a diagram's inputs.
function runDiagramForms() {
  onEachWidget("diagram-form", (form, model) => {
    model.on("change:drawing", () => drawDiagram(form, model));
    model.on("change:value", () => fillDiagram(form, model.get("value")));
    drawDiagram(form, model);
  });
  onWidget("diagram-form", "pointerdown", dragSliders);
  onWidget("diagram-form", "keydown", (form, { key, target, repeat }) => {
    if (target.type === "range" && [" ", "Enter"].includes(key)) slideTo(target, target.value);
    if (target.type !== "text" || key !== "Enter" || repeat) return;
    const boxes = [...form.querySelectorAll("input")];
    const next = [...boxes.slice(boxes.indexOf(target) + 1), ...boxes].find((box) => box !== target && !box.value);
    if (next) next.focus();
    else form.closest(".mnb-card").querySelector(".mnb-primary").click();
  });
}

// A slider always has a value, so one that has been moved is marked as set.
function entryOf(input) {
  if (input.type === "checkbox") return input.checked ? "x" : "";
  return input.type === "range" && !("set" in input.dataset) ? "" : input.value;
}

// What stands in the diagram, just after `changed` has had something put in it.
function diagramFilling(form, changed) {
  changed.dataset.set = "";
  const entries = [...form.querySelectorAll("input")].map((input) => [input.name, entryOf(input)]);
  return JSON.stringify(Object.fromEntries(entries.filter(([, entry]) => entry)));
}

function drawDiagram(form, model) {
  const focused = form.contains(document.activeElement) && document.activeElement.name;
  form.innerHTML = model.get("drawing");
  fillDiagram(form, model.get("value"));
  for (const input of form.querySelectorAll("input")) {
    if (input.name === focused) input.focus({ preventScroll: true });
  }
}

function fillDiagram(form, typed) {
  const filling = new Map(Object.entries(JSON.parse(typed || "{}")));
  let total = 0;
  for (const input of form.querySelectorAll("input")) {
    const entry = filling.get(input.name) ?? "";
    if (input.type === "checkbox") input.checked = Boolean(entry);
    else if (input.type === "range") total += fillSlider(input, entry);
    else if (input.value !== entry) input.value = entry;
    // A tick or a cross is for what was checked, and goes when that is changed.
    const space = input.closest("[data-verdict]");
    if (!space) continue;
    const changed = entry.trim() !== space.dataset.checked;
    space.classList.toggle("mnb-changed", changed);
    input.ariaDescription = changed ? "" : space.dataset.verdict;
  }
  const sum = form.querySelector(".mnb-bars-total");
  if (sum) sum.textContent = `${Math.round(total * 100)}%`;
}

function fillSlider(input, entry) {
  input.value = entry || input.defaultValue;
  input.toggleAttribute("data-set", Boolean(entry));
  const track = input.closest(".mnb-slide");
  track.classList.toggle("mnb-unset", !entry);
  track.style.setProperty("--at", input.value / input.max);
  const words = track.matches(".mnb-upright") ? `${Math.round(input.value * 100)}%` : input.value.replace(".", languageAt(input).decimal);
  track.querySelector(".mnb-reading").textContent = entry ? words : "";
  input.ariaValueText = entry ? words : tr("not set", input);
  return Number(input.value);
}

function slideTo(input, value) {
  input.value = value;
  input.dataset.set = ""; // now, since one stroke may move several before the first is sent
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

// A tablet's own slider moves only by its thumb. These go where they are touched, and one stroke draws many bars.
function dragSliders(form, down) {
  const first = down.target.closest(".mnb-slide");
  if (!first?.querySelector("input") || down.button) return;
  const upright = first.matches(".mnb-upright");
  const setAt = (track, x, y) => {
    const { left, bottom, width, height } = track.querySelector(".mnb-rail").getBoundingClientRect();
    const input = track.querySelector("input");
    slideTo(input, input.max * (upright ? (bottom - y) / height : (x - left) / width));
    input.focus({ preventScroll: true });
  };
  let from = down;
  const slide = (to) => {
    if (!upright) return setAt(first, to.clientX, to.clientY);
    // A fast stroke reports few points, so the bars that it passed take the line between two of them.
    for (const track of form.querySelectorAll(".mnb-slide")) {
      const { left, right } = track.getBoundingClientRect();
      const along = ((left + right) / 2 - from.clientX) / (to.clientX - from.clientX);
      if (to.clientX >= left && to.clientX < right) setAt(track, to.clientX, to.clientY);
      else if (along > 0 && along < 1) setAt(track, to.clientX, from.clientY + along * (to.clientY - from.clientY));
    }
    from = to;
  };
  const stroke = new AbortController();
  const { signal } = stroke;
  window.addEventListener("pointermove", slide, { signal });
  window.addEventListener("mousedown", (event) => event.preventDefault(), { signal, capture: true }); // keeps the focus
  for (const type of ["pointerup", "pointercancel"]) window.addEventListener(type, () => stroke.abort(), { signal });
  slide(down);
}
