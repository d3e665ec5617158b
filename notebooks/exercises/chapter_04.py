"""Naive Bayes."""

from fractions import Fraction
from math import prod

from sklearn.model_selection import train_test_split

from course_utils import NaiveBayes, load_votes
from course_utils.exercises import Choice, Count, Function, Mistake, Probability, exercise

train, test = train_test_split(load_votes(), test_size=0.3, random_state=0)


@exercise("4.1", "From scores to a posterior")
def three_scores(work=Fraction("0.012"), friends=Fraction("0.006"), spam=Fraction("0.002")):
    total = work + friends + spam
    answer = work / total
    return Probability(
        answer,
        question=(
            "A classifier sorts emails into three classes. For one email the scores are <<work>> for "
            "*work*, <<friends>> for *friends* and <<spam>> for *spam*. What is the posterior "
            "probability of *work*?"
        ),
        hint="P(X) is the sum of the scores of all the classes.",
        reasoning="A posterior is a class's share of the total score.",
        working=[
            "The total of the scores: $P(X) = <<work>> + <<friends>> + <<spam>> = <<total>>$",
            r"The posterior: $P(\text{work} \mid X) = <<work>> / <<total>> <<answer:=>>$",
        ],
        mistakes=[
            Mistake(work, "not-normalised", "That is the score, P(work, X). Divide it by P(X)."),
            Mistake(
                work / (work + friends),
                "case-left-out",
                "P(X) adds up the scores of all three classes.",
            ),
            Mistake(
                work / (friends + spam),
                "odds-for-probability",
                "Those are odds. The total includes the class's own score.",
            ),
        ],
        values=locals(),
    )


@exercise("4.2", "How many feature vectors")
def feature_vectors(gender=2, age=4, student=2, income=3, region=5, home=2):
    before = gender * age * student * income
    answer = before * region * home

    sizes = [gender, age, student, income, region, home]
    return Count(
        answer,
        question=(
            "The bank adds two features to these four: the customer's region, with <<region>> "
            "values, and whether they own a home, with <<home>>. How many feature vectors are "
            "possible now?"
        ),
        hint="Each old feature vector can be completed in several ways. How many?",
        reasoning="Every choice for one feature goes with every choice for the others, so multiply.",
        working=[
            r"With gender, age, student and income: "
            r"$<<gender>> \times <<age>> \times <<student>> \times <<income>> = <<before>>$",
            r"With region and home too: $<<before>> \times <<region>> \times <<home>> = <<answer:.0f>>$",
        ],
        mistakes=[
            Mistake(
                sum(sizes),
                "combinations",
                "That counts values. A vector is a combination of them.",
            ),
            Mistake(
                before + region + home,
                "combinations",
                "A new feature multiplies the number of vectors.",
            ),
            Mistake(
                before * (region + home),
                "combinations",
                "A customer has both a region and a home, so these multiply too.",
            ),
            Mistake(
                2 ** len(sizes), "combinations", "Some of the features have more than two values."
            ),
        ],
        values=locals(),
    )


@exercise("4.3", "What is assumed")
def naive_assumption():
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
def one_likelihood(class_size={"yes": 7, "no": 3}, students={"yes": 2, "no": 3}):
    answer = Fraction(students["yes"], class_size["yes"])

    rows, matches = class_size["yes"], students["yes"]
    everyone, all_students = sum(class_size.values()), sum(students.values())
    return Probability(
        answer,
        question=(
            r"From the table of customers, what is $P(\text{student} = \text{yes} \mid \text{card} "
            r"= \text{yes})$?"
        ),
        hint="Keep only the customers who took the card. How many of them are students?",
        reasoning="The class has <<rows:word>> rows, and <<matches:word>> of them are students.",
        working=[
            "The customers who took the card: $<<rows>>$",
            "The students among them: $<<matches>>$",
            r"The likelihood: $P(\text{student} = \text{yes} \mid \text{card} = \text{yes}) = "
            r"<<matches>> / <<rows>> <<answer:=>>$",
        ],
        mistakes=[
            Mistake(
                Fraction(matches, all_students),
                "turned-round",
                found="P(card = yes | student = yes)",
            ),
            Mistake(
                Fraction(matches, everyone),
                "joint-for-conditional",
                "That is the joint probability. Divide by the class's rows.",
            ),
            Mistake(1 - answer, "opposite-outcome", "That is the likelihood of student = no."),
            Mistake(
                Fraction(all_students, everyone),
                "evidence-ignored",
                "That is the share of students among all <<everyone:word>> customers.",
            ),
        ],
        values=locals(),
    )


