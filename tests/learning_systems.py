"""What Moodle and Canvas give out and take in, restated from their source.

Moodle: mod/assign/gradingtable.php, and importgradeslib.php, locallib.php and importziplib.php
under mod/assign/feedback. Canvas: lib/gradebook_exporter.rb, lib/gradebook_importer.rb, and
infer_comment_context_from_filename in app/models/assignment.rb.
"""

import csv
import re
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from zipfile import ZipFile

WORDS = ["id", "name", "email", "status", "grade", "most", "open", "sent", "marked", "comment"]
HEADINGS = {
    "en": "Identifier|Full name|Email address|Status|Grade|Maximum Grade|Grade can be changed|"
    "Last modified (submission)|Last modified (grade)|Feedback comments",
    "zh": "标识符|姓名|电子邮件地址|状态|成绩|最高分|允许更改成绩|上次修改（作业）|上次修改（评分）|反馈意见",
    "de": "ID|Vollständiger Name|E-Mail-Adresse|Status|Bewertung|Bestwertung|Kann geändert werden|"
    "Zuletzt geändert (Abgabe)|Zuletzt geändert (Bewertung)|Feedback als Kommentar",
    # No word of this one is known to the reader of rosters.
    "other": "α|β|γ|δ|ε|ζ|η|θ|ι|κ",
}
PARTICIPANT = {"en": "Participant ", "zh": "参与人", "de": "Teilnehmer/in", "other": "Μέλος "}
ENGLISH_DATE, MARCH = "%A, %d %B %Y, %I:%M %p", datetime(2026, 3, 2, 9, 15)


def save(path, rows, encoding="utf-8-sig", **dialect):
    with path.open("w", encoding=encoding, newline="") as file:
        csv.writer(file, **dialect).writerows(rows)
    return path


def load(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


@dataclass
class Moodle:
    names: dict[int, str]
    language: str = "en"
    most: float = 10
    hidden: bool = False
    extras: bool = False  # Groups, extensions, a marking workflow and online text.
    grades: dict[int, float] = field(default_factory=dict)
    comments: dict[int, str] = field(default_factory=dict)
    modified: dict[int, datetime] = field(default_factory=dict)

    @property
    def words(self):
        return dict(zip(WORDS, HEADINGS[self.language].split("|"), strict=True))

    def worksheet(self):
        rows = [self._row(number) for number in self.names]
        return [
            [self.words.get(key, key) for key in rows[0]],
            *(list(row.values()) for row in rows),
        ]

    def _row(self, n):
        def decimal(number):
            return f"{number:.2f}".replace(".", "," if self.language == "de" else ".")

        def date(when):
            if self.language == "en":
                return when.strftime(ENGLISH_DATE)
            return f"{when.year}年{when.month}月{when.day}日 星期一 {when:%H:%M}"

        row = {"id": f"{PARTICIPANT[self.language]}{n}"}
        if not self.hidden:
            row |= {"name": self.names[n], "No.": f"00{n}9", "email": f"s{n}@example.org"}
        row["status"] = "Submitted"
        if self.extras:
            row |= {"From": "-", "Due": date(MARCH), "Group": "1"}
        row["grade"] = decimal(self.grades[n]) if n in self.grades else ""
        row["most"] = decimal(self.most) if self.most else "Fail\nPass"
        if self.extras:
            row["Workflow"] = "Not marked"
        row |= {"open": "Yes", "sent": date(MARCH)}
        if self.extras:
            row["Online text"] = '=HYPERLINK("x")'
        row["marked"] = date(self.modified[n]) if n in self.modified else "-"
        # The download has a comment's words, without their formatting.
        return row | {"comment": re.sub("<.*?>", "", self.comments.get(n, ""))}

    def import_grades(self, path, allow_newer=False):
        header, *rows = load(path)
        for cells in rows:
            row = dict(zip(header, cells, strict=True))
            n = int(row[self.words["id"]][len(PARTICIPANT[self.language]) :])
            grade, date = row[self.words["grade"]], row[self.words["marked"]]
            understood = self.language == "en" and date != "-"
            seen = datetime.strptime(date, ENGLISH_DATE) if understood else datetime(1970, 1, 1)
            if self.modified.get(n, seen) > seen + timedelta(minutes=1) and not allow_newer:
                continue
            if grade and 0 <= float(grade) <= self.most:
                self.grades[n] = float(grade)
            if self.words["comment"] in row:
                self.comments[n] = row[self.words["comment"]]

    def import_feedback(self, path):
        received = {}
        with ZipFile(path) as archive:
            for name in archive.namelist():
                assert "/" not in name and name[0] not in ".~"
                _, number, kind, plugin, rest = name.split("_", 4)
                if int(number) in self.names and (kind, plugin) == ("assignsubmission", "file"):
                    received[int(number)] = (rest, archive.read(name))
        return received


@dataclass
class Canvas:
    names: dict[int, str]
    assignments: dict[int, tuple[str, float]]  # The title and the points.
    grades: dict[tuple[int, int], float | str] = field(default_factory=dict)  # By user, assignment.
    attachments: dict[int, tuple[int, str]] = field(default_factory=dict)  # Its owner and name.

    def export(self, decimal="."):
        def text(value):
            return value if isinstance(value, str) else f"{value:.2f}".replace(".", decimal)

        titles = [f"{title} ({n})" for n, (title, _) in self.assignments.items()]
        points = [text(points) for _, points in self.assignments.values()]
        rows = [
            ["Student", "ID", "SIS User ID", "SIS Login ID", "Section", *titles, "Final Score"],
            [*[""] * 5, *["Manual Posting"] * len(titles), ""],
            ["    Points Possible", *[""] * 4, *points, "(read only)"],
        ]
        for user, name in self.names.items():
            marks = [text(self.grades.get((user, n), "")) for n in self.assignments]
            rows.append([name, str(user), f"00{user}", f"u{user}", "A", *marks, text(50)])
        return [*rows, ["学生, 测试", "999", "", "c0ffee12" * 5, "A", *[""] * len(titles), ""]]

    def import_grades(self, path):
        header, *rows = load(path)
        assert len(header) > 3 and "Student" in header[0] and "ID" in header[1]
        assert "Section" in header[2]
        for place, heading in enumerate(header[3:], 3):
            n = self._assignment(heading)
            for row in rows:
                cell = row[place]
                if "Points Possible" in row[0]:
                    if cell:
                        self.assignments[n] = (self.assignments[n][0], float(cell))
                    continue
                assert int(row[1]) in self.names
                self.grades.pop((int(row[1]), n), None)
                if cell:
                    self.grades[int(row[1]), n] = float(cell)

    def _assignment(self, heading):
        """By its number, or else by its title, or else a new one."""
        if (found := re.fullmatch(r".*\s\((\d+)\)", heading)) and int(found[1]) in self.assignments:
            return int(found[1])
        titled = [n for n, (title, _) in self.assignments.items() if title == heading]
        n = titled[0] if titled else max(self.assignments, default=0) + 1
        self.assignments.setdefault(n, (heading, 0))
        return n

    def import_feedback(self, path):
        """The student sees each file under the name of the file that it replies to."""
        received = {}
        with ZipFile(path) as archive:
            for name in archive.namelist():
                user, attachment, *_ = (int(part) for part in name.split("_") if part.isdigit())
                owner, shown_as = self.attachments[attachment]
                if owner == user and not name.split("_")[-1].startswith("link"):
                    received[user] = (shown_as, archive.read(name))
        return received
