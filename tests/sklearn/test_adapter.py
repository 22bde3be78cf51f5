"""The adapter follows scikit-learn's estimator API, and matches its results."""

import subprocess
import sys
from importlib.metadata import packages_distributions

import matplotlib.pyplot as plt
import numpy as np
import pytest
from pytest import approx
from scipy import sparse
from sklearn import ensemble
from sklearn.datasets import load_breast_cancer, load_iris, make_classification
from sklearn.inspection import DecisionBoundaryDisplay, permutation_importance
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import parametrize_with_checks

from adaboost import AdaBoost, DecisionTree, RandomStump, Resampled
from adaboost.datasets import play_tennis, xor
from adaboost.sklearn import AdaBoostClassifier


@parametrize_with_checks([AdaBoostClassifier()])
def test_adapter_passes_estimator_checks(estimator, check):
    check(estimator)


@pytest.mark.parametrize("scoring, min_score", [("roc_auc", 0.98), ("neg_log_loss", -0.2)])
@pytest.mark.slow
def test_adapter_scores_in_parallel_pipeline(scoring, min_score):
    pipeline = make_pipeline(StandardScaler(), AdaBoostClassifier(n_estimators=20))
    scores = cross_val_score(
        pipeline, *load_breast_cancer(return_X_y=True), scoring=scoring, n_jobs=2
    )
    assert scores.mean() > min_score


@pytest.mark.parametrize("estimator", [DecisionTree(2), DecisionTreeClassifier(max_depth=2)])
def test_adapter_matches_sklearn_with_either_tree_class(estimator):
    x, y = make_classification(300, 5, n_informative=3, n_classes=3, random_state=0)
    adapter = AdaBoostClassifier(estimator, 10).fit(x, y)
    reference = ensemble.AdaBoostClassifier(
        DecisionTreeClassifier(max_depth=2), n_estimators=10
    )
    assert adapter.estimator_errors_ == approx(reference.fit(x, y).estimator_errors_)
    assert adapter.predict(x).tolist() == reference.predict(x).tolist()
    assert adapter.feature_importances_.sum() == approx(1)


def test_inner_model_has_column_names_and_survives_failed_fit():
    x, y = load_iris(return_X_y=True, as_frame=True)
    classifier = AdaBoostClassifier(n_estimators=5).fit(x, y)
    assert classifier.model_.explain() == AdaBoost().fit(x, y).explain()
    with pytest.raises(ValueError, match="no DecisionStump does better"):
        classifier.fit([[0], [0]], [0, 1])
    assert classifier.predict_proba(x) == approx(
        np.array(AdaBoost().fit(x, y).predict_proba(x))
    )


def test_fit_rejects_estimator_without_sample_weight():
    with pytest.raises(ValueError, match=r"KNeighborsClassifier.*sample_weight.*Resampled"):
        AdaBoostClassifier(KNeighborsClassifier()).fit([[0], [1]], [0, 1])


def run_python(code):
    return subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)


def test_import_loads_only_standard_library():
    loaded = run_python(
        "import sys; before = set(sys.modules); import adaboost;"
        "print(*{name.split('.')[0] for name in set(sys.modules) - before})"
    ).stdout.split()
    # sys.stdlib_module_names omits some standard modules, so list the installed packages.
    installed = set(packages_distributions()) - {"adaboost"}
    assert "adaboost" in loaded and "numpy" in installed
    assert installed.intersection(loaded) == set()


@pytest.mark.parametrize(
    "module, library, package",
    [("plot", "matplotlib", "matplotlib"), ("sklearn", "sklearn", "scikit-learn")],
)
def test_import_error_names_missing_package(module, library, package):
    result = run_python(
        f"import sys; sys.modules['{library}'] = None; import adaboost.{module}"
    )
    assert result.stderr.strip().endswith(f"pip install {package}")


def get_public_names(instance):
    return {name for name in dir(instance) if not name.startswith("_")}


