import csv
import io
import random
import re
import zipfile
from collections import Counter
from datetime import datetime
from fractions import Fraction

import pandas as pd
import pytest
from legacy_tables import LANGUAGES, legacy_table
from openpyxl import Workbook
from pandas.testing import assert_frame_equal

from course_utils import NaiveBayes, load_credit_card, load_votes
from course_utils.datasets.reading import read_table

APPLICANTS = {
    "en": ({"gender": "female", "age": "31-45", "student": "no", "income": "medium"}, "yes"),
    "zh": ({"性别": "女", "年龄": "31-45", "学生身分": "否", "收入": "中"}, "会"),
}
CARDS = load_credit_card().to_csv(index=False, lineterminator="\n")
CARD_ROWS = CARDS.split("\n", 1)[1]


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "data.csv"
        content = content.encode() if isinstance(content, str) else content
        path.write_bytes(content)
        try:
            return read_table(path, **options)
        finally:
            assert path.read_bytes() == content

    return read


def values(frame):
    return {name: [None if pd.isna(x) else x for x in column] for name, column in frame.items()}


def as_text(rows, separator=",", ending="\n", **options):
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator=ending, **options).writerows(rows)
    return text.getvalue()


def as_xlsx(rows, change=lambda sheet: None):
    book, file = Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(row)
    change(book.active)
    book.save(file)
    return file.getvalue()


def with_xml(content, old, new):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as source, zipfile.ZipFile(file, "w") as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new))
    return file.getvalue()


def one_column(cells, separator=","):
    return as_text([["id", "x"], *enumerate(cells)], separator)


HABITS = {
    "plain": lambda rows: rows,
    "title": lambda rows: [["Customers, 2024"], *rows],
    "padded title": lambda rows: [["Customers", "", "", "", ""], [""] * 5, *rows],
    "details": lambda rows: [["Customers"], ["Saved:", "today"], [], *rows],
    "empty rows": lambda rows: [each for row in rows for each in ([], row, [""] * 5)],
    "spaces": lambda rows: [[f" {cell}\xa0" for cell in row] for row in rows],
    "margins": lambda rows: [["", *row, "", ""] for row in rows],
    "index": lambda rows: [[i - 1 if i else "", *row] for i, row in enumerate(rows)],
    "header again": lambda rows: [*rows[:5], rows[0], *rows[5:]],
    "footnote": lambda rows: [*rows, [], ["Source: the bank"]],
}
FORMATS = [("xlsx", None)] + [
    (separator, encoding)
    for separator in ",;\t"
    for encoding in ("utf-8", "utf-8-sig", "utf-16", "legacy")
]


@pytest.mark.parametrize("language", APPLICANTS)
@pytest.mark.parametrize("habit", HABITS)
def test_the_credit_card_table_gives_15_in_343_however_it_is_saved(read, language, habit):
    cards = load_credit_card(language)
    applicant, yes = APPLICANTS[language]
    rows = HABITS[habit]([list(cards), *cards.to_numpy().tolist()])
    for separator, encoding in FORMATS:
        if separator == "xlsx":
            frame = read(as_xlsx(rows))
        else:
            text = as_text(rows, separator, "\r\n")
            if encoding == "legacy" and language == "zh":
                text, encoding = text.replace("\xa0", "\u3000"), "gbk"
            frame = read(text.encode(encoding.replace("legacy", "cp1252")))
        assert_frame_equal(frame, cards)
        model = NaiveBayes(smoothing=0).fit(frame.iloc[:, :-1], frame.iloc[:, -1])
        assert model.explain(applicant).scores[yes] == Fraction(15, 343)


