"""The evaluations' plots. A figure has one panel for each subset, and in each panel one series for each system."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from sentilemon.home import replacing

Lines = Mapping[str, Mapping[float, float]]  # by name, then x
Bars = Mapping[str, Mapping[str, float]]  # by name, then the label under the bar

_PANEL_INCHES = 4


def draw_lines(path: Path, panels: Mapping[str, Lines], x_label: str, y_label: str, diagonal: bool = False) -> None:
    """With `diagonal`, the line from (0, 0) to (1, 1) that calibrated probabilities would follow is drawn too."""
    colours = _colours(panels)
    with _figure(path, list(panels), x_label, y_label) as plots:
        for axes, lines in zip(plots, panels.values(), strict=True):
            if diagonal:
                axes.plot([0, 1], [0, 1], color="grey", linestyle=":")
            for name, points in lines.items():
                axes.plot(
                    list(points), list(points.values()), marker="o", markersize=3, label=name, color=colours[name]
                )


def draw_bars(path: Path, panels: Mapping[str, Bars], x_label: str, y_label: str) -> None:
    colours = _colours(panels)
    with _figure(path, list(panels), x_label, y_label) as plots:
        for axes, series in zip(plots, panels.values(), strict=True):
            width = 0.8 / len(series)
            for number, (name, bars) in enumerate(series.items()):
                positions = np.arange(len(bars))
                axes.bar(
                    positions - 0.4 + (number + 0.5) * width,
                    list(bars.values()),
                    width,
                    label=name,
                    color=colours[name],
                )
                axes.set_xticks(positions, list(bars), fontsize="small")


def _colours(panels: Mapping[str, Lines | Bars]) -> dict[str, str]:
    """A series keeps its colour from panel to panel, so that one legend serves all."""
    names = dict.fromkeys(name for series in panels.values() for name in series)
    return {name: f"C{number}" for number, name in enumerate(names)}


@contextmanager
def _figure(path: Path, titles: list[str], x_label: str, y_label: str) -> Iterator[list[Axes]]:
    """Yield the panels, and then write the figure in the format that the suffix of `path` names."""
    figure = Figure(figsize=(_PANEL_INCHES * len(titles), _PANEL_INCHES), layout="constrained")
    plots = list(figure.subplots(1, len(titles), sharey=True, squeeze=False)[0])
    yield plots
    legend: dict[str, Artist] = {}
    for axes, title in zip(plots, titles, strict=True):
        axes.set(title=title, xlabel=x_label)
        legend |= {name: handle for handle, name in zip(*axes.get_legend_handles_labels(), strict=True)}
    figure.legend(legend.values(), legend, loc="outside lower center", ncols=2 * len(plots) - 1, fontsize="small")
    plots[0].set_ylabel(y_label)
    with replacing(path) as partial:
        figure.savefig(partial)
