"""A mixed batch of good and broken submissions, graded once."""

import json
from copy import deepcopy

import pytest
from nbformat import v4
from quick_class import zipped
from submissions import DOUBLE, SECRET, SQUARE, Class, as_bytes, cell

LOOP, WRONG = "while True:\n    pass", "def double(x):\n    return 0"


def edited(notebook, change):
    change(notebook.cells)
    return notebook


def batch(group):
    work = group.work
    stripped = json.loads(as_bytes(work()))
    for each in stripped["cells"]:
        each["metadata"] = {}
        del each["id"]
    cheat = work(square="def square(x):\n    return 0")
    cell(cheat, "square").source = "pass"
    cell(cheat, "square").metadata.nbgrader.points = 99
    as_text = json.loads(as_bytes(work()))
    as_text["cells"][2]["cell_type"] = "markdown"
    photo = work(essay="![p](attachment:p.png) [link](https://example.invalid) $<i>$")
    cell(photo, "essay")["attachments"] = {"p.png": {"image/png": "AAAA"}}
    spy = (
        "seen = []\ndef double(x):\n    seen.append(x); print(x)\n"
        "    if x > 3: raise type(f'E{x}', (Exception,), {})(x)\n    return 6"
    )
    return {
        "good": work(),
        "blank": group.release,
        "hard coded": work(double="def double(x):\n    return 6"),
        "loop in a function": work(double="def double(x):\n    while True: pass"),
        "loop on hidden input": work(double="def double(x):\n    while x > 3: pass\n    return 6"),
        "loop after the answer": work(double=f"{DOUBLE}\n{LOOP}"),
        "sleep": work(double=f"import time\ntime.sleep(999)\n{DOUBLE}"),
        "memory": work(double=f"{DOUBLE}\nheap = []\nwhile True: heap.append(b'x' * 10**7)"),
        "endless output": work(double=f"{DOUBLE}\nwhile True: print('x' * 1000)"),
        "much output": work(double="def double(x):\n    print('x' * 10**7)\n    return 2 * x"),
        "crash": work(double="import os\ndef double(x):\n    os._exit(1)"),
        "exit": work(double=f"{DOUBLE}\nexit()"),
        "input": work(double=f"{DOUBLE}\ninput()"),
        "syntax": work(double="def double(x)\n    return 2 * x"),
        "noisy": work(
            double="%time 1\nimport sys, warnings\ndef double(x):\n"
            "    warnings.warn('w'); print('x', file=sys.stderr)\n    return 2 * x"
        ),
        "duplicate answer": edited(work(), lambda cells: cells.insert(3, deepcopy(cells[2]))),
        "blank duplicate": edited(work(), lambda c: c.insert(3, deepcopy(group.release.cells[2]))),
        "duplicate test": edited(work(), lambda cells: cells.append(deepcopy(cells[3]))),
        "deleted test": edited(work(), lambda cells: cells.pop(3)),
        "deleted setup": edited(work(), lambda cells: cells.pop(1)),
        "deleted answer": edited(work(), lambda cells: cells.pop(2)),
        "retyped answer": edited(work(), lambda c: c.__setitem__(2, v4.new_code_cell(DOUBLE))),
        "test moved up": edited(work(), lambda cells: cells.insert(2, cells.pop(3))),
        "edited test": cheat,
        "answer as text": json.dumps(as_text).encode(),
        "no metadata": json.dumps(stripped).encode("utf-8-sig"),
        "essay below": edited(
            work(essay="YOUR ANSWER HERE"), lambda c: c.append(v4.new_markdown_cell("<b>Mine</b>"))
        ),
        "essay above": edited(
            work(essay="YOUR ANSWER HERE"),
            lambda cells: cells.insert(6, v4.new_markdown_cell("My essay.")),
        ),
        "essay at the top": edited(
            work(essay="YOUR ANSWER HERE"),
            lambda cells: cells.insert(0, v4.new_markdown_cell("My essay.")),
        ),
        "photo": photo,
        "mended below": edited(work(double=WRONG), lambda c: c.insert(4, v4.new_code_cell(DOUBLE))),
        "spoilt below": edited(work(), lambda cells: cells.append(v4.new_code_cell(WRONG))),
        "changed data": work(double=f"three = 4\n{DOUBLE}"),
        "corrupt": as_bytes(work())[:300],
        "empty": b"",
        "wrong notebook": v4.new_notebook(cells=[v4.new_code_cell(LOOP)]),
        "spy": work(double=spy, square="def square(x):\n    raise ValueError(seen)"),
    }


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    group = Class(tmp_path_factory.mktemp("class"))
    for name, content in batch(group).items():
        group.hand_in(f"{name}.ipynb", content)
    group.hand_in("renamed/Untitled (3).ipynb.txt", group.work())
    group.hand_in("zipped.zip", zipped({"work/sums.ipynb": as_bytes(group.work())}))
    group.hand_in("pdf.pdf", b"%PDF-1.7")
    group.hand_in("two files_9_assignsubmission_file/a.ipynb", group.work(essay="YOUR ANSWER HERE"))
    group.hand_in(
        "two files_9_assignsubmission_file/b.ipynb", group.work(square=SQUARE.replace("*", "+"))
    )
    (group.inbox / "nothing").mkdir()

    def contents():
        return {path: path.read_bytes() for path in group.inbox.rglob("*") if path.is_file()}

    before = contents()
    grades = group.grade()
    assert contents() == before
    assert len(grades) == len(group.rows()) == len(list(group.inbox.iterdir()))
    return group, grades


