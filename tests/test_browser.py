"""The course in real JupyterLab."""

import re
import subprocess
import sys
from itertools import groupby
from urllib.parse import urlsplit

import pytest
from notebook_files import CHAPTERS, GLOSSARY, outputs, prose
from playwright.sync_api import expect

from course_utils import load_alarm
from course_utils.display.widget import WIDGET_VIEW
from course_utils.formatting import percent
from maintenance.jupyterlab_driver import (
    browser_page,
    close_chapter,
    command,
    enter,
    open_chapter,
    run_all,
    served,
)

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
    for path in CHAPTERS[::5] if trusted else CHAPTERS:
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
    notebook.locator(".widget-hslider + .widget-label").get_by_text("50%", exact=True).wait_for()
    assert notebook.locator(".widget-readout:visible").count() == 0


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


def test_impossible_evidence_is_reported_beside_the_menus_and_nothing_moves(page):
    notebook = open_chapter(page, chapter("10").name)
    run_all(page)
    notebook.locator(".jupyter-widgets img[alt*='BP = LOW']").wait_for()

    def menu(name):
        label = page.get_by_text(name, exact=True)
        return notebook.locator(".widget-dropdown", has=label).locator("select")

    menu("FIO2").select_option("LOW")
    menu("VENTALV").select_option("ZERO")
    notebook.locator(".jupyter-widgets img[alt*='VENTALV = ZERO']").wait_for()
    menu("PVSAT").evaluate("menu => menu.scrollIntoView({block: 'center'})")
    place = menu("PVSAT").bounding_box()
    menu("PVSAT").select_option("HIGH")
    expect(notebook.locator(".jupyter-widgets [role=alert]")).to_be_in_viewport(timeout=60_000)
    expect(notebook.locator(".jupyter-widgets img[alt*='VENTALV = ZERO']")).to_be_hidden()
    assert menu("PVSAT").bounding_box() == pytest.approx(place, abs=1)


def test_each_kind_of_link_in_the_glossary_opens_its_section_in_this_tab(page):
    """Another test finds every link's heading. What JupyterLab can follow depends on the punctuation."""
    open_chapter(page, GLOSSARY.name)
    every_link = re.findall(r"\]\((.+?)\)", prose(GLOSSARY))
    links = {
        frozenset(re.findall(r"[^A-Za-z]", link.partition("#")[2])): link for link in every_link
    }.values()
    for name, of_chapter in groupby(sorted(links), lambda link: link.partition("#")[0]):
        for link in of_chapter:
            command(page, "docmanager:open", path=GLOSSARY.name)
            page.locator(
                f'a[href*="{name}"][href$="#{link.partition("#")[2]}"]:visible'
            ).first.click()
            anchor = link.partition("#")[2]
            heading = page.locator(f'[data-jupyter-id="{anchor}"]:visible, [id="{anchor}"]:visible')
            expect(heading).to_be_in_viewport(timeout=60_000)
        close_chapter(page)
    assert len(page.context.pages) == 1


def test_ctrl_f_is_left_to_the_browser_which_finds_a_term_in_the_table(page):
    notebook = open_chapter(page, GLOSSARY.name)
    notebook.locator("h1").click()
    page.evaluate("addEventListener('keydown', event => { window.lastKey = event }, true)")
    page.keyboard.press("Control+f")
    assert page.evaluate("[lastKey.key, lastKey.defaultPrevented]") == ["f", False]
    assert page.evaluate("find('自然频数')")
    assert (
        page.evaluate("getSelection().anchorNode.parentElement.closest('tr').cells[0].innerText")
        == "natural frequencies"
    )
    assert not page.evaluate("jupyterapp.hasPlugin('@jupyterlab/apputils-extension:announcements')")


def test_after_a_restart_the_same_chapter_is_in_front_with_its_first_picture(page, tmp_path):
    path, browser = chapter("03"), page.context.browser
    with served(tmp_path) as address, browser.new_page() as tab:
        enter(tab, address)
        command(tab, "docmanager:open", path=path.name)
        tab.evaluate("jupyterapp.shell.currentWidget.sessionContext.ready.then(() => {})")
        run_all(tab)
        tab.locator(".jupyter-widgets img[alt*='291/326']").wait_for()
        tab.evaluate("jupyterapp.shell.currentWidget.context.save()")
        as_shown = tab.evaluate("jupyterapp.shell.currentWidget.model.toString()")
        tab.wait_for_timeout(3000)  # JupyterLab records its layout a moment after a change.
    copy = tmp_path / "course" / path.name
    assert (WIDGET_VIEW in as_shown, WIDGET_VIEW in copy.read_text("utf-8")) == (True, False)
    copy.write_text(as_shown, "utf-8")  # As any other JupyterLab saves it.

    with served(tmp_path) as address, browser.new_page() as tab:
        enter(tab, address)
        tab.locator("img[alt*='291/326']").wait_for()
        assert tab.evaluate("jupyterapp.shell.currentWidget.context.path") == path.name
        # To Playwright, the notebook in the tab behind this one can be visible too.
        front = tab.evaluate("jupyterapp.shell.currentWidget.id")
        expect_complete(tab.locator(f"[id='{front}'] .jp-Notebook"), path)
