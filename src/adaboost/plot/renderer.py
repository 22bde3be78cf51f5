"""The renderer of one titled panel: a round's learner, or the ensemble after some rounds."""

from dataclasses import replace
from textwrap import wrap

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from .._ensemble.fitted import FittedEnsemble
from .._rendering.blocks import format_count, format_one_line
from .._rendering.predictors import format_stump
from .._validation.labels import get_class_codes
from ..boosting import Stump
from ..models.booster import Booster
from ..models.real import RealAdaBoost
from ..working.books import Book
from .axes_data import NO_WEIGHTS_NOTE, AxesData, is_training_data
from .style import add_legend, get_font_scale, get_root_figure

NONBREAKING_SPACE = "\0"  # a placeholder, which `set_wrapped_title` replaces after wrapping


class PanelRenderer:
    """A renderer for the rounds of `model`, with one marker scale for all `round_numbers`."""

    def __init__(
        self, model: Booster, axes_data: AxesData, round_numbers: list[int], book: Book
    ) -> None:
        self.ensemble = model._fitted
        self.axes_data = axes_data
        self.is_real = isinstance(model, RealAdaBoost)
        self.book = book.convert_to_real_adaboost() if self.is_real else book
        self.has_weights = is_training_data(self.ensemble, axes_data.table, axes_data.codes)
        if self.has_weights:
            self.weights = {m: self.ensemble.rounds[m - 1].weights for m in round_numbers}
        else:
            self.weights = dict.fromkeys(round_numbers, axes_data.uniform_weights)
        self.max_weight = max(map(max, self.weights.values()))

    def extract_learner(self, m: int) -> FittedEnsemble:
        """Return an ensemble that has only the learner of round `m`, with an alpha of 1."""
        return replace(self.ensemble, learners=[self.ensemble.learners[m - 1]], alphas=[1.0])

    def truncate_ensemble(self, m: int) -> FittedEnsemble:
        """Return the ensemble of the first `m` rounds, with alphas on the book's scale."""
        ensemble = self.ensemble.truncate(m)
        alphas = [alpha * self.book.convention.alpha_factor for alpha in ensemble.alphas]
        return replace(ensemble, alphas=alphas)

    def draw_round(self, ax: Axes, m: int) -> None:
        """Draw the learner of round `m`, and the weights that it was fitted to."""
        score_name = f"{self.book.learner_letter}(x)"
        self.axes_data.draw_ensemble(
            ax, self.extract_learner(m), self.weights[m], self.max_weight, score_name
        )
        round_ = self.ensemble.rounds[m - 1]
        parts = [
            f"Round {m}:",
            f"{self.book.make_error_symbol()} = {format_title_error(round_.error)},",
        ]
        if self.is_real:
            parts.append(f"Z = {round_.normalizer:.2f}")
        else:
            parts.append(f"alpha = {round_.alpha * self.book.convention.alpha_factor:.2f}")
        heading = " ".join(part.replace(" ", NONBREAKING_SPACE) for part in parts)
        set_wrapped_title(ax, [heading, self.format_caption(m)])

    def draw_combined(self, ax: Axes, m: int, title: str) -> None:
        """Draw the ensemble of the first `m` rounds, with uniform weights."""
        score_name = f"{self.book.score_letter}(x)"
        weights = self.axes_data.uniform_weights
        n_misclassified = self.axes_data.draw_ensemble(
            ax, self.truncate_ensemble(m), weights, self.max_weight, score_name
        )
        heading = f"{title}: {format_count(m, 'round')}"
        set_wrapped_title(ax, [heading, format_count(n_misclassified, "mistake")])
        ax.title.set_fontweight("bold")

    def draw_legend(self, figure: Figure) -> None:
        """Draw the legend of all the panels, at the bottom of `figure`."""
        location = "outside lower center" if figure.get_constrained_layout() else "lower center"
        title = None if self.has_weights else NO_WEIGHTS_NOTE
        entries = self.axes_data.build_legend_entries()
        add_legend(figure, entries, title=title, loc=location, ncols=6)

    def format_caption(self, m: int) -> str:
        """Format the learner of round `m`. A stump uses the plot's feature and class names."""
        predictor = self.ensemble.learners[m - 1]._predictor
        if not isinstance(predictor, Stump):
            return format_one_line(self.ensemble.rounds[m - 1].learner, 60)
        text = format_stump(predictor, self.axes_data.schema, self.format_leaf)
        return text.replace(" else ", f" else{NONBREAKING_SPACE}")

    def format_leaf(self, leaf_value: float) -> str:
        """Format `leaf_value` as a number in Real AdaBoost, and otherwise as a class name."""
        if self.is_real:
            return f"{leaf_value:+.2f}"
        class_index = get_class_codes(len(self.ensemble.classes)).index(int(leaf_value))
        return self.axes_data.format_class_names()[class_index]


def format_title_error(error: float) -> str:
    """Format `error` to two decimal places, or to three if that is exact.

    >>> format_title_error(1 / 8), format_title_error(1 / 4), format_title_error(1 / 7)
    ('0.125', '0.25', '0.14')
    """
    if round(error, 3) == round(error, 9):
        return f"{error:.3f}".removesuffix("0")
    return f"{error:.2f}"


def set_wrapped_title(ax: Axes, lines: list[str]) -> None:
    """Set the title of `ax` to `lines`, each wrapped to the width of the axes."""
    width_fraction = ax.get_position().width
    spec = ax.get_subplotspec()
    if spec:  # The layout engine can still move a subplot, so use its column span.
        width_fraction = len(spec.colspan) / spec.get_gridspec().ncols
    width_inches = width_fraction * get_root_figure(ax).get_figwidth()
    max_line_length = max(12, int(width_inches * 12.5 / get_font_scale()))
    wrapped_lines = []
    for line in lines:
        wrapped_lines += wrap(line, max_line_length, break_on_hyphens=False)
    title = "\n".join(wrapped_lines).replace(NONBREAKING_SPACE, " ")
    ax.set_title(title, size="medium", parse_math=False)
