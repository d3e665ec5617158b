"""Follow-through marks: a mistake costs points once.

A test that fails is run again without the mistakes of other cells. An earlier answer that lost points
is replaced by the model's, and a variable that shadows a builtin is removed.
Nothing from such a run is quoted, since the model's code is in the process.
"""

import re
from collections.abc import Iterator

from nbgrader.utils import is_grade

from course_tools.assignments.assignment import Paper, grade_id, names_defined
from course_tools.assignments.cells import functions_in
from course_tools.assignments.kernel import Outcome
from course_tools.assignments.marking import Mark, mark_test
from course_tools.assignments.runner import Session, StepRun
from course_tools.assignments.script import Role, Step
from course_tools.assignments.wording import Message, lecturers_words
from course_utils.exercises.expecting import MistakeError

# A student's code is not parsed outside the sandbox, so this finds the names that it defines.
_DEFINITION = re.compile(r"^(?:def |class )(\w+)|^(\w[\w, ]{0,200})=", re.MULTILINE)


def mark_tests(
    runs: list[StepRun], paper: Paper, session: Session
) -> tuple[dict[str, Mark], list[str]]:
    """Each test's mark by its id, and a note on each that was earned with the model's help."""
    marks: dict[str, Mark] = {}
    notes: list[str] = []
    failed: set[str] = set()  # The answer cells that have lost points.
    for name, own in paper.answers_tested.items():
        question = paper.questions[name]
        tried = {
            end: mark_test(*ran, paper)
            for end, ran in enumerate(runs)
            if ran.step.role is Role.TEST and ran.step.name == name
        }
        if not tried:
            continue
        end = max(reversed(tried), key=lambda end: _points(tried[end]))
        marks[name] = first = tried[end]
        if _points(first) == question.points:
            continue
        for mark, borrowed in _follow_through_marks(runs[: end + 1], failed, paper, session):
            if _points(mark) > _points(marks[name]) and borrowed:
                if _model_alone_earns_points(runs[end].step, paper, session):
                    continue
                notes.append(Message("follow-through", question=_title(name, paper)))
            if _points(mark) >= _points(marks[name]):
                marks[name] = mark
            if _points(mark) == question.points:
                break
        if _points(marks[name]) < question.points:
            failed.update(own)
    return marks, list(dict.fromkeys(notes))


def _title(name: str, paper: Paper) -> Message:
    titles = {
        language: edition.questions[name].title or name
        for language, edition in paper.editions.items()
        if name in edition.questions
    }
    return lecturers_words(paper.questions[name].title or name, titles)


def _points(mark: Mark) -> float:
    return mark.points or 0


def _follow_through_marks(
    runs: list[StepRun], failed: set[str], paper: Paper, session: Session
) -> Iterator[tuple[Mark, bool]]:
    """The last test's mark after each repair that changes how it ends, and whether the model helped."""
    *before, (test, _, first) = runs
    used = _names_used(test, [ran.step for ran in before], paper)
    own = paper.answers_tested[test.name]
    stubs = [cell.source for cell in paper.release.cells if grade_id(cell) in own]
    asked = {name for stub in stubs for name in names_defined(stub)}
    models = {
        answer: paper.model_code[answer]
        for answer in failed
        if answer not in own and asked.isdisjoint(names_defined(paper.model_code[answer]))
    }
    if not any(used & names_defined(code) for code in models.values()):
        models = {}
    steps = [*_with_models(before, models, paper), test]
    repairs = [False] if models else []
    repairs += [True] if any(used.intersection(ran.visible.shadows) for ran in before) else []
    for restore_names in repairs:
        outcome = session.run_again(steps, restore_names)
        if _ending(outcome) != _ending(first):
            yield mark_test(test, None, outcome, paper), bool(models)


def _ending(outcome: Outcome) -> object:
    mistake = outcome.message if outcome.error == MistakeError.__name__ else ""
    return outcome.error, mistake, outcome.stopped, outcome.parts, outcome.value


def _names_used(test: Step, before: list[Step], paper: Paper) -> set[str]:
    """The words of the test and of the student's answer, and of each cell that defines one of them."""
    own = paper.answers_tested[test.name]
    others = [s for s in before if s.role is Role.TEST and paper.answers_tested[s.name] != own]
    start = max((step.place for step in others), default=0)
    found = [test, *(s for s in before if s.role is Role.STUDENT and s.place > start)]
    defines = {
        step: _words(" ".join(map("".join, _DEFINITION.findall(step.full))))
        for step in before
        if step.role is not Role.TEST
    }
    used: set[str] = set()
    while found:
        used.update(*(_words(step.full) for step in found))
        found = [step for step, names in defines.items() if names & used]
        defines = {step: names for step, names in defines.items() if not names & used}
    return used


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text))


def _with_models(runs: list[StepRun], models: dict[str, str], paper: Paper) -> Iterator[Step]:
    """The steps, with each model answer before its test, and after any later cell that replaces it."""
    in_use: list[str] = []
    for step, visible, full in runs:
        if step.role is Role.TEST:
            due = [a for a in paper.answers_tested[step.name] if a in models and a not in in_use]
            in_use += due
            yield from (_answer(name, models[name]) for name in due)
            # A later test may use what this one defines, but it need not wait for a limit again.
            if not (visible.stopped or full.stopped or any(part.stopped for part in full.parts)):
                yield step
        else:
            # Under a new name, a statement that was stopped in the student's function runs again.
            uses_model = any(names_defined(models[a]) & _words(step.full) for a in in_use)
            yield step._replace(name=f"{step.name}, again") if uses_model else step
            replaced = [a for a in in_use if functions_in(models[a]) & functions_in(step.full)]
            yield from (_answer(name, models[name]) for name in replaced)


def _model_alone_earns_points(test: Step, paper: Paper, session: Session) -> bool:
    """Whether the test gives points when its own answer is blank and the earlier ones are right."""
    steps = []
    for cell in paper.key.cells:
        name = grade_id(cell)
        if name == test.name:
            break
        if name in paper.model_code:
            is_own = name in paper.answers_tested[test.name]
            steps.append(_answer(name, cell.source if is_own else paper.model_code[name]))
        elif cell.cell_type == "code":
            steps.append(
                Step(Role.TEST if is_grade(cell) else Role.GIVEN, name, cell.source, cell.source)
            )
    outcome = session.run_again([*steps, test])
    return bool(mark_test(test, None, outcome, paper).points)


def _answer(name: str, code: str) -> Step:
    return Step(Role.STUDENT, name, code, code)
