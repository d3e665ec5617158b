"""The steps of a build. Everything is made in memory, and written only once it is all there."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from urllib.parse import unquote

from course_tools.chromium import find_chromium
from course_tools.notes.cache import keep, key_of, recall, trim
from course_tools.notes.chapter_parts import Parts, key_of_parts, make_parts, recall_parts
from course_tools.notes.course_folder import choose, copy_decks, find_chapters
from course_tools.notes.links import resolve_links
from course_tools.notes.model import Chapter
from course_tools.notes.output_folder import last_build, publish
from course_tools.notes.pages import BOOK, PDF, Pages, Twin
from course_tools.notes.pdf import Press
from course_tools.notes.search_index import search_files
from course_tools.notes.static_files import static_files
from course_utils.language import current_language, edition_folder

MOST_WORKERS = 4  # Each has a kernel, and the two may need 500 MB.


def build_notes(
    out: Path,
    folder: Path | None = None,
    chapters: Sequence[str] = (),
    copy_slides: bool = False,
    twin: Twin | None = None,
) -> None:
    """Build the notes of the course in `folder`. With `chapters`, the others stay as they were built."""
    out, folder = out.expanduser().resolve(), (folder or edition_folder()).expanduser().resolve()
    before = last_build(out)
    found, left_out = find_chapters(folder)
    paths = {path.stem: path for path in found}
    chosen = choose(chapters, paths.keys() | before.keys()) if chapters else set(paths)
    if not chapters:
        before = {}
        for sentence in left_out:
            print(sentence)
    for deck in copy_decks(path for path in found if copy_slides and path.stem in chosen):
        print(f"Copied the book's deck to {deck}")

    keys = {name: key for name, key in before.items() if name not in chosen}
    kept = _kept(keys, paths, out)
    new = [path for path in found if path.stem in chosen or path.stem in keys.keys() - kept.keys()]
    if not new and not kept:
        raise ValueError(f"That would leave no chapter in {out}. Delete the folder instead.")
    keys |= {path.stem: key_of_parts(path) for path in new}
    with Press(find_chromium()) as press:
        made = kept | _made(new, keys, press)
        # The order is that of the files' names.
        course = [made[name] for name in sorted(made, key="{}.ipynb".format)]
        resolve_links([(parts.chapter, parts.slides) for parts in course], paths)
        for chapter in (parts.chapter for parts in course):
            for warning in chapter.warnings:
                print(f"Warning: {chapter.path.name} {warning}")
        files = _files(course, keys, press, may_print_book=not kept, chosen=chosen, twin=twin)
    had_pdf = (out / PDF).exists()
    publish(files, out, {name: keys[name] for name in made})
    trim()
    _report(out, PDF in files, had_pdf, press)


def _kept(keys: Mapping[str, str], paths: Mapping[str, Path], out: Path) -> dict[str, Parts]:
    """The other chapters as they were built, if this version built them and the cache has them."""
    if strangers := [name for name in keys if name not in paths]:
        raise ValueError(
            f"The notes in {out} have the chapter {strangers[0]}, and this course does not. Give the "
            "same --course as before. To remove the chapter, add its name to --chapters."
        )
    kept = {name: parts for name in keys if (parts := recall_parts(keys[name], paths[name]))}
    for parts in kept.values():
        parts.chapter.warnings = []  # They were printed when the chapter was built.
    if lost := len(keys) - len(kept):
        print(f"The cache does not hold {lost} of the other chapters, so they are built too.")
    return kept


def _made(paths: Sequence[Path], keys: Mapping[str, str], press: Press) -> dict[str, Parts]:
    """Each chapter's parts. One message names the faults of all the chapters."""
    made, faults = {}, []
    for path in paths:
        if (parts := recall_parts(keys[path.stem], path)) and parts.is_settled:
            made[path.stem] = parts
    missing = [path for path in paths if path.stem not in made]
    if len(missing) == 1:
        press.warm_up()  # The second core has nothing else to do.
    for count, (path, result) in enumerate(_results(missing), 1):
        try:
            parts = made[path.stem] = result()
        except ValueError as error:
            faults.append(str(error))
            continue
        keep(keys[path.stem], parts)
        fresh = ", with fresh outputs" if parts.was_run else ""
        print(f"[{count}/{len(missing)}] {path.stem}{fresh}", flush=True)
    if faults:
        raise ValueError("\n\n".join([*sorted(faults), "The notes were left as they were."]))
    return made


def _results(paths: Sequence[Path]) -> Iterator[tuple[Path, Callable[[], Parts]]]:
    make = partial(make_parts, language=current_language())
    workers = min(os.cpu_count() or 1, MOST_WORKERS, len(paths) // 2)
    if workers < 2:
        yield from ((path, partial(make, path)) for path in paths)
        return
    pool = ProcessPoolExecutor(workers, get_context("spawn"))
    try:
        # The largest go first, so that the workers finish together.
        jobs = {pool.submit(make, p): p for p in sorted(paths, key=lambda p: -p.stat().st_size)}
        yield from ((jobs[job], job.result) for job in as_completed(jobs))
    finally:
        pool.shutdown(cancel_futures=True)


def _files(
    course: Sequence[Parts],
    keys: Mapping[str, str],
    press: Press,
    may_print_book: bool,
    chosen: set[str],
    twin: Twin | None,
) -> dict[str, bytes]:
    chapters = [parts.chapter for parts in course]
    pages, files = Pages(chapters, press.can_print, twin), press.files
    files |= static_files() | pages.of_course()
    for parts in course:
        files |= parts.files
    book = press.book(BOOK, only_if_cached=not may_print_book)
    outline, decks = key_of(list(map(_outline, chapters)), press.can_print, twin), {}
    for parts in course:
        chapter = parts.chapter
        key = key_of(keys[chapter.name], parts.is_settled, outline)
        if (own := recall(key)) is None:
            keep(key, own := pages.of_chapter(chapter, parts.slides) | search_files(chapter))
        files |= own
        if parts.slides and press.can_print:
            decks[chapter.name] = chapter, press.deck(chapter.deck)
    printed = {}
    for name, (chapter, job) in decks.items():
        printed[unquote(chapter.deck_pdf)], faults = job.result()
        for fault in faults if name in chosen else []:
            print(f"Warning: {name}.md, {fault}")
    printed |= (
        {PDF: book.result()} if book else Pages(chapters, with_pdf=False, twin=twin).front_page()
    )
    return files | printed


def _outline(chapter: Chapter) -> list[object]:
    """What other chapters' pages may show of this chapter."""
    return [chapter.name, [(s.title_html, s.anchor, s.exercise_id) for s in chapter.sections]]


def _report(out: Path, has_pdf: bool, had_pdf: bool, press: Press) -> None:
    print(f"Notes:  {out / 'index.html'}")
    print(f"Slides: {out / 'slides'}, also linked from the notes")
    if has_pdf:
        print(f"PDF:    {out / PDF}")
    elif press.can_print:
        state = "was out of date, so it and its link were removed" if had_pdf else "is not there"
        print(f"The book's PDF {state}. To print it, run this without --chapters.")
    else:
        print(
            "No PDF was made, because Chromium was not found. Install Chromium, Chrome or Edge, or "
            "set the variable CHROMIUM to the program's path, and run this again. "
            f"Or open {out / BOOK} in a browser and print it."
        )
