"""The papers and the key, as pages of HTML. Each is one file, which works alone and offline."""

import re
from collections.abc import Sequence
from importlib.metadata import version
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from course_tools.notes.figures import chinese_font_style, with_chinese_font
from course_tools.notes.markup import sentence_html
from course_tools.quiz.answers import accepted, answer_text
from course_tools.quiz.dealing import Version
from course_tools.quiz.faults import blaming
from course_tools.quiz.request import Request
from course_tools.quiz.selection import Pool
from course_tools.quiz.typesetting import typeset
from course_utils.exercises import Choice, Count, Names, Probability, Quantity
from course_utils.exercises.problem import Problem
from course_utils.formatting import joined, sentences
from course_utils.language import _, current_language, ngettext, pgettext

# Chromium needs over a megabyte for each problem of a key, so a long key is divided.
PROBLEMS_IN_A_KEY = 300
_KINDS = {Choice: "choice", Names: "names", Count: "count", Probability: "probability"}
_SHEETS = Environment(
    loader=PackageLoader(__package__, "sheets"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    extensions=["jinja2.ext.i18n"],
)
_SHEETS.install_gettext_callables(_, ngettext, newstyle=True, pgettext=pgettext)  # type: ignore[attr-defined]
_SHEETS.globals["sentences"] = lambda *parts: Markup(sentences(*map(escape, parts)))
_SHEETS.filters["joined"] = joined
_SHEETS.filters["sentence"] = lambda text: Markup(sentence_html(text))


def render(
    request: Request, pools: Sequence[Pool], versions: Sequence[Version]
) -> tuple[dict[str, str], dict[str, str]]:
    """Each version's paper, by the version's name, and each part of the key, by its file's name."""
    shared = {"title": request.title, "size": request.paper, "total": sum(p.marks for p in pools)}
    papers, keys = {}, {}
    for name, problems in versions:
        questions, solutions = zip(*map(_parts, pools, problems), strict=True)
        # A paper's template is given no answer, id or seed, so it cannot show one.
        papers[name] = _page("paper.html", shared, version=name, questions=questions)
        keys[name] = list(map(dict.__or__, questions, solutions))
    shared |= {"request": request, "release": version("bayes-workbook"), "pools": pools}
    names, size, parts = list(keys), PROBLEMS_IN_A_KEY // len(pools), {}
    for start in range(0, len(names), size):
        part = names[start : start + size]
        page = _page("key.html", shared, versions=keys, part=part, start=start)
        parts[f"key-from-version-{part[0]}" if start else "key"] = page
    return papers, parts


def _page(template: str, shared: dict[str, Any], **own: Any) -> str:
    """It carries the Chinese characters that it needs, since the computer may have no such font."""
    page = _SHEETS.get_template(template).render(shared, language=current_language(), **own)
    font = chinese_font_style(page)
    page = re.sub(r'(?<= src=")[^"]*', lambda source: with_chinese_font(source[0]), page)
    return page.replace("</head>", f"{font}</head>", 1)


def _parts(pool: Pool, problem: Problem) -> tuple[dict[str, Any], dict[str, Any]]:
    """What the student may see of a question, and what only the marker may."""
    titles = {code: entry.get("title") for code, entry in pool.exercise.misconceptions.items()}
    with blaming(pool.exercise.file):
        options = {}
        if isinstance(problem, Choice):
            options = dict(zip(problem.letters(), map(typeset, problem.options), strict=True))
        question = {
            "number": pool.number,
            "marks": pool.marks,
            "kind": next((name for kind, name in _KINDS.items() if isinstance(problem, kind)), ""),
            "text": typeset(problem.question),
            "options": list(options.values()),
            "picture": Markup(problem.picture()._repr_html_()) if problem.picture else "",
        }
        return question, {
            "id": problem.id,
            "option": options.get(problem.answer) if options else None,
            "answer": answer_text(problem),
            "accepted": accepted(problem) if isinstance(problem, Quantity) else None,
            "reasoning": problem.reasoning,
            "steps": [typeset(step) for step in problem.working],
            "mistakes": [
                (answer_text(problem, each.answer), titles.get(each.misconception), each.feedback)
                for each in problem.mistakes
            ],
        }
