"""Choosing a quiz's exercises, and drawing enough different problems of each."""

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from course_tools.quiz.answers import answer_text
from course_tools.quiz.faults import blaming
from course_tools.quiz.request import Request, chapter_order
from course_utils import CONTENT
from course_utils.exercises import Choice, Function
from course_utils.exercises.catalogue import file_for, in_chapter, misconceptions, variation
from course_utils.exercises.drawing import fair_problems
from course_utils.exercises.problem import Problem
from course_utils.exercises.record import Exercise
from course_utils.exercises.variation import Draw
from course_utils.language import ENGLISH, speaking

QUESTIONS_FOR_EACH_CHOICE = 4
LONGEST_FEW = 3
SPARE_PROBLEMS = 20  # They leave room to avoid a story or an answer.
# Drawing stops after this many draws in a row with no new problem, or with no new answer.
PATIENCE_FOR_A_PROBLEM, PATIENCE_FOR_AN_ANSWER = 300, 30


class Pool(NamedTuple):
    """One question of a quiz, with finished problems that can each stand at its number."""

    number: int
    exercise: Exercise
    marks: int
    variants: Sequence[Problem]


@speaking(ENGLISH)
def choose_pools(request: Request) -> list[Pool]:
    """The questions in order. Each has different problems for every paper and online variant.

    They are chosen and dealt in English, so that a seed gives the same problems in every language.
    """
    course, needed = request.course or CONTENT, request.versions + request.variants
    with blaming(course / "exercises" / "misconceptions.toml"):
        misconceptions(course)
    named = [_named(key, course) for key in request.exercises]
    waiting = {
        chapter: [each for each in _varying(chapter, course) if each.id not in request.exercises]
        for chapter in request.chapters
    }
    pools = []
    for exercise in named:
        pools.append(pool := _pool(exercise, request))
        if variation(exercise) and len(pool.variants) < needed:
            raise ValueError(
                f"Exercise {exercise.id} has too few different problems. It gave "
                f"{len(pool.variants)}, and --versions and --variants together need {needed}. "
                "Lower those numbers, or leave the exercise out."
            )
    passed_over = 0
    for exercise in _picks(waiting, pools, request):
        pool = _pool(exercise, request)
        if len(pool.variants) < needed:
            passed_over += 1
        else:
            pools.append(pool)
    if len(pools) < (request.questions or 1):
        raise _too_few(request, len(pools), passed_over)
    if request.chapters:
        pools.sort(key=lambda pool: _place_in_course(pool.exercise, course))
    return [pool._replace(number=number) for number, pool in enumerate(pools, 1)]


def _own_file(chapter: str) -> str:
    return f"exercises/{file_for(chapter)}"


def _chapter(chapter: str, course: Path) -> dict[str, Exercise]:
    with blaming(course / _own_file(chapter)):
        return in_chapter(chapter, course)


def _place_in_course(exercise: Exercise, course: Path) -> tuple[tuple[float, str], int]:
    order = list(_chapter(exercise.chapter, course))
    return chapter_order(exercise.chapter), order.index(exercise.id)


def _known_chapters(course: Path) -> str:
    files = [path for home in (CONTENT, course) for path in home.glob("exercises/chapter_*.py")]
    names = {path.stem.removeprefix("chapter_").removeprefix("0") for path in files}
    return ", ".join(sorted(names, key=chapter_order))


def _missing_chapter(chapter: str, course: Path) -> ValueError:
    return ValueError(
        f"There is no chapter {chapter!r}. The chapters are {_known_chapters(course)}. "
        f"For a chapter of your own, give --course the folder that holds {_own_file(chapter)}."
    )


def _varying(chapter: str, course: Path) -> list[Exercise]:
    if not (exercises := _chapter(chapter, course)):
        raise _missing_chapter(chapter, course)
    found = []
    for exercise in exercises.values():
        with blaming(exercise.file):
            varies = variation(exercise)
        if varies and not isinstance(_sample(exercise), Function):
            found.append(exercise)
    return found


def _sample(exercise: Exercise) -> Problem:
    """A problem of the kind that would be set. A variation need not keep its record's kind."""
    with blaming(exercise.file):
        return next(fair_problems(exercise, "")) if variation(exercise) else exercise.problem


