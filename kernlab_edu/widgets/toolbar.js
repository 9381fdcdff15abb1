// A lab's scenes, and its files. Everything is a native control, so the keyboard works.

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

function render({ model, el }) {
  const scenes = make("select", { ariaLabel: "Scenes" });
  const exports = make("select", { ariaLabel: "What to export" });
  const picker = make("input", { type: "file", hidden: true });
  let waiting = false; // only the view that asked takes the download
  const ask = (message) => {
    waiting = true;
    model.send(message);
  };
  const button = (textContent, title, onclick) =>
    make("button", { textContent, title, onclick, className: "jupyter-button" });
  el.classList.add("kernlab-tools");
  el.dataset.lmSuppressShortcuts = "true"; // or JupyterLab takes the keys
  el.append(
    scenes,
    button("Open…", "A scene, or a table of data", () => picker.click()),
    button("Save", "The points and controls, as a scene", () => ask({ type: "save" })),
    button("Export", "As chosen beside", () => ask({ type: "export", key: exports.value })),
    exports,
    picker,
  );

  scenes.onchange = () => model.send({ type: "scene", title: scenes.value });
  picker.onchange = async () => {
    const [file] = picker.files;
    if (!file) return;
    const buffers = file.size > model.get("limit") ? [] : [await file.arrayBuffer()];
    model.send({ type: "open", name: file.name }, undefined, buffers);
    picker.value = ""; // so that the same file can be opened again
  };
  const download = (message, buffers) => {
    if (!waiting) return;
    waiting = false;
    const href = URL.createObjectURL(new Blob(buffers));
    make("a", { href, download: message.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  };
  const fill = () => {
    const heading = make("option", { value: "", text: "Scenes", disabled: true });
    scenes.replaceChildren(heading, ...model.get("scenes").map((title) => new Option(title, title)));
    scenes.value = model.get("current");
    const chosen = exports.value;
    exports.replaceChildren(...model.get("exports").map(([key, words]) => new Option(words, key)));
    exports.selectedIndex = Math.max(0, model.get("exports").findIndex(([key]) => key === chosen));
  };

  const handlers = { "msg:custom": download };
  for (const name of ["scenes", "current", "exports"]) handlers[`change:${name}`] = fill;
  for (const [name, handler] of Object.entries(handlers)) model.on(name, handler);
  fill();
  return () => Object.entries(handlers).forEach(([name, handler]) => model.off(name, handler));
}

export default { render };
