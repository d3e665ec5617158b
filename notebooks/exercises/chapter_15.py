"""Decisions and causes."""

from fractions import Fraction

from course_utils import Table, load_cardiovascular, value_of_information
from course_utils.exercises import Choice, Function, Mistake, Probability, Quantity, exercise
from course_utils.networks.textbook import blocked

from .drawn_graphs import commas, descendants, path_text, paths
from .setting import arrows, table

heart = load_cardiovascular()
# The chapter's table, under the chapter's name: in the notebook, a solution reads the original.
utility = Table({"action": ["wait", "treat"], "disease": ["yes", "no"]}, [[-100, 0], [-30, -10]])


@exercise("15.1", "An expected utility")
def picnic(rain=Fraction("0.3"), dry_gain=50, wet_loss=20, bad="rain", good="dry"):
    wet = rain * -wet_loss
    dry = (1 - rain) * dry_gain
    answer = wet + dry
    return Quantity(
        answer,
        question=(
            "It will rain with probability <<rain>>. A picnic has a utility of <<dry_gain>> if it is "
            "dry, and −<<wet_loss>> if it rains. What is the expected utility of the picnic?"
        ),
        hint="Multiply each outcome's utility by its probability, and add.",
        reasoning="Weight the utility of each outcome by the probability of that outcome.",
        working=[
            r"The bad outcome: $P(\text{<<bad>>}) \times \text{utility} = "
            r"<<rain>> \times (-<<wet_loss>>) <<wet:=>>$",
            r"The good outcome: $P(\text{<<good>>}) \times \text{utility} = "
            r"(1 - <<rain>>) \times <<dry_gain>> <<dry:=>>$",
            "The expected utility: $<<wet>> + <<dry>> <<answer:=>>$",
        ],
        mistakes=[
            Mistake(
                Fraction(dry_gain - wet_loss, 2),
                "unweighted",
                "That is the plain average. The two outcomes are not equally likely.",
            ),
            Mistake(
                -wet_loss if rain > 1 - rain else dry_gain,
                "case-left-out",
                "That is the utility of the more probable outcome. The other outcome counts too.",
            ),
            Mistake(
                dry - wet, "misread-given", 'The utility of the outcome "<<bad>>" is negative.'
            ),
            Mistake(
                rain * dry_gain - (1 - rain) * wet_loss,
                "misread-given",
                "You swapped the two probabilities.",
            ),
        ],
        values=locals(),
    )


@exercise("15.2", "Where the decision changes")
def threshold(
    wait_ill=-utility["wait", "yes"],
    treat_ill=-utility["treat", "yes"],
    treat_well=-utility["treat", "no"],
    idle="wait",
    act="treat",
    bad="ill",
    good="well",
):
    gathered = wait_ill - treat_ill + treat_well  # Each is a cost, which is minus a utility.
    answer = Fraction(treat_well, gathered)
    return Probability(
        answer,
        question=(
            "With the doctor's utilities, at what probability of disease are waiting and treating "
            "equally good?"
        ),
        hint=(
            'If the state "<<bad>>" has probability p, then "<<idle>>" costs <<wait_ill>>p and '
            '"<<act>>" costs <<treat_ill>>p + <<treat_well>>(1 − p).'
        ),
        reasoning=(
            "Set <<wait_ill>>p equal to <<treat_ill>>p + <<treat_well>>(1 − p), which gives "
            "<<gathered>>p = <<treat_well>>. This probability is the threshold for acting."
        ),
        working=[
            r"With $p = P(\text{<<bad>>})$, the two actions have the same expected cost: "
            "$<<wait_ill>> p = <<treat_ill>> p + <<treat_well>> (1 - p)$",
            "Gather the terms in $p$: "
            "$(<<wait_ill>> - <<treat_ill>> + <<treat_well>>) p = <<treat_well>>$",
            r"The threshold: $p = \frac{<<treat_well>>}{<<gathered>>} <<answer:=>>$",
        ],
        mistakes=[
            Mistake(
                Fraction(1, 2), "costs", "That would be right if the two errors were equally bad."
            ),
            Mistake(
                Fraction(treat_well, wait_ill),
                "misread-given",
                'The action "<<act>>" costs more in the state "<<bad>>" than in the state "<<good>>".',
            ),
            Mistake(
                Fraction(treat_well, wait_ill + treat_well),
                "costs",
                'The action "<<act>>" does not save the whole <<wait_ill>>. In the state "<<bad>>" '
                "it still costs <<treat_ill>>.",
            ),
            Mistake(
                Fraction(treat_well, wait_ill - treat_ill),
                "costs",
                'In the state "<<bad>>", <<treat_ill>> is the whole cost of "<<act>>". Count the '
                '<<treat_well>> only in the state "<<good>>".',
            ),
        ],
        values=locals(),
    )


