"""`grade` with no Python to start: each notebook states the marks that it earns, and whose it is."""

import csv
import io
import re
import zipfile
from functools import cache
from itertools import count

from submissions import Class, as_bytes

from course_tools.assignments import grading
from course_tools.assignments.marking import Mark
from course_tools.assignments.results import Result

LOAD = cache(grading.load_editions)


def stated_marks(cells, paper, runner):
    text = "\n".join(cell.source for cell in cells)
    square, essay = re.search(r"earns (\d+)", text)[1], re.search(r"Essay by .*", text)[0]
    marks = {"double": Mark(2.0), "square": Mark(float(square)), "essay": Mark(None, answer=essay)}
    return Result(marks)


class QuickClass(Class):
    """The question `square` is worth 90 here, and `double` always earns its 2."""

    numbers = count()

    def notebook(self, author, square=90):
        return as_bytes(self.work(square=f"# earns {square}", essay=f"Essay by <{author}>."))

    def batch(self, files, as_zip=False):
        """A new folder or zip. Each file is bytes, or the author of a notebook."""
        files = {
            name: content if isinstance(content, bytes) else self.notebook(content)
            for name, content in files.items()
        }
        path = self.inbox.with_name(f"batch {next(self.numbers)}")
        if as_zip:
            path.write_bytes(zipped(files))
        for name, content in [] if as_zip else files.items():
            (path / name).parent.mkdir(parents=True, exist_ok=True)
            (path / name).write_bytes(content)
        return path

    def run(self, batch, **options):
        """Each grade, by the student's name and id."""
        where = batch, self.out, self.course
        grades = grading.grade(
            "sums", *where, limits=grading.Limits(2, 400), sandboxed=False, **options
        )
        return {str(grade.student): grade for grade in grades}

    def roster(self, *people):
        path = self.inbox.with_name(f"roster {next(self.numbers)}.csv")
        path.write_text("\n".join(["id,name", *people]), encoding="utf-8")
        return path

    def files(self):
        with (self.out / "files.csv").open(encoding="utf-8-sig", newline="") as file:
            return [row | {"file": row["file"].lstrip("'")} for row in csv.DictReader(file)]

    def waiting(self):
        return sorted(row["file"] for row in self.files() if row["note"] not in ("", "Ignored."))

    def give(self, owners, rows=None):
        rows = [row | {"give to": owners.get(row["file"], "")} for row in rows or self.files()]
        with (self.out / "files.csv").open("w", encoding="utf-8-sig", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]))
            writer.writeheader()
            writer.writerows(rows)


def authors(grade):
    return set(re.findall("<(.+?)>", grade.result.marks["essay"].answer))


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


def quick_class(folder, monkeypatch):
    monkeypatch.setattr(grading, "grade_notebook", stated_marks)
    monkeypatch.setattr(grading, "require_full_marks_for_the_model", lambda *_: None)
    monkeypatch.setattr(grading, "load_editions", LOAD)
    return QuickClass(folder, square_points=90)
