"""Decisions and causes."""

from fractions import Fraction

from course_utils import Table, load_cardiovascular, value_of_information
from course_utils.exercises import (
    Choice,
    Function,
    Mistake,
    Probability,
    Quantity,
    exercise,
)

heart = load_cardiovascular()
utility = Table({"action": ["wait", "treat"], "disease": ["yes", "no"]}, [[-100, 0], [-30, -10]])


@exercise("15.1", "An expected utility")
def an_expected_utility():
    answer = Fraction("0.3") * -20 + Fraction("0.7") * 50
    return Quantity(
        answer,
        question=(
            "It will rain with probability 0.3. A picnic has a utility of 50 if it is dry, and "
            "−20 if it rains. What is the expected utility of the picnic?"
        ),
        hint="Multiply each outcome's utility by its probability, and add.",
        reasoning="Weight the two outcomes of the picnic by the weather.",
        mistakes=[
            Mistake(
                15,
                "unweighted",
                "That is the plain average. The two outcomes are not equally likely.",
            ),
            Mistake(
                50,
                "case-left-out",
                "That is the likeliest outcome's utility. The other counts too.",
            ),
            Mistake(41, "misread-given", "The wet picnic's utility is negative."),
            Mistake(1, "misread-given", "You swapped the two probabilities."),
        ],
    )


@exercise("15.2", "Where the decision changes")
def where_the_decision_changes():
    answer = Fraction(10, 80)
    return Probability(
        answer,
        question=(
            "With the doctor's utilities, at what probability of disease are waiting and treating "
            "equally good?"
        ),
        hint=(
            "With probability p of disease, waiting costs 100p and treating costs 30p + 10(1 − p)."
        ),
        reasoning=(
            "Set 100p equal to 30p + 10(1 − p), which gives 80p = 10. This is a threshold, as in "
            "chapter 07."
        ),
        mistakes=[
            Mistake(
                Fraction(1, 2), "costs", "That would be right if the two errors were equally bad."
            ),
            Mistake(
                Fraction(1, 10),
                "misread-given",
                "Treating an ill patient costs more than treating a well one.",
            ),
            Mistake(
                Fraction(10, 110),
                "misread-given",
                "Treatment does not save the whole 100. An ill patient still costs 30.",
            ),
            Mistake(
                Fraction(10, 70),
                "misread-given",
                "The ill patient's 30 already includes the 10, so add it only for the well.",
            ),
        ],
    )


@exercise("15.3", "The best action as a function")
def the_best_action_as_a_function():
    def choose(chances, utilities):
        expected = {}
        for action, row in utilities.items():
            expected[action] = sum(chances[state] * row[state] for state in chances)
        return max(expected, key=expected.get)

    return Function(
        choose,
        question=(
            "Write `choose(chances, utilities)`, which returns the name of the best action. "
            "`chances` maps each state to its probability, and `utilities[action][state]` is a "
            "utility."
        ),
        cases=[
            (
                {"ill": 0.2, "well": 0.8},
                {"wait": {"ill": -100, "well": 0}, "treat": {"ill": -30, "well": -10}},
            ),
            (
                {"ill": 0.01, "well": 0.99},
                {"wait": {"ill": -100, "well": 0}, "treat": {"ill": -30, "well": -10}},
            ),
            (
                {"a": 0.5, "b": 0.5},
                {"x": {"a": 10, "b": 0}, "y": {"a": 6, "b": 6}, "z": {"a": 0, "b": 9}},
            ),
        ],
        hint="Build a dictionary of each action's expected utility. Then use `max` with `key=`.",
        reasoning="Average each action's utilities over the states, and take the highest.",
        mistakes=[
            Mistake(
                lambda p, u: max(u, key=lambda a: u[a][max(p, key=p.get)]),
                "case-left-out",
                "It plans for the likeliest state alone.",
            ),
            Mistake(
                lambda p, u: max(u, key=lambda a: sum(u[a].values())),
                "unweighted",
                "It ignores the probabilities.",
            ),
            Mistake(
                lambda p, u: max(sum(p[s] * u[a][s] for s in p) for a in u),
                "other-quantity",
                "It returns the best expected utility, and not the action that has it.",
            ),
            Mistake(
                lambda p, u: min(u, key=lambda a: sum(p[s] * u[a][s] for s in p)),
                "python",
                "It picks the lowest utility. Higher is better, even among negative numbers.",
            ),
        ],
    )


@exercise("15.4", "The value of a perfect forecast")
def the_value_of_a_perfect_forecast():
    knowing = Fraction("0.3") * 10 + Fraction("0.7") * 50
    not_knowing = Fraction("0.3") * -20 + Fraction("0.7") * 50
    answer = knowing - not_knowing
    return Quantity(
        answer,
        question=(
            "Return to the picnic of exercise 15.1. Staying in has a utility of 10, whatever the "
            "weather. What is the value of a perfect forecast?"
        ),
        hint=(
            "With the forecast you take the best plan for each kind of day. Average those, and "
            "compare."
        ),
        reasoning=(
            "Knowing the weather, you stay in when it rains. Without knowing, your best plan is "
            "the picnic."
        ),
        mistakes=[
            Mistake(
                38,
                "information",
                "That is your expected utility with the forecast. Take away what you could get "
                "without it.",
            ),
            Mistake(30, "unweighted", "That is the gain on a rainy day. It does not always rain."),
            Mistake(
                28,
                "information",
                "Compare with your best plan without the forecast, which is not staying in.",
            ),
            Mistake(
                21,
                "information",
                "That is what a perfectly dry day would add. A forecast cannot stop the rain.",
            ),
        ],
    )


