"""Plots of error rates and margins as the number of rounds grows."""

from collections.abc import Iterable
from typing import NamedTuple

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from matplotlib.typing import ColorType

from .._rendering.blocks import format_count
from .._validation.labels import encode_labels
from .._validation.values import Dataset, Labels
from ..models.booster import Booster
from ..models.ensemble import Ensemble
from .axes_data import is_training_data
from .style import (
    PLOT_COLORS,
    PLOT_LINE_STYLES,
    add_legend,
    check_model_type,
    get_or_create_axes,
    get_text_color,
    select_rounds,
    select_style,
)


class Curve(NamedTuple):
    """One line of the error plot, with a value for each round."""

    name: str
    values: list[float]
    line_style: str
    color: ColorType


def errors(
    model: Ensemble,
    dataset: Dataset,
    labels: Labels,
    test: tuple[Dataset, Labels] | None = None,
    *,
    label: str | None = None,
    bound: bool = True,
    ax: Axes | None = None,
) -> Axes:
    """Plot the training and test error after each round, and the bound on training error.

    The training error and the bound are weighted by the sample weights. With more than two
    classes, the product of Z is still a bound, but it is often above 1, outside the plot.

    >>> import matplotlib.pyplot as plt
    >>> from adaboost import AdaBoost, datasets, plot
    >>> model = AdaBoost(n_weak_learner=20).fit(*datasets.moons())
    >>> ax = plot.errors(model, *datasets.moons(), test=datasets.moons(seed=1))
    >>> [line.get_label() for line in ax.lines]
    ['training error', 'test error', 'bound: product of Z']
    >>> plt.show()  # doctest: +SKIP

    Args:
        model: A fitted `AdaBoost`, `RealAdaBoost` or `Bagging`.
        dataset: The training rows. For any other rows, no bound is drawn.
        labels: One label for each row.
        test: A `(dataset, labels)` pair of test rows.
        label: The model's name in the legend, so that several models can share one `ax`.
        bound: Whether to draw the bound.
        ax: The axes to draw on; by default, those of a new figure.
    """
    check_model_type(model, Ensemble)
    ensemble = model._fitted
    table, labels = ensemble.validate_test_data(dataset, labels)
    has_training_rows = ensemble.rounds and is_training_data(
        ensemble, table, encode_labels(labels, ensemble.classes)
    )
    if has_training_rows:
        training_errors = ensemble.compute_training_errors()
    else:
        training_errors = model.error_curve(table.to_lists(), labels)
    curves = [Curve("training error", training_errors, "-", PLOT_COLORS[0])]
    if test is not None:
        if not isinstance(test, tuple | list) or len(test) != 2:
            raise TypeError("test is not a pair; pass test=(test_dataset, test_labels)")
        curves.append(Curve("test error", model.error_curve(*test), "--", PLOT_COLORS[5]))
    if bound and has_training_rows:
        bounds = [min(round_.bound, 1e6) for round_ in ensemble.rounds]  # It can overflow.
        curves.append(Curve("bound: product of Z", bounds, ":", get_text_color()))

    ax = get_or_create_axes(ax)
    n_models = sum(line.get_linestyle() == "-" for line in ax.lines)
    for name, values, line_style, color in curves:
        if label:  # The curves of one model have the same colour and different line styles.
            color = select_style(PLOT_COLORS, n_models)
            name = f"{label}, {name}" if len(curves) > 1 else label
        marker = "o" if len(values) <= 20 else None
        ax.plot(
            range(1, len(values) + 1), values, line_style, c=color, marker=marker, label=name
        )
    max_error = min(1.0, ax.dataLim.y1) or 1.0
    ax.set(xlabel="rounds", ylabel="error rate", ylim=(-0.03 * max_error, 1.05 * max_error))
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    ax.grid(alpha=0.25)
    entries = []
    for line in ax.lines:
        name = str(line.get_label())
        if not name.startswith("_child"):  # matplotlib's default label for a line
            entries.append((line, name))
    add_legend(ax, entries, handlelength=2)
    return ax


def margins(
    model: Ensemble,
    dataset: Dataset,
    labels: Labels,
    *,
    which: Iterable[int] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Plot the cumulative distribution of the margins, after several numbers of rounds.

    Rows to the left of margin 0 are misclassified, and rows at 0 have a tied vote. The axis
    limits and the style of the last curve are fixed, so that two plots are comparable.

    >>> import matplotlib.pyplot as plt
    >>> from adaboost import AdaBoost, datasets, plot
    >>> model = AdaBoost(n_weak_learner=100).fit(*datasets.moons())
    >>> ax = plot.margins(model, *datasets.moons())
    >>> [text.get_text() for text in ax.get_legend().texts]
    ['5 rounds', '22 rounds', '100 rounds']
    >>> plt.show()  # doctest: +SKIP

    Args:
        model: A fitted `AdaBoost`, `RealAdaBoost` or `Bagging`.
        dataset: The rows whose margins to draw.
        labels: One label for each row.
        which: The numbers of rounds, or of bagged learners, one for each curve; by default,
            three of them.
        ax: The axes to draw on; by default, those of a new figure.
    """
    check_model_type(model, Ensemble)
    round_counts = select_rounds(which, len(model._fitted.learners), max_count=4)
    if which is None:
        # The first of four is round 1, after which every margin is -1 or +1.
        round_counts = round_counts[-3:]
    table, labels = model._fitted.validate_test_data(dataset, labels)
    rows = table.to_lists()
    curves = [sorted(model.truncated(m).margins(rows, labels)) for m in round_counts]
    fractions = [i / len(table) for i in range(len(table) + 1)]
    ax = get_or_create_axes(ax)
    noun = "round" if isinstance(model, Booster) else "learner"
    for k, (m, values) in enumerate(zip(round_counts, curves), 1):
        style_index = len(curves) - k  # The last curve has the first style, a solid line.
        [line] = ax.step([-1, *values, 1], [*fractions, 1], where="post")
        line.set(
            color=select_style(PLOT_COLORS, style_index),
            linestyle=select_style(PLOT_LINE_STYLES, style_index),
            linewidth=2,
            label=format_count(m, noun),
        )
    ax.vlines(0, 0, 1, colors="0.5", lw=0.8)
    ax.set(xlabel="margin", xlim=(-1.02, 1.02))
    ax.set(ylabel="fraction of rows at or below it", ylim=(-0.05, 1.05))
    ax.grid(alpha=0.25)
    ax.legend(loc="upper left")
    return ax
