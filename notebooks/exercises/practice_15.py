"""New problems like those of chapter 15."""

from fractions import Fraction
from itertools import combinations
from types import SimpleNamespace as Story

from course_utils import draw_graph
from course_utils.exercises import Mistake, Quantity, varies
from course_utils.networks.textbook import blocked

from .chapter_15 import (
    FRONT_DOOR,
    RECORDS,
    VALUATION,
    back_door_set,
    causal_effect,
    doing,
    front_door,
    perfect_forecast,
    picnic,
    threshold,
    valuation,
)
from .drawn_graphs import paths
from .drawn_options import shuffled_choice
from .setting import arrows, table

# Every range in this file is (lowest, highest, step). That of a probability is in per cent.
GAMBLES = [
    Story(
        setting=(
            "A farmer can plant early. A frost will come with probability <<rain>>. Planting early "
            "has a utility of <<dry_gain>> if the weather stays mild, and −<<wet_loss>> if a frost comes."
        ),
        expected="What is the expected utility of planting early?",
        informed=(
            "The only other plan is to plant late, which has a utility of <<staying_in>> in any "
            "weather. What is the value of a perfect forecast of the frost, given before the choice?"
        ),
        bad="frost",
        good="mild",
        plans={"risky": "plant early", "safe": "plant late"},
        chance=(10, 45, 5),
    ),
    Story(
        setting=(
            "A company can drill a well. The well will be dry with probability <<rain>>. Drilling has "
            "a utility of <<dry_gain>> if the company finds water, and −<<wet_loss>> if the well is dry."
        ),
        expected="What is the expected utility of drilling?",
        informed=(
            "The only other plan is to sell the land, which has a utility of <<staying_in>> in either "
            "case. What is the value of a survey that says for certain, before the choice, whether "
            "the well would be dry?"
        ),
        bad="dry",
        good="water",
        plans={"risky": "drill", "safe": "sell"},
        chance=(30, 70, 5),
    ),
    Story(
        setting=(
            "A studio can launch a new game. The game will be a failure with probability <<rain>>. "
            "The launch has a utility of <<dry_gain>> if the game is a success, and −<<wet_loss>> if "
            "it is a failure."
        ),
        expected="What is the expected utility of the launch?",
        informed=(
            "The only other plan is to sell the design, which has a utility of <<staying_in>> in "
            "either case. What is the value of knowing for certain, before the choice, whether the "
            "game would be a success?"
        ),
        bad="failure",
        good="success",
        plans={"risky": "launch", "safe": "sell"},
        chance=(25, 65, 5),
    ),
    Story(
        setting=(
            "A driver can take a short road over a mountain. The road is blocked with probability "
            "<<rain>>. Taking it has a utility of <<dry_gain>> if it is clear, and −<<wet_loss>> if "
            "it is blocked."
        ),
        expected="What is the expected utility of taking the short road?",
        informed=(
            "The only other plan is the long road, which has a utility of <<staying_in>> in either "
            "case. What is the value of a report that says for certain, before the choice, whether "
            "the short road is blocked?"
        ),
        bad="blocked",
        good="clear",
        plans={"risky": "short road", "safe": "long road"},
        chance=(10, 45, 5),
    ),
]


def gamble(draw, story):
    return {
        "rain": draw.percent(*story.chance),
        "dry_gain": draw.integer(40, 120, 10),
        "wet_loss": draw.integer(10, 80, 10),
        "bad": story.bad,
    }


@varies("15.1")
def gambles(draw):
    story = draw.choice(GAMBLES)
    problem = picnic(**gamble(draw, story), good=story.good)
    return problem.retold(f"{story.setting} {story.expected}")


@varies("15.4")
def perfect_information(draw):
    story = draw.choice(GAMBLES)
    problem = perfect_forecast(
        **gamble(draw, story), staying_in=draw.integer(5, 35, 5), **story.plans
    )
    draw.require(problem.values["going_out"] != problem.values["staying_in"])
    return problem.retold(f"{story.setting} {story.informed}")


