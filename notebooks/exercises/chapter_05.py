"""Continuous features."""

from fractions import Fraction
from math import exp, pi, prod, sqrt

from sklearn.model_selection import StratifiedKFold, cross_val_score

from course_utils import NaiveBayes, load_penguins
from course_utils.exercises import (
    Choice,
    Function,
    Mistake,
    Probability,
    Quantity,
    exercise,
)


def density(x, mean, sd):
    return exp(-(((x - mean) / sd) ** 2) / 2) / (sd * sqrt(2 * pi))


penguins = load_penguins()
folds = StratifiedKFold(10, shuffle=True, random_state=0)


@exercise("5.1", "From a density to a probability")
def from_a_density_to_a_probability():
    answer = Fraction("0.0008") * (3750 - 3500)
    return Probability(
        answer,
        question=(
            "In a histogram of the penguins' masses, the bar from 3,500 g to 3,750 g has a "
            "density of 0.0008 per gram. What is the probability that a penguin's mass is in that "
            "range?"
        ),
        hint="A probability is the area of a bar, and the density is only its height.",
        reasoning="Multiply the bar's height by its width.",
        mistakes=[
            Mistake(
                0.0008,
                "density",
                "That is the density, a probability per gram. The bar covers many grams.",
            ),
            Mistake(
                0.0008 / 250,
                "density",
                "Dividing by the width takes a probability to a density. Go the other way.",
            ),
            Mistake(
                0.0008 * 3750,
                "misread-given",
                "The bar's width is the distance between its two edges.",
            ),
        ],
    )


@exercise("5.2", "A standard deviation")
def a_standard_deviation():
    lengths = [183, 189, 191, 197]
    average = sum(lengths) / 4
    answer = sqrt(sum((x - average) ** 2 for x in lengths) / 4)
    return Quantity(
        answer,
        question=(
            "Four flippers measure 183, 189, 191 and 197 mm. What is their standard deviation, as "
            "defined above?"
        ),
        hint=(
            "Find the mean, then each distance from it. Square those, average them, and undo the "
            "squaring."
        ),
        reasoning="The variance is the average squared distance from the mean. Take its square root.",
        mistakes=[
            Mistake(
                25, "variance", "That is the variance, in square millimetres. One step is left."
            ),
            Mistake(
                4,
                "spread",
                "That is the average distance from the mean. Square the distances first.",
            ),
            Mistake(
                sqrt(100 / 3),
                "spread",
                "You divided by one less than the number of values, as `.std()` does in pandas. "
                "Here we divide by the number itself.",
            ),
            Mistake(10, "spread", "Average the squared distances before you take the root."),
        ],
    )


@exercise("5.3", "A density above 1")
def a_density_above_1():
    return Choice(
        "d",
        question=(
            "A bell curve for the lengths of some fish, in metres, has a density of 8 at its "
            "peak, 0.3 m. What follows?"
        ),
        options=[
            "The model is wrong, since nothing can be above 1.",
            "8% of the fish are exactly 0.3 m long.",
            "8 of the fish that were measured were 0.3 m long.",
            "Nothing is wrong. The lengths are closely bunched, compared with a metre.",
        ],
        hint="What must be at most 1: the curve's height, or the area under it?",
        reasoning=(
            "Only the area must be 1. A curve this high has to be narrow, so the lengths lie "
            "within a small part of a metre."
        ),
        mistakes=[
            Mistake(
                "a",
                "density",
                "That reads a density as a probability. A density has no upper limit.",
            ),
            Mistake(
                "b",
                "density",
                "That reads a density as a percentage. It is a probability per metre.",
            ),
            Mistake(
                "c",
                "density",
                "A density says nothing of how many fish were measured. The area is always 1.",
            ),
        ],
    )


@exercise("5.4", "A density in other units")
def a_density_in_other_units():
    answer = Fraction("0.06") * 10
    return Quantity(
        answer,
        question=(
            "At some length, a density is 0.06 per millimetre. What is the density at that same "
            "length if we measure in centimetres?"
        ),
        hint=(
            "One centimetre of the axis covers ten millimetres. How much probability does it hold?"
        ),
        reasoning="A centimetre holds ten times the probability of a millimetre at the same place.",
        mistakes=[
            Mistake(
                0.06, "density", "A probability would stay the same. A density depends on the unit."
            ),
            Mistake(
                0.006,
                "density",
                "The lengths become smaller numbers, so the curve gets narrower. Its area stays 1.",
            ),
        ],
    )


