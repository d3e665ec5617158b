"""Choosing a widget's settings for the notes, and storing its frames."""

import json
import zlib
from base64 import b64decode
from copy import deepcopy
from itertools import chain, product
from math import prod

import pytest
from chapter_widgets import widgets_of
from nbformat.v4 import new_code_cell, new_notebook
from notebook_files import CHAPTERS

from course_tools import widget_frames
from course_tools.editions import Edition, edition_of, record_edition
from course_tools.merging import merge
from course_tools.notes.markup import parse
from course_tools.notes.widget_blocks import widget_block
from course_tools.widget_frames import export
from course_tools.widget_grid import MOST_AUTOMATIC, choose_grid, start_from
from course_utils import explore_crowd, explore_network, load_alarm
from course_utils.display.canvas import Canvas
from course_utils.display.widget import Control, Widget, slider, text_box

GAME = "text: Our team won the game last night"
AIRPORT = "P(metal): 1%"
# What the prose and the exercises ask the reader to try, where the site does not offer everything.
ASKED = {
    "7faa0c12": [
        AIRPORT,
        f"{AIRPORT}; P(alarm | metal): 100%",
        f"{AIRPORT}; P(alarm | no metal): 2%",
    ],
    "ce589495": ["flipper length: 233; bill length: 32"],
    "b15c48bb": [f"{GAME} ice", f"{GAME} the the the the the", "text: This is not about hockey"],
    "c20c0368": ["text: Call 09061701461 now"],
    "c19e9357": ["order: TB or cancer"],
    "1a921df6": ["HISTORY: TRUE", "CVP: HIGH; HISTORY: TRUE"],
    "6e1620a7": [
        f"query: {words}"
        for words in ("stars orbit", "stars playoffs", "hockey orbit", "orbit", "")
    ],
    "f14210bb": [
        "cost of the treatment: 30",
        "patient: low risk; cost of untreated disease: 300",
    ],
}


def writing(*values):
    if values[0] == 13:
        raise ValueError("13 is <unlucky>.")
    canvas = Canvas()
    canvas.text(0, 0, "a line that every frame has")
    canvas.text(0, 20, values[0])
    return canvas.picture(f"It says {values[0]}.")


def dials(*sizes):
    controls = {f"key{n}": slider(f"dial {n}", range(size), 1) for n, size in enumerate(sizes)}
    return Widget(writing, controls)


def unpacked(packed):
    return json.loads(zlib.decompress(b64decode(packed)))


def test_the_grids_hold_what_the_text_asks_for():
    limited = set()
    for cell, widget in chain.from_iterable(map(widgets_of, CHAPTERS)):
        grid = choose_grid(widget, cell.metadata.get("frames"), [])
        controls = widget.controls.items()
        if any(c.kind == "typed" or len(grid[key]) < len(c.options) for key, c in controls):
            limited.add(cell.id)
        for moves in ASKED.get(cell.id, []):
            assert all(value in grid[k] for k, value in start_from(widget, moves).items()), moves
    assert limited == ASKED.keys()


@pytest.mark.parametrize(
    ("stated", "expected"),
    [
        ("all", [[0, 1, 2, 3, 4, 5, 6, 7], [0, 1, 2]]),
        ("every 3", [[0, 1, 3, 6, 7], [0, 1, 2]]),
        ({"dial 0": ["6", 4, "4"]}, [[1, 4, 6], [1]]),
        ({"key1": "all"}, [[1], [0, 1, 2]]),
    ],
)
def test_a_stated_grid(stated, expected):
    assert list(choose_grid(dials(8, 3), stated, []).values()) == expected


@pytest.mark.parametrize(
    ("stated", "reason"),
    [
        ({"dail": "all"}, "no control 'dail'. It has: dial 0; dial 1"),
        ({"dial 0": ["900"]}, "dial 0 has no option '900'"),
        ({"dial 0": "5"}, "or a list, and not '5'"),
        ("every 0", "not 'every 0'"),
        (["all"], "dictionary of controls"),
        ("all", "40,000 settings, and the most is 20,000"),
    ],
)
def test_a_wrong_grid_is_refused_with_its_reason(stated, reason):
    with pytest.raises(ValueError, match=reason):
        export(dials(200, 200), {"frames": stated}, [""])


