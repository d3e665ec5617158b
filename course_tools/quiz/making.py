"""The steps that make a quiz. Its folder gets the whole quiz, or nothing."""

import shutil
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from course_tools.chromium import find_chromium
from course_tools.course_files import LEFT_BY_FILE_BROWSERS, write_files
from course_tools.quiz.canvas_qti import canvas_zip
from course_tools.quiz.dealing import deal
from course_tools.quiz.moodle import moodle_xml
from course_tools.quiz.papers import render
from course_tools.quiz.printing import joined, print_pages
from course_tools.quiz.request import Request
from course_tools.quiz.selection import Pool, choose_pools
from course_utils import CONTENT

ALL_PAPERS, KEY, MOODLE, CANVAS = "papers/all-papers.pdf", "key/key", "moodle.xml", "canvas.zip"
_STAGE = ".bayes-workbook-quiz-"


def make_quiz(out: Path, request: Request) -> None:
    _check_unused(out)
    if request.course and not (request.course / "exercises").is_dir():
        raise ValueError(
            f"There is no folder named exercises in {request.course}. "
            "Give --course the folder that holds your exercises folder."
        )
    pools = choose_pools(request)
    versions, online = deal(pools, request.versions, request.variants)
    papers, keys = render(request, online, versions)
    pages = {f"papers/version-{name}": paper for name, paper in papers.items()}
    pages |= {f"key/{name}": part for name, part in keys.items()}
    files = {f"{name}.html": page.encode() for name, page in pages.items()}
    with _all_or_nothing(out) as stage, ThreadPoolExecutor(1) as thread:
        # These are made while Chromium prints.
        exports = thread.submit(_online_files, request.title, online)
        if chromium := find_chromium():
            print("Printing the PDFs...", flush=True)
            files |= _pdfs(pages, request.title, chromium)
        write_files(files | exports.result(), stage)
    print("\n".join(_report(out, request, pools, files)))


def _online_files(title: str, pools: Sequence[Pool]) -> dict[str, bytes]:
    return {MOODLE: moodle_xml(title, pools), CANVAS: canvas_zip(title, pools)}


def _pdfs(pages: Mapping[str, str], title: str, chromium: str) -> dict[str, bytes]:
    printed = print_pages(pages, chromium)
    files = {f"{name}.pdf": pdf for name, pdf in printed.items()}
    papers = [printed[name] for name in pages if not name.startswith(KEY)]
    return files | ({ALL_PAPERS: joined(papers, title)} if len(papers) > 1 else {})


def _check_unused(out: Path) -> None:
    if out.is_file():
        raise ValueError(f"{out} is a file. Name a new or an empty folder for the quiz.")
    names = {path.name for path in out.iterdir()} if out.exists() else set()
    if any(not name.startswith(_STAGE) for name in names - LEFT_BY_FILE_BROWSERS):
        raise ValueError(
            f"{out} already holds files, and a quiz never overwrites any. "
            "Name a new or an empty folder for the quiz."
        )


@contextmanager
def _all_or_nothing(out: Path) -> Iterator[Path]:
    """A folder to write in. What it holds moves to `out` once all has gone well."""
    stage, is_new = out / f"{_STAGE}{uuid4().hex[:8]}", not out.exists()
    moved = []
    stage.mkdir(parents=True)
    try:
        yield stage
        _check_unused(out)  # Another run may have finished in the meantime.
        for path in sorted(stage.iterdir(), key=Path.is_file):
            moved.append(path.rename(out / path.name))
    except BaseException:
        for path in moved:
            path.rename(stage / path.name)
        raise
    finally:
        shutil.rmtree(stage)
        if is_new:
            with suppress(OSError):  # It goes only if it is empty.
                out.rmdir()


def _report(
    out: Path, request: Request, pools: Sequence[Pool], files: Mapping[str, bytes]
) -> Iterator[str]:
    marks = sum(pool.marks for pool in pools)
    yield f"Versions: {request.versions}. Questions: {len(pools)}. Marks: {marks}."
    for pool in pools:
        is_own = not pool.exercise.file.is_relative_to(CONTENT)
        source = f", from your {pool.exercise.file}" if is_own else ""
        yield f"{pool.number:>4}. {pool.exercise.id} {pool.exercise.title}{source}"
    for pool in pools:
        if len(pool.variants) == 1:
            yield (
                f"Exercise {pool.exercise.id} does not vary. It is the same in every version, and "
                "online. A student who has its file can read its solution."
            )
    asked = {pool.exercise.chapter for pool in pools}
    if unasked := [chapter for chapter in request.chapters if chapter not in asked]:
        yield (
            f"Chapters with no question: {', '.join(unasked)}. Either the quiz has fewer questions "
            "than chapters, or none of their exercises varies enough."
        )
    is_printed = f"{KEY}.pdf" in files
    yield "\nFor the students:"
    yield f"  {out / 'papers'}"
    if ALL_PAPERS in files:
        yield f"  {out / ALL_PAPERS} has every version, ready to print on both sides."
    yield "For you alone, since these hold the answers:"
    yield f"  {out / KEY}.{'pdf' if is_printed else 'html'}, which also has the seed"
    if any(name.startswith(f"{KEY}-") for name in files):
        yield "  The key is long, so it goes on in the other files of its folder."
    yield f"  {out / MOODLE} and {CANVAS}, to import into Moodle or Canvas"
    if not is_printed:
        yield (
            "\nNo PDF was made, because Chromium was not found. Open each HTML file in a browser and "
            "print it. Or install Chromium, Chrome or Edge, or set the variable CHROMIUM to the "
            "program's path, and run the command that is on the key."
        )
