"""The widgets of the site and the slides, and the folded outcomes, in a browser."""

import random
import shutil
from urllib.parse import unquote
from xml.etree.ElementTree import canonicalize

import nbformat
import pytest
from built_notes import built, opened, serious_findings, write_chapter
from chapter_widgets import widgets_of
from firefox import RIGHT
from nbformat.v4 import new_code_cell, new_markdown_cell
from notebook_files import CHAPTERS
from playwright.sync_api import expect

from course_utils.display.widget import drop_live_views
from maintenance.refresh_outputs import execute

pytestmark = pytest.mark.browser

CUPS = """
from course_utils import Table
from course_utils.display.canvas import Canvas
from course_utils.display.widget import Control, Widget, slider

def draw(cups, drink, sugar):
    if cups == 13:
        raise ValueError("13 cups are <too> many.")
    canvas = Canvas()
    canvas.box(0, 0, 400, 200)
    canvas.text(10, 20, f"{cups} {drink}")
    return canvas.picture(f"{cups} cups of {drink}" + " with sugar" * sugar)

Widget(draw, {
    0: slider("cups", range(21), 5),
    1: Control("drink", [("tea", "tea"), ("coffee", "coffee"), ("绿茶", "绿茶")]),
    2: Control("sugar", [("no", False), ("yes", True)], kind="tick"),
})
"""
TABLE = """
Widget(lambda n: Table({"coin": ["heads", "tails"]}, [n, 70]), {0: slider("heads", [41, 42], 41)})
"""
DECK = "# Tea\n\n## Cups\n\n@show cups\n\n## More cups\n\n@show cups with cups: 9\n\n## The end\n"

# Chooses each control's option by its words, as a reader does, and returns what is then shown.
TRY_AT_RANDOM = """async (figure, draws) => {
    const image = figure.querySelector("img"), seen = [];
    for (const shares of draws) {
        const settings = {};
        figure.querySelectorAll("input, select").forEach((control, n) => {
            const label = control.labels[0], name = (label.querySelector("span") ?? label).textContent.trim();
            if (control.type === "checkbox") control.checked = shares[n] < 0.25;
            else control.value = Math.floor(shares[n] * (control.length ?? +control.max + 1));
            control.dispatchEvent(new Event("input", {bubbles: true}));
            settings[name] = control.type === "checkbox" ? +control.checked
                : control.selectedOptions?.[0].text ?? label.querySelector("b").textContent;
        });
        while (figure.dataset.shows === "loading") await new Promise((go) => setTimeout(go));
        const svg = image.hidden ? null : figure.querySelector(".drawing").shadowRoot.lastChild;
        const shapes = svg ? new XMLSerializer().serializeToString(svg) : "";
        seen.push([settings, shapes, image.alt, figure.querySelector(".message").textContent]);
    }
    return seen;
}"""


@pytest.fixture(scope="module")
def notes(tmp_path_factory):
    """A lecturer's own chapter, with no metadata for its widgets."""
    folder = tmp_path_factory.mktemp("tea")
    cells = [
        "# Tea",
        new_markdown_cell("**Predict:** how many?", metadata={"tags": ["predict"]}),
        new_code_cell(CUPS, id="cups"),
        new_markdown_cell(
            'Twelve.\n\n<p id="why">It is a dozen.</p>', metadata={"tags": ["outcome"]}
        ),
        new_code_cell("6 + 6", metadata={"tags": ["outcome"]}),
        "This is not folded.",
        new_code_cell(TABLE),
    ]
    path = write_chapter(folder / "course", "01_tea", cells, DECK) / "01_tea.ipynb"
    notebook = nbformat.read(path, as_version=4)
    execute(notebook, path.parent)
    drop_live_views(notebook)
    nbformat.write(notebook, path)
    return built(folder / "notes", path.parent)


def picture(page):
    return page.locator(".widget:visible img").first


def test_every_widget_shows_what_python_draws(chromium, whole_site):
    rng, count = random.Random(0), 0
    for path in CHAPTERS:
        with opened(chromium, whole_site / f"chapters/{path.stem}.html") as page:
            figures = page.locator(".widget.live").all()
            for figure, (_, widget) in zip(figures, widgets_of(path), strict=True):
                count += 1
                draws = [[rng.random() for _ in widget.controls] for _ in range(15)]
                for settings, svg, *words in figure.evaluate(TRY_AT_RANDOM, draws):
                    shown = [svg and canonicalize(svg), *words]
                    assert shown == from_python(widget, settings), settings
    assert count == 24
    assert sum(file.stat().st_size for file in whole_site.glob("frames/*/*")) < 10_000_000


