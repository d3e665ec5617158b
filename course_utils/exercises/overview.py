"""`progress`: a picture of the exercises that are done, and a list of the mistakes that recur."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from course_utils.display import style
from course_utils.display.canvas import Canvas, Picture, text_width, widest
from course_utils.exercises.catalogue import catalogue, misconceptions, section_link
from course_utils.exercises.history import Attempt, Standing, mistakes_made, own_record, standings
from course_utils.exercises.messages import Typeset
from course_utils.exercises.problem import Status
from course_utils.formatting import joined, sentences
from course_utils.language import _, pgettext

WIDE, TALL, IN_A_ROW, MOST_MISTAKES = 46, 30, 16, 6
# The sign, the fill and the ink.
LOOKS = {
    Standing.RIGHT: ("✓", style.GREEN, style.PAPER),
    Standing.RIGHT_AFTER_SOLUTION: ("○", style.PALE_GREEN, style.INK),
    Standing.NOT_YET_RIGHT: ("✗", style.PALE_ORANGE, style.INK),
    None: ("", style.WASH, style.MUTED),
}


def progress() -> Typeset:
    """Show what you have done in each chapter, and which mistakes you make most often.

    >>> progress().text.split(". ")[0]
    'No answer is on record yet'
    """
    attempts, unread = own_record()
    exercises = catalogue() | catalogue(Path())
    standing = {key: found for key, found in standings(attempts).items() if key in exercises}
    chapters: dict[str, list[str]] = {}
    for exercise in exercises.values():
        chapters.setdefault(exercise.chapter, []).append(exercise.id)
    right = sum(found is Standing.RIGHT for found in standing.values())
    drawn = {a.problem for a in attempts if a.status == Status.RIGHT and a.problem != a.exercise}
    summary = (
        _("Exercises right: {right} of {total}. Practice problems right: {drawn}.").format(
            right=right, total=len(exercises), drawn=len(drawn)
        )
        if standing
        else _("No answer is on record yet. Each answer that you give to `check` will appear here.")
    )
    if unread:
        damage = _("Lines of the record that are damaged, or from a newer workbook: {count}.")
        summary = sentences(summary, damage.format(count=unread))
    view = Typeset(_("Your progress."), summary)
    view.picture, view.afterword = _draw_chapters(chapters, standing), _mistake_list(attempts)
    return view.show()


def _draw_chapters(chapters: Mapping[str, list[str]], standing: Mapping[str, Standing]) -> Picture:
    canvas, y, words = Canvas(), 0, []
    meanings = {
        Standing.RIGHT: pgettext("standing", "right"),
        Standing.RIGHT_AFTER_SOLUTION: pgettext("standing", "right after its solution"),
        Standing.NOT_YET_RIGHT: pgettext("standing", "not right yet"),
        None: pgettext("standing", "not tried"),
    }
    name = pgettext("progress", "Chapter {number}")
    names = {key: name.format(number=key.zfill(2) if key.isdigit() else key) for key in chapters}
    left = widest(names.values(), bold=True) + 80
    for chapter, keys in chapters.items():
        right = sum(standing.get(key) is Standing.RIGHT for key in keys)
        tally = pgettext("progress", "{right} of {total}").format(right=right, total=len(keys))
        canvas.text(0, y, names[chapter], bold=True)
        canvas.text(left - 12, y, tally, "end", 13, style.MUTED)
        for place, key in enumerate(keys):
            row, column = divmod(place, IN_A_ROW)
            number = key.partition(".")[2][:3]
            _draw_cell(canvas, left + column * WIDE, y + row * TALL, number, standing.get(key))
        y += (row + 1) * TALL
        tried = joined(f"{key} {meanings[standing[key]]}" for key in keys if key in standing)
        text = (
            _("{chapter}: {right} of {total} right, {exercises}.")
            if tried
            else _("{chapter}: {right} of {total} right.")
        )
        words.append(
            text.format(chapter=names[chapter], right=right, total=len(keys), exercises=tried)
        )
    x = 0.0
    for kind, meaning in meanings.items():
        _draw_cell(canvas, x, y + 14, "", kind)
        canvas.text(x + WIDE + 2, y + 14, meaning, size=13)
        x += WIDE + text_width(meaning, 13) + 18
    return canvas.picture(sentences(*words))


def _draw_cell(canvas: Canvas, x: float, y: float, number: str, kind: Standing | None) -> None:
    sign, fill, ink = LOOKS[kind]
    canvas.box(x, y - 12, WIDE - 4, 24, fill, radius=4)
    canvas.text(x + WIDE / 2 - 2, y, f"{number} {sign}".strip(), "middle", 13, ink)


def _mistake_list(attempts: Sequence[Attempt]) -> str:
    known, rows = misconceptions(Path()), []
    for code, made in mistakes_made(attempts).items():
        if code in known:
            title, section = known[code].get("title", code), known[code].get("section")
            link = f"[{title}]({section_link(section)})" if section else title
            rows.append(f"| {link} | {len(made)} | {made[-1].time.astimezone():%Y-%m-%d} |")
    if not rows:
        return ""
    header = [_("| Your commonest mistakes | Problems | Last made |"), "|:--|--:|:--|"]
    advice = _(
        "Each link leads to the section that explains the idea. Read it, and run `practice()`."
    )
    return "\n".join([*header, *rows[:MOST_MISTAKES], "", advice])
