"""What counts, over many runs: later batches, old sheets, two markers and interruptions."""

import json
import random
import re
import shutil
from contextlib import suppress
from pathlib import Path

import openpyxl
import pytest
from filelock import FileLock
from learning_systems import Moodle, save
from quick_class import authors, quick_class, stated_marks

from course_tools.assignments import grading

STORED = Path(__file__).with_name("stored")


@pytest.fixture
def group(tmp_path, monkeypatch):
    group = quick_class(tmp_path, monkeypatch)
    group.main = group.batch(
        {"Ann.ipynb": group.notebook("ann", 40), "Bob.ipynb": group.notebook("bob", 0)}, as_zip=True
    )
    group.run(group.main)
    return group


def typing(group, rows, **by_student):
    """Save these rows with some cells changed, and grade."""
    group.save([row | by_student.get(row["student"], {}) for row in rows])
    return group.run(group.main)


def written(folder):
    return {
        path: path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file() and path.name != "ledger.json"
    }


def test_an_old_batch_changes_nothing_and_a_changed_mark_is_explained(group, capsys):
    late = group.batch({"late/Bob.ipynb": group.notebook("bob", 83)})
    assert group.run(late)["Bob"].total == 85
    assert "Bob: 2 is now 85: late/Bob.ipynb now counts." in capsys.readouterr().out
    before = written(group.out)
    assert group.run(group.main)["Bob"].total == 85
    assert written(group.out) == before
    assert "is now" not in capsys.readouterr().out


@pytest.mark.parametrize("name", ["Ann.pdf", "Ann.ipynb"])
def test_a_file_that_is_no_notebook_displaces_nothing(group, name):
    typing(group, group.rows(), Ann={"essay": "5"})
    grade = group.run(group.batch({name: b"%PDF-1.7"}))["Ann"]
    assert (grade.total, grade.notes) == (47, [f"The file {name} is not a notebook."])


def test_a_markers_old_copy_does_not_undo_a_later_mark(group, capsys):
    markers = group.rows()
    typing(group, markers, Ann={"essay": "1"})
    typing(group, group.rows(), Ann={"essay": "3"})
    grades = typing(group, markers, Ann={"essay": "1"}, Bob={"essay": "2"})
    assert [grade.points["essay"] for grade in grades.values()] == [3, 2]
    assert "Ann: an old copy of the sheet has 1 under essay" in capsys.readouterr().out


@pytest.mark.parametrize("was_typed", [False, True])
def test_a_sheet_left_open_can_put_a_mark_back(group, was_typed):
    column, start = ("essay", 4) if was_typed else ("square", 40)
    if was_typed:
        typing(group, group.rows(), Ann={"essay": "4"})
    left_open = group.rows()
    for mark in (2, start, 2, start):
        grade = typing(group, left_open, Ann={column: str(mark)}, Bob={"essay": "1"})["Ann"]
        assert grade.points[column] == mark
    assert grade.by_hand == ({"essay"} if was_typed else set())


def test_a_second_markers_untouched_cell_puts_nothing_back(group):
    handed_out = group.rows()
    typing(group, handed_out, Ann={"square": "20"})
    assert typing(group, handed_out, Bob={"essay": "1"})["Ann"].points["square"] == 20


def test_a_sheet_with_no_revisions_undoes_nothing(group):
    old = [{name: cell for name, cell in row.items() if name != "revision"} for row in group.rows()]
    typing(group, group.rows(), Ann={"essay": "3"})
    group.run(group.batch({"Bob.ipynb": group.notebook("bob", 83)}))
    assert [grade.total for grade in typing(group, old, Bob={"essay": "1"}).values()] == [45, 86]


def test_two_markers_who_disagree_get_a_message_once(group, capsys):
    handed_out = group.rows()
    typing(group, handed_out, Ann={"essay": "1"}, Bob={"essay": "2"})
    grades = typing(group, handed_out, Ann={"essay": "3"}, Bob={"essay": "2,0"})
    said = "Two copies of the sheet disagree on essay: '1' and then '3'. '3' counts."
    assert f"Ann: {said}" in capsys.readouterr().out
    assert (grades["Ann"].notes, grades["Bob"].notes) == ([said], [])
    assert "disagree" not in group.pages()
    assert typing(group, handed_out, Ann={"essay": "1"})["Ann"].points["essay"] == 3
    assert typing(group, group.rows(), Ann={"essay": "2"})["Ann"].notes == []


