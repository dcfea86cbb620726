// What happens when a notebook is opened, in JupyterLab or Notebook 7. launch/waking.py is the server's half.
// It needs no build: Jupyter lends its own modules to `init`, and asks `get` for the plugin.
(() => {
  const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";
  const ASLEEP = "*This is asleep. To wake it, choose **Run ▸ Run All Cells** in the menu.*";
  let lent, notebooks, services;

  const borrow = async (name) => (await Object.values(lent[name])[0].get())();
  const sourceOf = (cell) => cell.model.sharedModel.getSource();

  (window._JUPYTERLAB ??= {}).muppetnb = {
    init: (modules) => (lent = modules),
    async get() {
      [notebooks, services] = await Promise.all(["@jupyterlab/notebook", "@jupyterlab/services"].map(borrow));
      return () => ({ id: "muppetnb:waking", autoStart: true, requires: [notebooks.INotebookTracker], activate });
    },
  };

  function activate(_, tracker) {
    tracker.forEach(onOpen);
    tracker.widgetAdded.connect((_, panel) => onOpen(panel));
  }

  async function onOpen(panel) {
    await Promise.all([panel.context.ready, panel.sessionContext.ready]);
    const kernel = panel.sessionContext.session?.kernel;
    const cells = panel.content.widgets.filter((cell) => cell.model.type === "code");
    if (!kernel || !cells.some((cell) => sourceOf(cell).includes("muppetnb"))) return;

    await kernel.info;
    const views = cells.flatMap((cell) => cell.model.outputs.toJSON().map(viewIn)); // not those of a later run
    const { comms } = (await kernel.requestCommInfo({ target_name: "jupyter.widget" })).content;
    const known = { ...comms, ...panel.model.getMetadata("widgets")?.["application/vnd.jupyter.widget-state+json"]?.state };
    const dead = new Set(views.filter((view) => view && !(view in known)));
    for (const cell of cells) showPictures(cell.model.outputs, dead);
    await wake(panel, kernel, cells);
  }

  function viewIn(output) {
    return output.data?.[WIDGET_VIEW]?.model_id;
  }

  // Without its view, an output shows the picture that came with it, in place of "model not found".
  function showPictures(outputs, dead) {
    const saved = outputs.toJSON();
    if (!saved.some((output) => dead.has(viewIn(output)))) return;
    outputs.clear();
    outputs.add({ output_type: "display_data", data: { "text/markdown": ASLEEP }, metadata: {} });
    for (const output of saved) {
      if (dead.has(viewIn(output))) delete output.data[WIDGET_VIEW];
      outputs.add(output);
    }
  }

  async function wake(panel, kernel, cells) {
    const sources = cells.map(sourceOf);
    const ours = await cellsToWake(panel.context.localPath, sources, kernel.serverSettings);
    if (!ours.length || (await hasRunCells(kernel)) || panel.isDisposed) return;
    if (ours.some((index) => cells[index].isDisposed || sourceOf(cells[index]) !== sources[index])) return;
    await notebooks.NotebookActions.runCells(panel.content, ours.map((index) => cells[index]), panel.sessionContext);
    // A reload finds the live widgets by the views in the file.
    if (!panel.isDisposed && panel.context.contentsModel.writable) await panel.context.save();
  }

  async function cellsToWake(path, cells, settings) {
    const request = { method: "POST", body: JSON.stringify({ path, cells }) };
    const reply = await services.ServerConnection.makeRequest(`${settings.baseUrl}muppetnb/wake`, request, settings);
    return reply.ok ? reply.json() : [];
  }

  async function hasRunCells(kernel) {
    const reply = await kernel.requestExecute({ code: "", silent: true }).done;
    return reply.content.execution_count !== 0;
  }
})();