@pytest.mark.parametrize("seed", range(150))
def test_a_random_table_comes_back(read, seed):
    rng = random.Random(seed)
    words = ["Call", "call", "NOW,", '"free"', "a;b", "café", "£5", "x|y", "it's", "so\nlong", "=)"]
    kinds = {
        "count": lambda: rng.randint(-5, 5000),
        "size": lambda: rng.randint(-999, 999) + rng.choice([0.5, 0.25]),
        "gene": lambda: rng.choice(["AA", "Aa", "aa"]),
        "answer": lambda: rng.choice(["None", "TRUE", "null", "Orléans", "<20", "a, b"]),
        "message": lambda: " ".join(["so", *rng.choices(words, k=8)]),
    }
    names = rng.sample(list(kinds), rng.randint(2, 5))
    body = [[kinds[name]() for name in names] for _ in range(rng.randint(8, 30))]
    for row in rng.sample(body[1:-1], 2):
        row[rng.randrange(len(names))] = None
    separator = rng.choice([",", ";", "\t", "xlsx"])
    mark = "." if separator == "," else rng.choice(".,")

    def written(cell):
        if cell is None:
            return rng.choice(["", "?", "NA"])
        if isinstance(cell, str):
            return cell + rng.choice(["", " "])
        return cell if separator == "xlsx" else str(cell).replace(".", mark)

    rows = rng.choice([[], [["My data"]], [["My data"], []]])
    rows += [names, *([written(cell) for cell in row] for row in body)]
    rows.insert(rng.randrange(4, len(rows)), [])
    if separator == "xlsx":
        content = as_xlsx(rows)
    else:
        quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
        text = as_text(rows, separator, rng.choice(["\n", "\r\n"]), quoting=quoting)
        content = text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"]))
    assert values(read(content)) == {name: [row[i] for row in body] for i, name in enumerate(names)}


# Columns that invite a wrong reading. Each gives a value, for a random source and a row number.
AWKWARD = {
    "section": lambda rng, row: ["3.1", "3.10"][row] if row < 2 else f"3.{rng.randint(1, 12)}",
    "well": lambda rng, row: f"{rng.randint(1, 9)}E{rng.randint(1, 12)}",
    "phone": lambda rng, row: f"+86138{rng.randrange(10**7, 10**8)}",
    "ticket": lambda rng, row: f"{'PC ' if row == 1 else ''}{rng.randint(10_000, 99_999)}",
    "room": lambda rng, row: f"{row:03}",
    "sex": lambda rng, row: rng.choice("男女") if row else "男",
    "town": lambda rng, row: rng.choice(["Köln", "Nîmes", "Paris, TX", "a;b", 'the "Hub"']),
    "pupil": lambda rng, row: f"{rng.choice(['Ann', 'Bo'])} {chr(65 + row)}. Lee",
    "year": lambda rng, row: rng.randint(1990, 2024),
    "score": lambda rng, row: rng.choice([None, 0, 1, 2, 3]) if row else 4,
    "pay": lambda rng, row: rng.randint(1, 9_999),
    "mass": lambda rng, row: (rng.randint(0, 9_999) * 2 + 1) / 8,
}


def saved_somehow(rng, names, body):
    separator = rng.choice([",", ";", "\t", "|", "xlsx"])
    marks = ".," if separator == "," else rng.choice([".,", ",."])
    grouping = rng.choice(["", ","])

    def written(cell):
        if cell is None or isinstance(cell, str) or separator == "xlsx":
            return cell
        return format(cell, grouping).translate(str.maketrans(".,", marks))

    rows = [names, *([written(cell) for cell in row] for row in body)]
    if rng.random() < 0.2:
        rows.insert(rng.randint(2, len(rows)), [])
    if rng.random() < 0.2:
        rows += [[], ["Source: a survey"]]
    rows = rng.choice([[], [], [["My data"], []]]) + rows
    if separator == "xlsx":
        return as_xlsx(rows)
    quoting = rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
    text = as_text(rows, separator, rng.choice(["\n", "\r\n"]), quoting=quoting)
    older = [name for name in ("gbk", "cp1252") if text.encode(name, "ignore").decode(name) == text]
    return text.encode(rng.choice(["utf-8", "utf-8-sig", "utf-16", *older]))