@pytest.mark.parametrize(
    "sizes", [(500,), (501,), (22, 22), (1000, 1000), (101,) * 3, (7,) * 9, (2,) * 30, (3, 9999)]
)
def test_an_automatic_grid_is_whole_or_else_within_the_limit_with_both_ends(sizes):
    grid = list(choose_grid(dials(*sizes), None, []).values())
    assert min(prod(sizes), MOST_AUTOMATIC / 4) <= prod(map(len, grid)) <= MOST_AUTOMATIC
    assert prod(sizes) > MOST_AUTOMATIC or tuple(map(len, grid)) == sizes
    for size, offered in zip(sizes, grid, strict=True):
        assert offered == [1] or {0, 1, size - 1} <= set(offered)


def test_a_copy_without_metadata_still_gets_controls():
    for widget in (explore_crowd(), explore_network(load_alarm(), {"BP": "LOW"})):
        sizes = list(map(len, choose_grid(widget, None, []).values()))
        assert sum(size > 2 for size in sizes) >= 3
        assert prod(sizes) <= MOST_AUTOMATIC


def test_every_setting_has_its_frame_and_equal_frames_and_shapes_are_stored_once(monkeypatch):
    monkeypatch.setattr(widget_frames, "PART_SIZE", 3000)
    (exported,) = export(dials(40, 3), {}, [""])
    parts = list(map(unpacked, exported["parts"]))
    assert len(parts) > 1
    assert sum(len(part["frames"]) for part in parts) == 40
    assert all(sum("every frame" in shape for shape in part["shapes"]) == 1 for part in parts)
    places = unpacked(exported["index"])["places"]
    for (value, _), (part, place) in zip(product(range(40), range(3)), places, strict=True):
        kind, words, numbers, _, _ = parts[part]["frames"][place]
        if value == 13:
            assert (kind, words) == ("refusal", "13 is <unlucky>.")
        else:
            assert "><".join(parts[part]["shapes"][n] for n in numbers) == writing(value).svg


def test_a_slide_adds_its_start_and_shares_the_files_of_the_page():
    page, slide = map(widget_block, export(dials(900), {}, ["", "dial 0: 777"]))
    assert page.files == slide.files
    assert "777" in json.loads(parse(page.html).input["data-options"])
    assert parse(slide.html).img["alt"] == "It says 777."
    assert parse(slide.html).figcaption.text == "The widget with these settings: dial 0: 777."


def test_a_start_with_no_picture_shows_the_reason():
    page = parse(widget_block(export(dials(20), {}, ["dial 0: 13"])[0]).html)
    assert page.select_one(".message").text == "No picture. 13 is <unlucky>."
    assert "src" not in page.img.attrs


def test_a_fault_in_the_drawing_names_the_setting():
    widget = Widget(lambda n: writing(1 / n), {"n": slider("cups", range(3), 1)})
    with pytest.raises(ValueError, match="fails at cups: 0, with ZeroDivisionError"):
        export(widget, {}, [""])


def test_labels_and_examples_stay_text():
    text = '<b>"x" & y</b>'
    controls = {
        0: text_box(text, [text, "b"]),
        1: Control(text, [(text, 1), ("b", 2)], 0, "slider"),
    }
    page = parse(widget_block(export(Widget(writing, controls), {}, [""])[0]).html)
    assert [option.text for option in page.select("option")] == [text, "b"]
    assert [span.text for span in page.select("label > span")] == [text, text]
    assert json.loads(page.input["data-options"]) == [text, "b"]
    assert "These are examples" in page.select_one(".about").text


def test_the_chinese_font_is_stored_once():
    widget = Widget(writing, {0: text_box("text", ["rain", "下雨", "晴天"])})
    files = widget_block(export(widget, {}, [""])[0]).files
    assert b"".join(files.values()).count(b"@font-face") == 1


def test_update_brings_a_new_grid_and_keeps_a_lecturers_own():
    def published(frames):
        notebook = new_notebook(cells=[new_code_cell("explore()", id="w")])
        notebook.cells[0].metadata["frames"] = frames
        record_edition(notebook, Edition(0, "", {}))
        return notebook

    def grids(copy, chapter):
        merged = merge(copy, edition_of(copy, ""), chapter).notebook
        return [cell.metadata["frames"] for cell in merged.cells]

    old = published("every 2")
    assert edition_of(old, "").is_behind(edition_of(published("all"), ""))
    assert grids(old, published("all")) == ["all"]
    own = deepcopy(old)
    own.cells[0].metadata["frames"] = "every 5"
    assert grids(own, old) == ["every 5"]
