"""The steps of a build. Everything is made in memory, and written only once it is all there."""

from pathlib import Path
from urllib.parse import unquote

from course_tools.chromium import find_chromium
from course_tools.notes.answer_boxes import answer_files
from course_tools.notes.deck_source import deck_file, read_deck
from course_tools.notes.decks import Slide, authored_deck, plain_deck
from course_tools.notes.links import resolve_links
from course_tools.notes.model import Chapter
from course_tools.notes.notebook_reader import read_chapter, read_notebook
from course_tools.notes.output_folder import check_usable, publish
from course_tools.notes.pages import BOOK, PDF, Pages
from course_tools.notes.pdf import print_book, print_deck, printer
from course_tools.notes.references import extras
from course_tools.notes.running import with_results
from course_tools.notes.search_index import search_files
from course_tools.notes.slide_numbers import unsupported_on_slides
from course_tools.notes.static_files import static_files
from course_utils import CONTENT


def build_notes(out: Path, folder: Path = CONTENT) -> None:
    """Build the notes in this folder."""
    out = out.expanduser().resolve()
    check_usable(out)
    made = [chapter_and_slides(path) for path in sorted(folder.glob("*.ipynb"))]
    course = [chapter for chapter, _ in made]
    if not course:
        raise ValueError("There are no notebooks to make notes from.")
    resolve_links(course)
    for chapter in course:
        for warning in chapter.warnings:
            print(f"Warning: {chapter.name}.ipynb {warning}")

    chromium = find_chromium()
    pages = Pages(course, with_pdf=chromium is not None)
    files = static_files() | pages.of_course()
    for chapter, slides in made:
        files |= chapter_files(chapter, slides, pages)
    if chromium:
        print("Printing the PDFs...", flush=True)
        with printer(files, chromium) as page:
            files[PDF] = print_book(page, BOOK)
            for chapter in (chapter for chapter, slides in made if slides):
                files[unquote(chapter.deck_pdf)], faults = print_deck(page, chapter.deck)
                for fault in faults:
                    print(f"Warning: {deck_file(chapter.path).name}, {fault}")
    publish(files, out)

    print(f"Notes:  {out / 'index.html'}")
    print(f"Slides: {out / 'slides'}, also linked from the notes")
    if chromium:
        print(f"PDF:    {out / PDF}")
    else:
        print(
            "No PDF was made, because Chromium was not found. Install Chromium, Chrome or Edge, or "
            "set the variable CHROMIUM to the program's path, and run this again. "
            f"Or open {out / BOOK} in a browser and print it."
        )


def chapter_and_slides(path: Path) -> tuple[Chapter, list[Slide]]:
    sources = read_deck(deck_file(path)) if deck_file(path).exists() else []
    chapter = read_chapter(path, with_results(read_notebook(path), path.parent, extras(sources)))
    if not sources:
        return chapter, [] if chapter.is_appendix else plain_deck(chapter)
    slides = authored_deck(sources, chapter)
    stale = [
        str(place.fault(f"The number {number} does not come from the chapter."))
        for place, number in unsupported_on_slides(sources, chapter)
    ]
    if stale:
        raise ValueError("\n".join(stale))
    return chapter, slides


def chapter_files(chapter: Chapter, slides: list[Slide], pages: Pages) -> dict[str, bytes]:
    files = pages.of_chapter(chapter, slides) | search_files(chapter) | answer_files(chapter)
    for blocks in chapter.blocks_by_cell.values():
        for block in blocks:
            files |= block.files
    return files
