"""What must hold of the notebooks as they are stored."""

import re
from collections import Counter
from itertools import filterfalse, pairwise
from symtable import symtable

import pytest
from notebook_files import (
    CHAPTERS,
    GLOSSARY,
    NOTEBOOKS,
    cells,
    each_chapter,
    exercise_id,
    is_exercise,
    key_terms,
    leads_somewhere,
    outputs,
    prose,
    read,
    sections,
    tagged,
    tags,
)

from course_utils.display.widget import is_widget
from course_utils.exercises.catalogue import catalogue, find

# The chapters that may be read early, and the last chapter of the main route that each needs.
READ_AFTER = {16: 4, 17: 5, 18: 12, 19: 13, 20: 15}

each_lecture = pytest.mark.parametrize("path", CHAPTERS[1:], ids=lambda path: path.name[:2])


@each_chapter
def test_nbval_compares_every_cell(path):
    """It passes a cell that was never run, a marked cell, and any PNG."""
    code = cells(path, "code")
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    for cell in code:
        assert set(cell.metadata.get("tags", [])) <= {"exercise", "outcome", "practice"}
        assert not re.search("NBVAL_|PYTEST_VALIDATE", cell.source)
        for output in cell.outputs:
            assert output.output_type != "error"
            assert output.get("name") != "stderr"
            assert set(output.get("data", {})) <= {"text/plain", "text/html", "text/markdown"}


@each_chapter
def test_it_reads_untrusted_and_without_a_kernel(path):
    assert "widgets" not in read(path).metadata
    pages = outputs(path, "text/html")
    assert not any(re.search("<svg|<script", page) for page in pages)
    images = [image for page in pages for image in re.findall("<img[^>]*>", page)]
    assert images
    assert all(re.match('<img alt="[^"]{30,}"', image) for image in images)


@each_chapter
def test_no_output_depends_on_the_machine(path):
    assert not re.search(r"np\.\w+\(| at 0x", "\n".join(outputs(path, "text/plain")))
    # The last digits of a float differ between versions of Python.
    assert not re.search(r"='-?\d+\.\d{9}", "\n".join(outputs(path, "text/html")))


@each_chapter
def test_the_first_cell_imports_the_helpers_that_feedback_mentions(path):
    assert {"check", "hint", "solution"} <= set(re.findall(r"\w+", cells(path, "code")[0].source))


@each_chapter
def test_the_first_cell_imports_the_mathematics_that_the_exercises_use(path):
    records = (path.parent / f"exercises/chapter_{path.name[:2]}.py").read_text(encoding="utf-8")
    solutions = " ".join(find(exercise_id(c)).code() for c in cells(path, "code") if is_exercise(c))
    imported = re.findall(r"\w+", " ".join(re.findall("from math import (.+)", records)))
    needed = set(imported) & set(re.findall(r"\w+", solutions))
    assert set(needed) <= set(re.findall(r"\w+", cells(path, "code")[0].source))


@each_chapter
def test_a_name_that_passes_between_cells_is_set_in_just_one(path):
    """Otherwise a cell's result would depend on which of them was run last."""
    setters, borrowed = Counter(), set()
    for cell in filterfalse(is_exercise, cells(path, "code")):
        scopes = [symtable(cell.source, "cell", "exec")]
        own = {s.get_name() for s in scopes[0].get_symbols() if s.is_assigned() or s.is_imported()}
        # Importing a name again gives the same thing, and lets a section stand alone.
        setters.update(name for name in own if scopes[0].lookup(name).is_assigned())
        for scope in scopes:
            scopes += scope.get_children()
            borrowed |= {s.get_name() for s in scope.get_symbols() if s.is_global()} - own
    assert [name for name in borrowed if setters[name] > 1] == []


@each_lecture
def test_it_is_one_or_two_lectures_worth(path):
    assert (
        2000
        <= len(re.findall(r"[A-Za-z'’]{2,}|\b[aAI]\b", re.sub(r"\\\w+", "", prose(path))))
        <= 6000
    )
    assert sum(map(is_exercise, cells(path, "code"))) >= 8


@each_lecture
def test_it_closes_with_a_summary_key_terms_sources_and_a_link_onward(path):
    closing = read(path).cells[-4:]
    assert [tags(cell) for cell in closing] == [["summary"], ["key-terms"], ["sources"], ["next"]]
    assert all(cell.source.startswith("## ") for cell in closing[:2])


@each_lecture
def test_it_sets_a_practice_problem_of_its_own_before_the_summary(path):
    _, setting, answer = read(path).cells[-7:-4]
    assert tags(setting) == tags(answer) == ["practice"]
    assert setting.outputs[0].data["text/plain"].startswith(f"Exercise {int(path.name[:2])}.")
    assert "not attempted" in answer.outputs[0].data["text/plain"]


@each_lecture
def test_it_names_other_chapters_only_in_links_and_gives_further_reading(path):
    unlinked = re.sub(r"\[.*?\]\(.*?\)", "", prose(path, without="sources"))
    assert re.findall(r".{0,30}[Cc]hapters? \d\d", unlinked) == []
    assert "*Further reading.*" in tagged(path, "sources")


