// Paints the frames that Python sends, and reports the pointer. It knows nothing of any lab.

const REST_MS = 400; // input has come to rest after this long without a new frame
const PNG = 0x89; // the first byte of a sharp frame

function render({ model, el }) {
  const canvas = Object.assign(document.createElement("canvas"), { className: "kernlab-canvas" });
  const tip = Object.assign(document.createElement("div"), { className: "kernlab-tip", hidden: true });
  el.classList.add("kernlab-picture");
  el.append(canvas, tip);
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
    const frame = model.get("frame");
    if (!frame?.byteLength) return;
    const number = ++received;
    const sharp = frame.getUint8(0) === PNG;
    if (!sharp) restIn(REST_MS);
    const image = await createImageBitmap(new Blob([frame]));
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

  const handlers = { "change:frame": paint, "change:tip": showTip, "msg:custom": carryOn };
  for (const [name, handler] of Object.entries(handlers)) model.on(name, handler);
  paint();
  return () => {
    clearTimeout(timer);
    listening.abort();
    for (const [name, handler] of Object.entries(handlers)) model.off(name, handler);
  };
}

export default { render };