@pytest.mark.parametrize("seed", range(8))
def test_an_awkward_table_comes_back_equal_or_stops(read, seed):
    rng, equal = random.Random(seed), 0
    for _ in range(12):
        names = rng.sample(list(AWKWARD), rng.randint(2, 5))
        body = [[AWKWARD[name](rng, row) for name in names] for row in range(rng.randint(2, 25))]
        expected = dict(zip(names, map(list, zip(*body, strict=True)), strict=True))
        for _ in range(5):
            content = saved_somehow(rng, names, body)
            try:
                frame = read(content)
            except ValueError as error:
                assert re.search(r"\w=", str(error)), "The message must name an option."
            else:
                assert values(frame) == expected, content
                equal += 1
    assert equal >= 15  # Stopping at everything would pass too.


@pytest.mark.parametrize("seed", range(20))
def test_a_damaged_file_gives_a_table_or_an_explanation(read, seed):
    rng = random.Random(seed)
    for _ in range(50):
        pieces = ["a", "b c", "1", "2.5", ",", ",", ";", "\t", '"', "\n", "\n", "\r", " ", "?", "é"]
        try:
            assert not read("".join(rng.choices(pieces, k=rng.randint(0, 25)))).empty
        except ValueError as error:
            assert str(error).startswith("Cannot read 'data.csv'. ")


AB = {"a": [1, 3], "b": ["x", "y"]}


@pytest.mark.parametrize(
    ("content", "options", "expected"),
    [
        ("a,b\r1,x\r3,y", {}, AB),
        ("a,b,c\nAda,1,x\nCy,,", {}, {"a": ["Ada", "Cy"], "b": [1, None], "c": ["x", None]}),
        ("country,2019,2020\nPeru,5,7", {}, {"country": ["Peru"], "2019": [5], "2020": [7]}),
        ('a,b\nx,"6,718"\ny,776', {}, {"a": ["x", "y"], "b": [6718, 776]}),
        ('a,b\nx,"1,2"\ny,"2,3"', {"decimal": ","}, {"a": ["x", "y"], "b": [1.2, 2.3]}),
        ('a,b\nx,"1,2"\ny,"2,3"', {"labels": "b"}, {"a": ["x", "y"], "b": ["1,2", "2,3"]}),
        ("a,b\n3.1,007\n3.10,1E3", {"numbers": ["a", "b"]}, {"a": [3.1, 3.1], "b": [7, 1000]}),
        ("a,b\nx,3.1\ny,3.10", {"labels": "b"}, {"a": ["x", "y"], "b": ["3.1", "3.10"]}),
        ("a,b\nx,$99\ny,99", {"missing": 99}, {"a": ["x", "y"], "b": [99, None]}),
        ("a,b\nx,-1\ny,-2\nz,11", {"missing": -1}, {"a": ["x", "y", "z"], "b": [None, -2, 11]}),
        ("a,b\nx,9\n\nCy Wu,", {"last_line": 4}, {"a": ["x", "Cy Wu"], "b": [9, None]}),
        ("\ufeffsep=;\r\na;b\r\n1;x\r\n3;y", {}, AB),
        ("a,b\n1,x,\n3,y,\n", {}, AB),
        ("a,b,\n1,x\n3,y\n", {}, AB),
        ('"a" , "b"\n1, "x" \n3, "y"\n', {}, AB),
        ("a  b\n1  x\n3  y", {"separator": " "}, AB),
        ("1,x\n3,y", {"names": ["a", "b"]}, AB),
        ("p,q\n1,x\n3,y", {"names": ["a", "b"], "header": 1}, AB),
        ("Made, today\na,b\n1,x\n3,y\n4,Total", {"header": 2, "last_line": 4}, AB),
        ("Survey, 2024\na;b\n1,0;x\n3,0;y", {}, AB),
        ("Unnamed: 0,a,b\n7,1,x\n2,3,y", {}, AB),
        (",a\n0,x\n1,y", {}, {"a": ["x", "y"]}),
        ("colour\nred\n\nblue", {}, {"colour": ["red", "blue"]}),
        ("eye colour\nred\nblue", {"header": 1}, {"eye colour": ["red", "blue"]}),
        ("BMI,smoker\n20,smoker\n22,smoker", {}, {"BMI": [20, 22], "smoker": ["smoker"] * 2}),
        ("land,2019\nx,1\ny,2", {"header": 1}, {"land": ["x", "y"], "2019": [1, 2]}),
        ("a,b\ntotal,1\npart,2", {"last_line": 3}, {"a": ["total", "part"], "b": [1, 2]}),
        ('a\tb\nx\t"Hi" you\ny\t"Oh', {}, {"a": ["x", "y"], "b": ['"Hi" you', '"Oh']}),
        ('a\tb\nx\t"Hi\ny\tyou"', {}, {"a": ["x", "y"], "b": ['"Hi', 'you"']}),
        ('a,b\nx,"Hi', {"quotes": False}, {"a": ["x"], "b": ['"Hi']}),
        ("a;b\n1,234;0,5", {}, {"a": [1.234], "b": [0.5]}),
        ("a;b\n1.234;0,5", {}, {"a": [1234], "b": [0.5]}),
        ("a;b\n1,234;x", {"decimal": "."}, {"a": [1234], "b": ["x"]}),
        ("a,b\nNA,-99\n?,\nx,1", {"missing": [-99]}, {"a": ["NA", "?", "x"], "b": [None, None, 1]}),
        ("a,b\n1,x\n3+,y", {"labels": "a"}, {"a": ["1", "3+"], "b": ["x", "y"]}),
        ("a,b\n1,M\n2,m", {"merge_case": True}, {"a": [1, 2], "b": ["m", "m"]}),
        ("a,b\nAa,M\naa,m", {"merge_case": "b"}, {"a": ["Aa", "aa"], "b": ["m", "m"]}),
        ("a,b\n1,Yes\n2,yes", {"merge_case": False}, {"a": [1, 2], "b": ["Yes", "yes"]}),
        ("性別,b\n男,1".encode("big5"), {"encoding": "big5"}, {"性別": ["男"], "b": [1]}),
        (
            "ville;n\nOrléans;1\nNîmes;2".encode("cp1252"),
            {},
            {"ville": ["Orléans", "Nîmes"], "n": [1, 2]},
        ),
    ],
)
def test_layouts_and_options(read, content, options, expected):
    assert values(read(content, **options)) == expected


