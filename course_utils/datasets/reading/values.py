"""Turning a column of text into numbers or labels."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection
from functools import lru_cache
from string import ascii_lowercase
from typing import Any

import numpy as np
import pandas as pd

from course_utils.datasets.reading.grid import SPACES, TableError, cells_of, quoted, read_columns
from course_utils.formatting import sentences
from course_utils.language import _, ngettext
from course_utils.quantities import Array

MARKS = (".", ",")

_NARROW = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
_PLAIN = str.maketrans("０１２３４５６７８９．％−－＋’\xa0\u202f\u2009", "0123456789.%--+'   ")
_UNITS = "$€£¥￥%"
_NUMBER = {
    mark: re.compile(
        rf"(?a)(?!.*[{_UNITS}].*[{_UNITS}])(?:[+-]?(?:[$€£¥￥] ?)?|[$€£¥￥] ?-)"
        rf"(?:(?:\d{{1,99}}|[1-9]\d{{0,2}}([{other} '])\d{{3}}(?:\1\d{{3}})*)(?:[{mark}]\d*)?|[{mark}]\d+)"
        rf"(?:[eE](?:-\d{{1,3}}|\+?\d{{1,2}})| ?[{_UNITS}])?"
    )
    for mark, other in (MARKS, MARKS[::-1])
}
# What a number would not keep: 007, +8613812345678, 1E3, 16 digits. Or a serial such as PC 17599.
_CODE = re.compile(
    r"0\d[\d.]*|\+[\d ]{7,}|\d+[eE]\d+|-?\d{16,}|(?!USD|EUR|GBP|CNY|RMB)[A-Z][A-Z\d./ -]*\d{4}"
)
_SPREADSHEET_ERROR = re.compile(r"#(N/A|NAME\?|(DIV/0|NULL|NUM|REF|VALUE|SPILL|CALC)!)")
# Below four letters, case often carries meaning (mg and Mg, Aa and aa), so only these words merge.
_SHORT_WORDS = re.compile(
    "yes|no|ja|oui|non|s[ií]|on|off|low|mid|top|big|old|new|bad|hot|dry|wet|sun|fog|day|red"
    "|man|men|boy|ham|cat|dog|car|bus|win|ill|all|few|one|two"
)
_GENOTYPE = re.compile(r"(?:([a-z]{1,3})\1){1,8}")  # Pairs, as in Aabb or Sese.


class Column:
    """A column's distinct values, and the code of each row's value, or -1 if it is missing."""

    def __init__(self, name: str, cells: pd.Series, rows: pd.Series, missing: list[str]) -> None:
        self.name, self.place, self.rows = name, int(str(cells.name)), rows
        codes, written = pd.factorize(cells.to_numpy())
        counts = np.bincount(codes)
        trimmed = np.array([cell.strip(SPACES) for cell in written], dtype=object)
        self.padded = int(counts[trimmed != written].sum())
        self.marked: Counter[str] = Counter()
        for index in np.flatnonzero(np.isin(trimmed, np.array(missing, dtype=object))):
            self.marked[trimmed[index]] += int(counts[index])
            trimmed[index] = None
        merged, values = pd.factorize(trimmed)
        self.values: list[str] = values.tolist()
        self.codes = merged[codes]
        self.counts = np.bincount(self.codes + 1)[1:]

    def find(self, value: str) -> tuple[int, str]:
        """The first line with this value or form, and its cell as the file has it."""
        row = int(np.argmax(self.codes == self.values.index(value)))
        return self.rows.index[row], cells_of(self.rows.iloc[row])[self.place]

    def fault(self, value: str, *advice: str) -> TableError:
        line, cell = self.find(value)
        found = _("Line {line} has {cell} under {name!r}.")
        found = found.format(line=line, cell=quoted(cell), name=self.name)
        return TableError(sentences(found, *advice))


def forms_of(text: str, missing: Collection[str]) -> bytes:
    """The text with its digits made alike, so that a column of numbers has only a few forms.

    Zeros stay, since they tell 007 from 107. So do the digits in a marker such as -99.
    """
    alike = bytes(digit for digit in b"123456789" if chr(digit) not in "".join(missing))
    return text.encode().translate(bytes.maketrans(alike, alike[:1] * len(alike)))


@lru_cache(maxsize=50_000)
def marks_for(cell: str) -> list[str]:
    """The decimal marks with which the cell is a number."""
    plain = cell if cell.isascii() else cell.translate(_PLAIN)
    return [mark for mark in MARKS if _NUMBER[mark].fullmatch(plain)]


def is_number(cell: str) -> bool:
    return bool(marks_for(cell))


def is_numeric(forms: Column) -> bool:
    return all(is_number(form) and not _CODE.fullmatch(form) for form in forms.values)


def require_labels(
    column: Column, forms: Column, stated: bool, missing: list[str], tidied: list[str]
) -> None:
    """Raise at a word among numbers, since one typo must not turn them all into labels."""
    for error in filter(_SPREADSHEET_ERROR.fullmatch, column.values):
        raise column.fault(
            error,
            _("That is a spreadsheet's error. Correct it, or give missing={markers}.").format(
                markers=[*missing[1:], error]
            ),
        )
    if stated:
        return
    numeric = np.append([is_number(form) for form in forms.values], False)[forms.codes] > 0
    distinct = len(np.unique(column.codes[numeric]))
    if 2 * numeric.sum() <= column.counts.sum() and 2 * distinct <= len(column.values):
        return
    if code := next(filter(_CODE.fullmatch, column.values), None):
        tidied.append(
            _("Kept {name!r} as labels, since {code!r} looks like a code.").format(
                name=column.name, code=code
            )
        )
        return
    word = next(value for value in column.values if not is_number(value))
    top = column.rows.index[0]
    on_top = _("If the names are on this line, give header={line}.").format(line=top)
    raise column.fault(
        word,
        _(
            "The others are mostly numbers. Correct it, or give missing={markers}, or give "
            "labels=[{name!r}] if the column holds labels."
        ).format(markers=[*missing[1:], word], name=column.name),
        on_top if column.find(word)[0] == top else "",
    )


def marks_shown(forms: Column) -> dict[str, str]:
    """Each decimal mark that some form cannot be read without, and the first such form."""
    readings = [(marks_for(form), form) for form in reversed(forms.values)]
    return {marks[0]: form for marks, form in readings if len(marks) == 1}


def choose_mark(forms: Column, in_file: set[str], uses_points: bool) -> str:
    """The decimal mark, from the column itself, or else from the rest of the file."""
    shown = marks_shown(forms)
    if len(shown) == 2:
        other = quoted(forms.find(shown[","])[1])
        raise forms.fault(
            shown["."], _("The column also has {other}. Use one decimal mark.").format(other=other)
        )
    if uses_points and "," in shown and "." not in shown[","]:
        raise forms.fault(
            shown[","],
            _(
                "That could be a number or a list. Give decimal=',' for a number, or "
                "labels=[{name!r}] for a list."
            ).format(name=forms.name),
        )
    if shown:
        return next(iter(shown))
    doubtful = [form for form in forms.values if is_number(form) and set(form) & set(MARKS)]
    if not doubtful:
        return min(in_file, default=".")
    # In such a file, 1.234 is a decimal, and 1,234 is a whole number if it stands beside 776.
    if uses_points and ("." in doubtful[0] or len(doubtful) < len(forms.values)):
        in_file = in_file | {"."}
    if len(in_file) == 1:
        return next(iter(in_file))
    point, comma = (float(_for_python(forms.find(doubtful[0])[1], mark)) for mark in MARKS)
    raise forms.fault(
        doubtful[0],
        _(
            "That could be {point:g} or {comma:g}. Give decimal='.' for the first, or "
            "decimal=',' for the second."
        ).format(point=point, comma=comma),
    )


def number_habits(forms: Column, mark: str) -> list[str]:
    """The habits of writing that must be undone to get the numbers, each with a gap for `columns`."""
    written = "|".join(forms.values).translate(_PLAIN)
    units = [set(form).intersection(_UNITS) for form in written.split("|")]
    for form, unit in zip(forms.values, units, strict=False):
        if mark not in marks_for(form):
            raise forms.fault(
                form, _("That is no number with decimal={mark!r}. Correct it.").format(mark=mark)
            )
        if unit != units[0]:
            other = quoted(forms.find(forms.values[0])[1])
            raise forms.fault(
                form, _("The column also has {other}. Use one unit.").format(other=other)
            )
    sign = "".join(units[0])
    habits = {
        _("Read decimal commas in {columns}."): mark == "," and "," in written,
        _("Removed thousands separators in {columns}."): re.search(
            rf"\d(?![{mark}])[.,' ]\d", written
        ),
        _("Read percentages as shares of 1 in {columns}."): "%" in units[0],
        _("Removed the sign {sign} in {columns}.").replace("{sign}", sign): units[0] - {"%"},
    }
    return [habit for habit, found in habits.items() if found]


def as_numbers(text: str, columns: list[Column], mark: str, missing: list[str]) -> dict[str, Any]:
    # pandas can miss the last place of a long number, so those go through Python's float.
    long = any(len(form) > 15 or "e" in form.lower() for forms in columns for form in forms.values)
    markers = pd.Series([_for_python(marker, mark) for marker in missing])
    frame = read_columns(
        _for_python(text, mark),
        [forms.place for forms in columns],
        dtype=object if long else float,
        na_values=list(markers[pd.to_numeric(markers, errors="coerce").isna()]),
    )
    arrays: dict[str, Any] = {}
    for forms, parsed in zip(columns, frame.to_numpy(float).T, strict=True):
        numbers, known = np.where(forms.codes < 0, np.nan, parsed), parsed[forms.codes >= 0]
        if not ((known == known.round()) & (abs(known) < 2**53)).all():
            arrays[forms.name] = numbers
        elif len(known) < len(numbers):
            arrays[forms.name] = pd.array(numbers, dtype="Int64")
        else:
            arrays[forms.name] = numbers.astype("int64")
    return arrays


def _for_python(text: str, mark: str) -> str:
    dropped = dict.fromkeys(f"{SPACES}.,'$€£¥￥".replace(mark, ""), "")
    plain = [(chr(old), chr(new)) for old, new in _PLAIN.items()]
    for old, new in [*plain, *dropped.items(), (mark, "."), ("%", "e-2")]:
        text = text.replace(old, new)  # Much quicker than str.translate on text outside ASCII.
    return text


def require_one_spelling(forms: Column, numbers: Array) -> None:
    """As sections or versions, 3.1 and 3.10 differ, and as numbers they would become one."""
    for code, form in enumerate(forms.values):
        short = form.rstrip("0")
        if short != form and short[-1:].isdigit() and short in forms.values:
            rows, others = forms.codes == code, forms.codes == forms.values.index(short)
            for row in np.flatnonzero(rows)[np.isin(numbers[rows], numbers[others])]:
                cell = cells_of(forms.rows.iloc[row])[forms.place]
                raise TableError(
                    _(
                        "Line {line} has {cell!r} under {name!r}, and another has {short!r}. Give "
                        "labels=[{name!r}] if the two differ, or numbers=[{name!r}] if they are one "
                        "number."
                    ).format(
                        line=forms.rows.index[row],
                        cell=cell,
                        name=forms.name,
                        short=cell.rstrip("0"),
                    )
                )


def as_labels(column: Column, merge_case: bool | None, tidied: list[str]) -> Any:
    labels = [" ".join(value.split()) for value in column.values]
    spaced = column.counts[np.array(labels, dtype=object) != np.array(column.values, object)].sum()
    merges = {} if merge_case is False else _merges(labels, column.counts, bool(merge_case))
    if (spaced or merges) and not merge_case and _is_free_text(column):
        labels, spaced, merges = column.values, 0, {}
    if spaced:
        evened = ngettext(
            "Evened the spaces in {count:,} cell of {name!r}.",
            "Evened the spaces in {count:,} cells of {name!r}.",
            int(spaced),
        )
        tidied.append(evened.format(count=spaced, name=column.name))
    if merges:
        labels = [merges.get(label, label) for label in labels]
        merged = _("In {name!r}, read {old!r} as {new!r}.")
        said = [merged.format(name=column.name, old=old, new=merges[old]) for old in sorted(merges)]
        more = _("Other spellings that were changed: {count:,}.").format(count=len(said) - 3)
        tidied.append(sentences(*said[:3], more * (len(said) > 3)))
    return pd.Series(labels, dtype="str").array.take(column.codes, allow_fill=True)


def _is_free_text(column: Column) -> bool:
    """Whether the cells are messages, whose case and spacing are part of what they say."""
    words = np.array([len(cell.split()) for cell in column.values])
    letters = np.array([len(cell) for cell in column.values])
    total = column.counts.sum()
    long = column.counts[(words > 6) | (letters > 50)].sum()
    phrases = column.counts[(words > 2) | (letters > 15)].sum()
    varied = len({" ".join(cell.casefold().split()) for cell in column.values}) > total / 2
    return bool(long >= total / 4 or (varied and phrases >= total / 3))


def _merges(labels: list[str], cells: Array, everything: bool) -> dict[str, str]:
    """Each spelling to replace, and the commonest of its kind. A tie goes to lower case."""
    keys = [_bare(label).lower() for label in labels]
    groups: dict[str, Counter[str]] = defaultdict(Counter)
    for index in np.flatnonzero(pd.Index(keys, dtype=object).duplicated(keep=False)):
        groups[keys[index]][labels[index]] += cells[index]
    merges: dict[str, str] = {}
    for counts in groups.values():
        bare = set(map(_bare, counts))
        if len(bare) == 1 or everything or all(map(_is_ordinary_word, bare)):
            kept = max(counts, key=lambda label: (label in bare, counts[label], label))
            merges |= {label: kept for label in counts if label != kept}
    return merges


def _bare(label: str) -> str:
    """Without a Chinese keyboard's wide letters, or the full stop that a phone adds to a word."""
    narrow = label if label.isascii() else label.translate(_NARROW)
    word = narrow.removesuffix(".").removesuffix("。")
    return word if word.isalpha() and _is_word(word.lower()) else narrow


def _is_ordinary_word(label: str) -> bool:
    words = re.findall(r"[^\W\d_]+(?:['’][^\W\d_]+)?", label)
    case_matters = (
        any(word not in (word.lower(), word.upper(), word.capitalize()) for word in words)  # MBps
        or re.search(r"[^\W\d_]\d|\d ?[^\W\d_]{1,4}\b", label)  # Pax6, 5 Mmol
        or ascii_lowercase.startswith(label.lower())  # Abcd
        or any(_GENOTYPE.fullmatch(word.lower()) for word in words)  # Aa carrier
        or (len(words) > 1 and len(words[-1]) < 3 and not _is_word(words[-1].lower()))  # type A
    )
    return not case_matters and any(_is_word(word.lower()) for word in words)


def _is_word(lower: str) -> bool:
    has_vowel = not lower.isascii() or bool(re.search("[aeiouy]", lower))
    return bool(_SHORT_WORDS.fullmatch(lower)) or (len(lower) > 3 and has_vowel)
