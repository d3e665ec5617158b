"""`bayes-workbook progress`: what a class hands in, and what the lecturer is shown."""

import csv
import io
import json
import random
import shutil
import subprocess
import sys
import zipfile
from collections import Counter

import nbformat
import pytest
from bs4 import BeautifulSoup
from IPython import InteractiveShell
from IPython.utils.capture import capture_output
from learning_systems import Canvas, Moodle, save
from notebook_files import ROOT
from playwright.sync_api import sync_playwright

from course_tools import main
from course_tools.chromium import find_chromium
from course_tools.classroom import submitted_files
from course_utils.exercises.catalogue import catalogue, misconceptions
from course_utils.language import LANGUAGES, speaking

RECORD, CHAPTER = "bayes-progress.jsonl", "03_bayes_theorem.ipynb"
UNTOUCHED = (ROOT / "notebooks" / CHAPTER).read_bytes()


def record(*entries, day=1):
    """An entry is 'problem status' or 'problem status misconception'."""
    lines = []
    for n, entry in enumerate(entries):
        problem, status, code, *_ = *entry.split(" "), ""
        time = f"2026-03-{day:02}T10:{n // 60:02}:{n % 60:02}+00:00"
        line = {"format": 1, "time": time, "problem": problem, "status": status}
        lines.append("\n" + json.dumps(line | {"misconception": code}))
    return "".join(lines).encode()


def notebook(*entries):
    outputs = []
    for entry in entries:
        verdict = dict(
            zip(["problem", "status", "misconception"], [*entry.split(), ""], strict=False)
        )
        outputs.append({"output_type": "display_data", "metadata": {"bayes_workbook": verdict}})
    return json.dumps({"cells": [{"cell_type": "code", "outputs": outputs}]}).encode()


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


