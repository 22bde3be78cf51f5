"""Single-panel plots: a dataset alone, or with the decision regions of a model."""

from collections.abc import Iterable

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from .._table import MAX_SMALL_TABLE_ROWS
from .._validation.labels import sort_classes, validate_training_data
from .._validation.values import Dataset, Labels, validate_names
from ..models.booster import Booster
from ..models.ensemble import Ensemble
from .axes_data import NO_WEIGHTS_NOTE, AxesData, check_plottable, is_training_data
from .style import add_side_legend, check_model_type, get_or_create_axes


def points(
    dataset: Dataset,
    labels: Labels,
    *,
    names: Iterable[str] | None = None,
    row_names: Iterable[object] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Plot the rows and their labels, on a line or in the plane.

    >>> import matplotlib.pyplot as plt
    >>> from adaboost import datasets, plot
    >>> ax = plot.points(*datasets.toy_example(), row_names=list("ABCDEFGHIJ"))
    >>> plt.show()  # doctest: +SKIP

    Args:
        dataset: Rows of one or two numeric features.
        labels: One label for each row.
        names: The axis labels, if `dataset` has no column names.
        row_names: A name to display beside each row. By default, up to 30 rows are
            numbered from 0.
        ax: The axes to draw on; by default, those of a new figure.
    """
    table, labels, weights = validate_training_data(dataset, labels, names=names)
    check_plottable(table.schema)
    if row_names is None and len(table) <= MAX_SMALL_TABLE_ROWS:
        row_names = range(len(table))
    axes_data = AxesData(
        table, labels, sort_classes(labels), table.schema.display_names, row_names
    )
    ax = get_or_create_axes(ax, height=2.0 if table.schema.feature_count == 1 else None)
    axes_data.draw_points(ax, weights, max(weights))
    for axis, grid_axis in zip([ax.xaxis, ax.yaxis], axes_data.grid_axes):
        if grid_axis[-1] - grid_axis[0] < 20 and (axes_data.points % 1 == 0).all():
            # A tick at each integer lets a student read the exact values.
            axis.set_major_locator(MaxNLocator(20, integer=True))
    ax.set_xlim(axes_data.grid_axes[0][0], axes_data.grid_axes[0][-1])
    if table.schema.feature_count == 1:
        ax.set(yticks=[], ylim=(-1, 1.5))
    else:
        ax.set_ylim(axes_data.grid_axes[1][0], axes_data.grid_axes[1][-1])
    ax.grid(alpha=0.3)
    add_side_legend(ax, axes_data.build_legend_entries(include_ring=False))
    return ax


def boundary(
    model: Ensemble,
    dataset: Dataset,
    labels: Labels,
    *,
    names: Iterable[str] | None = None,
    row_names: Iterable[object] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Plot the decision regions of two features, or the step function f(x) of one.

    Training rows are sized by their weight after the last round. Misclassified rows are
    ringed. With more than 500 rows, the boundary is drawn as a line and the rings are omitted.

    >>> import matplotlib.pyplot as plt
    >>> from adaboost import AdaBoost, datasets, plot
    >>> melons = datasets.watermelon()
    >>> ax = plot.boundary(AdaBoost().fit(*melons), *melons, names=["density", "sugar"])
    >>> plt.show()  # doctest: +SKIP

    Args:
        model: A fitted `AdaBoost`, `RealAdaBoost` or `Bagging`.
        dataset: Rows of one or two numeric features.
        labels: One label for each row.
        names: The axis labels, if `dataset` has no column names.
        row_names: A name to display beside each row.
        ax: The axes to draw on; by default, those of a new figure.
    """
    check_model_type(model, Ensemble)
    axes_data = build_axes_data(model, dataset, labels, names, row_names)
    weights = axes_data.uniform_weights
    legend_title = ""
    if isinstance(model, Booster):
        if is_training_data(model._fitted, axes_data.table, axes_data.codes):
            weights = model.rounds_[-1].next_weights
        else:
            legend_title = NO_WEIGHTS_NOTE
    ax = get_or_create_axes(ax)
    axes_data.draw_ensemble(ax, model._fitted, weights, max(weights), "f(x)")
    add_side_legend(ax, axes_data.build_legend_entries(), legend_title)
    return ax


def build_axes_data(
    model: Ensemble,
    dataset: Dataset,
    labels: Labels,
    names: Iterable[str] | None,
    row_names: Iterable[object] | None,
) -> AxesData:
    """Validate `dataset` and `labels` for `model`, and return them as `AxesData`."""
    ensemble = model._fitted
    check_plottable(ensemble.schema)
    table, labels = ensemble.validate_test_data(dataset, labels)
    feature_names = ensemble.schema.display_names or table.schema.display_names
    if names is not None:
        feature_names = validate_names(names, ensemble.schema.feature_count, "names", "column")
    return AxesData(table, labels, ensemble.classes, feature_names, row_names)
