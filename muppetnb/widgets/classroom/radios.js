// JupyterLab takes the arrow keys to move between cells, even from a group of options.
if (!window.muppetnbRadios) {
  window.muppetnbRadios = true;
  window.addEventListener(
    "keydown",
    (event) => event.key.startsWith("Arrow") && event.target.matches?.(".mnb-panel [type=radio]") && event.stopPropagation(),
    { capture: true },
  );
}
