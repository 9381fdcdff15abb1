"""Controls: each is a Python attribute of a lab, and a widget that follows it.

The lab owns the value. A widget only proposes new ones, so it can never clip one in silence.
"""

import math
from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, Any

import ipywidgets

from .._validation import InputError, check_choice, check_number, check_positive, check_whole
from . import scene

if TYPE_CHECKING:
    from .base import Lab

Propose = Callable[[Any], None]

SLIDER = {"flex": "1 1 280px", "max_width": "470px"}
SNUG = {"description_width": "initial"}


class Control:
    """A value in a lab's state. On its own it has no widget, and accepts anything."""

    saved = True  # whether a scene holds it

    def __init__(self, label: str = "") -> None:
        self.label = label

    def __set_name__(self, owner: type, name: str) -> None:
        self.name = name

    def __get__(self, lab: "Lab | None", owner: type | None = None) -> Any:
        return self if lab is None else lab._state[self.name]

    def __set__(self, lab: "Lab", value: Any) -> None:
        lab._change({self.name: value})

    def check(self, value: Any) -> Any:
        """The value as the lab keeps it, or a clear error."""
        return value

    def to_json(self, value: Any) -> Any:
        """The value as a scene holds it."""
        return scene.to_json(value)

    def from_json(self, value: Any) -> Any:
        return self.check(scene.from_json(value, self.name))

    def build(self, propose: Propose) -> ipywidgets.DOMWidget | None:
        """The widget, which calls `propose` with each value that the user picks."""
        if (widget := self.widget()) is not None:
            widget.observe(lambda change: propose(change.new), "value")
        return widget

    def widget(self) -> ipywidgets.ValueWidget | None:
        return None

    def show(self, widget: Any, lab: "Lab") -> None:
        """Make the widget follow the lab."""
        widget.value = lab._state[self.name]


class Notched(Control):
    """A slider, and a box that shows or takes any value.

    A stock slider rounds each value that it is shown and sends the result back, as if the user
    had chosen it. So this one counts whole notches, which come back unchanged.
    """

    def value_at(self, notch: int) -> float:
        raise NotImplementedError

    def notches(self, value: float, lab: "Lab") -> tuple[int, ...]:
        """The first notch, the last, and the one for this value."""
        raise NotImplementedError

    def sweep(self, lab: "Lab", count: int) -> list[float]:
        """Values from one end of the slider to the other."""
        first, last, _ = self.notches(lab._state[self.name], lab)
        return [self.value_at(notch) for notch in spaced(first, last, count)]

    def build(self, propose: Propose) -> ipywidgets.HBox:
        slider = ipywidgets.IntSlider(
            description=self.label, readout=False, style=SNUG, layout={"flex": "1", "width": "auto"}
        )
        box = ipywidgets.Text(continuous_update=False, layout={"width": "5.6em"})
        slider.observe(lambda c: propose(self.value_at(c.new)), "value")
        box.observe(lambda c: propose(_typed_number(c.new)), "value")
        return ipywidgets.HBox([slider, box], layout=SLIDER)

    def show(self, widget: Any, lab: "Lab") -> None:
        (slider, box), value = widget.children, lab._state[self.name]
        first, last, notch = self.notches(value, lab)
        # Widen, move, then narrow, a message each. Sent together, the browser may take the value
        # first, clip it to the old range, and send that back.
        slider.min, slider.max = min(slider.min, first), max(slider.max, last)
        slider.value = notch
        slider.min, slider.max = first, last
        box.value = "∞" if value == math.inf else f"{value:.4g}"


class LogSlider(Notched):
    """A positive scale, over whole decades. If allowed, 0 and ∞ sit at the ends."""

    NOTCHES = 50  # per decade

    def __init__(self, label: str, *, allow_inf: bool = False, allow_zero: bool = False) -> None:
        super().__init__(label)
        self.allow_inf, self.allow_zero = allow_inf, allow_zero

    def check(self, value: Any) -> float:
        if self.allow_zero and check_number(self.name, value) <= 0:
            if value < 0:
                raise InputError(f"{self.name} must be 0 or more, not {value!r}.")
            return 0.0
        return check_positive(self.name, value, allow_inf=self.allow_inf)

    def value_at(self, notch: int) -> float:
        return float(f"{10 ** (notch / self.NOTCHES):.3g}")

    def notches(self, value: float, lab: "Lab") -> tuple[int, ...]:
        low, high = lab._ranges[self.name].ends
        values = (low, high, min(max(value, low), high))
        return tuple(round(self.NOTCHES * math.log10(v)) for v in values)


class Slider(Notched):
    """A number of either sign. The slider runs from −`reach` to `reach`, or to the value."""

    def __init__(self, label: str, reach: float, step: float) -> None:
        super().__init__(label)
        self.reach, self.step = reach, step

    def check(self, value: Any) -> float:
        if abs(check_number(self.name, value)) > 1e6:
            raise InputError(f"{self.name} must lie between -1e6 and 1e6, not {value!r}.")
        return float(value)

    def value_at(self, notch: int) -> float:
        return round(notch * self.step, 9)

    def notches(self, value: float, lab: "Lab") -> tuple[int, ...]:
        values = (min(-self.reach, value), max(self.reach, value), value)
        return tuple(round(v / self.step) for v in values)


