"""Learning networks."""

from course_utils.exercises.choice import Choice
from course_utils.exercises.exercise import Mistake
from course_utils.exercises.function import Function
from course_utils.exercises.numeric import Count, Probability, Quantity

SETUP = "from math import log"

EXERCISES = [
    Probability(
        "12.1",
        "An entry with a prior",
        hint="Each of the child's three states gets the imagined cases. Stay within this one row.",
        reasoning="Add 2 to the count, and 2 for each of the three states to the row's total.",
        code="answer = Fraction(1 + 2, 8 + 3 * 2)",
        mistakes=[
            Mistake("Fraction(1, 8)", "That is the maximum likelihood estimate, with no prior."),
            Mistake(
                "Fraction(3, 10)",
                "Every state gets the imagined cases, and the total grows by all of them.",
            ),
            Mistake("Fraction(2, 11)", "That adds one case to each state. This prior adds two."),
            Mistake(
                "Fraction(3, 206)",
                "The total is that of the row: the cases with these parents' states.",
            ),
        ],
    ),
    Probability(
        "12.2",
        "One round of EM",
        hint=(
            "The unrecorded patients count as 0.9 of an ill patient each, or 0.2. Add them to "
            "the known ones."
        ),
        reasoning=(
            "Add the expected number of ill among the unrecorded to the known count, and "
            "divide by everyone."
        ),
        code='answer = (2 + 2 * Fraction("0.9") + 2 * Fraction("0.2")) / 10',
        mistakes=[
            Mistake(
                "Fraction(2, 6)", "That drops the unrecorded patients. EM counts them in parts."
            ),
            Mistake(
                "Fraction(4, 10)",
                "That fills in each gap with its likelier state. EM shares each case out.",
            ),
            Mistake("Fraction(2, 10)", "That takes all the unrecorded patients to be well."),
            Mistake("0.7", "The unrecorded patients belong in the total too."),
        ],
    ),
    Choice(
        "12.3",
        "Likelihood alone",
        hint="With the new arrow, could the table copy the old one into every row?",
        reasoning=(
            "The larger table can always imitate the smaller, so its best fit is at least as good. "
            "That is why likelihood alone would choose every arrow."
        ),
        code='answer = "a"',
        mistakes=[
            Mistake(
                "b", "That describes the BIC, which charges for the arrow. The likelihood does not."
            ),
            Mistake(
                "c", "Even independent variables look a little dependent in a sample, by chance."
            ),
        ],
    ),
    Quantity(
        "12.4",
        "Is the arrow worth it?",
        hint="Count the free numbers of the table before and after. Each extra one costs ½ log(n).",
        reasoning=(
            "The table goes from one row to three, each with one free number, so two more are "
            "charged for."
        ),
        code="answer = 5 - 2 * log(400) / 2",
        mistakes=[
            Mistake(
                "5 - 3 * log(400) / 2",
                "The table had one free number already. Charge only for the extra ones.",
            ),
            Mistake("5 - log(400) / 2", "The charge is for each free number, not for each arrow."),
            Mistake(
                "5 - 2 * log(400)",
                "Each free number costs half the logarithm. A row's last entry is not free.",
            ),
            Mistake("5 - log(400, 10)", "Use the natural logarithm, `log`."),
            Mistake("log(400) - 5", "The charge is taken away from the gain."),
            Mistake(
                "5",
                "That is the change in the log likelihood. The BIC also charges for the larger "
                "table.",
            ),
        ],
    ),
    Count(
        "12.5",
        "The best tree",
        hint="Start from A. Each time, add the best link from the tree to a variable outside it.",
        reasoning="From A, take A–B and then B–C. Only D is left outside, and its best link is C–D.",
        code="answer = 50 + 40 + 12",
        mistakes=[
            Mistake("50 + 40 + 30", "Those three links form a loop, and leave D out."),
            Mistake("50 + 40 + 30 + 12", "A tree on four variables has three links."),
            Mistake("50 + 30 + 5", "The links need not all meet at one variable."),
        ],
    ),
    Function(
        "12.6",
        "A table's log likelihood",
        name="table_log_likelihood",
        cases=[([[3, 1]],), ([[141, 23], [63, 76]],), ([[5, 0], [2, 2], [0, 0]],)],
        hint="For each count above 0, add `count * log(count / sum(row))`.",
        reasoning="Each case adds the logarithm of its own entry, which is its count's share of its row.",
        code="""
            def table_log_likelihood(rows):
                total = 0
                for row in rows:
                    for count in row:
                        if count > 0:
                            total += count * log(count / sum(row))
                return total
        """,
        mistakes=[
            Mistake(
                "lambda rows: sum(n * log(n / sum(map(sum, rows))) for r in rows for n in r if n)",
                "It divides by all the cases. An entry is a share of its own row.",
            ),
            Mistake(
                "lambda rows: sum(log(n / sum(r)) for r in rows for n in r if n)",
                "It adds each entry's logarithm once. Every case that falls there adds it.",
            ),
            Mistake(
                "lambda rows: sum(n * log(n / sum(r)) for r in rows for n in r)",
                "A count of 0 has no cases, so it adds nothing. Skip it.",
            ),
        ],
    ),
    Choice(
        "12.7",
        "The odd one out",
        hint="In three of them, observing B blocks the path.",
        reasoning=(
            "In the collider, A and C are independent until B is observed. In the others it "
            "is the reverse."
        ),
        code='answer = "d"',
        mistakes=[
            Mistake(
                "a",
                "This chain says that A and C are independent given B. So do two of the others.",
            ),
            Mistake("b", "Reversing a whole chain changes none of its independences."),
            Mistake("c", "A fork blocks just as a chain does."),
        ],
    ),
    Choice(
        "12.8",
        "Reading a learned arrow",
        hint="What other graphs would explain the same dependence?",
        reasoning=(
            "The arrow records a dependence that the rest of the graph does not explain. It "
            "might run either way, "
            "or come from a common cause that nobody recorded, such as the sun."
        ),
        code='answer = "b"',
        mistakes=[
            Mistake(
                "a",
                "The reversed arrow may score just as well, and an unrecorded common cause would too.",
            ),
            Mistake(
                "c",
                "A surprising direction is no sign of a faulty search. Both may have the same score.",
            ),
        ],
    ),
]
