"""Belief networks."""

from course_utils.exercises.choice import Choice
from course_utils.exercises.exercise import Mistake
from course_utils.exercises.function import Function
from course_utils.exercises.numeric import Count, Probability

SETUP = """
    from math import prod
    from course_utils import BayesNet, cpt, load_cardiovascular
    heart = load_cardiovascular()
"""

EXERCISES = [
    Choice(
        "8.1",
        "The arrow that cannot be added",
        hint="An arrow from X to Y closes a cycle if you can already get from Y to X along arrows.",
        reasoning=(
            "Arrows already lead from exercise through lipids and disease to pain. "
            "An arrow back would close a cycle."
        ),
        code='answer = "c"',
        mistakes=[
            Mistake(
                "a",
                "That makes a second route from exercise to disease, which is allowed. "
                "A cycle has to follow the arrows all the way round.",
            ),
            Mistake("b", "No arrow leaves test, so nothing can lead from it back to pain."),
            Mistake("d", "No route leads from lipids to history, so this closes no cycle."),
        ],
    ),
    Count(
        "8.2",
        "Rows in a table",
        hint="A table has one row for each combination of the parents' states.",
        reasoning="Multiply the numbers of states of history, lipids and age.",
        code="answer = 2 * 2 * 3",
        mistakes=[
            Mistake("2 + 2 + 3", "A row is a combination of states, so the numbers multiply."),
            Mistake(
                "2 * 2 * 3 * 2", "That counts the entries. Disease's own states are the columns."
            ),
            Mistake("2**3", "Age has three states, not two."),
        ],
    ),
    Probability(
        "8.3",
        "One whole patient",
        hint="Take one entry from each of the seven tables, from the row that fits this patient.",
        reasoning="Multiply the entries for history, diet, exercise, lipids, disease, pain and test.",
        code="""
            entries = ["0.8", "0.6", "0.4", "0.9", "0.98", "0.9", "0.15"]
            answer = prod(Fraction(entry) for entry in entries)
        """,
        mistakes=[
            Mistake(
                "0.8 * 0.6 * 0.4 * 0.9 * 0.98 * 0.9 * 0.9",
                "For the test you read the row for disease = yes. This patient has no disease.",
            ),
            Mistake(
                "0.8 * 0.6 * 0.4 * 0.9 * 0.98 * 0.9 * 0.85",
                "You used the probability of a negative test. This one is positive.",
            ),
            Mistake(
                "0.9 * 0.98 * 0.9 * 0.15",
                "You left out the three variables without parents. Each has a factor too.",
            ),
        ],
    ),
    Choice(
        "8.4",
        "Reading off the factorisation",
        hint="Write one factor for each variable, with its parents to the right of the bar.",
        reasoning="A and B have no parents, C has both of them, and D has C alone.",
        code='answer = "d"',
        mistakes=[
            Mistake("a", "That is the graph with no arrows, in which all four are independent."),
            Mistake(
                "b", "That gives C two factors. A variable has one, with all its parents in it."
            ),
            Mistake(
                "c", "That reads every arrow backwards. The parent goes to the right of the bar."
            ),
        ],
    ),
    Count(
        "8.5",
        "The size of a chain",
        hint="The first day has no parent. Each later day has one. How many rows has each table?",
        reasoning="The first table has one row, and each of the other nine has two. A row needs one number.",
        code="answer = 1 + 9 * 2",
        mistakes=[
            Mistake(
                "2**10 - 1", "That is the size of the full joint table, which ignores the graph."
            ),
            Mistake(
                "2 + 9 * 4",
                "That counts every entry. A row adds up to 1, so its last entry is not free.",
            ),
            Mistake("10 * 2", "The first day has no parent, so its table has a single row."),
            Mistake("10", "A day with a parent needs a row for each of the parent's states."),
            Mistake("9 * 2", "The first day has a table too."),
        ],
    ),
    Function(
        "8.6",
        "The size of any network",
        name="free_numbers",
        cases=[
            ({"rain": [], "wet": ["rain"]}, {"rain": 2, "wet": 2}),
            ({"a": [], "b": [], "c": ["a", "b"]}, {"a": 2, "b": 3, "c": 4}),
            ({"die": []}, {"die": 6}),
            ({"a": [], "b": ["a"], "c": ["a", "b"]}, {"a": 3, "b": 3, "c": 3}),
        ],
        hint=(
            "For each variable, the rows are `prod(sizes[p] for p in parents[variable])`, "
            "which is 1 if it has no parents. A row has one free number fewer than it has entries."
        ),
        reasoning="For each table, multiply its rows by the free numbers in a row. Then add.",
        code="""
            def free_numbers(parents, sizes):
                total = 0
                for variable in parents:
                    rows = prod(sizes[parent] for parent in parents[variable])
                    total += rows * (sizes[variable] - 1)
                return total
        """,
        mistakes=[
            Mistake(
                "lambda g, n: sum(n[v] * prod(n[p] for p in g[v]) for v in g)",
                "It counts every entry. The last one in each row is fixed by the others.",
            ),
            Mistake(
                "lambda g, n: sum(prod(n[p] for p in g[v]) for v in g)",
                "It counts the rows. A variable with more than two states needs several numbers a row.",
            ),
            Mistake(
                "lambda g, n: sum(2 ** len(g[v]) for v in g)",
                "It takes every variable to have two states.",
            ),
            Mistake("lambda g, n: prod(n.values()) - 1", "It measures the full joint table."),
        ],
    ),
    Probability(
        "8.7",
        "A prediction by hand",
        hint="Two rows of the lipids table have a poor diet. Weight each by its kind of exercise.",
        reasoning=(
            "This is total probability over exercise. Exercise is independent of diet in this "
            "network, so its own table gives the weights."
        ),
        code='answer = Fraction("0.6") * Fraction("0.7") + Fraction("0.4") * Fraction("0.4")',
        mistakes=[
            Mistake(
                "(0.7 + 0.4) / 2",
                "That is the plain average of the two rows. Rare exercise is the more common.",
            ),
            Mistake("0.7", "That is the row for rare exercise alone. Exercise is unknown here."),
            Mistake(
                'heart.prob({"lipids": "high", "diet": "poor"})',
                "That is the joint probability. The diet is given, so P(poor) is not a factor.",
            ),
            Mistake(
                'heart.prob({"diet": "poor"}, {"lipids": "high"})',
                "That is P(poor | high); the question asks it the other way round.",
            ),
        ],
    ),
    Probability(
        "8.8",
        "Pain, but a negative test",
        hint="Use `heart.prob`, with both findings in `given`.",
        reasoning="Both findings are evidence. They pull in opposite directions.",
        code='answer = heart.prob({"disease": "yes"}, given={"pain": "yes", "test": "negative"})',
        mistakes=[
            Mistake(
                'heart.prob({"disease": "yes"}, {"pain": "yes"})',
                "That uses the pain alone. A negative result is evidence too.",
            ),
            Mistake(
                'heart.prob({"disease": "yes"}, {"test": "negative"})',
                "That uses the test alone, and leaves out the pain.",
            ),
            Mistake(
                "0.6 * 0.1",
                "That is P(pain, negative | disease); the question asks it the other way round.",
            ),
            Mistake(
                'heart.prob({"disease": "yes", "pain": "yes", "test": "negative"})',
                "That is the joint probability of all three. The findings belong in `given`.",
            ),
        ],
    ),
    Probability(
        "8.9",
        "A network of your own",
        hint=(
            "Make three tables with `cpt`. The one for the car has two parents, so its rows are "
            'keyed by pairs such as `("flat", "empty")`.'
        ),
        reasoning="Battery and tank have no parents, and both are parents of the car's starting.",
        code="""
            never = {"yes": 0, "no": 1}
            rows = {
                ("flat", "empty"): never,
                ("flat", "full"): never,
                ("charged", "empty"): never,
                ("charged", "full"): {"yes": "0.99", "no": "0.01"},
            }
            car = BayesNet([
                cpt("battery", {"flat": "0.05", "charged": "0.95"}),
                cpt("tank", {"empty": "0.02", "full": "0.98"}),
                cpt("starts", rows, parents=["battery", "tank"]),
            ])
            answer = car.prob({"battery": "flat"}, given={"starts": "no"})
        """,
        mistakes=[
            Mistake("1", "That is P(no start | flat); the question asks it the other way round."),
            Mistake("0.05", "That is the prior. The failure to start is evidence."),
            Mistake(
                "0.05 / (1 - 0.95 * 0.98)",
                "Your car always starts with a charged battery and fuel. This one sometimes fails.",
            ),
            Mistake("1 - 0.95 * 0.98 * 0.99", "That is P(no start), the denominator."),
            Mistake(
                "0.05 / (0.07 + 0.93 * 0.01)",
                "You added the two faults as if they were exclusive. A car can have both.",
            ),
            Mistake(
                "0.049 / 0.07831",
                "You left out the cars that have a flat battery and an empty tank.",
            ),
        ],
    ),
    Choice(
        "8.10",
        "Mending naive Bayes",
        hint="Naive Bayes gives each feature one parent. What else should `student` depend on?",
        reasoning=(
            "With age as a second parent, student gets a row for each class and age, "
            "so the two can be related within a class."
        ),
        code='answer = "a"',
        mistakes=[
            Mistake("b", "There is already an arrow from card to student, so that closes a cycle."),
            Mistake(
                "c",
                "Then student would have no parents, and be independent of everything, age included.",
            ),
        ],
    ),
]
