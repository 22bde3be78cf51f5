"""Tests of `adaboost.plot`, which inspect the artists that each function creates."""

from itertools import pairwise

import matplotlib
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from custom_learners import BruteForce
from matplotlib.colors import to_rgb
from matplotlib.text import Text
from PIL import Image
from pytest import approx

from adaboost import (
    AdaBoost,
    Bagging,
    BestRule,
    DecisionStump,
    DecisionTree,
    RealAdaBoost,
    plot,
)
from adaboost.datasets import (
    class_set,
    exercise,
    hastie_10_2,
    li_hang_example,
    moons,
    play_tennis,
    toy_example,
)

X, Y = toy_example()
THREE_CLASS_LABELS = [0, 0, 1, 1, 2, 2, 1, 2, 0, 0]
MODELS = [
    (AdaBoost(n_weak_learner=2), Y),
    (AdaBoost(DecisionTree(2), 2), THREE_CLASS_LABELS),
    (AdaBoost(BruteForce, 2), THREE_CLASS_LABELS),
    (AdaBoost(BestRule({"diagonal": lambda x: x[1] > x[0]})), Y),
    (RealAdaBoost(3), Y),
    (Bagging(DecisionStump, 4), THREE_CLASS_LABELS),
]


@pytest.fixture(autouse=True)
def unchanged_rc_params():
    plt.close("all")
    initial_params = dict(matplotlib.rcParams)
    yield
    plt.close("all")
    assert dict(matplotlib.rcParams) | {"backend": None} == initial_params | {"backend": None}


def get_areas_and_rings(ax):
    """Return the marker area of each point in `ax`, and the list of ringed points."""
    *class_collections, rings = ax.collections
    areas = {}
    for collection in class_collections:
        for point, area in zip(collection.get_offsets(), collection.get_sizes()):
            areas[tuple(point)] = area
    return areas, rings.get_offsets().tolist()


def get_legend_texts(ax):
    return [text.get_text() for text in ax.get_legend().texts]


def get_region_color(ax, x):
    """Return the RGB colour of the decision region at the point `x`."""
    image = ax.images[0]
    left, right, bottom, top = image.get_extent()
    pixels = image.get_array()
    row = int((x[1] - bottom) / (top - bottom) * pixels.shape[0])
    return pixels[row, int((x[0] - left) / (right - left) * pixels.shape[1])].tolist()


@pytest.mark.parametrize("model, labels", MODELS)
def test_boundary_tints_predicted_class_and_rings_misclassified_rows(model, labels):
    ax = plot.boundary(model.fit(X, labels), X, labels)
    assert get_areas_and_rings(ax)[1] == [x for x, y in zip(X, labels) if model.predict(x) != y]
    for x in [[1.2, 9.2], [9.2, 1.2], [5.2, 8.2], [2.2, 1.2]]:
        points = ax.collections[model.classes_.index(model.predict(x))]
        assert get_region_color(ax, x) == approx(
            [channel / 4 + 0.75 for channel in to_rgb(points.get_facecolor()[0])]
        )


def test_boundary_sizes_only_training_rows_by_weight():
    model = AdaBoost(n_weak_learner=2).fit(X, Y)
    areas, _ = get_areas_and_rings(plot.boundary(model, X, Y))
    total = sum(areas.values())
    assert [areas[tuple(x)] / total for x in X] == approx(model.rounds_[-1].next_weights)
    assert (
        len(set(get_areas_and_rings(plot.boundary(model, X[::-1], Y[::-1]))[0].values())) == 1
    )


@pytest.mark.parametrize("labels", [li_hang_example()[1], THREE_CLASS_LABELS])
def test_boundary_draws_step_function_for_one_feature(labels):
    dataset, _ = li_hang_example()
    model = AdaBoost().fit(dataset, labels)
    _, ax = plt.subplots()
    assert plot.boundary(model, dataset, labels, ax=ax) is ax
    *steps, _zero = ax.lines
    scores = np.squeeze([line.get_ydata() for line in steps]).T
    assert scores.tolist() == model.decision_function([[x] for x in steps[0].get_xdata()])