@exercise("5.5", "A posterior from densities")
def a_posterior_from_densities():
    score_a = Fraction("0.75") * Fraction("0.02")
    score_b = Fraction("0.25") * Fraction("0.14")
    answer = score_b / (score_a + score_b)
    return Probability(
        answer,
        question=(
            "On another island, 75% of the penguins are of species A and the rest of species B. "
            "At one bird's flipper length, A's density is 0.02 per mm and B's is 0.14 per mm. "
            "What is the probability that the bird is a B?"
        ),
        hint="Use the two densities as the likelihoods in a Bayes table.",
        reasoning="Multiply each prior by its density, and normalise.",
        mistakes=[
            Mistake(
                0.14,
                "density",
                "That is B's density at this length. It is not a probability of anything.",
            ),
            Mistake(
                0.14 / 0.16,
                "base-rate",
                "You left out the priors, as if the two species were equally common.",
            ),
            Mistake(
                0.25 * 0.14,
                "not-normalised",
                "That is B's score. Divide it by the total of the scores.",
            ),
        ],
    )


@exercise("5.6", "A score from several measurements")
def a_score_from_several_measurements():
    def gaussian_score(prior, values, means, sds):
        score = prior
        for k in range(len(values)):
            score *= density(values[k], means[k], sds[k])
        return score

    return Function(
        gaussian_score,
        question=(
            "Write `gaussian_score(prior, values, means, sds)`, which returns one class's score. "
            "The three lists have one entry for each feature: the case's value, and the class's "
            "mean and standard deviation. You may use `density`."
        ),
        cases=[
            (0.5, [190], [190], [5]),
            (0.2, [205, 45], [195, 48], [7, 3]),
            (0.9, [0.2, 4, -1], [0.21, 3, 0], [0.01, 2, 0.5]),
        ],
        hint="Start from the prior. For each position `k`, multiply by the density of `values[k]`.",
        reasoning="Each measurement adds one factor: its density under the class's own bell curve.",
        mistakes=[
            Mistake(
                lambda p, *rest: prod(map(density, *rest)), "base-rate", "It leaves out the prior."
            ),
            Mistake(
                lambda p, xs, means, sds: p * prod(map(density, xs, means, map(sqrt, sds))),
                "variance",
                "It takes each standard deviation for a variance.",
            ),
            Mistake(
                lambda p, *rest: p * sum(map(density, *rest)),
                "added-for-multiplied",
                "It adds the densities. Factors are multiplied.",
            ),
            Mistake(
                lambda p, *rest: prod(p * d for d in map(density, *rest)),
                "prior-repeated",
                "It multiplies by the prior once for each feature. A score has one prior.",
            ),
            Mistake(
                lambda p, *rest: p * next(map(density, *rest)),
                "python",
                "It stops after the first feature. Is the `return` inside the loop?",
            ),
        ],
    )


@exercise("5.7", "The same mean, different spreads")
def the_same_mean_different_spreads():
    return Choice(
        "b",
        question=(
            "Two classes have the same prior, and the same mean for their only feature. Class A "
            "has a small standard deviation and class B a large one. Where does the classifier "
            "name B?"
        ),
        options=[
            "For all values above the mean.",
            "For values far from the mean, on both sides.",
            "Nowhere in particular: every value is a tie.",
            "Nowhere: A's curve is higher everywhere.",
        ],
        hint="Sketch the two curves. Both have an area of 1. Which is higher in the middle?",
        reasoning=(
            "The narrow curve is higher in the middle and the wide one is higher in both tails, "
            "so B's region comes in two pieces."
        ),
        mistakes=[
            Mistake(
                "a",
                "spread",
                "The curves are both symmetric about the same mean, so neither side is special.",
            ),
            Mistake(
                "c",
                "spread",
                "The likelihood depends on the standard deviation as well as on the mean.",
            ),
            Mistake(
                "d", "spread", "The narrow curve is higher at the mean, but it falls away faster."
            ),
        ],
    )


