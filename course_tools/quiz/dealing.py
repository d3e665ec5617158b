"""Dealing each question's problems out among the versions, and keeping the rest for online use."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from string import ascii_uppercase
from typing import NamedTuple

from course_tools.quiz.answers import answer_text, rough_answer
from course_tools.quiz.faults import blaming
from course_tools.quiz.selection import Pool
from course_utils.exercises.catalogue import find
from course_utils.exercises.drawing import find_problem
from course_utils.exercises.problem import Problem
from course_utils.exercises.record import Exercise
from course_utils.language import ENGLISH, current_language, speaking

# Two questions tell one story if they share this much of the shorter story's words.
SAME_STORY = 0.3
MOST_COMPARED = 40


class Version(NamedTuple):
    name: str
    problems: Sequence[Problem]


class _Card(NamedTuple):
    problem: Problem
    story: frozenset[str]
    answer: str
    rough_answer: str


def deal(pools: Sequence[Pool], versions: int, variants: int) -> tuple[list[Version], list[Pool]]:
    """The printed versions, and pools of problems that are on none of them, in the chosen language."""
    decks = [_cards(pool) for pool in pools]
    dealt: list[list[_Card]] = [[] for pool in pools]
    for _ in range(versions):
        paper: list[_Card] = []
        for pool, deck, earlier in zip(pools, decks, dealt, strict=True):
            paper.append(card := _best(deck, earlier, paper))
            earlier.append(card)
            if len(pool.variants) > 1:
                deck[:] = [other for other in deck if other is not card]
    columns = [_drawn(pool, cards) for pool, cards in zip(pools, dealt, strict=True)]
    printed = list(map(Version, _names(versions), zip(*columns, strict=True)))
    online = [
        pool._replace(exercise=_translated(pool), variants=_drawn(pool, deck[:variants]))
        for pool, deck in zip(pools, decks, strict=True)
    ]
    return printed, online


def _translated(pool: Pool) -> Exercise:
    with blaming(pool.exercise.file):
        return find(pool.exercise.id, pool.exercise.file.parents[1])


def _names(versions: int) -> list[str]:
    if versions <= len(ascii_uppercase):
        return list(ascii_uppercase[:versions])
    return [str(number).zfill(len(str(versions))) for number in range(1, versions + 1)]


@speaking(ENGLISH)
def _cards(pool: Pool) -> list[_Card]:
    """A story is known by its words, less those that most of the exercise's problems have."""
    texts = [set(re.findall(r"[^\W\d_]{4,}", each.question.casefold())) for each in pool.variants]
    uses = Counter(word for words in texts for word in words)
    common = {word for word, count in uses.items() if count > max(1, 0.6 * len(texts))}
    with blaming(pool.exercise.file):
        return [
            _Card(problem, frozenset(words - common), answer_text(problem), rough_answer(problem))
            for problem, words in zip(pool.variants, texts, strict=True)
        ]


def _best(deck: Sequence[_Card], earlier: Sequence[_Card], paper: Sequence[_Card]) -> _Card:
    """First a new answer, then a story that is new to this paper, then one new to this question."""
    exact = Counter(card.answer for card in earlier)
    rough = Counter(card.rough_answer for card in earlier)
    fewest = min(exact[card.answer] for card in deck)
    fresh = [card for card in deck if exact[card.answer] == fewest]
    fresh.sort(key=lambda card: rough[card.rough_answer])
    return min(
        fresh[:MOST_COMPARED],
        key=lambda card: (
            sum(_is_one_story(card.story, other.story) for other in paper),
            rough[card.rough_answer],
            sum(_is_one_story(card.story, other.story) for other in earlier[-3:]),
        ),
    )


def _is_one_story(first: frozenset[str], second: frozenset[str]) -> bool:
    return len(first & second) > max(1, SAME_STORY * min(len(first), len(second)))


def _drawn(pool: Pool, cards: Sequence[_Card]) -> list[Problem]:
    """The problems with their pictures drawn now, once, where a fault can be traced to its file."""
    problems = []
    with blaming(pool.exercise.file):
        for problem in (card.problem for card in cards):
            if current_language() != ENGLISH:
                problem = find_problem(problem.id, pool.exercise.file.parents[1])
            if problem.picture:
                kept = cache(problem.picture)
                kept()
                problem = replace(problem, picture=kept)
            problems.append(problem)
    return problems
