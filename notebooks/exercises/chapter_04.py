"""Naive Bayes."""

from fractions import Fraction

from sklearn.model_selection import train_test_split

from course_utils import NaiveBayes, load_votes
from course_utils.exercises import (
    Choice,
    Count,
    Function,
    Mistake,
    Probability,
    exercise,
)

train, test = train_test_split(load_votes(), test_size=0.3, random_state=0)


@exercise("4.1", "From scores to a posterior")
def from_scores_to_a_posterior():
    answer = Fraction("0.012") / Fraction("0.020")
    return Probability(
        answer,
        question=(
            "A classifier sorts emails into three classes. For one email the scores are 0.012 for "
            "*work*, 0.006 for *friends* and 0.002 for *spam*. What is the posterior probability "
            "of *work*?"
        ),
        hint="P(X) is the sum of the scores of all the classes.",
        reasoning="A posterior is a class's share of the total score.",
        mistakes=[
            Mistake(0.012, "not-normalised", "That is the score, P(work, X). Divide it by P(X)."),
            Mistake(
                Fraction(12, 12 + 6),
                "case-left-out",
                "P(X) adds up the scores of all three classes.",
            ),
            Mistake(
                Fraction(12, 6 + 2),
                "odds-for-probability",
                "Those are odds. The total includes the class's own score.",
            ),
        ],
    )


@exercise("4.2", "How many feature vectors")
def how_many_feature_vectors():
    answer = 2 * 4 * 2 * 3 * 5 * 2
    return Count(
        answer,
        question=(
            "The bank adds two features to these four: the customer's region, with 5 values, and "
            "whether they own a home, with 2. How many feature vectors are possible now?"
        ),
        hint="Each old feature vector can be completed in several ways. How many?",
        reasoning="Every choice for one feature goes with every choice for the others, so multiply.",
        mistakes=[
            Mistake(
                2 + 4 + 2 + 3 + 5 + 2,
                "combinations",
                "That counts values. A vector is a combination of them.",
            ),
            Mistake(48 + 5 + 2, "combinations", "A new feature multiplies the number of vectors."),
            Mistake(
                48 * (5 + 2),
                "combinations",
                "A customer has both a region and a home, so these multiply too.",
            ),
            Mistake(2**6, "misread-given", "Some of the features have more than two values."),
        ],
    )


@exercise("4.3", "What is assumed")
def what_is_assumed():
    return Choice(
        "a",
        question="What does naive Bayes assume about `age` and `student`?",
        options=[
            "Among customers of the same class, age tells you nothing about who is a student.",
            "Over all customers, age tells you nothing about who is a student.",
            "Over all customers, age tells you nothing about who takes a card.",
        ],
        hint="Look at what stands to the right of the bar in every factor.",
        reasoning=(
            "Every factor is conditional on the class, so the assumption is about customers of "
            "one class at a time. Over all customers the features may well be related."
        ),
        mistakes=[
            Mistake(
                "b",
                "conditional-independence",
                "That is plain independence. Like shoe size and reading in chapter 02, two "
                "features can be related overall and still meet the assumption.",
            ),
            Mistake(
                "c",
                "conditional-independence",
                "Then age would tell us nothing about the class, and be no use as a feature.",
            ),
        ],
    )


@exercise("4.4", "One likelihood")
def one_likelihood():
    answer = Fraction(2, 7)
    return Probability(
        answer,
        question=(
            r"From the table of customers, what is $P(\text{student} = \text{yes} \mid \text{card} "
            r"= \text{yes})$?"
        ),
        hint="Keep only the customers who took the card. How many of them are students?",
        reasoning="The class has seven rows, and two of them are students.",
        mistakes=[
            Mistake(Fraction(2, 5), "turned-round", found="P(card = yes | student = yes)"),
            Mistake(
                Fraction(2, 10),
                "joint-for-conditional",
                "That is the joint probability. Divide by the class's rows.",
            ),
            Mistake(Fraction(5, 7), "opposite-outcome", "That is the likelihood of student = no."),
            Mistake(
                Fraction(5, 10),
                "evidence-ignored",
                "That is the share of students among all ten customers.",
            ),
        ],
    )


