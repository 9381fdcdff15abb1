"""`kernlab-edu demo`: a lab that fills the window, served by Voila to this machine only."""

import os
import tempfile
import threading
import webbrowser
from pathlib import Path
from typing import Any

import nbformat
from voila.app import Voila

from .widgets.stage import opening_lab


class Demo(Voila):
    def listen(self) -> None:
        self.kernel_spec_manager.kernel_dirs = []  # this Python, whatever kernels the user has
        super().listen()

    def launch_browser(self) -> None:
        """With the token, which Voila's own leaves out."""
        threading.Thread(target=webbrowser.open, args=[self.display_url], daemon=True).start()


def serve(request: dict[str, Any], port: int, browser: bool) -> None:
    """Run until Ctrl-C. `request` holds the options of `Stage`."""
    if lab := opening_lab(**request):  # so that a bad file is reported here, and at once
        print(*lab._remarks(), flush=True)
        lab.close()
    folders = (str(Path(__file__).parent / "jupyter_data"), os.environ.get("JUPYTER_PATH"))
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, folders))  # for our template
    with tempfile.TemporaryDirectory(prefix="kernlab-demo-") as folder:
        cell = f"from kernlab_edu.widgets.stage import Stage\nStage(**{request!r})"
        book = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(cell)])
        book.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
        nbformat.write(book, path := Path(folder) / "kernlab_edu.ipynb")
        options = ["--Voila.ip=127.0.0.1", f"--port={port}", "--Voila.port_retries=100"]
        options += ["--Voila.auto_token=True", f"--Voila.open_browser={browser}"]
        Demo.launch_instance([str(path), *options, "--template=kernlab", "--show_tracebacks=True"])
