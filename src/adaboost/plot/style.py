"""Colours, markers, legends and argument checks that all plots use."""

from collections.abc import Iterable, Sequence
from textwrap import fill
from typing import Any, cast

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb, to_rgba
from matplotlib.figure import Figure
from matplotlib.typing import ColorType
from numpy.typing import NDArray

from .._validation.values import validate_count, validate_list
from ..models.ensemble import Ensemble

Array = NDArray[Any]

# The Okabe-Ito palette, whose colours colour-blind readers can distinguish.
PLOT_COLORS = ["#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#F0E442"]
PLOT_MARKERS = "os^Dvp<h>*"
PLOT_LINE_STYLES = ["-", "--", "-.", ":"]
SIDE_LEGEND_TITLE_WIDTH = 16  # in characters
LEGEND_OPTIONS: dict[str, Any] = {
    "frameon": False,
    "handlelength": 1,
    "columnspacing": 1,
    "title_fontsize": "small",
}


def select_style(styles: Sequence[str], index: int) -> str:
    """Return the style of the class or curve at `index`, cycling through `styles`."""
    return styles[index % len(styles)]


def get_text_color() -> ColorType:
    """Return the text colour. Outlines use it, because it contrasts with the background."""
    return cast(ColorType, plt.rcParams["text.color"])


def get_background_color(ax: Axes) -> Array:
    """Return the RGB colour behind `ax`, or the inverse text colour if it is transparent."""
    for color in (ax.get_facecolor(), ax.figure.get_facecolor()):
        *rgb, opacity = to_rgba(color)
        if opacity > 0:
            return np.array(rgb)
    return np.array([1 - channel for channel in to_rgb(get_text_color())])


def get_font_scale() -> float:
    """Return the font size relative to the default. Markers and panels scale with it."""
    return float(plt.rcParams["font.size"] / 10)


def get_or_create_axes(ax: Axes | None, height: float | None = None) -> Axes:
    """Return `ax`, or if it is None, the axes of a new figure that is `height` inches high."""
    if ax is not None:
        return ax
    width, default_height = plt.rcParams["figure.figsize"]
    _, new_ax = plt.subplots(figsize=(width, height or default_height), layout="constrained")
    return new_ax


def get_root_figure(ax: Axes) -> Figure:
    """Return the top-level figure of `ax`, which may be in a subfigure."""
    return cast(Figure, ax.get_figure(root=True))


def add_legend(
    parent: Axes | Figure, entries: Sequence[tuple[Artist, str]], **options: Any
) -> None:
    """Add a legend of `entries` to `parent`. A `$` or a leading `_` is displayed literally."""
    options = LEGEND_OPTIONS | options
    legend = parent.legend([handle for handle, _ in entries], ["?"] * len(entries), **options)
    for text, (_, name) in zip(legend.get_texts(), entries):
        text.set(text=name, parse_math=False)


def add_side_legend(ax: Axes, entries: Sequence[tuple[Artist, str]], title: str = "") -> None:
    """Add a legend to the right of `ax`. Without a layout engine, shrink `ax` to fit it."""
    if not get_root_figure(ax).get_layout_engine():
        ax.set_position(ax.get_position().shrunk(0.82, 1))
    add_legend(
        ax,
        entries,
        title=fill(title, SIDE_LEGEND_TITLE_WIDTH),
        loc="upper left",
        bbox_to_anchor=(1, 1),
    )


def check_model_type(model: object, expected_type: type[Ensemble]) -> None:
    """Raise TypeError unless `model` is an `expected_type`: `Ensemble` or `Booster`."""
    if isinstance(model, expected_type):
        return
    type_names = "AdaBoost or RealAdaBoost"
    if expected_type is Ensemble:
        type_names += ", or Bagging"
    raise TypeError(
        f"model is a {type(model).__name__}, but this plot needs a fitted {type_names}; "
        "for an AdaBoostClassifier, pass its model_"
    )


def select_rounds(which: Iterable[int] | None, n_rounds: int, max_count: int) -> list[int]:
    """Return the round numbers in `which`, validated.

    If `which` is None, return all rounds, or `max_count` of them in geometric progression.

    >>> select_rounds(None, 3, max_count=5), select_rounds(None, 100, max_count=5)
    ([1, 2, 3], [1, 3, 10, 32, 100])
    """
    if which is None:
        if n_rounds <= max_count:
            return list(range(1, n_rounds + 1))
        powers = [n_rounds ** (i / (max_count - 1)) for i in range(max_count)]
        return [max(m, round(power)) for m, power in enumerate(powers, 1)]  # no duplicates
    round_numbers = [
        validate_count(m, "each of which") for m in validate_list(which, "which", "a list")
    ]
    if not round_numbers or max(round_numbers) > n_rounds:
        raise ValueError(f"which is {round_numbers}; list rounds from 1 to {n_rounds}")
    return round_numbers
