"""Belief networks."""

from fractions import Fraction
from math import prod

from course_utils import BayesNet, cpt, load_cardiovascular
from course_utils.exercises import (
    Choice,
    Count,
    Function,
    Mistake,
    Probability,
    exercise,
)

heart = load_cardiovascular()


@exercise("8.1", "The arrow that cannot be added")
def the_arrow_that_cannot_be_added():
    return Choice(
        "c",
        question="Which one of these arrows could *not* be added to the graph above?",
        options=[
            "from `exercise` to `disease`",
            "from `pain` to `test`",
            "from `pain` to `exercise`",
            "from `history` to `lipids`",
        ],
        hint="An arrow from X to Y closes a cycle if you can already get from Y to X along arrows.",
        reasoning=(
            "Arrows already lead from exercise through lipids and disease to pain. An arrow back "
            "would close a cycle."
        ),
        mistakes=[
            Mistake(
                "a",
                "cycle",
                "That makes a second route from exercise to disease, which is allowed. A cycle "
                "has to follow the arrows all the way round.",
            ),
            Mistake(
                "b", "cycle", "No arrow leaves test, so nothing can lead from it back to pain."
            ),
            Mistake(
                "d", "cycle", "No route leads from lipids to history, so this closes no cycle."
            ),
        ],
    )


@exercise("8.2", "Rows in a table")
def rows_in_a_table():
    answer = 2 * 2 * 3
    return Count(
        answer,
        question=(
            "Suppose that we add a variable `age`, with the states *young*, *middle* and *old*, "
            "as a third parent of `disease`. How many rows does the table of `disease` have now?"
        ),
        hint="A table has one row for each combination of the parents' states.",
        reasoning="Multiply the numbers of states of history, lipids and age.",
        mistakes=[
            Mistake(
                2 + 2 + 3,
                "combinations",
                "A row is a combination of states, so the numbers multiply.",
            ),
            Mistake(
                2 * 2 * 3 * 2,
                "other-quantity",
                "That counts the entries. Disease's own states are the columns.",
            ),
            Mistake(2**3, "misread-given", "Age has three states, not two."),
        ],
    )


@exercise("8.3", "One whole patient")
def one_whole_patient():
    entries = ["0.8", "0.6", "0.4", "0.9", "0.98", "0.9", "0.15"]
    answer = prod(Fraction(entry) for entry in entries)
    return Probability(
        answer,
        question=(
            "Use the picture of the seven tables. What is the probability that a patient has no "
            "family history, a healthy diet, regular exercise, normal lipids, no disease and no "
            "pain, and yet a positive test?"
        ),
        hint="Take one entry from each of the seven tables, from the row that fits this patient.",
        reasoning="Multiply the entries for history, diet, exercise, lipids, disease, pain and test.",
        mistakes=[
            Mistake(
                0.8 * 0.6 * 0.4 * 0.9 * 0.98 * 0.9 * 0.9,
                "wrong-row",
                "For the test you read the row for disease = yes. This patient has no disease.",
            ),
            Mistake(
                0.8 * 0.6 * 0.4 * 0.9 * 0.98 * 0.9 * 0.85,
                "wrong-row",
                "You used the probability of a negative test. This one is positive.",
            ),
            Mistake(
                0.9 * 0.98 * 0.9 * 0.15,
                "factor-left-out",
                "You left out the three variables without parents. Each has a factor too.",
            ),
        ],
    )


@exercise("8.4", "Reading off the factorisation")
def reading_off_the_factorisation():
    return Choice(
        "d",
        question=(
            r"A network has four variables and three arrows: $A \to C$, $B \to C$ and $C \to D$. "
            "What is $P(A, B, C, D)$?"
        ),
        options=[
            r"$P(A) \, P(B) \, P(C) \, P(D)$",
            r"$P(A) \, P(B) \, P(C \mid A) \, P(C \mid B) \, P(D \mid C)$",
            r"$P(A \mid C) \, P(B \mid C) \, P(C \mid D) \, P(D)$",
            r"$P(A) \, P(B) \, P(C \mid A, B) \, P(D \mid C)$",
        ],
        hint="Write one factor for each variable, with its parents to the right of the bar.",
        reasoning="A and B have no parents, C has both of them, and D has C alone.",
        mistakes=[
            Mistake(
                "a",
                "assumed-independent",
                "That is the graph with no arrows, in which all four are independent.",
            ),
            Mistake(
                "b",
                "arrows-misread",
                "That gives C two factors. A variable has one, with all its parents in it.",
            ),
            Mistake(
                "c",
                "arrows-misread",
                "That reads every arrow backwards. The parent goes to the right of the bar.",
            ),
        ],
    )