@exercise("4.5", "Another applicant")
def another_applicant(
    class_size={"yes": 7, "no": 3},
    male={"yes": 2, "no": 2},
    aged_20_to_30={"yes": 2, "no": 1},
    students={"yes": 2, "no": 3},
    low_income={"yes": 2, "no": 1},
    numbers_of_values=(2, 4, 2, 3),
):
    everyone = class_size["yes"] + class_size["no"]
    scores = {}
    for card in ["yes", "no"]:
        scores[card] = Fraction(class_size[card], everyone)
        for count in [male, aged_20_to_30, students, low_income]:
            scores[card] *= Fraction(count[card], class_size[card])
    answer = scores["no"] / (scores["yes"] + scores["no"])

    counts = [male, aged_20_to_30, students, low_income]
    yes, no = class_size["yes"], class_size["no"]
    male_yes, age_yes, student_yes, low_yes = (count["yes"] for count in counts)
    male_no, age_no, student_no, low_no = (count["no"] for count in counts)
    score_yes, score_no = scores["yes"], scores["no"]

    def smoothed_score(card):
        return Fraction(class_size[card], everyone) * prod(
            Fraction(count[card] + 1, class_size[card] + number)
            for count, number in zip(counts, numbers_of_values, strict=True)
        )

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
        working=[
            r"The priors: $P(\text{yes}) = <<yes>>/<<everyone>>$ and "
            r"$P(\text{no}) = <<no>>/<<everyone>>$",
            r"The likelihoods, from the rows of each class. Male: $<<male_yes>>/<<yes>>$ for *yes* "
            r"and $<<male_no>>/<<no>>$ for *no*. Aged 20-30: $<<age_yes>>/<<yes>>$ and "
            r"$<<age_no>>/<<no>>$. A student: $<<student_yes>>/<<yes>>$ and $<<student_no>>/<<no>>$. "
            r"Low income: $<<low_yes>>/<<yes>>$ and $<<low_no>>/<<no>>$.",
            r"The score of *yes*, its prior times its four likelihoods: "
            r"$\frac{<<yes>>}{<<everyone>>} \times \frac{<<male_yes>>}{<<yes>>} \times "
            r"\frac{<<age_yes>>}{<<yes>>} \times \frac{<<student_yes>>}{<<yes>>} \times "
            r"\frac{<<low_yes>>}{<<yes>>} = <<score_yes:/>> <<score_yes:=>>$",
            r"The score of *no*, in the same way: "
            r"$\frac{<<no>>}{<<everyone>>} \times \frac{<<male_no>>}{<<no>>} \times "
            r"\frac{<<age_no>>}{<<no>>} \times \frac{<<student_no>>}{<<no>>} \times "
            r"\frac{<<low_no>>}{<<no>>} = <<score_no:/>> <<score_no:=>>$",
            r"The posterior, the share of the total that belongs to *no*: $P(\text{no} \mid X) = "
            r"\dfrac{<<score_no:/>>}{<<score_yes:/>> + <<score_no:/>>} <<answer:=>>$",
        ],
        mistakes=[
            Mistake(
                score_no,
                "not-normalised",
                "That is the score of no. Divide it by the total of the scores.",
            ),
            Mistake(
                (score_no / no) / (score_yes / yes + score_no / no),
                "base-rate",
                "You left out the priors. Each score starts with P(class).",
            ),
            Mistake(
                1 - answer,
                "opposite-outcome",
                "That is the posterior of yes. The question asks for no.",
            ),
            Mistake(
                smoothed_score("no") / (smoothed_score("yes") + smoothed_score("no")),
                "smoothed-or-plain",
                "Those are not plain counts. If you used `NaiveBayes`, ask it for `smoothing=0`.",
            ),
        ],
        values=locals(),
    )


