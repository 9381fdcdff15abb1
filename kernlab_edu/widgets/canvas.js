// Paints the frames that Python sends, and reports the pointer. It knows nothing of any lab.

const REST_MS = 400; // input has come to rest after this long without a new frame
const PNG = 0x89; // the first byte of a sharp frame

function render({ model, el }) {
  const canvas = Object.assign(document.createElement("canvas"), { className: "kernlab-canvas" });
  const tip = Object.assign(document.createElement("div"), { className: "kernlab-tip", hidden: true });
  const cross = Object.assign(document.createElement("div"), { className: "kernlab-cross", hidden: true });
  const frame = Object.assign(document.createElement("div"), { className: "kernlab-frame" });
  el.classList.add("kernlab-picture");
  frame.append(canvas, tip, cross);
  el.append(frame);
  const listening = new AbortController();
  const on = (target, type, handler) =>
    target.addEventListener(type, handler, { capture: true, signal: listening.signal });

  // Rest. The browser keeps the time, so that the kernel needs no thread.
  let timer = null;
  let held = false;
  const restIn = (ms) => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      timer = null;
      if (held) restIn(REST_MS);
      else model.send({ type: "rest" });
    }, ms);
  };
  for (const type of ["pointerdown", "pointermove", "pointerup", "pointercancel"]) {
    on(window, type, (event) => (held = event.buttons !== 0));
  }
  for (const type of ["change", "keydown"]) {
    on(window, type, () => (held = false)); // a native menu keeps the release to itself
  }
  const carryOn = (message) => message.type === "unfinished" && timer === null && restIn(message.wait ?? 0);

  // Frames. The old one stays until the new one is decoded, and never replaces a newer one.
  let received = 0;
  let painted = 0;
  const paint = async () => {
    const data = model.get("frame");
    if (!data?.byteLength) return;
    const number = ++received;
    const sharp = data.getUint8(0) === PNG;
    if (!sharp) restIn(REST_MS);
    const image = await createImageBitmap(new Blob([data]));
    if (number > painted) {
      painted = number;
      if (canvas.width !== image.width) [canvas.width, canvas.height] = [image.width, image.height];
      canvas.getContext("2d").drawImage(image, 0, 0);
      Object.assign(canvas.dataset, { frame: number, quality: sharp ? "sharp" : "moving" });
    }
    image.close();
  };

  // The pointer, in fractions of the picture, so that zoom and pixel ratio play no part.
  let gesture = null; // names the press in progress, so that Python can ignore a late move
  let over = false;
  const place = (event) => {
    const box = canvas.getBoundingClientRect();
    const x = (event.clientX - box.left) / box.width;
    const y = (box.bottom - event.clientY) / box.height;
    const reach = (event.pointerType === "touch" ? 20 : 10) / box.width;
    return { x, y, reach, gesture, shift: event.shiftKey };
  };
  const showTip = () => {
    tip.textContent = model.get("tip");
    tip.hidden = !tip.textContent || !over || gesture !== null;
    canvas.style.cursor = tip.textContent ? "grab" : "crosshair";
  };
  on(canvas, "pointerdown", (event) => {
    if (event.button !== 0 || !event.isPrimary) return;
    event.preventDefault(); // or a shift-click would select notebook cells
    canvas.setPointerCapture(event.pointerId);
    gesture = `${Date.now()}-${Math.random()}`;
    model.send({ type: "press", ...place(event) });
    showTip();
  });
  on(canvas, "pointermove", (event) => {
    if (!event.isPrimary) return;
    const at = place(event);
    over = true;
    tip.style.left = `${100 * at.x}%`;
    tip.style.bottom = `${100 * at.y}%`;
    tip.style.translate = `${-100 * at.x}% ${at.y > 0.8 ? "calc(100% + 18px)" : "-18px"}`;
    model.set("pointer", at);
    model.save_changes();
    showTip();
  });
  for (const type of ["pointerup", "pointercancel"]) {
    on(canvas, type, (event) => {
      if (gesture === null || !event.isPrimary) return;
      model.send({ type: "release", ...place(event), cancelled: type === "pointercancel" });
      gesture = null;
    });
  }
  on(canvas, "pointerleave", () => {
    over = false;
    showTip();
  });

  // The keyboard moves a cross. Enter presses there, and again releases; Delete is a shift-click.
  const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
  const key = { x: 0.3, y: 0.55, reach: 0.015, gesture: null, shift: false };
  const toggle = (shift) => {
    const type = key.gesture ? "release" : "press";
    model.send({ type, ...key, shift, gesture: (key.gesture ??= `${Date.now()}-${Math.random()}`) });
    if (type === "release") key.gesture = null;
  };
  const showCross = () => {
    cross.hidden = document.activeElement !== canvas;
    cross.classList.toggle("kernlab-held", key.gesture !== null);
    Object.assign(cross.style, { left: `${100 * key.x}%`, bottom: `${100 * key.y}%` });
  };
  Object.assign(canvas, { tabIndex: 0, role: "img" });
  canvas.dataset.lmSuppressShortcuts = "true"; // or JupyterLab takes the keys
  on(canvas, "keydown", (event) => {
    if (event.key in ARROWS) {
      const [dx, dy] = ARROWS[event.key].map((d) => d * (event.shiftKey ? 2 : 12));
      key.x = Math.min(Math.max(key.x + dx / 960, 0), 1);
      key.y = Math.min(Math.max(key.y + dy / 520, 0), 1);
      model.set("pointer", { ...key });
      model.save_changes();
    } else if (event.key === "Enter" || event.key === " ") toggle(false);
    else if (event.key === "Delete" && !key.gesture) [true, true].forEach(toggle);
    else return;
    event.preventDefault();
    event.stopPropagation();
    showCross();
  });
  on(canvas, "focus", showCross);
  on(canvas, "blur", () => {
    if (key.gesture) toggle(false);
    showCross();
  });
  const describe = () => (canvas.ariaLabel = model.get("text"));
  describe();

  const handlers = { "change:frame": paint, "change:tip": showTip, "msg:custom": carryOn };
  handlers["change:text"] = describe;
  for (const [name, handler] of Object.entries(handlers)) model.on(name, handler);
  paint();
  return () => {
    clearTimeout(timer);
    listening.abort();
    for (const [name, handler] of Object.entries(handlers)) model.off(name, handler);
  };
}

export default { render };