PRECAUTIONS = [
    Story(
        setting="An engineer can *run* a pump as it is, or *repair* it. The pump is *worn* or *sound*.",
        threshold="At what probability that the pump is worn are the two actions equally good?",
        test=(
            "A vibration test reads *high* with probability <<p_first>>, and otherwise *low*. The "
            "pump is worn with probability <<risk_first>> after a high reading, and <<risk_second>> "
            "after a low reading."
        ),
        labels={"idle": "run", "act": "repair", "bad": "worn", "good": "sound"},
        results={"first": "high", "second": "low"},
    ),
    Story(
        setting="A grower can *wait*, or *spray* a field. The field is *infected* or *healthy*.",
        threshold="At what probability that the field is infected are the two actions equally good?",
        test=(
            "A test of the leaves is *positive* with probability <<p_first>>, and otherwise "
            "*negative*. The field is infected with probability <<risk_first>> after a positive "
            "result, and <<risk_second>> after a negative result."
        ),
        labels={"idle": "wait", "act": "spray", "bad": "infected", "good": "healthy"},
        results={"first": "positive", "second": "negative"},
    ),
    Story(
        setting="A bank can *allow* a payment, or *block* it. The payment is *fraudulent* or *honest*.",
        threshold="At what probability that the payment is fraudulent are the two actions equally good?",
        test=(
            "A test of the buyer's address gives *mismatch* with probability <<p_first>>, and "
            "otherwise *match*. The payment is fraudulent with probability <<risk_first>> after a "
            "mismatch, and <<risk_second>> after a match."
        ),
        labels={"idle": "allow", "act": "block", "bad": "fraudulent", "good": "honest"},
        results={"first": "mismatch", "second": "match"},
    ),
    Story(
        setting="A dairy can *sell* a batch of cheese, or *recall* it. The batch is *spoiled* or *fresh*.",
        threshold="At what probability that the batch is spoiled are the two actions equally good?",
        test=(
            "A test of one sample gives *sour* with probability <<p_first>>, and otherwise *normal*. "
            "The batch is spoiled with probability <<risk_first>> after a sour sample, and "
            "<<risk_second>> after a normal sample."
        ),
        labels={"idle": "sell", "act": "recall", "bad": "spoiled", "good": "fresh"},
        results={"first": "sour", "second": "normal"},
    ),
]


def precaution(draw):
    """A story, its costs, and the opening of a question, which has the table of utilities."""
    story = draw.choice(PRECAUTIONS)
    treat_well = draw.integer(10, 30, 5)
    treat_ill, wait_ill = treat_well + draw.integer(10, 30, 5), draw.integer(80, 200, 10)
    labels = story.labels
    rows = [[labels["idle"], f"−{wait_ill}", 0], [labels["act"], f"−{treat_ill}", f"−{treat_well}"]]
    opening = (
        f"{story.setting} Each cell of the table is the utility of one action in one state.\n\n"
        f"{table(['Action', labels['bad'], labels['good']], rows)}\n\n"
    )
    return story, {"wait_ill": wait_ill, "treat_ill": treat_ill, "treat_well": treat_well}, opening


@varies("15.2")
def thresholds(draw):
    story, costs, opening = precaution(draw)
    return threshold(**costs, **story.labels).retold(
        opening + story.threshold,
        reasoning="At the threshold, the two actions have the same expected utility.",
    )


@varies("15.5")
def imperfect_tests(draw):
    story, costs, opening = precaution(draw)
    chances = draw.percent(10, 40, 10), draw.percent(40, 80, 10), draw.percent(2, 10, 2)
    found = Story(**valuation(*chances, **costs))
    # Each result leads to its own action, and there is no tie without a result.
    draw.require(found.act_first > found.wait_first and found.wait_second > found.act_second)
    draw.require(found.wait_now != found.act_now)
    waits = found.wait_now > found.act_now
    gain = found.act_first - found.wait_first if waits else found.wait_second - found.act_second
    return Quantity(
        found.value,
        question=(
            opening
            + story.test
            + " The test costs nothing, and its result comes before the choice. "
            "What is the value of the test's information?"
        ),
        hint=(
            "Find the best expected utility after each result, and weight those by the results' "
            "probabilities. Compare that with the best expected utility without the test."
        ),
        reasoning=(
            "With the test, you choose separately for each result. The test's value is the gain "
            "from doing so."
        ),
        working=VALUATION,
        mistakes=[
            Mistake(
                found.knowing,
                "information",
                "That is the expected utility with the test. Take away the best expected utility "
                "without the test.",
            ),
            Mistake(
                found.knowing - min(found.wait_now, found.act_now),
                "information",
                "Compare with the best action without the test. You took the worse action.",
            ),
            Mistake(
                gain,
                "unweighted",
                "That is the gain after the result that changes your action. The test does not "
                "always give that result.",
            ),
            Mistake(
                -found.prior * found.treat_ill - found.not_knowing,
                "information",
                "That is the value of knowing the state for certain. This test leaves some doubt.",
            ),
        ],
        values=vars(found) | story.labels | story.results,
    )