@pytest.mark.parametrize(
    "model, labels",
    [MODELS[0], *(pytest.param(*case, marks=pytest.mark.slow) for case in MODELS[1:-1])],
)
def test_rounds_draws_each_learner_with_its_weights(model, labels):
    *panels, combined = plot.rounds(model.fit(X, labels), X, labels).axes
    for panel, round_ in zip(panels, model.rounds_, strict=True):
        areas, ringed = get_areas_and_rings(panel)
        assert ringed == [X[i] for i in round_.misclassified]
        assert [areas[tuple(x)] / sum(areas.values()) for x in X] == approx(round_.weights)
    assert len(get_areas_and_rings(combined)[1]) == round(10 * model.training_error_rate_)


def test_boundary_gives_equal_areas_to_other_rows_with_same_labels():
    model = AdaBoost(n_weak_learner=2).fit(X, Y)
    areas, _ = get_areas_and_rings(plot.boundary(model, [x[::-1] for x in X], Y))
    assert len(set(areas.values())) == 1


def test_rounds_scales_all_panels_by_max_weight():
    dataset = [[x] for x in range(20)]
    labels = [1] + [-1] * 9 + [1] * 10
    model = AdaBoost(n_weak_learner=2).fit(dataset, labels)
    first, second = plot.rounds(model, dataset, labels, combined=False).axes
    max_area = get_areas_and_rings(second)[0][0, 0]
    assert max_area == approx(420) and get_areas_and_rings(first)[0][0, 0] == approx(
        max_area / 10
    )


def test_rounds_samples_rounds_of_long_fit():
    model = AdaBoost(n_weak_learner=64).fit(X, Y)

    def get_title_prefixes(figure):
        return [ax.get_title().split(":")[0].removeprefix("Round ") for ax in figure.axes]

    assert get_title_prefixes(plot.rounds(model, X, Y)) == [
        "1",
        "2",
        "4",
        "8",
        "16",
        "32",
        "64",
        "Combined",
    ]
    figure, axes = plt.subplots(1, 2)
    assert plot.rounds(model, X, Y, which=[9], ax=axes) is figure
    assert get_title_prefixes(figure) == ["9", "Combined"]


@pytest.mark.parametrize("model_class", [AdaBoost, Bagging])
def test_errors_draws_error_curves_and_bound(model_class):
    train = moons()
    test = moons(seed=1)
    model = model_class(n_weak_learner=9).fit(*train)
    expected = [model.error_curve(*train), model.error_curve(*test)]
    if model_class is AdaBoost:
        expected.append([round_.bound for round_ in model.rounds_])
    ax = plot.errors(model, *train, test=test)
    assert [list(line.get_ydata()) for line in ax.lines] == expected
    assert list(ax.lines[0].get_xdata()) == list(range(1, 10))


@pytest.mark.parametrize("model, labels", MODELS)
def test_margins_draws_cumulative_distribution(model, labels):
    lines = plot.margins(model.fit(X, labels), X, labels).lines
    round_counts = range(1, len(model.error_curve(X, labels)) + 1)
    for m, line in zip(round_counts[-3:], lines, strict=True):
        assert list(line.get_xdata()[1:-1]) == sorted(model.truncated(m).margins(X, labels))
        assert list(line.get_ydata()[1:-1]) == approx([i / 10 for i in range(1, 11)])


def test_margins_draws_boosting_and_bagging_comparably():
    _, (left, right) = plt.subplots(1, 2)
    plot.margins(AdaBoost(n_weak_learner=2).fit(X, Y), X, Y, ax=left)
    plot.margins(Bagging(n_weak_learner=27).fit(X, Y), X, Y, ax=right)
    assert get_legend_texts(left) == ["1 round", "2 rounds"]
    assert get_legend_texts(right) == ["3 learners", "9 learners", "27 learners"]
    assert left.axis() == right.axis()
    assert left.lines[-1].get_color() == right.lines[-1].get_color()
    assert left.lines[-1].get_linestyle() == right.lines[-1].get_linestyle()


@pytest.mark.parametrize("n_rows, has_note", [(10, False), (6, True)])
def test_legend_reports_when_weights_are_not_shown(n_rows, has_note):
    model = AdaBoost(n_weak_learner=2).fit(X, Y)
    arguments = model, X[:n_rows], Y[:n_rows]
    legends = [
        *plot.rounds(*arguments).legends,
        *plot.animation(*arguments).figure.legends,
        plot.boundary(*arguments).get_legend(),
    ]
    titles = [" ".join(legend.get_title().get_text().split()) for legend in legends]
    assert ["weights not shown" in title for title in titles] == [has_note] * 3