class Report:
    def __init__(self, folder):
        self.folder, self.inbox, self.out = folder, folder / "inbox", folder / "out"

    def run(self, files, *options, roster=None):
        shutil.rmtree(self.inbox, ignore_errors=True)
        for name, content in files.items():
            (self.inbox / name).parent.mkdir(parents=True, exist_ok=True)
            (self.inbox / name).write_bytes(content)
        if roster:
            options += ("--roster", save(self.folder / "roster.csv", roster))
        main(["progress", str(self.inbox), str(self.out), *map(str, options)])
        return self

    def sheet(self, name):
        with (self.out / f"progress-{name}.csv").open(encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def by_student(self, value):
        return {
            f"{row['student']} {row['id']}".strip(): value(row) for row in self.sheet("students")
        }

    @property
    def right(self):
        """Each student's exercises that are right."""
        return self.by_student(lambda row: " ".join(key[9:] for key in row if row[key] == "right"))

    @property
    def notes(self):
        return self.by_student(lambda row: row["notes"])

    @property
    def page(self):
        return BeautifulSoup((self.out / "progress.html").read_bytes(), "html.parser")

    @property
    def unclaimed(self):
        return [cell.text for cell in self.page.select("#unclaimed ~ table tbody th")]

    def give(self, owners):
        rows = [row | {"give to": owners.get(row["file"], "")} for row in self.sheet("files")]
        save(self.out / "progress-files.csv", [list(rows[0]), *(row.values() for row in rows)])

    def contents(self):
        return {path: path.read_bytes() for path in self.out.rglob("*") if path.is_file()}


@pytest.fixture
def report(tmp_path):
    return Report(tmp_path)


ONE, TWO, THREE = (record(f"3.{n} right", day=n) for n in (1, 2, 3))
ROSTER = [["id", "name"], ["2021001", "Ann Lee"], ["1", "张伟"], ["2", "张伟"], ["3", "Progress"]]


def large_class(size=120):
    """Each student's entries. Students stop at different places, and some read solutions."""
    chance, codes, found = random.Random(1), list(misconceptions()), {}
    exercises = list(catalogue())
    for n in range(size):
        entries = found[
            f"{chance.choice(['Ann Lee', '张伟', 'Maximiliana Featherstonehaugh'])}_{n + 1000}"
        ] = []
        for place, key in enumerate(exercises[: chance.randint(5, len(exercises) + 20)]):
            if chance.random() < place % 7 / 10:
                entries.append(f"{key} mistake {codes[(place + chance.randrange(2)) % len(codes)]}")
            entries += [f"{key} solution"] * (chance.random() < 0.1)
            entries += [f"{key} right"] * (chance.random() < 0.9)
    return found


def as_moodle(students):
    return {f"{who}_assignsubmission_file/{RECORD}": record(*e) for who, e in students.items()}


def test_every_total_agrees_with_a_direct_count(report):
    students = large_class(15)
    report.run(as_moodle(students))
    expected = Counter()
    for entries in students.values():
        for key in catalogue():
            is_wrong = any(entry.startswith(f"{key} mistake") for entry in entries)
            expected[key, "went wrong"] += is_wrong and key != "0.1"
            if f"{key} right" in entries:
                expected[
                    key, "right after solution" if f"{key} solution" in entries else "right"
                ] += 1
            else:
                expected[key, "not yet right"] += is_wrong
    standings = ["right", "right after solution", "not yet right"]
    for row in report.sheet("exercises"):
        for column in ["went wrong", *standings]:
            assert int(row[column]) == expected[row["exercise"].split()[1], column]
    for sheet in ("students", "chapters"):
        for column in standings:
            total = sum(count for (_, kind), count in expected.items() if kind == column)
            assert sum(int(row[column]) for row in report.sheet(sheet)) == total
    made = Counter(
        c for e in students.values() for c in {x.split()[2] for x in e if "mistake" in x}
    )
    assert {row["code"]: int(row["students"]) for row in report.sheet("misconceptions")} == made
    signs = Counter(cell.text for cell in report.page.select("details td"))
    for sign, column in zip("✓○✗", standings, strict=True):
        assert signs[sign] == sum(count for (_, kind), count in expected.items() if kind == column)


def test_a_misconception_counts_students_and_names_its_section(report, capsys):
    keen = [f"3.2-000000{n} mistake turned-round" for n in range(5)]
    odds = "3.3 mistake odds-for-probability"
    asked_for = "0.1 mistake percentage"
    report.run({f"ann/{RECORD}": record(*keen, odds), f"bob/{RECORD}": record(odds, asked_for)})
    first, second = report.sheet("misconceptions")
    assert (first["misconception"], first["students"]) == ("Odds taken for a probability", "2")
    assert first["section"] == "Chapter 03 · Bayes' theorem › Odds"
    assert (second["students"], second["made in"]) == ("1", "exercise 3.2 (1)")
    hardest = report.page.select_one("#hardest ~ table")
    assert [name.text.split()[0] for name in hardest.select("b")] == ["3.3", "3.2"]
    for text in (report.page.text, capsys.readouterr().out):
        assert "self-reported" in text and "not fit for marks" in text


def test_a_chapter_is_finished_when_every_exercise_is_right(report):
    files = {
        "ann.jsonl": record("0.1 solution", "0.1 right", "0.2 right", "0.3 right"),
        "bob.jsonl": record("0.1 right", "0.2 right", "0.3 wrong"),
        "cat.jsonl": ONE,
    }
    first = report.run(files).sheet("chapters")[0]
    assert (first["students who began"], first["students who finished"]) == ("2", "1")


@pytest.mark.parametrize(
    "files",
    [
        {f"ann/{RECORD}": ONE, "ann/bayes-progress (1).jsonl": TWO, f"bob/{RECORD}": THREE},
        {"week 2/ann.txt": ONE + TWO, "week 2/bob_bayes-progress.jsonl.txt": THREE},
        {"ann": (ONE + TWO).decode().encode("utf-16"), "bob.txt": b"\xef\xbb\xbf" + THREE},
        {f"ann/{RECORD}": ONE, f"ann/Copy of {CHAPTER}": notebook("3.2 right"), "bob.jsonl": THREE},
        {
            "ann.zip": zipped(
                {
                    f"my-workbook/{RECORD}": ONE + TWO,
                    f"my-workbook/{CHAPTER}": notebook("3.1 right"),
                    "my-workbook/scratch.ipynb": notebook("3.2 right"),
                    "my-workbook/04_naive_bayes.ipynb": UNTOUCHED,
                    f"my-workbook/backup/2026-03-01_101010_x/{CHAPTER}": notebook("3.4 right"),
                    "tests/stored/bayes-progress_1.jsonl": THREE,
                    "my-workbook/exercises/chapter_03.py": b"@exercise(\nraise SystemExit",
                }
            ),
            f"bob_{CHAPTER}": notebook("3.3 right"),
        },
    ],
    ids=range(5),
)
def test_layouts_without_a_roster(report, files):
    assert report.run(files).right == {"ann": "3.1 3.2", "bob": "3.3"}
    assert report.unclaimed == []
    assert "damaged" not in report.page.text


def test_moodle_with_namesakes_two_machines_and_an_absent_student(report):
    files = {
        f"张伟_11_assignsubmission_file/{RECORD}": ONE,
        "张伟_11_assignsubmission_file/laptop.txt": TWO,
        f"张伟_12_assignsubmission_file_{RECORD}": THREE,
    }
    there = {"张伟 11": "3.1 3.2", "张伟 12": "3.3"}
    assert report.run({"download.zip": zipped(files)}).right == there
    report.run(files, roster=Moodle({11: "张伟", 12: "张伟", 13: "Zed Wu"}).worksheet())
    assert report.right == there | {"Zed Wu 13": ""}
    assert "Zed Wu" in report.page.select_one("#absent + ul").text
    assert report.by_student(lambda row: row["right"])["Zed Wu 13"] == ""


def test_canvas(report):
    files = {
        f"leeann_11_901_{RECORD}": ONE,
        "leeann_11_902_bayes-progress-1.jsonl": TWO,
        "raybob_LATE_12_903_my-workbook.zip": zipped({RECORD: THREE, f"old/{RECORD}": ONE}),
    }
    assert report.run(files).right == {"leeann 11": "3.1 3.2", "raybob 12": "3.1 3.3"}
    roster = Canvas({11: "Lee, Ann", 12: "Ray, Bob"}, {}).export()
    assert report.run(files, roster=roster).right == {
        "Lee, Ann 11": "3.1 3.2",
        "Ray, Bob 12": "3.1 3.3",
    }


@pytest.mark.parametrize("roster", [None, ROSTER], ids=["no roster", "roster"])
def test_the_name_that_every_file_has_is_no_student(report, roster):
    names = [
        RECORD,
        "bayes-progress (1).jsonl",
        "bayes-progress (101).jsonl",
        "Bayes_Progress 2.txt",
    ]
    names += [f"{RECORD}.txt", f"my-workbook/{RECORD}", "bayes-progress 2026-03-01.jsonl"]
    files = {name: record("3.1 right", day=n) for n, name in enumerate(names, 1)}
    files |= dict.fromkeys([CHAPTER, f"Copy of {CHAPTER}"], notebook("3.2 right"))
    report.run(files, roster=roster)
    assert not any(report.right.values())
    assert len(report.right) == (4 if roster else 0)
    assert sorted(report.unclaimed) == sorted(files)


def test_a_roster_joins_a_students_records_but_does_not_choose_between_namesakes(report):
    files = {
        f"Ann Lee/laptop/{RECORD}": ONE,
        f"Ann Lee/library/{RECORD}": TWO,
        "张伟/bayes-progress (1).jsonl": THREE,
        f"Progress/{RECORD}": THREE,
    }
    report.run(files, roster=ROSTER)
    assert report.right == {
        "Ann Lee 2021001": "3.1 3.2",
        "张伟 1": "",
        "张伟 2": "",
        "Progress 3": "3.3",
    }
    assert report.unclaimed == ["张伟/bayes-progress (1).jsonl"]
    assert "may be this student's" in report.notes["张伟 2"]


@pytest.mark.parametrize(
    "names",
    [
        ("张伟.jsonl", "张伟 (1).jsonl"),
        ("mon/ann.jsonl", "mon/bob.jsonl"),
        (f"wei/{RECORD}", f"wei (1)/{RECORD}"),
    ],
)
def test_records_that_may_be_two_students_are_not_joined(report, names):
    report.run({names[0]: ONE, names[1]: TWO, "cat.jsonl": THREE})
    assert report.right == {"cat": "3.3"}
    assert sorted(report.unclaimed) == sorted(names)


def test_a_folder_of_downloads_is_not_one_student(report):
    files = {f"downloads/{RECORD}": ONE, "downloads/bayes-progress (1).jsonl": TWO}
    assert report.run(files).right == {}
    assert sorted(report.unclaimed) == sorted(files)


def test_the_lecturers_choice_of_owner_lasts_and_stays_with_its_file(report, capsys):
    files = {RECORD: ONE, "bayes-progress (1).jsonl": TWO}
    report.run(files, roster=ROSTER).give({RECORD: "2021001", "bayes-progress (1).jsonl": "ignore"})
    assert report.run(files, roster=ROSTER).right["Ann Lee 2021001"] == "3.1"
    assert report.run({RECORD: THREE}, roster=ROSTER).unclaimed == [RECORD]
    assert report.run(files, roster=ROSTER).unclaimed == []
    report.give({RECORD: "Anne"})
    before = report.contents()
    with pytest.raises(SystemExit):
        report.run(files, roster=ROSTER)
    assert "'Anne', which is nobody's name" in capsys.readouterr().err
    assert report.contents() == before


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_verdicts_that_check_shows_are_read_from_a_saved_notebook(report, language):
    shell = InteractiveShell.instance()
    try:
        with speaking(language), capture_output() as shown:
            shell.run_cell("from course_utils import check; check('3.2', 0.9); check('0.1', 0.25);")
    finally:
        InteractiveShell.clear_instance()
    outputs = [
        nbformat.v4.new_output("display_data", o.data, metadata=o.metadata) for o in shown.outputs
    ]
    saved = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(outputs=outputs)])
    assert report.run({"ann.ipynb": nbformat.writes(saved).encode()}).right == {"ann": "0.1"}
    assert [row["code"] for row in report.sheet("misconceptions")] == ["turned-round"]
    assert "come from the notebooks" in report.notes["ann"]