# The ranges for X and Y are with Z true and then with Z false. `effect` is what X adds to P(Y).
CONFOUNDED = [
    Story(
        setting=(
            "At a college, $Z$ says that a student is well prepared. $X$ says that the student attends "
            "extra classes. $Y$ says that the student passes."
        ),
        z=(55, 80, 5),
        x=[(10, 30, 10), (60, 80, 10)],
        y_without_x=[(60, 75, 5), (20, 40, 5)],
        effect=(10, 20, 5),
    ),
    Story(
        setting=(
            "In a shop, $Z$ says that a visitor is a regular customer. $X$ says that the visitor gets a "
            "coupon. $Y$ says that the visitor buys something."
        ),
        z=(20, 40, 5),
        x=[(60, 90, 10), (10, 30, 10)],
        y_without_x=[(50, 70, 5), (10, 25, 5)],
        effect=(5, 20, 5),
    ),
    Story(
        setting=(
            "On a farm, $Z$ says that a field has poor soil. $X$ says that the field gets fertiliser. "
            "$Y$ says that its harvest is good."
        ),
        z=(25, 45, 5),
        x=[(70, 90, 10), (20, 40, 10)],
        y_without_x=[(10, 30, 5), (55, 70, 5)],
        effect=(10, 25, 5),
    ),
    Story(
        setting=(
            "In a factory, $Z$ says that a machine is old. $X$ says that the machine is serviced every "
            "month. $Y$ says that it runs for a year without a fault."
        ),
        z=(20, 45, 5),
        x=[(60, 90, 10), (10, 40, 10)],
        y_without_x=[(15, 35, 5), (60, 75, 5)],
        effect=(10, 20, 5),
    ),
]
TRIANGLE = [
    (0.7, 0),
    (0, 1),
    (1.4, 1),
]  # The places of the third variable, the cause and the effect.


@varies("15.7")
def interventions(draw):
    story = draw.choice(CONFOUNDED)
    p_z = draw.percent(*story.z)
    x_true = [draw.percent(*ends) for ends in story.x]
    y_given = {"false": [draw.percent(*ends) for ends in story.y_without_x]}
    y_given["true"] = [chance + draw.percent(*story.effect) for chance in y_given["false"]]
    forced = draw.choice(["true", "false"])
    x_forced = [chance if forced == "true" else 1 - chance for chance in x_true]
    problem = doing(
        p_z=p_z,
        x_if_z=x_forced[0],
        x_if_not_z=x_forced[1],
        y_if_z=y_given[forced][0],
        y_if_not_z=y_given[forced][1],
        forced=forced,
    )
    header = [
        "$z$",
        "$P(z)$",
        r"$P(X = \text{true} \mid z)$",
        r"$P(Y = \text{true} \mid X = \text{true}, z)$",
        r"$P(Y = \text{true} \mid X = \text{false}, z)$",
    ]
    rows = zip(
        ["true", "false"], [p_z, 1 - p_z], x_true, y_given["true"], y_given["false"], strict=True
    )
    graph = {"Z": [], "X": ["Z"], "Y": ["Z", "X"]}
    return problem.retold(
        story.setting
        + " The arrows of the network are the true causes: <<links>>. There is no other "
        "common cause. The table has a row for each state $z$ of $Z$.\n\n<<chances>>\n\n"
        r"What is $P(Y = \text{true} \mid \text{do}(X = \text{<<forced>>}))$?",
        {"links": arrows(graph), "chances": table(header, rows)},
        picture=lambda: draw_graph(graph, places=dict(zip(graph, TRIANGLE, strict=True))),
    )