def test_boundary_has_no_weights_note_for_bagging():
    ax = plot.boundary(Bagging().fit(X, Y), X[:6], Y[:6])
    assert ax.get_legend().get_title().get_text() == ""


def test_plots_display_user_text_literally():
    frame = pd.DataFrame(X, columns=[r"$\bad{$", "a < b"])
    labels = [r"$\worse{$" if y > 0 else "_hidden" for y in Y]
    model = AdaBoost(n_weak_learner=2).fit(frame, labels)
    ax = plot.boundary(model, frame, labels)
    for figure in (ax.figure, plot.rounds(model, frame, labels)):
        figure.canvas.draw()  # Parsing these names as mathtext would raise ValueError.
    assert (ax.get_xlabel(), ax.get_ylabel()) == tuple(frame.columns)
    assert get_legend_texts(ax) == [*model.classes_, "mistake"]


def test_plots_create_no_figure_for_invalid_arguments():
    ten_feature_data = hastie_10_2(30)
    model = AdaBoost().fit(X, Y)
    with pytest.raises(ValueError, match="10 features"):
        plot.boundary(AdaBoost().fit(*ten_feature_data), *ten_feature_data)
    with pytest.raises(TypeError, match="needs a fitted AdaBoost"):
        plot.rounds(Bagging().fit(X, Y), X, Y)
    with pytest.raises(ValueError, match="from 1 to 5"):
        plot.margins(model, X, Y, which=[6])
    with pytest.raises(TypeError, match="test is not a pair"):
        plot.errors(model, X, Y, test=X)
    assert plt.get_fignums() == []


def test_errors_weights_training_error_and_bound_alike():
    dataset, labels = li_hang_example()
    model = AdaBoost(n_weak_learner=2).fit(dataset, labels, [20] * 6 + [1] * 3 + [20])
    curve, bound = (line.get_ydata() for line in plot.errors(model, dataset, labels).lines)
    assert curve == approx([3 / 143] * 2) and all(
        error <= limit for error, limit in zip(curve, bound)
    )
    assert len(plot.errors(model, dataset[3:], labels[3:]).lines) == 1


def test_points_draws_rows_and_names_without_regions():
    ax = plot.points([[1, 2], [3, 4], [1, 2]], list("aba"), row_names=["A", "$", "C"])
    assert [text.get_text() for text in ax.texts] == ["A, C", "$"] and not ax.images
    assert [points.get_offsets().tolist() for points in ax.collections] == [
        [[1, 2]] * 2,
        [[3, 4]],
    ]
    assert len(plot.points(*li_hang_example()).texts) == 10


def test_rounds_selects_rounds_and_reports_omissions():
    model = AdaBoost(n_weak_learner=8).fit(X, Y)
    (panel,) = plot.rounds(model, X, Y, which=[2], combined=False).axes
    assert panel.get_title().endswith("+1 if x[0] <= 8.5 else -1")
    assert len(plot.rounds(model, X, Y).axes) == 9
    model = AdaBoost(n_weak_learner=12).fit(X, Y)
    assert plot.rounds(model, X, Y).get_suptitle() == "7 of the 12 rounds are shown"


def test_rounds_titles_do_not_overlap_in_large_font():
    with plt.rc_context({"font.size": 18}):
        figure = plot.rounds(AdaBoost(n_weak_learner=3).fit(X, Y), X, Y)
        figure.canvas.draw()
    title_boxes = [ax.title.get_window_extent() for ax in figure.axes]
    assert all(left.x1 < right.x0 for left, right in pairwise(title_boxes))


def test_boundary_ring_contrasts_with_dark_style_and_is_omitted_when_dense():
    with plt.style.context("dark_background"):
        ax = plot.boundary(AdaBoost().fit(X, Y), X, Y)
    assert to_rgb(ax.get_legend().legend_handles[-1].get_markeredgecolor()) == (1, 1, 1)
    dense_data = moons(600)
    ax = plot.boundary(AdaBoost().fit(*dense_data), *dense_data)
    assert get_legend_texts(ax) == ["-1", "+1"]


