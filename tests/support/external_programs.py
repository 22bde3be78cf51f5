"""Access to the programs that tests run, such as pdflatex."""

import os
import shutil

import pytest


def require_program(name):
    """Skip the test if the program `name` is missing. If the variable CI is set, fail it."""
    if shutil.which(name):
        return
    if "CI" in os.environ:
        pytest.fail(f"{name} is not on PATH, and CI is set; install {name}")
    pytest.skip(f"{name} is not on PATH")
