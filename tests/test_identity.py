"""Who handed in what, with a roster and without one."""

import pytest
from quick_class import authors, quick_class, zipped

CLASS = [
    "2021001,张伟",
    "2021002,张伟",
    "2021003,李娜",
    "2021004,Ann Lee",
    "2021005,José Núñez",
    "7,Ann",
]


@pytest.fixture
def group(tmp_path, monkeypatch):
    return quick_class(tmp_path, monkeypatch)


def work_by_row(grades):
    return {name: found for name, grade in grades.items() if (found := authors(grade))}


@pytest.mark.parametrize("wrapper", ["", "Week 1/", "download-a7/"])
@pytest.mark.parametrize(
    "files",
    [
        {"张伟(2021001).ipynb": "张伟(2021001)", "张伟(2021002).ipynb": "张伟(2021002)"},
        {f"{name}.ipynb": name for name in ("hw_1_2021001_张伟", "hw_1_2021002_李娜")},
        {"mon/ab_11_901_sums.ipynb": "ab 11", "tue/ab_12_902_sums.ipynb": "ab 12"},
        {"ab_11_901_sums.ipynb": "ab 11", "late/cd_LATE_12_903_x_1_2_y.ipynb": "cd 12"},
        {"ab_11_901_sums.ipynb": "ab 11", "ab_11_902_sums-1.ipynb": "ab 11", "_13_9_a.ipynb": "13"},
        {"ab_311_9001_2021001_张伟.ipynb": "ab 311", "ab_312_9002_2021002.ipynb": "ab 312"},
        {
            "LATE_anon_aB3xZ_9001_sums.ipynb": "anon aB3xZ",
            "anon_aB3xZ_9002_sums-1.ipynb": "anon aB3xZ",
            "anon_12345_9003_sums.ipynb": "anon 12345",
        },
        {"team_1_101_9001_sums.ipynb": "team_1 101", "red_team_102_9002_a.ipynb": "red_team 102"},
        {
            "mon/张 伟_21_assignsubmission_file_/sums.ipynb": "张 伟 21",
            "mon/张 伟_21_assignsubmission_file_/my_1_2_work.ipynb": "张 伟 21",
            "tue/Jose\u0301_22_assignsubmission_file_sums.ipynb": "José 22",
        },
        {"ann.ipynb": "ann", "late/bob.ipynb": "bob", "late/cat.ipynb": "cat"},
        {"1班/张伟.ipynb": "张伟", "1班/李娜.ipynb": "李娜", "2班/周一.ipynb": "周一"},
        {"a/sums/sums.ipynb": "a", "b/x.ipynb": "b", "J. R.ipynb": "J. R"},
        {"student1.ipynb": "student1", "student2.ipynb": "student2", "03.ipynb": "03"},
    ],
    ids=range(13),
)
def test_each_student_gets_one_row(group, wrapper, files):
    notebooks = {
        wrapper + path: group.notebook(author, square=n)
        for n, (path, author) in enumerate(files.items())
    }
    clutter = {f"__MACOSX/._{n}": b"" for n in files} | {
        f"{wrapper}.ipynb_checkpoints/a.ipynb": b""
    }
    for as_zip in (False, True):
        grades = group.run(group.batch(notebooks | clutter, as_zip))
        assert {name: authors(grade) for name, grade in grades.items()} == {
            author: {author} for author in files.values()
        }
        assert len(group.files()) == len(files)