@exercise("5.8", "A measurement and a label")
def a_measurement_and_a_label():
    score_a = Fraction("0.6") * Fraction("0.05") * Fraction("0.3")
    score_b = Fraction("0.4") * Fraction("0.01") * Fraction("0.9")
    answer = score_a / (score_a + score_b)
    return Probability(
        answer,
        question=(
            "Species A has a prior of 0.6 and species B a prior of 0.4. At one bird's flipper "
            "length, their densities are 0.05 and 0.01. It was caught on an island that is home "
            "to 30% of the A's and 90% of the B's. What is the probability that it is an A?"
        ),
        hint="Each score has three factors: the prior, a density and a probability.",
        reasoning="The two kinds of likelihood are multiplied in just the same way.",
        mistakes=[
            Mistake(
                0.009, "not-normalised", "That is A's score. Divide it by the total of the scores."
            ),
            Mistake(0.03 / 0.034, "evidence-ignored", "You left out the island."),
            Mistake(0.18 / 0.54, "evidence-ignored", "You left out the flipper's density."),
            Mistake(0.015 / 0.024, "base-rate", "You left out the priors."),
            Mistake(
                0.21 / (0.21 + 0.364),
                "added-for-multiplied",
                "You added the two likelihoods. Factors are multiplied.",
            ),
        ],
    )


@exercise("5.9", "Numbers that are labels")
def numbers_that_are_labels():
    return Choice(
        "a",
        question=(
            "A survey records each person's district as a number from 1 to 9, in alphabetical "
            "order of the districts' names. How should naive Bayes treat the column?"
        ),
        options=[
            "As categorical.",
            "As Gaussian, since it holds numbers.",
            "It cannot be used, and must be dropped.",
        ],
        hint="Would the mean of this column mean anything?",
        reasoning=(
            "The codes are names. A bell curve would take district 2 to lie between districts 1 "
            "and 3, and the result would change if they were numbered differently."
        ),
        mistakes=[
            Mistake(
                "b",
                "label-for-measurement",
                "It is written in digits, but is district 2 halfway between districts 1 and 3?",
            ),
            Mistake(
                "c",
                "label-for-measurement",
                "It may well be useful. It only needs the right likelihood.",
            ),
        ],
    )


@exercise("5.10", "Mass and island alone")
def mass_and_island_alone():
    pair = penguins[["mass", "island"]]
    answer = cross_val_score(NaiveBayes(), pair, penguins["species"], cv=folds).mean()
    return Probability(
        answer,
        question=(
            'With the same `folds`, what is the average cross-validated accuracy from `"mass"` '
            'and `"island"` alone?'
        ),
        hint='Call `cross_val_score` with `penguins[["mass", "island"]]`, and take the `.mean()`.',
        reasoning="Cross-validate a new model on those two columns, and average over the folds.",
        mistakes=[
            Mistake(
                cross_val_score(
                    NaiveBayes(), penguins.iloc[:, :6], penguins["species"], cv=folds
                ).mean(),
                "other-quantity",
                "That matches the accuracy with all six features. Keep only the two that are "
                "named.",
            ),
            Mistake(
                cross_val_score(
                    NaiveBayes(), penguins.iloc[:, 3:5], penguins["species"], cv=folds
                ).max(),
                "unfair-test",
                "That is the best of the ten folds. Take their average.",
            ),
            Mistake(
                NaiveBayes()
                .fit(penguins.iloc[:, 3:5], penguins["species"])
                .score(penguins, penguins["species"]),
                "unfair-test",
                "That matches the accuracy on the rows that the model was fitted to. "
                "Cross-validate it.",
            ),
        ],
    )


@exercise("5.11", "The best of many tries")
def the_best_of_many_tries():
    return Choice(
        "c",
        question=(
            "A student tries fifty sets of features, scores each on the same test rows, and "
            "reports the highest accuracy. As a forecast of how that model will do on new "
            "penguins, the figure is likely to be:"
        ),
        options=["fair, since no model was trained on the test rows", "too low", "too high"],
        hint=(
            "Each of the fifty accuracies is partly luck. What does picking the highest select for?"
        ),
        reasoning=(
            "The winner was picked partly for its luck on those rows, and the luck will not "
            "repeat. Rows that were used to choose are no longer held out."
        ),
        mistakes=[
            Mistake(
                "a",
                "unfair-test",
                "No model was fitted to the test rows, but they did decide which model was kept.",
            ),
            Mistake(
                "b",
                "unfair-test",
                "Picking the highest of many results favours good luck, not bad.",
            ),
        ],
    )