@pytest.mark.parametrize(("typed", "uploaded"), [("OK", 45), ("4", 46)])
def test_a_mark_for_an_older_essay_is_kept_but_not_uploaded(
    tmp_path, monkeypatch, capsys, typed, uploaded
):
    def hand_in(essay):
        return group.batch({"Ann_11_assignsubmission_file/a.ipynb": group.notebook(essay, 40)})

    group, moodle = quick_class(tmp_path, monkeypatch), Moodle({11: "Ann"}, most=97)
    group.main, marks = hand_in("first"), group.out / "upload" / "marks.csv"
    group.run(group.main, roster=save(tmp_path / "worksheet.csv", moodle.worksheet()))
    typing(group, group.rows(), Ann={"essay": "3"})
    assert marks.exists()
    before = group.rows()

    (grade,) = group.run(hand_in("second")).values()
    assert (grade.total, marks.exists()) == (45, False)
    assert "newer than its mark: 'Ann 11'" in capsys.readouterr().out
    assert "newer than the mark" in (group.out / "written.html").read_text(encoding="utf-8")
    typing(group, before, Ann={"essay": "ok"})  # That marker has not seen the second essay.
    assert not marks.exists()

    typing(group, group.rows(), Ann={"essay": typed})
    moodle.import_grades(marks)
    assert moodle.grades == {11: uploaded}
    assert group.rows()[0]["essay"] == str(uploaded - 42)


def test_a_mistyped_student_gets_a_suggestion(group):
    with pytest.raises(ValueError, match=r"Do you mean 'Ann'\?"):
        group.run(group.main, regrade=["Anne"])


def test_marks_saved_beside_the_sheet_are_read_once_or_refused(group):
    book, rows = openpyxl.Workbook(), group.rows()
    for cells in [rows[0].keys(), (rows[0] | {"essay": 4}).values()]:
        book.active.append(list(cells))
    book.save(group.out / "grades.xlsx")
    assert group.run(group.main)["Ann"].points["essay"] == 4
    assert typing(group, group.rows(), Ann={"essay": "5"})["Ann"].points["essay"] == 5
    (group.out / "grades.ods").write_bytes(b"PK")
    with pytest.raises(ValueError, match="Save it as CSV or xlsx"):
        group.run(group.main)


def test_removing_a_student_who_is_in_the_batch(group, capsys):
    assert list(typing(group, group.rows(), Bob={"total": "remove", "essay": "3"})) == ["Ann"]
    assert "Bob was removed" in capsys.readouterr().out
    assert group.run(group.batch({"Bob.ipynb": group.notebook("bob", 9)}))["Bob"].total == 14


def test_a_total_is_never_below_zero(group):
    assert typing(group, group.rows(), Bob={"adjustment": "-10"})["Bob"].total == 0
    assert "<strong>0 out of" in group.pages()


def test_one_student_is_regraded_from_the_stored_notebook(group, monkeypatch):
    ran = []
    monkeypatch.setattr(grading, "grade_notebook", lambda *a: ran.append(a) or stated_marks(*a))
    group.run(group.batch({"Ann.ipynb": group.notebook("ann", 40)}), regrade=["bob"])
    assert [stated_marks(*each).marks["essay"].answer for each in ran] == ["Essay by <bob>."]
    with pytest.raises(ValueError, match="nobody's name or id"):
        group.run(group.main, regrade=["Cy"])


def test_a_fault_of_the_machine_leaves_the_earlier_marks(group, monkeypatch):
    monkeypatch.setattr(grading, "grade_notebook", lambda *_: 1 / 0)
    grade = group.run(group.main, regrade=["Ann"])["Ann"]
    assert (grade.total, "Grading failed" in grade.notes[0]) == (42, True)


def test_a_second_run_at_the_same_time_is_refused(group):
    with FileLock(group.out / ".grading" / "lock"), pytest.raises(ValueError, match="Another run"):
        group.run(group.main)


@pytest.mark.parametrize("version", [1, 2])
def test_stored_grades_open_whole_and_go_on(group, version):
    shutil.rmtree(group.out)
    shutil.copytree(STORED / f"grades_format_{version}", group.out)
    stored, before = group.rows()[0], group.rows()
    for _ in range(2):
        grade = group.run(group.main)["张伟 7"]
        assert (grade.points, grade.total) == ({"double": 2, "square": 0, "essay": 4.5}, 5.5)
        assert (grade.comment, group.rows()[-1]["seat"]) == ("很好", "12")
    assert typing(group, group.rows(), 张伟={"essay": "3"})["张伟 7"].total == 4
    first_copy = [stored | {"revision": "1", "total": "", "notes": ""}]
    for old in (before, first_copy):
        assert typing(group, old, 张伟={"seat": "14"})["张伟 7"].total == 4
    later = group.batch({"张伟_7_assignsubmission_file/a.ipynb": group.notebook("wei", 50)})
    assert group.run(later)["张伟 7"].total == 54


def test_a_student_who_had_no_notebook_in_format_1_is_still_counted_as_absent(group):
    shutil.rmtree(group.out)
    shutil.copytree(STORED / "grades_format_1", group.out)
    (path,) = group.out.glob(".grading/result-*.json")
    stored = json.loads(path.read_bytes())
    nothing = {"points": 0, "reason": "There was no notebook to grade.", "detail": "", "answer": ""}
    path.write_text(json.dumps(stored | {"marks": dict.fromkeys(stored["marks"], nothing)}))
    grades = group.run(group.main)
    assert not any(mark.has_notebook for mark in grades["张伟 7"].result.marks.values())
    assert all(mark.has_notebook for mark in grades["Ann"].result.marks.values())