@pytest.mark.parametrize(
    ("cells", "expected", "dtype"),
    [
        (["1", "2.0"], [1, 2], "int64"),
        (["1", "", "?", "NA"], [1, None, None, None], "Int64"),
        (["0.30000000000000004", "1.5E+30"], [0.1 + 0.2, 1.5e30], "float64"),
        (["2.50", "3.1", "4", "4.0"], [2.5, 3.1, 4, 4], "float64"),
        (["1.234", "2.345"], [1.234, 2.345], "float64"),
        (["1,234.5", "−2", "1e-3", "１２"], [1234.5, -2, 0.001, 12], "float64"),
        (["1.234,5", "1 000", "2'000"], [1234.5, 1000, 2000], "float64"),
        (["1,234", "1,234,567"], [1234, 1234567], "int64"),
        (["7%", "12.5 %"], [0.07, 0.125], "float64"),
        (["$5", "-$1,200.50"], [5, -1200.5], "float64"),
        (["Male", "male ", "MALE", "Male"], ["Male"] * 4, "str"),
        (["Yes", "yes", "YES", "no", "No"], ["yes"] * 3 + ["no"] * 2, "str"),
        (["male.", "ｍａｌｅ", "male"], ["male"] * 3, "str"),
        (["New York", "new\xa0 york", "New York"], ["New York"] * 3, "str"),
        (["cafe\u0301", "\u200bcafé"], ["café"] * 2, "str"),
    ],
)
def test_values(read, cells, expected, dtype):
    frame = read(one_column(cells))
    assert (values(frame)["x"], frame["x"].dtype) == (expected, pd.Series([], dtype=dtype).dtype)


