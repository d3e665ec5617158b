"""What the site's files hold, without a browser."""

import json
import re
import zlib
from base64 import b64decode
from io import BytesIO
from random import Random
from urllib.parse import quote, unquote
from xml.etree import ElementTree

import pytest
from built_notes import built, read_page, write_chapter
from fontTools.ttLib import TTFont
from nbformat.v4 import new_markdown_cell

from course_tools.notes.figures import SVG_PREFIX, with_chinese_font
from course_tools.notes.markup import markdown, parse
from course_tools.notes.page_size import page_files, with_packed_pictures

IN_EVERY_FONT = "中"


def characters_of(font):
    return set(map(chr, TTFont(BytesIO(font)).getBestCmap())) - {IN_EVERY_FONT}


@pytest.mark.parametrize(
    ("source", "formulas"),
    [
        (r"If \\(a_1 * b_2\\), then \\[c\\]", [r"\(a_1 * b_2\),", r"\[c\]"]),
        (r"So \begin{cases} a \\ b \end{cases}", [r"\[\begin{cases} a \\ b \end{cases}\]"]),
        ("\\begin{align}\na\n- b\n\\end{align}", ["\\[\\begin{align}\na\n- b\n\\end{align}\\]"]),
        ("即 $x$。", [r"\(x\)。"]),
        (r"`\begin{a} \end{a}`, \(a\) and \begin{open}", []),
    ],
)
def test_formulas_are_found_where_jupyterlab_finds_them(source, formulas):
    assert [formula.text for formula in markdown(source).select(".math")] == formulas


def test_a_page_gets_a_font_for_just_its_chinese():
    html = '<html lang="zh"><script data-font=""></script><span lang="zh-Hans">似然，</span> é'
    files = page_files("chapters/01_骰子.html", html)
    page = parse(files["chapters/01_骰子.html"].decode())
    assert unquote(page.script["data-font"]) == "../fonts/chapters/01_骰子.woff"
    assert characters_of(files["fonts/chapters/01_骰子.woff"]) == set("似然，")
    assert page.span is None


def test_a_page_with_no_chinese_gets_a_font_that_browsers_accept():
    font = page_files("index.html", "Only English")["fonts/index.woff"]
    assert list(TTFont(BytesIO(font)).getBestCmap()) == [ord(IN_EVERY_FONT)]


def test_a_picture_gets_a_font_and_keeps_its_words():
    svg = "<svg font-family='Arial, sans-serif'><text>sans-serif 100% &gt; 骰子</text></svg>"
    svg = unquote(with_chinese_font(SVG_PREFIX + quote(svg)).removeprefix(SVG_PREFIX))
    picture = ElementTree.fromstring(svg)
    assert picture.get("font-family") == "WorkbookChinese, Arial, sans-serif"
    assert picture.findtext("text") == "sans-serif 100% > 骰子"
    assert characters_of(b64decode(re.search(r"base64,([^)]+)", svg)[1])) == set("骰子")


def test_packing_a_large_picture_keeps_its_words_and_its_places():
    draw = Random(1)
    places = [draw.uniform(0, 500) for _ in range(8000)]
    dots = "".join(f'<use x="{place}"/>' for place in places)
    words = 'a x="12.34567" & 99.99999'
    large = f'<svg width="500" height="9">{dots}<text>{words.replace("&", "&amp;")}</text></svg>'
    small = f'<img src="{SVG_PREFIX}{quote("<svg></svg>")}">'
    assert with_packed_pictures(small) == small

    page = with_packed_pictures(f'{small}<img src="{SVG_PREFIX}{quote(large)}">')
    assert page.startswith(small) and len(page) < len(large) / 4
    image = parse(page).select("img")[1]
    assert ElementTree.fromstring(unquote(image["src"].partition(",")[2])).get("width") == "500"
    picture = ElementTree.fromstring(zlib.decompress(b64decode(image["data-packed"])))
    assert [float(dot.get("x")) for dot in picture.iter("use")] == pytest.approx(places, abs=0.01)
    assert picture.findtext("text") == words


def test_a_lecturers_glossary_is_indexed_and_a_page_links_to_its_notebook(tmp_path):
    table = (
        "| 术语 | Term | 别名 | 含义 | 章 |\n|-|-|-|-|-|\n"
        "| 骰子（色子） | die | dice；骰 | 一个立方体 | [01](01_dice.ipynb#Faces) |\n"
        "| 硬币 | coin | | 没有链接 | |"
    )
    write_chapter(tmp_path / "course", "01_dice", ["# Dice\n\n## Faces"])
    glossary = [new_markdown_cell(table, metadata={"tags": ["glossary"]})]
    out = built(tmp_path / "out", write_chapter(tmp_path / "course", "B_terms", glossary))
    script = (out / "search/B_terms.js").read_text(encoding="utf-8")
    assert json.loads(script[script.index("{") : script.rindex(")")])["glossary"] == [
        {
            "names": ["骰子", "die"],
            "otherNames": ["色子", "dice", "骰"],
            "meaning": "一个立方体",
            "address": "chapters/01_dice.html#faces",
        }
    ]
    links = [link["href"] for link in read_page(out / "chapters/01_dice.html").select(".forms a")]
    assert links == ["../notebooks/01_dice.ipynb", "../slides/01_dice.html"]
    assert all((out / "chapters" / link).is_file() for link in links)
