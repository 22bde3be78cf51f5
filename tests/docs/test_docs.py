"""The text that a reader copies from any example runs alone, and prints what the page shows."""

import inspect
import pkgutil
import re
import sys

import matplotlib.pyplot as plt
import pytest
from docs_examples import convert_doctests, iter_examples
from docs_mathml import convert_to_mathml
from paths import ROOT_DIRECTORY

PAGES = {
    p.name: p.read_text("utf-8")
    for p in [ROOT_DIRECTORY / "README.md", *(ROOT_DIRECTORY / "docs").glob("*.md")]
}


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """A function that runs code in an empty directory, and returns (output, has_figure)."""
    figures = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(plt, "show", lambda: figures.extend(plt.get_fignums()))

    def run_code(code):
        exec(code, {"__name__": "__main__"})
        return capsys.readouterr().out, bool(figures)

    yield run_code
    plt.close("all")


def collect_page_examples(is_run_by_build):
    return [
        pytest.param(code, output, id=f"{name}-{i}")
        for name, page in sorted(PAGES.items())
        for i, (code, output) in enumerate(iter_examples(page))
        if (output is None) == is_run_by_build
    ]


@pytest.mark.parametrize("code, output", collect_page_examples(is_run_by_build=False))
def test_page_example_prints_documented_output(code, output, run):
    assert output and run(code)[0] == output


@pytest.mark.slow
@pytest.mark.parametrize("code, _", collect_page_examples(is_run_by_build=True))
def test_build_time_example_shows_figure_or_output(code, _, run):
    assert any(run(code))


def iter_documented_objects():
    """Yield (name, object) for each object in the reference that has a doctest."""
    for path in re.findall(r"^::: (\S+)", PAGES["reference.md"], re.MULTILINE):
        target = pkgutil.resolve_name(path)
        members = inspect.getmembers(target) if not inspect.isfunction(target) else []
        for name, member in [(path, target), *members]:
            member = getattr(member, "fget", member)
            is_in_package = str(getattr(member, "__module__", "")).startswith("adaboost")
            if is_in_package and not name.startswith("_") and ">>>" in (member.__doc__ or ""):
                yield f"{member.__module__}.{member.__qualname__}", member


DOCUMENTED_OBJECTS = dict(iter_documented_objects())


@pytest.mark.parametrize("name", DOCUMENTED_OBJECTS)
def test_reference_example_prints_documented_output(name, run):
    target = DOCUMENTED_OBJECTS[name]
    module_names = vars(sys.modules[target.__module__])
    page = convert_doctests(inspect.cleandoc(target.__doc__), target.__module__, module_names)
    for code, output in iter_examples(page + "\n"):
        assert run(code) == (output, ".plot." in name) and (output or ".plot." in name)
    # These two modules describe their parameters in prose, with no "Args:" section.
    if inspect.isfunction(target) and name.split(".")[1] not in ("boosting", "sklearn"):
        described = re.findall(
            r"^ +(\w+): ", target.__doc__.partition("Args:")[2], re.MULTILINE
        )
        assert set(inspect.signature(target).parameters) - {"self"} == set(described)


def test_pages_contain_no_untested_doctests():
    assert [name for name, page in PAGES.items() if ">>> " in page] == []


def test_ci_script_runs_documented_commands():
    commands = re.findall(r"```sh\n(.*)\n```", PAGES["README.md"])[:2]
    commands += re.findall(r"^pytest (--doctest.*)", PAGES["index.md"], re.MULTILINE)
    assert len(commands) == 3
    assert all(command in (ROOT_DIRECTORY / ".ci" / "run").read_text() for command in commands)


def test_shell_commands_have_no_comments():
    """Interactive zsh would read a comment as code."""
    commands = re.findall(r"(?s)```sh\n(.*?)```", "".join(PAGES.values()))
    assert commands and not any("#" in command for command in commands)


@pytest.mark.parametrize("latex", [r"\alpah", r"\begin{aligned} a &= b \end{aligned}"])
def test_convert_to_mathml_rejects_unsupported_latex(latex):
    assert "<mfrac>" in convert_to_mathml(r"\frac{\alpha}{2} < 1")
    with pytest.raises(ValueError, match="unknown macro"):
        convert_to_mathml(latex)
