"""Tests of the guard for the programs that other tests run."""

import pytest
from external_programs import require_program


def test_require_program_skips_unless_ci_is_set(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("CI", raising=False)
    outcomes = pytest.skip.Exception, pytest.fail.Exception
    with pytest.raises(outcomes) as without_ci:
        require_program("pdflatex")
    monkeypatch.setenv("CI", "true")
    with pytest.raises(outcomes) as with_ci:
        require_program("pdflatex")
    assert (without_ci.type, with_ci.type) == outcomes
