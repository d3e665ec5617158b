"""The files that let a chapter's page and its deck check answers."""

from course_tools.notes.model import Chapter


def answer_files(chapter: Chapter) -> dict[str, bytes]:
    return {}