def _named(key: str, course: Path) -> Exercise:
    chapter = key.partition(".")[0]
    if not (exercise := _chapter(chapter, course).get(key)):
        reason = f"There is no exercise {key!r}."
    elif isinstance(_sample(exercise), Function):
        reason = (
            f"Exercise {key} asks for a Python function. That is marked by running it, "
            "which a paper, Moodle and Canvas cannot do."
        )
    elif not variation(exercise) and _is_in_the_book(exercise):
        reason = f"Exercise {key} does not vary, so its solution is in every student's book."
    else:
        return exercise
    if others := ", ".join(each.id for each in _varying(chapter, course)):
        raise ValueError(f"{reason} In chapter {chapter}, these vary: {others}.")
    raise ValueError(f"{reason} No exercise of chapter {chapter} varies.")


def _is_in_the_book(exercise: Exercise) -> bool:
    """A course may hold a copy of the book's file, so the text is compared and not the path."""
    books = in_chapter(exercise.chapter, CONTENT).get(exercise.id)
    return books is not None and books.problem.statement() == exercise.problem.statement()


def _picks(
    waiting: dict[str, list[Exercise]], pools: Sequence[Pool], request: Request
) -> Iterator[Exercise]:
    """An exercise from a chapter with the fewest questions, until the caller has filled `pools`."""
    draw = Draw(f"exercises {request.seed}")
    waiting = {chapter: draw.shuffled(waiting[chapter]) for chapter in draw.shuffled([*waiting])}
    for left in filter(None, waiting.values()):
        # A chapter's main method takes the most steps, and a paper should not miss it by chance.
        longest = sorted(left, key=lambda exercise: -len(_sample(exercise).working))
        left.insert(0, left.pop(left.index(draw.choice(longest[:LONGEST_FEW]))))
    while len(pools) < request.length and any(waiting.values()):
        asked = Counter(pool.exercise.chapter for pool in pools)
        left = waiting[min(filter(waiting.get, waiting), key=asked.__getitem__)]
        choices = sum(isinstance(pool.variants[0], Choice) for pool in pools)
        if choices >= request.length // QUESTIONS_FOR_EACH_CHOICE:
            left.sort(key=lambda exercise: isinstance(_sample(exercise), Choice))
        yield left.pop(0)


def _pool(exercise: Exercise, request: Request) -> Pool:
    with blaming(exercise.file):
        problems = _different(exercise, request) if variation(exercise) else [exercise.problem]
    return Pool(0, exercise, len(problems[0].working) or 1, problems)


def _different(exercise: Exercise, request: Request) -> list[Problem]:
    """Problems of one kind and one number of steps. No two read alike, and none is the book's."""
    enough = request.versions + request.variants + SPARE_PROBLEMS
    found: list[Problem] = []
    seen, answers = {exercise.problem.statement()}, set()
    last_problem = last_answer = 0
    for count, problem in enumerate(fair_problems(exercise, request.seed)):
        first = found[0] if found else problem
        is_alike = type(problem) is type(first) and len(problem.working) == len(first.working)
        if is_alike and problem.statement() not in seen:
            seen.add(problem.statement())
            found.append(problem)
            last_problem = count
            if (answer := answer_text(problem)) not in answers:
                answers.add(answer)
                last_answer = count
        has_answers = (
            len(answers) >= request.versions or count - last_answer > PATIENCE_FOR_AN_ANSWER
        )
        if (len(found) >= enough and has_answers) or count - last_problem > PATIENCE_FOR_A_PROBLEM:
            break
    if not found:
        raise ValueError(f"Every draw of exercise {exercise.id} gives the record's own question.")
    return found


def _too_few(request: Request, found: int, passed_over: int) -> ValueError:
    text = (
        f"These chapters have too few exercises that vary. Questions wanted: {request.length}. "
        f"Exercises found: {found}. Add a chapter{', or lower --questions' if found else ''}."
    )
    if passed_over:
        text += (
            f" Exercises left out for too few different problems: {passed_over}. "
            "Lower --versions or --variants to bring those in."
        )
    return ValueError(text)