@pytest.mark.parametrize(
    "cells",
    [
        ["None", "TRUE", "FALSE", "null", "Na", "nan"],
        ["AA", "Aa", "aa"],
        ["AABB", "Aabb", "aabb"],
        ["AaBb", "AABB", "aabb", "Aabbcc", "aabbcc"],
        ["Sese", "sese", "type Aa", "type aa", "type AA"],
        ["Aa carrier", "aa carrier", "AA carrier"],
        ["Blood A", "Blood a"],
        ["mg", "Mg", "5 mg", "5 Mg", "Pax6", "PAX6", "Mbps", "MBps"],
        ["007", "12", "100"],
        ["1E3", "2E5", "120"],
        ["+8613812345678", "+8613912345678"],
        ["113803", "PC 17599", "373450", "330877"],
        ["12345678901234567890", "12345678901234567891"],
        ["Ok", "OK", "Free", "FREE", "Call  me NOW, please", 'He said "no",\nand then he left us'],
    ],
)
def test_these_stay_as_written(read, cells):
    assert values(read(one_column(cells)))["x"] == cells


def test_the_spelling_kept_does_not_depend_on_the_order(read):
    for cells in (["MALE", "Male"], ["Male", "MALE"]):
        assert set(read(one_column(cells))["x"]) == {"Male"}


def test_the_votes_come_back_with_their_gaps(read):
    assert_frame_equal(read(load_votes().to_csv(na_rep="?")), load_votes())


def second_sheet(sheet):
    sheet.parent.create_sheet("Other").append(["c", "d"])
    sheet.parent["Other"].append([5, 6])


