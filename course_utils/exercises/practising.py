"""`practice`, and its choice of the exercise that a student most needs."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta
from itertools import islice
from secrets import token_hex

from course_utils.exercises.catalogue import catalogue, find, in_chapter, split_id, variation
from course_utils.exercises.drawing import fair_problems
from course_utils.exercises.history import Attempt, mistakes_made, own_record
from course_utils.exercises.messages import Question
from course_utils.exercises.problem import Problem, Status
from course_utils.exercises.record import Exercise
from course_utils.exercises.variation import Draw
from course_utils.formatting import listing, sentences
from course_utils.language import _

# After a slip, an exercise returns at once. After each right answer it waits for the next gap.
GAPS = [timedelta(0), timedelta(hours=12), timedelta(days=3), timedelta(days=7)]
DRAWS_TO_FIND_A_MISTAKE = 4


def practice(
    exercise_id: str | None = None, *, chapter: int | str | None = None, seed: int | None = None
) -> Question:
    """Show a new problem: one like an exercise, one from a chapter, or the one that you most need.

    The same `seed` gives the same problem, whatever you have answered before.

    >>> problem = practice("3.2", seed=7)
    >>> print(check(problem.id, 2).status)
    wrong
    """
    attempts = own_record()[0] if seed is None and exercise_id is None else []
    if exercise_id is not None and chapter is not None:
        raise ValueError(_("Give `practice` an exercise or a chapter, but not both."))
    if exercise_id is not None:
        among = [_named(exercise_id)]
    elif chapter is not None:
        among = _of_chapter(chapter)
    else:
        among = _reached(attempts) if seed is None else _varying(catalogue())
    chance = token_hex(8) if seed is None else str(seed)
    exercise, slip = most_needed(Draw(chance).shuffled(among), attempts, datetime.now(UTC))
    problem = _drawn(exercise, chance, slip.misconception if slip else "")
    remark = _('Check your answer with `check("{id}", answer)`.').format(id=problem.id)
    if slip:
        reason = _("This problem was chosen because you found exercise {id} hard.")
        remark = sentences(remark, reason.format(id=slip.exercise))
    return Question(problem, remark).show()


def most_needed(
    among: Sequence[Exercise], attempts: Sequence[Attempt], now: datetime
) -> tuple[Exercise, Attempt | None]:
    """The exercise for the commonest slip that is due. If none is due, the least practised one."""
    first_tries = {attempt.problem: attempt for attempt in reversed(attempts)}
    clean = [first for first in first_tries.values() if first.status == Status.RIGHT]
    place = {attempt: number for number, attempt in enumerate(attempts)}
    made = mistakes_made(attempts)
    # A problem that was right at the first try holds no slip, whatever was tried on it later.
    slips = {
        (attempt.exercise, attempt.misconception): attempt
        for attempt in attempts
        if Status.RIGHT not in (attempt.status, first_tries[attempt.problem].status)
    }
    for slip in sorted(slips.values(), key=lambda s: (-len(made.get(s.misconception, [])), s.time)):
        if remedy := _remedy(slip, among):
            since = [
                first.time
                for first in clean
                if first.exercise == remedy.id and place[first] > place[slip]
            ]
            if not since or (len(since) < len(GAPS) and now - max(since) >= GAPS[len(since)]):
                return remedy, slip
    practised = Counter(first.exercise for first in first_tries.values())
    return min(among, key=lambda exercise: practised[exercise.id]), None


def _remedy(slip: Attempt, among: Sequence[Exercise]) -> Exercise | None:
    """The slip's own exercise. If that does not vary, a neighbour that allows the same mistake."""
    chapter = slip.exercise.partition(".")[0]
    neighbours = {exercise.id: exercise for exercise in among if exercise.chapter == chapter}
    if slip.exercise in neighbours or not slip.misconception:
        return neighbours.get(slip.exercise)
    for exercise in map(neighbours.__getitem__, sorted(neighbours)):
        if _allows(next(fair_problems(exercise, "")), slip.misconception):
            return exercise
    return None


def _drawn(exercise: Exercise, seed: str, misconception: str) -> Problem:
    """If it can be found soon, a problem in which the student could repeat the misconception."""
    for problem in islice(fair_problems(exercise, seed), DRAWS_TO_FIND_A_MISTAKE):
        if not misconception or _allows(problem, misconception):
            break
    return problem


def _allows(problem: Problem, misconception: str) -> bool:
    return any(mistake.misconception == misconception for mistake in problem.mistakes)


def _varying(exercises: Mapping[str, Exercise]) -> list[Exercise]:
    return [exercise for exercise in exercises.values() if variation(exercise)]


def _named(exercise_id: str) -> Exercise:
    if not isinstance(exercise_id, str) or exercise_id.isdigit():
        raise ValueError(
            _(
                'Write an exercise in quotes, as in practice("3.2"), and a chapter as in '
                "practice(chapter=3). This is {id!r}."
            ).format(id=exercise_id)
        )
    exercise = find(split_id(exercise_id)[0])
    if not variation(exercise):
        others = listing(other.id for other in _varying(in_chapter(exercise.chapter)))
        text = (
            _("Exercise {id} does not vary. In its chapter, these do: {others}.")
            if others
            else _("Exercise {id} does not vary. Try practice(chapter=1).")
        )
        raise ValueError(text.format(id=exercise.id, others=others))
    return exercise


def _of_chapter(chapter: int | str) -> list[Exercise]:
    if "." in str(chapter) or not (found := _varying(in_chapter(str(chapter)))):
        text = _("There is no chapter {chapter!r} with exercises that vary. Try chapter=1.")
        raise ValueError(text.format(chapter=chapter))
    return found


def _reached(attempts: Sequence[Attempt]) -> list[Exercise]:
    """In each chapter, what varies as far as the last exercise tried. At first, the very first."""
    tried, reached = {attempt.exercise for attempt in attempts}, []
    for chapter in sorted({key.partition(".")[0] for key in tried}):
        exercises = list(in_chapter(chapter).items())
        last = max((n for n, (key, _) in enumerate(exercises) if key in tried), default=-1)
        reached += _varying(dict(exercises[: last + 1]))
    return reached or _of_chapter(1)[:1]
