"""Joint, marginal and conditional probability."""

from course_utils.exercises.choice import Choice
from course_utils.exercises.exercise import Mistake
from course_utils.exercises.function import Function
from course_utils.exercises.numeric import Probability

SETUP = """
    from course_utils import Table, load_titanic
    titanic = Table.from_data(load_titanic(), count="people")
"""

_DAYS = {("rain", "late"): 9, ("rain", "on time"): 6, ("dry", "late"): 7, ("dry", "on time"): 28}
_PETS = {("flat", "cat"): 5, ("flat", "dog"): 1, ("flat", "fish"): 4, ("house", "dog"): 10}

EXERCISES = [
    Probability(
        "1.1",
        "A woman who is against",
        hint="Find the one count that fits both facts. Anyone in the survey could have been picked.",
        reasoning="Both facts must hold, so take one count, and divide by everyone.",
        code="answer = Fraction(30, 200)",
        mistakes=[
            Mistake(
                "Fraction(30, 40)",
                "You divided by the women alone. The pick is made from everyone in the survey.",
            ),
            Mistake(
                "Fraction(30, 150)",
                "Count only the women who are against, and divide by everyone in the survey.",
            ),
            Mistake("30", "That is the number of such people. Divide it by the size of the group."),
        ],
    ),
    Probability(
        "1.2",
        "A late bus",
        hint="The bus can be late on a rainy day or on a dry one. Count both kinds.",
        reasoning="The weather is not mentioned, so add up the late column and divide by all days.",
        code="answer = Fraction(9 + 7, 50)",
        mistakes=[
            Mistake(
                "Fraction(9, 50)",
                "That is the joint probability P(rain, late). The bus is late on dry days too.",
            ),
            Mistake("Fraction(9 + 6, 50)", "You added up a row, which gives P(rain)."),
            Mistake(
                "Fraction(9 + 7, 6 + 28)",
                "You divided the late days by the on-time days. Divide by all the days.",
            ),
            Mistake(
                "Fraction(9, 15) + Fraction(7, 35)",
                "You added shares of two different groups. Add the counts, and then divide.",
            ),
        ],
    ),
    Probability(
        "1.3",
        "Rain, given a late bus",
        hint="You know that the bus was late. Set aside every day on which it was not.",
        reasoning="The group is the late days. Of those, count the rainy ones.",
        code="answer = Fraction(9, 9 + 7)",
        mistakes=[
            Mistake(
                "Fraction(9, 9 + 6)",
                "That is P(late | rain); the question asks it the other way round. "
                "Divide by the group that you know the day belongs to.",
            ),
            Mistake(
                "Fraction(9, 50)",
                "That is the joint probability P(rain, late). You know that the bus was late, "
                "so the days when it was on time no longer belong in the denominator.",
            ),
            Mistake("Fraction(15, 50)", "That is P(rain), which makes no use of the late bus."),
        ],
    ),
    Probability(
        "1.4",
        "A conditional without counts",
        hint="Divide the probability of both by the probability of what you know.",
        reasoning="What we know is the job, so P(car | job) = P(car, job) / P(job).",
        code='answer = Fraction("0.12") / Fraction("0.48")',
        mistakes=[
            Mistake(
                "Fraction(12, 20)",
                "That is P(job | car); the question asks it the other way round.",
            ),
            Mistake(
                "Fraction(12, 100)",
                "That is the joint probability, out of all students. Narrow it to those with a job.",
            ),
            Mistake("Fraction(20, 100)", "That is P(car), which makes no use of the job."),
            Mistake(
                "Fraction(20, 48)",
                "You divided P(car) by P(job), but not every car owner has a job. "
                "The top of the fraction is the probability of both.",
            ),
        ],
    ),
    Probability(
        "1.5",
        "Third class among the dead",
        hint="The words after 'among' name the group. They go in `given`.",
        reasoning="The group is those who died, so that is what is given.",
        code='answer = titanic.prob({"class": "third"}, given={"fate": "died"})',
        mistakes=[
            Mistake(
                'titanic.prob({"fate": "died"}, given={"class": "third"})',
                "That is P(died | third); the question asks it the other way round.",
            ),
            Mistake(
                'titanic.prob({"fate": "died", "class": "third"})',
                "That is the joint probability, out of everyone aboard. Narrow it to those who died.",
            ),
            Mistake(
                'titanic.prob({"class": "third"})',
                "That is P(third) among everyone aboard, survivors included.",
            ),
        ],
    ),
    Choice(
        "1.6",
        "Accidents near home",
        hint="'80% of …' answers the question 'out of whom?'. Out of which trips?",
        reasoning=(
            "The 80% is a share of accidents, so the accident is what is given. It says nothing of "
            "the risk of a trip near home: if most driving is near home, most accidents will be too."
        ),
        code='answer = "b"',
        mistakes=[
            Mistake(
                "a",
                "That would mean that 80% of trips near home end in an accident. "
                "It is the conditional turned round.",
            ),
            Mistake(
                "c", "That would mean that 80% of all trips are near home and end in an accident."
            ),
            Mistake(
                "d", "That would be a share of all trips. The newspaper counted only some of them."
            ),
        ],
    ),
    Choice(
        "1.7",
        "What adds up to 1",
        hint="Shares add up to 1 when they split one group into parts. Which pair has one group?",
        reasoning="Both are shares of one group, the crew, and each of them either survived or died.",
        code='answer = "d"',
        mistakes=[
            Mistake(
                "a",
                "These are shares of two different groups. If everyone had survived, each would be 1.",
            ),
            Mistake("c", "These are shares of everyone aboard. They add up to P(crew)."),
            Mistake("b", "These are shares of two different groups: the crew, and the survivors."),
        ],
    ),
    Probability(
        "1.8",
        "A man in first class",
        hint="You know two things about this person. Both go in `given`.",
        reasoning="The group is those who were both male and in first class.",
        code='answer = titanic.prob({"fate": "survived"}, given={"sex": "male", "class": "first"})',
        mistakes=[
            Mistake(
                'titanic.prob({"fate": "survived"}, given={"sex": "male"})',
                "That is P(survived | male), over all classes. You know his class too.",
            ),
            Mistake(
                'titanic.prob({"fate": "survived"}, given={"class": "first"})',
                "That is P(survived | first), for both sexes together.",
            ),
            Mistake(
                'titanic.prob({"fate": "survived", "sex": "male"}, given={"class": "first"})',
                "That is P(survived, male | first). The passenger's sex is known, "
                "so it belongs to the right of the bar.",
            ),
            Mistake(
                'titanic.prob({"sex": "male", "class": "first"}, given={"fate": "survived"})',
                "That is P(male, first | survived); the question asks it the other way round.",
            ),
            Mistake(
                'titanic.prob({"fate": "survived", "sex": "male", "class": "first"})',
                "That is the joint probability, out of everyone aboard. What you know belongs in "
                "`given`.",
            ),
        ],
    ),
    Choice(
        "1.9",
        "Joint against conditional",
        hint="Write both as fractions of counts. They have the same top. Compare the bottoms.",
        reasoning=(
            "Both count the same cases. The conditional divides them by the group B, "
            "which is never larger than everyone."
        ),
        code='answer = "a"',
        mistakes=[
            Mistake(
                "b",
                "Try it on the survey: P(for, male) is 40/200, and P(for | male) is 40/160.",
            ),
            Mistake(
                "c",
                "Knowing B can make A less likely. On the Titanic, P(survived | crew) "
                "is below P(survived).",
            ),
        ],
    ),
    Function(
        "1.10",
        "Conditional probability as a function",
        name="conditional",
        cases=[(_DAYS, "rain", "late"), (_DAYS, "dry", "on time"), (_PETS, "flat", "cat")],
        hint=(
            "Loop with `for (r, c), count in table.items():` and add up the counts whose `r` "
            "equals `row`. That sum is the denominator."
        ),
        reasoning="The top is one count. The bottom is the total of its row.",
        code="""
            def conditional(table, row, column):
                group = sum(count for (r, c), count in table.items() if r == row)
                return table[row, column] / group
        """,
        mistakes=[
            Mistake(
                "lambda table, row, column: table[row, column] / sum(table.values())",
                "It divides by everyone, which gives the joint probability.",
            ),
            Mistake(
                "lambda table, row, column: "
                "table[row, column] / sum(n for (r, c), n in table.items() if c == column)",
                "It divides by the column's total, which gives the conditional turned round.",
            ),
        ],
    ),
]
