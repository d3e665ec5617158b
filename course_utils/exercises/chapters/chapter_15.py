"""Decisions and causes."""

from course_utils.exercises.choice import Choice
from course_utils.exercises.exercise import Mistake
from course_utils.exercises.function import Function
from course_utils.exercises.numeric import Probability, Quantity

SETUP = """
    from course_utils import Table, load_cardiovascular, value_of_information
    heart = load_cardiovascular()
    utility = Table({"action": ["wait", "treat"], "disease": ["yes", "no"]}, [[-100, 0], [-30, -10]])
"""

EXERCISES = [
    Quantity(
        "15.1",
        "An expected utility",
        hint="Multiply each outcome's utility by its probability, and add.",
        reasoning="Weight the two outcomes of the picnic by the weather.",
        code='answer = Fraction("0.3") * -20 + Fraction("0.7") * 50',
        mistakes=[
            Mistake("15", "That is the plain average. The two outcomes are not equally likely."),
            Mistake("50", "That is the likeliest outcome's utility. The other counts too."),
            Mistake("41", "The wet picnic's utility is negative."),
            Mistake("1", "You swapped the two probabilities."),
        ],
    ),
    Probability(
        "15.2",
        "Where the decision changes",
        hint="With probability p of disease, waiting costs 100p and treating costs 30p + 10(1 − p).",
        reasoning=(
            "Set 100p equal to 30p + 10(1 − p), which gives 80p = 10. This is a threshold, as "
            "in chapter 07."
        ),
        code="answer = Fraction(10, 80)",
        mistakes=[
            Mistake("Fraction(1, 2)", "That would be right if the two errors were equally bad."),
            Mistake(
                "Fraction(1, 10)", "Treating an ill patient costs more than treating a well one."
            ),
            Mistake(
                "Fraction(10, 110)",
                "Treatment does not save the whole 100. An ill patient still costs 30.",
            ),
            Mistake(
                "Fraction(10, 70)",
                "The ill patient's 30 already includes the 10, so add it only for the well.",
            ),
        ],
    ),
    Function(
        "15.3",
        "The best action as a function",
        name="choose",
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
        code="""
            def choose(chances, utilities):
                expected = {}
                for action, row in utilities.items():
                    expected[action] = sum(chances[state] * row[state] for state in chances)
                return max(expected, key=expected.get)
        """,
        mistakes=[
            Mistake(
                "lambda p, u: max(u, key=lambda a: u[a][max(p, key=p.get)])",
                "It plans for the likeliest state alone.",
            ),
            Mistake(
                "lambda p, u: max(u, key=lambda a: sum(u[a].values()))",
                "It ignores the probabilities.",
            ),
            Mistake(
                "lambda p, u: max(sum(p[s] * u[a][s] for s in p) for a in u)",
                "It returns the best expected utility, and not the action that has it.",
            ),
            Mistake(
                "lambda p, u: min(u, key=lambda a: sum(p[s] * u[a][s] for s in p))",
                "It picks the lowest utility. Higher is better, even among negative numbers.",
            ),
        ],
    ),
    Quantity(
        "15.4",
        "The value of a perfect forecast",
        hint="With the forecast you take the best plan for each kind of day. Average those, and compare.",
        reasoning=(
            "Knowing the weather, you stay in when it rains. Without knowing, your best plan "
            "is the picnic."
        ),
        code="""
            knowing = Fraction("0.3") * 10 + Fraction("0.7") * 50
            not_knowing = Fraction("0.3") * -20 + Fraction("0.7") * 50
            answer = knowing - not_knowing
        """,
        mistakes=[
            Mistake(
                "38",
                "That is your expected utility with the forecast. Take away what you could get without it.",
            ),
            Mistake("30", "That is the gain on a rainy day. It does not always rain."),
            Mistake(
                "28", "Compare with your best plan without the forecast, which is not staying in."
            ),
            Mistake(
                "21", "That is what a perfectly dry day would add. A forecast cannot stop the rain."
            ),
        ],
    ),
    Quantity(
        "15.5",
        "The value of a blood test",
        hint='Call `value_of_information` for `"lipids"`, with the family history as `given`.',
        reasoning="What is already known goes in `given`, and changes what the new information is worth.",
        code='answer = value_of_information(heart, utility, "lipids", given={"history": "no"})',
        mistakes=[
            Mistake(
                'value_of_information(heart, utility, "lipids")',
                "That is for a patient about whom nothing is known.",
            ),
            Mistake(
                'value_of_information(heart, utility, "test", {"history": "no"})',
                "That is the value of the heart test, and not of the lipids.",
            ),
        ],
    ),
    Choice(
        "15.6",
        "When information is worthless",
        hint="Information is valuable only through what you do with it.",
        reasoning="If every result leads to the same action, you end up exactly where you would have anyway.",
        code='answer = "d"',
        mistakes=[
            Mistake("a", "An imperfect test can be worth a lot. The heart test is one."),
            Mistake("b", "Bad news is worth having, if it changes what you do."),
            Mistake("c", "The price is a separate matter. Compare it with the value afterwards."),
        ],
    ),
    Probability(
        "15.7",
        "Doing by hand",
        hint="Forcing X does not change Z. Weight the two rows for X = true by the prior of Z.",
        reasoning="With the arrow into X cut, Z keeps its own distribution.",
        code='answer = Fraction("0.25") * Fraction("0.9") + Fraction("0.75") * Fraction("0.5")',
        mistakes=[
            Mistake(
                "(0.2 * 0.9 + 0.15 * 0.5) / 0.35",
                "That is P(Y | X), for seeing. Choosing X by force says nothing about Z.",
            ),
            Mistake(
                "0.7", "That is the plain average. The two states of Z are not equally common."
            ),
            Mistake(
                "0.2 * 0.9 + 0.15 * 0.5",
                "That is P(X, Y). Under do, X is certain, and its table plays no part.",
            ),
        ],
    ),
    Choice(
        "15.8",
        "Forcing the barometer",
        hint="Cut the arrow into the barometer. What path is left from it to the storm?",
        reasoning="The only path ran through the air pressure, by the arrow that was cut.",
        code='answer = "b"',
        mistakes=[
            Mistake(
                "a",
                "That takes seeing for doing. A reading that you forced is no sign of low pressure.",
            ),
            Mistake(
                "c",
                "No arrow leads from the barometer to the weather, so it cannot push it either way.",
            ),
        ],
    ),
    Choice(
        "15.9",
        "Adjust or not",
        hint="Is blood pressure a cause of taking the drug, or a step on the way from the drug to the heart?",
        reasoning=(
            "Blood pressure is a mediator. Holding it fixed would hide the very route by "
            "which the drug works."
        ),
        code='answer = "a"',
        mistakes=[
            Mistake(
                "b", "That treats a mediator as a confounder. The coin decided who took the drug."
            ),
            Mistake(
                "c",
                "Both comparisons are correct, but the arrows say which one answers the question.",
            ),
        ],
    ),
]
