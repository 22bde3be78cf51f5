"""Row name annotations, positioned so that each is nearest to its own marker."""

import numpy as np
from matplotlib.backend_bases import RendererBase
from matplotlib.text import Annotation, Text

from .style import Array

# In order of preference: above, below, right, left, and then the diagonals.
OFFSET_DIRECTIONS = np.array(
    [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)]
)
MAX_CLEARANCE = 3  # in points. A larger distance from the other markers counts as no better.


class RowAnnotation(Annotation):
    """The name of the row at index `row`, on the side of its marker with the most clearance.

    The side is chosen at draw time, because only then is the size of the axes known.
    `positions` has the data coordinates of all rows, and `radii` their marker radii in points.
    """

    def __init__(self, name: str, row: int, positions: Array, radii: Array) -> None:
        super().__init__(name, tuple(positions[row]), (0, 0), textcoords="offset points")
        self.set(
            ha="center", va="center", size="small", zorder=5, parse_math=False, clip_on=False
        )
        self.row = row
        self.positions = positions
        self.radii = radii

    def update_positions(self, renderer: RendererBase) -> None:
        """Set the offset of the text. matplotlib calls this at draw time."""
        super().update_positions(renderer)
        assert self.axes is not None
        pixels_per_point = self.axes.figure.dpi / 72
        centers = self.axes.transData.transform(self.positions) / pixels_per_point
        half_size = np.array(Text.get_window_extent(self, renderer).size) / pixels_per_point / 2
        self.xyann = tuple(self.find_best_offset(centers - centers[self.row], half_size))

    def find_best_offset(self, centers: Array, half_size: Array) -> Array:
        """Return the offset from this row's marker to the centre of its text, in points.

        `centers` has the centre of each marker, relative to this row's. `half_size` is half of
        the text's width and height. Both are in points.
        """
        is_other = centers.any(axis=1)
        other_centers = centers[is_other]
        best_offset = np.zeros(2)  # If no direction is valid, the text covers its marker.
        best_clearance = -np.inf
        for direction in OFFSET_DIRECTIONS:
            unit_vector = direction / np.hypot(*direction)
            offset = unit_vector * (self.radii[self.row] + 1) + direction * half_size
            center_distances = np.abs(other_centers - offset)
            if (np.hypot(*center_distances.T) <= np.hypot(*offset)).any():
                continue  # Another marker would be at least as near as this row's.
            edge_distances = np.maximum(center_distances - half_size, 0)
            clearances = np.hypot(*edge_distances.T) - self.radii[is_other]
            clearance = np.min(clearances, initial=MAX_CLEARANCE)
            if clearance > best_clearance:
                best_offset, best_clearance = offset, clearance
        return best_offset
