"""A class of 120, from Moodle's download to Moodle's gradebook, with nothing stood in but Moodle."""

import random

import pytest
from learning_systems import Moodle, save
from quick_class import zipped
from submissions import DOUBLE, HAS_SANDBOX, SQUARE, Class, as_bytes

from course_tools import main

pytestmark = pytest.mark.install

WRONG = {"double": "def double(x):\n    return x", "square": "def square(x):\n    return 9"}


def test_namesakes_late_folders_two_markers_and_a_resubmission(tmp_path, capsys):
    rng, group = random.Random(0), Class(tmp_path)
    families, given = "张王李刘陈杨", ["伟", "娜", "芳", "秀英", "敏", "静", "强", "磊"]
    names = {1000 + n: rng.choice(families) + rng.choice(given) for n in range(120)}
    assert len(set(names.values())) < 50
    moodle = Moodle(names, language="zh", most=10)
    roster = save(tmp_path / "worksheet.csv", moodle.worksheet())
    absent, late, mailed, on_time = [1000, 1001], range(1002, 1012), 1012, range(1013, 1120)
    automatic = {}

    def notebook(number, double, square):
        automatic[number] = max(automatic.get(number, 0), 2 * double + 3 * square)
        code = DOUBLE if double else WRONG["double"], SQUARE if square else WRONG["square"]
        return as_bytes(group.work(*code, essay=f"Essay of student no{number}."))

    def download(numbers, folder=""):
        return {
            f"{folder}{names[n]}_{n}_assignsubmission_file/sums.ipynb": notebook(
                n, rng.random() < 0.7, n != 1013 and rng.random() < 0.7
            )
            for n in numbers
        }

    def grade(batch, *more):
        more = [*more, "--course", group.course, *["--no-sandbox"] * (not HAS_SANDBOX)]
        main(["grade", "sums", *map(str, [batch, group.out, *more])])
        return capsys.readouterr().out

    first = tmp_path / "main.zip"
    first.write_bytes(zipped(download(on_time)))
    grade(first, "--roster", roster)
    for path, content in (
        download(late[:5], "late/mon/") | download(late[5:], "late/tue/")
    ).items():
        group.hand_in(path, content)
    group.hand_in(f"late/s{mailed}@example.org/sums.ipynb", notebook(mailed, True, False))
    one_marker = group.rows()
    group.hand_in(f"{names[1013]}_1013_assignsubmission_file/v2.ipynb", notebook(1013, True, True))
    assert "is now 5: " in next(line for line in grade(group.inbox).splitlines() if "1013:" in line)

    essay = {n: rng.randrange(11) / 2 for n in automatic if n != 1119}
    for rows, share in ((group.rows(), range(1000, 1060)), (one_marker, range(1060, 1120))):
        for row in rows:
            if (n := int(row["id"].lstrip("'"))) in share and n in essay:
                row["essay"] = str(essay[n])
        group.save(rows, "gbk" if share[0] == 1000 else "utf-8")
        assert "disagree" not in grade(first)

    moodle.import_grades(group.out / "upload" / "marks.csv")
    assert moodle.grades == {n: automatic[n] + mark for n, mark in essay.items()}
    assert set(names) - set(moodle.grades) == {*absent, 1119}
    pages = moodle.import_feedback(group.out / "upload" / "feedback.zip")
    assert pages.keys() == essay.keys()
    for number, (_, page) in pages.items():
        assert [n for n in names if f"no{n}".encode() in page] == [number]
