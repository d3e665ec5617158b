"""Decisions and causes."""

from fractions import Fraction

from course_utils import Table, load_cardiovascular, value_of_information
from course_utils.exercises import Choice, Function, Mistake, Probability, Quantity, exercise

heart = load_cardiovascular()
# The chapter's table, under the chapter's name: in the notebook, a solution reads the original.
utility = Table({"action": ["wait", "treat"], "disease": ["yes", "no"]}, [[-100, 0], [-30, -10]])


@exercise("15.1", "An expected utility")
def picnic(rain=Fraction("0.3"), dry_gain=50, wet_loss=20):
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
        reasoning="Weight the two outcomes of the picnic by the weather.",
        working=[
            r"It rains: $<<rain>> \times (-<<wet_loss>>) <<wet:=>>$",
            r"It is dry: $(1 - <<rain>>) \times <<dry_gain>> <<dry:=>>$",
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
                "That is the likeliest outcome's utility. The other counts too.",
            ),
            Mistake(dry - wet, "misread-given", "The wet picnic's utility is negative."),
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
            "With probability p of disease, waiting costs <<wait_ill>>p and treating costs "
            "<<treat_ill>>p + <<treat_well>>(1 − p)."
        ),
        reasoning=(
            "Set <<wait_ill>>p equal to <<treat_ill>>p + <<treat_well>>(1 − p), which gives "
            "<<gathered>>p = <<treat_well>>. This is a threshold, as in chapter 07."
        ),
        working=[
            "Waiting costs as much as treating: "
            "$<<wait_ill>> p = <<treat_ill>> p + <<treat_well>> (1 - p)$",
            "Gather the terms in $p$: "
            "$(<<wait_ill>> - <<treat_ill>> + <<treat_well>>) p = <<treat_well>>$",
            "The threshold: $p = <<treat_well>> / <<gathered>> <<answer:=>>$",
        ],
        mistakes=[
            Mistake(
                Fraction(1, 2), "costs", "That would be right if the two errors were equally bad."
            ),
            Mistake(
                Fraction(treat_well, wait_ill),
                "misread-given",
                "Treating an ill patient costs more than treating a well one.",
            ),
            Mistake(
                Fraction(treat_well, wait_ill + treat_well),
                "costs",
                "Treatment does not save the whole <<wait_ill>>. An ill patient still costs "
                "<<treat_ill>>.",
            ),
            Mistake(
                Fraction(treat_well, wait_ill - treat_ill),
                "costs",
                "The ill patient's <<treat_ill>> already includes the <<treat_well>>, so add it only "
                "for the well.",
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
                for_likeliest_state, "case-left-out", "It plans for the likeliest state alone."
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
def perfect_forecast(rain=Fraction("0.3"), dry_gain=50, wet_loss=20, staying_in=10):
    knowing = rain * staying_in + (1 - rain) * dry_gain
    not_knowing = rain * -wet_loss + (1 - rain) * dry_gain
    answer = knowing - not_knowing

    if not -wet_loss < staying_in < not_knowing:
        raise ValueError("Staying in must be better than a wet picnic, but worse on average.")
    return Quantity(
        answer,
        question=(
            "Return to the picnic of exercise 15.1. Staying in has a utility of <<staying_in>>, "
            "whatever the weather. What is the value of a perfect forecast?"
        ),
        hint=(
            "With the forecast you take the best plan for each kind of day. Average those, and "
            "compare."
        ),
        reasoning=(
            "Knowing the weather, you stay in when it rains. Without knowing, your best plan is "
            "the picnic."
        ),
        working=[
            "With the forecast, you stay in only if it rains: "
            r"$<<rain>> \times <<staying_in>> + (1 - <<rain>>) \times <<dry_gain>> <<knowing:=>>$",
            "Without the forecast, the picnic is better than the $<<staying_in>>$ of staying in: "
            r"$<<rain>> \times (-<<wet_loss>>) + (1 - <<rain>>) \times <<dry_gain>> "
            r"<<not_knowing:=>>$",
            "The value of the forecast: $<<knowing>> - <<not_knowing>> <<answer:=>>$",
        ],
        mistakes=[
            Mistake(
                knowing,
                "information",
                "That is your expected utility with the forecast. Take away what you could get "
                "without it.",
            ),
            Mistake(
                staying_in + wet_loss,
                "unweighted",
                "That is the gain on a rainy day. It does not always rain.",
            ),
            Mistake(
                knowing - staying_in,
                "information",
                "Compare with your best plan without the forecast, which is not staying in.",
            ),
            Mistake(
                dry_gain - not_knowing,
                "information",
                "That is what a perfectly dry day would add. A forecast cannot stop the rain.",
            ),
        ],
        values=locals(),
    )


@exercise("15.5", "The value of a blood test")
def blood_test(measured="lipids"):
    known = {"history": "no"}
    answer = value_of_information(heart, utility, measured, given=known)
    return Quantity(
        answer,
        question=(
            "A patient has no family history, and nothing else is known. What is the value of "
            "measuring `<<measured>>`?"
        ),
        hint='Call `value_of_information` for `"<<measured>>"`, with the family history as `given`.',
        reasoning="What is already known goes in `given`, and changes what the new information is worth.",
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
            "If every result leads to the same action, you end up exactly where you would have "
            "anyway."
        ),
        mistakes=[
            Mistake(
                "a", "information", "An imperfect test can be worth a lot. The heart test is one."
            ),
            Mistake("b", "information", "Bad news is worth having, if it changes what you do."),
            Mistake(
                "c",
                "information",
                "The price is a separate matter. Compare it with the value afterwards.",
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
        hint="Forcing X does not change Z. Weight the two rows for X = true by the prior of Z.",
        reasoning="With the arrow into X cut, Z keeps its own distribution.",
        working=[
            r"$Z$ and $Y$ are both true: $<<p_z>> \times <<y_if_z>> <<with_z:=>>$",
            r"$Z$ is false and $Y$ is true: $<<p_not_z>> \times <<y_if_not_z>> <<without_z:=>>$",
            r"Sum out $Z$: $P(Y = \text{true} \mid \text{do}(X = \text{true})) = <<with_z>> + "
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
                "That is P(X, Y). Under do, X is certain, and its table plays no part.",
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
        hint="Cut the arrow into the barometer. What path is left from it to the storm?",
        reasoning="The only path ran through the air pressure, by the arrow that was cut.",
        mistakes=[
            Mistake(
                "a",
                "seeing-for-doing",
                "That takes seeing for doing. A reading that you forced is no sign of low "
                "pressure.",
            ),
            Mistake(
                "c",
                "seeing-for-doing",
                "No arrow leads from the barometer to the weather, so it cannot push it either "
                "way.",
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
            "The overall one.",
            "The one at the same blood pressure.",
            "There is no way to say.",
        ],
        hint=(
            "Is blood pressure a cause of taking the drug, or a step on the way from the drug to "
            "the heart?"
        ),
        reasoning=(
            "Blood pressure is a mediator. Holding it fixed would hide the very route by which "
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
                "Both comparisons are correct, but the arrows say which one answers the question.",
            ),
        ],
    )
