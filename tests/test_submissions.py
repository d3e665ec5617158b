"""Who handed in what, in the forms that Canvas, Moodle and people use."""

import zipfile

import pytest
from submissions import Class, as_bytes

from course_utils.commands.assignments import uploads
from course_utils.commands.assignments.students import by_student
from course_utils.commands.assignments.uploads import list_uploads


def owners(path):
    found = by_student(list_uploads(path), {"sums"})
    return {tuple(student): len(files) for student, files in found.items()}


@pytest.mark.parametrize("wrapper", ["", "Week 1/"])
@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (
            ["ab_11_901_sums.ipynb", "ab_11_902_sums-1.ipynb", "ab_LATE_12_903_x_1_2_y.ipynb"],
            {("ab", "11"): 2, ("ab", "12"): 1},
        ),
        (["_13_904_sums.ipynb", "cd_14_text.html"], {("", "13"): 1, ("cd", "14"): 1}),
        (
            [
                "张 伟_21_assignsubmission_file_/sums.ipynb",
                "张 伟_21_assignsubmission_onlinetext/onlinetext.html",
                "Jose\u0301_22_assignsubmission_file_sums.ipynb",
            ],
            {("张 伟", "21"): 2, ("José", "22"): 1},
        ),
        (["A B_21_assignsubmission_file/my_1_2_work.ipynb"], {("A B", "21"): 1}),
        (["a/sums/sums.ipynb", "a/sums/timestamp.txt", "b/x.ipynb"], {("a", ""): 2, ("b", ""): 1}),
        (
            ["sums (1).ipynb", "sums (2).ipynb"],
            {("sums (1).ipynb", ""): 1, ("sums (2).ipynb", ""): 1},
        ),
        (["a/sums/sums.ipynb"], {("a", ""): 1}),
        (["a.ipynb", "a (1).ipynb", "J. R.ipynb"], {("a", ""): 2, ("J. R", ""): 1}),
        (["a.ipynb", "__MACOSX/._a.ipynb", ".ipynb_checkpoints/a.ipynb"], {("a", ""): 1}),
    ],
)
def test_a_zip_and_its_folder_give_the_same_students(tmp_path, wrapper, names, expected):
    with zipfile.ZipFile(tmp_path / "batch.zip", "w") as archive:
        for name in names:
            archive.writestr(wrapper + name, "{}")
        archive.extractall(tmp_path / "batch")
    assert owners(tmp_path / "batch.zip") == owners(tmp_path / "batch") == expected


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
def test_names_in_a_zip_that_does_not_give_their_encoding(tmp_path, encoding):
    names = [name.encode(encoding) for name in ("张伟", "王芳", "李娜")]
    with zipfile.ZipFile(tmp_path / "batch.zip", "w") as archive:
        for number, name in enumerate(names):
            archive.writestr("xyz"[number] * len(name) + ".ipynb", "{}")
    content = (tmp_path / "batch.zip").read_bytes()
    for number, name in enumerate(names):
        content = content.replace(b"xyz"[number : number + 1] * len(name), name)
    (tmp_path / "batch.zip").write_bytes(content)
    assert {name for name, _ in owners(tmp_path / "batch.zip")} == {"张伟", "王芳", "李娜"}


def test_a_zip_cannot_write_outside_its_folder(tmp_path):
    group = Class(tmp_path / "deep" / "down")
    with zipfile.ZipFile(tmp_path / "batch.zip", "w") as archive:
        for name in ("../../a.ipynb", f"{tmp_path}/b.ipynb", "..\\..\\c.ipynb"):
            archive.writestr(name, as_bytes(group.work()))
    before = set(tmp_path.rglob("*"))
    assert [grade.total for grade in group.grade(tmp_path / "batch.zip").values()] == [5, 5, 5]
    assert all(path.is_relative_to(group.out) for path in set(tmp_path.rglob("*")) - before)


def test_a_file_past_the_limit_and_a_zip_cut_short(tmp_path, monkeypatch):
    monkeypatch.setattr(uploads, "MOST_MEGABYTES", 1)
    with zipfile.ZipFile(tmp_path / "batch.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.ipynb", b" " * 2_000_000)
    with pytest.raises(ValueError, match="over the limit of 1 MB"):
        list_uploads(tmp_path / "batch.zip")[0].read()
    (tmp_path / "cut.zip").write_bytes((tmp_path / "batch.zip").read_bytes()[:-30])
    with pytest.raises(ValueError, match="not a whole zip"):
        list_uploads(tmp_path / "cut.zip")