@exercise("15.3", "The best action as a function")
def best_choice():
    def choose(chances, utilities):
        expected = {}
        for action, row in utilities.items():
            expected[action] = sum(chances[state] * row[state] for state in chances)
        return max(expected, key=expected.get)

    def average(chances, row):
        return sum(chances[state] * row[state] for state in chances)

    def for_likeliest_state(chances, utilities):
        return choose({max(chances, key=chances.get): 1}, utilities)

    def unweighted(chances, utilities):
        return choose(dict.fromkeys(chances, 1), utilities)

    def best_utility(chances, utilities):
        return max(average(chances, row) for row in utilities.values())

    def worst_action(chances, utilities):
        return min(utilities, key=lambda action: average(chances, utilities[action]))

    doctor = {"wait": {"ill": -100, "well": 0}, "treat": {"ill": -30, "well": -10}}
    compromise = {"x": {"a": 10, "b": 0}, "y": {"a": 6, "b": 6}, "z": {"a": 0, "b": 9}}
    return Function(
        choose,
        question=(
            "Write `choose(chances, utilities)`, which returns the name of the best action. "
            "`chances` maps each state to its probability, and `utilities[action][state]` is a "
            "utility."
        ),
        cases=[
            ({"ill": 0.2, "well": 0.8}, doctor),
            ({"ill": 0.01, "well": 0.99}, doctor),
            ({"a": 0.5, "b": 0.5}, compromise),
        ],
        hint="Build a dictionary of each action's expected utility. Then use `max` with `key=`.",
        reasoning="Average each action's utilities over the states, and take the highest.",
        mistakes=[
            Mistake(
                for_likeliest_state, "case-left-out", "It considers only the most probable state."
            ),
            Mistake(unweighted, "unweighted", "It ignores the probabilities."),
            Mistake(
                best_utility,
                "other-quantity",
                "It returns the best expected utility, and not the action that has it.",
            ),
            Mistake(
                worst_action,
                "python",
                "It picks the lowest utility. Higher is better, even among negative numbers.",
            ),
        ],
    )


@exercise("15.4", "The value of a perfect forecast")
def perfect_forecast(
    rain=Fraction("0.3"),
    dry_gain=50,
    wet_loss=20,
    staying_in=10,
    risky="picnic",
    safe="stay in",
    bad="rain",
):
    knowing = rain * staying_in + (1 - rain) * dry_gain
    going_out = rain * -wet_loss + (1 - rain) * dry_gain
    not_knowing = max(going_out, staying_in)
    answer = knowing - not_knowing

    if not -wet_loss < staying_in < dry_gain:
        raise ValueError("Staying in must be better than a wet picnic, and worse than a dry one.")
    goes_out = going_out > staying_in
    best = risky if goes_out else safe
    luck_for_knowledge = Mistake(
        dry_gain - not_knowing,
        "information",
        'That is what you would gain if "<<bad>>" could never happen. Information does not change '
        "what happens.",
    )
    return Quantity(
        answer,
        question=(
            "Return to the picnic of exercise 15.1. Staying in has a utility of <<staying_in>>, "
            "whatever the weather. What is the value of a perfect forecast?"
        ),
        hint=(
            "With the information you take the best plan for each outcome. Average their utilities, and "
            "compare with the best plan without the information."
        ),
        reasoning=(
            'With the information, you choose "<<safe>>" only if the outcome will be "<<bad>>". '
            'Without the information, your best plan is "<<best>>".'
        ),
        working=[
            "With the information, choose *<<safe>>* only for the outcome *<<bad>>*: "
            r"$<<rain>> \times <<staying_in>> + (1 - <<rain>>) \times <<dry_gain>> <<knowing:=>>$",
            "The expected utility of *<<risky>>*: "
            r"$<<rain>> \times (-<<wet_loss>>) + (1 - <<rain>>) \times <<dry_gain>> "
            r"<<going_out:=>>$",
            "Without the information, choose *<<best>>*: "
            r"$\max(<<going_out>>,\ <<staying_in>>) <<not_knowing:=>>$",
            "The value of the information: $<<knowing>> - <<not_knowing>> <<answer:=>>$",
        ],
        mistakes=[
            Mistake(
                knowing,
                "information",
                "That is your expected utility with the information. Take away what you could get "
                "without it.",
            ),
            Mistake(
                staying_in + wet_loss if goes_out else dry_gain - staying_in,
                "unweighted",
                "That is the gain when the information changes your plan. It does not always "
                "change your plan.",
            ),
            Mistake(
                knowing - min(going_out, staying_in),
                "information",
                "Compare with your best plan without the information. You took the worse plan.",
            ),
            *([luck_for_knowledge] if goes_out else []),
        ],
        values=locals(),
    )


