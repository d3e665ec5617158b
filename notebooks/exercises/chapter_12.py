"""Learning networks."""

from fractions import Fraction
from math import log

from course_utils.exercises import (
    Choice,
    Count,
    Function,
    Mistake,
    Probability,
    Quantity,
    exercise,
)


@exercise("12.1", "An entry with a prior")
def an_entry_with_a_prior():
    answer = Fraction(1 + 2, 8 + 3 * 2)
    return Probability(
        answer,
        question=(
            "A variable has the states low, middle and high. Of 200 cases, 8 have one particular "
            "combination of its parents' states, and among those it is *high* once. With a prior "
            "of 2 imagined cases for each state, what is the entry for *high* in that row?"
        ),
        hint="Each of the child's three states gets the imagined cases. Stay within this one row.",
        reasoning="Add 2 to the count, and 2 for each of the three states to the row's total.",
        mistakes=[
            Mistake(
                Fraction(1, 8),
                "smoothed-or-plain",
                "That is the maximum likelihood estimate, with no prior.",
            ),
            Mistake(
                Fraction(3, 10),
                "smoothing-total",
                "Every state gets the imagined cases, and the total grows by all of them.",
            ),
            Mistake(
                Fraction(2, 11),
                "misread-given",
                "That adds one case to each state. This prior adds two.",
            ),
            Mistake(
                Fraction(3, 206),
                "wrong-group",
                "The total is that of the row: the cases with these parents' states.",
            ),
        ],
    )


@exercise("12.2", "One round of EM")
def one_round_of_em():
    answer = (2 + 2 * Fraction("0.9") + 2 * Fraction("0.2")) / 10
    return Probability(
        answer,
        question=(
            "Of 10 patients, 2 are known to be ill and 4 are known to be well. The other 4 were "
            "not recorded. Under the present tables, two of them are ill with probability 0.9, "
            r"and two with probability 0.2. What is the next estimate of $P(\text{ill})$, without "
            "smoothing?"
        ),
        hint=(
            "The unrecorded patients count as 0.9 of an ill patient each, or 0.2. Add them to the "
            "known ones."
        ),
        reasoning=(
            "Add the expected number of ill among the unrecorded to the known count, and divide "
            "by everyone."
        ),
        mistakes=[
            Mistake(
                Fraction(2, 6),
                "gaps",
                "That drops the unrecorded patients. EM counts them in parts.",
            ),
            Mistake(
                Fraction(4, 10),
                "gaps",
                "That fills in each gap with its likelier state. EM shares each case out.",
            ),
            Mistake(Fraction(2, 10), "gaps", "That takes all the unrecorded patients to be well."),
            Mistake(0.7, "gaps", "The unrecorded patients belong in the total too."),
        ],
    )


@exercise("12.3", "Likelihood alone")
def likelihood_alone():
    return Choice(
        "a",
        question=(
            "You add an arrow to a graph, and count the tables again without smoothing. The log "
            "likelihood of the training data:"
        ),
        options=[
            "never falls",
            "falls if the arrow is a false one",
            "stays exactly the same if the two variables are really independent",
        ],
        hint="With the new arrow, could the table copy the old one into every row?",
        reasoning=(
            "The larger table can always imitate the smaller, so its best fit is at least as "
            "good. That is why likelihood alone would choose every arrow."
        ),
        mistakes=[
            Mistake(
                "b",
                "graph-score",
                "That describes the BIC, which charges for the arrow. The likelihood does not.",
            ),
            Mistake(
                "c",
                "graph-score",
                "Even independent variables look a little dependent in a sample, by chance.",
            ),
        ],
    )


@exercise("12.4", "Is the arrow worth it?")
def is_the_arrow_worth_it():
    answer = 5 - 2 * log(400) / 2
    return Quantity(
        answer,
        question=(
            "There are 400 rows. A variable with two states has no parents. Giving it a parent "
            "with three states raises the log likelihood by 5. By how much does the BIC change? "
            "Give a negative number for a fall."
        ),
        hint="Count the free numbers of the table before and after. Each extra one costs ½ log(n).",
        reasoning=(
            "The table goes from one row to three, each with one free number, so two more are "
            "charged for."
        ),
        mistakes=[
            Mistake(
                5 - 3 * log(400) / 2,
                "graph-score",
                "The table had one free number already. Charge only for the extra ones.",
            ),
            Mistake(
                5 - log(400) / 2,
                "graph-score",
                "The charge is for each free number, not for each arrow.",
            ),
            Mistake(
                5 - 2 * log(400),
                "graph-score",
                "Each free number costs half the logarithm. A row's last entry is not free.",
            ),
            Mistake(5 - log(400, 10), "logarithms", "Use the natural logarithm, `log`."),
            Mistake(log(400) - 5, "graph-score", "The charge is taken away from the gain."),
            Mistake(
                5,
                "stopped-early",
                "That is the change in the log likelihood. The BIC also charges for the larger "
                "table.",
            ),
        ],
    )