# Each study has its third variable, its cause and its effect.
STUDIES = {
    "confounder": [
        (
            "A hospital records each patient's *age*, whether the patient had *surgery*, and the "
            "patient's *recovery*.",
            ["age", "surgery", "recovery"],
        ),
        (
            "A city records each day's *weather*, whether its buses ran with a *discount*, and the "
            "number of *passengers*.",
            ["weather", "discount", "passengers"],
        ),
        (
            "A farm records each field's *soil*, whether the field got *irrigation*, and its *harvest*.",
            ["soil", "irrigation", "harvest"],
        ),
        (
            "A firm records each worker's *experience*, whether the worker got *training*, and the "
            "worker's *output*.",
            ["experience", "training", "output"],
        ),
    ],
    "mediator": [
        (
            "A clinic records each patient's *weight*, whether the patient followed a *diet*, and "
            "the patient's *health*.",
            ["weight", "diet", "health"],
        ),
        (
            "A town records the *speed* of the traffic on each road, whether the road has a "
            "*camera*, and the number of *accidents*.",
            ["speed", "camera", "accidents"],
        ),
        (
            "A school records each pupil's *attendance*, whether the pupil got a free *breakfast*, "
            "and the pupil's *marks*.",
            ["attendance", "breakfast", "marks"],
        ),
        (
            "A shop records each day's number of *visitors*, whether it showed an *advertisement*, "
            "and its *sales*.",
            ["visitors", "advertisement", "sales"],
        ),
    ],
}
ROLES = {
    "confounder": Story(
        other="mediator",
        adjust=True,
        misnamed=(
            'A mediator lies on the way from "<<cause>>" to "<<effect>>". See which way the arrow '
            'between "<<cause>>" and "<<third>>" points.'
        ),
        mishandled=(
            'A confounder opens a second path between "<<cause>>" and "<<effect>>". What does '
            "that path do to a comparison that ignores it?"
        ),
        working=[
            "The role of *<<third>>*: it is a cause of both *<<cause>>* and *<<effect>>*, so it is a "
            "confounder.",
            r"So adjust for it. With $x$ for *<<cause>>*, $y$ for *<<effect>>* and $z$ for "
            r"*<<third>>*: $P(y \mid \text{do}(x)) = \sum_z P(z) \, P(y \mid x, z)$",
        ],
    ),
    "mediator": Story(
        other="confounder",
        adjust=False,
        misnamed=(
            'A confounder is a cause of both "<<cause>>" and "<<effect>>". See which way the arrow '
            'between "<<cause>>" and "<<third>>" points.'
        ),
        mishandled=(
            "Part of the effect passes through a mediator. What happens to that part if the "
            "mediator is held fixed?"
        ),
        working=[
            "The role of *<<third>>*: it lies on the way from *<<cause>>* to *<<effect>>*, so it is a "
            "mediator.",
            r"So do not adjust. No arrow comes into *<<cause>>*. With $x$ for *<<cause>>* and $y$ "
            r"for *<<effect>>*: $P(y \mid \text{do}(x)) = P(y \mid x)$",
        ],
    ),
}
ADVICE = {
    ("confounder", True): "Adjust for *<<third>>*, because it is a confounder.",
    ("confounder", False): "Do not adjust for *<<third>>*, because it is a confounder.",
    ("mediator", True): "Adjust for *<<third>>*, because it is a mediator.",
    ("mediator", False): "Do not adjust for *<<third>>*, because it is a mediator.",
}


@varies("15.9")
def adjust_or_not(draw):
    name = draw.choice(list(ROLES))
    role, (setting, names) = ROLES[name], draw.choice(STUDIES[name])
    third, cause, effect = names
    graph = {third: [], cause: [], effect: [cause, third]}
    graph |= {cause: [third]} if role.adjust else {third: [cause]}
    links = arrows(graph)
    wrong = {
        (name, not role.adjust): role.mishandled,
        (role.other, not role.adjust): role.misnamed,
        (role.other, role.adjust): "That advice does not follow from that reason. " + role.misnamed,
    }
    return shuffled_choice(
        draw,
        ADVICE[name, role.adjust],
        [Mistake(ADVICE[option], "adjusting", feedback) for option, feedback in wrong.items()],
        question=(
            "<<setting>> Assume that these arrows are the true causes: <<links>>. There is no other "
            "common cause. You want the total effect of *<<cause>>* on *<<effect>>*. What should you "
            "do, and why?"
        ),
        hint=(
            'Is "<<third>>" a cause of "<<cause>>", or a step on the way from "<<cause>>" to '
            '"<<effect>>"?'
        ),
        reasoning=(
            "For the total effect, adjust for a common cause. Do not adjust for a variable through "
            "which the effect passes."
        ),
        working=role.working,
        picture=lambda: draw_graph(graph, places=dict(zip(names, TRIANGLE, strict=True))),
        values=locals(),
    )


