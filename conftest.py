"""Points nbval at nbval.cfg, from whichever folder pytest is started in."""

from pathlib import Path

import pytest


def pytest_configure(config: pytest.Config) -> None:
    config.option.nbval_sanitize_with = str(Path(__file__).with_name("nbval.cfg"))