TWO_ROWS = [["a", "b"], [1, "x"], [3, "y"]]
REFUSED = {
    "sections": (
        one_column(["3.1", "3.2", "3.10"]),
        r"Line 4 has '3.10'.*'3.1'.*labels=.*numbers=",
    ),
    "sections as xlsx text": (as_xlsx([["a", "b"], ["3.1", "x"], ["3.10", "y"]]), "'3.10'.*'3.1'"),
    "sections with commas": ("a;b\n3,1;x\n3,10;y", "'3,10'.*'3,1'"),
    "total called All": ("g,a,b\nx,1,4\ny,2,5\nz,3,6\nAll,6,15", "Line 5.*sums.*last_line=4"),
    "total of two rows": ("g,a,b\nx,2,7\ny,4,8\n总数,6,15", "Line 4.*sums.*last_line=3"),
    "total on top": ("g,n\nWorld,60\nx,10\ny,20\nz,30", "Line 2.*sums.*last_line=5"),
    "total beside a mean": ("g,n,age\nx,10,20\ny,30,40\nBoth,40,35", "Line 4.*sums"),
    "total of rounded shares": ("g,p\nx,33.3\ny,33.3\nz,33.3\nAll,100", "Line 5.*sums"),
    "subtotal": ("g,n\nx,1\ny,5\n小计,6\nz,9\nw,4", "Line 4.*total"),
    "average": ("g,n\nx,1\ny,5\nAverage,3", "Line 4.*average"),
    "lists": ('id,picks\nx,"1,2"\ny,"2,3"', r"Line 2 has '1,2'.*decimal=','.*labels=\['picks'\]"),
    "lists as xlsx text": (as_xlsx([["a", "b"], ["x", "1,2"], ["y", "2,3"]]), "number or a list"),
    "pupils or a note": ("name,score\nAda,9\nBob,7\n\nCy Young,\nDi Wu,", "Line 5.*last_line=6"),
    "pupils below a heading": ("name,score\nAda,9\nBob,7\n\nAbsent:,\nDi Wu,", "Line 5.*note"),
    "note with no gap": ("name,score\nAda,9\nBob,7\nSource: me,", "Line 4.*note"),
    "questions above numbers": ("Q1,Q2\nYour age?,Why?\n20,x\n31,y", "'Your age.'.*header=2"),
    "no header, years": ("Ada,1990\nBob,1985\nCy,2001", "Line 1 looks like data"),
    "amount with a currency": (one_column(["1200", "USD 1500", "900"]), "'USD 1500'"),
    "empty": ("", "is empty"),
    "blank": (" \n,,\n", "is empty"),
    "header only": ("a,b\n", "Line 1.*no rows"),
    "short row": ('a,b,c\n1,"x\ny",3\n\n4,5\n', "Line 5 has 2 cells.*has 3"),
    "long row": ("a,b\n1,2\n3,4,5\n6,7", "Line 3 has 3 cells"),
    "shifted row": ("a,b,c\n1,2,3\n1,5,2,\n4,5,6", "Line 3 has 4 cells"),
    "short header": ("a,b\n1,2,3\n4,5,6", "Line 2 has 3 cells"),
    "lines after sep": ("sep=;\na;b\n1;2\n3;4;5", "Line 4 has 3 cells"),
    "late comma": ("word\nx\ny\nz\np, q\nr, s", "Line 5 has 2 cells"),
    "open quote": ('a,b\n1,x\n2,"y\n3,z', "Line 3 opens a quotation mark"),
    "paired quotes": ('a,b\nham,x\nham,"y\nham,z"', "Line 3.*further rows"),
    "two separators": ("a,b;c\nd,e;f", "separator=';'"),
    "no header": (CARD_ROWS, "Line 1 looks like data.*names="),
    "no header, numbers": ("1.5,x\n2.5,y", "Line 1 looks like data"),
    "no header, messages": ("ham,Hi\nspam,Win\nham,Bye\nham,Go", "Line 1 looks like data"),
    "two headers": ("p,q,r,s,t\n" + CARDS, "Both line 1 and line 2"),
    "title or header": ("name\nSmith, J\nDoe, K\nLee, M", "Line 2 looks like data.*';'"),
    "half a header": ("a,,,b\nx,y,z,w\np,q,r,s", "column 2, which has no name"),
    "one column of commas": ("height\n1,5\n1,7", "separator=';'"),
    "title above numbers": ("Heights\nh\n1\n2", "Line 2.*header=2"),
    "Markdown": ("|a|b|\n|---|---|\n|x|y|", "Markdown"),
    "same name": ("a,a \n1,2", "names two columns 'a'"),
    "no name": ("a,,c\n1,2,3", "Line 2 has '2' in column 2"),
    "total with no word": ("a,b,n\nx,u,10\ny,v,30\n,,40", "Line 4.*total.*last_line=3"),
    "totals of decimal commas": ("a;b\n0,1;1\n0,2;2\n0,4;1\n0,7;4", "Line 5.*total"),
    "second table": ("a,b\nx,u\nx,v\ny,u\ny,v\n\nc,d\np,q", "Line 7.*second table.*last_line=5"),
    "total": ("a,b\nx,1\ny,2\nTotal,3", "Line 4.*total.*last_line=3"),
    "note": (CARDS + "From the bank,,,,", "Line 12.*note.*last_line=11"),
    "thousand or decimal": ("a;b\nx;2\ny;1,234", "Line 3 has '1,234'.*1234 or 1.234"),
    "decimal or thousand": ("a\tb\nx\t1.234", "Line 2 has '1.234'.*decimal="),
    "quoted thousand": ('a,b\nx,"1,234"', "Line 2 has '1,234'"),
    "both marks": ("a;b\nx;1,5\ny;2.5", "Line 3 has '2.5'.*one decimal mark"),
    "two units": ("a,b\nx,5%\ny,0.2", "Line 3.*one unit"),
    "typo": (one_column(["1", "2", "1O"]), r"Line 4 has '1O' under 'x'.*labels=\['x'\]"),
    "two signs": (one_column(["$1", "$2", "-$-5"]), "Line 4 has '-.-5'"),
    "overflow": (one_column(["1", "2", "1e+999"]), "Line 4 has '1e.999'"),
    "prose": ("Dear all\nHere is my data\nBye", "Line 1.*may not be a table"),
    "PDF": (b"%PDF-1.7\n", "a PDF"),
    "xls": (b"\xd0\xcf\x11\xe0\xa1\xb1", r"\.xls"),
    "JSON": ('[{"a": 1, "b": 2},\n{"a": 3, "b": 4}]', "JSON"),
    "HTML": ("<!DOCTYPE html>\n<p>a,b</p>", "HTML"),
    "picture": (b"\x89PNG\r\n\x1a\n\0\0\0", "not plain text"),
    "cut workbook": (as_xlsx(TWO_ROWS)[:900], "damaged"),
    "empty workbook": (as_xlsx([]), "is empty"),
    "error cell": (as_xlsx([*TWO_ROWS, [], ["#DIV/0!", "z"]]), "Line 5 has '#DIV/0!'"),
    "formula": (as_xlsx([*TWO_ROWS, ["=A2+1", "z"]]), "Line 4 has a formula in A4"),
    "merged": (as_xlsx(TWO_ROWS, lambda sheet: sheet.merge_cells("B2:B3")), "merged cells, B2:B3"),
    "merged beyond": (as_xlsx(TWO_ROWS, lambda sheet: sheet.merge_cells("B2:B9")), "B2:B9"),
    "sheets": (as_xlsx(TWO_ROWS, second_sheet), "'Sheet', 'Other'.*sheet="),
    "far cell": (as_xlsx(TWO_ROWS, lambda sheet: sheet.cell(1_048_576, 16_384, "x")), "2,000 col"),
    "long cell": ('a,b\n1,"' + "x" * 140_000 + '"', "131,072 characters.*line 2"),
    "many columns": ("a," * 2_001, "2,000 columns"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_refusals_name_the_cause(read, capsys, case):
    content, message = REFUSED[case]
    with pytest.raises(ValueError, match=message):
        read(content)
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"encoding": "utf-8"}, "Line 2 is not utf-8"),
        ({"encoding": "klingon"}, "no encoding 'klingon'"),
        ({"decimal": ";"}, "no decimal mark"),
        ({"decimal": ","}, "Line 2 has '1.5'"),
        ({"separator": "tab"}, "one character"),
        ({"header": 0}, "numbered from 1"),
        ({"header": 9}, "No row starts on line 9"),
        ({"labels": "c"}, "no variable 'c'"),
        ({"labels": "b", "numbers": "b"}, "not in both"),
        ({"numbers": "a"}, "Line 2 has 'é'.*no number"),
        ({"names": []}, "a name"),
        ({"names": [""]}, "a name"),
    ],
)
def test_wrong_options(read, options, message):
    with pytest.raises(ValueError, match=message):
        read(b"a,b\n\xe9,1.5\n", **options)


