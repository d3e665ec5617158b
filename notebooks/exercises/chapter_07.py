"""A spam filter you can trust."""

from fractions import Fraction

from course_utils.exercises import (
    Choice,
    Function,
    Mistake,
    Probability,
    Quantity,
    exercise,
)


@exercise("7.1", "Precision")
def precision():
    answer = Fraction(60, 60 + 15)
    return Probability(
        answer,
        question=(
            "Of 1,000 messages, 100 are spam. A filter blocks 60 of the spam messages and 15 of "
            "the genuine ones. What is its precision?"
        ),
        hint="Precision is a share of the messages that were blocked.",
        reasoning="Of all the blocked messages, count the spam.",
        mistakes=[
            Mistake(
                Fraction(60, 100),
                "turned-round",
                "That is the recall, P(blocked | spam). Precision is the other way round.",
            ),
            Mistake(
                Fraction(945, 1000),
                "wrong-group",
                "That is the accuracy, which counts the genuine messages too.",
            ),
            Mistake(
                Fraction(60, 1000),
                "joint-for-conditional",
                "That is a share of all the messages. Divide by the blocked ones.",
            ),
        ],
    )


@exercise("7.2", "When spam is rarer")
def when_spam_is_rarer():
    return Choice(
        "b",
        question=(
            "The same filter, unchanged, is put on a phone where spam is ten times rarer. Each "
            "kind of message looks as it did before. What happens?"
        ),
        options=[
            "Precision and recall both stay the same.",
            "Precision falls, and recall stays the same.",
            "Recall falls, and precision stays the same.",
            "Both fall.",
        ],
        hint=(
            "Write each as a conditional probability. Which is a likelihood, and which a posterior?"
        ),
        reasoning=(
            "Recall is a likelihood, so the base rate does not touch it. Precision is a "
            "posterior: with less spam, false positives are a larger share of what is blocked."
        ),
        mistakes=[
            Mistake(
                "a",
                "base-rate",
                "That leaves out the base rate. Think of the detector at the station and the "
                "airport.",
            ),
            Mistake(
                "c",
                "recall",
                "Recall looks only at the spam, and the filter treats each spam as before.",
            ),
            Mistake(
                "d",
                "recall",
                "One of the two is a share of the spam alone, however little spam there is.",
            ),
        ],
    )


@exercise("7.3", "A threshold from costs")
def a_threshold_from_costs():
    answer = Fraction(12, 12 + 3)
    return Probability(
        answer,
        question=(
            "At a help desk, a blocked genuine message wastes 12 minutes, and a spam that gets "
            "through wastes 3. Above what probability of spam should a message be blocked?"
        ),
        hint=(
            "Blocking costs 12 × (1 − p) on average, and letting through costs 3 × p. Where are "
            "they equal?"
        ),
        reasoning="Block when 3p is more than 12(1 − p). Only the ratio of the two costs matters.",
        mistakes=[
            Mistake(
                Fraction(3, 15),
                "costs",
                "You swapped the costs. If blocking wrongly is worse, demand more certainty.",
            ),
            Mistake(
                Fraction(1, 2), "costs", "That is the threshold when the two errors cost the same."
            ),
            Mistake(Fraction(12, 13), "misread-given", "Missing a spam costs 3 here, not 1."),
            Mistake(
                4,
                "odds-for-probability",
                "Those are the odds at the threshold. Turn them into a probability.",
            ),
            Mistake(
                Fraction(3, 12),
                "costs",
                "That is the ratio of the costs. Find the p at which the two average costs are "
                "equal.",
            ),
        ],
    )


@exercise("7.4", "The cost of a threshold")
def the_cost_of_a_threshold():
    def total_cost(p_spam, is_spam, threshold, cost):
        total = 0
        for k in range(len(p_spam)):
            blocked = p_spam[k] > threshold
            if blocked and not is_spam[k]:
                total += cost
            if not blocked and is_spam[k]:
                total += 1
        return total

    return Function(
        total_cost,
        question=(
            "Write `total_cost(p_spam, is_spam, threshold, cost)`. The first two are lists, with "
            "a probability and a `True` or `False` for each message. A message is blocked if its "
            "probability is over `threshold`. Each false positive costs `cost`, and each false "
            "negative costs 1."
        ),
        cases=[
            ([0.1, 0.6, 0.95, 0.4], [False, False, True, True], 0.5, 9),
            ([0.1, 0.6, 0.95, 0.4], [False, False, True, True], 0.9, 9),
            ([0.7, 0.8, 0.2, 0.99], [False, False, True, True], 0.5, 4),
            ([0.5, 0.5], [True, False], 0.5, 3),
        ],
        hint=(
            "Loop over the positions. Add `cost` for a blocked genuine message, and 1 for spam "
            "let through."
        ),
        reasoning="Only the two kinds of error cost anything.",
        mistakes=[
            Mistake(
                lambda ps, ys, t, c: sum(
                    (c if y else 1) for p, y in zip(ps, ys, strict=False) if (p > t) != y
                ),
                "costs",
                "It has the two costs swapped.",
            ),
            Mistake(
                lambda ps, ys, t, c: sum((p > t) != y for p, y in zip(ps, ys, strict=False)),
                "costs",
                "It counts the errors without weighting them.",
            ),
            Mistake(
                lambda ps, ys, t, c: sum(
                    (1 if y else c) for p, y in zip(ps, ys, strict=False) if (p >= t) != y
                ),
                "misread-given",
                "A message is blocked only if it is over the threshold, not at it.",
            ),
        ],
    )