def valuation(p_first, risk_first, risk_second, wait_ill, treat_ill, treat_well):
    """The numbers of VALUATION. A test has two results, and each leaves its own risk."""

    def utilities(risk):
        return -risk * wait_ill, -risk * treat_ill - (1 - risk) * treat_well

    prior = p_first * risk_first + (1 - p_first) * risk_second
    wait_now, act_now = utilities(prior)
    wait_first, act_first = utilities(risk_first)
    wait_second, act_second = utilities(risk_second)
    best_first, best_second = max(wait_first, act_first), max(wait_second, act_second)
    knowing = p_first * best_first + (1 - p_first) * best_second
    not_knowing = max(wait_now, act_now)
    value = knowing - not_knowing
    return locals()


VALUATION = [
    r"Before the result: $P(\text{<<bad>>}) = <<p_first>> \times <<risk_first>> + "
    r"(1 - <<p_first>>) \times <<risk_second>> <<prior:=>>$",
    r"Without the result, *<<idle>>* gives $-<<wait_ill>> \times <<prior>> <<wait_now:=>>$ and "
    r"*<<act>>* gives $-<<treat_ill>> \times <<prior>> - <<treat_well>> \times (1 - <<prior>>) "
    "<<act_now:=>>$.",
    r"After *<<first>>*, *<<idle>>* gives $-<<wait_ill>> \times <<risk_first>> <<wait_first:=>>$ and "
    r"*<<act>>* gives $-<<treat_ill>> \times <<risk_first>> - <<treat_well>> \times "
    "(1 - <<risk_first>>) <<act_first:=>>$.",
    r"After *<<second>>*, *<<idle>>* gives $-<<wait_ill>> \times <<risk_second>> <<wait_second:=>>$ "
    r"and *<<act>>* gives $-<<treat_ill>> \times <<risk_second>> - <<treat_well>> \times "
    "(1 - <<risk_second>>) <<act_second:=>>$.",
    r"With the better action after each result: $<<p_first>> \times (<<best_first>>) + "
    r"(1 - <<p_first>>) \times (<<best_second>>) <<knowing:=>>$",
    "The value of the information: $<<knowing>> - (<<not_knowing>>) <<value:=>>$",
]


