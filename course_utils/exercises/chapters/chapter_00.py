"""Start here."""

from course_utils.exercises.choice import Choice
from course_utils.exercises.exercise import Mistake
from course_utils.exercises.function import Function
from course_utils.exercises.numeric import Probability

SETUP = ""

EXERCISES = [
    Probability(
        "0.1",
        "A red marble",
        hint="How many marbles could you pick? How many of those are red?",
        reasoning="Divide the red marbles by all the marbles, red and blue together.",
        code="answer = Fraction(3, 3 + 9)",
        mistakes=[
            Mistake(
                "Fraction(3, 9)",
                "That compares the red marbles with the blue ones. "
                "A probability compares them with all the marbles in the bag.",
            ),
            Mistake("Fraction(9, 12)", "That is the probability of a blue marble."),
        ],
    ),
    Choice(
        "0.2",
        "Not a probability",
        hint="A probability is a part divided by the whole. How large can a part be?",
        reasoning="A part is never larger than the whole, so no probability is above 1.",
        code='answer = "c"',
        mistakes=[
            Mistake("a", "0 is a probability: that of a red marble from a bag with none."),
            Mistake("b", "0.999 is a probability: that of something very nearly certain."),
            Mistake("d", "1 is a probability: that of a red marble when all of them are red."),
        ],
    ),
    Function(
        "0.3",
        "Any bag",
        name="prob_red",
        cases=[(3, 9), (1, 1), (0, 4), (7, 3)],
        hint="Repeat exercise 0.1, with the names `red` and `blue` in place of the numbers.",
        reasoning="The whole is `red + blue`. The brackets make Python add before it divides.",
        code="""
            def prob_red(red, blue):
                return red / (red + blue)
        """,
        mistakes=[
            Mistake("lambda red, blue: red / blue", "It divides by the blue marbles, not by all."),
            Mistake(
                "lambda red, blue: red / red + blue",
                "Python divides before it adds. Put brackets round the sum.",
            ),
        ],
    ),
]
