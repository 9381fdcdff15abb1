"""Labs whose main panel is a plane of points that can be added, dragged and deleted."""

from dataclasses import replace
from typing import Any, ClassVar

import ipywidgets
import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._validation import Array, InputError, check_choice, check_size, check_vector, check_whole
from .base import Lab, State
from .controls import Menu, Switch
from .painter import HEIGHT, WIDTH
from .points import MENU, Points, menu_points, signs_of

TIPS = {"move": "Drag a point", "delete": "Or shift-click a point"}
DRAG = 3 / WIDTH  # a press that moves less than this is a click, and leaves its point alone


class DatasetMenu(Menu):
    """The sets of the menu, and "own" for a lab that was given points."""

    def check(self, value: Any) -> str:
        return check_choice(self.name, value, [*self.options, "own"])

    def show(self, widget: Any, lab: Lab) -> None:
        own = {"own": "your data"} if "own" in lab._state else {}
        self.offer(widget, own | dict(self.options), lab._state[self.name])


class PlaneLab(Lab):
    """The state holds `points`; `own` keeps those that the lab was given, for the menu."""

    dataset = DatasetMenu("data", MENU)
    show_held_out = Switch("held-out points")

    _adds: ClassVar[dict[str, str]] = {"add -1": "add blue", "add +1": "add orange"}  # modes
    _steers: ClassVar[dict[str, str]] = {}  # the log slider that each panel's cursor stands for

    _steering: tuple[str, str] | None = None  # the gesture that is dragging a cursor, and its panel
    _grab: tuple[str, int, Array, Array] | None = None  # gesture, row, where pressed, offset

    @property
    def _points(self) -> Points:
        return self._state["points"]

    @property
    def X(self) -> Array:
        """The training points, a row each. Change them with the methods below."""
        return self._points.X

    @property
    def y(self) -> NDArray[Any]:
        """Their labels, as you gave them: −1 and +1 for the sets of the menu."""
        classes = self._points.classes
        mixed = isinstance(classes[0], str) != isinstance(classes[1], str)
        y = np.array(classes, dtype=object if mixed else None)[(self._points.y > 0).astype(int)]
        y.flags.writeable = False
        return y

    @property
    def mode(self) -> str:
        """What a click does: "add -1", "add +1", "move" or "delete". A drag moves a point."""
        return self._widgets["mode"].value

    @mode.setter
    def mode(self, mode: str) -> None:
        self._widgets["mode"].value = check_choice("mode", mode, [*self._adds, *TIPS])

    def add_point(self, x: ArrayLike, label: Any) -> None:
        """Add a point as the last row, with one of the two labels of `y`."""
        points, x = self._points, self._check_point(x)
        check_size(len(points.y) + 1, len(points.y) + 1)
        y = np.r_[points.y, signs_of([label], points.classes)]
        self._edit(np.vstack([points.X, x]), y, x)

    def move_point(self, i: int, x: ArrayLike) -> None:
        """Move the point in row i to x."""
        X, x = self.X.copy(), self._check_point(x)
        X[self._check_row(i)] = x
        self._edit(X, self._points.y, x)

    def remove_point(self, i: int) -> None:
        """Remove the point in row i. Later rows move up."""
        i = self._check_row(i)
        self._edit(np.delete(self.X, i, axis=0), np.delete(self._points.y, i), None)

    def _describe(self, i: int) -> str:
        """The text shown while the pointer is over row i."""
        return f"row {i}, {self._points.names[int(self._points.y[i] > 0)]}"

    def _complete(self, old: State, changes: State) -> State:
        if "dataset" in changes and "points" not in changes:
            if changes["dataset"] == "own" and "own" not in old:
                raise InputError(
                    "This lab was given no points of its own. Pass X and y to a new one."
                )
            name = changes["dataset"]
            changes = changes | {"points": old["own"] if name == "own" else self._menu_points(name)}
        elif changes.get("dataset") == "own":
            changes = changes | {"own": changes["points"]}
        return super()._complete(old, changes)

    def _menu_points(self, name: str) -> Points:
        return menu_points(name)

    def _relevant(self, name: str) -> bool:
        return len(self._points.y_test) > 0 if name == "show_held_out" else super()._relevant(name)

    def _check_point(self, x: ArrayLike) -> Array:
        return check_vector("x", np.atleast_1d(x), self.X.shape[1], per="feature")

    def _check_row(self, i: int) -> int:
        n = len(self.X)
        if check_whole("The row", i, -n) >= n:
            raise InputError(f"There is no row {i}: the lab has {n} points, counted from 0.")
        return int(i)

    def _edit(self, X: Array, y: Array, placed: Array | None) -> None:
        view, gesture = self._points.view, self._grab and self._grab[0]
        if placed is not None and not self._visible(placed):
            view = view.including(placed)
        self._change({"points": replace(self._points, X=X, y=y, view=view)}, gesture)

    # ---- The mouse

    def _extra_widgets(self) -> dict[str, Any]:
        mode = ipywidgets.ToggleButtons(
            options=[
                *((words, mode) for mode, words in self._adds.items()),
                *((m, m) for m in TIPS),
            ],
            tooltips=[*["Click to add"] * len(self._adds), *TIPS.values()],
            value="add +1",
            description="click",
            style={"button_width": "auto", "description_width": "initial"},
        )
        return super()._extra_widgets() | {"mode": mode}

    def _on_pointer(self, kind: str, event: dict[str, Any]) -> None:
        at = np.array([event["x"], event["y"]])
        if kind == "press":
            self._grab, self._steering, panel = None, None, self._panel_at(at)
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
            i = self._nearest(at, event["reach"])
            self._canvas.tip = "" if i is None else self._describe(i)

    def _steer(self, at: Array, gesture: str, panel: str) -> None:
        name = self._steers[panel]
        value = np.clip(self._to_data(panel, at)[0], *self._ranges[name].ends)
        self._change({name: float(f"{value:.3g}")}, gesture)

    def _press(self, at: Array, event: dict[str, Any]) -> None:
        i, view, xy = (
            self._nearest(at, event["reach"]),
            self._points.view,
            self._to_data("plane", at),
        )
        self._canvas.tip = ""
        if event["shift"] or self.mode == "delete":
            if i is not None:
                self.remove_point(i)
        elif i is not None:
            self._grab = (event["gesture"], i, at, view.project(self.X[i]) - xy)
        elif self.mode != "move":
            self._grab = (event["gesture"], len(self.X), at, np.zeros(2))
            self.add_point(view.lift(xy), self._points.classes[self.mode == "add +1"])

    def _drag(self, at: Array) -> None:
        assert self._grab is not None
        gesture, i, pressed, offset = self._grab
        if i >= len(self.X) or np.abs(at - pressed).max() < DRAG:
            return
        self._grab = (gesture, i, np.full(2, np.inf), offset)  # from now on, every move counts
        low, high = self._painter.axes["plane"].viewLim.get_points()
        x = self._points.view.lift(
            np.clip(self._to_data("plane", at) + offset, low, high), self.X[i]
        )
        if (x != self.X[i]).any():
            self.move_point(i, x)

    def _visible(self, x: Array) -> bool:
        window = self._painter.axes["plane"].viewLim.expanded(1.001, 1.001)
        return window.contains(*self._points.view.project(x))

    def _nearest(self, at: Array, reach: float) -> int | None:
        """The row of the point within reach of the pointer, if there is one."""
        if not len(self.X):
            return None
        pixels = self._painter.axes["plane"].transData.transform(self._points.view.project(self.X))
        distances = np.hypot(*(pixels - at * (WIDTH, HEIGHT)).T)
        return int(distances.argmin()) if distances.min() <= reach * WIDTH else None

    def _panel_at(self, at: Array) -> str | None:
        panels = self._painter.axes.items()
        return next((name for name, ax in panels if ax.get_position().contains(*at)), None)

    def _to_data(self, panel: str, at: Array) -> Array:
        return self._painter.axes[panel].transData.inverted().transform(at * (WIDTH, HEIGHT))
