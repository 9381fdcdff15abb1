"""The demo's page: a gallery of the labs, or one lab that fills the window."""

import base64
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets

from .._validation import InputError, check_choice
from ..datasets.tables import read_table
from . import scene as scenes
from .base import Lab
from .own_data import MOST_CLASSES, OwnData
from .talks import TALKS

_HERE = Path(__file__).parent


def lab_named(name: str) -> Any:
    """SVMLab, from "SVMLab", "svmlab" or "svm"."""
    short = {lab.lower().removesuffix("lab"): lab for lab in TALKS}
    return scenes.LABS[short[check_choice("LAB", name.lower().removesuffix("lab"), short)]]


def opening_lab(
    lab: str | None = None, data: str | None = None, label: Any = None, scene: str | None = None
) -> Lab | None:
    """The lab that the command line asks for, or None for the gallery."""
    if label is not None and data is None:
        raise InputError("--label names a column of a table. Pass the table with --data.")
    kind = lab and lab_named(lab)
    if scene is not None:
        opened = scenes.load(scene)
        if kind and type(opened) is not kind:
            raise InputError(f"{scene} is a scene of {type(opened).__name__}. Leave out {lab}.")
    elif kind or data is not None:
        opened = (kind or _suited(str(data), label))()
    else:
        return None
    if data is not None:
        if not isinstance(opened, OwnData):
            raise InputError(
                f"{type(opened).__name__} takes no table. Try svm, svdd or regression."
            )
        opened.use_data(data, label=label)
    opened._first_state = opened._state
    opened._history.clear()
    return opened


def _suited(data: str, label: Any) -> Any:
    """A ball for no label, a curve for a measurement, and an SVM for classes."""
    y = read_table(data, label).y
    count = len(set(y.tolist()))
    measured = y.dtype.kind != "U" and count > max(2, min(MOST_CLASSES / 5, len(y) / 3))
    return lab_named("svdd" if count == 1 else "regression" if measured else "svm")


class Remote(anywidget.AnyWidget):
    """The gallery, the bar above a lab, and the keys. It sends "open", "turn" and "thumbnail"."""

    _esm = (_HERE / "stage.js").read_text(encoding="utf-8")
    _css = (_HERE / "stage.css").read_text(encoding="utf-8")

    cards: Any = traitlets.List().tag(sync=True)
    title = traitlets.Unicode().tag(sync=True)  # empty in the gallery


class Stage(ipywidgets.VBox):
    """The arrow keys go through a lab's scenes, and on into the next lab's."""

    def __init__(self, **request: Any) -> None:
        super().__init__()
        self.add_class("kernlab-stage")
        cards = [[name, talk.lessons, talk.subject] for name, talk in TALKS.items()]
        self.remote = Remote(cards=cards)
        self.remote.on_msg(lambda _, event, buffers: self._answer(event))
        self.lab: Lab | None = None
        self.place = -1  # among the lab's scenes; −1 is how it opened
        self.own = opening_lab(**request)  # it stays open, with the user's data
        self.own_hide = self.own.hide if self.own else ()
        self._show(self.own)

    def _answer(self, event: dict[str, Any]) -> None:
        if event["type"] == "turn":
            self.turn(event["by"])
        elif event["type"] == "open":
            self.enter(event["name"])
        else:
            lab = lab_named(event["name"])()
            picture = "data:image/jpeg;base64," + base64.b64encode(lab.frame).decode()
            lab.close()
            self.remote.send({"name": event["name"], "picture": picture})

    def enter(self, name: str | None, place: int = 0) -> None:
        """Show a lab at one of its scenes, counted from either end; or with None, the gallery."""
        if name is None:
            self._show(None)
        elif type(self.own).__name__ == name:
            self._show(self.own)
        else:
            self._show(lab := lab_named(name)(), place % len(lab.scenes))

    def turn(self, by: int) -> None:
        """Go to the next scene, or to the one before."""
        names, lab = list(TALKS), self.lab
        if lab is None:
            self.enter(names[0] if by > 0 else None)
            return
        if (title := lab._state.get("scene")) in lab.scenes:  # the menu may have been used
            self.place = lab.scenes.index(title)
        place, first = self.place + by, -1 if lab is self.own else 0
        if first <= place < len(lab.scenes):
            self._go(lab, place)
        elif lab is not self.own:
            neighbour = names.index(type(lab).__name__) + by
            self.enter(names[neighbour] if 0 <= neighbour < len(names) else None, min(by, 0))

    def _go(self, lab: Lab, place: int) -> None:
        self.place, name = place, type(lab).__name__
        if place < 0:
            lab._enter(lab._first_state, None, self.own_hide)
            self.remote.title = name
        else:
            lab.show_scene(lab.scenes[place])
            self.remote.title = f"{name} · {place + 1} of {len(lab.scenes)}"

    def _show(self, lab: Lab | None, place: int | None = None) -> None:
        before, self.lab = self.lab, lab
        self.remote.title = type(lab).__name__ if lab else ""
        if lab and place is not None:
            self._go(lab, place)
        elif lab:
            self.place = -1
        self.children = [self.remote, *([lab] if lab else [])]
        if before and before is not self.own:
            before.close()
