"""New problems like those of chapter 16."""

from fractions import Fraction
from types import SimpleNamespace as Story

from course_utils.exercises import varies
from course_utils.formatting import sentences

from . import chapter_16 as book
from .setting import table

# Every part is one or more whole sentences. Counts are at least 2, so the plurals hold.
TRIALS = [
    Story(
        rate=(
            r"An archer hits the target with probability $\theta$ on each shot. Given $\theta$, the "
            "shots are independent."
        ),
        data="The archer takes <<n>> shots, and <<k>> of them hit the target.",
        future="What is the probability that exactly <<j>> of the next <<m>> shots hit the target?",
        waits=(
            "In each of <<successes:word>> rounds, the archer shoots until the first hit. The "
            "numbers of shots, including the hit, are <<listed>>."
        ),
    ),
    Story(
        rate=(
            r"A bottle cap lands open side up with probability $\theta$ on each throw. Given "
            r"$\theta$, the throws are independent."
        ),
        data="In <<n>> throws, the cap lands open side up <<k>> times.",
        future=(
            "What is the probability that the cap lands open side up in exactly <<j>> of the next "
            "<<m>> throws?"
        ),
        waits=(
            "Each of <<successes:word>> players throws the cap until it lands open side up. The "
            "numbers of throws, including the last throw, are <<listed>>."
        ),
    ),
    Story(
        rate=(
            r"Each message on a weak radio link arrives with probability $\theta$. Given $\theta$, "
            "the messages arrive independently."
        ),
        data="Of <<n>> messages that are sent, <<k>> arrive.",
        future="What is the probability that exactly <<j>> of the next <<m>> messages arrive?",
        waits=(
            "On each of <<successes:word>> days, a ship sends messages until one arrives. The "
            "numbers sent, including the message that arrives, are <<listed>>."
        ),
    ),
    Story(
        rate=(
            r"A robot picks up a cup with probability $\theta$ on each attempt. Given $\theta$, the "
            "attempts are independent."
        ),
        data="The robot makes <<n>> attempts, and <<k>> of them succeed.",
        future="What is the probability that exactly <<j>> of the next <<m>> attempts succeed?",
        waits=(
            "In each of <<successes:word>> tests, the robot tries until it succeeds. The numbers of "
            "attempts, including the successful attempt, are <<listed>>."
        ),
    ),
    Story(
        rate=(
            r"Each stone from a mine contains copper with probability $\theta$. Given $\theta$, the "
            "stones are independent."
        ),
        data="A geologist tests <<n>> stones, and finds copper in <<k>> of them.",
        future="What is the probability that exactly <<j>> of the next <<m>> stones contain copper?",
        waits=(
            "Each of <<successes:word>> students tests stones until one contains copper. The numbers "
            "of stones, including the stone with copper, are <<listed>>."
        ),
    ),
]
BETA_PRIOR = r"The prior of $\theta$ is Beta(<<a>>, <<b>>)."

QUANTITIES = [
    "A garage sells $X$ cars in a day.",
    "A customer at a bakery buys $X$ loaves.",
    "A nest of one kind of bird holds $X$ eggs.",
    "A player scores $X$ points in one turn of a game.",
]

NUMBERED = [
    "The buses of a town are numbered from 1 to $N$. On two days you see a bus.",
    "The boats in a harbour are numbered from 1 to $N$. On two days you see a boat leave.",
    "A bag holds tickets numbered from 1 to $N$. You draw a ticket, put it back, and draw again.",
    "A library's laptops are numbered from 1 to $N$. On two visits you borrow a laptop.",
]

COMPARISONS = [
    r"Visitors complete form A at the rate $\theta_A$, and form B at the rate $\theta_B$.",
    r"Medicine A cures patients at the rate $\theta_A$, and medicine B at the rate $\theta_B$.",
    r"People answer letter A at the rate $\theta_A$, and letter B at the rate $\theta_B$.",
    r"Young trees survive at the rate $\theta_A$ in soil A, and at the rate $\theta_B$ in soil B.",
]

