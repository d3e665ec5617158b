"""Words and images."""

from course_utils.exercises.choice import Choice
from course_utils.exercises.exercise import Mistake
from course_utils.exercises.function import Function
from course_utils.exercises.numeric import Count, Probability

SETUP = "from math import prod"

EXERCISES = [
    Probability(
        "14.1",
        "A noisy-OR by hand",
        hint="Find the probability that the leak and each cause that is present all fail.",
        reasoning=(
            "Multiply the chances of failing for the leak and the two causes that are on. "
            "Take that from 1."
        ),
        code='answer = 1 - Fraction("0.95") * Fraction("0.3") * Fraction("0.6")',
        mistakes=[
            Mistake("1 - 0.3 * 0.6", "You left out the leak."),
            Mistake(
                "0.7 + 0.4 + 0.05",
                "Adding works for exclusive events. More than one cause can succeed.",
            ),
            Mistake("1 - 0.95 * 0.3 * 0.6 * 0.5", "The allergy is absent, so it has no factor."),
            Mistake("0.7 * 0.4", "That is the chance that both causes succeed. One is enough."),
        ],
    ),
    Count(
        "14.2",
        "The size of a noisy-OR",
        hint="What numbers did we need to write one down?",
        reasoning="There is one strength for each parent, and the leak.",
        code="answer = 20 + 1",
        mistakes=[
            Mistake("2**20", "That is a full table, with a free number for every row."),
            Mistake("20", "There is also the chance of the effect when every cause is absent."),
            Mistake("40", "An absent cause does nothing, so it needs no number."),
        ],
    ),
    Function(
        "14.3",
        "A noisy-OR as a function",
        name="chance_of_effect",
        cases=[
            ({"a": 0.8, "b": 0.6}, ["a", "b"], 0.1),
            ({"a": 0.8, "b": 0.6, "c": 0.5}, ["c"], 0.2),
            ({"a": 0.8}, [], 0.05),
        ],
        hint="Start from `1 - leak`. Multiply by `1 - strengths[cause]` for each cause that is present.",
        reasoning="The effect is absent only if everything that could bring it about fails.",
        code="""
            def chance_of_effect(strengths, present, leak):
                all_fail = 1 - leak
                for cause in present:
                    all_fail *= 1 - strengths[cause]
                return 1 - all_fail
        """,
        mistakes=[
            Mistake(
                "lambda s, on, leak: leak + sum(s[c] for c in on)",
                "It adds the strengths, as if only one cause could succeed.",
            ),
            Mistake(
                """
                def chance_of_effect(strengths, present, leak):
                    all_fail = 1 - leak
                    for strength in strengths.values():
                        all_fail *= 1 - strength
                    return 1 - all_fail
                """,
                "It uses every cause, and not only those that are present.",
            ),
            Mistake(
                """
                def chance_of_effect(strengths, present, leak):
                    all_fail = 1 - leak
                    for cause in present:
                        all_fail *= 1 - strengths[cause]
                    return all_fail
                """,
                "It gives the probability that the effect is absent.",
            ),
            Mistake(
                "lambda s, on, leak: 1 - prod(1 - s[c] for c in on)", "It leaves out the leak."
            ),
        ],
    ),
    Probability(
        "14.4",
        "A strength from counts",
        hint="The word is absent from a post on the topic only if both the leak and the topic fail.",
        reasoning="Solve 1 − 0.4 = (1 − 0.2)(1 − strength).",
        code='answer = 1 - Fraction("0.6") / Fraction("0.8")',
        mistakes=[
            Mistake("0.4", "That share includes the posts in which the leak supplied the word."),
            Mistake("0.2", "Subtracting treats the two as exclusive. In some posts both succeed."),
            Mistake(
                "0.5", "That is the ratio of the two shares. Work with the chances of failing."
            ),
        ],
    ),
    Choice(
        "14.5",
        "When the other sense falls",
        hint="Follow the path from 'orbit' to HOCKEY. What kind of node is 'stars' on it?",
        reasoning=(
            "The path runs through the collider 'stars', and is open only when that word is observed. "
            "Then SPACE explains it away."
        ),
        code='answer = "c"',
        mistakes=[
            Mistake(
                "a", "The concepts are independent until one of their shared words is observed."
            ),
            Mistake("b", "Evidence needs an open path, and not a direct arrow."),
        ],
    ),
    Choice(
        "14.6",
        "What a tree cannot do",
        hint="In a tree, how many parents can a node have?",
        reasoning="Explaining away needs a collider, which is a node with two parents.",
        code='answer = "b"',
        mistakes=[
            Mistake("a", "Evidence travels along chains and forks, however many arrows there are."),
            Mistake("c", "Any network can be given several observations at once."),
        ],
    ),
    Probability(
        "14.7",
        "One pixel alone",
        hint="This is a Bayes table with two hypotheses. The evidence is a dark pixel in the noisy image.",
        reasoning="Ink is seen as ink with probability 0.85, and paper is seen as ink with probability 0.15.",
        code="""
            ink = Fraction("0.1") * Fraction("0.85")
            paper = Fraction("0.9") * Fraction("0.15")
            answer = ink / (ink + paper)
        """,
        mistakes=[
            Mistake("0.85", "That leaves out the base rate. This place is seldom inked."),
            Mistake("0.085", "That is the score of ink. Divide it by the total of the scores."),
            Mistake("0.1", "That is the prior. The noisy pixel is evidence, if not proof."),
        ],
    ),
    Choice(
        "14.8",
        "Why the restorations are grey",
        hint="What does one pixel's shade stand for in those pictures?",
        reasoning=(
            "Each shade is a marginal probability. When several digits fit the top half, "
            "the picture is their average."
        ),
        code='answer = "a"',
        mistakes=[
            Mistake(
                "b",
                "The network was trained on pure black and white, and its pixels have only two states.",
            ),
            Mistake("c", "The inference was exact. Nothing was sampled."),
        ],
    ),
]
