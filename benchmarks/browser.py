"""From input to picture in real JupyterLab, near and far: SVMLab against the usual recipe."""

import math
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import numpy as np

from tests.browser.notebook import Notebook
from tests.browser.programs import CHROMIUM, chromium, jupyterlab

from .kernel import load
from .proxy import HOST, proxy
from .start import LAB, usual_cells
from .timing import Figure

SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
ROUND_TRIP, BITS_PER_SECOND = 0.1, 10e6
RIVALS = ("lab", "usual")

# Sliders move in powers of ten. Each list ends where it began: at C = 1 and a bandwidth of 0.5.
STEPS = [("C", 1), ("bandwidth", -0.8), ("C", 2), ("bandwidth", 0.2), ("C", -1), ("C", 0)]
STEPS += [("bandwidth", -1.3), ("bandwidth", -0.3)]
DRAGS = [("C", 0, 3), ("bandwidth", -0.3, -1.5), ("C", 3, 0), ("bandwidth", -1.5, -0.3)]
DRAG_TIMES = np.linspace(0, 2000, 61)[1:]  # ms
PAUSES = range(500, 1500, 125)  # ms between two inputs: the second meets the work done at rest

Log = dict[str, list[float]]  # the times of the "inputs", the "pictures" and the "sharp" frames


def move(nb: Notebook, rival: str, name: str, times: Any, powers: Any) -> Log:
    """Set a slider at these times, wait for the last picture, and check the kernel's value."""
    is_lab = rival == "lab"
    box = nb.lab if is_lab else nb.page.locator(".widget-interact")
    slider = box.locator(".widget-slider", has=nb.page.get_by_text(name, exact=True))
    values = [round(50 * power) if is_lab else float(power) for power in powers]  # 50 notches
    inputs = list(zip(map(float, times), values, strict=True))
    log = slider.locator(".noUi-target").evaluate(
        SCRIPT, {"inputs": [list(pair) for pair in inputs], "isLab": is_lab}
    )
    reached = nb.ask(f"lab.{name}" if is_lab else f"usual.kwargs[{name!r}]")
    assert math.isclose(reached, 10 ** powers[-1], rel_tol=0.01), (rival, name, reached)
    return log


def wait(log: Log) -> float:
    """From the last input to its picture."""
    return log["pictures"][-1] - log["inputs"][-1]


def compare(nb: Notebook, far: bool) -> Iterator[Figure]:
    steps: dict[str, list[Log]] = {rival: [] for rival in RIVALS}
    drags: dict[str, list[Log]] = {rival: [] for rival in RIVALS}
    for name, power in STEPS:
        for rival in RIVALS:
            steps[rival].append(move(nb, rival, name, [0], [power]))
    for name, first, last in DRAGS:
        for rival in RIVALS:
            powers = np.linspace(first, last, len(DRAG_TIMES) + 1)[1:]
            drags[rival].append(move(nb, rival, name, DRAG_TIMES, powers))
    clashes = [wait(move(nb, "lab", "C", [0, pause], [1, 0])) for pause in PAUSES]

    where = "far" if far else "near"
    ours, usual = (np.mean([wait(log) for log in steps[rival]]) for rival in RIVALS)
    detail = f"{ours:.0f} ms against {usual:.0f} ms; {load()}"
    most = 1 / 2 if far else 1 / 5
    yield Figure(f"{where}: input to picture", ours / usual, "of the time", detail, at_most=most)

    ours, usual = (np.mean([len(log["pictures"]) for log in drags[rival]]) for rival in RIVALS)
    name, detail = f"{where}: frames in a drag", f"{ours:.1f} against {usual:.1f}"
    yield Figure(name, ours / usual, "× as many", detail, at_least=-np.inf if far else 4)

    ours, usual = (max(map(wait, drags[rival])) / 1000 for rival in RIVALS)
    name, detail = f"{where}: end of a drag to its picture", f"the worst; against {usual:.2f} s"
    yield Figure(name, ours, "s", detail, at_most=0.5 if far else np.inf)

    for moved in ("C", "bandwidth"):
        logs = [log for (name, _), log in zip(STEPS, steps["lab"], strict=True) if name == moved]
        sharp = np.mean([log["sharp"][-1] - log["inputs"][-1] for log in logs]) / 1000
        yield Figure(f"{where}: input to sharp frame, moving {moved}", sharp, "s", "")

    detail = f"the worst of {len(clashes)}; the mean is {np.mean(clashes):.0f} ms"
    yield Figure(f"{where}: input that meets the sharp frame", max(clashes), "ms", detail)


def show_both(browser: Any, url: str, token: str, folder: Path) -> Notebook:
    """One notebook, in a window tall enough for the lab and the baseline."""
    page = browser.new_context(viewport={"width": 1280, "height": 1800}).new_page()
    nb, (given, usual) = Notebook(page, url, token, folder, None), usual_cells()
    nb.open(nb.create([LAB, "exec(recipe)"]))
    nb.ask("None", after=f"{given}\nrecipe = {usual!r}")
    nb.run().page.locator(".widget-interact img").wait_for()
    return nb


def measure() -> Iterator[Figure]:
    if CHROMIUM is None:
        raise SystemExit("The browser benchmark needs chromium on the PATH.")
    with (
        tempfile.TemporaryDirectory() as home,
        jupyterlab(Path(home)) as (url, token, folder),
        proxy(urlsplit(url).port) as link,
        chromium() as browser,
    ):
        nb = show_both(browser, url, token, folder)
        yield from compare(nb, far=False)
        nb.close()
        nb = show_both(browser, f"http://{HOST}:{link.port}/", token, folder)
        link.round_trip, link.bits_per_second = ROUND_TRIP, BITS_PER_SECOND  # once it has loaded
        yield from compare(nb, far=True)
        nb.close()
