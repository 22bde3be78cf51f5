"""Plots of the rounds, as a grid of panels or as an animation."""

from collections.abc import Iterable
from math import ceil

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.animation import FuncAnimation
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine

from .._validation.values import Dataset, Labels, validate_count, validate_number
from ..models.booster import Booster
from ..working.books import validate_book
from .notebook import NotebookAnimation, NotebookFigure
from .regions import build_axes_data
from .renderer import PanelRenderer
from .style import check_model_type, get_font_scale, get_root_figure, select_rounds

MAX_ROUND_PANELS = 11  # By default, a fit of up to this many rounds has a panel for each.
SAMPLED_ROUND_PANELS = 7  # A longer fit has this many.
MAX_ANIMATION_FRAMES = 30


def rounds(
    model: Booster,
    dataset: Dataset,
    labels: Labels,
    *,
    which: Iterable[int] | None = None,
    combined: bool = True,
    columns: int = 4,
    names: Iterable[str] | None = None,
    row_names: Iterable[object] | None = None,
    book: str = "Li Hang",
    ax: Axes | Iterable[Axes] | None = None,
) -> Figure:
    """Plot each round's learner and weights in its own panel, and then the ensemble.

    >>> import matplotlib.pyplot as plt
    >>> from adaboost import AdaBoost, datasets, plot
    >>> toy = datasets.toy_example()
    >>> figure = plot.rounds(AdaBoost(n_weak_learner=3).fit(*toy), *toy)
    >>> print(figure.axes[2].get_title())
    Round 3: e = 0.14, alpha = 0.92
    -1 if x[1] <= 6.5 else +1
    >>> plt.show()  # doctest: +SKIP

    Args:
        model: A fitted `AdaBoost` or `RealAdaBoost`.
        dataset: Rows of one or two numeric features. Training rows are sized by weight.
        labels: One label for each row.
        which: The rounds to draw, counted from 1. By default, all rounds if there are at most
            11, and otherwise seven, which the figure's title states.
        combined: Whether to add a last panel for the whole ensemble.
        columns: The maximum number of panels in a row.
        names: The axis labels, if `dataset` has no column names.
        row_names: A name to display beside each row.
        book: The notation and scale of alpha: "Li Hang", "Zhou", "ESL" or "Bishop".
        ax: The axes to draw on, one for each panel; by default, those of a new figure.
    """
    check_model_type(model, Booster)
    n_rounds = len(model.rounds_)
    max_count = SAMPLED_ROUND_PANELS if n_rounds > MAX_ROUND_PANELS else MAX_ROUND_PANELS
    round_numbers = select_rounds(which, n_rounds, max_count)
    axes_data = build_axes_data(model, dataset, labels, names, row_names)
    renderer = PanelRenderer(model, axes_data, round_numbers, validate_book(book))
    n_panels = len(round_numbers) + 1 if combined else len(round_numbers)
    if ax is None:
        ax = create_panels(n_panels, validate_count(columns, "columns"))
    axes = [ax] if isinstance(ax, Axes) else list(np.array(list(ax)).flat)  # flattens a grid
    if len(axes) != n_panels:
        raise ValueError(
            f"ax has {len(axes)} axes; pass {n_panels}, one for each panel "
            "(combined=False leaves out the last)"
        )
    for panel, m in zip(axes, round_numbers):
        renderer.draw_round(panel, m)
    if combined:
        renderer.draw_combined(axes[-1], n_rounds, "Combined")
    figure = get_root_figure(axes[0])
    if which is None and len(round_numbers) < n_rounds:
        figure.suptitle(
            f"{len(round_numbers)} of the {n_rounds:,} rounds are shown", size="medium"
        )
    renderer.draw_legend(figure)
    return figure


def animation(
    model: Booster,
    dataset: Dataset,
    labels: Labels,
    *,
    which: Iterable[int] | None = None,
    interval: float = 1200,
    names: Iterable[str] | None = None,
    row_names: Iterable[object] | None = None,
    book: str = "Li Hang",
) -> FuncAnimation:
    """Animate the rounds: each round's learner and weights, beside the ensemble up to it.

    In a notebook it plays with a slider. For slides, `save("rounds.gif", writer="pillow")`.
    In a script, keep the result in a variable until `plt.show()`. The animation keeps the
    matplotlib style in which it was created.

    >>> import matplotlib.pyplot as plt
    >>> from adaboost import AdaBoost, datasets, plot
    >>> toy = datasets.toy_example()
    >>> animation = plot.animation(AdaBoost(n_weak_learner=3).fit(*toy), *toy)
    >>> plt.show()  # doctest: +SKIP

    Args:
        model: A fitted `AdaBoost` or `RealAdaBoost`.
        dataset: Rows of one or two numeric features. Training rows are sized by weight.
        labels: One label for each row.
        which: The rounds to show, counted from 1. By default, all rounds if there are at most
            30, and otherwise 30 in geometric progression.
        interval: The duration of each frame, in milliseconds.
        names: The axis labels, if `dataset` has no column names.
        row_names: A name to display beside each row.
        book: The notation and scale of alpha: "Li Hang", "Zhou", "ESL" or "Bishop".
    """
    check_model_type(model, Booster)
    round_numbers = select_rounds(which, len(model.rounds_), MAX_ANIMATION_FRAMES)
    axes_data = build_axes_data(model, dataset, labels, names, row_names)
    renderer = PanelRenderer(model, axes_data, round_numbers, validate_book(book))
    if validate_number(interval, "interval") <= 0:
        raise ValueError(f"interval is {interval}; give each frame's milliseconds, above 0")
    if axes_data.schema.feature_count == 1:
        # All frames have the same y-axis limits, so that the growth of f(x) is visible.
        ensembles = [
            *map(renderer.truncate_ensemble, round_numbers),
            *map(renderer.extract_learner, round_numbers),
        ]
        axes_data.min_score_limit = max(
            np.abs(ensemble.compute_scores(axes_data.grid)).max() for ensemble in ensembles
        )
    round_ax, combined_ax = create_panels(2, 2, panel_inches=3.8)
    figure = get_root_figure(round_ax)

    def draw_frame(m: int) -> list[Artist]:
        round_ax.clear()
        combined_ax.clear()
        renderer.draw_round(round_ax, m)
        renderer.draw_combined(combined_ax, m, "So far")
        return []

    # The frame with the longest title determines the layout of all the frames.
    draw_frame(max(round_numbers, key=lambda m: len(renderer.format_caption(m))))
    renderer.draw_legend(figure)
    figure.draw_without_rendering()
    figure.set_layout_engine("none")
    notebook_animation = NotebookAnimation(figure, draw_frame, round_numbers, interval)
    figure.canvas.draw()  # matplotlib warns about an animation that was never drawn.
    return notebook_animation


def create_panels(n_panels: int, max_columns: int, panel_inches: float = 3.2) -> list[Axes]:
    """Create a figure with a grid of `n_panels` axes, and return the axes.

    Panels grow more slowly than the font size, so that larger text is also relatively larger.
    """
    n_rows = ceil(n_panels / max_columns)
    n_columns = ceil(n_panels / n_rows)
    panel_size = panel_inches * get_font_scale() ** 0.8
    legend_height = 0.4 * get_font_scale()
    size = panel_size * n_columns, panel_size * n_rows + legend_height
    layout = ConstrainedLayoutEngine(h_pad=0.08)
    figure = plt.figure(figsize=size, layout=layout, FigureClass=NotebookFigure)
    return [figure.add_subplot(n_rows, n_columns, i + 1) for i in range(n_panels)]
