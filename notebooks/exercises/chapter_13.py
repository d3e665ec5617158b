"""Markov chains."""

from fractions import Fraction

from course_utils.exercises import (
    Choice,
    Function,
    Mistake,
    Probability,
    exercise,
)


@exercise("13.1", "One run of days")
def one_run_of_days():
    answer = Fraction("0.1") * Fraction("0.5") * Fraction("0.5")
    return Probability(
        answer,
        question=(
            "Day 1 is sunny. What is the probability that the next three days are rain, rain and "
            "sun, in that order?"
        ),
        hint="Day 1 is given. Each later day has one factor, from the row of the day before.",
        reasoning="Multiply one entry for each move: sun to rain, rain to rain, rain to sun.",
        mistakes=[
            Mistake(
                0.1 * 0.1 * 0.9,
                "wrong-row",
                "You used the sunny row every time. Each day's row is that of the day before.",
            ),
            Mistake(
                0.1 * 0.5, "factor-left-out", "There are three moves, so there are three factors."
            ),
            Mistake(
                0.1 * 0.5 * 0.9,
                "wrong-row",
                "The last move starts from rain, so use the rainy row.",
            ),
        ],
    )


@exercise("13.2", "Two steps ahead")
def two_steps_ahead():
    answer = Fraction("0.8") * Fraction("0.8") + Fraction("0.2") * Fraction("0.6")
    return Probability(
        answer,
        question=(
            "A machine that works today still works tomorrow with probability 0.8. One that is "
            "broken today has been mended by tomorrow with probability 0.6. It works on Monday. "
            "What is the probability that it works on Wednesday?"
        ),
        hint=(
            "There are two routes from working to working in two days. What can happen on Tuesday?"
        ),
        reasoning="Add the route that stays working to the one that breaks and is mended.",
        mistakes=[
            Mistake(
                0.64,
                "case-left-out",
                "That is the route on which it never breaks. It could also break and be mended.",
            ),
            Mistake(0.8, "stopped-early", "That is one step, to Tuesday."),
            Mistake(
                0.64 + 0.2 * 0.4, "wrong-row", "From broken, you used the chance of staying broken."
            ),
        ],
    )


@exercise("13.3", "Many steps as a function")
def many_steps_as_a_function():
    def after(now, transition, moves):
        for _ in range(moves):
            now = {new: sum(now[old] * transition[old][new] for old in now) for new in now}
        return now

    def turned_round_0(now, transition, moves):
        for _ in range(moves):
            now = {new: sum(now[old] * transition[new][old] for old in now) for new in now}
        return now

    return Function(
        after,
        question=(
            "Write `after(now, transition, moves)`, which returns the distribution after any "
            "number of moves, for any chain. (Our `step` will not do, since it knows only the "
            "town's table.) `now` is a dictionary of probabilities, and `transition[old][new]` is "
            "the probability of moving from `old` to `new`. Return a dictionary with the same "
            "keys as `now`."
        ),
        cases=[
            ({"a": 1, "b": 0}, {"a": {"a": 0.9, "b": 0.1}, "b": {"a": 0.5, "b": 0.5}}, 2),
            ({"a": 0.3, "b": 0.7}, {"a": {"a": 0.9, "b": 0.1}, "b": {"a": 0.5, "b": 0.5}}, 0),
            ({"a": 0.2, "b": 0.8}, {"a": {"a": 0, "b": 1}, "b": {"a": 0.4, "b": 0.6}}, 5),
        ],
        hint="Repeat the body of `step` in a loop, each time starting from the result of the last.",
        reasoning="Apply the law of total probability once for each step.",
        mistakes=[
            Mistake(
                turned_round_0,
                "turned-round",
                "It reads the table the wrong way round. The row is the state that you come from.",
            ),
            Mistake(
                lambda p, t, n: {b: sum(p[a] * t[a][b] ** n for a in p) for b in p},
                "case-left-out",
                "It raises each entry to a power. That leaves out the routes through other states.",
            ),
        ],
    )


@exercise("13.4", "What the past adds")
def what_the_past_adds():
    return Choice(
        "a",
        question=(
            "You know the weather on day 1 and on day 4, and want to forecast day 6. Which of the "
            "two days matter?"
        ),
        options=["Day 4 only.", "Both.", "Neither, since only day 5 affects day 6."],
        hint="Draw the chain. Is there an open path from day 1 to day 6?",
        reasoning=(
            "Day 4 is observed and lies between, so it blocks the path from day 1. Day 5 is hidden."
        ),
        mistakes=[
            Mistake("b", "paths", "The only path from day 1 to day 6 runs through day 4."),
            Mistake("c", "paths", "Day 5 is not observed, so evidence flows through it."),
        ],
    )


