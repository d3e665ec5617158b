"""New problems like those of chapter 18."""

from fractions import Fraction
from itertools import product

from course_utils.exercises import varies
from course_utils.formatting import sentences

from .chapter_18 import (
    aode,
    covariance,
    lda,
    link_weight,
    logistic,
    mahalanobis,
    percentile_width,
    tan_size,
    two_parents,
    weight_from_table,
)

# The labels are the class, and then three features that each make the class more probable.
FINDINGS = [
    {
        "setting": "A pump is *faulty* or not. It may be *hot*, it may be *noisy*, and it may be "
        "*leaking*. Each variable is yes or no.",
        "labels": ("faulty", "hot", "noisy", "leaking"),
    },
    {
        "setting": "A patient has *flu* or not. The patient may have a *fever*, a *cough* and a "
        "*headache*. Each variable is yes or no.",
        "labels": ("flu", "fever", "cough", "headache"),
    },
    {
        "setting": "A card payment is a *fraud* or not. It may be *large*, it may be *foreign*, and "
        "it may be made *online*. Each variable is yes or no.",
        "labels": ("fraud", "large", "foreign", "online"),
    },
    {
        "setting": "A melon is *ripe* or not. It may be *soft*, it may be *yellow*, and it may be "
        "*fragrant*. Each variable is yes or no.",
        "labels": ("ripe", "soft", "yellow", "fragrant"),
    },
]


@varies("18.1")
def second_parents(draw):
    return two_parents(
        prior=draw.percent(10, 40, 10),
        first=(draw.percent(50, 90, 10), draw.percent(10, 40, 10)),
        after_yes=(draw.percent(70, 90, 10), draw.percent(50, 60, 10)),
        after_no=(draw.percent(30, 60, 10), draw.percent(10, 20, 10)),
        **draw.choice(FINDINGS),
    )


@varies("18.2")
def link_weights(draw):
    yes = [[draw.integer(8, 16), draw.integer(1, 4)], [draw.integer(1, 4), draw.integer(3, 7)]]
    no = [[draw.integer(3, 7), draw.integer(1, 4)], [draw.integer(2, 5), draw.integer(12, 24)]]
    return link_weight(yes=yes, no=no, **draw.choice(FINDINGS))


SIZES = [
    "A library sorts books into <<classes:word>> subjects, from <<features>> features.",
    "A botanist tells <<classes:word>> species apart by <<features>> features of their leaves.",
    "A garage chooses among <<classes:word>> faults, from <<features>> features of an engine.",
    "A museum assigns pots to <<classes:word>> periods, from <<features>> features.",
]


@varies("18.3")
def sizes_of_tan(draw):
    problem = tan_size(
        classes=draw.integer(2, 6), features=draw.integer(4, 15), states=draw.integer(2, 5)
    )
    return problem.retold(
        draw.choice(SIZES) + " Each feature has <<states:word>> states. The classifier is "
        "tree-augmented naive Bayes (TAN). How many free numbers (independent parameters) do all "
        "its tables have, including the prior?"
    )


def summary_counts(draw, all_three, none):
    """The counts that AODE needs, from a drawn count for each combination of three features."""
    cells = {"".join(key): draw.integer(1, 4) for key in product(["a", ""], ["b", ""], ["c", ""])}
    cells |= {"abc": all_three, "": none}
    keys = ["a", "b", "c", "ab", "ac", "bc"]
    counts = {key: sum(n for has, n in cells.items() if set(key) <= set(has)) for key in keys}
    return counts | {"all": sum(cells.values())}


@varies("18.4")
def averaged_classifiers(draw):
    yes = summary_counts(draw, all_three=draw.integer(6, 14), none=draw.integer(1, 4))
    no = summary_counts(draw, all_three=draw.integer(2, 6), none=draw.integer(20, 40))
    return aode(yes=yes, no=no, **draw.choice(FINDINGS))


# Each story has the direction in which its two features go together.
PAIRS = [
    ("For five seedlings, the pairs (days of growth, height in centimetres) are $<<listed>>$.", 1),
    ("For five used bicycles, the pairs (age in years, mark for condition) are $<<listed>>$.", -1),
    (
        "For five deliveries, the pairs (distance in kilometres, number of stops) are $<<listed>>$.",
        1,
    ),
    ("For five winter days, the pairs (hours of sunshine, hours of heating) are $<<listed>>$.", -1),
]


@varies("18.5")
def covariances(draw):
    story, direction = draw.choice(PAIRS)
    first, second = ([draw.integer(-3, 3) for _ in range(4)] for _ in range(2))
    for differences in (first, second):
        differences.append(-sum(differences))
    total = sum(a * b for a, b in zip(first, second, strict=True))
    draw.require(max(map(abs, first + second)) <= 4 and abs(total) >= 4)
    sign = direction if total > 0 else -direction
    mean_first, mean_second = draw.integer(5, 7), draw.integer(5, 9)
    problem = covariance(
        first=[mean_first + d for d in first], second=[mean_second + sign * d for d in second]
    )
    return problem.retold(
        story + " What is the covariance of the two features? Divide by the number of cases."
    )