def test_a_solution_that_was_read_counts_on_every_machine(report):
    files = {
        "ann/bayes-progress (1).jsonl": record("3.1 right", day=2),
        f"ann/{RECORD}": record("3.1 solution", "3.2 solution", "3.2 right"),
        f"ann/{CHAPTER}": notebook("3.2 right"),
    }
    (row,) = report.run(files, roster=[["name"], ["Ann"]]).sheet("students")
    assert (row["right"], row["right after solution"], row["last active"]) == (
        "0",
        "2",
        "2026-03-02",
    )


def test_nothing_is_dropped_in_silence(report, monkeypatch, capsys):
    monkeypatch.setattr(submitted_files, "MAX_MEGABYTES", 1)
    cases = {
        "cut.jsonl": (ONE + TWO[:-9] + record("3.3 odd"), "damaged, and were left out: 2"),
        "later.jsonl": (TWO.replace(b'"format": 1', b'"format": 2'), "later version"),
        "empty.jsonl": (b"", "empty"),
        "huge.jsonl": (b" " * 2 * 10**6, "over the limit of 1 MB"),
        "ids.jsonl": (record("77.1 mistake no-such-code"), "'77.1'"),
        "idle.ipynb": (UNTOUCHED, "hold no verdicts"),
        "torn.ipynb": (UNTOUCHED[:2000], "damaged notebook"),
        "long.ipynb": (json.dumps({"cells": [{}] * 1001}).encode(), "1,000 cells"),
        "packed.zip": (zipped({RECORD: ONE})[:-30], "zip is damaged"),
        "printed.pdf": (b"%PDF", "'printed.pdf'"),
        "twin.jsonl": (THREE, "also handed in by 'other'"),
        "other.jsonl": (THREE, "also handed in by 'twin'"),
    }
    report.run({name: content for name, (content, _) in cases.items()})
    notes, page = report.notes, report.page.text
    for name, (_, words) in cases.items():
        assert words in notes[name.partition(".")[0]] and words in page, name
    assert report.right["cut"] == "3.1"
    assert report.sheet("exercises")[-1]["exercise"] == "exercise 77.1"
    assert "'77.1', 'no-such-code'" in capsys.readouterr().out