@exercise("15.5", "The value of a blood test")
def blood_test(measured="lipids"):
    known = {"history": "no"}
    answer = value_of_information(heart, utility, measured, given=known)

    first, second = heart.states(measured)
    numbers = valuation(
        heart.prob({measured: first}, given=known),
        heart.prob({"disease": "yes"}, given=known | {measured: first}),
        heart.prob({"disease": "yes"}, given=known | {measured: second}),
        wait_ill=-utility["wait", "yes"],
        treat_ill=-utility["treat", "yes"],
        treat_well=-utility["treat", "no"],
    )
    labels = {"first": first, "second": second, "bad": "disease", "idle": "wait", "act": "treat"}
    return Quantity(
        answer,
        question=(
            "A patient has no family history, and nothing else is known. What is the value of "
            "measuring `<<measured>>`?"
        ),
        hint='Call `value_of_information` for `"<<measured>>"`, with the family history as `given`.',
        reasoning="What is already known goes in `given`, and changes what the new information is worth.",
        working=VALUATION,
        mistakes=[
            Mistake(
                value_of_information(heart, utility, measured),
                "evidence-ignored",
                "That is for a patient about whom nothing is known.",
            ),
            Mistake(
                value_of_information(heart, utility, "test", given=known),
                "other-quantity",
                "That is the value of the heart test, and not of the <<measured>>.",
            ),
        ],
        values=numbers | labels,
    )


@exercise("15.6", "When information is worthless")
def worthless_test():
    return Choice(
        "d",
        question="Which of these makes the value of a test's information exactly 0?",
        options=[
            "The test is sometimes wrong.",
            "The result will probably be bad news.",
            "The test is expensive.",
            "You would do the same thing after every result.",
        ],
        hint="Information is valuable only through what you do with it.",
        reasoning=(
            "If every result leads to the same action, the outcome is the same as it would be "
            "without the test."
        ),
        mistakes=[
            Mistake(
                "a",
                "information",
                "An imperfect test can be worth a lot. The heart test is an example.",
            ),
            Mistake("b", "information", "Bad news is worth having, if it changes what you do."),
            Mistake(
                "c",
                "information",
                "The price is a separate matter. First find the value, and then compare the price with it.",
            ),
        ],
    )


@exercise("15.7", "Doing by hand")
def doing(
    p_z=Fraction("0.25"),
    x_if_z=Fraction("0.8"),
    x_if_not_z=Fraction("0.2"),
    y_if_z=Fraction("0.9"),
    y_if_not_z=Fraction("0.5"),
    forced="true",
):
    with_z = p_z * y_if_z
    without_z = (1 - p_z) * y_if_not_z
    answer = with_z + without_z

    p_not_z = 1 - p_z
    p_x = p_z * x_if_z + p_not_z * x_if_not_z
    p_x_and_y = with_z * x_if_z + without_z * x_if_not_z
    return Probability(
        answer,
        question=(
            "$Z$ is a parent of both $X$ and $Y$, and $X$ is a parent of $Y$. What is the "
            "probability that $Y$ is true under $\\text{do}(X = \\text{true})$?\n"
            "\n"
            "| $z$ | $P(z)$ | $P(X = \\text{true} \\mid z)$ "
            "| $P(Y = \\text{true} \\mid X = \\text{true}, z)$ |\n"
            "|:--|--:|--:|--:|\n"
            "| true | <<p_z>> | <<x_if_z>> | <<y_if_z>> |\n"
            "| false | <<p_not_z>> | <<x_if_not_z>> | <<y_if_not_z>> |"
        ),
        hint="Forcing X does not change Z. Weight the two entries for X = <<forced>> by the prior of Z.",
        reasoning="With the arrow into X cut, Z keeps its own distribution.",
        working=[
            r"The term for $z = \text{true}$: $P(z) \, P(Y = \text{true} \mid X = \text{<<forced>>}, z) = "
            r"<<p_z>> \times <<y_if_z>> <<with_z:=>>$",
            r"The term for $z = \text{false}$: $P(z) \, P(Y = \text{true} \mid X = \text{<<forced>>}, z) = "
            r"<<p_not_z>> \times <<y_if_not_z>> <<without_z:=>>$",
            r"Sum out $Z$: $P(Y = \text{true} \mid \text{do}(X = \text{<<forced>>})) = <<with_z>> + "
            r"<<without_z>> <<answer:=>>$",
        ],
        mistakes=[
            Mistake(
                p_x_and_y / p_x,
                "seeing-for-doing",
                "That is P(Y | X), for seeing. Choosing X by force says nothing about Z.",
            ),
            Mistake(
                (y_if_z + y_if_not_z) / 2,
                "unweighted",
                "That is the plain average. The two states of Z are not equally common.",
            ),
            Mistake(
                p_x_and_y,
                "joint-for-conditional",
                "That is P(X, Y). Under do, X is certain, and its table is not used.",
            ),
        ],
        values=locals(),
    )