def test_paths_that_are_not_files(tmp_path):
    for path, message in [(tmp_path, "folder"), (tmp_path / "no.csv", "no file"), (5, "the path")]:
        with pytest.raises(ValueError, match=message):
            read_table(path)


def test_size_limits(read):
    with pytest.raises(ValueError, match="20,000,000 bytes"):
        read(b"x" * 20_000_001)
    with pytest.raises(ValueError, match="2,000,000 cells"):
        read(("x," * 999 + "x\n") * 2_001)
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(100_000_001))
    with pytest.raises(ValueError, match="100,000,000 bytes when unpacked"):
        read(file.getvalue())


def test_workbook_cells(read):
    def style(sheet):
        sheet["C3"].number_format = "000"
        sheet.merge_cells("A1:D1")
        sheet["XFD90000"].number_format = "0.0"
        sheet.parent.create_sheet("Unused")

    rows = [["Title"], ["ok", "day", "code", "size"], [True, datetime(2024, 1, 31), 7, 1.234]]
    expected = {"ok": ["TRUE"], "day": ["2024-01-31"], "code": ["007"], "size": [1.234]}
    assert values(read(as_xlsx(rows, style))) == expected
    assert values(read(as_xlsx(rows, style), decimal=",")) == expected
    assert values(read(as_xlsx(TWO_ROWS, second_sheet), sheet="Other")) == {"c": [5], "d": [6]}


def test_a_formula_gives_its_saved_result(read):
    content = as_xlsx([["a", "b"], [1, "x"], ["=A2+2", "y"]])
    content = with_xml(with_xml(content, b"<v />", b"<v>3</v>"), b"<v></v>", b"<v>3</v>")
    assert values(read(content)) == AB


