// The gallery of labs, the bar above one, and the keys of a talk.

const make = (tag, properties, ...children) => {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
};
const TURNS = { ArrowRight: 1, PageDown: 1, ArrowLeft: -1, PageUp: -1 };
const OWN_KEYS = "input, select, canvas, .noUi-handle"; // these have a use for the arrows

function render({ model, el }) {
  const listening = new AbortController();
  const on = (type, handler) => window.addEventListener(type, handler, { signal: listening.signal });
  const button = (text, ariaLabel, onclick) => make("button", { ariaLabel, onclick }, text);
  const turn = (by) => model.send({ type: "turn", by });
  const fill = () =>
    document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();

  const title = make("h1", {});
  const home = button("All labs", "All labs", () => model.send({ type: "open", name: null }));
  const back = button("◀", "Previous scene", () => turn(-1));
  const next = button("▶", "Next scene", () => turn(1));
  const bar = make("header", {}, title, back, next, home, button("Full screen", "Full screen", fill));
  const pictures = new Map();
  const cards = model.get("cards").map(([name, lessons, subject]) => {
    pictures.set(name, make("img", { alt: "" }));
    const open = () => model.send({ type: "open", name });
    const words = [make("b", {}, name), make("span", {}, subject)];
    return make("button", { onclick: open, title: `Lesson ${lessons}` }, pictures.get(name), ...words);
  });
  const gallery = make("nav", { className: "kernlab-gallery" }, ...cards);
  el.classList.add("kernlab-remote");
  el.append(bar, gallery);

  // Thumbnails are drawn one at a time, and only in the gallery, so that a click never waits long.
  let asked = false;
  const show = () => {
    const inLab = model.get("title") !== "";
    title.textContent = model.get("title") || "Kernel machines: choose a lab, or press →";
    [gallery.hidden, home.hidden, back.hidden] = [inLab, !inLab, !inLab];
    const missing = [...pictures].find(([, image]) => !image.src);
    if (inLab || asked || !missing) return;
    asked = true;
    model.send({ type: "thumbnail", name: missing[0] });
  };
  const receive = ({ name, picture }) => {
    pictures.get(name).src = picture;
    asked = false;
    show();
  };

  on("keydown", (event) => {
    if (!(event.key in TURNS) || event.repeat || event.altKey || event.metaKey) return;
    if (event.key.startsWith("Arrow") && event.target.closest?.(OWN_KEYS)) return;
    event.preventDefault();
    turn(TURNS[event.key]);
  });
  // A control that was worked with the mouse gives the arrows back to the talk.
  let mouse = false;
  on("pointerdown", () => (mouse = true));
  on("keydown", () => (mouse = false));
  on("pointerup", () => document.activeElement.matches(".noUi-handle") && document.activeElement.blur());
  on("change", (event) => mouse && event.target.blur());

  model.on("change:title", show);
  model.on("msg:custom", receive);
  show();
  return () => listening.abort();
}

export default { render };