@exercise("15.8", "Forcing the barometer")
def barometer():
    return Choice(
        "b",
        question=(
            "Low air pressure makes a barometer fall, and it also brings storms. You push the "
            "barometer's needle down with your finger. The probability of a storm:"
        ),
        options=["rises, just as if you had seen the needle fall", "stays at its prior", "falls"],
        hint="Cut the arrow into the barometer. What path is left from the barometer to the storm?",
        reasoning="The only path ran through the air pressure, by the arrow that was cut.",
        mistakes=[
            Mistake(
                "a",
                "seeing-for-doing",
                "That confuses doing with seeing. A reading that you forced is no sign of low "
                "pressure.",
            ),
            Mistake(
                "c",
                "seeing-for-doing",
                "No arrow leads from the barometer to the weather, so moving the needle cannot "
                "change the weather.",
            ),
        ],
    )


@exercise("15.9", "Adjust or not")
def blood_pressure():
    return Choice(
        "a",
        question=(
            "In a randomised trial, a drug prevents heart attacks by lowering blood pressure. "
            "Overall, those who took it had fewer attacks. Among patients with the same blood "
            "pressure at the end, it made no difference. Which comparison tells you whether the "
            "drug is worth taking?"
        ),
        options=[
            "The overall comparison.",
            "The comparison at the same blood pressure.",
            "There is no way to say.",
        ],
        hint=(
            "Is blood pressure a cause of taking the drug, or a step on the way from the drug to "
            "the heart?"
        ),
        reasoning=(
            "Blood pressure is a mediator. Holding it fixed would hide the route by which "
            "the drug works."
        ),
        mistakes=[
            Mistake(
                "b",
                "adjusting",
                "That treats a mediator as a confounder. The coin decided who took the drug.",
            ),
            Mistake(
                "c",
                "adjusting",
                "Both comparisons are correct, but the arrows say which comparison answers the question.",
            ),
        ],
    )


RECORDS = (
    "The table has a row for each group, with $X$ or without it. Each row gives the number of cases, "
    "and the number of those in which $Y$ is true.\n\n<<records>>\n\nThe group is the only confounder, "
    "and $X$ does not affect the group. Take the shares as probabilities. What is the average causal "
    "effect of $X$ on $Y$, as a difference of two probabilities?"
)