class Span(Notched):
    """A number between two ends, in hundredths."""

    def __init__(self, label: str, low: float, high: float) -> None:
        super().__init__(label)
        self.ends = (low, high)

    def check(self, value: Any) -> float:
        low, high = self.ends
        if not low <= check_number(self.name, value) <= high:
            raise InputError(f"{self.name} must lie between {low:g} and {high:g}, not {value!r}.")
        return float(value)

    def value_at(self, notch: int) -> float:
        return notch / 100

    def notches(self, value: float, lab: "Lab") -> tuple[int, ...]:
        return tuple(round(100 * v) for v in (*self.ends, value))


def spaced(first: int, last: int, count: int) -> list[int]:
    """Up to `count` whole numbers, evenly from the first to the last."""
    return sorted({round(first + (last - first) * i / (count - 1)) for i in range(count)})


def _typed_number(text: str) -> float | str:
    """The number that was typed; or else the text, for the control to refuse by name."""
    try:
        return float(text.replace("∞", "inf").replace("−", "-"))
    except ValueError:
        return text


class Decades:
    """The range of a log slider. It widens to hold a value, and does not shrink under the hand."""

    def __init__(self, low: float, high: float) -> None:
        self.suited = self.ends = (
            _decade(round(math.log10(low))),
            _decade(round(math.log10(high))),
        )

    def hold(self, value: float) -> None:
        low, high = self.ends
        if 0 < value < low * (1 - 1e-12):
            self.ends = (_decade(math.floor(math.log10(value))), high)
        elif high * (1 + 1e-12) < value < math.inf:
            self.ends = (low, _decade(math.ceil(math.log10(value))))


def _decade(exponent: int) -> float:
    return 10.0 ** min(max(exponent, -100), 100)


class WholeSlider(Control):
    """A whole number, `least` or more. The slider goes up to `most`, or to the value."""

    def __init__(self, label: str, least: int, most: int) -> None:
        super().__init__(label)
        self.least, self.most = least, most

    def check(self, value: Any) -> int:
        return check_whole(self.name, value, self.least)

    def sweep(self, lab: "Lab", count: int) -> list[int]:
        return spaced(self.least, self.most, count)

    def widget(self) -> ipywidgets.IntSlider:
        return ipywidgets.IntSlider(
            self.least, self.least, self.most, description=self.label, style=SNUG, layout=SLIDER
        )

    def show(self, widget: Any, lab: "Lab") -> None:
        widget.max = max(widget.max, lab._state[self.name])
        super().show(widget, lab)


class Menu(Control):
    """One of a few values, each with the words that the menu shows for it."""

    def __init__(self, label: str, options: Mapping[Any, str]) -> None:
        super().__init__(label)
        self.options = options

    def check(self, value: Any) -> Any:
        return check_choice(self.name, value, self.options)

    def widget(self) -> ipywidgets.Dropdown:
        options = [(words, value) for value, words in self.options.items()]
        return ipywidgets.Dropdown(
            options=options, description=self.label, style=SNUG, layout={"width": "max-content"}
        )

    @staticmethod
    def offer(widget: Any, options: Mapping[Any, str], value: Any) -> None:
        """Show a menu whose options depend on the lab."""
        pairs = tuple((words, key) for key, words in options.items())
        if tuple(widget.options) != pairs:
            widget.options = pairs
        widget.value = value


class MenuOrFunction(Menu):
    """A name from the menu, or a function of the user's, which then stays on the menu.

    To a dropdown, None is no choice at all. So the option "none" stands for it.
    """

    def check(self, value: Any) -> Any:
        if callable(value) and not isinstance(value, type):
            return value
        value = super().check("none" if value is None and "none" in self.options else value)
        return None if value == "none" else value

    def show(self, widget: Any, lab: "Lab") -> None:
        value = "none" if lab._state[self.name] is None else lab._state[self.name]
        own = [value] if callable(value) else [f for _, f in widget.options if callable(f)]
        self.offer(widget, dict.fromkeys(own, "your function") | dict(self.options), value)


class Switch(Control):
    """True or False."""

    def check(self, value: Any) -> bool:
        return check_choice(self.name, value, (True, False))

    def widget(self) -> ipywidgets.Checkbox:
        return ipywidgets.Checkbox(
            description=self.label, indent=False, layout={"width": "max-content"}
        )


class Ticks(Control):
    """Any number of a few values, with a box to tick for each."""

    def __init__(self, label: str, options: Mapping[str, str]) -> None:
        super().__init__(label)
        self.options = options

    def check(self, value: Any) -> tuple[str, ...]:
        names = value if isinstance(value, Iterable) and not isinstance(value, str) else [value]
        ticked = {check_choice(self.name, name, self.options) for name in names if name is not None}
        return tuple(name for name in self.options if name in ticked)

    def build(self, propose: Propose) -> ipywidgets.HBox:
        boxes = {name: Switch(words).widget() for name, words in self.options.items()}
        for box in boxes.values():
            box.observe(lambda _: propose([k for k, b in boxes.items() if b.value]), "value")
        row = ipywidgets.HBox([ipywidgets.Label(self.label), *boxes.values()])
        return row.add_class("kernlab-row")

    def show(self, widget: Any, lab: "Lab") -> None:
        for name, box in zip(self.options, widget.children[1:], strict=True):
            box.value = name in lab._state[self.name]