def from_python(widget, settings):
    """The picture and its description, and the message."""
    moved = {}
    for key, control in widget.controls.items():
        if (setting := settings.get(control.label)) is None:
            continue
        if control.kind == "typed":
            setting = setting.replace("(empty)", "")
        elif control.kind != "tick":
            setting = [text for text, _ in control.options].index(setting)
        moved[key] = setting
    try:
        drawn = widget.picture(moved)
    except ValueError as error:
        return ["", "", f"No picture. {error}"]
    return [canonicalize(drawn.svg), drawn.description, ""]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_keys_and_touch_work_on_a_phone(chromium, notes, theme):
    phone = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "color_scheme": theme}
    with chromium.new_context(**phone) as context:
        page, loaded = context.new_page(), []
        page.on("request", lambda request: loaded.append(request.url))
        page.goto((notes / "chapters/01_tea.html").as_uri())
        expect(page.locator("html")).to_have_attribute("data-theme", theme)
        assert not any("/frames/" in url for url in loaded)
        cups = page.get_by_role("slider", name="cups")
        cups.tap(position={"x": cups.bounding_box()["width"] - 3, "y": 12})
        page.get_by_role("checkbox", name="sugar").tap()
        expect(picture(page)).to_have_attribute("alt", "20 cups of tea with sugar")
        cups.focus()
        for key in ("ArrowLeft", "Tab", "ArrowDown", "Tab", "Space"):
            page.keyboard.press(key)
        expect(picture(page)).to_have_attribute("alt", "19 cups of coffee")
        expect(cups).to_have_attribute("aria-valuetext", "19")
        drawing = page.locator(".drawing svg")
        expect(drawing).to_have_text("19 coffee")
        assert drawing.bounding_box() == pytest.approx(picture(page).bounding_box(), abs=1)
        assert page.locator(".widget").first.bounding_box()["height"] < 600
        assert page.evaluate("document.documentElement.scrollWidth") == 375

        cups.fill("13")
        expect(page.locator(".widget .message").first).to_have_text(
            "No picture. 13 cups are <too> many."
        )
        expect(picture(page)).to_be_hidden()
        expect(drawing).to_be_hidden()
        page.locator(".outcome > summary").tap()
        assert serious_findings(page, ".widget, .outcome") == []
        page.get_by_role("button", name="Reset").first.tap()
        expect(picture(page)).to_have_attribute("alt", "5 cups of tea")


def test_chinese_frames_have_their_font_and_a_table_can_be_a_frame(chromium, notes):
    with opened(chromium, notes / "chapters/01_tea.html") as page:
        page.get_by_label("drink").select_option(label="绿茶")
        expect(picture(page)).to_have_attribute("alt", "5 cups of 绿茶")
        family = page.locator(".drawing svg").get_attribute("font-family").partition(",")[0]
        page.wait_for_function(
            "name => [...document.fonts].some(f => f.family === name && f.status === 'loaded')",
            arg=family,
        )
        page.set_viewport_size({"width": 320, "height": 600})
        page.get_by_role("button", name="Enlarge the picture").click()
        enlarged = unquote(page.locator(".enlarged img").get_attribute("src"))
        assert ">5 绿茶<" in enlarged and f"@font-face {{ font-family: {family};" in enlarged
        page.keyboard.press("Escape")
        expect(page.locator(".widget table")).to_contain_text("41")
        page.get_by_role("slider", name="heads").press("End")
        expect(page.locator(".widget table")).to_contain_text("42")


def test_no_old_picture_stays_while_frames_load_or_are_missing(chromium, notes, tmp_path):
    copy = shutil.copytree(notes, tmp_path / "notes")
    (copy / "frames").rename(tmp_path / "frames")
    with chromium.new_context() as context:
        page = context.new_page()
        page.goto((copy / "chapters/01_tea.html").as_uri())
        cups = page.get_by_role("slider", name="cups")
        at_once = cups.evaluate("""slider => {
            slider.value = 6;
            slider.dispatchEvent(new Event("input", {bubbles: true}));
            const stage = document.querySelector(".stage");
            return [stage.querySelector("img").checkVisibility(), stage.innerText];
        }""")
        assert at_once == [False, "The pictures are loading."]
        expect(page.locator(".widget .message").first).to_contain_text("could not be loaded")
        expect(picture(page)).to_be_hidden()
        (tmp_path / "frames").rename(copy / "frames")
        cups.fill("7")
        expect(picture(page)).to_have_attribute("alt", "7 cups of tea")