@exercise("15.10", "An average causal effect from counts")
def causal_effect(
    treated={"young": (20, 18), "old": (100, 60)}, untreated={"young": (60, 48), "old": (20, 6)}
):
    # Each pair is the number of cases, and the number of those in which Y is true.
    sizes = {group: treated[group][0] + untreated[group][0] for group in treated}
    weights = {group: Fraction(size, sum(sizes.values())) for group, size in sizes.items()}

    def adjusted(counts, weights):
        return sum(weights[group] * Fraction(y, n) for group, (n, y) in counts.items())

    answer = adjusted(treated, weights) - adjusted(untreated, weights)

    def own_weights(counts):
        return {
            group: Fraction(n, sum(n for n, _ in counts.values()))
            for group, (n, _) in counts.items()
        }

    def terms(counts):
        return " + ".join(
            rf"{float(weights[g]):g} \times \frac{{{y}}}{{{n}}}" for g, (n, y) in counts.items()
        )

    (first, second), (size1, size2), (weight1, weight2) = sizes, sizes.values(), weights.values()
    everyone, halves = size1 + size2, dict.fromkeys(sizes, Fraction(1, 2))
    with_x, without_x = adjusted(treated, weights), adjusted(untreated, weights)
    terms_with, terms_without = terms(treated), terms(untreated)
    rows = [
        [group, x, *counts[group]]
        for group in sizes
        for x, counts in [("true", treated), ("false", untreated)]
    ]
    records = table(["Group", "$X$", "Cases", "Cases with $Y$ true"], rows)
    return Quantity(
        answer,
        question=(
            "In a clinic's records, $X$ says that a patient had massage, and $Y$ says that the "
            "pain ended. "
        )
        + RECORDS,
        hint=(
            "Find the rate of Y in each row. Weight the rates by the groups' shares of all the "
            "cases, once with X and once without X."
        ),
        reasoning="Use the adjustment formula twice, with the same weights, and subtract.",
        working=[
            r"The weights: $P(\text{<<first>>}) = \frac{<<size1>>}{<<everyone>>} <<weight1:=>>$ "
            r"and $P(\text{<<second>>}) = \frac{<<size2>>}{<<everyone>>} <<weight2:=>>$",
            r"With $X$ forced to be true: $P(y \mid \text{do}(X = \text{true})) = <<terms_with>> "
            r"<<with_x:=>>$",
            r"With $X$ forced to be false: $P(y \mid \text{do}(X = \text{false})) = "
            r"<<terms_without>> <<without_x:=>>$",
            r"The difference: $\text{ACE} = <<with_x>> - <<without_x>> <<answer:=>>$",
        ],
        mistakes=[
            Mistake(
                adjusted(treated, own_weights(treated))
                - adjusted(untreated, own_weights(untreated)),
                "seeing-for-doing",
                "That compares all the cases with X and all the cases without X. Those two sets "
                "have different mixtures of the groups.",
            ),
            Mistake(
                adjusted(treated, halves) - adjusted(untreated, halves),
                "unweighted",
                "That gives the two groups equal weights, but their sizes differ.",
            ),
            Mistake(
                adjusted(treated, own_weights(treated)) - adjusted(untreated, own_weights(treated)),
                "wrong-group",
                "That is the effect among the cases with X. Weight each group by its share of "
                "all the cases.",
            ),
            Mistake(
                with_x,
                "stopped-early",
                "That is the probability of Y when X is forced to be true. Subtract the "
                "probability when X is forced to be false.",
            ),
        ],
        values=locals(),
    )


@exercise("15.11", "A set for the back door")
def back_door_set(
    graph={"A": [], "B": [], "C": ["A", "B"], "X": ["A", "C"], "D": ["X"], "Y": ["B", "C", "D"]},
    sets=["C", "AB", "BC", "ACD"],
):
    back_doors = [path for path in paths(graph, "X", "Y") if path[1] in graph["X"]]
    below, mistakes, values = descendants(graph, "X"), [], {}
    for letter, chosen in zip("abcd", sets, strict=True):
        still_open = [path for path in back_doors if not blocked(graph, path, list(chosen))]
        values[f"set_{letter}"] = commas(chosen)
        if below & set(chosen):
            values[f"fault_{letter}"] = commas(below & set(chosen))
            feedback = (
                f"The set {{<<set_{letter}>>}} contains <<fault_{letter}>>, which is a "
                "descendant of X."
            )
            mistakes.append(Mistake(letter, "adjusting", feedback))
        elif still_open:
            values[f"fault_{letter}"] = path_text(graph, still_open[0])
            feedback = f"Given {{<<set_{letter}>>}}, the back-door path <<fault_{letter}>> is open."
            mistakes.append(Mistake(letter, "back-door", feedback))
        else:
            right = letter
    values |= {
        "links": arrows(graph),
        "back_doors": "; ".join(path_text(graph, path) for path in back_doors),
        "below": commas(below),
        "valid": values[f"set_{right}"],
    }
    return Choice(
        right,
        question=(
            "A causal graph has these arrows: <<links>>. Which set satisfies the back-door "
            "criterion for the effect of X on Y?"
        ),
        options=["{" + commas(chosen) + "}" for chosen in sets],
        hint=(
            "List the paths from X to Y that start with an arrow into X. Remember that "
            "adjusting for a collider opens it."
        ),
        reasoning="The set must contain no descendant of X, and must block every back-door path.",
        working=[
            "The descendants of X, which the set may not contain: <<below>>",
            "The back-door paths: <<back_doors>>",
            "The set that has no descendant of X and blocks all these paths: {<<valid>>}",
        ],
        mistakes=mistakes,
        values=values,
    )