def test_animation_has_one_frame_per_round(tmp_path):
    model = AdaBoost(n_weak_learner=3).fit(X, Y)
    animation = plot.animation(model, X, Y)
    animation.save(tmp_path / "rounds.gif", writer="pillow", dpi=40)
    with Image.open(tmp_path / "rounds.gif") as gif:
        assert gif.n_frames == 3
    round_ax, combined_ax = plt.gcf().axes
    areas, _ = get_areas_and_rings(round_ax)
    assert [areas[tuple(x)] / sum(areas.values()) for x in X] == approx(
        model.rounds_[2].weights
    )
    assert combined_ax.get_title() == "So far: 3 rounds\n0 mistakes"
    assert 'type="range"' in animation._repr_html_() and plt.get_fignums() == []


def test_feature_space_plots_reject_categorical_feature():
    dataset, labels = play_tennis()
    model = AdaBoost().fit(dataset, labels)
    for draw in (
        plot.boundary,
        plot.rounds,
        plot.animation,
        lambda _, *data: plot.points(*data),
    ):
        with pytest.raises(ValueError, match="Outlook is a categorical feature"):
            draw(model, dataset, labels)
    assert len(plot.errors(model, dataset, labels).lines) == 2


def test_errors_draws_two_models_on_same_axes():
    train = moons()
    test = moons(seed=1)
    _, ax = plt.subplots()
    for name, model in [("$weak", AdaBoost(n_weak_learner=1)), ("real", RealAdaBoost(30))]:
        plot.errors(model.fit(*train), *test, label=name, bound=False, ax=ax)
    assert get_legend_texts(ax) == ["$weak", "real"]
    assert ax.lines[0].get_color() != ax.lines[1].get_color()
    assert ax.get_ylim()[1] > max(ax.lines[0].get_ydata())
    assert len(plot.errors(model, *train, bound=False).lines) == 1


def test_animation_keeps_y_limits_for_one_feature():
    data = li_hang_example()
    animation = plot.animation(AdaBoost(n_weak_learner=9).fit(*data), *data)
    limits = set()
    for m in (1, 9):
        animation._func(m)
        animation.figure.canvas.draw()
        left, right = animation.figure.axes
        limits.add(right.get_ylim())
        assert left.get_window_extent().x1 < right.yaxis.label.get_window_extent().x0
    assert len(limits) == 1


def test_rounds_has_large_markers_and_exact_title_in_large_font():
    data = exercise(8, 2, 3, 1)
    model = AdaBoost(n_weak_learner=3).fit(*data)
    default_font_ax = plot.rounds(model, *data).axes[0]
    with plt.rc_context({"font.size": 18}):
        large_font_ax = plot.rounds(model, *data).axes[0]
    assert (
        large_font_ax.get_title()
        == "Round 1: e = 0.125, alpha = 0.97\n-1 if x[1] <= 7.5 else +1"
    )
    assert min(get_areas_and_rings(large_font_ax)[0].values()) > 2 * min(
        get_areas_and_rings(default_font_ax)[0].values()
    )


def test_plots_accept_axes_iterables_and_transparent_axes():
    model = AdaBoost(n_weak_learner=1).fit(X, Y)
    figure, axes = plt.subplot_mosaic("ab")
    for axes_iterable in (axes.values(), (ax for ax in axes.values())):
        assert plot.rounds(model, X, Y, ax=axes_iterable) is figure
    with plt.rc_context({"axes.facecolor": "none"}):
        ax = plot.boundary(model, X, Y, ax=plt.subplots()[1])
    ax.figure.canvas.draw()
    assert min(get_region_color(ax, [5, 5])) > 0.7
    assert ax.get_legend().get_window_extent().x1 < ax.figure.bbox.x1


def test_rounds_accepts_axes_grid_or_single_axes():
    model = AdaBoost(n_weak_learner=3).fit(X, Y)
    _, grid = plt.subplots(2, 2)
    plot.rounds(model, X, Y, ax=grid)
    assert grid[1, 0].get_title().startswith("Round 3")
    _, ax = plt.subplots()
    plot.rounds(model, X, Y, which=[2], combined=False, ax=ax)
    assert ax.get_title().startswith("Round 2")