PEOPLE = [
    (f"20210{n:02}", name)
    for n, name in enumerate(["张伟", "张伟", "李娜", "Ann Lee", "Ann Lee", "Bob"])
]
LAYOUTS = [
    "{name}_{number}_assignsubmission_file/sums.ipynb",
    "mon/{name}_{number}_assignsubmission_file/{id}.ipynb",
    "{short}_{number}_{serial}_sums.ipynb",
    "late/{name}({id}).ipynb",
    "hw_1_{id}_{name}.ipynb",
    "tue/{id}/sums/sums.ipynb",
    "tue/{name} {id}.ipynb",
    "{id}/Untitled.ipynb",
    "sums.ipynb",
    "late/sums ({number_in_class}).ipynb",
]


class Term:
    """Random events, beside a plain record of what each student and marker really did."""

    def __init__(self, group, rng, monkeypatch):
        self.group, self.rng, self.monkeypatch = group, rng, monkeypatch
        self.batches, self.copies, self.handed_in, self.typed = [], [], {}, {}
        has_roster = rng.random() < 0.5
        self.options = {"roster": group.roster(*map(",".join, PEOPLE))} if has_roster else {}

    def new_batch(self):
        files, rng = {}, self.rng
        layout = rng.choice(LAYOUTS)
        for n, (number, name) in rng.sample(list(enumerate(PEOPLE)), rng.randint(1, len(PEOPLE))):
            serial = len(self.handed_in) + 1
            path = (layout if rng.random() < 0.7 else rng.choice(LAYOUTS)).format(
                name=name,
                short=name.replace(" ", "").lower(),
                id=number,
                number=300 + n,
                number_in_class=n,
                serial=9000 + serial,
            )
            if path not in files and rng.random() < 0.15:
                files[path.replace(".ipynb", ".pdf")] = b"%PDF" + number.encode()
            elif path not in files:
                self.handed_in[serial] = (number, path, points := rng.randrange(91))
                files[path] = self.group.notebook(f"{number} {serial}", points)
        self.batches.append(self.group.batch(files, as_zip=rng.random() < 0.5))
        return self.batches[-1]

    def type_a_mark(self):
        """Into the present sheet or an old copy, which then stays in its marker's hands."""
        rows = self.rng.choice([self.group.rows(), *self.copies[-3:]])
        # No two marks are alike, so that each can be followed.
        mark = f"{(len(self.copies) + 1) / 8:g}"
        if row := self.rng.choice(rows or [None]):
            row["essay"] = self.typed[f"{row['student']} {row['id']}".strip().lstrip("'")] = mark
            self.copies.append(rows)
            self.group.save(rows)

    def run(self, batch):
        """Half of the runs are first cut short, at a random write."""
        if self.rng.random() < 0.5:
            left, replace = [self.rng.randrange(12)], Path.replace

            def interrupted(path, target):
                left[0] -= 1
                if left[0] < 0:
                    raise KeyboardInterrupt
                return replace(path, target)

            with self.monkeypatch.context() as patch, suppress(KeyboardInterrupt):
                patch.setattr(Path, "replace", interrupted)
                self.group.run(batch, **self.options)
        return self.group.run(batch, **self.options)

    def step(self):
        event = self.rng.choice(["batch", "old batch", "type", "type", "old sheet"])
        if event == "batch" or not self.batches:
            return self.run(self.new_batch())
        if event == "type":
            self.type_a_mark()
        elif event == "old sheet" and self.copies:
            self.group.save(self.rng.choice(self.copies))
        return self.run(self.rng.choice(self.batches))

    def require_nothing_lost_or_mixed(self, grades):
        placed = []
        for name, grade in grades.items():
            serials = [int(author.split()[1]) for author in authors(grade)]
            owners = {self.handed_in[serial][0] for serial in serials}
            assert len(owners) <= 1, (name, [self.handed_in[serial] for serial in serials])
            assert not self.options or owners <= {grade.student.id}
            assert grade.points["square"] == max((self.handed_in[s][2] for s in serials), default=0)
            placed += serials
        assert len(placed) == len(set(placed))
        unplaced = sorted(path for n, (_, path, _) in self.handed_in.items() if n not in placed)
        assert unplaced == [path for path in self.group.waiting() if path.endswith(".ipynb")]
        assert {n: f"{g.points['essay']:g}" for n, g in grades.items() if g.by_hand} == self.typed
        for page in (self.group.out / "feedback").glob("*.html"):
            assert len(set(re.findall(r"Essay by &lt;(\d+)", page.read_text("utf-8")))) <= 1


@pytest.mark.parametrize("seed", range(30))
@pytest.mark.slow
def test_nobody_is_lost_or_merged_and_no_typed_mark_vanishes(tmp_path, monkeypatch, seed):
    term = Term(quick_class(tmp_path, monkeypatch), random.Random(seed), monkeypatch)
    for _ in range(14):
        term.require_nothing_lost_or_mixed(term.step())
