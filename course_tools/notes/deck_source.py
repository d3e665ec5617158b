"""Reading a deck's file, which is Markdown with a few lines that start with `@`."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

FORMAT = "1"
_HEADLINE = re.compile(r"(##?)\s+(\S.*)")
_DIRECTIVE = re.compile(r"@(\w+)\s*(.*)")
_MINUTES = re.compile(r"(\d+(?:\.\d+)?)\s*min")
_NEEDS_ARGUMENT = {"show", "code", "run", "exercise", "solution", "from", "invented", "notes"}
_DIRECTIVES = _NEEDS_ARGUMENT | {"pause", "steps", "vote", "beside", "overview"}


class Place(NamedTuple):
    path: Path
    line: int

    def fault(self, sentence: str) -> ValueError:
        return ValueError(f"{self.path}, line {self.line}: {sentence}")


class Directive(NamedTuple):
    name: str
    argument: str
    place: Place


@dataclass
class SlideSource:
    """A slide as its author wrote it. A title slide opens a lecture."""

    headline: str
    is_title: bool
    place: Place
    items: list[str | Directive] = field(default_factory=list)
    """Runs of Markdown, and the directives between them."""
    notes: str = ""
    minutes: float | None = None

    def directives(self, *names: str) -> list[Directive]:
        return [item for item in self.items if isinstance(item, Directive) and item.name in names]

    def text(self) -> str:
        """Everything that the author typed for the audience and for the speaker."""
        runs = [item for item in self.items if isinstance(item, str)]
        return "\n\n".join([self.headline, *runs, self.notes])

    def add_line(self, line: str) -> None:
        if self.minutes is not None:
            self.notes += f"{line}\n"
        elif self.items and isinstance(self.items[-1], str):
            self.items[-1] += f"{line}\n"
        elif line.strip():
            self.items.append(f"{line}\n")

    def add_directive(self, directive: Directive) -> None:
        name, argument, place = directive
        if name not in _DIRECTIVES:
            known = ", ".join(f"@{each}" for each in sorted(_DIRECTIVES))
            raise place.fault(f"There is no @{name}. Choose from {known}.")
        if name in _NEEDS_ARGUMENT and not argument:
            raise place.fault(f"Something must follow @{name} on its line.")
        if self.minutes is not None:
            raise place.fault(f"Move @{name} above @notes. The speaker's notes end a slide.")
        if name != "notes":
            self.items.append(directive)
        elif minutes := _MINUTES.fullmatch(argument):
            self.minutes = float(minutes[1])
        else:
            raise place.fault("Give the slide's time, as in `@notes 2 min`, and the notes below.")


def deck_file(notebook: Path) -> Path:
    return notebook.parent / "slides" / f"{notebook.stem}.md"


def read_deck(path: Path) -> list[SlideSource]:
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except UnicodeDecodeError:
        raise ValueError(f"Cannot read the deck {path}. Save it with the encoding UTF-8.") from None
    slides: list[SlideSource] = []
    in_code = False
    for number, line in enumerate(lines, 1):
        place = Place(path, number)
        in_code ^= line.lstrip().startswith("```")
        headline = None if in_code else _HEADLINE.fullmatch(line.strip())
        directive = None if in_code else _DIRECTIVE.fullmatch(line.strip())
        if headline:
            slides.append(SlideSource(headline[2], headline[1] == "#", place))
        elif directive and directive[1] == "format":
            if directive[2] != FORMAT:
                raise place.fault(f"This version of the workbook reads decks of format {FORMAT}.")
        elif slides and directive:
            slides[-1].add_directive(Directive(directive[1], directive[2], place))
        elif slides:
            slides[-1].add_line(line)
        elif line.strip():
            raise place.fault("A deck starts with its title, as in `# Bayes' theorem`.")
    if in_code:
        raise Place(path, len(lines)).fault("A block of code is opened with ``` and not closed.")
    if not slides:
        raise Place(path, 1).fault("The deck is empty. Write a title, or delete the file.")
    return slides
