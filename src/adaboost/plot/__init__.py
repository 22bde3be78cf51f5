"""Plots of a dataset or a fitted model. Needs matplotlib, which the `plot` extra installs.

Each function draws on `ax` if one is passed, returns its axes, figure or animation, and never
calls `show`. Classes differ in both marker and colour. Light and dark styles are supported.
"""

try:
    import matplotlib  # noqa: F401
except ImportError as error:
    raise ImportError("adaboost.plot needs matplotlib: pip install matplotlib") from error

from .curves import errors, margins
from .panels import animation, rounds
from .regions import boundary, points

__all__ = ["animation", "boundary", "errors", "margins", "points", "rounds"]
