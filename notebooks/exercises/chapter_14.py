"""Words and images."""

from fractions import Fraction
from math import prod

from course_utils.exercises import (
    Choice,
    Count,
    Function,
    Mistake,
    Probability,
    exercise,
)


@exercise("14.1", "A noisy-OR by hand")
def a_noisy_or_by_hand():
    answer = 1 - Fraction("0.95") * Fraction("0.3") * Fraction("0.6")
    return Probability(
        answer,
        question=(
            "A cough is a noisy-OR of flu, with strength 0.7, smoking, with strength 0.4, and an "
            "allergy, with strength 0.5. The leak is 0.05. A smoker has flu, and no allergy. What "
            "is the probability of a cough?"
        ),
        hint="Find the probability that the leak and each cause that is present all fail.",
        reasoning=(
            "Multiply the chances of failing for the leak and the two causes that are on. Take "
            "that from 1."
        ),
        mistakes=[
            Mistake(1 - 0.3 * 0.6, "noisy-or", "You left out the leak."),
            Mistake(
                0.7 + 0.4 + 0.05,
                "overlap-counted-twice",
                "Adding works for exclusive events. More than one cause can succeed.",
            ),
            Mistake(
                1 - 0.95 * 0.3 * 0.6 * 0.5,
                "noisy-or",
                "The allergy is absent, so it has no factor.",
            ),
            Mistake(
                0.7 * 0.4,
                "case-left-out",
                "That is the chance that both causes succeed. One is enough.",
            ),
        ],
    )


@exercise("14.2", "The size of a noisy-OR")
def the_size_of_a_noisy_or():
    answer = 20 + 1
    return Count(
        answer,
        question="How many numbers does it take to describe a noisy-OR with 20 parents?",
        hint="What numbers did we need to write one down?",
        reasoning="There is one strength for each parent, and the leak.",
        mistakes=[
            Mistake(
                2**20, "free-numbers", "That is a full table, with a free number for every row."
            ),
            Mistake(
                20, "noisy-or", "There is also the chance of the effect when every cause is absent."
            ),
            Mistake(40, "free-numbers", "An absent cause does nothing, so it needs no number."),
        ],
    )


@exercise("14.3", "A noisy-OR as a function")
def a_noisy_or_as_a_function():
    def chance_of_effect(strengths, present, leak):
        all_fail = 1 - leak
        for cause in present:
            all_fail *= 1 - strengths[cause]
        return 1 - all_fail

    def noisy_or_1(strengths, present, leak):
        all_fail = 1 - leak
        for strength in strengths.values():
            all_fail *= 1 - strength
        return 1 - all_fail

    def opposite_outcome_2(strengths, present, leak):
        all_fail = 1 - leak
        for cause in present:
            all_fail *= 1 - strengths[cause]
        return all_fail

    return Function(
        chance_of_effect,
        question=(
            "Write `chance_of_effect(strengths, present, leak)`. `strengths` maps every cause to "
            "its strength, and `present` lists those that are on."
        ),
        cases=[
            ({"a": 0.8, "b": 0.6}, ["a", "b"], 0.1),
            ({"a": 0.8, "b": 0.6, "c": 0.5}, ["c"], 0.2),
            ({"a": 0.8}, [], 0.05),
        ],
        hint=(
            "Start from `1 - leak`. Multiply by `1 - strengths[cause]` for each cause that is "
            "present."
        ),
        reasoning="The effect is absent only if everything that could bring it about fails.",
        mistakes=[
            Mistake(
                lambda s, on, leak: leak + sum(s[c] for c in on),
                "overlap-counted-twice",
                "It adds the strengths, as if only one cause could succeed.",
            ),
            Mistake(
                noisy_or_1, "noisy-or", "It uses every cause, and not only those that are present."
            ),
            Mistake(
                opposite_outcome_2,
                "opposite-outcome",
                "It gives the probability that the effect is absent.",
            ),
            Mistake(
                lambda s, on, leak: 1 - prod(1 - s[c] for c in on),
                "noisy-or",
                "It leaves out the leak.",
            ),
        ],
    )


