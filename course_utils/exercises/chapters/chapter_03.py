"""Bayes' theorem."""

from course_utils.exercises.choice import Choice
from course_utils.exercises.exercise import Mistake
from course_utils.exercises.function import Function
from course_utils.exercises.numeric import Probability

SETUP = "from course_utils import bayes_table"

_BASE_RATE = "You left out the base rate, as if the hypotheses were equally likely to start with."
_NOT_NORMALISED = "That is prior times likelihood, a joint probability. Divide it by the total."

EXERCISES = [
    Probability(
        "3.1",
        "Counting flagged emails",
        hint="How many emails are flagged in all? How many of those are spam?",
        reasoning="The group is all flagged emails, spam and genuine. Count the spam among them.",
        code="answer = Fraction(180, 180 + 40)",
        mistakes=[
            Mistake(
                "Fraction(180, 200)",
                "That is P(flagged | spam); the question asks it the other way round.",
            ),
            Mistake(
                "Fraction(180, 1000)",
                "That is P(spam, flagged), out of all emails. You know that this one was flagged.",
            ),
            Mistake("Fraction(200, 1000)", "That is P(spam), before you know of the flag."),
            Mistake(
                "0.9 / (0.9 + 0.05)",
                "That compares the two rates of flagging, as if there were as much spam as "
                "genuine email.",
            ),
        ],
    ),
    Probability(
        "3.2",
        "Another detector",
        hint="Find P(metal) P(alarm | metal) and P(none) P(alarm | none). Their sum is P(alarm).",
        reasoning="Multiply each prior by its likelihood, and take metal's share of the total.",
        code="""
            true_alarms = Fraction("0.2") * Fraction("0.9")
            false_alarms = Fraction("0.8") * Fraction("0.15")
            answer = true_alarms / (true_alarms + false_alarms)
        """,
        mistakes=[
            Mistake("0.9", "That is P(alarm | metal); the question asks it the other way round."),
            Mistake("0.9 / (0.9 + 0.15)", _BASE_RATE),
            Mistake("0.2 * 0.9", _NOT_NORMALISED),
            Mistake(
                "0.2 * 0.9 + 0.8 * 0.15", "That is P(alarm), the denominator. One step is left."
            ),
            Mistake(
                "0.18 / (0.18 + 0.15)",
                "The false alarm rate applies only to visitors without metal. "
                "Multiply it by their share.",
            ),
        ],
    ),
    Probability(
        "3.3",
        "No alarm",
        hint="The evidence is now 'no alarm'. How likely is that with metal, and without?",
        reasoning="The priors stay. Each likelihood is 1 minus the probability of an alarm.",
        code="""
            quiet = bayes_table(
                prior={"metal": "0.3", "none": "0.7"},
                likelihood={"metal": "0.03", "none": "0.95"},
            )
            answer = quiet.loc["metal", "posterior"]
        """,
        mistakes=[
            Mistake(
                "0.03", "That is P(no alarm | metal); the question asks it the other way round."
            ),
            Mistake(
                "1 - Fraction(291, 326)",
                "That is 1 − P(metal | alarm), which is P(none | alarm). "
                "It is still about those who set off the alarm.",
            ),
            Mistake("0.3 * 0.03", _NOT_NORMALISED),
            Mistake(
                "Fraction(291, 326)", "That is P(metal | alarm). This passenger set off no alarm."
            ),
            Mistake(
                "Fraction(9, 665)",
                "Those are the odds. The group without an alarm includes those who carry metal.",
            ),
        ],
    ),
    Probability(
        "3.4",
        "Three dice",
        hint="There are three hypotheses. What is the probability of a 5 under each one?",
        reasoning="The four-sided die cannot show a 5, and the other two do so at different rates.",
        code="""
            dice = bayes_table(
                prior={"four": "1/3", "six": "1/3", "eight": "1/3"},
                likelihood={"four": 0, "six": "1/6", "eight": "1/8"},
            )
            answer = dice.loc["six", "posterior"]
        """,
        mistakes=[
            Mistake(
                "Fraction(1, 6)",
                "That is P(5 | six-sided); the question asks it the other way round.",
            ),
            Mistake(
                "Fraction(1, 2)",
                "Two dice remain, but not on equal terms. One of them shows a 5 more often.",
            ),
            Mistake("Fraction(1, 18)", _NOT_NORMALISED),
            Mistake("Fraction(1, 3)", "That is the prior. The roll is evidence about the die."),
            Mistake(
                "Fraction(1, 6) / (Fraction(1, 4) + Fraction(1, 6) + Fraction(1, 8))",
                "Check the four-sided die's likelihood. Can it show a 5?",
            ),
        ],
    ),
    Probability(
        "3.5",
        "A rare disease",
        hint="Picture 1,000 people. How many are ill and positive? How many healthy and positive?",
        reasoning="The healthy are so many that they give more positive results than the ill do.",
        code="""
            screening = bayes_table(
                prior={"ill": "1/50", "healthy": "49/50"},
                likelihood={"ill": "0.9", "healthy": "0.05"},
            )
            answer = screening.loc["ill", "posterior"]
        """,
        mistakes=[
            Mistake("0.9", "That is P(positive | ill); the question asks it the other way round."),
            Mistake("0.9 / (0.9 + 0.05)", _BASE_RATE),
            Mistake("0.9 / 50", _NOT_NORMALISED),
            Mistake(
                "18 / 49",
                "Those are the odds, true positives against false ones. Divide by all the "
                "positives.",
            ),
            Mistake(
                "18 / (18 + 931)",
                "95% of the healthy test negative. You need the share of them who test positive.",
            ),
            Mistake(
                "18 / (18 + 50)",
                "The false alarm rate applies only to the healthy. Multiply it by their share.",
            ),
        ],
    ),
    Choice(
        "3.6",
        "The better upgrade",
        hint="Set the first slider to 1%, and try each upgrade in turn.",
        reasoning=(
            "Most alarms at this gate are false. In 10,000 passengers, three points more of the 100 "
            "carriers adds 3 true alarms. Three points fewer of the other 9,900 removes 297 false ones."
        ),
        code='answer = "b"',
        mistakes=[
            Mistake(
                "a", "Count how many true alarms that adds in 1,000 passengers. Then try the other."
            ),
            Mistake(
                "c",
                "Both move by three points, but on groups of very different size. "
                "Count the passengers affected.",
            ),
        ],
    ),
    Probability(
        "3.7",
        "By odds",
        hint="Turn the prior into odds, multiply by the likelihood ratio, and turn the result back.",
        reasoning="Multiply the prior odds by the likelihood ratio. Then convert with odds / (1 + odds).",
        code="""
            odds = Fraction(1, 9) * 6
            answer = odds / (1 + odds)
        """,
        mistakes=[
            Mistake(
                "Fraction(6, 9)", "Those are the posterior odds. Turn them into a probability."
            ),
            Mistake(
                "Fraction(6, 10)",
                "You multiplied the prior probability by the ratio. The rule works on odds.",
            ),
            Mistake(
                "Fraction(6, 16)",
                "A probability of 1 in 10 is not odds of 1 to 10. Odds compare yes with no.",
            ),
            Mistake("Fraction(6, 7)", _BASE_RATE),
        ],
    ),
    Probability(
        "3.8",
        "An alarm, then silence",
        hint="Start from the posterior after the alarm. The new evidence is that the wand is silent.",
        reasoning="The first posterior is the new prior. The likelihoods are those of a silent wand.",
        code="""
            after_alarm = bayes_table(
                prior={"metal": "0.3", "none": "0.7"},
                likelihood={"metal": "0.97", "none": "0.05"},
            )
            after_wand = bayes_table(after_alarm["posterior"], {"metal": "0.1", "none": "0.98"})
            answer = after_wand.loc["metal", "posterior"]
        """,
        mistakes=[
            Mistake(
                "0.3 * 0.1 / (0.3 * 0.1 + 0.7 * 0.98)",
                "You began again from the original prior, and so forgot the alarm.",
            ),
            Mistake(
                "291 * 0.9 / (291 * 0.9 + 35 * 0.02)",
                "You used the likelihoods of a beep. The wand stayed silent.",
            ),
            Mistake("Fraction(291, 326)", "That is the posterior after the alarm alone."),
            Mistake("Fraction(291, 326) / 10", _NOT_NORMALISED),
            Mistake(
                "0.01 * 0.97 * 0.1 / (0.01 * 0.97 * 0.1 + 0.99 * 0.05 * 0.98)",
                "That is right for the airport gate. This passenger is at the station.",
            ),
            Mistake("0.1", "That is P(silent | metal); the question asks it the other way round."),
        ],
    ),
    Choice(
        "3.9",
        "The same detector twice",
        hint="Given the first alarm, how likely is a second with metal? And without metal?",
        reasoning=(
            "After one alarm a second is certain, with metal or without. "
            "Its likelihood ratio is 1, so it is no evidence at all."
        ),
        code='answer = "c"',
        mistakes=[
            Mistake(
                "a",
                "That needs the two alarms to be independent given the hypothesis. "
                "Here the first one settles the second.",
            ),
            Mistake("b", "A passenger who set off a false alarm will set it off every time too."),
        ],
    ),
    Probability(
        "3.10",
        "A host who does not know",
        hint=(
            "The evidence is 'he opened door 3 and it hid a goat'. "
            "Find its probability under each hypothesis, for a host who tosses a coin."
        ),
        reasoning=(
            "This host opens door 3 half the time wherever the car is. "
            "So doors 1 and 2 have the same likelihood, and only door 3 is ruled out."
        ),
        code="""
            doors = bayes_table(
                prior={"door 1": "1/3", "door 2": "1/3", "door 3": "1/3"},
                likelihood={"door 1": "1/2", "door 2": "1/2", "door 3": 0},
            )
            answer = doors.loc["door 2", "posterior"]
        """,
        mistakes=[
            Mistake(
                "Fraction(2, 3)",
                "That is the answer for a host who avoids the car. With the car behind door 2, "
                "this host is no longer forced to open door 3.",
            ),
            Mistake("Fraction(1, 3)", "That is the prior. The goat has ruled out one door."),
            Mistake("Fraction(1, 6)", _NOT_NORMALISED),
        ],
    ),
    Function(
        "3.11",
        "Bayes' theorem as a function",
        name="update",
        cases=[
            ({"metal": 0.3, "none": 0.7}, {"metal": 0.97, "none": 0.05}),
            ({"a": 0.5, "b": 0.3, "c": 0.2}, {"a": 0.1, "b": 0.4, "c": 0.0}),
            ({"ill": 0.1, "well": 0.9}, {"well": 0.2, "ill": 0.8}),
        ],
        hint="Build a dictionary of prior times likelihood. Then divide each value by their sum.",
        reasoning="Multiply, add up, divide: the three steps of the Bayes table.",
        code="""
            def update(prior, likelihood):
                joint = {h: prior[h] * likelihood[h] for h in prior}
                total = sum(joint.values())
                return {h: joint[h] / total for h in joint}
        """,
        mistakes=[
            Mistake(
                "lambda prior, likelihood: {h: prior[h] * likelihood[h] for h in prior}",
                "It stops at the joint probabilities. Divide them by their total.",
            ),
            Mistake(
                "lambda prior, fit: {h: fit[h] / sum(fit.values()) for h in prior}",
                "It normalises the likelihoods alone, and leaves out the prior.",
            ),
        ],
    ),
]