@each_chapter
def test_key_terms_are_in_english_and_chinese_and_defined_in_the_text(path):
    text, rows = prose(path, without="key-terms"), key_terms(path)
    assert len(rows) >= 4
    bold = " ".join(re.findall(r"\*\*(.+?)\*\*", text)).lower()
    for english, chinese, _ in rows:
        assert re.search("[\u4e00-\u9fff]", chinese)
        assert all(word[:3] in bold for word in english.lower().split()), english


@each_chapter
def test_a_prediction_is_asked_before_each_widget(path):
    notebook = read(path).cells
    widgets = [n for n, cell in enumerate(notebook) if any(map(is_widget, cell.get("outputs", [])))]
    assert widgets
    assert all(tags(notebook[n - 1]) == ["predict"] for n in widgets)
    # The notes put the whole cell in the prediction's box.
    assert all("\n\n" not in cell.source for cell in notebook if "predict" in tags(cell))


@each_chapter
def test_every_prediction_has_one_run_of_cells_that_give_its_outcome(path):
    letters = {"predict": "p", "outcome": "o"}
    marks = "".join(letters.get("".join(tags(cell)), ".") for cell in read(path).cells)
    # The widget is part of the outcome if its first picture gives the answer away.
    assert re.fullmatch(r"(\.|p\.?o+)+", marks)
    assert not re.search("^#+ ", tagged(path, "outcome"), re.MULTILINE)


def test_every_exercise_is_set_once_with_the_question_of_its_record():
    """If this fails, change the record and run `python start.py refresh`."""
    found = Counter()
    for path in CHAPTERS:
        notebook = read(path).cells
        for question, cell in pairwise(notebook):
            if is_exercise(cell):
                exercise = find(exercise_id(cell))
                found[exercise.id] += 1
                assert int(exercise.id.split(".")[0]) == int(path.name[:2])
                assert question.metadata.tags == ["question"]
                statement = exercise.problem.statement()
                assert question.source == f"### Exercise {exercise.id}\n\n{statement}"
                assert "not attempted" in cell.outputs[0].data["text/plain"]
    assert found == dict.fromkeys(catalogue(), 1)


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.name[:2])
def test_references_lead_somewhere(path):
    links = re.findall(r"\]\((.+?)\)", prose(path))
    assert [link for link in links if not leads_somewhere(link, path.parent)] == []
    # JupyterLab cannot follow a link to a heading with a per cent sign, whether escaped or not.
    assert [link for link in links if "%" in link] == []
    mentioned = re.findall(r"[Cc]hapters? ((?:\d\d(?:, | and | to )?)+)", prose(path))
    assert set(re.findall(r"\d\d", " ".join(mentioned))) <= {p.name[:2] for p in CHAPTERS}
    assert set(re.findall(r"[Ee]xercise (\d+\.\d+)", prose(path))) <= set(catalogue())


def test_the_glossary_links_every_key_term_to_where_it_is_taught():
    row = r"^\| (.+?) \| (.+?) \| .*? \| (.+) \| \[(\d\d)\]\((.+)#(.+)\) \|$"
    entries = re.findall(row, sections(GLOSSARY)["Glossary-·-术语表"], flags=re.MULTILINE)
    expected = [(*term, path.name[:2], path.name) for path in CHAPTERS for term in key_terms(path)]
    assert [entry[:5] for entry in entries] == sorted(
        expected, key=lambda term: (term[0].lower(), term[3])
    )
    for english, _, _, _, name, anchor in entries:
        section = sections(NOTEBOOKS[0].parent / name)[anchor]
        bold = " ".join(re.findall(r"\*\*(.+?)\*\*", section)).lower()
        assert all(word[:3] in bold for word in english.lower().split()), english


@each_lecture
def test_no_key_term_is_used_before_its_chapter(path):
    """In the text or the feedback. Some terms are everyday words too, and chapter 11 defines one itself."""
    everyday = (
        "evidence class feature mean child prediction diagnosis chain path blocks factor strength"
    )
    number = int(path.name[:2])
    before = CHAPTERS[1 : READ_AFTER.get(number, number - 1) + 1]
    # A chapter that is off the main route teaches again what the reader may not have met.
    taught = {term for chapter in before for term, _, _ in key_terms(chapter)}
    for earlier in before:
        text = re.sub(r"\]\(.*?\)|`[^`]*`", "", prose(earlier, without="next"))
        for cell in filter(is_exercise, cells(earlier, "code")):
            problem = find(exercise_id(cell)).problem
            text += " ".join([problem.hint, problem.reasoning, *problem.working])
            text += " ".join(mistake.feedback for mistake in problem.mistakes)
        for term, _, _ in key_terms(path):
            if term not in [*everyday.split(), "Markov chain", *taught]:
                assert not re.search(rf"\b{re.escape(term)}\b", text, re.IGNORECASE), earlier.name


def test_each_chapter_ends_with_a_link_to_the_next():
    for chapter, following in pairwise(CHAPTERS):
        assert tagged(chapter, "next").endswith(f"]({following.name})")
