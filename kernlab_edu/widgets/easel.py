"""A new lab takes the figures from those that have not been used lately.

A cell that is run again leaves its old lab behind, in `Out` and in ipywidgets' registry. Nothing
says whether that lab will be wanted again, so it stays alive. But most of its memory is its figure,
which can be drawn afresh.
"""

import gc
from collections import OrderedDict
from collections.abc import Callable

from matplotlib.artist import Artist
from matplotlib.axes import Axes

from .painter import Backdrop, Box, Painter

KEPT = 2  # figures, besides the new lab's: no lesson has more than three labs

_painters: OrderedDict["Easel", Painter] = OrderedDict()  # the last one used comes last


class Easel:
    """A lab's painter, and what it takes to replace one that was let go.

    `abandon` drops any unfinished work that holds on to the painter.
    """

    def __init__(
        self, layout: Callable[[list[str]], dict[str, Box]], abandon: Callable[[], None]
    ) -> None:
        self._layout, self._abandon = layout, abandon
        self._backdrops: dict[str, Backdrop] = {}
        if len(_painters) > KEPT:
            while len(_painters) > KEPT:
                next(iter(_painters)).clear()
            gc.collect()  # a figure is full of cycles

    @property
    def painter(self) -> Painter:
        """The painter, with its panels in place, so that the pointer can be located on them."""
        if self not in _painters:
            _painters[self] = Painter(self._layout)
            if self._backdrops:
                _painters[self].paint(self._backdrops, lambda axes: [])
        _painters.move_to_end(self)
        return _painters[self]

    def paint(
        self, backdrops: dict[str, Backdrop], live: Callable[[dict[str, Axes]], list[Artist]]
    ) -> None:
        """As `Painter.paint`."""
        self._backdrops = {}  # no use in restoring the old ones first
        try:
            self.painter.paint(backdrops, live)
        finally:
            self._backdrops = backdrops

    def clear(self) -> None:
        """Let the painter go."""
        self._abandon()
        _painters.pop(self, None)