# The two measurements, and then what class 0 and class 1 are.
MEASURED = [
    (
        "A leaf is described by its length and its width, in centimetres.",
        "The leaves come from two species, called class 0 and class 1.",
    ),
    (
        "A shell is described by its height and its width, in millimetres.",
        "The shells come from two beaches, called class 0 and class 1.",
    ),
    (
        "A water sample is described by the levels of two minerals.",
        "The samples come from two springs, called class 0 and class 1.",
    ),
    (
        "A motor is described by its noise level and its vibration level.",
        "The motors have two designs, called class 0 and class 1.",
    ),
]


@varies("18.6")
def unusual_cases(draw):
    a, b, c = draw.integer(2, 6), draw.integer(2, 6), draw.choice([-2, -1, 1, 2, 3])
    draw.require(a * b > c**2 + 1)
    mean = draw.integer(10, 16), draw.integer(6, 9)
    case = [centre + draw.choice([-3, -2, -1, 1, 2, 3]) for centre in mean]
    return mahalanobis(mean=mean, spread=((a, c), (c, b)), case=case).retold(
        draw.choice(MEASURED)[0]
        + r" The pair is Gaussian, with the mean $\boldsymbol\mu = <<mu>>$ and "
        r"the covariance matrix $\Sigma = <<sigma>>$. What is the squared Mahalanobis distance of "
        "the case $<<x>>$ from the mean?"
    )


# Their determinants are 1, 2, 4 or 5, so the weights are short decimals.
MATRICES = [
    (2, 1, 1),
    (1, 2, 1),
    (3, 1, 1),
    (1, 3, 1),
    (2, 3, 2),
    (3, 2, 2),
    (4, 2, 2),
    (2, 3, 1),
    (3, 3, 2),
]


@varies("18.7")
def shared_covariances(draw):
    a, b, c = draw.choice(MATRICES)
    c *= draw.choice([1, 1, -1])
    mean_0 = draw.integer(6, 9), draw.integer(4, 6)
    mean_1 = mean_0[0] + draw.integer(1, 4), mean_0[1] + draw.choice([-2, -1, 1, 2])
    case = [centre + draw.integer(-1, 3) for centre in mean_0]
    prior = draw.choice([1, 2, 3, 4, 6, 7, 8]) * Fraction(1, 10)
    problem = lda(mean_0=mean_0, mean_1=mean_1, spread=((a, c), (c, b)), prior=prior, case=case)
    # Near 0, rounding the bias would change the answer's first digits.
    draw.require(0.5 < abs(problem.answer) < 6)
    return problem.retold(sentences(*draw.choice(MEASURED), problem.question))


@varies("18.9")
def weights_from_tables(draw):
    p, q = draw.percent(45, 90, 5), draw.percent(5, 35, 5)
    return weight_from_table(p=p, q=q, **draw.choice(FINDINGS))


REGRESSIONS = [
    "A logistic regression predicts whether a parcel is late, from its $x_1$ stops and the driver's "
    "$x_2$ years of experience. A parcel has <<x1>> stops, and its driver has <<x2>> years of experience. "
    "What is the probability that this parcel is late?",
    "A logistic regression predicts whether a seed sprouts, from $x_1$ warm days and $x_2$ years in "
    "storage. A seed has had <<x1>> warm days, after <<x2>> years in storage. "
    "What is the probability that this seed sprouts?",
    "A logistic regression predicts whether a machine fails, from its age of $x_1$ years and its $x_2$ "
    "inspections. A machine is <<x1>> years old, and has had <<x2>> inspections. "
    "What is the probability that this machine fails?",
    "A logistic regression predicts whether a customer returns, from $x_1$ earlier orders and $x_2$ "
    "complaints. A customer has made <<x1>> orders and <<x2>> complaints. "
    "What is the probability that this customer returns?",
]


@varies("18.10")
def regressions(draw):
    problem = logistic(
        bias=-draw.percent(50, 250, 50),
        weights=(draw.percent(20, 80, 10), -draw.percent(20, 70, 10)),
        case=(draw.integer(3, 9), draw.integer(2, 5)),
    )
    draw.require(0.3 < abs(problem.values["z"]) < 3)
    return problem.retold(
        draw.choice(REGRESSIONS)
        + " Use the bias $b = <<bias>>$, and the weights $w_1 = <<w1>>$ and $w_2 = <<w2>>$."
    )


RESAMPLED = [
    "A clinic estimates the percentage of its patients who recover.",
    "A farm estimates the percentage of its seeds that sprout.",
    "A college estimates the percentage of its students who live at home.",
    "A shop estimates the percentage of its customers who return.",
]


@varies("18.13")
def percentile_intervals(draw):
    answers = [draw.integer(15, 35)]
    for place in range(19):
        answers.append(
            answers[-1] + (draw.integer(0, 2) if 4 <= place < 15 else draw.integer(1, 5))
        )
    return percentile_width(answers=answers, level=draw.percent(70, 90, 10)).retold(
        draw.choice(RESAMPLED)
        + " It repeats the calculation on <<n>> bootstrap resamples. In order, "
        "the results are: <<listed>>. Find the <<level:%>> percentile interval, as the range of the "
        "results that remain when both ends are removed. How many percentage points wide is it?"
    )
