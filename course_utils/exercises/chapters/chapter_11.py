"""Sampling."""

from course_utils.exercises.choice import Choice
from course_utils.exercises.exercise import Mistake
from course_utils.exercises.function import Function
from course_utils.exercises.numeric import Count, Probability, Quantity

SETUP = "from math import sqrt"

EXERCISES = [
    Choice(
        "11.1",
        "The order of drawing",
        hint="To draw a variable you must know which row of its table to use.",
        reasoning="A variable's row is picked by its parents, so they must have been drawn already.",
        code='answer = "a"',
        mistakes=[
            Mistake("b", "To draw C you need the row for B's state, and B has not been drawn yet."),
            Mistake(
                "c",
                "Drawing each from its own marginal would make them independent, which they are not.",
            ),
        ],
    ),
    Quantity(
        "11.2",
        "A standard error",
        hint="The estimate is 80/400. Put it into the formula, with n = 400.",
        reasoning="Use the estimate for p, and the number of draws for n.",
        code="answer = sqrt(Fraction(80, 400) * Fraction(320, 400) / 400)",
        mistakes=[
            Mistake(
                "0.2 * 0.8 / 400", "That is the variance. The standard error is its square root."
            ),
            Mistake(
                "sqrt(0.2 * 0.8 / 80)",
                "n is the number of all the draws, not of those in which it happened.",
            ),
            Mistake("0.04", "That is the margin, which is two standard errors."),
            Mistake("sqrt(0.16) / 400", "The square root covers n too."),
        ],
    ),
    Count(
        "11.3",
        "Draws for a smaller error",
        hint="The error shrinks with the square root of the number of draws.",
        reasoning="A fifth of the error needs five squared times the draws.",
        code="answer = 2000 * 5**2",
        mistakes=[
            Mistake(
                "2000 * 5",
                "The error falls with the square root of the draws, so that is not enough.",
            ),
            Mistake("2000 // 5", "A smaller error needs more draws, not fewer."),
            Mistake("25", "That is the factor by which the draws must grow."),
            Mistake(
                "48_000", "That is the number of extra draws. The question asks for the total."
            ),
        ],
    ),
    Probability(
        "11.4",
        "A rejection estimate",
        hint="Out of whom? Only the draws that fit the evidence.",
        reasoning="Reject the draws without the evidence, and count within the rest.",
        code="answer = Fraction(90, 250)",
        mistakes=[
            Mistake(
                "Fraction(90, 10_000)",
                "That estimates the joint probability. Divide by the draws that were kept.",
            ),
            Mistake(
                "Fraction(90, 600)",
                "That estimates P(E | H); the question asks it the other way round.",
            ),
            Mistake("Fraction(600, 10_000)", "That estimates the prior, P(H)."),
        ],
    ),
    Probability(
        "11.5",
        "One draw's weight",
        hint="Only the observed variables contribute. Look each one up in the row for this draw's parents.",
        reasoning="With no disease, multiply P(pain | no disease) by P(positive | no disease).",
        code='answer = Fraction("0.1") * Fraction("0.15")',
        mistakes=[
            Mistake("0.6 * 0.9", "Those are the rows for disease = yes. This draw has no disease."),
            Mistake("0.1 + 0.15", "The evidence's probabilities are multiplied."),
            Mistake("0.15", "The pain is observed too, and has its own factor."),
            Mistake("0.1", "The test is observed too, and has its own factor."),
        ],
    ),
    Function(
        "11.6",
        "A weighted estimate",
        name="weighted_share",
        cases=[
            (["yes", "no", "no"], [0.54, 0.015, 0.015], "yes"),
            (["a", "b", "a", "c"], [1, 2, 3, 4], "a"),
            (["a", "b"], [0.5, 0.1], "c"),
        ],
        hint="Add up the weights of the draws whose state is `wanted`. Divide by all the weights.",
        reasoning="It is a share of the total weight, in place of a share of the draws.",
        code="""
            def weighted_share(states, weights, wanted):
                fitting = sum(weights[k] for k in range(len(states)) if states[k] == wanted)
                return fitting / sum(weights)
        """,
        mistakes=[
            Mistake(
                "lambda s, w, x: s.count(x) / len(s)",
                "It ignores the weights, and so ignores the evidence.",
            ),
            Mistake(
                "lambda s, w, x: sum(b for a, b in zip(s, w) if a == x) / len(s)",
                "It divides by the number of draws, which estimates the joint probability.",
            ),
            Mistake(
                "lambda s, w, x: sum(b for a, b in zip(s, w) if a == x)", "It does not normalise."
            ),
        ],
    ),
    Choice(
        "11.7",
        "Where weighting works best",
        hint="When do all the draws get the same weight?",
        reasoning=(
            "Evidence at the top is fixed before anything else is drawn. The rest then comes from the "
            "posterior itself, and every weight is the same."
        ),
        code='answer = "b"',
        mistakes=[
            Mistake(
                "a",
                "Then everything is drawn before the evidence is looked at, and the weights vary widely.",
            ),
            Mistake(
                "c",
                "Rare evidence at the top gives small weights, but equal ones. Is that so at the bottom?",
            ),
        ],
    ),
    Probability(
        "11.8",
        "One Gibbs step",
        hint="Two tables mention B. For each state of B, multiply their entries. Then normalise.",
        reasoning="Each state's score is P(B | A = yes) times P(C = yes | B).",
        code="""
            yes = Fraction("0.9") * Fraction("0.2")
            no = Fraction("0.1") * Fraction("0.7")
            answer = yes / (yes + no)
        """,
        mistakes=[
            Mistake(
                "0.9",
                "That uses the parent alone, as forward sampling does. The child is evidence too.",
            ),
            Mistake("0.18", "That is the score of yes. Divide it by the total of both scores."),
            Mistake("Fraction(2, 9)", "That uses the child alone, and leaves out B's own table."),
        ],
    ),
    Choice(
        "11.9",
        "A stuck chain",
        hint="Redraw A while B is held at yes. What can A become? Then do the same for B.",
        reasoning=(
            "Each variable is forced to match the other, so neither can ever change. "
            "A steady estimate is not always a right one."
        ),
        code='answer = "c"',
        mistakes=[
            Mistake(
                "a", "That is the true probability. Can the chain ever reach a case with A = no?"
            ),
            Mistake("b", "To get to the other case, both would have to change in the same step."),
        ],
    ),
]
