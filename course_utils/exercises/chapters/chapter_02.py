"""The product rule and independence."""

from course_utils.exercises.choice import Choice
from course_utils.exercises.exercise import Mistake
from course_utils.exercises.function import Function
from course_utils.exercises.numeric import Count, Probability

SETUP = """
    from course_utils import Table, load_berkeley
    berkeley = Table.from_data(load_berkeley(), count="applicants")
"""

EXERCISES = [
    Probability(
        "2.1",
        "Two black socks",
        hint="After one black sock has gone, how many socks are left, and how many are black?",
        reasoning="Multiply P(first black) by P(second black | first black).",
        code="answer = Fraction(4, 10) * Fraction(3, 9)",
        mistakes=[
            Mistake(
                "Fraction(4, 10) ** 2",
                "You used the same probability twice, as if the first sock went back. "
                "The second factor is conditional on the first sock being black.",
            ),
            Mistake(
                "Fraction(3, 9)",
                "That is P(second black | first black). The first sock has to be black as well.",
            ),
            Mistake(
                "Fraction(4, 10) * Fraction(3, 10)",
                "You took the first sock from the black ones, but not from the drawer's total.",
            ),
            Mistake(
                "Fraction(4, 10) + Fraction(3, 9)",
                "You added. A share of a share is found by multiplying.",
            ),
            Mistake(
                "Fraction(4, 10) * Fraction(4, 9)",
                "You took the first sock from the total, but not from the black ones.",
            ),
        ],
    ),
    Probability(
        "2.2",
        "Cracked cups",
        hint="Draw the tree: first the kiln, then cracked or not. Two of its ends are cracked cups.",
        reasoning="Weight each kiln's rate by its share of the cups, and add.",
        code="""
            from_new = Fraction("0.8") * Fraction("0.02")
            from_old = Fraction("0.2") * Fraction("0.15")
            answer = from_new + from_old
        """,
        mistakes=[
            Mistake(
                "Fraction(2 + 15, 200)",
                "That is the plain average of the two rates. One kiln fires far more of the cups, "
                "so its rate should count for more.",
            ),
            Mistake(
                "Fraction(2 + 15, 100)",
                "You added two shares of different groups. Multiply each by its group's share first.",
            ),
            Mistake("0.8 * 0.02", "That is P(new kiln, cracked). Add the other way to be cracked."),
            Mistake("0.2 * 0.15", "That is P(old kiln, cracked). Add the other way to be cracked."),
        ],
    ),
    Count(
        "2.3",
        "The count that makes them independent",
        hint="What share of the first-years cycle? The second-years must have the same share.",
        reasoning=(
            "Among first-years there are three who do not cycle for each one who does. "
            "Independence needs the same proportion among second-years."
        ),
        code="answer = 12 * 60 // 20",
        mistakes=[
            Mistake(
                "60", "That matches the first-years' count. It is their share that must match."
            ),
            Mistake(
                "12 * 80 // 20",
                "That is how many second-years there are in all. Some of them cycle.",
            ),
            Mistake(
                "60 - (20 - 12)", "That keeps the difference the same. Keep the share the same."
            ),
        ],
    ),
    Function(
        "2.4",
        "A test of independence",
        name="is_independent",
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
            "With `total` for the sum of all four, compare `Fraction(both, total)` with the product "
            "of P(A) and P(B). A happens in `both + only_a` cases."
        ),
        reasoning="Compare P(A, B) with P(A) P(B). Fractions keep the comparison exact.",
        code="""
            def is_independent(both, only_a, only_b, neither):
                total = both + only_a + only_b + neither
                p_a = Fraction(both + only_a, total)
                p_b = Fraction(both + only_b, total)
                return Fraction(both, total) == p_a * p_b
        """,
        mistakes=[
            Mistake(
                "lambda both, only_a, only_b, neither: both == 0",
                "It tests whether A and B never happen together. That is exclusive, not independent.",
            ),
            Mistake(
                """
                def is_independent(both, only_a, only_b, neither):
                    total = both + only_a + only_b + neither
                    return both * total == only_a * only_b
                """,
                "P(A) and P(B) each include the cases in which both happen.",
            ),
            Mistake(
                """
                def is_independent(both, only_a, only_b, neither):
                    total = both + only_a + only_b + neither
                    return both / total == ((both + only_a) / total) * ((both + only_b) / total)
                """,
                "The test is right, but floats that should be equal are not. Use `Fraction`.",
            ),
        ],
    ),
    Choice(
        "2.5",
        "A one and a six",
        hint="Suppose you are told that A happened. What is the probability of B now?",
        reasoning=(
            "One roll cannot show both, so they are exclusive. Learning A drops the probability "
            "of B from 1/6 to 0, so they are not independent."
        ),
        code='answer = "a"',
        mistakes=[
            Mistake(
                "b",
                "Two separate rolls would be independent. Here there is one roll: "
                "does learning A change the probability of B?",
            ),
            Mistake(
                "c",
                "That takes exclusive for independent. Compare P(A, B) with P(A) P(B) for this die.",
            ),
            Mistake("d", "Can a single roll show both a one and a six?"),
        ],
    ),
    Probability(
        "2.6",
        "Two alarm clocks",
        hint="There is only one way not to be woken. Find its probability first.",
        reasoning=(
            "You sleep on only if both fail. They are independent, so multiply, "
            "and take the result from 1."
        ),
        code="""
            both_fail = Fraction("0.3") * Fraction("0.4")
            answer = 1 - both_fail
        """,
        mistakes=[
            Mistake(
                "0.7 + 0.6",
                "Adding works for exclusive events. These are independent: both can ring, "
                "and you counted those mornings twice.",
            ),
            Mistake("0.7 * 0.6", "That is the probability that both ring. One is enough."),
            Mistake("0.3 * 0.4", "That is the probability that neither rings. One step is left."),
            Mistake(
                "0.7 * 0.4 + 0.3 * 0.6",
                "That is the probability that exactly one rings. Both ringing wakes you too.",
            ),
            Mistake(
                "1 - 0.7 * 0.6",
                'That is the probability that at least one fails. The opposite of "at least one '
                'rings" is "both fail".',
            ),
        ],
    ),
    Probability(
        "2.7",
        "Two tosses of an unknown coin",
        hint="Find P(two heads | coin) for each coin. Then use total probability over the coins.",
        reasoning=(
            "The tosses are independent given the coin, so multiply within each coin. "
            "Only then average over the coins."
        ),
        code="""
            if_fair = Fraction("0.5") ** 2
            if_bent = Fraction("0.9") ** 2
            answer = Fraction(1, 2) * if_fair + Fraction(1, 2) * if_bent
        """,
        mistakes=[
            Mistake(
                "0.7**2",
                "You squared P(heads), as if the tosses were independent. They are independent only "
                "given the coin: a first head hints at the bent one.",
            ),
            Mistake("0.7", "That is the probability of heads on one toss."),
            Mistake("0.5**2 + 0.9**2", "Weight each coin by the probability of picking it."),
            Mistake("0.9**2", "That is for the bent coin alone. You may have picked the fair one."),
            Mistake(
                "0.5 * 0.9**2", "That is P(bent, two heads). The fair coin can give two heads too."
            ),
            Mistake(
                "0.5 * 0.9", "That is one toss of each coin. Here the same coin is tossed twice."
            ),
        ],
    ),
    Choice(
        "2.8",
        "Ice cream and sunburn",
        hint="Two claims are made: one about all days together, and one about days of one kind.",
        reasoning=(
            "Over all days each tells you about the other, so they are dependent. "
            "Once the weather is known, neither adds anything."
        ),
        code='answer = "c"',
        mistakes=[
            Mistake(
                "a",
                "Neither causes the other, but independence is about information. "
                "Over all days, high sales do make sunburn more likely.",
            ),
            Mistake(
                "b",
                "That would mean that, once you know the sales, the weather tells you nothing more "
                "about sunburn. Which variable is held fixed in the story?",
            ),
        ],
    ),
    Probability(
        "2.9",
        "Women with the men's choices",
        hint="Copy the loop above. Take the weights from the men and the rates from the women.",
        reasoning="Weight the women's rate in each department by the share of men who applied there.",
        code="""
            answer = 0
            for department in berkeley.states("department"):
                weight = berkeley.prob({"department": department}, given={"gender": "male"})
                women = {"gender": "female", "department": department}
                answer += weight * berkeley.prob({"decision": "admitted"}, given=women)
        """,
        mistakes=[
            Mistake(
                'berkeley.prob({"decision": "admitted"}, {"gender": "female"})',
                "That is what the women's weights give. Take the weights from the men's "
                "applications, and the rates from the women's.",
            ),
            Mistake(
                'sum(berkeley.prob({"decision": "admitted"}, {"gender": "female", "department": d})'
                ' for d in "ABCDEF") / 6',
                "That is the plain average of the six rates. Men did not apply to the six equally.",
            ),
            Mistake(
                'berkeley.prob({"decision": "admitted"}, {"gender": "male"})',
                "That is the men's actual rate. Keep their weights, but use the women's rates.",
            ),
            Mistake(
                'sum(berkeley.prob({"department": d}, {"gender": "female"}) * '
                'berkeley.prob({"decision": "admitted"}, {"gender": "male", "department": d}) for'
                ' d in "ABCDEF")',
                "That is the men's rates with the women's weights, as in the text. Swap the two.",
            ),
        ],
    ),
    Choice(
        "2.10",
        "Two hospitals",
        hint="Each hospital's overall rate is a weighted average. What are the weights?",
        reasoning=(
            "North has the higher rate in both groups, so it can fall behind overall only by putting "
            "more weight on the group that recovers less often."
        ),
        code='answer = "c"',
        mistakes=[
            Mistake("a", "The figures can all be right. This is the pattern of the Berkeley data."),
            Mistake(
                "b",
                "The number of patients cancels out of a rate. Doubling every count changes nothing.",
            ),
            Mistake("d", "That would pull South's overall rate down, and widen North's lead."),
        ],
    ),
]