def test_adapter_has_every_public_name_of_sklearn_class():
    iris = load_iris(return_X_y=True, as_frame=True)
    adapter = AdaBoostClassifier().fit(*iris)
    reference = ensemble.AdaBoostClassifier().fit(*iris)
    params = {
        name: value for name, value in reference.get_params().items() if value != "deprecated"
    }
    assert adapter.get_params() == params
    assert get_public_names(adapter) - {"model_"} == get_public_names(reference) - (
        reference.get_params().keys() - params
    )
    assert (
        len(adapter) == 50
        and list(adapter) == adapter.estimators_
        and adapter[3] is adapter.estimators_[3]
    )


@pytest.mark.parametrize("labels", [[0, 1], [1, 2], ["a", "b"]])
def test_adapter_matches_sklearn_with_seeds_and_class_weights(labels):
    x, y = load_breast_cancer(return_X_y=True)
    y = np.array(labels)[y]
    weights = {labels[0]: 1.5, labels[1]: 1}
    tree = DecisionTreeClassifier(max_depth=2, max_features=1, class_weight=weights)
    adapter, reference = (
        classifier_class(tree, n_estimators=15, random_state=7).fit(x, y, sample_weight=2.0)
        for classifier_class in (AdaBoostClassifier, ensemble.AdaBoostClassifier)
    )
    assert adapter.estimator_errors_ == approx(reference.estimator_errors_)
    assert adapter[4].predict(x).tolist() == reference[4].predict(x).tolist()
    assert list(adapter.staged_score(x, y)) == list(reference.staged_score(x, y))


def test_estimator_seed_makes_fit_reproducible_and_varies_by_round():
    x, y = load_breast_cancer(return_X_y=True)
    tree = DecisionTreeClassifier(max_depth=1, max_features=1, random_state=0)
    first, second = (AdaBoostClassifier(tree).fit(x, y).feature_importances_ for _ in "12")
    assert first.tolist() == second.tolist() and np.count_nonzero(first) > 15


def test_random_state_seeds_builtin_random_learners():
    x, y = load_iris(return_X_y=True)
    first, repeated, other = (
        AdaBoostClassifier(RandomStump(), 5, random_state=seed).fit(x, y).model_.explain()
        for seed in (1, 1, 2)
    )
    assert first == repeated != other


@pytest.mark.parametrize("load_dataset", [load_iris, load_breast_cancer])
def test_staged_methods_end_with_unstaged_result(load_dataset):
    x, y = load_dataset(return_X_y=True)
    classifier = AdaBoostClassifier(n_estimators=7).fit(x, y + 10)
    for name in ("predict", "predict_proba", "decision_function"):
        *_, last_stage = getattr(classifier, f"staged_{name}")(x)
        assert last_stage == approx(getattr(classifier, name)(x))
    assert np.exp(classifier.predict_log_proba(x)) == approx(classifier.predict_proba(x))
    assert 1 - classifier[0].score(x, y + 10) == approx(classifier.estimator_errors_[0])


@pytest.mark.parametrize(
    "estimator, name",
    [
        (DecisionTree(1), "max_depth"),
        (Resampled(KNeighborsClassifier()), "learner__n_neighbors"),
    ],
)
def test_grid_search_cv_tunes_builtin_learner_parameters(estimator, name):
    classifier = AdaBoostClassifier(estimator, 3)
    grid = {f"estimator__{name}": [1, 3]}
    search = GridSearchCV(classifier, grid, cv=2).fit(*xor(100))
    assert search.best_estimator_.estimator.get_params()[name] in (1, 3)
    assert len(set(search.cv_results_["mean_test_score"])) == 2 and search.best_score_ > 0.8


def test_explain_shows_splits_of_sklearn_tree():
    x, y = load_iris(return_X_y=True, as_frame=True)
    classifier = AdaBoostClassifier(DecisionTreeClassifier(max_depth=2), 1, random_state=0).fit(
        x, y + 5
    )
    assert (
        "if petal width (cm) <= 0.8: 5 else: 6 if petal width (cm) <= 1.75 else 7"
        in classifier.model_.explain()
    )


