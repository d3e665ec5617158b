"""Continuous features."""

from course_utils.exercises.choice import Choice
from course_utils.exercises.exercise import Mistake
from course_utils.exercises.function import Function
from course_utils.exercises.numeric import Probability, Quantity

SETUP = """
    from math import exp, pi, prod, sqrt
    from sklearn.model_selection import StratifiedKFold, cross_val_score
    from course_utils import NaiveBayes, load_penguins
    def density(x, mean, sd):
        return exp(-(((x - mean) / sd) ** 2) / 2) / (sd * sqrt(2 * pi))
    penguins = load_penguins()
    folds = StratifiedKFold(10, shuffle=True, random_state=0)
"""

EXERCISES = [
    Probability(
        "5.1",
        "From a density to a probability",
        hint="A probability is the area of a bar, and the density is only its height.",
        reasoning="Multiply the bar's height by its width.",
        code='answer = Fraction("0.0008") * (3750 - 3500)',
        mistakes=[
            Mistake(
                "0.0008", "That is the density, a probability per gram. The bar covers many grams."
            ),
            Mistake(
                "0.0008 / 250",
                "Dividing by the width takes a probability to a density. Go the other way.",
            ),
            Mistake("0.0008 * 3750", "The bar's width is the distance between its two edges."),
        ],
    ),
    Quantity(
        "5.2",
        "A standard deviation",
        hint="Find the mean, then each distance from it. Square those, average them, and undo the squaring.",
        reasoning="The variance is the average squared distance from the mean. Take its square root.",
        code="""
            lengths = [183, 189, 191, 197]
            average = sum(lengths) / 4
            answer = sqrt(sum((x - average) ** 2 for x in lengths) / 4)
        """,
        mistakes=[
            Mistake("25", "That is the variance, in square millimetres. One step is left."),
            Mistake("4", "That is the average distance from the mean. Square the distances first."),
            Mistake(
                "sqrt(100 / 3)",
                "You divided by one less than the number of values, as `.std()` does in pandas. "
                "Here we divide by the number itself.",
            ),
            Mistake("10", "Average the squared distances before you take the root."),
        ],
    ),
    Choice(
        "5.3",
        "A density above 1",
        hint="What must be at most 1: the curve's height, or the area under it?",
        reasoning=(
            "Only the area must be 1. A curve this high has to be narrow, so the lengths lie within "
            "a small part of a metre."
        ),
        code='answer = "d"',
        mistakes=[
            Mistake("a", "That reads a density as a probability. A density has no upper limit."),
            Mistake("b", "That reads a density as a percentage. It is a probability per metre."),
            Mistake(
                "c", "A density says nothing of how many fish were measured. The area is always 1."
            ),
        ],
    ),
    Quantity(
        "5.4",
        "A density in other units",
        hint="One centimetre of the axis covers ten millimetres. How much probability does it hold?",
        reasoning="A centimetre holds ten times the probability of a millimetre at the same place.",
        code='answer = Fraction("0.06") * 10',
        mistakes=[
            Mistake("0.06", "A probability would stay the same. A density depends on the unit."),
            Mistake(
                "0.006",
                "The lengths become smaller numbers, so the curve gets narrower. Its area stays 1.",
            ),
        ],
    ),
    Probability(
        "5.5",
        "A posterior from densities",
        hint="Use the two densities as the likelihoods in a Bayes table.",
        reasoning="Multiply each prior by its density, and normalise.",
        code="""
            score_a = Fraction("0.75") * Fraction("0.02")
            score_b = Fraction("0.25") * Fraction("0.14")
            answer = score_b / (score_a + score_b)
        """,
        mistakes=[
            Mistake(
                "0.14", "That is B's density at this length. It is not a probability of anything."
            ),
            Mistake(
                "0.14 / 0.16", "You left out the priors, as if the two species were equally common."
            ),
            Mistake("0.25 * 0.14", "That is B's score. Divide it by the total of the scores."),
        ],
    ),
    Function(
        "5.6",
        "A score from several measurements",
        name="gaussian_score",
        cases=[
            (0.5, [190], [190], [5]),
            (0.2, [205, 45], [195, 48], [7, 3]),
            (0.9, [0.2, 4, -1], [0.21, 3, 0], [0.01, 2, 0.5]),
        ],
        hint="Start from the prior. For each position `k`, multiply by the density of `values[k]`.",
        reasoning="Each measurement adds one factor: its density under the class's own bell curve.",
        code="""
            def gaussian_score(prior, values, means, sds):
                score = prior
                for k in range(len(values)):
                    score *= density(values[k], means[k], sds[k])
                return score
        """,
        mistakes=[
            Mistake("lambda p, *rest: prod(map(density, *rest))", "It leaves out the prior."),
            Mistake(
                "lambda p, xs, means, sds: p * prod(map(density, xs, means, map(sqrt, sds)))",
                "It takes each standard deviation for a variance.",
            ),
            Mistake(
                "lambda p, *rest: p * sum(map(density, *rest))",
                "It adds the densities. Factors are multiplied.",
            ),
            Mistake(
                "lambda p, *rest: prod(p * d for d in map(density, *rest))",
                "It multiplies by the prior once for each feature. A score has one prior.",
            ),
            Mistake(
                "lambda p, *rest: p * next(map(density, *rest))",
                "It stops after the first feature. Is the `return` inside the loop?",
            ),
        ],
    ),
    Choice(
        "5.7",
        "The same mean, different spreads",
        hint="Sketch the two curves. Both have an area of 1. Which is higher in the middle?",
        reasoning=(
            "The narrow curve is higher in the middle and the wide one is higher in both tails, "
            "so B's region comes in two pieces."
        ),
        code='answer = "b"',
        mistakes=[
            Mistake(
                "a",
                "The curves are both symmetric about the same mean, so neither side is special.",
            ),
            Mistake(
                "c", "The likelihood depends on the standard deviation as well as on the mean."
            ),
            Mistake("d", "The narrow curve is higher at the mean, but it falls away faster."),
        ],
    ),
    Probability(
        "5.8",
        "A measurement and a label",
        hint="Each score has three factors: the prior, a density and a probability.",
        reasoning="The two kinds of likelihood are multiplied in just the same way.",
        code="""
            score_a = Fraction("0.6") * Fraction("0.05") * Fraction("0.3")
            score_b = Fraction("0.4") * Fraction("0.01") * Fraction("0.9")
            answer = score_a / (score_a + score_b)
        """,
        mistakes=[
            Mistake("0.009", "That is A's score. Divide it by the total of the scores."),
            Mistake("0.03 / 0.034", "You left out the island."),
            Mistake("0.18 / 0.54", "You left out the flipper's density."),
            Mistake("0.015 / 0.024", "You left out the priors."),
            Mistake(
                "0.21 / (0.21 + 0.364)", "You added the two likelihoods. Factors are multiplied."
            ),
        ],
    ),
    Choice(
        "5.9",
        "Numbers that are labels",
        hint="Would the mean of this column mean anything?",
        reasoning=(
            "The codes are names. A bell curve would take district 2 to lie between districts 1 and 3, "
            "and the result would change if they were numbered differently."
        ),
        code='answer = "a"',
        mistakes=[
            Mistake(
                "b", "It is written in digits, but is district 2 halfway between districts 1 and 3?"
            ),
            Mistake(
                "c",
                "It may well be useful. It only needs the right likelihood.",
            ),
        ],
    ),
    Probability(
        "5.10",
        "Mass and island alone",
        hint='Call `cross_val_score` with `penguins[["mass", "island"]]`, and take the `.mean()`.',
        reasoning="Cross-validate a new model on those two columns, and average over the folds.",
        code="""
            pair = penguins[["mass", "island"]]
            answer = cross_val_score(NaiveBayes(), pair, penguins["species"], cv=folds).mean()
        """,
        mistakes=[
            Mistake(
                'cross_val_score(NaiveBayes(), penguins.iloc[:, :6], penguins["species"], cv=folds).mean()',
                "That matches the accuracy with all six features. Keep only the two that are named.",
            ),
            Mistake(
                'cross_val_score(NaiveBayes(), penguins.iloc[:, 3:5], penguins["species"], cv=folds).max()',
                "That is the best of the ten folds. Take their average.",
            ),
            Mistake(
                'NaiveBayes().fit(penguins.iloc[:, 3:5], penguins["species"]).score(penguins, '
                'penguins["species"])',
                "That matches the accuracy on the rows that the model was fitted to. Cross-"
                "validate it.",
            ),
        ],
    ),
    Choice(
        "5.11",
        "The best of many tries",
        hint="Each of the fifty accuracies is partly luck. What does picking the highest select for?",
        reasoning=(
            "The winner was picked partly for its luck on those rows, and the luck will not repeat. "
            "Rows that were used to choose are no longer held out."
        ),
        code='answer = "c"',
        mistakes=[
            Mistake(
                "a",
                "No model was fitted to the test rows, but they did decide which model was kept.",
            ),
            Mistake("b", "Picking the highest of many results favours good luck, not bad."),
        ],
    ),
]