@exercise("15.5", "The value of a blood test")
def the_value_of_a_blood_test():
    answer = value_of_information(heart, utility, "lipids", given={"history": "no"})
    return Quantity(
        answer,
        question=(
            "A patient has no family history, and nothing else is known. What is the value of "
            "measuring `lipids`?"
        ),
        hint='Call `value_of_information` for `"lipids"`, with the family history as `given`.',
        reasoning=(
            "What is already known goes in `given`, and changes what the new information is worth."
        ),
        mistakes=[
            Mistake(
                value_of_information(heart, utility, "lipids"),
                "evidence-ignored",
                "That is for a patient about whom nothing is known.",
            ),
            Mistake(
                value_of_information(heart, utility, "test", {"history": "no"}),
                "other-quantity",
                "That is the value of the heart test, and not of the lipids.",
            ),
        ],
    )


@exercise("15.6", "When information is worthless")
def when_information_is_worthless():
    return Choice(
        "d",
        question="Which of these makes the value of a test's information exactly 0?",
        options=[
            "The test is sometimes wrong.",
            "The result will probably be bad news.",
            "The test is expensive.",
            "You would do the same thing after every result.",
        ],
        hint="Information is valuable only through what you do with it.",
        reasoning=(
            "If every result leads to the same action, you end up exactly where you would have "
            "anyway."
        ),
        mistakes=[
            Mistake(
                "a", "information", "An imperfect test can be worth a lot. The heart test is one."
            ),
            Mistake("b", "information", "Bad news is worth having, if it changes what you do."),
            Mistake(
                "c",
                "information",
                "The price is a separate matter. Compare it with the value afterwards.",
            ),
        ],
    )


@exercise("15.7", "Doing by hand")
def doing_by_hand():
    answer = Fraction("0.25") * Fraction("0.9") + Fraction("0.75") * Fraction("0.5")
    return Probability(
        answer,
        question=(
            "$Z$ is a parent of both $X$ and $Y$, and $X$ is a parent of $Y$. What is the "
            r"probability that $Y$ is true under $\text{do}(X = \text{true})$?"
            "\n"
            "\n"
            r"| $z$ | $P(z)$ | $P(X = \text{true} \mid z)$ | $P(Y = \text{true} \mid X = "
            r"\text{true}, z)$ |"
            "\n"
            "|:--|--:|--:|--:|\n"
            "| true | 0.25 | 0.8 | 0.9 |\n"
            "| false | 0.75 | 0.2 | 0.5 |"
        ),
        hint="Forcing X does not change Z. Weight the two rows for X = true by the prior of Z.",
        reasoning="With the arrow into X cut, Z keeps its own distribution.",
        mistakes=[
            Mistake(
                (0.2 * 0.9 + 0.15 * 0.5) / 0.35,
                "seeing-for-doing",
                "That is P(Y | X), for seeing. Choosing X by force says nothing about Z.",
            ),
            Mistake(
                0.7,
                "unweighted",
                "That is the plain average. The two states of Z are not equally common.",
            ),
            Mistake(
                0.2 * 0.9 + 0.15 * 0.5,
                "joint-for-conditional",
                "That is P(X, Y). Under do, X is certain, and its table plays no part.",
            ),
        ],
    )


@exercise("15.8", "Forcing the barometer")
def forcing_the_barometer():
    return Choice(
        "b",
        question=(
            "Low air pressure makes a barometer fall, and it also brings storms. You push the "
            "barometer's needle down with your finger. The probability of a storm:"
        ),
        options=["rises, just as if you had seen the needle fall", "stays at its prior", "falls"],
        hint="Cut the arrow into the barometer. What path is left from it to the storm?",
        reasoning="The only path ran through the air pressure, by the arrow that was cut.",
        mistakes=[
            Mistake(
                "a",
                "seeing-for-doing",
                "That takes seeing for doing. A reading that you forced is no sign of low "
                "pressure.",
            ),
            Mistake(
                "c",
                "seeing-for-doing",
                "No arrow leads from the barometer to the weather, so it cannot push it either "
                "way.",
            ),
        ],
    )


@exercise("15.9", "Adjust or not")
def adjust_or_not():
    return Choice(
        "a",
        question=(
            "In a randomised trial, a drug prevents heart attacks by lowering blood pressure. "
            "Overall, those who took it had fewer attacks. Among patients with the same blood "
            "pressure at the end, it made no difference. Which comparison tells you whether the "
            "drug is worth taking?"
        ),
        options=[
            "The overall one.",
            "The one at the same blood pressure.",
            "There is no way to say.",
        ],
        hint=(
            "Is blood pressure a cause of taking the drug, or a step on the way from the drug to "
            "the heart?"
        ),
        reasoning=(
            "Blood pressure is a mediator. Holding it fixed would hide the very route by which "
            "the drug works."
        ),
        mistakes=[
            Mistake(
                "b",
                "adjusting",
                "That treats a mediator as a confounder. The coin decided who took the drug.",
            ),
            Mistake(
                "c",
                "adjusting",
                "Both comparisons are correct, but the arrows say which one answers the question.",
            ),
        ],
    )
