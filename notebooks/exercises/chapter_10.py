"""Exact inference."""

from fractions import Fraction

from course_utils import load_alarm
from course_utils.exercises import (
    Choice,
    Count,
    Function,
    Mistake,
    Names,
    Probability,
    exercise,
)

alarm = load_alarm()


@exercise("10.1", "The cost of enumeration")
def the_cost_of_enumeration():
    answer = 3 ** (12 - 3)
    return Count(
        answer,
        question=(
            "A network has 12 variables with three states each. Three of them are observed. How "
            "many cases fit the evidence?"
        ),
        hint="A variable whose state is given does not need to be gone through.",
        reasoning="Nine variables are not observed, and each has three states.",
        mistakes=[
            Mistake(
                3**12,
                "cases-to-sum",
                "That is every case. Those that contradict the evidence need not be visited.",
            ),
            Mistake(
                3**8,
                "cases-to-sum",
                "Only the three observed variables are fixed. A case gives a state to all the "
                "others.",
            ),
            Mistake(2**9, "misread-given", "These variables have three states each."),
            Mistake(
                9**3,
                "combinations",
                "The states are the base and the variables the power, not the other way round.",
            ),
        ],
    )


@exercise("10.2", "A chain by hand")
def a_chain_by_hand():
    p_b = Fraction("0.2") * Fraction("0.9") + Fraction("0.8") * Fraction("0.3")
    answer = p_b * Fraction("0.5") + (1 - p_b) * Fraction("0.1")
    return Probability(
        answer,
        question=(
            r"In a chain $A \to B \to C$, $P(A = \text{yes}) = 0.2$. $B$ is *yes* with probability "
            "0.9 if $A$ is, and 0.3 if not. $C$ is *yes* with probability 0.5 if $B$ is, and 0.1 "
            r"if not. What is $P(C = \text{yes})$?"
        ),
        hint="Sum out A first, to get P(B). Then use that to sum out B.",
        reasoning="Each step is the law of total probability, and leaves a table of one variable.",
        mistakes=[
            Mistake(0.42, "stopped-early", "That is P(B = yes). One step is left."),
            Mistake(0.42 * 0.5, "case-left-out", "C can also be yes when B is no."),
            Mistake(
                0.2 * 0.9 * 0.5,
                "case-left-out",
                "That is the one case in which all three are yes. Sum over A and B.",
            ),
            Mistake(
                0.3, "unweighted", "That is the plain average of C's two rows. Weight them by P(B)."
            ),
        ],
    )


@exercise("10.3", "The size of a product")
def the_size_of_a_product():
    answer = 2 * 3 * 4 * 5
    return Count(
        answer,
        question=(
            "One factor is over $A$ and $B$, and another over $B$, $C$ and $D$. The four "
            "variables have 2, 3, 4 and 5 states, in that order. How many entries has the "
            "product?"
        ),
        hint="The product has one axis for each variable that is in either table.",
        reasoning="The product is a table of A, B, C and D. The shared variable B counts once.",
        mistakes=[
            Mistake(
                6 * 60,
                "elimination",
                "B is in both tables, and only entries that agree on it are multiplied.",
            ),
            Mistake(
                6 + 60,
                "combinations",
                "Multiplying tables pairs their entries up. It does not set them side by side.",
            ),
            Mistake(2 * 4 * 5, "other-quantity", "That is the size after B has been summed out."),
        ],
    )


@exercise("10.4", "The variables of a step")
def the_variables_of_a_step():
    def after_eliminating(tables, variable):
        together = set()
        for table in tables:
            if variable in table:
                together = together | table
        return together - {variable}

    return Function(
        after_eliminating,
        question=(
            "To plan a calculation we need only know which variables each factor has. Write "
            "`after_eliminating(tables, variable)`. `tables` is a list of sets of names, one set "
            "for each factor. Return the set of variables in the new factor that eliminating "
            "`variable` makes. For sets, `a | b` joins and `a - b` removes. The empty set is "
            "`set()`."
        ),
        cases=[
            ([{"a"}, {"b", "a"}, {"b", "c"}], "a"),
            ([{"a"}, {"b", "a"}, {"b", "c"}], "b"),
            ([{"card"}, {"card", "age"}, {"card", "sex"}, {"pay", "age"}], "card"),
        ],
        hint="Join the sets that contain `variable`, using `|`. Then take away `{variable}`.",
        reasoning="Only the tables that mention the variable are multiplied, and it is then summed out.",
        mistakes=[
            Mistake(
                lambda tables, v: set().union(*tables) - {v},
                "elimination",
                "It multiplies every table. Those that do not mention the variable stay outside "
                "the sum.",
            ),
            Mistake(
                lambda tables, v: set().union(*(t for t in tables if v in t)),
                "stopped-early",
                "It gives the product's variables. The variable is then summed out.",
            ),
            Mistake(
                lambda tables, v: set().union(*(t for t in tables if v in t)) - set(v),
                "python",
                "`set(variable)` is the set of its letters. Write `{variable}`.",
            ),
        ],
    )