@exercise("4.6", "A smoothed likelihood")
def zero_count(class_size={"yes": 7, "no": 3}, income_values=3):
    total = class_size["no"] + income_values
    answer = Fraction(0 + 1, total)

    rows, everyone = class_size["no"], sum(class_size.values())
    return Probability(
        answer,
        question=(
            r"With add-one smoothing, what is $P(\text{income} = \text{high} \mid \text{card} = "
            r"\text{no})$? Work it out by hand."
        ),
        hint="Add one to the count of each value that income can take. What is the total now?",
        reasoning=(
            "None of the <<rows:word>> customers in the class has a high income. Income has "
            "<<income_values:word>> values, so <<income_values:word>> imagined customers join the "
            "total."
        ),
        working=[
            "The count of high incomes in the class, with one added: $0 + 1 = 1$",
            "The class's total, with one added for each value of income: "
            "$<<rows>> + <<income_values>> = <<total>>$",
            r"The likelihood: $P(\text{income} = \text{high} \mid \text{card} = \text{no}) = "
            r"1 / <<total>> <<answer:=>>$",
        ],
        mistakes=[
            Mistake(0, "smoothed-or-plain", "That is the share before smoothing."),
            Mistake(
                Fraction(1, rows),
                "smoothing-total",
                "You added to the count but not to the total, so the likelihoods add up to more "
                "than 1.",
            ),
            Mistake(
                Fraction(1, rows + 1),
                "smoothing-total",
                "Every value of income gets an extra count, and the total grows by all of them.",
            ),
            Mistake(
                Fraction(1, rows + len(class_size)),
                "smoothing-total",
                "The total grows by the number of values that income has in the whole table, not "
                "by the number of classes, or of values seen in this class.",
            ),
            Mistake(
                Fraction(1, everyone + income_values),
                "wrong-group",
                "Start the total from the class's rows, not from all <<everyone:word>>.",
            ),
        ],
        values=locals(),
    )


@exercise("4.7", "Endless smoothing")
def endless_smoothing(prior=Fraction(7, 10)):
    return Choice(
        "c",
        question="As the smoothing grows without limit, what does the posterior of *yes* approach?",
        options=["1", "1/2", "<<prior:/>>", "0"],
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
def smoothing_function():
    def smoothed(counts, alpha):
        total = sum(counts.values()) + alpha * len(counts)
        return {value: (count + alpha) / total for value, count in counts.items()}

    def total_unchanged(counts, alpha):
        total = sum(counts.values())
        return {value: (count + alpha) / total for value, count in counts.items()}

    def alpha_added_once(counts, alpha):
        total = sum(counts.values()) + alpha
        return {value: (count + alpha) / total for value, count in counts.items()}

    def one_for_each_value(counts, alpha):
        total = sum(counts.values()) + len(counts)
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
                total_unchanged,
                "smoothing-total",
                "It adds to the counts but not to the total.",
            ),
            Mistake(
                alpha_added_once,
                "smoothing-total",
                "It adds `alpha` to the total once. The total gains `alpha` for every value.",
            ),
            Mistake(
                one_for_each_value,
                "smoothing-total",
                "The total gains 1 for every value, which is right only when `alpha` is 1.",
            ),
        ],
    )