def test_feature_importances_raises_if_estimator_has_none():
    x, y = load_iris(return_X_y=True)
    classifier = AdaBoostClassifier(LogisticRegression(), 2).fit(x, y)
    with pytest.raises(AttributeError, match="LogisticRegression has no feature_importances_"):
        _ = classifier.feature_importances_


@pytest.mark.parametrize("classes", [[0, 1], ["+", "-"], ["-", "+"]])
def test_adapter_matches_sklearn_on_tied_votes_and_signed_labels(classes):
    x = np.arange(8)[:, None]
    y = np.array(classes)[[0, 0, 0, 1, 0, 0, 1, 0]]
    tree = DecisionTreeClassifier(max_depth=1)
    adapter = AdaBoostClassifier(tree, 2).fit(x, y)
    reference = ensemble.AdaBoostClassifier(tree, n_estimators=2).fit(x, y)
    assert adapter.classes_.tolist() == reference.classes_.tolist()
    assert 0 in adapter.decision_function(x)
    by_probability = adapter.classes_[adapter.predict_proba(x).argmax(axis=1)]
    for predictions in (
        adapter.predict(x),
        list(adapter.staged_predict(x))[-1],
        by_probability,
    ):
        assert predictions.tolist() == reference.predict(x).tolist()
    assert np.sign(adapter.decision_function(x)) == approx(
        np.sign(reference.decision_function(x))
    )


@pytest.mark.parametrize("weighted_classes", [[0, 2], [1]])
def test_predict_proba_is_zero_for_zero_weight_class(weighted_classes):
    x, y = load_iris(return_X_y=True)
    has_nonzero_weight = np.isin(y, weighted_classes)
    classifier = AdaBoostClassifier().fit(x, y, sample_weight=has_nonzero_weight * 1.0)
    assert classifier.predict_proba(x).any(axis=0).tolist() == [
        k in weighted_classes for k in range(3)
    ]
    assert classifier.score(x[has_nonzero_weight], y[has_nonzero_weight]) == 1
    assert classifier.decision_function(x).argmax(axis=1) == approx(classifier.predict(x))


def test_adapter_predicts_single_training_class():
    classifier = AdaBoostClassifier().fit([[0], [1]], ["a", "a"])
    assert classifier.predict([[5]]).tolist() == ["a"]
    assert [p.tolist() for p in classifier.staged_predict_proba([[5]])] == [[[1]]]


def test_fit_densifies_sparse_matrix_up_to_size_limit():
    dataset, labels = play_tennis()
    pipeline = make_pipeline(OneHotEncoder(), AdaBoostClassifier(n_estimators=5))
    assert list(pipeline.fit(dataset, labels).predict(dataset)) == AdaBoost().fit(
        dataset, labels
    ).predict(dataset)
    with pytest.raises(ValueError, match="at most 20,000,000 cells"):
        AdaBoostClassifier().fit(sparse.eye(5000), [0, 1] * 2500)


@pytest.mark.parametrize("as_frame", [False, True])
def test_sklearn_displays_and_scorers_accept_default_stump(as_frame):
    x, y = load_iris(return_X_y=True, as_frame=True)
    x = x.iloc[:, 2:] if as_frame else x.to_numpy()[:, 2:]
    stump = AdaBoostClassifier(n_estimators=1).fit(x, y).estimators_[0]
    display = DecisionBoundaryDisplay.from_estimator(stump, x, grid_resolution=20)
    plt.close(display.figure_)
    assert display.response.tolist() == (display.xx0 > 2.45).astype(int).tolist()
    importances = permutation_importance(stump, x, y, scoring="accuracy", random_state=0)
    assert importances.importances_mean[0] > 0.2 and importances.importances_mean[1] == 0


def test_fit_error_names_estimator_at_chance_level():
    with pytest.raises(ValueError, match="no DecisionTreeClassifier does better"):
        AdaBoostClassifier(DecisionTreeClassifier()).fit([[0], [0]], [0, 1])