def test_a_lecturers_own_exercises_and_misconceptions(report, tmp_path, capsys):
    files, own = {"ann.jsonl": record("extra.1 mistake mine")}, tmp_path / "own" / "exercises"
    own.mkdir(parents=True)
    with pytest.raises(SystemExit):
        report.run(files, "--course", own.parent)
    assert "no exercises in" in capsys.readouterr().err
    (own / "misconceptions.toml").write_text('[mine]\ntitle = "My own"\nfeedback = "No."')
    (own / "chapter_extra.py").write_text(
        "from course_utils.exercises import Count, exercise\n"
        '@exercise("extra.1", "Taxis")\ndef taxis(): return Count(1)'
    )
    page = report.run(files, "--course", own.parent).page.text
    assert "extra.1 Taxis" in page and "My own" in page and "not in the course" not in page


def test_students_text_stays_text(report):
    files = {
        "=1+1_5_assignsubmission_file/<b>.jsonl": record("<script>x</script> mistake =2+2\ud800")
        + b"\n?",
        "<img src=x>_6_assignsubmission_file/a.jsonl": ONE,
    }
    report.run({"all.zip": zipped(files)})
    assert report.page.select("script, img") == []
    assert "<img src=x>" in report.page.text and "<b>.jsonl" in report.page.text
    for name in ("students", "files", "exercises", "misconceptions"):
        assert not [
            cell for row in report.sheet(name) for cell in row.values() if cell.startswith("=")
        ]


