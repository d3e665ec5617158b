"""The course in real JupyterLab."""

import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from notebook_files import CHAPTERS, outputs

from course_utils import load_alarm
from course_utils.formatting import percent
from tools.jupyterlab_driver import browser_page, command, enter, open_chapter, run_all, served

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("lab")


@pytest.fixture(scope="module")
def page(scratch):
    with served(scratch) as address, browser_page() as page:
        hosts = set()
        page.on("request", lambda request: hosts.add(urlsplit(request.url).hostname))
        enter(page, address)
        assert page.evaluate("jupyterapp.shell.currentWidget.context.path") == CHAPTERS[0].name
        yield page
        assert hosts <= {"127.0.0.1", None}


def chapter(number):
    return next(path for path in CHAPTERS if path.name.startswith(number))


def expect_complete(notebook, path):
    """Every stored picture is there and loads, and every formula has been set."""
    from playwright.sync_api import expect

    pictures = notebook.locator(".jp-OutputArea img[alt]")
    stored = sum(html.count("<img ") for html in outputs(path, "text/html"))
    expect(pictures).to_have_count(stored, timeout=60_000)
    assert (
        pictures.evaluate_all(
            "all => Promise.all(all.map(p => p.decode().then(() => p.naturalWidth)))"
        ).count(0)
        == 0
    )
    expect(notebook.locator(".jp-RenderedMarkdown", has_text="$")).to_have_count(0, timeout=60_000)
    assert (
        notebook.locator("mjx-merror, [data-mime-type='application/vnd.jupyter.stderr']").count()
        == 0
    )
    assert "Error displaying widget" not in notebook.inner_text().replace('"', "")


@pytest.mark.parametrize(("trusted", "theme"), [(False, "Light"), (True, "Dark")])
def test_every_chapter_reads_before_it_is_run(page, scratch, monkeypatch, trusted, theme):
    if trusted:
        monkeypatch.setenv("JUPYTER_DATA_DIR", str(scratch / "data"))
        copies = [scratch / "course" / path.name for path in CHAPTERS]
        subprocess.run([sys.executable, "-m", "nbformat.sign", *copies], check=True)
    command(page, "apputils:change-theme", theme=f"JupyterLab {theme}")
    page.wait_for_selector(f"body[data-jp-theme-name='JupyterLab {theme}']", state="attached")
    for path in CHAPTERS:
        notebook = open_chapter(page, path.name)
        expect_complete(notebook, path)
        model = "jupyterapp.shell.currentWidget.model"
        assert (
            page.evaluate(
                f"[...{model}.cells].find(c => c.type == 'code' && c.outputs.length).trusted"
            )
            == trusted
        )


@pytest.mark.parametrize("path", CHAPTERS, ids=lambda path: path.name[:2])
def test_every_chapter_runs(page, path):
    notebook = open_chapter(page, path.name)
    run_all(page)
    notebook.locator(".jupyter-widgets img").first.wait_for(state="attached")
    expect_complete(notebook, path)


def test_a_slider_redraws_the_crowd(page):
    notebook = open_chapter(page, chapter("03").name)
    run_all(page)
    notebook.locator(".jupyter-widgets img[alt*='291/326']").wait_for()
    handle = notebook.locator(".noUi-handle").first
    handle.scroll_into_view_if_needed()
    handle.hover()
    track = notebook.locator(".noUi-base").first.bounding_box()
    page.mouse.down()
    page.mouse.move(track["x"] + track["width"] / 2, track["y"], steps=5)
    page.mouse.up()
    half_carry_metal = notebook.locator(".jupyter-widgets img[alt*='485/510']")
    half_carry_metal.wait_for()
    assert half_carry_metal.is_visible()


def test_a_menu_sets_evidence(page):
    notebook = open_chapter(page, chapter("08").name)
    run_all(page)
    notebook.locator(".widget-dropdown", has_text="positive").locator("select").select_option(
        "positive"
    )
    diagnosed = notebook.locator(".jupyter-widgets img[alt*='disease: yes 40.5%']")
    diagnosed.wait_for()
    assert diagnosed.is_visible()


def test_typing_tips_the_balance(page):
    notebook = open_chapter(page, chapter("07").name)
    run_all(page)
    notebook.locator(".widget-textarea textarea").fill("Claim your <b>prize</b> & call 09000000000")
    blocked = notebook.locator(".jupyter-widgets img[alt*='Posterior: spam']")
    blocked.wait_for()
    assert "'prize'" in blocked.get_attribute("alt")


def test_a_tick_opens_a_path(page):
    notebook = open_chapter(page, chapter("09").name)
    run_all(page)
    notebook.locator(".widget-checkbox", has_text="observe x-ray").locator("input").check()
    opened = notebook.locator(".jupyter-widgets img[alt*='not d-separated given x-ray']")
    opened.wait_for()
    assert opened.is_visible()


def test_every_posterior_of_a_network_from_a_file(page):
    notebook = open_chapter(page, chapter("10").name)
    run_all(page)
    notebook.locator(".widget-dropdown", has_text="HISTORY").locator("select").select_option("TRUE")
    picture = notebook.locator(".jupyter-widgets img[alt*='HISTORY = TRUE']")
    picture.wait_for()
    assert picture.bounding_box()["width"] > 0.8 * picture.evaluate("image => image.naturalWidth")
    for name, shares in load_alarm().marginals({"BP": "LOW", "HISTORY": "TRUE"}).items():
        state = next(iter(shares))
        assert f"{name}: {state} {percent(shares[state])}" in picture.get_attribute("alt")


def test_the_glossary_opens_a_chapter_at_the_right_section(page):
    from playwright.sync_api import expect

    notebook = open_chapter(page, "B_glossary.ipynb")
    notebook.locator("tr", has_text="Markov blanket").get_by_role("link").click()
    expect(page.get_by_role("heading", name="The Markov blanket")).to_be_in_viewport(timeout=60_000)
