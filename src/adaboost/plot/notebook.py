"""A figure and an animation that a notebook displays once."""

import sys
from collections.abc import Callable
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.animation import FuncAnimation
from matplotlib.artist import Artist
from matplotlib.figure import Figure

# These prefixes select the rcParams that configure a session or a file, and not a style.
NON_STYLE_RC_PREFIXES = ("animation.", "backend", "interactive", "savefig.dpi")


class NotebookFigure(Figure):
    """A figure that a notebook displays once, even if it is the result of a cell."""

    def _repr_html_(self) -> str | None:
        if "inline" in plt.get_backend():
            close_after_cell(self)
        return super()._repr_html_()


class NotebookAnimation(FuncAnimation):
    """An animation that keeps its style, and that a notebook displays with a slider.

    Frames are drawn long after the animation is created, when other rcParams may be active.
    """

    def __init__(
        self,
        figure: Figure,
        draw_frame: Callable[[int], list[Artist]],
        frames: list[int],
        interval: float,
    ) -> None:
        self.figure = figure
        self.style: dict[Any, Any] = {
            name: plt.rcParams[name]
            for name in plt.rcParams
            if not name.startswith(NON_STYLE_RC_PREFIXES)
        }
        in_style: Any = plt.rc_context(self.style)  # It is also a decorator.
        # matplotlib creates a frame's ticks only when it draws the figure.
        figure.draw = in_style(figure.draw)  # type: ignore[method-assign]
        super().__init__(
            figure, in_style(draw_frame), frames, init_func=list, interval=interval
        )

    def save(self, *args: Any, **kwargs: Any) -> None:
        """Save the animation in its own style. The arguments are `FuncAnimation.save`'s."""
        with plt.rc_context(self.style):
            super().save(*args, **kwargs)

    def _repr_html_(self) -> str:
        if "inline" in plt.get_backend():
            close_after_cell(self.figure)
        else:
            plt.close(self.figure)
        return self.to_jshtml(default_mode="once")


def close_after_cell(figure: Figure) -> None:
    """Close `figure` when the running cell ends. Until then, `plt.savefig` can save it.

    The inline backend displays every open figure in a "post_execute" callback. This function's
    callback is inserted before that one, so that `figure` is not displayed a second time.
    """
    events = sys.modules["IPython"].get_ipython().events

    def close_figure() -> None:
        events.unregister("post_execute", close_figure)
        plt.close(figure)

    events.callbacks["post_execute"].insert(0, close_figure)