def test_a_second_run_replaces_only_its_own_files(report, capsys):
    shutil.copytree(ROOT / "tests" / "stored" / "grades_format_2", report.out)
    grades = report.contents()
    report.run({"ann.jsonl": ONE})
    assert report.run({"bob.jsonl": TWO}).right == {"bob": "3.2"}
    assert grades.items() < report.contents().items()
    # `grade` would take such a sheet for a marker's copy of one of its own.
    assert not [
        p for p in report.contents().keys() - grades if p.name.startswith(("grades", "files"))
    ]
    with (report.out / "progress-students.csv").open("a") as sheet:
        sheet.write("My own remark")
    before = report.contents()
    with pytest.raises(SystemExit):
        report.run({"ann.jsonl": ONE})
    assert "'progress-students.csv'" in capsys.readouterr().err
    assert report.contents() == before


def test_the_stored_formats_are_still_read(report):
    stored = ROOT / "tests" / "stored"
    shutil.copytree(stored / "class_progress_format_1", report.out)
    report.run({"ann.jsonl": (stored / "bayes-progress_1.jsonl").read_bytes()})
    assert report.notes == {"ann": ""}
    assert any(report.right.values())


def test_it_needs_no_nbgrader():
    code = "import sys, course_tools.class_progress; print('nbgrader' in sys.modules)"
    assert (
        subprocess.check_output([sys.executable, "-c", code], cwd=ROOT, text=True).strip()
        == "False"
    )


@pytest.mark.browser
def test_the_page_fits_a_phone_and_a_sheet_of_paper_and_loads_nothing(report):
    report.run(as_moodle(large_class(20)) | {f"{'long' * 40}/a.pdf": b"", RECORD: ONE})
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=find_chromium()).new_page()
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.goto((report.out / "progress.html").as_uri())
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        for media, width in [("screen", 375), ("screen", 1280), ("print", 680)]:
            page.emulate_media(media=media)
            page.set_viewport_size({"width": width, "height": 700})
            assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert len(requests) == 1