@exercise("8.5", "The size of a chain")
def the_size_of_a_chain():
    answer = 1 + 9 * 2
    return Count(
        answer,
        question=(
            "A network describes the weather on 10 days in a row. Each day is *wet* or *dry*, and "
            "has the day before as its only parent. The first day has none. Each day has its own "
            "table. How many free numbers are there?"
        ),
        hint="The first day has no parent. Each later day has one. How many rows has each table?",
        reasoning=(
            "The first table has one row, and each of the other nine has two. A row needs one "
            "number."
        ),
        mistakes=[
            Mistake(
                2**10 - 1,
                "free-numbers",
                "That is the size of the full joint table, which ignores the graph.",
            ),
            Mistake(
                2 + 9 * 4,
                "free-numbers",
                "That counts every entry. A row adds up to 1, so its last entry is not free.",
            ),
            Mistake(
                10 * 2,
                "free-numbers",
                "The first day has no parent, so its table has a single row.",
            ),
            Mistake(
                10,
                "free-numbers",
                "A day with a parent needs a row for each of the parent's states.",
            ),
            Mistake(9 * 2, "free-numbers", "The first day has a table too."),
        ],
    )


@exercise("8.6", "The size of any network")
def the_size_of_any_network():
    def free_numbers(parents, sizes):
        total = 0
        for variable in parents:
            rows = prod(sizes[parent] for parent in parents[variable])
            total += rows * (sizes[variable] - 1)
        return total

    return Function(
        free_numbers,
        question=(
            "Write `free_numbers(parents, sizes)` for any network. `parents` maps each variable "
            'to a list of its parents, as in `{"rain": [], "wet": ["rain"]}`. `sizes` maps each '
            "variable to its number of states, which may be more than two. It helps to know that "
            "`prod` of an empty list is 1."
        ),
        cases=[
            ({"rain": [], "wet": ["rain"]}, {"rain": 2, "wet": 2}),
            ({"a": [], "b": [], "c": ["a", "b"]}, {"a": 2, "b": 3, "c": 4}),
            ({"die": []}, {"die": 6}),
            ({"a": [], "b": ["a"], "c": ["a", "b"]}, {"a": 3, "b": 3, "c": 3}),
        ],
        hint=(
            "For each variable, the rows are `prod(sizes[p] for p in parents[variable])`, which "
            "is 1 if it has no parents. A row has one free number fewer than it has entries."
        ),
        reasoning="For each table, multiply its rows by the free numbers in a row. Then add.",
        mistakes=[
            Mistake(
                lambda g, n: sum(n[v] * prod(n[p] for p in g[v]) for v in g),
                "free-numbers",
                "It counts every entry. The last one in each row is fixed by the others.",
            ),
            Mistake(
                lambda g, n: sum(prod(n[p] for p in g[v]) for v in g),
                "free-numbers",
                "It counts the rows. A variable with more than two states needs several numbers a "
                "row.",
            ),
            Mistake(
                lambda g, n: sum(2 ** len(g[v]) for v in g),
                "misread-given",
                "It takes every variable to have two states.",
            ),
            Mistake(
                lambda g, n: prod(n.values()) - 1,
                "free-numbers",
                "It measures the full joint table.",
            ),
        ],
    )


@exercise("8.7", "A prediction by hand")
def a_prediction_by_hand():
    answer = Fraction("0.6") * Fraction("0.7") + Fraction("0.4") * Fraction("0.4")
    return Probability(
        answer,
        question=(
            r"By hand, from the picture of the tables: what is $P(\text{lipids} = \text{high} \mid "
            r"\text{diet} = \text{poor})$? The patient's exercise is not known, and in this "
            "network it is independent of diet."
        ),
        hint="Two rows of the lipids table have a poor diet. Weight each by its kind of exercise.",
        reasoning=(
            "This is total probability over exercise. Exercise is independent of diet in this "
            "network, so its own table gives the weights."
        ),
        mistakes=[
            Mistake(
                (0.7 + 0.4) / 2,
                "unweighted",
                "That is the plain average of the two rows. Rare exercise is the more common.",
            ),
            Mistake(
                0.7,
                "case-left-out",
                "That is the row for rare exercise alone. Exercise is unknown here.",
            ),
            Mistake(
                heart.prob({"lipids": "high", "diet": "poor"}),
                "joint-for-conditional",
                "That is the joint probability. The diet is given, so P(poor) is not a factor.",
            ),
            Mistake(
                heart.prob({"diet": "poor"}, {"lipids": "high"}),
                "turned-round",
                found="P(poor | high)",
            ),
        ],
    )