def test_the_report(read, capsys):
    frame = read("Class 3\nsex;height\nMale;1,8\n\nmale ;?\n")
    assert frame.attrs["tidied"] == [
        "Skipped 1 empty row.",
        "Skipped 'Class 3' above the header, which is on line 2.",
        "In 'sex', read 'Male' as 'male'.",
        "Read decimal commas in 'height'.",
        "Removed spaces around 1 cell.",
        "Read '?' as missing in 1 cell.",
    ]
    assert capsys.readouterr().out.splitlines()[4:] == [f"- {s}" for s in frame.attrs["tidied"]]


@pytest.mark.parametrize(
    ("content", "names", "first", "rows"),
    [
        ("Ada,red\nBob,blue", "'Ada', 'red'", "'Bob', 'blue'", "1 row"),
        ("Q1,Q2\nName?,Colour?\nAda,red\nBob,blue", "'Q1', 'Q2'", "'Name?', 'Colour?'", "3 rows"),
    ],
)
def test_what_was_taken_for_the_names_is_always_shown(read, capsys, content, names, first, rows):
    assert read(content).attrs["tidied"] == []
    assert capsys.readouterr().out.splitlines() == [
        f"Read data.csv as {rows} and 2 columns.",
        f"- The names are on line 1: {names}.",
        f"- The first row is on line 2: {first}.",
        "- Cells are separated by ','.",
    ]


def outcomes(read, language, encoding, count):
    """How many of the language's tables are read rightly, are refused, and are garbled."""
    found = Counter()
    for seed in range(count):
        rows = legacy_table(language, seed)
        try:
            frame = read(as_text(rows, ending="\r\n").encode(encoding), labels=rows[0][0])
        except ValueError as error:
            assert "encoding=" in str(error)
            found["refused"] += 1
        else:
            same = [list(frame), *frame.astype(str).to_numpy().tolist()] == rows
            found["right" if same else "garbled"] += 1
    return found


@pytest.mark.parametrize("language", LANGUAGES)
def test_an_older_encoding_is_read_rightly_or_refused(read, language):
    encoding = LANGUAGES[language][0]
    found = outcomes(read, language, encoding, 40)
    if encoding in ("gbk", "cp1252"):
        assert found == {"right": 40}
    # One Russian table's few words are also valid GBK. The docs give this limit.
    assert found["garbled"] <= (1 if language == "Russian" else 0)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unicode_is_always_read_rightly(read, language, encoding):
    assert outcomes(read, language, encoding, 5) == {"right": 5}


@pytest.mark.parametrize("count", [2, 30, 3000])
def test_gbk_with_only_two_characters(read, count):
    sexes = ["男", "女"] * (count // 2)
    rows = [[n, sex, 20 + n % 7, 60 + n % 31] for n, sex in enumerate(sexes)]
    content = as_text([["id", "sex", "age", "score"], *rows]).encode("gbk")
    assert values(read(content))["sex"] == sexes


@pytest.mark.parametrize("character", "éüñß£°’–男是дС😀")
def test_one_character_of_utf_8(read, character):
    assert values(read(f"a,b\n1,{character}"))["b"] == [character]


def test_the_report_survives_a_console_without_chinese(read, monkeypatch):
    monkeypatch.setattr("sys.stdout", io.TextIOWrapper(io.BytesIO(), encoding="ascii"))
    assert values(read("标题\na,b\n1,x\n3,y")) == AB


@pytest.mark.parametrize(
    "body",
    ["1,1\n2,2\n3,3", "x,10\ny,30\n,41", "x,0\ny,0\n,0", "x,u\nx,v\ny,u\ny,v\n\nz,u\nx,v"],
)
def test_rows_that_only_resemble_a_total_or_a_header_are_kept(read, body):
    assert len(read(f"a,b\n{body}")) == len(body.split())


def test_gbk_that_is_also_valid_utf_8_stops(tmp_path):
    path = tmp_path / "class.csv"
    path.write_text("sex,score\n女,1\n女,缺\n", "gbk")
    with pytest.raises(
        ValueError, match=r"'gb18030', one cell reads as '女'.*'utf-8', one cell reads as 'Ů'"
    ):
        read_table(path)
    for word in ("Plzeň", "Kůrka", "μ", "ŮB"):
        path.write_text(f"name,score\n{word},1\n", "utf-8")
        assert list(read_table(path)["name"]) == [word]