@exercise("14.4", "A strength from counts")
def a_strength_from_counts():
    answer = 1 - Fraction("0.6") / Fraction("0.8")
    return Probability(
        answer,
        question=(
            "A word is in 40% of the posts on one topic. Its leak is 0.2. What is that topic's "
            "strength for the word?"
        ),
        hint=(
            "The word is absent from a post on the topic only if both the leak and the topic fail."
        ),
        reasoning="Solve 1 − 0.4 = (1 − 0.2)(1 − strength).",
        mistakes=[
            Mistake(
                0.4,
                "noisy-or",
                "That share includes the posts in which the leak supplied the word.",
            ),
            Mistake(
                0.2,
                "overlap-counted-twice",
                "Subtracting treats the two as exclusive. In some posts both succeed.",
            ),
            Mistake(
                0.5,
                "noisy-or",
                "That is the ratio of the two shares. Work with the chances of failing.",
            ),
        ],
    )


@exercise("14.5", "When the other sense falls")
def when_the_other_sense_falls():
    return Choice(
        "c",
        question=(
            'In this network, "stars" is a word of `HOCKEY` and of `SPACE`. Suppose that "orbit" '
            'is a word of `SPACE` alone. For which query does adding "orbit" lower `HOCKEY`?'
        ),
        options=[
            "For any query, even an empty one.",
            'For none, since "orbit" has no arrow from `HOCKEY`.',
            'For a query that contains "stars", but not for an empty one.',
        ],
        hint="Follow the path from 'orbit' to HOCKEY. What kind of node is 'stars' on it?",
        reasoning=(
            "The path runs through the collider 'stars', and is open only when that word is "
            "observed. Then SPACE explains it away."
        ),
        mistakes=[
            Mistake(
                "a",
                "collider",
                "The concepts are independent until one of their shared words is observed.",
            ),
            Mistake("b", "paths", "Evidence needs an open path, and not a direct arrow."),
        ],
    )


@exercise("14.6", "What a tree cannot do")
def what_a_tree_cannot_do():
    return Choice(
        "b",
        question="Which of these can a Chow-Liu tree *not* do?",
        options=[
            "Raise a word that is several arrows away from the query.",
            "Have two independent causes compete to explain one word.",
            "Combine the evidence of several query words.",
        ],
        hint="In a tree, how many parents can a node have?",
        reasoning="Explaining away needs a collider, which is a node with two parents.",
        mistakes=[
            Mistake(
                "a",
                "paths",
                "Evidence travels along chains and forks, however many arrows there are.",
            ),
            Mistake("c", "paths", "Any network can be given several observations at once."),
        ],
    )


@exercise("14.7", "One pixel alone")
def one_pixel_alone():
    ink = Fraction("0.1") * Fraction("0.85")
    paper = Fraction("0.9") * Fraction("0.15")
    answer = ink / (ink + paper)
    return Probability(
        answer,
        question=(
            "Treat one pixel alone. It is inked in 10% of the images, and noise flips it with "
            "probability 0.15. In a noisy image it is dark. What is the probability that it is "
            "really ink?"
        ),
        hint=(
            "This is a Bayes table with two hypotheses. The evidence is a dark pixel in the noisy "
            "image."
        ),
        reasoning=(
            "Ink is seen as ink with probability 0.85, and paper is seen as ink with probability "
            "0.15."
        ),
        mistakes=[
            Mistake(
                0.85, "base-rate", "That leaves out the base rate. This place is seldom inked."
            ),
            Mistake(
                0.085,
                "not-normalised",
                "That is the score of ink. Divide it by the total of the scores.",
            ),
            Mistake(
                0.1,
                "evidence-ignored",
                "That is the prior. The noisy pixel is evidence, if not proof.",
            ),
        ],
    )


@exercise("14.8", "Why the restorations are grey")
def why_the_restorations_are_grey():
    return Choice(
        "a",
        question="Why are the completed halves grey and blurred, in every row but the last?",
        options=[
            "The network is unsure between several completions, and the picture averages them.",
            "The training images were grey.",
            "Too few samples were drawn.",
        ],
        hint="What does one pixel's shade stand for in those pictures?",
        reasoning=(
            "Each shade is a marginal probability. When several digits fit the top half, the "
            "picture is their average."
        ),
        mistakes=[
            Mistake(
                "b",
                "posterior-for-state",
                "The network was trained on pure black and white, and its pixels have only two "
                "states.",
            ),
            Mistake("c", "posterior-for-state", "The inference was exact. Nothing was sampled."),
        ],
    )