@exercise("7.5", "Errors promised")
def errors_promised():
    answer = 50 * Fraction("0.2") + 400 * Fraction("0.01")
    return Quantity(
        answer,
        question=(
            "A calibrated model names a class for 450 messages. It gives that class a posterior "
            "of 0.8 for 50 of them, and of 0.99 for the other 400. How many errors should you "
            "expect in all?"
        ),
        hint="A prediction made with probability 0.8 admits to a 0.2 chance of being wrong.",
        reasoning="Add up each prediction's own chance of being wrong.",
        mistakes=[
            Mistake(
                50 * 0.8 + 400 * 0.99,
                "opposite-outcome",
                "That is the number that should be right.",
            ),
            Mistake(
                450 * 0.105,
                "unweighted",
                "That averages the two rates as if the groups were the same size.",
            ),
            Mistake(
                Fraction(14, 450),
                "count-for-share",
                "That is the share of errors. The question asks how many.",
            ),
            Mistake(10, "case-left-out", "The surer predictions can be wrong too."),
        ],
    )


@exercise("7.6", "A feature entered twice")
def a_feature_entered_twice():
    odds = 1 * Fraction(4) ** 2
    answer = odds / (1 + odds)
    return Probability(
        answer,
        question=(
            "Spam and genuine messages are equally common. A feature is *yes* for 80% of spam and "
            "for 20% of genuine messages. By accident its column is entered twice. What posterior "
            "of spam does naive Bayes give a message for which it is *yes*? Ignore smoothing."
        ),
        hint=(
            "What is the likelihood ratio of the feature? How often does the model multiply by it?"
        ),
        reasoning=(
            "The prior odds are 1 and the likelihood ratio is 4. The model multiplies by it twice."
        ),
        mistakes=[
            Mistake(
                0.8,
                "naive-limit",
                "That is the true posterior. The model does not know that the column is a copy.",
            ),
            Mistake(
                0.64,
                "prior-repeated",
                "You squared the posterior. It is the likelihood ratio that is used twice.",
            ),
            Mistake(
                Fraction(8, 9),
                "added-for-multiplied",
                "Using the ratio twice squares it. It does not double it.",
            ),
            Mistake(16, "odds-for-probability"),
            Mistake(
                0.32,
                "not-normalised",
                "That is the score of spam. Divide it by the total of the scores.",
            ),
        ],
    )


@exercise("7.7", "Mending XOR")
def mending_xor():
    return Choice(
        "c",
        question="What would let naive Bayes get the stair light right?",
        options=[
            "Far more training data.",
            "More smoothing.",
            "One feature that records the positions of both switches together.",
            "Calibrating its probabilities.",
        ],
        hint="Each feature alone says nothing. What would a feature have to look at?",
        reasoning=(
            "The new feature has four values, and each settles the class. The dependence is now "
            "inside one feature, where the naive assumption does not reach."
        ),
        mistakes=[
            Mistake(
                "a",
                "naive-limit",
                "The likelihoods are already exactly right. More rows would give the same ones.",
            ),
            Mistake(
                "b",
                "naive-limit",
                "Smoothing pulls likelihoods towards even, and these are even already.",
            ),
            Mistake(
                "d",
                "naive-limit",
                "Every row has the same posterior, so calibrating cannot tell them apart.",
            ),
        ],
    )


@exercise("7.8", "Too good to be true")
def too_good_to_be_true():
    return Choice(
        "a",
        question=(
            'A hospital\'s file has a column "days on the heart ward". With it, a classifier for '
            "heart disease reaches a cross-validated accuracy of 0.99. The hospital wants to use "
            "it on patients as they arrive. What is your advice?"
        ),
        options=[
            "Drop that column and measure again, since it is not known on arrival.",
            "Go ahead, since the accuracy was measured on held-out rows.",
            "Measure again with more folds.",
        ],
        hint="Picture a new patient at the door. Which of the columns can you fill in?",
        reasoning=(
            "That column is filled in after the diagnosis, and gives it away. Cross-validation "
            "cannot notice, because the held-out rows have it too."
        ),
        mistakes=[
            Mistake(
                "b",
                "unfair-test",
                "Held-out rows are a fair test only if they hold what you will know in real use.",
            ),
            Mistake(
                "c", "unfair-test", "More folds would hold out rows with the same column in them."
            ),
        ],
    )
