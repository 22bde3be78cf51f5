import json

import matplotlib
import pytest
from hypothesis import settings
from paths import DATA_DIRECTORY

matplotlib.use("Agg")
settings.register_profile("quick", derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(scope="session")
def textbook():
    return json.loads((DATA_DIRECTORY / "textbook.json").read_text())
