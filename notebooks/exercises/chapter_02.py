"""The product rule and independence."""

from fractions import Fraction

from course_utils import Table, load_berkeley
from course_utils.exercises import Choice, Count, Function, Mistake, Probability, exercise

berkeley = Table.from_data(load_berkeley(), count="applicants")
departments = berkeley.states("department")


# The chapter defines these two functions too, so a solution may call them.
def admission_rate(gender, department):
    return berkeley.prob({"decision": "admitted"}, {"gender": gender, "department": department})


def share_applying(gender, department):
    return berkeley.prob({"department": department}, {"gender": gender})


@exercise("2.1", "Two black socks")
def socks(black=4, white=6):
    total = black + white
    first = Fraction(black, total)
    second = Fraction(black - 1, total - 1)
    answer = first * second

    black_left, left = black - 1, total - 1
    return Probability(
        answer,
        question=(
            "A drawer holds <<black>> black socks and <<white>> white ones. You take one at random, "
            "keep it, and take another. What is the probability that both are black?"
        ),
        hint="After one black sock has gone, how many socks are left, and how many are black?",
        reasoning="Multiply P(first black) by P(second black | first black).",
        working=[
            r"The first sock: $P(\text{first black}) = <<black>> / <<total>>$",
            r"The second sock, with one black sock gone: "
            r"$P(\text{second black} \mid \text{first black}) = <<black_left>> / <<left>>$",
            r"The product rule: $P(\text{both black}) = \frac{<<black>>}{<<total>>} \times "
            r"\frac{<<black_left>>}{<<left>>} <<answer:=>>$",
        ],
        mistakes=[
            Mistake(
                first**2,
                "assumed-independent",
                "You used the same probability twice, as if the first sock went back. The second "
                "factor is conditional on the first sock being black.",
            ),
            Mistake(
                second,
                "factor-left-out",
                "That is P(second black | first black). The first sock has to be black as well.",
            ),
            Mistake(
                first * Fraction(black_left, total),
                "assumed-independent",
                "You took the first sock from the black ones, but not from the drawer's total.",
            ),
            Mistake(
                first + second,
                "added-for-multiplied",
                "You added. A share of a share is found by multiplying.",
            ),
            Mistake(
                first * Fraction(black, left),
                "assumed-independent",
                "You took the first sock from the total, but not from the black ones.",
            ),
        ],
        values=locals(),
    )


@exercise("2.2", "Cracked cups")
def cracked_cups(new=Fraction("0.8"), new_cracks=Fraction("0.02"), old_cracks=Fraction("0.15")):
    from_new = new * new_cracks
    from_old = (1 - new) * old_cracks
    answer = from_new + from_old
    return Probability(
        answer,
        question=(
            "A pottery fires <<new:%>> of its cups in a new kiln and the rest in an old one. The new "
            "kiln cracks <<new_cracks:%>> of its cups, and the old one cracks <<old_cracks:%>>. What "
            "is the probability that a cup picked at random is cracked?"
        ),
        hint=(
            "Draw the tree: first the kiln, then cracked or not. Two of its ends are cracked cups."
        ),
        reasoning="Weight each kiln's rate by its share of the cups, and add.",
        working=[
            r"The new kiln: $P(\text{new}, \text{cracked}) = <<new>> \times <<new_cracks>> = "
            r"<<from_new>>$",
            r"The old kiln: $P(\text{old}, \text{cracked}) = (1 - <<new>>) \times <<old_cracks>> = "
            r"<<from_old>>$",
            r"The total: $P(\text{cracked}) = <<from_new>> + <<from_old>> <<answer:=>>$",
        ],
        mistakes=[
            Mistake(
                (new_cracks + old_cracks) / 2,
                "unweighted",
                "That is the plain average of the two rates. One kiln fires far more of the cups, "
                "so its rate should count for more.",
            ),
            Mistake(
                new_cracks + old_cracks,
                "unweighted",
                "You added two shares of different groups. Multiply each by its group's share "
                "first.",
            ),
            Mistake(
                from_new,
                "case-left-out",
                "That is P(new kiln, cracked). Add the other way to be cracked.",
            ),
            Mistake(
                from_old,
                "case-left-out",
                "That is P(old kiln, cracked). Add the other way to be cracked.",
            ),
        ],
        values=locals(),
    )


@exercise("2.3", "The count that makes them independent")
def missing_count(first_cycle=20, first_do_not=60, second_cycle=12):
    for_each_cyclist = Fraction(first_do_not, first_cycle)
    answer = second_cycle * for_each_cyclist

    ratio = float(for_each_cyclist)
    return Count(
        answer,
        question=(
            "A college asks its students whether they cycle. What must the missing count be, if "
            "cycling is independent of the year of study?\n"
            "\n"
            "| year | cycles | does not |\n"
            "|:--|--:|--:|\n"
            "| **first** | <<first_cycle>> | <<first_do_not>> |\n"
            "| **second** | <<second_cycle>> | ? |"
        ),
        hint="What share of the first-years cycle? The second-years must have the same share.",
        reasoning=(
            "Among first-years there are <<ratio:word>> who do not cycle for each one who does. "
            "Independence needs the same proportion among second-years."
        ),
        working=[
            "First-years who do not cycle, for each one who does: "
            "$<<first_do_not>> / <<first_cycle>> <<for_each_cyclist:=>>$",
            r"The same proportion among second-years: "
            r"$<<second_cycle>> \times <<for_each_cyclist>> <<answer:=>>$",
        ],
        mistakes=[
            Mistake(
                first_do_not,
                "count-for-share",
                "That matches the first-years' count. It is their share that must match.",
            ),
            Mistake(
                second_cycle + answer,
                "other-quantity",
                "That is how many second-years there are in all. Some of them cycle.",
            ),
            Mistake(
                first_do_not - (first_cycle - second_cycle),
                "count-for-share",
                "That keeps the difference the same. Keep the share the same.",
            ),
        ],
        values=locals(),
    )