def test_going_back_does_not_leave_new_settings_beside_the_first_picture(chromium, notes):
    with opened(chromium, notes / "chapters/01_tea.html") as page:
        page.get_by_role("slider", name="cups").fill("7")
        expect(picture(page)).to_have_attribute("alt", "7 cups of tea")
        page.goto((notes / "index.html").as_uri())
        page.go_back()
        cups = page.get_by_role("slider", name="cups").input_value()
        expect(picture(page)).to_have_attribute("alt", f"{cups} cups of tea")


def test_an_outcome_is_folded_until_a_link_points_inside(chromium, notes):
    with opened(chromium, notes / "chapters/01_tea.html") as page:
        expect(page.locator("details.outcome")).to_have_count(1)
        expect(page.locator(".outcome pre.output")).to_have_text("12")
        expect(page.get_by_text("Twelve.")).to_be_hidden()
        expect(page.get_by_text("This is not folded.")).to_be_visible()
        page.evaluate("location.hash = 'why'")
        expect(page.get_by_text("It is a dozen.")).to_be_in_viewport()


def test_a_search_result_opens_an_outcome_only_if_its_words_are_there(chromium, notes):
    with opened(chromium, notes / "search.html") as page:
        for query, is_open in [("dozen", True), ("folded", False)]:
            page.goto(f"{(notes / 'search.html').as_uri()}?q={query}")
            page.locator("#results a").first.click()
            page.locator(".widget.live").first.wait_for()
            expect(page.get_by_text("It is a dozen.")).to_be_visible(visible=is_open)


@pytest.mark.parametrize(
    ("address", "has_scripts"),
    [("book.html", True), ("chapters/01_tea.html", False), ("slides/01_tea.html?print", True)],
)
def test_a_still_picture_names_its_settings(chromium, notes, address, has_scripts):
    with chromium.new_context(java_script_enabled=has_scripts) as context:
        page = context.new_page()
        page.goto(f"{notes.as_uri()}/{address}")
        caption = page.get_by_text("with these settings: cups: 5; drink: tea; sugar: no.")
        expect(caption).to_be_visible()
        expect(picture(page)).to_be_visible()
        expect(page.locator(".panel:visible")).to_have_count(0)
        if address == "book.html":
            expect(page.get_by_text("Twelve.")).to_be_visible()


def test_on_a_slide_arrows_move_the_control_and_a_clicker_goes_on(chromium, notes):
    with opened(chromium, notes / "slides/01_tea.html") as page:
        assert page.evaluate("deckReady") == []
        page.keyboard.press("PageDown")
        shown = page.locator(".present img")
        page.locator(".present input[type=range]").focus()
        for key in ("ArrowRight", "Tab", "ArrowDown"):
            page.keyboard.press(key)
        expect(shown).to_have_attribute("alt", "6 cups of coffee")
        drawing = page.locator(".present .drawing svg")
        assert drawing.bounding_box() == pytest.approx(shown.bounding_box(), abs=1)
        assert serious_findings(page, ".present .widget") == []
        page.keyboard.press("PageDown")
        expect(shown).to_have_attribute("alt", "9 cups of tea")
        page.keyboard.press("PageUp")
        expect(shown).to_have_attribute("alt", "6 cups of coffee")
        page.locator(".present input[type=range]").press("PageDown")
        page.locator(".present input[type=range]").press("Escape")
        page.keyboard.press("ArrowLeft")
        expect(shown).to_have_attribute("alt", "6 cups of coffee")
    assert len(list(notes.glob("frames/*"))) == 2


def test_the_room_sees_what_the_speaker_moves(chromium, notes):
    with opened(chromium, notes / "slides/01_tea.html") as page:
        page.keyboard.press("PageDown")
        with page.expect_popup() as popup:
            page.keyboard.press("s")
        copy = popup.value.frame_locator("#current-slide iframe")
        copy.locator(".ready .present input[type=range]").fill("17")
        expect(page.locator(".present img")).to_have_attribute("alt", "17 cups of tea")


def test_in_firefox(firefox, notes):
    firefox.open(notes / "chapters/01_tea.html")
    firefox.tap(".widget input[type=checkbox]")
    firefox.evaluate("document.querySelector('.widget input').focus()")
    firefox.type(RIGHT)
    image = "document.querySelector('.widget img')"
    firefox.wait_for(f"{image}.alt === '6 cups of tea with sugar'")
    assert 300 < firefox.evaluate(f"{image}.decode().then(() => {image}.clientWidth)") <= 375
    drawn = "document.querySelector('.drawing').shadowRoot.querySelector('text')"
    assert firefox.evaluate(f"{drawn}.textContent") == "6 tea"
    assert firefox.evaluate(f"{drawn}.getBoundingClientRect().width") > 10
    firefox.open(notes / "slides/01_tea.html", 1280)
    assert firefox.evaluate("deckReady") == []