@pytest.mark.parametrize(
    "unclear",
    [
        ["mon/ann.ipynb", "mon/bob.ipynb"],
        ["mon/ann/sums.ipynb", "mon/bob/sums.ipynb"],
        ["张伟.ipynb", "张伟 (1).ipynb"],
        ["1班/张伟.ipynb", "2班/张伟.ipynb"],
        ["ann.ipynb", "extra/ann.ipynb"],
        ["bayes_1_2021001_张伟.ipynb", "bayes_1_2021002_李娜.ipynb"],
        ["bayes_1_2021001_sums.ipynb", "bayes_1_2021002_sums.ipynb"],
        ["ann/x_1_2_sums.ipynb", "bob/x_1_2_sums.ipynb"],
    ],
    ids=range(8),
)
def test_where_it_cannot_tell_it_asks_and_grades_the_rest(group, unclear, capsys):
    batch = group.batch({unclear[0]: "one", unclear[1]: "two", "zoe.ipynb": "zoe"})
    assert work_by_row(group.run(batch)) == {"zoe": {"zoe"}}
    assert group.waiting() == sorted(unclear)
    assert "not clear whose they are: 2" in capsys.readouterr().out
    group.give(dict(zip(unclear, ["One", "Two"], strict=True)))
    for again in (group.batch({"zoe.ipynb": "zoe"}), batch):
        assert work_by_row(group.run(again)) == {"One": {"one"}, "Two": {"two"}, "zoe": {"zoe"}}
        assert group.waiting() == []


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Eve/hw1.ipynb", "Fay/hw1.ipynb"),
        ("Eve/mine.ipynb", "Fay/mine.ipynb"),
        ("sums.ipynb", "sums.ipynb"),
        ("hw1.ipynb", "hw1.ipynb"),
        ("作业1.ipynb", "作业1.ipynb"),
        ("late/Untitled.ipynb", "late/Untitled.ipynb"),
        ("mon/eve.ipynb", "mon/fay.ipynb"),
        ("bayes_1_2021001_张伟.ipynb", "bayes_1_2021002_李娜.ipynb"),
        ("Eve_11_assignsubmission_file/a.ipynb", "Fay_11_assignsubmission_file/a.ipynb"),
    ],
    ids=range(9),
)
def test_a_later_batch_never_takes_over_another_students_row(group, first, second):
    (eve,) = group.run(
        group.batch({first: "eve", f"{first.rpartition('/')[0]}/timestamp.txt".strip("/"): b""})
    )
    group.save([group.rows()[0] | {"essay": "4", "comment": "Well done, Eve."}])
    grades = group.run(group.batch({second: "fay"}))
    assert (authors(grades[eve]), grades[eve].total) == ({"eve"}, 96)
    others = [(authors(grade), grade.comment, grade.unmarked) for grade in grades.values()]
    assert ({"fay"}, "", 1) in others or second in group.waiting()


@pytest.mark.parametrize("folder", ["", "submissions/", "dl-77/"])
def test_a_zip_left_beside_its_files_counts_once(group, folder):
    files = {"ann.ipynb": group.notebook("ann"), "bob/sums.ipynb": group.notebook("bob")}
    beside = {f"{folder.strip('/') or 'x'}.zip": zipped(files)}
    grades = group.run(group.batch(beside | {folder + name: data for name, data in files.items()}))
    assert work_by_row(grades) == {"ann": {"ann"}, "bob": {"bob"}}
    assert (len(grades), len(group.files())) == (2, 2)


def test_a_hidden_name_and_the_real_one_are_one_row(group):
    hidden = group.batch({"Participant_11_assignsubmission_file/sums.ipynb": "ann"})
    group.run(hidden)
    old_sheet = group.rows()
    assert list(group.run(group.batch({"Ann Lee_11_assignsubmission_file/sums.ipynb": "ann"}))) == [
        "Ann Lee 11"
    ]
    group.save([old_sheet[0] | {"essay": "4"}])
    assert {name: grade.total for name, grade in group.run(hidden).items()} == {"Ann Lee 11": 96}
    assert len(list((group.out / "feedback").iterdir())) == 1


def test_other_files_go_with_their_notebook_and_hide_nobody(group):
    files = {
        "w_ann_attempt_2026-10-01_sums.ipynb": "ann",
        "w_ann_attempt_2026-10-01.txt": b"Receipt",
        "bob.ipynb": "bob",
        "bob.txt": b"Receipt",
        "bob_lee.pdf": b"%PDF",
        "cat/sums.ipynb": "cat",
        "cat/report on boats.pdf": b"%PDF",
        "mon/dan.ipynb": "dan",
        "mon/eve.pdf": b"%PDF",
    }
    files |= {f"cat/env/{n}.py": b"%d" % n for n in range(60)}
    grades = group.run(group.batch(files))
    assert list(grades) == ["bob", "bob_lee", "cat", "mon", "w_ann_attempt_2026-10-01_sums"]
    assert group.waiting() == ["mon/eve.pdf"]


