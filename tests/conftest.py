import os

import pytest
from filelock import FileLock


@pytest.fixture(scope="session")
def whole_site(tmp_path_factory):
    """The notes of the whole course, without PDFs. All the workers of a run share one build."""
    from built_notes import built

    shared = tmp_path_factory.getbasetemp()
    shared = shared.parent if "PYTEST_XDIST_WORKER" in os.environ else shared
    out = shared / "my 讲义"
    with FileLock(shared / "notes.lock"):
        return out if (out / "index.html").exists() else built(out)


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
