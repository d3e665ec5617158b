"""A student's written answer, as the marker's page shows it."""

import random
import re

import pytest
from bs4 import BeautifulSoup
from notebook_files import NOTEBOOKS, read

from course_tools.assignments.answer_html import answer_html


def page(text):
    return BeautifulSoup(answer_html(text), "html.parser")


def test_a_formula_is_set_and_keeps_its_tex():
    tex = r"P(\text{bank} \mid m) = \frac{0.048}{0.748} < 1"
    shown = page(f"So ${tex}$.")
    assert shown.p.text == "So P(bank∣m)=0.0480.748<1."
    assert [part.text for part in shown.mfrac] == ["0.048", "0.748"]
    assert shown.math["display"] == "inline" and shown.math.parent["title"] == tex


@pytest.mark.parametrize("text", ["$$x^2$$", "It is $$x^2$$ here.", "It is\n$$\nx^2\n$$"])
def test_a_formula_between_double_dollars_has_its_own_line(text):
    assert page(text).math["display"] == "block" and "$" not in page(text).text


@pytest.mark.parametrize(
    "name", ["align", "align*", "aligned", "split", "eqnarray", "gather", "gathered", "cases"]
)
def test_lines_of_working_stay_apart(name):
    rows = page(rf"$$\begin{{{name}}} a &= 1 \\ b &= 2 \end{{{name}}}$$").select("mtr")
    assert [row.text[:3] for row in rows] == ["a=1", "b=2"]


def test_an_environment_needs_no_dollars():
    assert len(page(r"\begin{align} a &= 1 \\ b &= 2 \end{align}").select("mtr")) == 2


def test_every_formula_of_the_book_can_be_set():
    cells = [cell for path in NOTEBOOKS for cell in read(path).cells]
    text = "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
    formulas = set(re.findall(r"\$\$([^$]+)\$\$", text))
    assert len(formulas) > 30
    for tex in formulas:
        assert "\\" not in page(f"$${tex}$$").math.text, tex


@pytest.mark.parametrize(
    "tex",
    ["x^", r"\left( x", "x_1_2", "16% of 0.3", r"1 \\ 2", "x+" * 2000, r"\def\a{\a\a}\a"],
    ids=lambda tex: tex[:12],
)
def test_a_formula_that_cannot_be_set_is_shown_as_typed(tex):
    assert page(f"See ${tex}$.").code.text == tex


def test_markup_in_a_formula_stays_text():
    assert page(r"$\text{<b>bold</b>}$").math.text == "<b>bold</b>"
    pieces = [r"\text{", r"\href{", r"\style{", r"\class{", r"\color{", r"\frac{", "}", "}", "}{"]
    pieces += ["<script>", "</math>", "<img src=x>", "&lt;b&gt;", '" onclick="x', "x", "^", "&"]
    draw = random.Random(0)
    for _ in range(1000):
        shown = page(f"${''.join(draw.choices(pieces, k=6))}$")
        for tag in shown.find_all():
            assert tag.name in ("p", "span", "code") or tag.name.startswith("m")
            assert not tag.attrs.keys() & {"href", "src", "style", "onclick", "mathcolor"}


def test_html_and_links_stay_text():
    text = "<script>x</script> [here](https://example.invalid)"
    assert page(text).p.text == text and not page(text).p.find_all()


@pytest.mark.parametrize(
    "text",
    [
        "0.3*0.4*0.4",
        "P(a)*P(b|a)*P(c|b) and (1/2)*(1/3)*(1/4)",
        "2**3 + 4**2, x*.5*y*-1*z",
        "30%*40%*40%",
        "0.3 *0.4* 0.4",
        "先验*似然*证据",
        "It costs $5 or $10.",
        "![far](https://example.invalid/a.png) ![near](plot.png)",
        '<img src="https://example.invalid/a.png" onerror="x">',
        "![](data:text/html;base64,QUJD)",
    ],
)
def test_a_sum_or_an_address_is_shown_as_typed(text):
    assert page(text).p.text == text and not page(text).p.find_all()


def test_emphasis_and_formulas_still_work_beside_products():
    shown = page("**Answer:** *a*b*c* is **0.3*0.4**. 这是**重点**。$x*y*z$ `p*(a|b)`")
    assert [part.text for part in shown.select("strong, em")] == [
        *("Answer:", "a*b*c", "0.3*0.4", "重点")
    ]
    assert shown.math.parent["title"] == "x*y*z" and shown.code.text == "p*(a|b)"


def test_a_table_loses_no_cell():
    table = page("| $P(a|b)$ | value |\n|---|---|\n| P(b|a) | 0.3 |\n| P(b\\|c) | 0.4 |")
    assert [part.text for part in table.select("td")] == ["P(b|a)", "0.3", "P(b|c)", "0.4"]
    assert table.math.parent["title"] == "P(a|b)"
    uneven = "| given | value |\n|---|---|\n| a|b | 0.3 |"
    assert page(f"{uneven}\n\nAfter.").text == f"{uneven}\nAfter.\n"


def test_no_mixture_of_markup_runs_links_or_loads():
    good = "![a](data:image/png;base64,QUJD)"
    pieces = [good, '![" onload="x](data:image/png;base64,QUJD)', "![a](//example.invalid/a)"]
    pieces += [
        "$",
        "$$",
        "`",
        "\n~~~",
        "\n",
        "\n\n",
        "|",
        "\n|-|\n",
        "*",
        "x",
        '"',
        "\\",
        "<a href=x>",
    ]
    pieces += [
        "\ufdd27\ufdd2",
        "&#xFDD2;",
        "0",
        "[a](b)",
        "<https://example.invalid>",
        r"\text{",
        "}",
    ]
    draw = random.Random(0)
    for _ in range(1500):
        shown = page("".join(draw.choices(pieces, k=9)))
        assert "\ufdd2" not in str(shown)
        for tag in shown.find_all():
            assert tag.name not in ("a", "script") and not tag.attrs.keys() & {"href", "onload"}
            assert tag.get("src") in (None, "data:image/png;base64,QUJD")
