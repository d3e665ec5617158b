"""Start here."""

from fractions import Fraction

from course_utils.exercises import Choice, Function, Mistake, Probability, exercise


@exercise("0.1", "A red marble")
def red_marble(red=3, blue=9):
    marbles = red + blue
    answer = Fraction(red, marbles)

    percentage = 100 * answer
    return Probability(
        answer,
        question=(
            "A bag holds <<red>> red marbles and <<blue>> blue ones. You take one at random. What is "
            "the probability that it is red?\n"
            "\n"
            "Get this one wrong on purpose first: try `<<red>> / <<blue>>`, and then "
            "`<<percentage>>`. The checker knows the usual mistakes, and tells you which one you made."
        ),
        hint="How many marbles could you pick? How many of those are red?",
        reasoning="Divide the red marbles by all the marbles, red and blue together.",
        working=[
            "All the marbles: $<<red>> + <<blue>> = <<marbles>>$",
            "The share that is red: $<<red>> / <<marbles>> <<answer:=>>$",
        ],
        mistakes=[
            Mistake(
                Fraction(red, blue),
                "odds-for-probability",
                "That compares the red marbles with the blue ones. A probability compares them "
                "with all the marbles in the bag.",
            ),
            Mistake(1 - answer, "opposite-outcome", "That is the probability of a blue marble."),
        ],
        values=locals(),
    )


@exercise("0.2", "Not a probability")
def not_a_probability():
    return Choice(
        "c",
        question="Which of these cannot be a probability?",
        options=["0", "0.999", "5/4", "1"],
        hint="A probability is a part divided by the whole. How large can a part be?",
        reasoning="A part is never larger than the whole, so no probability is above 1.",
        mistakes=[
            Mistake("a", "range", "0 is a probability: that of a red marble from a bag with none."),
            Mistake("b", "range", "0.999 is a probability: that of something very nearly certain."),
            Mistake(
                "d", "range", "1 is a probability: that of a red marble when all of them are red."
            ),
        ],
    )


@exercise("0.3", "Any bag")
def any_bag():
    def prob_red(red, blue):
        return red / (red + blue)

    return Function(
        prob_red,
        question=(
            "Complete `prob_red`, so that it returns the probability of taking a red marble from "
            "a bag of `red` red marbles and `blue` blue ones."
        ),
        cases=[(3, 9), (1, 1), (0, 4), (7, 3)],
        hint="Repeat exercise 0.1, with the names `red` and `blue` in place of the numbers.",
        reasoning="The whole is `red + blue`. The brackets make Python add before it divides.",
        mistakes=[
            Mistake(
                lambda red, blue: red / blue,
                "odds-for-probability",
                "It divides by the blue marbles, not by all.",
            ),
            Mistake(
                lambda red, blue: red / red + blue,
                "python",
                "Python divides before it adds. Put brackets round the sum.",
            ),
        ],
    )
