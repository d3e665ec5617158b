"""What the marker sees of an essay, a plot or a task, from the notebook to the page."""

import base64
import tarfile
from copy import deepcopy
from functools import cache

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat import v4
from notebook_files import ROOT
from submissions import BUNDLED, as_bytes, cell, filled, marked

from course_tools.assignments.answer_html import answer_html
from course_tools.assignments.assignment import load_assignment
from course_tools.assignments.cells import read_cells, recognise, similarity
from course_tools.assignments.limits import Limits
from course_tools.assignments.results import grade_notebook, running
from course_tools.assignments.sandbox import NoSandbox
from course_tools.assignments.written_answers import model_answers, written_answer
from course_utils import load_asia

PNG = "data:image/png;base64,QUJD"


@pytest.fixture(scope="module")
def assignment(tmp_path_factory):
    task = marked(v4.new_markdown_cell("Explore the data."), "task", 4)
    task.metadata.nbgrader.update(grade=False, task=True)
    plot = v4.new_code_cell("### BEGIN SOLUTION\n# Two axes\nplot(a*b*c)\n### END SOLUTION")
    plot.outputs = [v4.new_output("display_data", {"image/png": "QUJD"})]
    cells = [
        marked(v4.new_markdown_cell("### Question 1"), "first"),
        marked(plot, "plot", 3, solution=True),
        task,
        marked(v4.new_markdown_cell("Why?"), "why"),
        marked(v4.new_markdown_cell("Because."), "essay", 5, solution=True),
        marked(v4.new_markdown_cell("And then?"), "then"),
        marked(v4.new_markdown_cell("Next."), "second", 5, solution=True),
    ]
    course = tmp_path_factory.mktemp("course")
    (course / "source" / "hand").mkdir(parents=True)
    kernel = {"kernelspec": {"name": "python3", "language": "python", "display_name": "Python 3"}}
    nbformat.write(v4.new_notebook(cells=cells, metadata=kernel), course / "source/hand/hand.ipynb")
    return load_assignment("hand", course)


@pytest.fixture
def paper(assignment):
    return assignment.papers[0]


def html(markdown):
    return BeautifulSoup(answer_html(markdown), "html.parser")


def seen(notebook, name, paper):
    cells = read_cells(as_bytes(notebook))
    copies = recognise(cells, paper).get(name, [])
    return html(written_answer(cell(paper.release, name), copies, cells, paper))


def addresses(page):
    return [image["src"] for image in page.select("img")]


def with_outputs(paper, *outputs):
    notebook = filled(paper.release, plot="plot()")
    cell(notebook, "plot").outputs = [nbformat.from_dict(output) for output in outputs]
    return seen(notebook, "plot", paper)


def display(forms):
    return {"output_type": "display_data", "data": forms, "metadata": {}}


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("b.png", '<img src="attachment:b.png">'),
        ("b.png", "<div>\n\n    <IMG alt='a > b'\n src='attachment:b.png' width=300 />\n</div>"),
        ("b.png", "<img src=attachment:b.png>"),
        ("b.png", '![tree](attachment:b.png "My tree (first try)")'),
        ("b.png", "![tree][1]\n\n[1]: attachment:b.png"),
        ("b.png", "![a [rough] tree](attachment:b.png)"),
        ("b.png", "It costs $ ![tree](attachment:b.png) $"),
        ("b.png", "| a |\n|---|\n| ![tree](attachment:b.png) |"),
        ("my tree.png", "![tree](attachment:my%20tree.png)"),
        ("my tree.png", "![tree](attachment:my tree.png)"),
        ("my tree.png", "![tree](<attachment:my tree.png>)"),
        ("image (1).png", "![image (1).png](attachment:image (1).png)"),
        ("树.png", "![树](attachment:%E6%A0%91.png)"),
        ("deleted.png", f"![As Colab pastes it]({PNG})"),
        ("deleted.png", f'<img src="{PNG}">'),
    ],
)
def test_a_pasted_picture_is_shown_once(paper, name, text):
    notebook = filled(paper.release, essay=f"Before.\n\n{text}\n\nAfter.")
    cell(notebook, "essay")["attachments"] = {
        "damaged": {"image/png": 7},
        name: {"image/png": "QU\nJD\n", "text/plain": "A"},
    }
    page = seen(notebook, "essay", paper)
    assert addresses(page) == [PNG]
    assert "Before." in page.text and "After." in page.text and "QUJD" not in page.text


def test_pictures_keep_their_places_and_cannot_be_multiplied_without_end(paper):
    text = "![](attachment:b.png) ![](attachment:a.png) " * 100
    notebook = filled(paper.release, essay=text)
    forms = {"a.png": {"image/png": "QUJD"}, "b.png": {"image/jpeg": "Qg=="}}
    cell(notebook, "essay")["attachments"] = forms
    assert addresses(seen(notebook, "essay", paper)) == ["data:image/jpeg;base64,Qg==", PNG] * 3


