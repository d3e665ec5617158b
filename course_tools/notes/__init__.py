"""Lecture notes from the notebooks: a site, a slide deck for each chapter, and a PDF."""

from course_tools.notes.build import build_notes

__all__ = ["build_notes"]
