// Moves a slider on a schedule, and notes each animation frame that shows a new picture.
// `inputs` holds [ms, value] pairs. Times come back in ms from the start.
async (slider, { inputs, isLab }) => {
  const cell = slider.closest(".jp-OutputArea");
  const kernel = window.jupyterapp.shell.currentWidget.sessionContext.session.kernel;
  const canvas = cell.querySelector(".kernlab-canvas");
  const shown = () =>
    isLab ? canvas.dataset.frame : [...cell.querySelectorAll("img")].findLast((i) => i.complete);
  const start = performance.now();
  const now = () => performance.now() - start;
  const log = { inputs: [], pictures: [], sharp: [] };

  (async () => {
    for (const [due, value] of inputs) {
      if (due > now()) await new Promise((wake) => setTimeout(wake, due - now()));
      log.inputs.push(now());
      slider.noUiSlider.set(value);
    }
  })();

  let last = shown();
  let busy = 0;
  while (now() < 60_000) {
    await new Promise(requestAnimationFrame);
    const picture = shown();
    if (picture && picture !== last) {
      last = picture;
      (isLab && canvas.dataset.quality === "sharp" ? log.sharp : log.pictures).push(now());
    }
    if (kernel.status !== "idle") busy = now();
    if (log.inputs.length < inputs.length || !(log.pictures.at(-1) > log.inputs.at(-1))) continue;
    if (isLab ? log.sharp.at(-1) > log.pictures.at(-1) : now() > busy + 400) return log;
  }
  throw new Error("The picture never settled.");
}