def test_a_code_cell_is_shown_with_all_that_it_printed_and_drew(paper):
    page = with_outputs(
        paper,
        {"output_type": "stream", "name": "stdout", "text": "~~~~~~\n<b>0.3*2*2</b>\n"},
        display({"image/png": "QUJD\n", "text/plain": "<Figure size 640x480>"}),
        display({"text/html": "<table><td>7</table>", "text/plain": "   n\n0  7"}),
        display({"text/html": "<i>Mine</i><script>x</script>", "text/plain": "<HTML object>"}),
        display({"text/latex": "$x^2$", "text/plain": "x**2"}),
        display({"application/vnd.plotly.v1+json": {"data": []}}),
        {"output_type": "error", "ename": "KeyError", "evalue": "'a'", "traceback": []},
    )
    blocks = [block.text.rstrip() for block in page.select("pre")]
    assert blocks == ["plot()", "~~~~~~\n<b>0.3*2*2</b>", "   n\n0  7", "Mine", "KeyError: 'a'"]
    assert addresses(page) == [PNG] and page.msup and "only in the notebook" in page.text


def test_vector_pictures_are_shown_and_so_are_the_courses_own(paper):
    svg = '<svg xmlns="http://www.w3.org/2000/svg"><text>50%</text></svg>'
    own = load_asia()._repr_html_()
    page = with_outputs(paper, display({"image/svg+xml": svg}), display({"text/html": own}))
    plain, asia = (base64.b64decode(src.split(",")[1]).decode() for src in addresses(page))
    assert plain == svg and asia.startswith("<svg") and "x-ray" in asia


def test_long_or_damaged_output_hides_nothing_else(paper):
    long = {"output_type": "stream", "name": "stdout", "text": "step\n" * 10**5 + "done"}
    page = with_outputs(paper, long, display({"text/plain": 7}), display({"image/png": "QUJD"}))
    assert addresses(page) == [PNG] and "done" in page.text and len(page.text) < 4000


def test_the_model_answer_keeps_its_code_and_its_plot(paper):
    page = html(model_answers(paper)["plot"])
    assert "# Two axes\nplot(a*b*c)" in page.pre.text and addresses(page) == [PNG]


def test_a_stray_note_is_marked_as_found_elsewhere(paper):
    notebook = filled(paper.release, second="My second answer.")
    notebook.cells.insert(0, v4.new_markdown_cell("Ask about this."))
    notebook.cells.append(v4.new_markdown_cell("More of the second."))
    page = seen(notebook, "essay", paper)
    blank, place, stray = (part.text.strip() for part in page.select("p"))
    assert "answer cell is blank" in blank and place == "Found elsewhere, in cell 1:"
    assert stray == "Ask about this." and len(page.select(".note")) == 2
    assert seen(notebook, "second", paper).text == "My second answer.\nMore of the second.\n"


def test_an_answer_typed_into_the_question_is_found(paper):
    page = seen(filled(paper.release, why="Why?\n\nMy reason."), "essay", paper)
    assert "in cell 4" in page.text and page.select("p")[-1].text == "My reason."


def test_a_task_shows_the_work_below_it_and_is_never_given_0_unread(assignment, paper):
    notebook = filled(paper.release, essay="My essay.")
    drawn = v4.new_code_cell(
        "1 + 1", outputs=[v4.new_output("display_data", {"image/png": "QUJD"})]
    )
    notebook.cells[3:3] = [drawn, v4.new_markdown_cell("It is skewed.")]
    with running(assignment, NoSandbox(), Limits(20, 2000)) as runner:
        done, blank = (
            grade_notebook(read_cells(as_bytes(work)), paper, runner).marks
            for work in (notebook, paper.release)
        )
    page = html(done["task"].answer)
    assert addresses(page) == [PNG] and "skewed" in page.text and "essay" not in page.text
    assert done["task"].points is None and blank["task"].points is None
    assert "Nothing was added below this task" in blank["task"].plain_answer
    assert blank["essay"].points == blank["plot"].points == 0


@cache
def bundled_papers():
    names = sorted(path.name for path in (BUNDLED / "source").iterdir())
    return [load_assignment(name, BUNDLED).papers[0] for name in names]


@pytest.mark.parametrize("name", ["probability", "naive_bayes", "text", "networks", "capstone"])
def test_a_copy_handed_out_by_version_0_1_0_is_recognised(name):
    with tarfile.open(ROOT / "tests" / "stored" / "handouts_0.1.0.tar.xz") as stored:
        handout = nbformat.reads(stored.extractfile(f"{name}.ipynb").read().decode(), as_version=4)
    stripped = deepcopy(handout)
    for each in stripped.cells:
        each.metadata.clear()
    for notebook in (handout, stripped):
        cells = read_cells(as_bytes(notebook))
        paper = max(bundled_papers(), key=lambda paper: similarity(cells, paper))
        assert paper.name == f"{name}.ipynb" and similarity(cells, paper) > 0.8
        for key, question in paper.questions.items():
            assert not question.is_written or seen(notebook, key, paper).text == ""