@pytest.mark.parametrize(
    ("path", "student"),
    [
        ("张伟(2021002).ipynb", "张伟 2021002"),
        ("a/b/c/hw_1_2021001_张伟.ipynb", "张伟 2021001"),
        ("1班/２０２１００２/sums.ipynb", "张伟 2021002"),
        ("late/李娜作业.ipynb", "李娜 2021003"),
        ("mon/lee_ann/hw7.ipynb", "Ann Lee 2021004"),
        ("Ann Lee_7_assignsubmission_file/thanks to 李娜.ipynb", "Ann Lee 2021004"),
        ("张伟_9_assignsubmission_file/2021002.ipynb", "张伟 2021002"),
        ("nunezjose_55_901_sums.ipynb", "José Núñez 2021005"),
        ("7.ipynb", "Ann 7"),
        ("ann.ipynb", "Ann 7"),
        ("张伟.ipynb", None),
        ("李娜娜.ipynb", None),
        ("2021001_李娜.ipynb", None),
        ("2021099_李娜.ipynb", None),
        ("2021001_2021003.ipynb", None),
        ("hw 7.ipynb", None),
        ("sums.ipynb", None),
    ],
    ids=range(17),
)
def test_a_roster_places_a_file_or_asks(group, path, student):
    grades = group.run(group.batch({path: "x"}), roster=group.roster(*CLASS))
    assert len(grades) == len(CLASS)
    assert work_by_row(grades) == ({student: {"x"}} if student else {})
    assert group.waiting() == ([] if student else [path])


@pytest.mark.parametrize(
    "paths",
    [
        ["1班/李娜.ipynb", "2班/李娜.ipynb"],
        ["李娜_1_assignsubmission_file/a.ipynb", "李娜_2_assignsubmission_file/a.ipynb"],
    ],
)
def test_a_namesake_who_is_not_on_the_roster_is_not_merged(group, paths):
    grades = group.run(group.batch({path: path for path in paths}), roster=group.roster(*CLASS))
    assert (work_by_row(grades), group.waiting()) == ({}, paths)
    assert "may be this student's" in grades["李娜 2021003"].notes[0]


def test_the_roster_is_remembered_and_a_wrong_entry_stops_the_run(group):
    batch = group.batch({"张伟_9_assignsubmission_file/a.ipynb": "wei"})
    group.run(batch, roster=group.roster(*CLASS))
    for typed, words in [("张伟", "could mean any of"), ("2021009", "nobody's name or id")]:
        group.give({"张伟_9_assignsubmission_file/a.ipynb": typed})
        with pytest.raises(ValueError, match=words):
            group.run(batch)
    group.give({"张伟_9_assignsubmission_file/a.ipynb": "2021002"})
    grades = group.run(group.batch({"张伟_9_assignsubmission_file/b.ipynb": "wei again"}))
    assert work_by_row(grades) == {"张伟 2021002": {"wei", "wei again"}}


def test_a_roster_given_later_keeps_the_marks_and_joins_a_split_student(group):
    batch = group.batch(
        {"李娜.ipynb": "na", "ann lee.ipynb": "a", "2021004.ipynb": "b", "zoe.ipynb": "z"}
    )
    group.run(batch)
    group.save([row | {"essay": "4"} for row in group.rows() if row["student"] == "李娜"])
    grades = group.run(batch, roster=group.roster(*CLASS))
    assert work_by_row(grades) == {
        "李娜 2021003": {"na"},
        "Ann Lee 2021004": {"a", "b"},
        "zoe": {"z"},
    }
    assert (grades["李娜 2021003"].total, len(grades)) == (96, len(CLASS) + 1)
    assert "Not on the roster" in grades["zoe"].notes[0]


def test_another_classs_roster_does_not_take_a_namesakes_row(group):
    batch = group.batch({"李娜.ipynb": "na"})
    group.run(batch, roster=group.roster(*CLASS))
    assert work_by_row(group.run(batch, roster=group.roster("88,李娜"))) == {"李娜 2021003": {"na"}}


def test_a_file_can_be_ignored_or_moved_and_an_old_list_undoes_nothing(group):
    batch = group.batch({"ann.ipynb": "ann", "bob.ipynb": "bob"})
    group.run(batch)
    old_list = group.files()
    group.give({"bob.ipynb": "ignore"})
    assert list(group.run(batch)) == ["ann"]
    assert "bob" not in group.pages()
    group.give({"bob.ipynb": "Robert"})
    group.run(batch)
    group.give({"bob.ipynb": "ignore"}, old_list)
    assert work_by_row(group.run(batch)) == {"ann": {"ann"}, "Robert": {"bob"}}
