"""Exact inference."""

from course_utils.exercises.choice import Choice
from course_utils.exercises.exercise import Mistake
from course_utils.exercises.function import Function
from course_utils.exercises.names import Names
from course_utils.exercises.numeric import Count, Probability

SETUP = """
    from course_utils import load_alarm
    alarm = load_alarm()
"""

EXERCISES = [
    Count(
        "10.1",
        "The cost of enumeration",
        hint="A variable whose state is given does not need to be gone through.",
        reasoning="Nine variables are not observed, and each has three states.",
        code="answer = 3 ** (12 - 3)",
        mistakes=[
            Mistake(
                "3**12",
                "That is every case. Those that contradict the evidence need not be visited.",
            ),
            Mistake(
                "3**8",
                "Only the three observed variables are fixed. A case gives a state to all the others.",
            ),
            Mistake("2**9", "These variables have three states each."),
            Mistake(
                "9**3",
                "The states are the base and the variables the power, not the other way round.",
            ),
        ],
    ),
    Probability(
        "10.2",
        "A chain by hand",
        hint="Sum out A first, to get P(B). Then use that to sum out B.",
        reasoning="Each step is the law of total probability, and leaves a table of one variable.",
        code="""
            p_b = Fraction("0.2") * Fraction("0.9") + Fraction("0.8") * Fraction("0.3")
            answer = p_b * Fraction("0.5") + (1 - p_b) * Fraction("0.1")
        """,
        mistakes=[
            Mistake("0.42", "That is P(B = yes). One step is left."),
            Mistake("0.42 * 0.5", "C can also be yes when B is no."),
            Mistake(
                "0.2 * 0.9 * 0.5",
                "That is the one case in which all three are yes. Sum over A and B.",
            ),
            Mistake("0.3", "That is the plain average of C's two rows. Weight them by P(B)."),
        ],
    ),
    Count(
        "10.3",
        "The size of a product",
        hint="The product has one axis for each variable that is in either table.",
        reasoning="The product is a table of A, B, C and D. The shared variable B counts once.",
        code="answer = 2 * 3 * 4 * 5",
        mistakes=[
            Mistake(
                "6 * 60", "B is in both tables, and only entries that agree on it are multiplied."
            ),
            Mistake(
                "6 + 60",
                "Multiplying tables pairs their entries up. It does not set them side by side.",
            ),
            Mistake("2 * 4 * 5", "That is the size after B has been summed out."),
        ],
    ),
    Function(
        "10.4",
        "The variables of a step",
        name="after_eliminating",
        cases=[
            ([{"a"}, {"a", "b"}, {"b", "c"}], "a"),
            ([{"a"}, {"a", "b"}, {"b", "c"}], "b"),
            ([{"card"}, {"card", "age"}, {"card", "sex"}, {"age", "pay"}], "card"),
        ],
        hint="Join the sets that contain `variable`, using `|`. Then take away `{variable}`.",
        reasoning="Only the tables that mention the variable are multiplied, and it is then summed out.",
        code="""
            def after_eliminating(tables, variable):
                together = set()
                for table in tables:
                    if variable in table:
                        together = together | table
                return together - {variable}
        """,
        mistakes=[
            Mistake(
                "lambda tables, v: set().union(*tables) - {v}",
                "It multiplies every table. Those that do not mention the variable stay outside the sum.",
            ),
            Mistake(
                "lambda tables, v: set().union(*(t for t in tables if v in t))",
                "It gives the product's variables. The variable is then summed out.",
            ),
            Mistake(
                "lambda tables, v: set().union(*(t for t in tables if v in t)) - set(v)",
                "`set(variable)` is the set of its letters. Write `{variable}`.",
            ),
        ],
    ),
    Count(
        "10.5",
        "The worst first step",
        hint="Which tables mention the class? Which variables are in those tables?",
        reasoning="Every table mentions the class, so the product has the class and all ten features.",
        code="answer = 2**11",
        mistakes=[
            Mistake(
                "2**10",
                "That is the result, after the class is summed out. The product still has it.",
            ),
            Mistake(
                "4", "That is the size when a feature goes first. The class is in every table."
            ),
            Mistake(
                "2 + 10 * 4", "That adds up the tables' own sizes. They are multiplied into one."
            ),
            Mistake("22", "The features multiply the size. They do not add to it."),
        ],
    ),
    Choice(
        "10.6",
        "What the order changes",
        hint="Elimination only regroups a sum of products.",
        reasoning="Every order works out the same sum. Only the sizes of the tables along the way differ.",
        code='answer = "c"',
        mistakes=[
            Mistake(
                "a", "Nothing is approximated. The terms of one sum are only grouped differently."
            ),
            Mistake(
                "b", "Any order is valid. Multiplying and adding do not care about the arrows."
            ),
            Mistake("d", "Compare the totals of two orders in the widget."),
        ],
    ),
    Names(
        "10.7",
        "Tables that can be left out",
        hint="Keep the variables in the question, and everything above them.",
        reasoning="Only bronchitis, cancer and their ancestor smoker matter. The rest add up to 1.",
        code='answer = ["bronchitis", "cancer", "smoker"]',
        mistakes=[
            Mistake(
                '["bronchitis", "cancer"]',
                "Both of those tables mention a parent, which has a table too.",
            ),
            Mistake(
                '["bronchitis", "cancer", "smoker", "breathless", "TB or cancer"]',
                "Nothing is known about the variables below, so their tables add up to 1.",
            ),
            Mistake(
                '["bronchitis", "smoker"]',
                "The evidence has a table too. It is what tells us about smoking.",
            ),
        ],
    ),
    Probability(
        "10.8",
        "A diagnosis in Alarm",
        hint='The states are strings in capitals, as in `{"BP": "LOW"}`.',
        reasoning="Ask the network, with all three readings as evidence.",
        code="""
            readings = {"BP": "LOW", "CVP": "HIGH", "HISTORY": "TRUE"}
            answer = alarm.prob({"LVFAILURE": "TRUE"}, given=readings)
        """,
        mistakes=[
            Mistake(
                'alarm.prob({"LVFAILURE": "TRUE"}, {"BP": "LOW", "CVP": "HIGH"})',
                "That leaves out the patient's history.",
            ),
            Mistake(
                'alarm.prob({"BP": "LOW", "CVP": "HIGH", "HISTORY": "TRUE"}, {"LVFAILURE": "TRUE"})',
                "That is the probability of the readings given the failure; "
                "the question asks it the other way round.",
            ),
            Mistake(
                'alarm.prob({"LVFAILURE": "TRUE"}, {"BP": "LOW", "HISTORY": "TRUE"})',
                "That leaves out the reading of CVP.",
            ),
        ],
    ),
    Choice(
        "10.9",
        "The most likely whole case",
        hint="A whole case is one entry of the table.",
        reasoning="The largest entry is 0.4, although A alone is more likely to be yes.",
        code='answer = "d"',
        mistakes=[
            Mistake(
                "a",
                "A = yes is the more probable alone, but its probability is split between two cases.",
            ),
            Mistake(
                "b",
                "That puts together each variable's own most likely state. Compare whole cases.",
            ),
            Mistake("c", "That case has probability 0."),
        ],
    ),
]