OUTCOMES = [
    Story(
        setting="Each customer at a stall orders tea, coffee or juice.",
        outcomes=("tea", "coffee", "juice"),
        question="What is the probability that the next customer orders <<result>>?",
    ),
    Story(
        setting="Each flower from a packet of seeds is red, pink or white.",
        outcomes=("red", "pink", "white"),
        question="What is the probability that the next flower is <<result>>?",
    ),
    Story(
        setting="Each parcel from a shop arrives early, on time or late.",
        outcomes=("early", "on time", "late"),
        question="What is the probability that the next parcel arrives <<result>>?",
    ),
    Story(
        setting="Each car at a junction goes left, straight on or right.",
        outcomes=("left", "straight on", "right"),
        question="What is the probability that the next car goes <<result>>?",
    ),
]

FEATURES = [
    "A classifier is trained on <<n>> poisonous mushrooms, and <<count>> of them have a white cap. "
    r"It needs $P(\text{white} \mid \text{poisonous})$.",
    "A bank's training data has <<n>> unpaid loans, and <<count>> of them were for a car. Its "
    r"classifier needs $P(\text{car} \mid \text{unpaid})$.",
    "An airline's training data has <<n>> delayed flights, and <<count>> of them left in the "
    r"morning. Its classifier needs $P(\text{morning} \mid \text{delayed})$.",
    "A clinic's training data has <<n>> patients with flu, and <<count>> of them had a mild fever. "
    r"Its classifier needs $P(\text{mild} \mid \text{flu})$.",
]


def _tenths(draw):
    """Three probabilities that add up to 1."""
    low, high = sorted(draw.shuffled(range(1, 10))[:2])
    return [Fraction(part, 10) for part in (low, high - low, 10 - high)]


def _rates(draw):
    return sorted(Fraction(tenths, 10) for tenths in draw.shuffled(range(1, 10))[:3])


def _counts(draw, fewest, most):
    """At least two successes, and at least one failure."""
    n = draw.integer(fewest, most)
    return {"k": draw.integer(2, n - 1), "n": n}


@varies("16.1")
def other_variances(draw):
    values, chances = sorted(draw.shuffled(range(7))[:3]), _tenths(draw)
    question = (
        "The table gives each possible value of $X$, and its probability.\n\n<<rows>>\n\n"
        "What is the variance of $X$?"
    )
    return book.prize(distribution=dict(zip(values, chances, strict=True))).retold(
        sentences(draw.choice(QUANTITIES), question),
        {"rows": table(["$x$", *values], [["$P(X = x)$", *chances]])},
    )


@varies("16.2")
def other_binomials(draw):
    story, counts = draw.choice(TRIALS), _counts(draw, 4, 7)
    return book.exactly(theta=draw.percent(10, 90, 10), **counts).retold(
        sentences(story.rate, r"It is known that $\theta = <<theta>>$.", story.future),
        {"j": counts["k"], "m": counts["n"]},
    )


@varies("16.3")
def other_grids(draw):
    story, prior = draw.choice(TRIALS), dict(zip(_rates(draw), _tenths(draw), strict=True))
    problem = book.three_rates(prior=prior, place=draw.integer(0, 2), **_counts(draw, 3, 5))
    draw.require(problem.answer > 0.03)
    grid = (
        r"The value of $\theta$ is <<t1>>, <<t2>> or <<t3>>, with prior probabilities <<p1>>, "
        "<<p2>> and <<p3>>, in that order."
    )
    asked = r"What is the posterior probability that $\theta = <<asked>>$?"
    return problem.retold(sentences(story.rate, grid, story.data, asked))


@varies("16.5")
def other_fleets(draw):
    sizes = sorted(draw.shuffled(range(10, 101, 10))[:3])
    seen = draw.shuffled([draw.integer(1, sizes[0]), draw.integer(sizes[0] + 1, sizes[1])])
    question = (
        "Each time, every number from 1 to $N$ is equally probable, independently of the other "
        "time. The numbers are <<first>> and <<second>>. Beforehand, you knew that $N$ was "
        "<<small>>, <<middle>> or <<large>>, with equal probability. What is the posterior "
        "probability that $N = <<asked>>$?"
    )
    problem = book.fleet(sizes=sizes, seen=seen, place=draw.integer(1, 2))
    return problem.retold(sentences(draw.choice(NUMBERED), question))


