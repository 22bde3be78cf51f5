"""Tests of the style of an animation, and of how a notebook displays a figure."""

import sys
from types import SimpleNamespace

import matplotlib.pyplot as plt
import numpy as np
import pytest
from PIL import Image

from adaboost import AdaBoost, plot
from adaboost.datasets import toy_example

X, Y = toy_example()
MODEL = AdaBoost(n_weak_learner=2).fit(X, Y)


@pytest.fixture(autouse=True)
def closed_figures():
    plt.close("all")
    yield
    plt.close("all")


def save_last_frame(animation, output_directory):
    """Return the pixels of the last frame of the saved `animation`."""
    path = output_directory / "rounds.gif"
    animation.save(path, writer="pillow", dpi=30)
    with Image.open(path) as gif:
        gif.seek(gif.n_frames - 1)
        return np.array(gif.convert("RGB"))


def play_last_frame(animation, _output_directory):
    """Return the pixels of the last frame of `animation`, drawn as a window draws it."""
    animation._func(2)
    animation.figure.canvas.draw()
    return np.array(animation.figure.canvas.buffer_rgba())


@pytest.mark.parametrize("render", [save_last_frame, play_last_frame])
@pytest.mark.parametrize(
    "style, later_style", [("dark_background", "default"), ("default", "dark_background")]
)
def test_animation_keeps_its_style(render, style, later_style, tmp_path):
    with plt.style.context(style):
        expected = render(plot.animation(MODEL, X, Y, which=[2]), tmp_path)
        animation = plot.animation(MODEL, X, Y, which=[2])
    with plt.style.context(later_style):
        assert np.array_equal(render(animation, tmp_path), expected)


def test_animation_uses_writer_selected_after_its_creation(tmp_path):
    animation = plot.animation(MODEL, X, Y, which=[2])
    with plt.rc_context({"animation.writer": "html"}):
        animation.save(tmp_path / "rounds.html", dpi=20)
    assert 'type="range"' in (tmp_path / "rounds.html").read_text()


class MockEvents:
    """IPython's events, with the inline backend's callback, which displays the open figures."""

    def __init__(self):
        self.callbacks = {"post_execute": [self.display_open_figures]}
        self.displayed_figures = []

    def display_open_figures(self):
        self.displayed_figures += map(plt.figure, plt.get_fignums())
        plt.close("all")

    def unregister(self, event, callback):
        self.callbacks[event].remove(callback)

    def finish_cell(self):
        for callback in list(self.callbacks["post_execute"]):
            callback()


@pytest.fixture
def events(monkeypatch):
    shell = SimpleNamespace(events=MockEvents())
    # matplotlib also reads the version, when it creates its first canvas.
    module = SimpleNamespace(get_ipython=lambda: shell, version_info=(9, 0))
    plt.close(plt.figure())  # Load the real backend before the mock is in place.
    monkeypatch.setitem(sys.modules, "IPython", module)
    monkeypatch.setattr(plt, "get_backend", lambda: "inline")
    return shell.events


@pytest.mark.parametrize("draw", [plot.rounds, plot.animation])
def test_displayed_figure_can_be_saved_and_is_not_displayed_again(draw, events, tmp_path):
    other_figure = plt.figure()
    result = draw(MODEL, X, Y, which=[1])
    result._repr_html_()  # IPython's `display` calls this.
    plt.savefig(tmp_path / "current.png", dpi=20)
    result.figure.savefig(tmp_path / "expected.png", dpi=20)
    assert (tmp_path / "current.png").read_bytes() == (tmp_path / "expected.png").read_bytes()
    events.finish_cell()
    assert events.displayed_figures == [other_figure]
    assert events.callbacks["post_execute"] == [events.display_open_figures]
