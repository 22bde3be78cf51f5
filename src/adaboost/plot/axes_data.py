"""Labelled points in one or two dimensions, and an ensemble's decision regions behind them."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from functools import cached_property, partial
from itertools import product
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from .._ensemble.fitted import FittedEnsemble
from .._table import Table, TableSchema
from .._validation.labels import encode_labels, get_class_codes
from .._validation.tables import validate_row_names
from .._validation.values import Label
from .annotations import RowAnnotation
from .style import (
    PLOT_COLORS,
    PLOT_LINE_STYLES,
    PLOT_MARKERS,
    Array,
    get_background_color,
    get_font_scale,
    get_root_figure,
    get_text_color,
    select_style,
)

GRID_RESOLUTION = {1: 1000, 2: 240}  # grid points per axis, by the number of features
MAX_MARKER_AREA = 420  # in square points
MAX_OUTLINED_ROWS = 500  # With more rows, marker outlines and rings would hide the plot.
NO_WEIGHTS_NOTE = "weights not shown: not the training set"


def check_plottable(schema: TableSchema) -> None:
    """Raise ValueError unless `schema` has one or two features, all of them numeric."""
    alternative = "or draw errors or margins instead"
    if schema.categories:
        name = schema.get_feature_name(min(schema.categories))
        raise ValueError(
            f"{name} is a categorical feature, which cannot be plotted on an axis; "
            f"use one or two numeric features, {alternative}"
        )
    if schema.feature_count > 2:
        raise ValueError(
            f"there are {schema.feature_count} features, but a plot can show only one or two; "
            f"use two columns, {alternative}"
        )


def is_training_data(ensemble: FittedEnsemble, table: Table, codes: list[int | None]) -> bool:
    """Return whether `table` and `codes` match the training rows of `ensemble`, in order.

    Only the class codes and each learner's predictions are compared.
    """
    if len(codes) != len(ensemble.codes):
        return False
    for training_code, code in zip(ensemble.codes, codes):
        if training_code is not None and training_code != code:  # None means sample weight 0.
            return False
    for round_, predictions in zip(ensemble.rounds, ensemble.predict_by_learner(table)):
        if list(predictions) != list(round_._row_data.predictions):
            return False
    return True


class AxesData:
    """The points of a plot, and the grid on which its decision regions are evaluated."""

    def __init__(
        self,
        table: Table,
        labels: list[Label],
        classes: list[Label],
        feature_names: tuple[Hashable, ...] | None,
        row_names: Iterable[object] | None,
    ) -> None:
        n_rows = len(table)
        self.table = table
        self.classes = classes
        self.codes = encode_labels(labels, classes)
        self.schema = TableSchema(table.schema.feature_count, display_names=feature_names)
        self.row_names = () if row_names is None else validate_row_names(row_names, n_rows)
        self.points = np.array(table.rows, dtype=float)
        self.positions = np.zeros((n_rows, 2))  # With one feature, the y coordinate is 0.
        self.positions[:, : self.schema.feature_count] = self.points
        self.uniform_weights = [1 / n_rows] * n_rows
        self.is_dense = n_rows > MAX_OUTLINED_ROWS
        self.grid_axes = [self.compute_grid_axis(column) for column in self.points.T]
        self.min_score_limit = 0.0  # The f(x) axis extends to at least this value.

    def compute_grid_axis(self, column: Array) -> list[float]:
        """Return grid coordinates that span `column`, padded for markers and row names."""
        if self.is_dense:
            padding_fraction = 0.03
        elif self.row_names:
            padding_fraction = 0.16
        else:
            padding_fraction = 0.09
        padding = padding_fraction * np.ptp(column) or 0.5
        resolution = GRID_RESOLUTION[self.schema.feature_count]
        coordinates = np.linspace(column.min() - padding, column.max() + padding, resolution)
        return list(coordinates.tolist())

    @cached_property
    def grid(self) -> Table:
        """A table with one row for each grid point."""
        return Table([list(x) for x in product(*self.grid_axes)], self.schema)

    def draw_ensemble(
        self,
        ax: Axes,
        ensemble: FittedEnsemble,
        weights: list[float],
        max_weight: float,
        score_name: str,
    ) -> int:
        """Draw the regions of `ensemble` and the points. Return the number misclassified."""
        scores = np.array(ensemble.compute_scores(self.grid))
        xs = self.grid_axes[0]
        if self.schema.feature_count == 1:
            ys = self.draw_step_functions(ax, scores)
            ax.set_ylabel(score_name if len(self.classes) == 2 else "votes for each class")
        else:
            ys = self.grid_axes[1]
        if len(self.classes) == 2:
            class_indices = np.where(scores >= 0, 1, 0)
        else:
            class_indices = scores.argmax(axis=1)
        regions = class_indices.reshape(len(xs), -1).T
        self.draw_regions(ax, regions, xs, ys)
        predictions = ensemble.predict_codes(ensemble.compute_scores(self.table))
        is_misclassified = np.array(self.codes) != predictions
        self.draw_points(ax, weights, max_weight, is_misclassified)
        return int(is_misclassified.sum())

    def draw_regions(self, ax: Axes, regions: Array, xs: list[float], ys: list[float]) -> None:
        """Tint each grid point by `regions`, which has the index of its predicted class."""
        colors = np.array(
            [to_rgb(select_style(PLOT_COLORS, k)) for k in range(len(self.classes))]
        )
        background = get_background_color(ax)
        opacity = 0.25 if background.mean() > 0.5 else 0.35
        tints = opacity * colors + (1 - opacity) * background
        extent = xs[0], xs[-1], ys[0], ys[-1]
        ax.imshow(
            tints[regions],
            extent=extent,
            origin="lower",
            aspect="auto",
            interpolation="nearest",
        )
        # Dense points hide the tints, so the boundary is also drawn as a contour.
        if self.is_dense and self.schema.feature_count == 2:
            for k in np.unique(regions)[1:]:
                ax.contour(
                    xs,
                    ys,
                    regions == k,
                    [0.5],
                    colors=[get_text_color()],
                    linewidths=1.6,
                    zorder=4,
                )

    def draw_points(
        self,
        ax: Axes,
        weights: list[float],
        max_weight: float,
        is_misclassified: Array | None = None,
    ) -> None:
        """Draw the rows with areas proportional to `weights`. Ring the misclassified rows."""
        areas = self.compute_marker_areas(ax, weights, max_weight)
        self.draw_markers(ax, areas)
        radii = np.sqrt(areas) / 2
        if is_misclassified is not None and not self.is_dense:
            radii[is_misclassified] = self.draw_rings(
                ax, self.positions[is_misclassified], areas[is_misclassified]
            )
        self.draw_row_names(ax, radii)
        self.configure_axes(ax)

    def compute_base_area(self, ax: Axes) -> float:
        """Return the marker area of a row of mean weight. It decreases with the row count."""
        n_rows = len(self.table)
        if self.is_dense:
            square_inches = ax.bbox.width * ax.bbox.height / get_root_figure(ax).dpi ** 2
            return min(90, 800 * square_inches / n_rows)
        return min(90, 3000 / n_rows)

    def compute_marker_areas(self, ax: Axes, weights: list[float], max_weight: float) -> Array:
        """Return each row's marker area in square points. A zero-weight row stays visible."""
        base_area = self.compute_base_area(ax)
        area_per_weight = min(base_area * len(weights), MAX_MARKER_AREA / max_weight)
        areas: Array = np.array(weights) * area_per_weight
        if self.is_dense:
            return areas.clip(min=base_area / 8)
        areas = areas.clip(min=min(base_area / 4, 9))
        areas *= get_font_scale() ** 1.6
        return areas

    def draw_markers(self, ax: Axes, areas: Array) -> None:
        """Draw each class with its own marker and colour. A row of an unknown class is grey."""
        edge_width = min(0.4, self.compute_base_area(ax) / 100)
        style: dict[str, Any] = {
            "edgecolors": get_text_color(),
            "linewidths": edge_width,
            "zorder": 3,
        }
        if self.is_dense:
            style |= {"linewidths": 0, "alpha": 0.75, "rasterized": True}
        for k, code in enumerate([*get_class_codes(len(self.classes)), None]):
            is_in_class = np.array(self.codes) == code
            if is_in_class.any():
                xs, ys = self.positions[is_in_class].T
                color = "0.6" if code is None else select_style(PLOT_COLORS, k)
                marker = select_style(PLOT_MARKERS, k)
                ax.scatter(xs, ys, areas[is_in_class], color, marker=marker, **style)

    def draw_rings(self, ax: Axes, positions: Array, areas: Array) -> Array:
        """Draw a ring around each marker at `positions`, and return the radii of the rings.

        With many points, the rings are thin and tight, so that the marker areas stay readable.
        """
        base_area = self.compute_base_area(ax)
        diameters: Array = np.sqrt(2 * areas) + base_area / 20 * get_font_scale()
        line_width = np.clip(base_area / 70, 0.4, 1.3) * get_font_scale()
        xs, ys = positions.T
        ax.scatter(
            xs,
            ys,
            diameters**2,
            facecolors="none",
            edgecolors=get_text_color(),
            linewidths=line_width,
            zorder=2,
        )
        return diameters / 2

    def draw_row_names(self, ax: Axes, radii: Array) -> None:
        """Draw one annotation for the rows at each position, beside their largest marker."""
        rows_by_position = defaultdict(list)
        for i in range(len(self.row_names)):
            rows_by_position[tuple(self.positions[i])].append(i)
        for rows in rows_by_position.values():
            text = ", ".join(self.row_names[i] for i in rows)
            largest_row = max(rows, key=lambda i: radii[i])
            ax.add_artist(RowAnnotation(text, largest_row, self.positions, radii))

    def configure_axes(self, ax: Axes) -> None:
        """Label each axis with its feature name, and give an integer feature integer ticks."""
        for j, axis in enumerate([ax.xaxis, ax.yaxis][: self.schema.feature_count]):
            axis.set_label_text(self.schema.get_feature_name(j), parse_math=False)
            if (self.points[:, j] % 1 == 0).all():
                axis.set_major_locator(MaxNLocator("auto", integer=True))

    def draw_step_functions(self, ax: Axes, scores: Array) -> list[float]:
        """Draw f(x), or each class's score, as a step function. Return the y-axis limits."""
        curves = scores.reshape(len(scores), -1).T
        for k, curve in enumerate(curves):
            color = get_text_color() if len(curves) == 1 else select_style(PLOT_COLORS, k)
            line_style = select_style(PLOT_LINE_STYLES, k)
            ax.step(self.grid_axes[0], curve, where="mid", c=color, ls=line_style, lw=2)
        ax.axhline(0, c="0.5", lw=0.8)
        limit = 1.15 * max(self.min_score_limit, np.abs(curves).max()) or 1.0
        return [-limit if len(curves) == 1 else -0.15 * limit, limit]

    def format_class_names(self) -> list[str]:
        """Return the display name of each class."""
        if self.classes == [-1, 1]:
            return ["-1", "+1"]
        return [str(label) for label in self.classes]

    def build_legend_entries(self, include_ring: bool = True) -> list[tuple[Artist, str]]:
        """Return a legend handle and its text for each class, and for the ring."""
        font_scale = get_font_scale()
        make_handle = partial(
            Line2D, [], [], ls="", mec=get_text_color(), mew=0.5, ms=8 * font_scale
        )
        entries: list[tuple[Artist, str]] = []
        for k, name in enumerate(self.format_class_names()):
            marker = select_style(PLOT_MARKERS, k)
            entries.append((make_handle(marker=marker, c=select_style(PLOT_COLORS, k)), name))
        if include_ring and not self.is_dense:
            ring = make_handle(marker="o", ms=11 * font_scale, mew=1, mfc="none")
            entries.append((ring, "mistake"))
        return entries
