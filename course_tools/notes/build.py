"""The steps of a build. Everything is made in memory, and written only once it is all there."""

from pathlib import Path

from course_tools.course_files import chapters
from course_tools.notes.assets import static_files
from course_tools.notes.chromium import find_chromium
from course_tools.notes.folder import check_usable, publish
from course_tools.notes.links import resolve_links
from course_tools.notes.pages import BOOK, PDF, render_pages
from course_tools.notes.pdf import print_book
from course_tools.notes.reading import read_chapter


def build_notes(out: Path) -> None:
    """Build the notes in this folder, from the outputs that the notebooks have stored."""
    out = out.expanduser().resolve()
    check_usable(out)
    course = [read_chapter(path) for path in chapters()]
    if not course:
        raise ValueError("There are no notebooks to make notes from.")
    resolve_links(course)
    for chapter in course:
        for warning in chapter.warnings:
            print(f"Warning: {chapter.name}.ipynb {warning}")

    chromium = find_chromium()
    decks = sum(not chapter.is_appendix for chapter in course)
    print(f"Making the site and slides (notebooks: {len(course)}, decks: {decks})...", flush=True)
    files = static_files() | render_pages(course, with_pdf=chromium is not None)
    if chromium:
        print("Printing the PDF...", flush=True)
        files[PDF] = print_book(files, BOOK, chromium)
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
