"""Writing the student's copy of an assignment."""

from pathlib import Path
from textwrap import indent

import nbformat
from nbgrader.utils import is_solution

from course_tools.assignments.source import grade_id, load_assignment
from course_tools.writing import write_files


def assign(name: str, out: Path, course: Path) -> None:
    """Write the assignment without its answers and hidden tests. Never overwrites a file."""
    assignment = load_assignment(name, course)
    contents = dict(assignment.files)
    for paper in assignment.papers:
        contents[paper.name] = f"{nbformat.writes(paper.release)}\n".encode()
    for relative, content in contents.items():
        if (path := out / relative).exists() and path.read_bytes() != content:
            raise ValueError(
                f"{path} exists, and may hold work. Move it, or choose another folder."
            )
    write_files(contents, out)
    print(f"The students' copy of {name}, worth {assignment.points:g} points, is in {out}")
    print("\n".join(f"  {relative}" for relative in sorted(contents)))
    for paper in assignment.papers:
        for cell in paper.release.cells:
            if is_solution(cell) and cell.cell_type == "markdown" and "\n" in cell.source:
                print(f"Students will see this in the answer cell {grade_id(cell)}:")
                print(indent(cell.source, "  "))