@exercise("13.5", "The long run")
def the_long_run():
    answer = Fraction("0.6") / (Fraction("0.2") + Fraction("0.6"))
    return Probability(
        answer,
        question="In the long run, on what share of days does the machine of exercise 13.2 work?",
        hint="In the long run, as many machines break each day as are mended.",
        reasoning="Balance the flows: p × 0.2 = (1 − p) × 0.6.",
        mistakes=[
            Mistake(0.8, "other-quantity", "That is the chance of staying working for one day."),
            Mistake(
                0.7,
                "unweighted",
                "That is the plain average of the two rows. The machine is in one of them more "
                "often.",
            ),
            Mistake(
                0.8 / 1.2,
                "opposite-outcome",
                "Balance the chances of leaving each state, not of staying.",
            ),
            Mistake(
                0.76,
                "stopped-early",
                "That is the chance after two days. The long run is a little further on.",
            ),
        ],
    )


@exercise("13.6", "Three kinds of long run")
def three_kinds_of_long_run():
    return Choice(
        "b",
        question=(
            "A token moves from square A to B, from B to C, and from C back to A, always. Which "
            "is true of this chain?"
        ),
        options=[
            "It has one stationary distribution, and approaches it from any start.",
            "It has one stationary distribution, but need not approach it.",
            "It has many stationary distributions.",
            "It has none.",
        ],
        hint=(
            "Is there a distribution that one step leaves unchanged? Does a token that starts on "
            "A approach it?"
        ),
        reasoning=(
            "A third on each square is left unchanged by a step, and nothing else is. But a token "
            "that starts on one square goes round for ever, so the chain is periodic."
        ),
        mistakes=[
            Mistake("a", "long-run", "Start on A. Are you ever unsure where the token is?"),
            Mistake(
                "c",
                "long-run",
                "That needs two parts that the chain can never leave. This token visits every "
                "square.",
            ),
            Mistake(
                "d", "long-run", "Try putting a third of a token on each square, and taking a step."
            ),
        ],
    )


@exercise("13.7", "One day of filtering")
def one_day_of_filtering():
    prior = Fraction("0.25") * Fraction("0.5") + Fraction("0.75") * Fraction("0.1")
    with_rain = prior * Fraction("0.9")
    answer = with_rain / (with_rain + (1 - prior) * Fraction("0.2"))
    return Probability(
        answer,
        question=(
            "Yesterday evening you gave a probability of 0.25 to its having rained that day. This "
            "morning you see an umbrella. What is the probability that today is rainy?"
        ),
        hint="First move the belief on by one day. Then update it with the umbrella.",
        reasoning="Predict with the transition table, and use that as the prior in Bayes' theorem.",
        mistakes=[
            Mistake(
                0.6, "filtering", "You updated yesterday's belief without first moving it on a day."
            ),
            Mistake(
                0.2,
                "evidence-ignored",
                "That is the prediction for today, before the umbrella is seen.",
            ),
            Mistake(
                0.18,
                "not-normalised",
                "That is the score of rain. Divide it by the total of the scores.",
            ),
            Mistake(0.9, "turned-round", found="P(umbrella | rain)"),
        ],
    )


@exercise("13.8", "Which question is it?")
def which_question_is_it():
    return Choice(
        "c",
        question=(
            "You have a whole recording of someone speaking. The hidden states are the words, and "
            "you want the best transcript. Which do you need?"
        ),
        options=[
            "filtering",
            "smoothing, and then each moment's most probable word",
            "the best path",
        ],
        hint="Do you want one moment or the whole sequence? Must the pieces fit together?",
        reasoning="A transcript is one whole sequence, and its words must make sense together.",
        mistakes=[
            Mistake(
                "a",
                "filtering",
                "Filtering ignores what is said later, and you have the whole recording.",
            ),
            Mistake(
                "b", "best-of-each", "Each word's own favourite need not fit with its neighbours'."
            ),
        ],
    )


@exercise("13.9", "Is the umbrella a Markov chain?")
def is_the_umbrella_a_markov_chain():
    return Choice(
        "b",
        question="In the basement, do the umbrellas *by themselves* form a Markov chain?",
        options=[
            "Yes, because the weather does.",
            "No: given yesterday's umbrella, earlier ones still say something about today's.",
            "Yes, because they are independent of one another.",
        ],
        hint=(
            "Look for an open path from an earlier umbrella to today's, when only yesterday's is "
            "observed."
        ),
        reasoning=(
            "An earlier umbrella reaches today's along the hidden weather, and yesterday's "
            "umbrella is not on that path."
        ),
        mistakes=[
            Mistake(
                "a",
                "paths",
                "It is the weather that forms a chain. Observing yesterday's umbrella does not "
                "block it.",
            ),
            Mistake(
                "c", "assumed-independent", "The umbrellas share causes, and so are dependent."
            ),
        ],
    )