@pytest.mark.parametrize(
    "book, title, learner, factor",
    [
        ("Li Hang", "e = 0.30, alpha = 0.42", "G(x)", 1),
        ("zhou", "eps = 0.30, alpha = 0.42", "h(x)", 1),
        ("ESL", "err = 0.30, alpha = 0.85", "G(x)", 2),
        ("Bishop", "eps = 0.30, alpha = 0.85", "y(x)", 2),
    ],
)
def test_rounds_uses_book_symbols_and_alpha(book, title, learner, factor):
    data = li_hang_example()
    model = AdaBoost(n_weak_learner=3).fit(*data)
    first, *_, combined = plot.rounds(model, *data, book=book).axes
    assert first.get_title().startswith(f"Round 1: {title}\n") and first.get_ylabel() == learner
    assert max(first.lines[0].get_ydata()) == 1
    assert f"{combined.get_ylabel()} = {0.42365 * factor:.3f}"[:-1] in model.explain(book=book)
    max_score = factor * (0.7520 + 0.6496 - 0.4236)
    assert max(combined.lines[0].get_ydata()) == approx(max_score, abs=1e-3)


def test_animation_uses_book_symbols_and_alpha():
    data = li_hang_example()
    animation = plot.animation(AdaBoost(n_weak_learner=2).fit(*data), *data, book="ESL")
    animation._func(1)
    round_ax, combined_ax = animation.figure.axes
    assert round_ax.get_title().startswith("Round 1: err = 0.30, alpha = 0.85")
    assert combined_ax.get_ylim()[1] > 0.8473 + 1.2993  # the maximum score of the last frame


def test_rounds_ignores_book_scale_for_real_adaboost():
    data = li_hang_example()
    model = RealAdaBoost(2).fit(*data)
    first, _, combined = plot.rounds(model, *data, book="ESL").axes
    assert first.get_ylabel() == "h(x)" and "Z = " in first.get_title()
    assert max(combined.lines[0].get_ydata()) == approx(max(model.decision_function(data[0])))


@pytest.mark.parametrize("draw", [plot.rounds, plot.animation])
def test_plots_create_no_figure_for_unknown_book(draw):
    with pytest.raises(ValueError, match="choose one of"):
        draw(AdaBoost().fit(X, Y), X, Y, book="Murphy")
    assert plt.get_fignums() == []


def find_misplaced_names(figure, dataset, names):
    """Return the names nearest to another row's marker, and those that cover their marker."""
    figure.canvas.draw()
    nearest_to_other = []
    covering_marker = []
    for ax in figure.axes:
        points = ax.transData.transform(dataset)
        assert sorted(", ".join(text.get_text() for text in ax.texts).split(", ")) == sorted(
            names
        )
        for text in ax.texts:
            box = Text.get_window_extent(text)
            distances = np.hypot(*(points - box.get_points().mean(axis=0)).T)
            row_distance = distances[names.index(text.get_text().split(", ")[0])]
            if row_distance > distances.min():
                nearest_to_other.append(text.get_text())
            if row_distance < box.height / 2:
                covering_marker.append(text.get_text())
    return nearest_to_other, covering_marker


@pytest.mark.parametrize("n_students", [2, pytest.param(12, marks=pytest.mark.slow)])
def test_row_name_is_nearest_to_its_marker(n_students):
    names = list("ABCDEFGHIJKL")
    for dataset, labels in class_set(n_students):
        model = AdaBoost(n_weak_learner=3).fit(dataset, labels)
        figure = plot.rounds(model, dataset, labels, row_names=names)
        assert find_misplaced_names(figure, dataset, names) == ([], [])
        plt.close(figure)


def test_row_name_covers_its_marker_if_no_side_is_free():
    dataset = [[a, b] for a in (0, 1, 2) for b in (0, 1, 2)] + [[20, 20]]
    names = list("ABCDEFGHIJ")
    ax = plot.points(dataset, Y, row_names=names)
    ax.figure.set_size_inches(4, 4)  # The offsets must adapt to the size at draw time.
    assert find_misplaced_names(ax.figure, dataset, names) == ([], ["E"])


def test_long_row_name_avoids_neighboring_marker():
    names = ["a rather long name", "b", "c"]
    ax = plot.points([[0, 0], [1, 0.4], [9, 9]], [1, -1, 1], row_names=names)
    ax.figure.canvas.draw()
    assert [text.xyann[1] > 0 for text in ax.texts] == [False, True, True]