# In each, the second group does worse, and gets X more often.
GROUPS = [
    (
        "In a garden's records, $X$ says that a plant got compost, and $Y$ says that it flowered. ",
        ["sunny", "shaded"],
    ),
    (
        "In a school's records, $X$ says that a pupil had a tutor, and $Y$ says that the pupil passed. ",
        ["strong", "weak"],
    ),
    (
        "In a depot's records, $X$ says that a bus got new tyres, and $Y$ says that it had no breakdown. ",
        ["town", "mountain"],
    ),
    (
        "In a bank's records, $X$ says that a borrower got a reminder, and $Y$ says that the "
        "loan was repaid. ",
        ["secure", "risky"],
    ),
]


@varies("15.10")
def causal_effects(draw):
    setting, groups = draw.choice(GROUPS)
    first_size = draw.choice([120, 160, 240, 280])
    few, others = draw.integer(20, 40, 20), draw.integer(20, 40, 20)
    sizes = [(few, first_size - few), (400 - first_size - others, others)]
    treated, untreated = {}, {}
    for group, (with_x, without_x), ends in zip(groups, sizes, [(55, 70), (15, 40)], strict=True):
        rate = draw.percent(*ends, 5)
        untreated[group] = (without_x, int(without_x * rate))
        treated[group] = (with_x, int(with_x * (rate + draw.percent(5, 25, 5))))
    return causal_effect(treated=treated, untreated=untreated).retold(setting + RECORDS)


# Each pair is an arrow. Every shape also gets X → m → Y, and then its small letters are renamed.
BACK_DOORS = [
    "ad dX ac bc bY cX cY",
    "aX ab bY cX cd dY",
    "aX ac bc bY dX dY",
    "aX ac cY bX dX dY",
    "ab bX aY cX dc dY",
]
CAUSAL_GRAPHS = [
    "A causal graph has these arrows: <<links>>. Which set satisfies the back-door criterion "
    "for the effect of X on Y?",
    "You want the effect of a treatment X on an outcome Y. The true causes are these arrows: "
    "<<links>>. Which set satisfies the back-door criterion?",
    "A study records every variable of the causal graph with these arrows: <<links>>. By the "
    "back-door criterion, for which set should it adjust to find the effect of X on Y?",
]


@varies("15.11")
def back_door_sets(draw):
    names = dict(zip("abcdm", draw.shuffled("ABCDE"), strict=True))
    shape = f"{draw.choice(BACK_DOORS)} Xm mY".translate(str.maketrans(names)).split()
    graph = {name: sorted(parent for parent, child in shape if child == name) for name in "ABCDEXY"}
    back_doors = [path for path in paths(graph, "X", "Y") if path[1] in graph["X"]]
    pairs = draw.shuffled(list(combinations([names[role] for role in "abcd"], 2)))
    valid = [pair for pair in pairs if all(blocked(graph, path, pair) for path in back_doors)]
    invalid = [pair for pair in pairs if pair not in valid]
    sets = [valid[0], *invalid[:2], (draw.choice(valid[-1]), names["m"])]
    return back_door_set(graph=graph, sets=draw.shuffled(sets)).retold(
        draw.choice(CAUSAL_GRAPHS), picture=lambda: draw_graph(graph, sideways=True)
    )


MEDIATED = [
    "X says that a customer installs an app, M says that the customer sees an offer, and Y says "
    "that the customer buys. ",
    "X says that a farmer keeps bees, M says that the trees are well pollinated, and Y says "
    "that the harvest is large. ",
    "X says that a patient gets a prescription, M says that the patient takes the medicine, and "
    "Y says that the patient recovers. ",
    "X says that a worker registers for training, M says that the worker gains a skill, and Y "
    "says that the worker is promoted. ",
]


@varies("15.13")
def front_doors(draw):
    low, with_m = draw.percent(10, 30, 10), draw.percent(50, 60, 10)
    problem = front_door(
        p_x=draw.choice([20, 30, 40, 60, 70]) * Fraction(1, 100),
        m_if_x=draw.percent(60, 90, 10),
        m_if_not_x=draw.percent(10, 30, 10),
        y_if_m=(with_m + draw.percent(10, 30, 10), with_m),
        y_if_not_m=(low + draw.percent(10, 20, 10), low),
    )
    return problem.retold(draw.choice(MEDIATED) + FRONT_DOOR)
