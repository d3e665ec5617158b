"""A spam filter you can trust."""

from course_utils.exercises.choice import Choice
from course_utils.exercises.exercise import Mistake
from course_utils.exercises.function import Function
from course_utils.exercises.numeric import Probability, Quantity

SETUP = ""

EXERCISES = [
    Probability(
        "7.1",
        "Precision",
        hint="Precision is a share of the messages that were blocked.",
        reasoning="Of all the blocked messages, count the spam.",
        code="answer = Fraction(60, 60 + 15)",
        mistakes=[
            Mistake(
                "Fraction(60, 100)",
                "That is the recall, P(blocked | spam). Precision is the other way round.",
            ),
            Mistake(
                "Fraction(945, 1000)",
                "That is the accuracy, which counts the genuine messages too.",
            ),
            Mistake(
                "Fraction(60, 1000)",
                "That is a share of all the messages. Divide by the blocked ones.",
            ),
        ],
    ),
    Choice(
        "7.2",
        "When spam is rarer",
        hint="Write each as a conditional probability. Which is a likelihood, and which a posterior?",
        reasoning=(
            "Recall is a likelihood, so the base rate does not touch it. Precision is a posterior: with "
            "less spam, false positives are a larger share of what is blocked."
        ),
        code='answer = "b"',
        mistakes=[
            Mistake(
                "a",
                "That leaves out the base rate. Think of the detector at the station and the airport.",
            ),
            Mistake(
                "c", "Recall looks only at the spam, and the filter treats each spam as before."
            ),
            Mistake(
                "d", "One of the two is a share of the spam alone, however little spam there is."
            ),
        ],
    ),
    Probability(
        "7.3",
        "A threshold from costs",
        hint="Blocking costs 12 × (1 − p) on average, and letting through costs 3 × p. Where are they equal?",
        reasoning="Block when 3p is more than 12(1 − p). Only the ratio of the two costs matters.",
        code="answer = Fraction(12, 12 + 3)",
        mistakes=[
            Mistake(
                "Fraction(3, 15)",
                "You swapped the costs. If blocking wrongly is worse, demand more certainty.",
            ),
            Mistake("Fraction(1, 2)", "That is the threshold when the two errors cost the same."),
            Mistake("Fraction(12, 13)", "Missing a spam costs 3 here, not 1."),
            Mistake("4", "Those are the odds at the threshold. Turn them into a probability."),
            Mistake(
                "Fraction(3, 12)",
                "That is the ratio of the costs. Find the p at which the two average costs are "
                "equal.",
            ),
        ],
    ),
    Function(
        "7.4",
        "The cost of a threshold",
        name="total_cost",
        cases=[
            ([0.1, 0.6, 0.95, 0.4], [False, False, True, True], 0.5, 9),
            ([0.1, 0.6, 0.95, 0.4], [False, False, True, True], 0.9, 9),
            ([0.7, 0.8, 0.2, 0.99], [False, False, True, True], 0.5, 4),
            ([0.5, 0.5], [True, False], 0.5, 3),
        ],
        hint="Loop over the positions. Add `cost` for a blocked genuine message, and 1 for spam let through.",
        reasoning="Only the two kinds of error cost anything.",
        code="""
            def total_cost(p_spam, is_spam, threshold, cost):
                total = 0
                for k in range(len(p_spam)):
                    blocked = p_spam[k] > threshold
                    if blocked and not is_spam[k]:
                        total += cost
                    if not blocked and is_spam[k]:
                        total += 1
                return total
        """,
        mistakes=[
            Mistake(
                "lambda ps, ys, t, c: sum((c if y else 1) for p, y in zip(ps, ys) if (p > t) != y)",
                "It has the two costs swapped.",
            ),
            Mistake(
                "lambda ps, ys, t, c: sum((p > t) != y for p, y in zip(ps, ys))",
                "It counts the errors without weighting them.",
            ),
            Mistake(
                "lambda ps, ys, t, c: sum((1 if y else c) for p, y in zip(ps, ys) if (p >= t) != y)",
                "A message is blocked only if it is over the threshold, not at it.",
            ),
        ],
    ),
    Quantity(
        "7.5",
        "Errors promised",
        hint="A prediction made with probability 0.8 admits to a 0.2 chance of being wrong.",
        reasoning="Add up each prediction's own chance of being wrong.",
        code='answer = 50 * Fraction("0.2") + 400 * Fraction("0.01")',
        mistakes=[
            Mistake("50 * 0.8 + 400 * 0.99", "That is the number that should be right."),
            Mistake(
                "450 * 0.105", "That averages the two rates as if the groups were the same size."
            ),
            Mistake(
                "Fraction(14, 450)", "That is the share of errors. The question asks how many."
            ),
            Mistake("10", "The surer predictions can be wrong too."),
        ],
    ),
    Probability(
        "7.6",
        "A feature entered twice",
        hint="What is the likelihood ratio of the feature? How often does the model multiply by it?",
        reasoning="The prior odds are 1 and the likelihood ratio is 4. The model multiplies by it twice.",
        code="""
            odds = 1 * Fraction(4) ** 2
            answer = odds / (1 + odds)
        """,
        mistakes=[
            Mistake(
                "0.8",
                "That is the true posterior. The model does not know that the column is a copy.",
            ),
            Mistake(
                "0.64", "You squared the posterior. It is the likelihood ratio that is used twice."
            ),
            Mistake("Fraction(8, 9)", "Using the ratio twice squares it. It does not double it."),
            Mistake("16", "Those are the odds. Turn them into a probability."),
            Mistake("0.32", "That is the score of spam. Divide it by the total of the scores."),
        ],
    ),
    Choice(
        "7.7",
        "Mending XOR",
        hint="Each feature alone says nothing. What would a feature have to look at?",
        reasoning=(
            "The new feature has four values, and each settles the class. The dependence is now inside "
            "one feature, where the naive assumption does not reach."
        ),
        code='answer = "c"',
        mistakes=[
            Mistake(
                "a",
                "The likelihoods are already exactly right. More rows would give the same ones.",
            ),
            Mistake("b", "Smoothing pulls likelihoods towards even, and these are even already."),
            Mistake(
                "d", "Every row has the same posterior, so calibrating cannot tell them apart."
            ),
        ],
    ),
    Choice(
        "7.8",
        "Too good to be true",
        hint="Picture a new patient at the door. Which of the columns can you fill in?",
        reasoning=(
            "That column is filled in after the diagnosis, and gives it away. Cross-validation cannot "
            "notice, because the held-out rows have it too."
        ),
        code='answer = "a"',
        mistakes=[
            Mistake(
                "b",
                "Held-out rows are a fair test only if they hold what you will know in real use.",
            ),
            Mistake("c", "More folds would hold out rows with the same column in them."),
        ],
    ),
]