@exercise("15.12", "Adjusting for everything")
def adjusting_for_everything():
    return Choice(
        "c",
        question=(
            "In the town with the pools and the libraries, a researcher adjusts for both `high rent` and "
            "`library`. With unlimited data, does this give the true effect of swimming on reading?"
        ),
        options=[
            "No, because a set that contains a collider is always wrong.",
            "No, because the set must also contain `pool`.",
            "Yes, because `library` blocks the path that `high rent` opens.",
            "Yes, because adjusting for more variables is always safer.",
        ],
        hint="Write down the back-door path. How many places on a path must be blocked?",
        reasoning=(
            "One blocked place blocks the whole path. The fork at `library` is observed, and "
            "neither variable is a descendant of `swims`."
        ),
        mistakes=[
            Mistake(
                "a",
                "back-door",
                "Adjusting for a collider opens the path at that place. Another variable can "
                "still block the path.",
            ),
            Mistake("b", "back-door", "A path does not need to be blocked in more than one place."),
            Mistake(
                "d",
                "adjusting",
                "That reason is false. Adjusting for `high rent` alone was worse than not adjusting.",
            ),
        ],
    )


FRONT_DOOR = (
    "The arrows are X → M → Y, and an unrecorded variable is a cause of both X and Y. There are no other "
    "arrows. In the records, X is true with probability <<p_x>>. M is true with probability <<m_if_x>> "
    "if X is true, and with probability <<m_if_not_x>> if X is false. Each cell of the table is the "
    "probability that Y is true, given M and X.\n\n<<chances>>\n\n"
    r"What is $P(Y = \text{true} \mid \text{do}(X = \text{true}))$?"
)


@exercise("15.13", "Through the front door")
def front_door(
    p_x=Fraction("0.3"),
    m_if_x=Fraction("0.8"),
    m_if_not_x=Fraction("0.1"),
    y_if_m=(Fraction("0.9"), Fraction("0.6")),
    y_if_not_m=(Fraction("0.5"), Fraction("0.1")),
):
    # In each pair, the first probability is for X true, and the second is for X false.
    do_m = p_x * y_if_m[0] + (1 - p_x) * y_if_m[1]
    do_not_m = p_x * y_if_not_m[0] + (1 - p_x) * y_if_not_m[1]
    answer = m_if_x * do_m + (1 - m_if_x) * do_not_m

    (y11, y10), (y01, y00) = y_if_m, y_if_not_m
    p_m = p_x * m_if_x + (1 - p_x) * m_if_not_x
    chances = table(["Given", "X true", "X false"], [["M true", *y_if_m], ["M false", *y_if_not_m]])
    return Probability(
        answer,
        question=(
            "X says that a driver takes a course, M says that the driver slows down, and Y says "
            "that the driver has no accident. "
        )
        + FRONT_DOOR,
        hint=(
            "First find the effect of each state of M on Y, by adjusting for X. Then weight "
            "those by the probabilities of M when X is true."
        ),
        reasoning="The front-door formula joins the effect of X on M with the effect of M on Y.",
        working=[
            r"Adjust for X: $P(y \mid \text{do}(M = \text{true})) = <<p_x>> \times <<y11>> + (1 "
            r"- <<p_x>>) \times <<y10>> <<do_m:=>>$",
            r"Adjust for X: $P(y \mid \text{do}(M = \text{false})) = <<p_x>> \times <<y01>> + (1 "
            r"- <<p_x>>) \times <<y00>> <<do_not_m:=>>$",
            r"Weight by $P(m \mid x)$: $P(y \mid \text{do}(x)) = <<m_if_x>> \times <<do_m>> + (1 "
            r"- <<m_if_x>>) \times <<do_not_m>> <<answer:=>>$",
        ],
        mistakes=[
            Mistake(
                m_if_x * y11 + (1 - m_if_x) * y01,
                "seeing-for-doing",
                "That is P(Y | X), for seeing. The inner sum must run over both states of X.",
            ),
            Mistake(
                p_m * y11 + (1 - p_m) * y01,
                "adjusting",
                "That adjusts for M as if it were a confounder. M is a mediator.",
            ),
            Mistake(
                m_if_x * do_m, "case-left-out", "Y can also be true when M is false. Add that case."
            ),
        ],
        values=locals(),
    )
