"""Sampling."""

from fractions import Fraction
from math import sqrt

from course_utils.exercises import (
    Choice,
    Count,
    Function,
    Mistake,
    Probability,
    Quantity,
    exercise,
)


@exercise("11.1", "The order of drawing")
def the_order_of_drawing():
    return Choice(
        "a",
        question=(
            r"To make up a case from the chain $A \to B \to C$, in what order must the variables "
            "be drawn?"
        ),
        options=[
            "$A$, then $B$, then $C$.",
            "$C$, then $B$, then $A$.",
            "In any order, each from its own marginal distribution.",
        ],
        hint="To draw a variable you must know which row of its table to use.",
        reasoning="A variable's row is picked by its parents, so they must have been drawn already.",
        mistakes=[
            Mistake(
                "b",
                "arrows-misread",
                "To draw C you need the row for B's state, and B has not been drawn yet.",
            ),
            Mistake(
                "c",
                "assumed-independent",
                "Drawing each from its own marginal would make them independent, which they are "
                "not.",
            ),
        ],
    )


@exercise("11.2", "A standard error")
def a_standard_error():
    answer = sqrt(Fraction(80, 400) * Fraction(320, 400) / 400)
    return Quantity(
        answer,
        question=(
            "In 400 independent draws, an event happens 80 times. What is the standard error of "
            "the estimate?"
        ),
        hint="The estimate is 80/400. Put it into the formula, with n = 400.",
        reasoning="Use the estimate for p, and the number of draws for n.",
        mistakes=[
            Mistake(
                0.2 * 0.8 / 400,
                "variance",
                "That is the variance. The standard error is its square root.",
            ),
            Mistake(
                sqrt(0.2 * 0.8 / 80),
                "wrong-group",
                "n is the number of all the draws, not of those in which it happened.",
            ),
            Mistake(0.04, "other-quantity", "That is the margin, which is two standard errors."),
            Mistake(sqrt(0.16) / 400, "sampling-error", "The square root covers n too."),
        ],
    )