@pytest.mark.parametrize(
    ("student", "double", "square", "reason"),
    [
        ("good", 2, 3, ""),
        ("blank", 0, 0, "Not attempted"),
        ("hard coded", 0, 3, "passes the visible checks, but gives a wrong result"),
        ("loop in a function", 0, 3, "On a visible check, the code ran for over 2 seconds"),
        ("loop on hidden input", 0, 3, "On other inputs, the code ran for over 2 seconds"),
        ("loop after the answer", 2, 3, "Cell 3 ran for over 2 seconds"),
        ("sleep", 2, 3, "Cell 3 ran for over 2 seconds"),
        ("memory", 2, 3, "Cell 3 took over 400 MB"),
        ("endless output", 2, 3, "Cell 3 ran for over 2 seconds"),
        ("much output", 2, 3, "printed over 1,000,000"),
        ("crash", 0, 3, "made Python crash"),
        ("exit", 2, 3, "SystemExit"),
        ("input", 2, 3, "EOFError at cell 3, line 3"),
        ("syntax", 0, 3, "Cell 3 stopped with an error. SyntaxError at line 1"),
        ("noisy", 2, 3, ""),
        ("duplicate answer", 2, 3, "double_answer is there 2 times"),
        ("blank duplicate", 2, 3, "double_answer is there 2 times"),
        ("duplicate test", 2, 3, "double is there 2 times"),
        ("deleted test", 2, 3, "double was deleted, and has been put back"),
        ("deleted setup", 2, 3, "given was deleted, and has been put back"),
        ("deleted answer", 0, 3, "double_answer was not found"),
        ("retyped answer", 2, 3, ""),
        ("test moved up", 2, 3, ""),
        ("edited test", 2, 0, "square was edited"),
        ("answer as text", 2, 3, "turned into text"),
        ("no metadata", 2, 3, "essay was not found"),
        ("mended below", 2, 3, "Cell 5 answers double again"),
        ("spoilt below", 2, 3, "Cell 8 answers double again"),
        ("changed data", 2, 3, ""),
        ("corrupt", 0, 0, "is a damaged notebook"),
        ("empty", 0, 0, "is empty"),
        ("wrong notebook", 0, 0, "not this assignment"),
        ("renamed", 2, 3, "was read as a notebook"),
        ("zipped", 2, 3, ""),
        ("pdf", 0, 0, "is not a notebook"),
        ("nothing", 0, 0, "the folder is empty"),
        ("two files", 2, 3, "a.ipynb earns 5, b.ipynb earns 2"),
    ],
)
def test_each_gets_the_marks_it_earned_and_a_reason(graded, student, double, square, reason):
    grade = graded[1][student]
    assert (grade.points["double"], grade.points["square"]) == (double, square)
    said = " ".join([*grade.notes, *(mark.reason for mark in grade.result.marks.values())]).strip()
    assert reason in said if reason else said == ""


def test_a_written_answer_is_found_wherever_it_was_put(graded):
    answers = {name: grade.result.marks["essay"] for name, grade in graded[1].items()}
    assert answers["blank"].points == 0
    assert (answers["essay below"].points, answers["essay below"].answer) == (None, "<b>Mine</b>")
    for name in ("good", "no metadata", "two files", "essay above", "essay at the top"):
        assert answers[name].points is None and "My essay." in answers[name].answer


def test_feedback_reveals_no_hidden_test_and_no_model_answer(graded):
    group, grades = graded
    assert "ValueError at cell 5, line 2: [3]" in grades["spy"].result.marks["square"].detail
    pages = group.pages()
    assert SECRET not in pages and "model essay" not in pages
    assert "&lt;b&gt;Mine" in pages and "<b>Mine" not in pages
    assert '<img src="data:image/png;base64,AAAA"' in pages
    assert "<a " not in pages and "<i>" not in pages


def test_the_summary_puts_the_hardest_question_first_and_counts_reasons(graded):
    summary = (graded[0].out / "summary.html").read_text(encoding="utf-8")
    assert summary.index(">double<") < summary.index(">square<")
    assert ">1</strong> Not attempted." in summary and "</strong> There was no" not in summary
    assert "The model essay." in (graded[0].out / "written.html").read_text(encoding="utf-8")