@varies("16.7")
def other_strengths(draw):
    story = draw.choice(TRIALS)
    mean, strength = draw.percent(10, 90, 10), draw.choice([10, 20, 30, 40])
    problem = book.mean_and_strength(mean=mean, strength=strength, **_counts(draw, 8, 40))
    prior = (
        r"The prior of $\theta$ is Beta($a$, $b$), with mean <<mean>> and strength "
        "$a + b = <<strength>>$."
    )
    asked = r"What is the posterior mean of $\theta$?"
    return problem.retold(sentences(story.rate, prior, story.data, asked))


@varies("16.10")
def other_modes(draw):
    story = draw.choice(TRIALS)
    problem = book.highest_point(a=draw.integer(2, 6), b=draw.integer(2, 6), **_counts(draw, 4, 12))
    asked = r"What is the maximum a posteriori (MAP) estimate of $\theta$?"
    return problem.retold(sentences(story.rate, BETA_PRIOR, story.data, asked))


@varies("16.11")
def other_waits(draw):
    story, waits = draw.choice(TRIALS), [draw.integer(1, 9) for _ in range(draw.integer(4, 5))]
    draw.require(max(waits) > 1)
    asked = r"What is the maximum likelihood estimate of $\theta$?"
    return book.until_success(waits=waits).retold(sentences(story.rate, story.waits, asked))


@varies("16.12")
def other_predictions(draw):
    story, future = draw.choice(TRIALS), _counts(draw, 3, 4)
    problem = book.several_to_come(
        a=draw.integer(1, 4),
        b=draw.integer(1, 4),
        m=future["n"],
        j=future["k"],
        **_counts(draw, 3, 8),
    )
    return problem.retold(sentences(story.rate, BETA_PRIOR, story.data, story.future))


@varies("16.13")
def other_comparisons(draw):
    rates, for_a, for_b = _rates(draw), _tenths(draw), _tenths(draw)
    question = (
        "Each rate has three possible values, shown at the top of the table. Each row gives "
        "the posterior probabilities of one rate.\n\n<<rows>>\n\nThe two rates are independent. "
        r"What is the probability that $\theta_B$ is greater than $\theta_A$?"
    )
    rows = table(["Value", *rates], [[r"$\theta_A$", *for_a], [r"$\theta_B$", *for_b]])
    problem = book.two_versions(rates=rates, for_a=for_a, for_b=for_b)
    return problem.retold(sentences(draw.choice(COMPARISONS), question), {"rows": rows})


@varies("16.14")
def other_bayes_factors(draw):
    story = draw.choice(TRIALS)
    problem = book.fixed_or_free(theta=draw.percent(20, 80, 10), **_counts(draw, 4, 7))
    draw.require(problem.answer < 50)
    asked = (
        r"Hypothesis $H_0$ says that $\theta = <<theta>>$. Hypothesis $H_1$ gives $\theta$ a uniform "
        "prior from 0 to 1. What is the Bayes factor for $H_1$ against $H_0$?"
    )
    return problem.retold(sentences(story.rate, story.data, asked))


@varies("16.15")
def other_outcomes(draw):
    story = draw.choice(OUTCOMES)
    problem = book.three_outcomes(
        prior=[draw.integer(1, 5) for _ in story.outcomes],
        counts=[draw.integer(1, 12) for _ in story.outcomes],
        outcomes=story.outcomes,
        result=draw.choice(story.outcomes),
    )
    data = (
        "The outcomes are independent, given their three probabilities. In the same order, those "
        "probabilities have the prior Dirichlet(<<a1>>, <<a2>>, <<a3>>), and the counts so far are "
        "<<n1>>, <<n2>> and <<n3>>."
    )
    return problem.retold(sentences(story.setting, data, story.question))


@varies("16.16")
def other_m_estimates(draw):
    counts = _counts(draw, 6, 20)
    problem = book.m_estimate(
        count=counts["k"], n=counts["n"], p=draw.percent(10, 50, 5), m=draw.integer(2, 10)
    )
    asked = (
        "What is the m-estimate of this probability, with the prior estimate $p = <<p>>$ and the "
        "equivalent sample size $m = <<m>>$?"
    )
    return problem.retold(sentences(draw.choice(FEATURES), asked))
