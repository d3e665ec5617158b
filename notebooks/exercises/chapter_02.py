"""The product rule and independence."""

from fractions import Fraction

from course_utils import Table, load_berkeley
from course_utils.exercises import (
    Choice,
    Count,
    Function,
    Mistake,
    Probability,
    exercise,
)

berkeley = Table.from_data(load_berkeley(), count="applicants")


@exercise("2.1", "Two black socks")
def two_black_socks():
    answer = Fraction(4, 10) * Fraction(3, 9)
    return Probability(
        answer,
        question=(
            "A drawer holds 4 black socks and 6 white ones. You take one at random, keep it, and "
            "take another. What is the probability that both are black?"
        ),
        hint="After one black sock has gone, how many socks are left, and how many are black?",
        reasoning="Multiply P(first black) by P(second black | first black).",
        mistakes=[
            Mistake(
                Fraction(4, 10) ** 2,
                "assumed-independent",
                "You used the same probability twice, as if the first sock went back. The second "
                "factor is conditional on the first sock being black.",
            ),
            Mistake(
                Fraction(3, 9),
                "factor-left-out",
                "That is P(second black | first black). The first sock has to be black as well.",
            ),
            Mistake(
                Fraction(4, 10) * Fraction(3, 10),
                "assumed-independent",
                "You took the first sock from the black ones, but not from the drawer's total.",
            ),
            Mistake(
                Fraction(4, 10) + Fraction(3, 9),
                "added-for-multiplied",
                "You added. A share of a share is found by multiplying.",
            ),
            Mistake(
                Fraction(4, 10) * Fraction(4, 9),
                "assumed-independent",
                "You took the first sock from the total, but not from the black ones.",
            ),
        ],
    )


@exercise("2.2", "Cracked cups")
def cracked_cups():
    from_new = Fraction("0.8") * Fraction("0.02")
    from_old = Fraction("0.2") * Fraction("0.15")
    answer = from_new + from_old
    return Probability(
        answer,
        question=(
            "A pottery fires 80% of its cups in a new kiln and the rest in an old one. The new "
            "kiln cracks 2% of its cups, and the old one cracks 15%. What is the probability that "
            "a cup picked at random is cracked?"
        ),
        hint=(
            "Draw the tree: first the kiln, then cracked or not. Two of its ends are cracked cups."
        ),
        reasoning="Weight each kiln's rate by its share of the cups, and add.",
        mistakes=[
            Mistake(
                Fraction(2 + 15, 200),
                "unweighted",
                "That is the plain average of the two rates. One kiln fires far more of the cups, "
                "so its rate should count for more.",
            ),
            Mistake(
                Fraction(2 + 15, 100),
                "unweighted",
                "You added two shares of different groups. Multiply each by its group's share "
                "first.",
            ),
            Mistake(
                0.8 * 0.02,
                "case-left-out",
                "That is P(new kiln, cracked). Add the other way to be cracked.",
            ),
            Mistake(
                0.2 * 0.15,
                "case-left-out",
                "That is P(old kiln, cracked). Add the other way to be cracked.",
            ),
        ],
    )


@exercise("2.3", "The count that makes them independent")
def the_count_that_makes_them_independent():
    answer = 12 * 60 // 20
    return Count(
        answer,
        question=(
            "A college asks its students whether they cycle. What must the missing count be, if "
            "cycling is independent of the year of study?\n"
            "\n"
            "| year | cycles | does not |\n"
            "|:--|--:|--:|\n"
            "| **first** | 20 | 60 |\n"
            "| **second** | 12 | ? |"
        ),
        hint="What share of the first-years cycle? The second-years must have the same share.",
        reasoning=(
            "Among first-years there are three who do not cycle for each one who does. "
            "Independence needs the same proportion among second-years."
        ),
        mistakes=[
            Mistake(
                60,
                "count-for-share",
                "That matches the first-years' count. It is their share that must match.",
            ),
            Mistake(
                12 * 80 // 20,
                "other-quantity",
                "That is how many second-years there are in all. Some of them cycle.",
            ),
            Mistake(
                60 - (20 - 12),
                "count-for-share",
                "That keeps the difference the same. Keep the share the same.",
            ),
        ],
    )