@exercise("10.5", "The worst first step")
def the_worst_first_step():
    answer = 2**11
    return Count(
        answer,
        question=(
            "A naive Bayes network has a class and 10 features, each with two states. Nothing is "
            "observed. If you eliminate the class first, how many entries has the product in that "
            "step?"
        ),
        hint="Which tables mention the class? Which variables are in those tables?",
        reasoning="Every table mentions the class, so the product has the class and all ten features.",
        mistakes=[
            Mistake(
                2**10,
                "other-quantity",
                "That is the result, after the class is summed out. The product still has it.",
            ),
            Mistake(
                4,
                "other-quantity",
                "That is the size when a feature goes first. The class is in every table.",
            ),
            Mistake(
                2 + 10 * 4,
                "combinations",
                "That adds up the tables' own sizes. They are multiplied into one.",
            ),
            Mistake(22, "combinations", "The features multiply the size. They do not add to it."),
        ],
    )


@exercise("10.6", "What the order changes")
def what_the_order_changes():
    return Choice(
        "c",
        question=(
            "Two students answer the same question by variable elimination, in different orders. "
            "What can differ?"
        ),
        options=[
            "Their answers, slightly.",
            "Their answers, unless both put parents before children.",
            "The amount of work, but not the answer.",
            "Nothing at all.",
        ],
        hint="Elimination only regroups a sum of products.",
        reasoning=(
            "Every order works out the same sum. Only the sizes of the tables along the way differ."
        ),
        mistakes=[
            Mistake(
                "a",
                "elimination",
                "Nothing is approximated. The terms of one sum are only grouped differently.",
            ),
            Mistake(
                "b",
                "elimination",
                "Any order is valid. Multiplying and adding do not care about the arrows.",
            ),
            Mistake("d", "elimination", "Compare the totals of two orders in the widget."),
        ],
    )


@exercise("10.7", "Tables that can be left out")
def tables_that_can_be_left_out():
    answer = ["bronchitis", "cancer", "smoker"]
    return Names(
        answer,
        question=(
            r"Whose tables are needed to find $P(\text{bronchitis} \mid \text{cancer} = "
            r"\text{yes})$ in Asia? Answer with a list of names."
        ),
        hint="Keep the variables in the question, and everything above them.",
        reasoning="Only bronchitis, cancer and their ancestor smoker matter. The rest add up to 1.",
        mistakes=[
            Mistake(
                ["bronchitis", "cancer"],
                "tables-needed",
                "Both of those tables mention a parent, which has a table too.",
            ),
            Mistake(
                ["bronchitis", "cancer", "smoker", "breathless", "TB or cancer"],
                "tables-needed",
                "Nothing is known about the variables below, so their tables add up to 1.",
            ),
            Mistake(
                ["bronchitis", "smoker"],
                "tables-needed",
                "The evidence has a table too. It is what tells us about smoking.",
            ),
        ],
    )


@exercise("10.8", "A diagnosis in Alarm")
def a_diagnosis_in_alarm():
    readings = {"BP": "LOW", "CVP": "HIGH", "HISTORY": "TRUE"}
    answer = alarm.prob({"LVFAILURE": "TRUE"}, given=readings)
    return Probability(
        answer,
        question=(
            "`BP` is *LOW*, `CVP` is *HIGH* and `HISTORY` is *TRUE*. What is the probability that "
            "`LVFAILURE` is *TRUE*?"
        ),
        hint='The states are strings in capitals, as in `{"BP": "LOW"}`.',
        reasoning="Ask the network, with all three readings as evidence.",
        mistakes=[
            Mistake(
                alarm.prob({"LVFAILURE": "TRUE"}, {"BP": "LOW", "CVP": "HIGH"}),
                "evidence-ignored",
                "That leaves out the patient's history.",
            ),
            Mistake(
                alarm.prob({"BP": "LOW", "CVP": "HIGH", "HISTORY": "TRUE"}, {"LVFAILURE": "TRUE"}),
                "turned-round",
                found="the probability of the readings given the failure",
            ),
            Mistake(
                alarm.prob({"LVFAILURE": "TRUE"}, {"BP": "LOW", "HISTORY": "TRUE"}),
                "evidence-ignored",
                "That leaves out the reading of CVP.",
            ),
        ],
    )


@exercise("10.9", "The most likely whole case")
def the_most_likely_whole_case():
    return Choice(
        "d",
        question=(
            "Here is a joint distribution. Which is the most likely whole case?\n"
            "\n"
            "| | B = yes | B = no |\n"
            "|:--|--:|--:|\n"
            "| **A = yes** | 0.3 | 0.3 |\n"
            "| **A = no** | 0 | 0.4 |"
        ),
        options=["A = yes, B = yes", "A = yes, B = no", "A = no, B = yes", "A = no, B = no"],
        hint="A whole case is one entry of the table.",
        reasoning="The largest entry is 0.4, although A alone is more likely to be yes.",
        mistakes=[
            Mistake(
                "a",
                "best-of-each",
                "A = yes is the more probable alone, but its probability is split between two "
                "cases.",
            ),
            Mistake(
                "b",
                "best-of-each",
                "That puts together each variable's own most likely state. Compare whole cases.",
            ),
            Mistake("c", "best-of-each", "That case has probability 0."),
        ],
    )