@exercise("4.5", "Another applicant")
def another_applicant():
    yes = Fraction(7, 10) * Fraction(2, 7) * Fraction(2, 7) * Fraction(2, 7) * Fraction(2, 7)
    no = Fraction(3, 10) * Fraction(2, 3) * Fraction(1, 3) * Fraction(3, 3) * Fraction(1, 3)
    answer = no / (yes + no)
    return Probability(
        answer,
        question=(
            "A second applicant is male, aged 20-30, a student, and has a low income. With plain "
            "counts, what is the posterior probability that he does *not* take a card? Work it "
            "out from the table or with `likelihood`."
        ),
        hint="Each class's score has five factors: the prior, and a likelihood for each feature.",
        reasoning=(
            "Work out both scores, and take the share of the total that belongs to the class `no`."
        ),
        mistakes=[
            Mistake(
                Fraction(1, 45),
                "not-normalised",
                "That is the score of no. Divide it by the total of the scores.",
            ),
            Mistake(
                Fraction(2, 27) / (Fraction(2, 27) + Fraction(16, 2401)),
                "base-rate",
                "You left out the priors. Each score starts with P(class).",
            ),
            Mistake(
                Fraction(8, 1715) / (Fraction(8, 1715) + Fraction(1, 45)),
                "opposite-outcome",
                "That is the posterior of yes. The question asks for no.",
            ),
            Mistake(
                Fraction(3 * 3 * 2 * 4 * 2, 5 * 7 * 5 * 6)
                / (
                    Fraction(3 * 3 * 2 * 4 * 2, 5 * 7 * 5 * 6) + Fraction(7 * 3**4, 9 * 11 * 9 * 10)
                ),
                "smoothed-or-plain",
                "Those are not plain counts. If you used `NaiveBayes`, ask it for `smoothing=0`.",
            ),
        ],
    )


@exercise("4.6", "A smoothed likelihood")
def a_smoothed_likelihood():
    answer = Fraction(0 + 1, 3 + 3)
    return Probability(
        answer,
        question=(
            r"With add-one smoothing, what is $P(\text{income} = \text{high} \mid \text{card} = "
            r"\text{no})$? Work it out by hand."
        ),
        hint="Add one to the count of each value that income can take. What is the total now?",
        reasoning=(
            "None of the three customers in the class has a high income. Income has three values, "
            "so three imagined customers join the total."
        ),
        mistakes=[
            Mistake(0, "smoothed-or-plain", "That is the share before smoothing."),
            Mistake(
                Fraction(1, 3),
                "smoothing-total",
                "You added to the count but not to the total, so the likelihoods add up to more "
                "than 1.",
            ),
            Mistake(
                Fraction(1, 3 + 1),
                "smoothing-total",
                "Every value of income gets an extra count, and the total grows by all of them.",
            ),
            Mistake(
                Fraction(1, 3 + 2),
                "smoothing-total",
                "The total grows by the number of values that income has in the whole table, not "
                "by the number of classes, or of values seen in this class.",
            ),
            Mistake(
                Fraction(1, 10 + 3),
                "wrong-group",
                "Start the total from the class's rows, not from all ten.",
            ),
        ],
    )


@exercise("4.7", "Endless smoothing")
def endless_smoothing():
    return Choice(
        "c",
        question="As the smoothing grows without limit, what does the posterior of *yes* approach?",
        options=["1", "1/2", "7/10", "0"],
        hint="Move the smoothing slider to its right end. Which bars have not moved?",
        reasoning=(
            "The imagined customers swamp the real ones, so each likelihood becomes the same in "
            "both classes and cancels. Only the prior, which is not smoothed, is left."
        ),
        mistakes=[
            Mistake("a", "smoothed-or-plain", "That is the posterior with no smoothing at all."),
            Mistake(
                "b",
                "smoothed-or-plain",
                "The likelihoods do even out, but one factor in the score is not smoothed.",
            ),
            Mistake(
                "d",
                "not-normalised",
                "The score of yes shrinks, but so does that of no. A posterior is a share.",
            ),
        ],
    )


