"""Grading a single notebook, without a class or a gradebook."""

from submissions import HAS_SANDBOX, as_bytes, filled, model_answers

from course_tools.assignments import Limits
from course_tools.assignments.assignment import load_assignment
from course_tools.assignments.cells import read_cells
from course_tools.assignments.results import (
    grade_notebook,
    require_full_marks_for_the_model,
    running,
)
from course_tools.assignments.sandbox import Bubblewrap, NoSandbox


class Grader:
    def __init__(self, name, course, seconds=60, megabytes=400):
        self.assignment = load_assignment(name, course)
        self.paper, self.seconds, self.megabytes = self.assignment.papers[0], seconds, megabytes
        self.sandbox = Bubblewrap([course]) if HAS_SANDBOX else NoSandbox()

    def work(self, release=None, **answers):
        """The model's answers, except for these. None leaves an answer blank."""
        answers = model_answers(self.paper) | answers
        typed = {name: source for name, source in answers.items() if source is not None}
        return filled(release or self.paper.release, **typed)

    def grade(self, notebook=None, **answers):
        cells = read_cells(as_bytes(notebook or self.work(**answers)))
        with self._running() as runner:
            return grade_notebook(cells, self.paper, runner)

    def check_the_model(self):
        with self._running() as runner:
            require_full_marks_for_the_model(self.assignment, runner)

    def _running(self):
        return running(self.assignment, self.sandbox, Limits(self.seconds, self.megabytes))