@exercise("11.3", "Draws for a smaller error")
def draws_for_a_smaller_error():
    answer = 2000 * 5**2
    return Count(
        answer,
        question=(
            "With 2,000 draws, an estimate has a margin of 0.02. How many draws would bring the "
            "margin down to 0.004?"
        ),
        hint="The error shrinks with the square root of the number of draws.",
        reasoning="A fifth of the error needs five squared times the draws.",
        mistakes=[
            Mistake(
                2000 * 5,
                "sampling-error",
                "The error falls with the square root of the draws, so that is not enough.",
            ),
            Mistake(2000 // 5, "sampling-error", "A smaller error needs more draws, not fewer."),
            Mistake(25, "stopped-early", "That is the factor by which the draws must grow."),
            Mistake(
                48_000,
                "other-quantity",
                "That is the number of extra draws. The question asks for the total.",
            ),
        ],
    )


@exercise("11.4", "A rejection estimate")
def a_rejection_estimate():
    answer = Fraction(90, 250)
    return Probability(
        answer,
        question=(
            "Of 10,000 forward draws, 250 have the evidence $E$ and 600 have the hypothesis $H$. "
            r"Both are true in 90. What is the rejection estimate of $P(H \mid E)$?"
        ),
        hint="Out of whom? Only the draws that fit the evidence.",
        reasoning="Reject the draws without the evidence, and count within the rest.",
        mistakes=[
            Mistake(
                Fraction(90, 10_000),
                "joint-for-conditional",
                "That estimates the joint probability. Divide by the draws that were kept.",
            ),
            Mistake(
                Fraction(90, 600),
                "turned-round",
                "That estimates P(E | H); the question asks it the other way round.",
            ),
            Mistake(Fraction(600, 10_000), "evidence-ignored", "That estimates the prior, P(H)."),
        ],
    )


@exercise("11.5", "One draw's weight")
def one_draws_weight():
    answer = Fraction("0.1") * Fraction("0.15")
    return Probability(
        answer,
        question=(
            "With the same evidence, one weighted draw has `disease` = *no*. What is its weight? "
            'Look at `heart.table("pain")` and `heart.table("test")`.'
        ),
        hint=(
            "Only the observed variables contribute. Look each one up in the row for this draw's "
            "parents."
        ),
        reasoning="With no disease, multiply P(pain | no disease) by P(positive | no disease).",
        mistakes=[
            Mistake(
                0.6 * 0.9,
                "wrong-row",
                "Those are the rows for disease = yes. This draw has no disease.",
            ),
            Mistake(
                0.1 + 0.15, "added-for-multiplied", "The evidence's probabilities are multiplied."
            ),
            Mistake(0.15, "evidence-ignored", "The pain is observed too, and has its own factor."),
            Mistake(0.1, "evidence-ignored", "The test is observed too, and has its own factor."),
        ],
    )


@exercise("11.6", "A weighted estimate")
def a_weighted_estimate():
    def weighted_share(states, weights, wanted):
        fitting = sum(weights[k] for k in range(len(states)) if states[k] == wanted)
        return fitting / sum(weights)

    return Function(
        weighted_share,
        question=(
            "Write `weighted_share(states, weights, wanted)`. The two lists hold each draw's "
            "state of the asked variable, and its weight. Return the estimated probability of the "
            "state `wanted`."
        ),
        cases=[
            (["yes", "no", "no"], [0.54, 0.015, 0.015], "yes"),
            (["a", "b", "a", "c"], [1, 2, 3, 4], "a"),
            (["a", "b"], [0.5, 0.1], "c"),
        ],
        hint="Add up the weights of the draws whose state is `wanted`. Divide by all the weights.",
        reasoning="It is a share of the total weight, in place of a share of the draws.",
        mistakes=[
            Mistake(
                lambda s, w, x: s.count(x) / len(s),
                "evidence-ignored",
                "It ignores the weights, and so ignores the evidence.",
            ),
            Mistake(
                lambda s, w, x: sum(b for a, b in zip(s, w, strict=False) if a == x) / len(s),
                "joint-for-conditional",
                "It divides by the number of draws, which estimates the joint probability.",
            ),
            Mistake(
                lambda s, w, x: sum(b for a, b in zip(s, w, strict=False) if a == x),
                "not-normalised",
                "It does not normalise.",
            ),
        ],
    )


@exercise("11.7", "Where weighting works best")
def where_weighting_works_best():
    return Choice(
        "b",
        question="Some evidence is very rare. Likelihood weighting copes best when that evidence is:",
        options=[
            "at the bottom of the graph, on nodes without children",
            "at the top of the graph, on nodes without parents",
            "anywhere: only its rarity matters",
        ],
        hint="When do all the draws get the same weight?",
        reasoning=(
            "Evidence at the top is fixed before anything else is drawn. The rest then comes from "
            "the posterior itself, and every weight is the same."
        ),
        mistakes=[
            Mistake(
                "a",
                "weights",
                "Then everything is drawn before the evidence is looked at, and the weights vary "
                "widely.",
            ),
            Mistake(
                "c",
                "weights",
                "Rare evidence at the top gives small weights, but equal ones. Is that so at the "
                "bottom?",
            ),
        ],
    )


@exercise("11.8", "One Gibbs step")
def one_gibbs_step():
    yes = Fraction("0.9") * Fraction("0.2")
    no = Fraction("0.1") * Fraction("0.7")
    answer = yes / (yes + no)
    return Probability(
        answer,
        question=(
            r"In the network $A \to B \to C$, the present case has $A$ = *yes* and $C$ = *yes*. "
            r"$P(B = \text{yes} \mid A = \text{yes}) = 0.9$. $C$ is *yes* with probability 0.2 if "
            "$B$ is, and 0.7 if not. With what probability does a Gibbs step set $B$ to *yes*?"
        ),
        hint="Two tables mention B. For each state of B, multiply their entries. Then normalise.",
        reasoning="Each state's score is P(B | A = yes) times P(C = yes | B).",
        mistakes=[
            Mistake(
                0.9,
                "evidence-ignored",
                "That uses the parent alone, as forward sampling does. The child is evidence too.",
            ),
            Mistake(
                0.18,
                "not-normalised",
                "That is the score of yes. Divide it by the total of both scores.",
            ),
            Mistake(
                Fraction(2, 9),
                "factor-left-out",
                "That uses the child alone, and leaves out B's own table.",
            ),
        ],
    )


@exercise("11.9", "A stuck chain")
def a_stuck_chain():
    return Choice(
        "c",
        question=(
            "You run our plain `gibbs` on `twins` for a million sweeps, and it happens to start "
            r"with both variables at *yes*. What is your estimate of $P(A = \text{yes})$?"
        ),
        options=[
            "Very close to 0.3.",
            "Somewhere between 0.3 and 1, and still falling.",
            "Exactly 1.",
        ],
        hint="Redraw A while B is held at yes. What can A become? Then do the same for B.",
        reasoning=(
            "Each variable is forced to match the other, so neither can ever change. A steady "
            "estimate is not always a right one."
        ),
        mistakes=[
            Mistake(
                "a",
                "stuck-chain",
                "That is the true probability. Can the chain ever reach a case with A = no?",
            ),
            Mistake(
                "b",
                "stuck-chain",
                "To get to the other case, both would have to change in the same step.",
            ),
        ],
    )