@exercise("4.8", "Smoothing as a function")
def smoothing_as_a_function():
    def smoothed(counts, alpha):
        total = sum(counts.values()) + alpha * len(counts)
        return {value: (count + alpha) / total for value, count in counts.items()}

    return Function(
        smoothed,
        question=(
            "Write `smoothed(counts, alpha)`. It takes the counts of all of one feature's values "
            'within one class, such as `{"high": 0, "medium": 2, "low": 1}`. It returns a '
            "dictionary with the smoothed likelihood of each value. `alpha` may be a float, so "
            "divide with `/`."
        ),
        cases=[
            ({"high": 0, "medium": 2, "low": 1}, 1),
            ({"male": 2, "female": 5}, 0),
            ({"a": 4, "b": 0, "c": 0, "d": 6}, 0.5),
            ({"yes": 3, "no": 0}, 10),
        ],
        hint=(
            "The denominator is `sum(counts.values())` plus `alpha` for each of `len(counts)` "
            "values."
        ),
        reasoning="Add `alpha` to every count, and divide by the total of the new counts.",
        mistakes=[
            Mistake(
                lambda c, alpha: {v: (n + alpha) / sum(c.values()) for v, n in c.items()},
                "smoothing-total",
                "It adds to the counts but not to the total.",
            ),
            Mistake(
                lambda c, alpha: {v: (n + alpha) / (sum(c.values()) + alpha) for v, n in c.items()},
                "smoothing-total",
                "It adds `alpha` to the total once. The total gains `alpha` for every value.",
            ),
            Mistake(
                lambda c, alpha: {
                    v: (n + alpha) / (sum(c.values()) + len(c)) for v, n in c.items()
                },
                "smoothing-total",
                "The total gains 1 for every value, which is right only when `alpha` is 1.",
            ),
        ],
    )


@exercise("4.9", "A form with gaps")
def a_form_with_gaps():
    yes = Fraction(7, 10) * Fraction(2 + 1, 7 + 2)
    no = Fraction(3, 10) * Fraction(3 + 1, 3 + 2)
    answer = yes / (yes + no)
    return Probability(
        answer,
        question=(
            "A third applicant says only that he or she is a student, and leaves the rest blank. "
            "With add-one smoothing, what is the posterior probability of *yes*?"
        ),
        hint="Leave out the factors for the three blanks. Each score then has two factors.",
        reasoning="Each score is the prior times the smoothed likelihood of being a student.",
        mistakes=[
            Mistake(Fraction(2, 5), "smoothed-or-plain", "That is the answer without smoothing."),
            Mistake(
                Fraction(7, 30),
                "not-normalised",
                "That is the score of yes. Divide by the total of the scores.",
            ),
            Mistake(
                Fraction(1, 3) / (Fraction(1, 3) + Fraction(4, 5)),
                "base-rate",
                "You left out the priors. Each score starts with P(class).",
            ),
            Mistake(
                Fraction(1, 3),
                "turned-round",
                "That is the likelihood P(student = yes | card = yes). The question asks it the "
                "other way round.",
            ),
            Mistake(
                Fraction(8, 3) / (Fraction(8, 3) + Fraction(16, 5)),
                "smoothed-or-plain",
                "You smoothed the priors too. Only the likelihoods are smoothed.",
            ),
        ],
    )


@exercise("4.10", "One vote alone")
def one_vote_alone():
    one_vote = ["doctors' fee freeze"]
    simple = NaiveBayes().fit(train[one_vote], train["party"])
    answer = (simple.predict(test[one_vote]) == test["party"]).mean()
    return Probability(
        answer,
        question=(
            'Fit a new model on `train` that uses only one feature, `"doctors\' fee freeze"`. What '
            "is its accuracy on `test`? Guess first how it compares with using all 16 votes. To "
            "get a DataFrame of one column, use double brackets, as in `train[[name]]`."
        ),
        hint=(
            'Repeat the fitting and the scoring with `train[["doctors\' fee freeze"]]` as the '
            "features. The double brackets keep it a DataFrame."
        ),
        reasoning=(
            "Fit on the training rows and score on the test rows. This one vote does better than "
            "all sixteen: many of the others repeat one another, and together they can outvote "
            "it."
        ),
        mistakes=[
            Mistake(
                NaiveBayes().fit(train.iloc[:, [3]], train["party"]).score(train, train["party"]),
                "unfair-test",
                "That matches the accuracy on the training rows. It must be measured on the "
                "held-out ones.",
            ),
            Mistake(
                NaiveBayes().fit(train.iloc[:, :16], train["party"]).score(test, test["party"]),
                "other-quantity",
                "That is the accuracy of the model with all sixteen votes. Fit a new one.",
            ),
        ],
    )