@exercise("8.8", "Pain, but a negative test")
def pain_but_a_negative_test():
    answer = heart.prob({"disease": "yes"}, given={"pain": "yes", "test": "negative"})
    return Probability(
        answer,
        question=(
            "A patient has chest pain, but the test is negative. Nothing else is known. What is "
            "the probability of the disease?"
        ),
        hint="Use `heart.prob`, with both findings in `given`.",
        reasoning="Both findings are evidence. They pull in opposite directions.",
        mistakes=[
            Mistake(
                heart.prob({"disease": "yes"}, {"pain": "yes"}),
                "evidence-ignored",
                "That uses the pain alone. A negative result is evidence too.",
            ),
            Mistake(
                heart.prob({"disease": "yes"}, {"test": "negative"}),
                "evidence-ignored",
                "That uses the test alone, and leaves out the pain.",
            ),
            Mistake(0.6 * 0.1, "turned-round", found="P(pain, negative | disease)"),
            Mistake(
                heart.prob({"disease": "yes", "pain": "yes", "test": "negative"}),
                "joint-for-conditional",
                "That is the joint probability of all three. The findings belong in `given`.",
            ),
        ],
    )


@exercise("8.9", "A network of your own")
def a_network_of_your_own():
    never = {"yes": 0, "no": 1}
    rows = {
        ("flat", "empty"): never,
        ("flat", "full"): never,
        ("charged", "empty"): never,
        ("charged", "full"): {"yes": "0.99", "no": "0.01"},
    }
    car = BayesNet(
        [
            cpt("battery", {"flat": "0.05", "charged": "0.95"}),
            cpt("tank", {"empty": "0.02", "full": "0.98"}),
            cpt("starts", rows, parents=["battery", "tank"]),
        ]
    )
    answer = car.prob({"battery": "flat"}, given={"starts": "no"})
    return Probability(
        answer,
        question=(
            "A car's battery is flat with probability 0.05. Independently, its tank is empty with "
            "probability 0.02. With either fault the car never starts. With neither, it starts "
            "with probability 0.99.\n"
            "\n"
            "Build the network. The car does not start: what is the probability that the battery "
            "is flat?"
        ),
        hint=(
            "Make three tables with `cpt`. The one for the car has two parents, so its rows are "
            'keyed by pairs such as `("flat", "empty")`.'
        ),
        reasoning="Battery and tank have no parents, and both are parents of the car's starting.",
        mistakes=[
            Mistake(1, "turned-round", found="P(no start | flat)"),
            Mistake(
                0.05, "evidence-ignored", "That is the prior. The failure to start is evidence."
            ),
            Mistake(
                0.05 / (1 - 0.95 * 0.98),
                "misread-given",
                "Your car always starts with a charged battery and fuel. This one sometimes fails.",
            ),
            Mistake(1 - 0.95 * 0.98 * 0.99, "denominator", found="P(no start)"),
            Mistake(
                0.05 / (0.07 + 0.93 * 0.01),
                "overlap-counted-twice",
                "You added the two faults as if they were exclusive. A car can have both.",
            ),
            Mistake(
                0.049 / 0.07831,
                "case-left-out",
                "You left out the cars that have a flat battery and an empty tank.",
            ),
        ],
    )


@exercise("8.10", "Mending naive Bayes")
def mending_naive_bayes():
    return Choice(
        "a",
        question=(
            "Within each class, age and being a student are surely related. Which change to the "
            "graph above lets the model express that?"
        ),
        options=[
            "Add an arrow from `age` to `student`.",
            "Add an arrow from `student` to `card`.",
            "Remove the arrow from `card` to `student`.",
        ],
        hint="Naive Bayes gives each feature one parent. What else should `student` depend on?",
        reasoning=(
            "With age as a second parent, student gets a row for each class and age, so the two "
            "can be related within a class."
        ),
        mistakes=[
            Mistake(
                "b",
                "cycle",
                "There is already an arrow from card to student, so that closes a cycle.",
            ),
            Mistake(
                "c",
                "arrows-misread",
                "Then student would have no parents, and be independent of everything, age "
                "included.",
            ),
        ],
    )
