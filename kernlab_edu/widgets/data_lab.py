"""Labs that show one data set at a time: the user's own, or one from a menu."""

from typing import Any

from .._validation import InputError, check_choice
from .base import Lab, State
from .controls import Menu


class DatasetMenu(Menu):
    """The sets of the menu, and "own" for a lab that was given data."""

    def check(self, value: Any) -> str:
        return check_choice(self.name, value, [*self.options, "own"])

    def show(self, widget: Any, lab: Lab) -> None:
        own = {"own": "your data"} if "own" in lab._state else {}
        self.offer(widget, own | dict(self.options), lab._state[self.name])


class DataLab(Lab):
    """The state holds `points`; `own` keeps those that the lab was given, for the menu.

    A subclass declares `dataset = DatasetMenu(...)`, and writes `_menu_points`.
    """

    def _menu_points(self, name: str) -> Any:
        raise NotImplementedError

    def _fresh_points(self) -> Any:
        name = self._state["dataset"]
        return super()._fresh_points() if name == "own" else self._menu_points(name)

    def _complete(self, old: State, changes: State) -> State:
        if "dataset" in changes and "points" not in changes:
            if changes["dataset"] == "own" and "own" not in old:
                raise InputError("This lab was given no points of its own. Pass them to a new one.")
            name = changes["dataset"]
            changes = changes | {"points": old["own"] if name == "own" else self._menu_points(name)}
        elif changes.get("dataset") == "own":
            changes = changes | {"own": changes["points"]}
        return super()._complete(old, changes)
