"""The tests' settings and shared fixtures, for whichever folder pytest is started in."""

import os
from pathlib import Path

import pytest


def pytest_configure(config):
    config.option.nbval_sanitize_with = str(Path(__file__).with_name("nbval.cfg"))
    os.environ["BAYES_WORKBOOK_PROGRESS"] = "off"


@pytest.fixture
def empty_cache(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("BAYES_WORKBOOK_CACHE", str(folder))
    return folder


@pytest.fixture(scope="session")
def whole_site(tmp_path_factory):
    """The whole notes in both languages, without PDFs. All the workers of a run share one build."""
    from filelock import FileLock

    from course_tools.notes import build_site

    shared = tmp_path_factory.getbasetemp()
    shared = shared.parent if "PYTEST_XDIST_WORKER" in os.environ else shared
    out = shared / "my 讲义"
    with FileLock(shared / "notes.lock"), pytest.MonkeyPatch.context() as patch:
        patch.setenv("CHROMIUM", "none")
        if not (out / "zh" / "index.html").exists():
            build_site(out, language="en")
    return out


@pytest.fixture(scope="module")
def chromium():
    from maintenance.jupyterlab_driver import browser_page

    with browser_page() as page:
        yield page.context.browser


@pytest.fixture(scope="module")
def firefox():
    from firefox import running_firefox

    with running_firefox() as browser:
        yield browser