@exercise("4.9", "A form with gaps")
def form_with_gaps(class_size={"yes": 7, "no": 3}, students={"yes": 2, "no": 3}):
    everyone = class_size["yes"] + class_size["no"]
    if_yes = Fraction(students["yes"] + 1, class_size["yes"] + 2)
    if_no = Fraction(students["no"] + 1, class_size["no"] + 2)
    score_yes = Fraction(class_size["yes"], everyone) * if_yes
    score_no = Fraction(class_size["no"], everyone) * if_no
    answer = score_yes / (score_yes + score_no)

    yes, no = class_size["yes"], class_size["no"]
    students_yes, students_no = students["yes"], students["no"]
    return Probability(
        answer,
        question=(
            "A third applicant says only that he or she is a student, and leaves the rest blank. "
            "With add-one smoothing, what is the posterior probability of *yes*?"
        ),
        hint="Leave out the factors for the three blanks. Each score then has two factors.",
        reasoning="Each score is the prior times the smoothed likelihood of being a student.",
        working=[
            r"The smoothed likelihoods of being a student: "
            r"$\frac{<<students_yes>> + 1}{<<yes>> + 2} = <<if_yes:/>>$ for *yes*, and "
            r"$\frac{<<students_no>> + 1}{<<no>> + 2} = <<if_no:/>>$ for *no*",
            r"The score of *yes*: $<<yes>>/<<everyone>> \times <<if_yes:/>> = <<score_yes:/>>$",
            r"The score of *no*: $<<no>>/<<everyone>> \times <<if_no:/>> = <<score_no:/>>$",
            r"The posterior: $P(\text{yes} \mid \text{student}) = "
            r"\dfrac{<<score_yes:/>>}{<<score_yes:/>> + <<score_no:/>>} <<answer:=>>$",
        ],
        mistakes=[
            Mistake(
                Fraction(students_yes, students_yes + students_no),
                "smoothed-or-plain",
                "That is the answer without smoothing.",
            ),
            Mistake(
                score_yes,
                "not-normalised",
                "That is the score of yes. Divide by the total of the scores.",
            ),
            Mistake(
                if_yes / (if_yes + if_no),
                "base-rate",
                "You left out the priors. Each score starts with P(class).",
            ),
            Mistake(
                if_yes,
                "turned-round",
                "That is the likelihood P(student = yes | card = yes). The question asks it the "
                "other way round.",
            ),
            Mistake(
                (yes + 1) * if_yes / ((yes + 1) * if_yes + (no + 1) * if_no),
                "smoothed-or-plain",
                "You smoothed the priors too. Only the likelihoods are smoothed.",
            ),
        ],
        values=locals(),
    )


@exercise("4.10", "One vote alone")
def one_vote():
    vote = "doctors' fee freeze"
    simple = NaiveBayes().fit(train[[vote]], train["party"])
    answer = (simple.predict(test[[vote]]) == test["party"]).mean()

    all_votes = train.drop(columns="party")
    number_of_votes = len(all_votes.columns)
    return Probability(
        answer,
        question=(
            'Fit a new model on `train` that uses only one feature, `"<<vote>>"`. What is its '
            "accuracy on `test`? Guess first how it compares with using all <<number_of_votes>> "
            "votes. To get a DataFrame of one column, use double brackets, as in `train[[name]]`."
        ),
        hint=(
            'Repeat the fitting and the scoring with `train[["<<vote>>"]]` as the '
            "features. The double brackets keep it a DataFrame."
        ),
        reasoning=(
            "Fit on the training rows and score on the test rows. This one vote does better than "
            "all sixteen: many of the others repeat one another, and together they can outvote "
            "it."
        ),
        mistakes=[
            Mistake(
                simple.score(train, train["party"]),
                "unfair-test",
                "That matches the accuracy on the training rows. It must be measured on the "
                "held-out ones.",
            ),
            Mistake(
                NaiveBayes().fit(all_votes, train["party"]).score(test, test["party"]),
                "other-quantity",
                "That is the accuracy of the model with all sixteen votes. Fit a new one.",
            ),
        ],
        values=locals(),
    )
