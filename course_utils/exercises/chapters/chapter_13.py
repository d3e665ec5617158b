"""Markov chains."""

from course_utils.exercises.choice import Choice
from course_utils.exercises.exercise import Mistake
from course_utils.exercises.function import Function
from course_utils.exercises.numeric import Probability

SETUP = ""

EXERCISES = [
    Probability(
        "13.1",
        "One run of days",
        hint="Day 1 is given. Each later day has one factor, from the row of the day before.",
        reasoning="Multiply one entry for each move: sun to rain, rain to rain, rain to sun.",
        code='answer = Fraction("0.1") * Fraction("0.5") * Fraction("0.5")',
        mistakes=[
            Mistake(
                "0.1 * 0.1 * 0.9",
                "You used the sunny row every time. Each day's row is that of the day before.",
            ),
            Mistake("0.1 * 0.5", "There are three moves, so there are three factors."),
            Mistake("0.1 * 0.5 * 0.9", "The last move starts from rain, so use the rainy row."),
        ],
    ),
    Probability(
        "13.2",
        "Two steps ahead",
        hint="There are two routes from working to working in two days. What can happen on Tuesday?",
        reasoning="Add the route that stays working to the one that breaks and is mended.",
        code='answer = Fraction("0.8") * Fraction("0.8") + Fraction("0.2") * Fraction("0.6")',
        mistakes=[
            Mistake(
                "0.64",
                "That is the route on which it never breaks. It could also break and be mended.",
            ),
            Mistake("0.8", "That is one step, to Tuesday."),
            Mistake("0.64 + 0.2 * 0.4", "From broken, you used the chance of staying broken."),
        ],
    ),
    Function(
        "13.3",
        "Many steps as a function",
        name="after",
        cases=[
            ({"a": 1, "b": 0}, {"a": {"a": 0.9, "b": 0.1}, "b": {"a": 0.5, "b": 0.5}}, 2),
            ({"a": 0.3, "b": 0.7}, {"a": {"a": 0.9, "b": 0.1}, "b": {"a": 0.5, "b": 0.5}}, 0),
            ({"a": 0.2, "b": 0.8}, {"a": {"a": 0, "b": 1}, "b": {"a": 0.4, "b": 0.6}}, 5),
        ],
        hint="Repeat the body of `step` in a loop, each time starting from the result of the last.",
        reasoning="Apply the law of total probability once for each step.",
        code="""
            def after(now, transition, moves):
                for _ in range(moves):
                    now = {new: sum(now[old] * transition[old][new] for old in now) for new in now}
                return now
        """,
        mistakes=[
            Mistake(
                """
                def after(now, transition, moves):
                    for _ in range(moves):
                        now = {new: sum(now[old] * transition[new][old] for old in now) for new in now}
                    return now
                """,
                "It reads the table the wrong way round. The row is the state that you come from.",
            ),
            Mistake(
                "lambda p, t, n: {b: sum(p[a] * t[a][b] ** n for a in p) for b in p}",
                "It raises each entry to a power. That leaves out the routes through other states.",
            ),
        ],
    ),
    Choice(
        "13.4",
        "What the past adds",
        hint="Draw the chain. Is there an open path from day 1 to day 6?",
        reasoning="Day 4 is observed and lies between, so it blocks the path from day 1. Day 5 is hidden.",
        code='answer = "a"',
        mistakes=[
            Mistake("b", "The only path from day 1 to day 6 runs through day 4."),
            Mistake("c", "Day 5 is not observed, so evidence flows through it."),
        ],
    ),
    Probability(
        "13.5",
        "The long run",
        hint="In the long run, as many machines break each day as are mended.",
        reasoning="Balance the flows: p × 0.2 = (1 − p) × 0.6.",
        code='answer = Fraction("0.6") / (Fraction("0.2") + Fraction("0.6"))',
        mistakes=[
            Mistake("0.8", "That is the chance of staying working for one day."),
            Mistake(
                "0.7",
                "That is the plain average of the two rows. The machine is in one of them more often.",
            ),
            Mistake("0.8 / 1.2", "Balance the chances of leaving each state, not of staying."),
            Mistake(
                "0.76", "That is the chance after two days. The long run is a little further on."
            ),
        ],
    ),
    Choice(
        "13.6",
        "Three kinds of long run",
        hint=(
            "Is there a distribution that one step leaves unchanged? Does a token that starts "
            "on A approach it?"
        ),
        reasoning=(
            "A third on each square is left unchanged by a step, and nothing else is. But a token that "
            "starts on one square goes round for ever, so the chain is periodic."
        ),
        code='answer = "b"',
        mistakes=[
            Mistake("a", "Start on A. Are you ever unsure where the token is?"),
            Mistake(
                "c",
                "That needs two parts that the chain can never leave. This token visits every square.",
            ),
            Mistake("d", "Try putting a third of a token on each square, and taking a step."),
        ],
    ),
    Probability(
        "13.7",
        "One day of filtering",
        hint="First move the belief on by one day. Then update it with the umbrella.",
        reasoning="Predict with the transition table, and use that as the prior in Bayes' theorem.",
        code="""
            prior = Fraction("0.25") * Fraction("0.5") + Fraction("0.75") * Fraction("0.1")
            with_rain = prior * Fraction("0.9")
            answer = with_rain / (with_rain + (1 - prior) * Fraction("0.2"))
        """,
        mistakes=[
            Mistake("0.6", "You updated yesterday's belief without first moving it on a day."),
            Mistake("0.2", "That is the prediction for today, before the umbrella is seen."),
            Mistake("0.18", "That is the score of rain. Divide it by the total of the scores."),
            Mistake("0.9", "That is P(umbrella | rain); the question asks it the other way round."),
        ],
    ),
    Choice(
        "13.8",
        "Which question is it?",
        hint="Do you want one moment or the whole sequence? Must the pieces fit together?",
        reasoning="A transcript is one whole sequence, and its words must make sense together.",
        code='answer = "c"',
        mistakes=[
            Mistake("a", "Filtering ignores what is said later, and you have the whole recording."),
            Mistake("b", "Each word's own favourite need not fit with its neighbours'."),
        ],
    ),
    Choice(
        "13.9",
        "Is the umbrella a Markov chain?",
        hint="Look for an open path from an earlier umbrella to today's, when only yesterday's is observed.",
        reasoning=(
            "An earlier umbrella reaches today's along the hidden weather, and yesterday's "
            "umbrella is not on that path."
        ),
        code='answer = "b"',
        mistakes=[
            Mistake(
                "a",
                "It is the weather that forms a chain. Observing yesterday's umbrella does not block it.",
            ),
            Mistake("c", "The umbrellas share causes, and so are dependent."),
        ],
    ),
]
