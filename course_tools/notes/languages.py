"""Notes in one language, or in both. The second language goes in a folder inside the first one's."""

from collections.abc import Sequence
from pathlib import Path

from course_tools.course_files import language_in
from course_tools.notes.build import build_notes
from course_tools.notes.output_folder import RECORD, language_of_notes
from course_tools.notes.pages import Twin
from course_utils.language import ENGLISH, LANGUAGES, speaking


def build_site(
    out: Path,
    course: Path | None = None,
    chapters: Sequence[str] = (),
    copy_slides: bool = False,
    language: str | None = None,
) -> None:
    """With `language`, the site opens in that language, and each page links to its translation.

    A lecturer's own copy has one language, since its changes are not in the other edition.
    """
    own = language_in(course) if course else None
    if own and language and own != language:
        raise ValueError(f"The chapters in {course} are in {own!r}. Leave out --language.")
    before = language_of_notes(out)
    first = language or own or before or ENGLISH
    (second,) = set(LANGUAGES) - {first}
    has_twin = any((out / each / RECORD).is_file() for each in LANGUAGES)
    if before not in (None, first) or (course and has_twin):
        held = "both languages" if has_twin else f"the language {before!r}"
        raise ValueError(f"The notes in {out} are in {held}. Name another folder for these notes.")
    is_bilingual = has_twin or bool(language and not course)
    with speaking(first):
        build_notes(
            out, course, chapters, copy_slides, Twin(second, f"{second}/") if is_bilingual else None
        )
    if is_bilingual:
        with speaking(second):
            build_notes(out / second, None, chapters, False, Twin(first, "../"))
