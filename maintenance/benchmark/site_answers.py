"""The answer boxes of the site: what they add to a chapter's build, and to its page."""

import json
import time

from course_tools.notes.answer_boxes import answer_files
from course_tools.notes.notebook_reader import read_chapter, read_notebook
from maintenance.benchmark.measuring import heading, row
from maintenance.benchmark.notebooks import CHAPTERS


def exporting() -> None:
    heading("Chapter", "Seconds of processor time", "kB of keys in the page", "Largest pool, kB")
    for path in CHAPTERS:
        chapter = read_chapter(path, read_notebook(path))
        began = time.process_time()
        keys = json.dumps([section.answer.key for section in chapter.sections if section.answer])
        largest = max(map(len, answer_files(chapter).values()), default=0)
        row(path.stem, time.process_time() - began, len(keys) / 1000, largest / 1000)
