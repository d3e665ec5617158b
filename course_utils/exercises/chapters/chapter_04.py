"""Naive Bayes."""

from course_utils.exercises.choice import Choice
from course_utils.exercises.exercise import Mistake
from course_utils.exercises.function import Function
from course_utils.exercises.numeric import Count, Probability

SETUP = """
    from sklearn.model_selection import train_test_split
    from course_utils import NaiveBayes, load_votes
    train, test = train_test_split(load_votes(), test_size=0.3, random_state=0)
"""

EXERCISES = [
    Probability(
        "4.1",
        "From scores to a posterior",
        hint="P(X) is the sum of the scores of all the classes.",
        reasoning="A posterior is a class's share of the total score.",
        code='answer = Fraction("0.012") / Fraction("0.020")',
        mistakes=[
            Mistake("0.012", "That is the score, P(work, X). Divide it by P(X)."),
            Mistake("Fraction(12, 12 + 6)", "P(X) adds up the scores of all three classes."),
            Mistake(
                "Fraction(12, 6 + 2)", "Those are odds. The total includes the class's own score."
            ),
        ],
    ),
    Count(
        "4.2",
        "How many feature vectors",
        hint="Each old feature vector can be completed in several ways. How many?",
        reasoning="Every choice for one feature goes with every choice for the others, so multiply.",
        code="answer = 2 * 4 * 2 * 3 * 5 * 2",
        mistakes=[
            Mistake(
                "2 + 4 + 2 + 3 + 5 + 2", "That counts values. A vector is a combination of them."
            ),
            Mistake("48 + 5 + 2", "A new feature multiplies the number of vectors."),
            Mistake(
                "48 * (5 + 2)", "A customer has both a region and a home, so these multiply too."
            ),
            Mistake("2**6", "Some of the features have more than two values."),
        ],
    ),
    Choice(
        "4.3",
        "What is assumed",
        hint="Look at what stands to the right of the bar in every factor.",
        reasoning=(
            "Every factor is conditional on the class, so the assumption is about customers of one "
            "class at a time. Over all customers the features may well be related."
        ),
        code='answer = "a"',
        mistakes=[
            Mistake(
                "b",
                "That is plain independence. Like shoe size and reading in chapter 02, "
                "two features can be related overall and still meet the assumption.",
            ),
            Mistake(
                "c", "Then age would tell us nothing about the class, and be no use as a feature."
            ),
        ],
    ),
    Probability(
        "4.4",
        "One likelihood",
        hint="Keep only the customers who took the card. How many of them are students?",
        reasoning="The class has seven rows, and two of them are students.",
        code="answer = Fraction(2, 7)",
        mistakes=[
            Mistake(
                "Fraction(2, 5)",
                "That is P(card = yes | student = yes); the question asks it the other way round.",
            ),
            Mistake(
                "Fraction(2, 10)", "That is the joint probability. Divide by the class's rows."
            ),
            Mistake("Fraction(5, 7)", "That is the likelihood of student = no."),
            Mistake("Fraction(5, 10)", "That is the share of students among all ten customers."),
        ],
    ),
    Probability(
        "4.5",
        "Another applicant",
        hint="Each class's score has five factors: the prior, and a likelihood for each feature.",
        reasoning="Work out both scores, and take the share of the total that belongs to the class `no`.",
        code="""
            yes = Fraction(7, 10) * Fraction(2, 7) * Fraction(2, 7) * Fraction(2, 7) * Fraction(2, 7)
            no = Fraction(3, 10) * Fraction(2, 3) * Fraction(1, 3) * Fraction(3, 3) * Fraction(1, 3)
            answer = no / (yes + no)
        """,
        mistakes=[
            Mistake(
                "Fraction(1, 45)", "That is the score of no. Divide it by the total of the scores."
            ),
            Mistake(
                "Fraction(2, 27) / (Fraction(2, 27) + Fraction(16, 2401))",
                "You left out the priors. Each score starts with P(class).",
            ),
            Mistake(
                "Fraction(8, 1715) / (Fraction(8, 1715) + Fraction(1, 45))",
                "That is the posterior of yes. The question asks for no.",
            ),
            Mistake(
                "Fraction(3 * 3 * 2 * 4 * 2, 5 * 7 * 5 * 6) / (Fraction(3 * 3 * 2 * 4 * 2, 5 * 7 "
                "* 5 * 6) + Fraction(7 * 3**4, 9 * 11 * 9 * 10))",
                "Those are not plain counts. If you used `NaiveBayes`, ask it for `smoothing=0`.",
            ),
        ],
    ),
    Probability(
        "4.6",
        "A smoothed likelihood",
        hint="Add one to the count of each value that income can take. What is the total now?",
        reasoning=(
            "None of the three customers in the class has a high income. "
            "Income has three values, so three imagined customers join the total."
        ),
        code="answer = Fraction(0 + 1, 3 + 3)",
        mistakes=[
            Mistake("0", "That is the share before smoothing."),
            Mistake(
                "Fraction(1, 3)",
                "You added to the count but not to the total, so the likelihoods add up to more than 1.",
            ),
            Mistake(
                "Fraction(1, 3 + 1)",
                "Every value of income gets an extra count, and the total grows by all of them.",
            ),
            Mistake(
                "Fraction(1, 3 + 2)",
                "The total grows by the number of values that income has in the whole table, "
                "not by the number of classes, or of values seen in this class.",
            ),
            Mistake(
                "Fraction(1, 10 + 3)", "Start the total from the class's rows, not from all ten."
            ),
        ],
    ),
    Choice(
        "4.7",
        "Endless smoothing",
        hint="Move the smoothing slider to its right end. Which bars have not moved?",
        reasoning=(
            "The imagined customers swamp the real ones, so each likelihood becomes the same in "
            "both classes and cancels. Only the prior, which is not smoothed, is left."
        ),
        code='answer = "c"',
        mistakes=[
            Mistake("a", "That is the posterior with no smoothing at all."),
            Mistake(
                "b", "The likelihoods do even out, but one factor in the score is not smoothed."
            ),
            Mistake(
                "d", "The score of yes shrinks, but so does that of no. A posterior is a share."
            ),
        ],
    ),
    Function(
        "4.8",
        "Smoothing as a function",
        name="smoothed",
        cases=[
            ({"high": 0, "medium": 2, "low": 1}, 1),
            ({"male": 2, "female": 5}, 0),
            ({"a": 4, "b": 0, "c": 0, "d": 6}, 0.5),
            ({"yes": 3, "no": 0}, 10),
        ],
        hint="The denominator is `sum(counts.values())` plus `alpha` for each of `len(counts)` values.",
        reasoning="Add `alpha` to every count, and divide by the total of the new counts.",
        code="""
            def smoothed(counts, alpha):
                total = sum(counts.values()) + alpha * len(counts)
                return {value: (count + alpha) / total for value, count in counts.items()}
        """,
        mistakes=[
            Mistake(
                "lambda c, alpha: {v: (n + alpha) / sum(c.values()) for v, n in c.items()}",
                "It adds to the counts but not to the total.",
            ),
            Mistake(
                "lambda c, alpha: {v: (n + alpha) / (sum(c.values()) + alpha) for v, n in c.items()}",
                "It adds `alpha` to the total once. The total gains `alpha` for every value.",
            ),
            Mistake(
                "lambda c, alpha: {v: (n + alpha) / (sum(c.values()) + len(c)) for v, n in c.items()}",
                "The total gains 1 for every value, which is right only when `alpha` is 1.",
            ),
        ],
    ),
    Probability(
        "4.9",
        "A form with gaps",
        hint="Leave out the factors for the three blanks. Each score then has two factors.",
        reasoning="Each score is the prior times the smoothed likelihood of being a student.",
        code="""
            yes = Fraction(7, 10) * Fraction(2 + 1, 7 + 2)
            no = Fraction(3, 10) * Fraction(3 + 1, 3 + 2)
            answer = yes / (yes + no)
        """,
        mistakes=[
            Mistake("Fraction(2, 5)", "That is the answer without smoothing."),
            Mistake(
                "Fraction(7, 30)", "That is the score of yes. Divide by the total of the scores."
            ),
            Mistake(
                "Fraction(1, 3) / (Fraction(1, 3) + Fraction(4, 5))",
                "You left out the priors. Each score starts with P(class).",
            ),
            Mistake(
                "Fraction(1, 3)",
                "That is the likelihood P(student = yes | card = yes). "
                "The question asks it the other way round.",
            ),
            Mistake(
                "Fraction(8, 3) / (Fraction(8, 3) + Fraction(16, 5))",
                "You smoothed the priors too. Only the likelihoods are smoothed.",
            ),
        ],
    ),
    Probability(
        "4.10",
        "One vote alone",
        hint=(
            'Repeat the fitting and the scoring with `train[["doctors\' fee freeze"]]` as the '
            "features. The double brackets keep it a DataFrame."
        ),
        reasoning=(
            "Fit on the training rows and score on the test rows. This one vote does better than all "
            "sixteen: many of the others repeat one another, and together they can outvote it."
        ),
        code="""
            one_vote = ["doctors' fee freeze"]
            simple = NaiveBayes().fit(train[one_vote], train["party"])
            answer = (simple.predict(test[one_vote]) == test["party"]).mean()
        """,
        mistakes=[
            Mistake(
                'NaiveBayes().fit(train.iloc[:, [3]], train["party"]).score(train, train["party"])',
                "That matches the accuracy on the training rows. It must be measured on the held-out ones.",
            ),
            Mistake(
                'NaiveBayes().fit(train.iloc[:, :16], train["party"]).score(test, test["party"])',
                "That is the accuracy of the model with all sixteen votes. Fit a new one.",
            ),
        ],
    ),
]
