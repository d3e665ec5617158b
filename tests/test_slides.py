"""Decks, as far as they can be checked without a browser."""

import re
from itertools import pairwise

import pytest
from bs4 import BeautifulSoup
from notebook_files import CHAPTERS, each_chapter, prose, read
from own_deck import CELLS, STORED, built_deck
from test_arithmetic import false_equations

from course_tools.notes.deck_source import deck_file, read_deck
from course_utils.display.widget import is_widget


def slides_of(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser").select(
        ".slides > section"
    )


@pytest.mark.parametrize(
    "saved",
    [STORED, "\ufeff" + STORED.replace("\n", "  \r\n"), STORED[9:].replace("## ", "##\xa0")],
    ids=["stored", "from Notepad", "pasted"],
)
def test_a_deck_of_format_1_is_read_whole(tmp_path, saved):
    title, rain, table, vote, _, question, solution = slides_of(built_deck(tmp_path, saved))
    assert (title.h1.text, rain["data-timing"]) == ("Rain", "150")
    assert [column.text.split() for column in rain.select(".column")] == [
        ["0.351"],
        ["First", "Second", "Last"],
    ]
    assert "2.5 min, from minute 1 " in rain.aside.text
    assert table.select(".math") and not table.select("table")
    assert table.pre.text == "def half(x):\n    return x / 2"
    assert len(vote.select(".vote li")) == 2
    assert "A question." in question.text and "P(alarm | metal)" in question.aside.text
    assert "0.6" not in question.select_one(".sheet").text
    assert "The answer is 3/5" in solution.select_one(".sheet").text
    assert "answer = true_alarms / alarms" in solution.aside.text


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("@show nowhere", "line 4: 30_rain.ipynb has no cell with the id nowhere"),
        ("@show code", "line 4: That shows no output"),
        ("@show words 3", "line 4: The last part of cell words is number 2"),
        ("@show result with a: b", "line 4: .* no widget"),
        ("@code code third", "line 4: Cell code has no function called third"),
        ("@code words", "line 4: Cell words holds text"),
        ("@exercise 3.1", "line 4: 30_rain.ipynb has no exercise 3.1"),
        ("@from nowhere", "line 4: .* no cell with the id nowhere"),
        ("@sohw result", "line 4: There is no @sohw"),
        ("@show", "line 4: Something must follow @show"),
        ("@vote\nText", "line 4: Put @vote directly above a list"),
        ("@steps", "line 4: Put @steps directly above a list or a table"),
        ("@beside half", "line 4: A slide has one"),
        ("@notes soon", "line 4: Give the slide's time"),
        ("@notes 1 min\n@pause", "line 5: Move @pause above @notes"),
        ("@format 2", "line 4: .* format 1"),
        ("```python", "not closed"),
        ("![A cloud](cloud.png)", "cloud.png is not on this computer"),
        ("It is 36%.\n@show result", "line 3: .*36%"),
        ("It is 35%.", "line 3: .*35%"),
        ("@notes 1 min\nSay 0.4.", r"line 3: .*0\.4"),
    ],
)
def test_a_fault_in_a_deck_is_named_with_its_line(tmp_path, line, complaint):
    with pytest.raises(ValueError, match=complaint):
        built_deck(tmp_path, f"# Rain\n\n## A slide\n{line}\n")
    assert not (tmp_path / "out" / "index.html").exists()


def test_a_line_of_python_is_run_after_the_chapter_and_its_error_is_named(tmp_path):
    deck = "# Rain\n\n## Twice is 0.7\n@run print('twice', 2 * rain)\n"
    assert slides_of(built_deck(tmp_path, deck, CELLS[:3]))[1].pre.text == "twice 0.702"
    assert "twice" not in (tmp_path / "out" / "chapters" / "30_rain.html").read_text("utf-8")
    with pytest.raises(ValueError, match="line 5: NameError"):
        built_deck(tmp_path, deck + "@run snow\n", CELLS[:3])


def test_lines_of_code_are_not_taken_for_headlines_or_directives(tmp_path):
    deck = "# Rain\n\n## Code\n```python\n# A comment\n@cache\n```\n"
    assert slides_of(built_deck(tmp_path, deck))[1].pre.text == "# A comment\n@cache"


def test_a_chapter_without_a_deck_gets_a_plain_one_that_loses_nothing(tmp_path):
    slides = slides_of(built_deck(tmp_path, None))
    text = " ".join(slide.select_one(".sheet").text for slide in slides)
    assert all(part in text for part in ("Text.", "x = y", "def half", "0.351", "A question."))
    assert (slides[-2]["data-sets"], slides[-1]["data-solves"]) == ("3.2", "3.2")


def lectures(path):
    found = []
    for slide in read_deck(deck_file(path)):
        found += [[]] * slide.is_title
        found[-1].append(slide)
    return found


@each_chapter
def test_a_lecture_has_about_thirty_slides_with_notes_and_timings(path):
    assert len(lectures(path)) == 1 + ("The first lecture ends here" in prose(path))
    for slides in lectures(path):
        assert [slide.place.line for slide in slides if not slide.notes.strip()] == []
        share = 0.5 if path == CHAPTERS[0] else 1
        assert 25 * share <= len(slides) <= 36 * share
        assert 68 * share <= sum(slide.minutes for slide in slides) <= 88 * share


@each_chapter
def test_a_slide_has_few_words_and_true_calculations(path):
    for slide in read_deck(deck_file(path)):
        typed = "\n".join(item for item in slide.items if isinstance(item, str))
        plain = re.sub(r"(?ms)\$\$.*?\$\$|\$.*?\$|^\|.*?$|```.*?```", "", typed)
        assert len(re.findall(r"[^\W\d_]{2,}", plain)) <= 55, slide.place
        assert false_equations(slide.text()) == [], slide.place


@each_chapter
def test_a_vote_comes_before_each_widget_and_a_solution_after_each_exercise(path):
    slides = read_deck(deck_file(path))
    widgets = {c.id for c in read(path).cells if any(map(is_widget, c.get("outputs", [])))}
    voted = set()
    for before, slide in pairwise(slides):
        if before.directives("vote"):
            voted |= {shown.argument.split()[0] for shown in slide.directives("show")}
        solved = [solution.argument for solution in slide.directives("solution")]
        assert solved == [question.argument for question in before.directives("exercise")]
    assert widgets <= voted
    assert sum(len(slide.directives("overview")) for slide in slides) <= 3