@exercise("2.4", "A test of independence")
def independence_function():
    def is_independent(both, only_a, only_b, neither):
        total = both + only_a + only_b + neither
        p_a = Fraction(both + only_a, total)
        p_b = Fraction(both + only_b, total)
        return Fraction(both, total) == p_a * p_b

    def without_the_overlap(both, only_a, only_b, neither):
        total = both + only_a + only_b + neither
        return both * total == only_a * only_b

    def with_floats(both, only_a, only_b, neither):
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
                without_the_overlap,
                "case-left-out",
                "P(A) and P(B) each include the cases in which both happen.",
            ),
            Mistake(
                with_floats,
                "python",
                "The test is right, but floats that should be equal are not. Use `Fraction`.",
            ),
        ],
    )


@exercise("2.5", "A one and a six")
def one_and_six():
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
def alarm_clocks(first_rings=Fraction("0.7"), second_rings=Fraction("0.6")):
    first_fails = 1 - first_rings
    second_fails = 1 - second_rings
    both_fail = first_fails * second_fails
    answer = 1 - both_fail

    both_ring = first_rings * second_rings
    return Probability(
        answer,
        question=(
            "You set two unreliable alarm clocks. One rings with probability <<first_rings>> and the "
            "other with probability <<second_rings>>, independently. What is the probability that at "
            "least one rings?"
        ),
        hint="There is only one way not to be woken. Find its probability first.",
        reasoning=(
            "You sleep on only if both fail. They are independent, so multiply, and take the "
            "result from 1."
        ),
        working=[
            "The probabilities of failing: $1 - <<first_rings>> = <<first_fails>>$ and "
            "$1 - <<second_rings>> = <<second_fails>>$",
            r"Both fail: $<<first_fails>> \times <<second_fails>> = <<both_fail>>$",
            "At least one rings: $1 - <<both_fail>> <<answer:=>>$",
        ],
        mistakes=[
            Mistake(
                first_rings + second_rings,
                "overlap-counted-twice",
                "Adding works for exclusive events. These are independent: both can ring, and you "
                "counted those mornings twice.",
            ),
            Mistake(
                both_ring, "case-left-out", "That is the probability that both ring. One is enough."
            ),
            Mistake(
                both_fail,
                "opposite-outcome",
                "That is the probability that neither rings. One step is left.",
            ),
            Mistake(
                answer - both_ring,
                "case-left-out",
                "That is the probability that exactly one rings. Both ringing wakes you too.",
            ),
            Mistake(
                1 - both_ring,
                "other-quantity",
                'That is the probability that at least one fails. The opposite of "at least one '
                'rings" is "both fail".',
            ),
        ],
        values=locals(),
    )


@exercise("2.7", "Two tosses of an unknown coin")
def unknown_coin(bent=Fraction("0.9")):
    fair = Fraction("0.5")
    if_fair = fair**2
    if_bent = bent**2
    answer = Fraction(1, 2) * if_fair + Fraction(1, 2) * if_bent

    one_head = (fair + bent) / 2
    return Probability(
        answer,
        question=(
            "A purse holds a fair coin, which lands heads with probability <<fair>>, and a bent one, "
            "which lands heads with probability <<bent>>. You pick one of the two at random and toss "
            "it twice. Given the coin, the tosses are independent. What is the probability of two "
            "heads?"
        ),
        hint="Find P(two heads | coin) for each coin. Then use total probability over the coins.",
        reasoning=(
            "The tosses are independent given the coin, so multiply within each coin. Only then "
            "average over the coins."
        ),
        working=[
            r"The fair coin: $P(\text{two heads} \mid \text{fair}) = <<fair>> \times <<fair>> = "
            r"<<if_fair>>$",
            r"The bent coin: $P(\text{two heads} \mid \text{bent}) = <<bent>> \times <<bent>> = "
            r"<<if_bent>>$",
            r"The total: $P(\text{two heads}) = \frac{1}{2} \times <<if_fair>> + "
            r"\frac{1}{2} \times <<if_bent>> <<answer:=>>$",
        ],
        mistakes=[
            Mistake(
                one_head**2,
                "assumed-independent",
                "You squared P(heads), as if the tosses were independent. They are independent "
                "only given the coin: a first head hints at the bent one.",
            ),
            Mistake(one_head, "other-quantity", "That is the probability of heads on one toss."),
            Mistake(
                if_fair + if_bent,
                "unweighted",
                "Weight each coin by the probability of picking it.",
            ),
            Mistake(
                if_bent,
                "case-left-out",
                "That is for the bent coin alone. You may have picked the fair one.",
            ),
            Mistake(
                if_bent / 2,
                "case-left-out",
                "That is P(bent, two heads). The fair coin can give two heads too.",
            ),
            Mistake(
                fair * bent,
                "other-quantity",
                "That is one toss of each coin. Here the same coin is tossed twice.",
            ),
        ],
        values=locals(),
    )


@exercise("2.8", "Ice cream and sunburn")
def ice_cream():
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
def swapped_weights():
    answer = 0
    for department in departments:
        answer += share_applying("male", department) * admission_rate("female", department)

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
                sum(admission_rate("female", d) for d in departments) / len(departments),
                "unweighted",
                "That is the plain average of the six rates. Men did not apply to the six equally.",
            ),
            Mistake(
                berkeley.prob({"decision": "admitted"}, {"gender": "male"}),
                "other-quantity",
                "That is the men's actual rate. Keep their weights, but use the women's rates.",
            ),
            Mistake(
                sum(share_applying("female", d) * admission_rate("male", d) for d in departments),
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
