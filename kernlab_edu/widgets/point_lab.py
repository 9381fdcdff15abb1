"""The mouse on a main panel, "plane", whose points can be added, dragged and deleted."""

from typing import Any, ClassVar

import ipywidgets
import numpy as np

from .._validation import Array, InputError, check_choice, check_whole
from .base import State
from .data_lab import DataLab
from .painter import WIDTH

TIPS = {"move": "Drag a point", "delete": "Or shift-click a point"}
DRAG = 3 / WIDTH  # a press that moves less than this is a click, and leaves its point alone


class PointLab(DataLab):
    """A subclass says where its points are drawn, and what it means to put one somewhere."""

    _adds: ClassVar[dict[str, str]]  # the modes that add a point, with their words
    _steers: ClassVar[dict[str, str]] = {}  # the log slider that each panel's cursor stands for

    _steering: tuple[str, str] | None = None  # the gesture that is dragging a cursor, and its panel
    _grab: tuple[str, int, Array, Array] | None = None  # gesture, row, where pressed, offset

    # ---- What a subclass writes

    def _places(self) -> Array:
        """Where each point is drawn."""
        raise NotImplementedError

    def _add_at(self, xy: Array) -> None:
        raise NotImplementedError

    def _move_to(self, i: int, xy: Array) -> None:
        raise NotImplementedError

    def remove_point(self, i: int) -> None:
        raise NotImplementedError

    def _describe(self, i: int) -> str:
        """The text shown while the pointer is over row i."""
        return f"row {i}"

    def _touch(self, i: int) -> None:
        """Row i has just been pressed."""

    # ---- The rest

    @property
    def mode(self) -> str:
        """What a click does: add a point, "move" or "delete". A drag always moves a point."""
        return self._widgets["mode"].value

    @mode.setter
    def mode(self, mode: str) -> None:
        self._widgets["mode"].value = check_choice("mode", mode, [*self._adds, *TIPS])

    def _relevant(self, name: str) -> bool:
        if name == "show_held_out":
            return len(self._state["points"].y_test) > 0
        return super()._relevant(name)

    def _check_row(self, i: int) -> int:
        n = len(self._state["points"].y)
        if check_whole("The row", i, -n) >= n:
            raise InputError(f"There is no row {i}: the lab has {n} points, counted from 0.")
        return int(i)

    def _change_by_hand(self, changes: State) -> None:
        """A change that is undone together with the rest of its drag, if it is part of one."""
        self._change(changes, self._grab and self._grab[0])

    def _extra_widgets(self) -> dict[str, Any]:
        mode = ipywidgets.ToggleButtons(
            options=[
                *((words, mode) for mode, words in self._adds.items()),
                *((m, m) for m in TIPS),
            ],
            tooltips=[*["Click to add"] * len(self._adds), *TIPS.values()],
            value=max(self._adds, key=lambda mode: mode == "add +1"),
            description="click",
            style={"button_width": "auto", "description_width": "initial"},
        )
        return super()._extra_widgets() | {"mode": mode}

    def _on_pointer(self, kind: str, event: dict[str, Any]) -> None:
        at = np.array([event["x"], event["y"]])
        if kind == "press":
            self._grab, self._steering, panel = None, None, self._painter.panel_at(at)
            if panel == "plane":
                self._press(at, event)
            elif panel in self._steers:
                self._steering = (event["gesture"], panel)
                self._steer(at, *self._steering)
        elif self._steering is not None and event["gesture"] == self._steering[0]:
            steering, self._steering = self._steering, None if kind == "release" else self._steering
            if not event.get("cancelled"):
                self._steer(at, *steering)
        elif self._grab is not None and event["gesture"] == self._grab[0]:
            try:
                if not event.get("cancelled"):
                    self._drag(at)
            finally:
                if kind == "release":
                    self._grab = None
        elif event["gesture"] is None:
            i = self._painter.nearest("plane", self._places(), at, event["reach"])
            self._canvas.tip = "" if i is None else self._describe(i)

    def _steer(self, at: Array, gesture: str, panel: str) -> None:
        name = self._steers[panel]
        value = np.clip(self._painter.to_data(panel, at)[0], *self._ranges[name].ends)
        self._change({name: float(f"{value:.3g}")}, gesture)

    def _press(self, at: Array, event: dict[str, Any]) -> None:
        places, xy = self._places(), self._painter.to_data("plane", at)
        i = self._painter.nearest("plane", places, at, event["reach"])
        self._canvas.tip = ""
        if event["shift"] or self.mode == "delete":
            if i is not None:
                self.remove_point(i)
        elif i is not None:
            self._grab = (event["gesture"], i, at, places[i] - xy)
            self._touch(i)
        elif self.mode != "move":
            self._grab = (event["gesture"], len(places), at, np.zeros(2))
            self._add_at(xy)

    def _drag(self, at: Array) -> None:
        assert self._grab is not None
        gesture, i, pressed, offset = self._grab
        if i >= len(self._state["points"].y) or np.abs(at - pressed).max() < DRAG:
            return
        self._grab = (gesture, i, np.full(2, np.inf), offset)  # from now on, every move counts
        low, high = self._painter.axes["plane"].viewLim.get_points()
        self._move_to(i, np.clip(self._painter.to_data("plane", at) + offset, low, high))
