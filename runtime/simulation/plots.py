"""The report's plots. No text of a mod is drawn in them: the page names each colour, so any script and sign works."""

import base64
import io
from collections.abc import Sequence

import matplotlib
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from . import messages as say
from .figures import NewsSample, RankSample, ScoreSample

COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#6a3d9a", "#555555")
_DASHES = ("-", "--", "-.", ":")


class Plotter:
    """Each method gives an image as a data address. One set of axes serves all, as making them is most of the work."""

    def __init__(self, days: int) -> None:
        self._days, self._figure = days, Figure((6, 3))
        self._axes = axes = self._figure.add_axes((0.1, 0.15, 0.87, 0.82))
        axes.set(xlim=(0, days), ylim=(-2, 102), yticks=range(0, 101, 25), xlabel=say.DAY)
        axes.xaxis.set_major_locator(MaxNLocator(8, integer=True, steps=(1, 2, 5, 10)))
        axes.grid(axis="y", color="#e3e3e3")
        axes.set_axisbelow(True)
        axes.spines[["top", "right"]].set_visible(False)
        # With fixed places, matplotlib does not measure every tick again for each image.
        axes.xaxis.set_label_coords(0.5, -0.11)
        axes.yaxis.set_label_coords(-0.075, 0.5)
        axes.set_title("", y=1)

    def scores(self, nodes: Sequence[Sequence[ScoreSample]]) -> str:
        for place, samples in enumerate(nodes):
            days, low, middle, high = zip(*((s.day, s.p10, s.median, s.p90) for s in samples), strict=True)
            if low != high:
                self._axes.fill_between(days, low, high, color=COLOURS[place], alpha=0.18, linewidth=0)
            # Dashes keep a line in sight where another lies on it.
            self._axes.plot(days, middle, _DASHES[place % len(_DASHES)], color=COLOURS[place], linewidth=2)
        return self._image(say.SCORE)

    def ranks(self, ranks: Sequence[Sequence[RankSample]], people: int) -> str:
        for place, samples in enumerate(ranks):
            days = [0, *(sample.day for sample in samples), self._days]
            shares = [0, *(100 * sample.reached / people for sample in samples)]
            style = _DASHES[place % len(_DASHES)]
            self._axes.step(days, [*shares, shares[-1]], style, where="post", color=COLOURS[place], linewidth=2)
        return self._image(say.SHARE)

    def news(self, pieces: Sequence[Sequence[NewsSample]]) -> str:
        for place, samples in enumerate(pieces):
            days, shares = zip(*((s.day, 100 * s.holders / s.people) for s in samples), strict=True)
            self._axes.plot(days, shares, _DASHES[place % len(_DASHES)], color=COLOURS[place], linewidth=2)
        return self._image(say.SHARE)

    def _image(self, measure: str) -> str:
        self._axes.set_ylabel(measure)
        with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "tutelage"}):
            self._figure.savefig(image := io.BytesIO(), format="svg", metadata={"Date": None, "Creator": None})
        for drawn in (*self._axes.lines, *self._axes.collections):
            drawn.remove()
        return f"data:image/svg+xml;base64,{base64.b64encode(image.getvalue()).decode()}"