@exercise("12.5", "The best tree")
def the_best_tree():
    answer = 50 + 40 + 12
    return Count(
        answer,
        question=(
            "The gains of the links among four variables are: A–B 50, B–C 40, A–C 30, C–D 12, B–D "
            "8 and A–D 5. What is the total gain of the Chow-Liu tree?"
        ),
        hint="Start from A. Each time, add the best link from the tree to a variable outside it.",
        reasoning="From A, take A–B and then B–C. Only D is left outside, and its best link is C–D.",
        mistakes=[
            Mistake(50 + 40 + 30, "tree", "Those three links form a loop, and leave D out."),
            Mistake(50 + 40 + 30 + 12, "tree", "A tree on four variables has three links."),
            Mistake(50 + 30 + 5, "tree", "The links need not all meet at one variable."),
        ],
    )


@exercise("12.6", "A table's log likelihood")
def a_tables_log_likelihood():
    def table_log_likelihood(rows):
        total = 0
        for row in rows:
            for count in row:
                if count > 0:
                    total += count * log(count / sum(row))
        return total

    return Function(
        table_log_likelihood,
        question=(
            "Write `table_log_likelihood(rows)`. It takes one variable's counts as a list of "
            "rows, such as `[[141, 23], [63, 76]]`, and returns that variable's part of the log "
            "likelihood. Some counts may be 0."
        ),
        cases=[([[3, 1]],), ([[141, 23], [63, 76]],), ([[5, 0], [2, 2], [0, 0]],)],
        hint="For each count above 0, add `count * log(count / sum(row))`.",
        reasoning=(
            "Each case adds the logarithm of its own entry, which is its count's share of its row."
        ),
        mistakes=[
            Mistake(
                lambda rows: sum(n * log(n / sum(map(sum, rows))) for r in rows for n in r if n),
                "wrong-group",
                "It divides by all the cases. An entry is a share of its own row.",
            ),
            Mistake(
                lambda rows: sum(log(n / sum(r)) for r in rows for n in r if n),
                "graph-score",
                "It adds each entry's logarithm once. Every case that falls there adds it.",
            ),
            Mistake(
                lambda rows: sum(n * log(n / sum(r)) for r in rows for n in r),
                "python",
                "A count of 0 has no cases, so it adds nothing. Skip it.",
            ),
        ],
    )


@exercise("12.7", "The odd one out")
def the_odd_one_out():
    return Choice(
        "d",
        question="Which of these graphs could data tell apart from the other three?",
        options=[
            r"$A \to B \to C$",
            r"$A \leftarrow B \leftarrow C$",
            r"$A \leftarrow B \to C$",
            r"$A \to B \leftarrow C$",
        ],
        hint="In three of them, observing B blocks the path.",
        reasoning=(
            "In the collider, A and C are independent until B is observed. In the others it is "
            "the reverse."
        ),
        mistakes=[
            Mistake(
                "a",
                "three-patterns",
                "This chain says that A and C are independent given B. So do two of the others.",
            ),
            Mistake(
                "b", "three-patterns", "Reversing a whole chain changes none of its independences."
            ),
            Mistake("c", "three-patterns", "A fork blocks just as a chain does."),
        ],
    )


@exercise("12.8", "Reading a learned arrow")
def reading_a_learned_arrow():
    return Choice(
        "b",
        question=(
            "From a shop's daily records, the search returns an arrow from `sunburn cream` to "
            "`ice cream`. What may you conclude?"
        ),
        options=[
            "Selling more sunburn cream would sell more ice cream.",
            "In these records the two go together, in a way that the rest of the graph does not "
            "explain.",
            "The search has failed, since that direction makes no sense.",
        ],
        hint="What other graphs would explain the same dependence?",
        reasoning=(
            "The arrow records a dependence that the rest of the graph does not explain. It might "
            "run either way, or come from a common cause that nobody recorded, such as the sun."
        ),
        mistakes=[
            Mistake(
                "a",
                "arrow-for-cause",
                "The reversed arrow may score just as well, and an unrecorded common cause would "
                "too.",
            ),
            Mistake(
                "c",
                "arrow-for-cause",
                "A surprising direction is no sign of a faulty search. Both may have the same "
                "score.",
            ),
        ],
    )
