"""Play, pause and step through the iterates of a solution."""

from typing import Any

import ipywidgets

from .._validation import InputError, check_whole
from ..plots.paths import round_up
from .base import Lab
from .controls import SLIDER, SNUG, Control, Propose, spaced

LAST = -1  # stays on the last iterate, however many there come to be
DWELL = 600  # ms for which a playing lab holds each sharp frame


class Step(Control):
    """The number of the iterate that is shown, from 0."""

    def __get__(self, lab: Any, owner: type | None = None) -> Any:
        if lab is None:
            return self
        asked = lab._state[self.name]
        return lab._last_step if asked == LAST else min(asked, lab._last_step)

    def __set__(self, lab: Any, value: Any) -> None:
        if self.check(value) > lab._last_step:
            raise InputError(f"There is no step {value}: they run from 0 to {lab._last_step}.")
        lab._change({self.name: LAST if value == lab._last_step else value})

    def check(self, value: Any) -> int:
        return check_whole(self.name, value, LAST)

    def sweep(self, lab: Any, count: int) -> list[int]:
        return spaced(0, lab._last_step, 2 * count)

    def build(self, propose: Propose) -> ipywidgets.IntSlider:
        slider = ipywidgets.IntSlider(0, 0, 0, description=self.label, style=SNUG, layout=SLIDER)
        slider.observe(lambda c: propose(LAST if c.new == slider.max else c.new), "value")
        return slider

    def show(self, widget: Any, lab: Any) -> None:
        widget.max = max(widget.max, lab._last_step)  # widen, move, then narrow, as for a scale
        widget.value = lab.step
        widget.max = lab._last_step


class Stepper(Lab):
    """A subclass gives `_last_step`, and shows the iterate `step`.

    The browser's rests are the clock: each one brings a sharp frame or, after that, the next step.
    """

    step = Step("step")

    _playing = False
    _seen = False  # whether the present step has had its sharp frame
    _steps_shown = 0  # along the axes of a side panel. New axes are slow, so it changes at rest.

    @property
    def _last_step(self) -> int:
        raise NotImplementedError

    @property
    def playing(self) -> bool:
        """Whether the lab is going through its steps by itself."""
        return self._playing

    def play(self) -> None:
        """Go through the steps, about one a second; from the start, if at the end."""
        self._playing = self._last_step > 0
        self._change({"step": 0 if self.step == self._last_step else self.step})

    def pause(self) -> None:
        """Stay on the present step."""
        self._playing = False
        self._follow()

    def rewind(self) -> None:
        """Go back to step 0, and stay there."""
        self._playing = False
        self._change({"step": 0})

    def _advance(self, by: int) -> None:
        self._playing = False
        self.step = min(max(self.step + by, 0), self._last_step)

    def _refresh(self) -> None:
        self._seen = False
        super()._refresh()

    def _paint(self, sharp: bool) -> None:
        if sharp or not self._steps_shown:
            self._steps_shown = int(round_up(max(self._last_step, 10)))
        super()._paint(sharp)

    def _rest(self) -> None:
        if self._playing and self._seen:
            self._playing = self.step + 1 < self._last_step
            self._state = self._state | {"step": self.step + 1 if self._playing else LAST}
            self._refresh()  # no entry for undo: that goes back to before the play
            return
        super()._rest()
        self._seen = not self._settling.stale
        if self._playing and self._seen:
            self._canvas.send({"type": "unfinished", "wait": DWELL})

    def _extra_widgets(self) -> dict[str, Any]:
        actions = {
            "play": lambda _: self.pause() if self._playing else self.play(),
            "rewind": lambda _: self.rewind(),
            "back": lambda _: self._advance(-1),
            "next": lambda _: self._advance(+1),
        }
        buttons = {name: ipywidgets.Button(description=name.title()) for name in actions}
        for name, button in buttons.items():
            button.layout.width = "5.5em"
            button.on_click(actions[name])
        return super()._extra_widgets() | buttons

    def _follow(self) -> None:
        super()._follow()
        self._widgets["play"].description = "Pause" if self._playing else "Play"
