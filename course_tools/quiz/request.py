"""What a lecturer asks for, read as people type it and held to the limits."""

import os
import re
import secrets
import shlex
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from subprocess import list2cmdline

from course_utils.language import ENGLISH, _, current_language

USUAL_QUESTIONS = 8
MOST = {"questions": 30, "versions": 200, "variants": 200}
MOST_PRINTED_PROBLEMS = 2000
LONGEST_TITLE = 100
PAPER_SIZES = ("a4", "letter")


@dataclass(frozen=True)
class Request:
    chapters: Sequence[str] = ()
    exercises: Sequence[str] = ()
    questions: int | None = None
    versions: int = 2
    variants: int = 30
    # A student could try every short seed in turn.
    seed: str = field(default_factory=lambda: secrets.token_hex(6))
    title: str = field(default_factory=lambda: _("Quiz"))
    paper: str = "a4"
    course: Path | None = None

    def __post_init__(self) -> None:
        if not self.chapters and not self.exercises:
            raise ValueError(
                "Say what the quiz is on, as in --chapters 1-4 or --exercises 3.2,4.5."
            )
        sizes = {"questions": self.length, "versions": self.versions, "variants": self.variants}
        for name, size in sizes.items():
            if size > MOST[name]:
                raise ValueError(f"The limit for --{name} is {MOST[name]}, and this is {size}.")
        if self.length * self.versions > MOST_PRINTED_PROBLEMS:
            raise ValueError(
                f"The papers may hold {MOST_PRINTED_PROBLEMS} problems in all, and these would hold "
                f"{self.length * self.versions}. Ask for fewer versions or fewer questions."
            )
        if self.length < len(self.exercises) or (
            self.length > len(self.exercises) and not self.chapters
        ):
            raise ValueError(
                f"--questions is {self.length}, but --exercises names {len(self.exercises)}. "
                "Leave --questions out. With --chapters, it may also be the larger number."
            )
        if not re.fullmatch(r"\w[\w-]{0,59}", self.seed):
            raise ValueError("A seed is up to 60 letters and digits. It may have hyphens inside.")
        if not 0 < len(self.title) <= LONGEST_TITLE or not self.title.isprintable():
            raise ValueError(f"A title is one line of 1 to {LONGEST_TITLE} characters.")

    @property
    def length(self) -> int:
        """The number of questions. Unless it was stated, a short pool may lower it."""
        if self.questions or not self.chapters:
            return self.questions or len(self.exercises)
        one_a_chapter = min(len(self.chapters), MOST["questions"])
        return max(USUAL_QUESTIONS, one_a_chapter, len(self.exercises))

    def command(self) -> str:
        """What to type for the same quiz again."""
        options = {
            "--chapters": ",".join(self.chapters),
            "--exercises": ",".join(self.exercises),
            "--questions": self.questions,
            "--versions": self.versions,
            "--variants": self.variants,
            "--paper": self.paper,
            "--course": self.course,
            "--language": current_language() != ENGLISH and current_language(),
            "--seed": self.seed,
        }
        words = ["bayes-workbook", "quiz", "NEW-FOLDER"]
        words += [word for name, value in options.items() if value for word in (name, str(value))]
        is_like_an_option = self.title.startswith("-")
        words += [f"--title={self.title}"] if is_like_an_option else ["--title", self.title]
        return list2cmdline(words) if os.name == "nt" else shlex.join(words)


def read_chapters(typed: str) -> list[str]:
    """The chapters in `1,03,5-7,extra`, each once and in order."""
    chapters = set()
    for item in _items(re.sub(r"\s*(?:[-‐–—−~]|\.\.)\s*", "-", _plain(typed))):
        if ends := re.fullmatch(r"([0-9]{1,3})(?:-([0-9]{1,3}))?", item):
            first, last = int(ends[1]), int(ends[2] or ends[1])
            if first > last:
                raise ValueError(f"The range {item} runs backwards. Write {last}-{first}.")
            chapters |= set(map(str, range(first, last + 1)))
        elif re.fullmatch(r"\w{1,50}", item):
            chapters.add(item)
        else:
            advice = " For single exercises, use --exercises." if "." in item else ""
            raise ValueError(
                f"Cannot read {item!r:.60} as chapters. Write them as in 1-4 or 1,3,5-7.{advice}"
            )
    return sorted(chapters, key=chapter_order)


def read_exercises(typed: str) -> list[str]:
    """The ids in `3.2,04.5`, in the order typed."""
    ids = [re.sub(r"^0(?=[0-9]\.)", "", item) for item in _items(_plain(typed))]
    if twice := [key for key in ids if ids.count(key) > 1]:
        raise ValueError(f"--exercises names {twice[0]} twice. A paper sets an exercise once.")
    return ids


def chapter_order(chapter: str) -> tuple[float, str]:
    """Numbered chapters come first, and then those with names."""
    return (int(chapter) if chapter.isdecimal() else float("inf"), chapter)


def _plain(typed: str) -> str:
    return unicodedata.normalize("NFKC", typed).replace("、", ",").replace("。", ".")


def _items(typed: str) -> list[str]:
    return re.findall(r"[^\s,;]+", typed)
