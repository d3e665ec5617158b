"""A student's written answer, as the marker's page shows it."""

import random
import re

import pytest
from bs4 import BeautifulSoup
from notebook_files import NOTEBOOKS, read

from course_utils.commands.assignments.prose import answer_html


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