@exercise("2.4", "A test of independence")
def a_test_of_independence():
    def is_independent(both, only_a, only_b, neither):
        total = both + only_a + only_b + neither
        p_a = Fraction(both + only_a, total)
        p_b = Fraction(both + only_b, total)
        return Fraction(both, total) == p_a * p_b

    def case_left_out_1(both, only_a, only_b, neither):
        total = both + only_a + only_b + neither
        return both * total == only_a * only_b

    def python_2(both, only_a, only_b, neither):
        total = both + only_a + only_b + neither
        return both / total == ((both + only_a) / total) * ((both + only_b) / total)

    return Function(
        is_independent,
        question=(
            "Write `is_independent`. It is given four counts: the cases in which both $A$ and $B$ "
            "happen, only $A$, only $B$, and neither. It returns `True` if $A$ and $B$ are "
            "exactly independent, and `False` if not. Use `Fraction`, since floats that ought to "
            "be equal can differ in the last digit."
        ),
        cases=[
            (40, 120, 10, 30),
            (9, 6, 7, 28),
            (0, 40, 30, 30),
            (2, 3, 14, 21),
            (2, 18, 8, 72),
            (1, 2, 3, 0),
            (100, 100, 100, 101),
            (5, 0, 0, 5),
        ],
        hint=(
            "With `total` for the sum of all four, compare `Fraction(both, total)` with the "
            "product of P(A) and P(B). A happens in `both + only_a` cases."
        ),
        reasoning="Compare P(A, B) with P(A) P(B). Fractions keep the comparison exact.",
        mistakes=[
            Mistake(
                lambda both, only_a, only_b, neither: both == 0,
                "exclusive-for-independent",
                "It tests whether A and B never happen together. That is exclusive, not "
                "independent.",
            ),
            Mistake(
                case_left_out_1,
                "case-left-out",
                "P(A) and P(B) each include the cases in which both happen.",
            ),
            Mistake(
                python_2,
                "python",
                "The test is right, but floats that should be equal are not. Use `Fraction`.",
            ),
        ],
    )


@exercise("2.5", "A one and a six")
def a_one_and_a_six():
    return Choice(
        "a",
        question=(
            'You roll a die once. $A$ is "it shows a one" and $B$ is "it shows a six". These '
            "events are:"
        ),
        options=[
            "exclusive, but not independent",
            "independent, but not exclusive",
            "both",
            "neither",
        ],
        hint="Suppose you are told that A happened. What is the probability of B now?",
        reasoning=(
            "One roll cannot show both, so they are exclusive. Learning A drops the probability "
            "of B from 1/6 to 0, so they are not independent."
        ),
        mistakes=[
            Mistake(
                "b",
                "exclusive-for-independent",
                "Two separate rolls would be independent. Here there is one roll: does learning A "
                "change the probability of B?",
            ),
            Mistake(
                "c",
                "exclusive-for-independent",
                "That takes exclusive for independent. Compare P(A, B) with P(A) P(B) for this "
                "die.",
            ),
            Mistake(
                "d", "exclusive-for-independent", "Can a single roll show both a one and a six?"
            ),
        ],
    )


@exercise("2.6", "Two alarm clocks")
def two_alarm_clocks():
    both_fail = Fraction("0.3") * Fraction("0.4")
    answer = 1 - both_fail
    return Probability(
        answer,
        question=(
            "You set two unreliable alarm clocks. One rings with probability 0.7 and the other "
            "with probability 0.6, independently. What is the probability that at least one "
            "rings?"
        ),
        hint="There is only one way not to be woken. Find its probability first.",
        reasoning=(
            "You sleep on only if both fail. They are independent, so multiply, and take the "
            "result from 1."
        ),
        mistakes=[
            Mistake(
                0.7 + 0.6,
                "overlap-counted-twice",
                "Adding works for exclusive events. These are independent: both can ring, and you "
                "counted those mornings twice.",
            ),
            Mistake(
                0.7 * 0.6, "case-left-out", "That is the probability that both ring. One is enough."
            ),
            Mistake(
                0.3 * 0.4,
                "opposite-outcome",
                "That is the probability that neither rings. One step is left.",
            ),
            Mistake(
                0.7 * 0.4 + 0.3 * 0.6,
                "other-quantity",
                "That is the probability that exactly one rings. Both ringing wakes you too.",
            ),
            Mistake(
                1 - 0.7 * 0.6,
                "other-quantity",
                'That is the probability that at least one fails. The opposite of "at least one '
                'rings" is "both fail".',
            ),
        ],
    )


@exercise("2.7", "Two tosses of an unknown coin")
def two_tosses_of_an_unknown_coin():
    if_fair = Fraction("0.5") ** 2
    if_bent = Fraction("0.9") ** 2
    answer = Fraction(1, 2) * if_fair + Fraction(1, 2) * if_bent
    return Probability(
        answer,
        question=(
            "A purse holds a fair coin, which lands heads with probability 0.5, and a bent one, "
            "which lands heads with probability 0.9. You pick one of the two at random and toss "
            "it twice. Given the coin, the tosses are independent. What is the probability of two "
            "heads?"
        ),
        hint="Find P(two heads | coin) for each coin. Then use total probability over the coins.",
        reasoning=(
            "The tosses are independent given the coin, so multiply within each coin. Only then "
            "average over the coins."
        ),
        mistakes=[
            Mistake(
                0.7**2,
                "assumed-independent",
                "You squared P(heads), as if the tosses were independent. They are independent "
                "only given the coin: a first head hints at the bent one.",
            ),
            Mistake(0.7, "other-quantity", "That is the probability of heads on one toss."),
            Mistake(
                0.5**2 + 0.9**2, "unweighted", "Weight each coin by the probability of picking it."
            ),
            Mistake(
                0.9**2,
                "case-left-out",
                "That is for the bent coin alone. You may have picked the fair one.",
            ),
            Mistake(
                0.5 * 0.9**2,
                "case-left-out",
                "That is P(bent, two heads). The fair coin can give two heads too.",
            ),
            Mistake(
                0.5 * 0.9,
                "other-quantity",
                "That is one toss of each coin. Here the same coin is tossed twice.",
            ),
        ],
    )


