"""`kernlab-edu demo`, with real Voila and real Chromium."""

import os
import re
import signal
import socket
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from kernlab_edu import datasets, widgets
from kernlab_edu.widgets.talks import TALKS

from .notebook import Notebook

SIZES = [(1024, 768), (1920, 1080)]
PATIENT = {"timeout": 90_000}


class Demo:
    def __init__(self, folder, *arguments):
        names = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
        env = os.environ | {name: str(folder / name) for name in names}
        command = [sys.executable, "-m", "kernlab_edu", "demo", "--no-browser", *arguments]
        with (log := folder / "log").open("wb") as file:
            self.process = subprocess.Popen(
                command, env=env, stdout=file, stderr=file, preexec_fn=self.heed_ctrl_c
            )
        deadline = time.monotonic() + 120
        while not (found := re.search(r"(http://127\.0\.0\.1:\d+/)\?token=\w+\n", log.read_text())):
            if time.monotonic() > deadline:
                self.process.kill()
            assert self.process.poll() is None, log.read_text()
            time.sleep(0.1)
        self.address, self.url = found[0].strip(), found[1]

    @staticmethod
    def heed_ctrl_c():
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # a background shell would have it ignored

    def interrupt(self):
        children = psutil.Process(self.process.pid).children(recursive=True)
        self.process.send_signal(signal.SIGINT)
        assert self.process.wait(60) == 0
        assert psutil.wait_procs(children, timeout=20)[1] == []
        return children


@pytest.fixture
def demo(browser, request, tmp_path):
    """Start the command with these arguments. At the end, Ctrl-C must leave no process."""
    started, shots = [], Path(os.environ.get("KERNLAB_EDU_SCREENSHOTS", tmp_path))

    def start(*arguments, size=SIZES[0]):
        server = Demo(tmp_path, *arguments)
        context = browser.new_context(viewport={"width": size[0], "height": size[1]})
        page = Notebook(context.new_page(), server.url, "", tmp_path, shots / request.node.name)
        started.append((server, page))
        page.page.goto(server.address)
        return page

    yield start
    for server, page in started:
        try:
            assert server.interrupt()  # there was a kernel to end
        finally:
            server.process.kill()
            page.page.context.close()
        assert page.problems == []


def fits(page):
    """The picture is large and whole, and nothing scrolls or shows code."""
    box, window = page.canvas.bounding_box(), page.page.viewport_size
    status = page.status.bounding_box()
    assert box["x"] >= 0 and box["x"] + box["width"] <= window["width"]
    assert box["y"] + box["height"] <= status["y"] + 1
    assert status["y"] + status["height"] <= window["height"]
    assert box["height"] > 0.5 * window["height"]
    assert box["width"] / box["height"] == pytest.approx(960 / 520, rel=0.01)
    assert "import" not in page.page.inner_text("body")


@pytest.mark.parametrize("size", SIZES, ids=lambda size: str(size[0]))
def test_the_gallery_and_a_talk(demo, size):
    page = demo(size=size)
    cards = page.page.locator(".kernlab-gallery button")
    expect(cards.locator("img[src]")).to_have_count(len(TALKS), timeout=180_000)
    last = cards.last.bounding_box()
    assert last["y"] + last["height"] <= size[1]
    page.shoot("_gallery")

    cards.filter(has=page.page.get_by_text("SVMLab", exact=True)).click()
    page.settle()
    caption, title = page.lab.locator(".kernlab-caption"), page.page.locator("h1")
    expect(caption).to_contain_text("Dots are useless")
    fits(page)
    page.do(page.slide, "C", 0.7)  # the slider then gives the arrows back
    page.do(page.page.keyboard.press, "ArrowRight")
    expect(caption).to_contain_text("Slack is cheap")
    fits(page)
    page.shoot("_svm")
    for key, words in (("ArrowLeft", "SVMLab · 1 of 5"), ("PageUp", "MarginLab · 3 of 3")):
        page.page.keyboard.press(key)
        expect(title).to_have_text(words, **PATIENT)
    page.page.get_by_role("button", name="All labs").click()
    cards.last.click()
    expect(title).to_contain_text("ShiftLab", **PATIENT)
    page.settle()
    fits(page)
    page.shoot("_shift")


@pytest.mark.parametrize(
    ("name", "size"), list(zip(["heart.csv", "heart_scale"], SIZES, strict=True))
)
def test_a_real_table(demo, name, size):
    if not (folder := os.environ.get("KERNLAB_EDU_DATA")):
        pytest.skip("KERNLAB_EDU_DATA is not set")
    page = demo("--data", str(Path(folder) / name), size=size)
    page.settle()
    expect(page.status).to_contain_text("two principal components of the 13 features")
    fits(page)
    page.shoot()
    page.do(page.page.keyboard.press, "ArrowRight")
    page.do(page.page.keyboard.press, "ArrowLeft")
    expect(page.status).to_contain_text("13 features")


def test_a_busy_port_files_and_the_keyboard(demo, tmp_path):
    widgets.SVMLab(dataset="xor", C=7).save(scene := tmp_path / "it's a scene.json")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        page = demo("--scene", str(scene), "--port", str(port))
    assert f":{port}/" not in page.url
    page.settle()
    expect(page.box("C")).to_have_value("7")
    assert "duality gap" in page.canvas.get_attribute("aria-label")

    def download(button):
        with page.page.expect_download() as caught:
            page.page.get_by_role("button", name=button, exact=True).click()
        return Path(caught.value.path())

    page.slider("C").locator(".noUi-handle").focus()
    page.do(page.page.keyboard.press, "ArrowRight")
    page.canvas.focus()
    for key in ("ArrowUp", "ArrowUp", "Enter", "ArrowRight", "ArrowRight"):
        page.page.keyboard.press(key)
    page.do(page.page.keyboard.press, "Enter")
    saved = widgets.load(download("Save"))
    assert 7 < saved.C < 8 and (saved.X[:100] != datasets.xor().X).any() | (len(saved.X) == 101)
    page.page.get_by_label("What to export").select_option("pdf")
    assert download("Export").read_bytes().startswith(b"%PDF")

    picker, table = page.lab.locator("input[type=file]"), tmp_path / "é.csv"
    rows = "".join(f"{i % 7};{i % 5},5;{i};{('<b>x', 'é_$', 'z')[i % 3]}\n" for i in range(30))
    table.write_text(f"<b>a</b>;$b_1$;c;kind\n{rows}", encoding="cp1252")
    page.do(picker.set_input_files, table)
    expect(page.status).to_contain_text("Of 3 classes, <b>x and é_$ are shown")
    menus = page.lab.locator("select:visible")
    page.do(menus.filter(has_text="principal components").select_option, label="<b>a</b>")
    assert page.lab.locator("b").count() == 0
    page.shoot()
    for content, words in ((scene.read_bytes()[:99], "damaged"), (b" " * 8_000_001, "over 8 MB")):
        (bad := tmp_path / f"{words}.json").write_bytes(content)
        picker.set_input_files(bad)
        expect(page.status).to_contain_text(words)
    page.do(picker.set_input_files, scene)
    expect(page.box("C")).to_have_value("7")
