"""The examples on the page about check_program, on more submissions than the page shows."""

import pytest
from docs_examples import iter_examples
from paths import DOCS_DIRECTORY
from programs import CLASS_PROGRAM_SOURCE

PAGE = (DOCS_DIRECTORY / "program.md").read_text("utf-8")
BUGGY_EXAMPLE, RECIPE = (code for code, _ in iter_examples(PAGE))
SHOW_PLOT = "import matplotlib.pyplot as plt; plt.plot([1]); plt.show(); plt.close()"
PICKLED_DATACLASS = """
from __future__ import annotations
import dataclasses, pickle
from adaboost import AdaBoost

@dataclasses.dataclass
class Settings:
    n_rounds: int

def mine(dataset, labels, n_rounds, new_rows):
    settings = pickle.loads(pickle.dumps(Settings(n_rounds)))
    return AdaBoost(n_weak_learner=settings.n_rounds).fit(dataset, labels).predict(new_rows)
"""
SUBMISSIONS = {
    "endless loop": (
        CLASS_PROGRAM_SOURCE.replace("min_error = np.inf", "while True: pass"),
        "fail: it did not finish",
    ),
    "top-level loop": ("while True: pass", "fail: it did not finish"),
    "input": (
        CLASS_PROGRAM_SOURCE.replace("min_error = np.inf", "input()"),
        "called input() in find_best_stump",
    ),
    "top-level input": ("input()", "EOFError"),
    "top-level exit": ("print('pass'); exit()", "fail: it did not load"),
    "no function": ("", "no attribute 'mine'"),
    "plot": (
        CLASS_PROGRAM_SOURCE.replace("    model =", f"    {SHOW_PLOT}\n    model =")
        + SHOW_PLOT,
        "pass Your program passes 4",
    ),
}


@pytest.fixture
def recipe():
    namespace = {}
    exec(RECIPE.partition("with TemporaryDirectory")[0], namespace)
    return namespace


def test_example_passes_after_bug_fix():
    namespace = {}
    exec(BUGGY_EXAMPLE.replace("column > threshold", "column >= threshold"), namespace)
    assert namespace["verdict"].ok


@pytest.mark.slow
@pytest.mark.parametrize("name", SUBMISSIONS)
def test_check_submission_always_terminates(name, recipe, tmp_path, monkeypatch):
    source, expected_text = SUBMISSIONS[name]
    monkeypatch.setenv("MPLBACKEND", "TkAgg")
    path = tmp_path / "adaboost.py"  # a likely name, which must not shadow the library
    path.write_text(source)
    feedback = recipe["check_submission"](path, timeout=2 if "loop" in name else 120)
    assert expected_text in " ".join(feedback.split())


@pytest.mark.slow
def test_check_directory_reports_pass_or_fail_and_keeps_feedback(recipe, tmp_path, capsys):
    sources = {
        "no_boosting.py": PICKLED_DATACLASS.replace("=settings.n_rounds", "=1"),
        "one_character.py": BUGGY_EXAMPLE.partition("verdict =")[0],
        "pickled.py": PICKLED_DATACLASS,
        "two_files/main.py": "from model import mine",
        "two_files/model.py": PICKLED_DATACLASS,
    }
    (tmp_path / "in" / "two_files").mkdir(parents=True)
    for name, source in sources.items():
        (tmp_path / "in" / name).write_text(source)
    recipe["check_directory"](tmp_path / "in", tmp_path / "out")
    results = [line.split()[1] for line in capsys.readouterr().out.splitlines()]
    assert results == ["fail:", "fail:", "pass", "pass"]
    assert "a flipped stump" in (tmp_path / "out" / "one_character.py.txt").read_text()
    with pytest.raises(FileExistsError):
        recipe["check_directory"](tmp_path / "in", tmp_path / "out")


def test_check_directory_rejects_mistyped_directory(recipe, tmp_path):
    with pytest.raises(FileNotFoundError, match="missing or empty"):
        recipe["check_directory"](tmp_path / "submisions", tmp_path / "out")