@exercise("2.8", "Ice cream and sunburn")
def ice_cream_and_sunburn():
    return Choice(
        "c",
        question=(
            "At a beach, days with high ice cream sales tend to be days with many cases of "
            "sunburn. But among sunny days alone there is no connection, and there is none among "
            "cloudy days. Which describes this?"
        ),
        options=[
            "Sales and sunburn are independent.",
            "The weather and sunburn are independent given the sales.",
            "Sales and sunburn are dependent, but independent given the weather.",
        ],
        hint="Two claims are made: one about all days together, and one about days of one kind.",
        reasoning=(
            "Over all days each tells you about the other, so they are dependent. Once the "
            "weather is known, neither adds anything."
        ),
        mistakes=[
            Mistake(
                "a",
                "conditional-independence",
                "Neither causes the other, but independence is about information. Over all days, "
                "high sales do make sunburn more likely.",
            ),
            Mistake(
                "b",
                "conditional-independence",
                "That would mean that, once you know the sales, the weather tells you nothing "
                "more about sunburn. Which variable is held fixed in the story?",
            ),
        ],
    )


@exercise("2.9", "Women with the men's choices")
def women_with_the_mens_choices():
    answer = 0
    for department in berkeley.states("department"):
        weight = berkeley.prob({"department": department}, given={"gender": "male"})
        women = {"gender": "female", "department": department}
        answer += weight * berkeley.prob({"decision": "admitted"}, given=women)
    return Probability(
        answer,
        question=(
            "Turn the test round. What would the women's overall rate have been, with their own "
            "rate in each department but the men's weights?"
        ),
        hint="Copy the loop above. Take the weights from the men and the rates from the women.",
        reasoning="Weight the women's rate in each department by the share of men who applied there.",
        mistakes=[
            Mistake(
                berkeley.prob({"decision": "admitted"}, {"gender": "female"}),
                "other-quantity",
                "That is what the women's weights give. Take the weights from the men's "
                "applications, and the rates from the women's.",
            ),
            Mistake(
                sum(
                    berkeley.prob({"decision": "admitted"}, {"gender": "female", "department": d})
                    for d in "ABCDEF"
                )
                / 6,
                "unweighted",
                "That is the plain average of the six rates. Men did not apply to the six equally.",
            ),
            Mistake(
                berkeley.prob({"decision": "admitted"}, {"gender": "male"}),
                "other-quantity",
                "That is the men's actual rate. Keep their weights, but use the women's rates.",
            ),
            Mistake(
                sum(
                    berkeley.prob({"department": d}, {"gender": "female"})
                    * berkeley.prob({"decision": "admitted"}, {"gender": "male", "department": d})
                    for d in "ABCDEF"
                ),
                "other-quantity",
                "That is the men's rates with the women's weights, as in the text. Swap the two.",
            ),
        ],
    )


@exercise("2.10", "Two hospitals")
def two_hospitals():
    return Choice(
        "c",
        question=(
            "North Hospital has a higher recovery rate than South Hospital among mild cases, and "
            "also among severe cases. In both hospitals, severe cases recover less often than "
            "mild ones. Yet South has the higher recovery rate overall. What must be true?"
        ),
        options=[
            "One of the figures is wrong.",
            "South treats more patients than North.",
            "Severe cases are a larger share of North's patients than of South's.",
            "Severe cases are a larger share of South's patients than of North's.",
        ],
        hint="Each hospital's overall rate is a weighted average. What are the weights?",
        reasoning=(
            "North has the higher rate in both groups, so it can fall behind overall only by "
            "putting more weight on the group that recovers less often."
        ),
        mistakes=[
            Mistake(
                "a",
                "simpson",
                "The figures can all be right. This is the pattern of the Berkeley data.",
            ),
            Mistake(
                "b",
                "count-for-share",
                "The number of patients cancels out of a rate. Doubling every count changes "
                "nothing.",
            ),
            Mistake(
                "d", "simpson", "That would pull South's overall rate down, and widen North's lead."
            ),
        ],
    )
