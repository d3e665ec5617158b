"""Classifying text."""

from course_utils.exercises.choice import Choice
from course_utils.exercises.exercise import Mistake
from course_utils.exercises.function import Function
from course_utils.exercises.numeric import Count, Probability

SETUP = "from math import exp, log"

EXERCISES = [
    Probability(
        "6.1",
        "A share of documents",
        hint="Keep only the world headlines. How many of them contain the word?",
        reasoning="Three of the four world headlines contain it.",
        code="answer = Fraction(3, 4)",
        mistakes=[
            Mistake("1", "That is P(world | talks); the question asks it the other way round."),
            Mistake(
                "Fraction(3, 20)", "That is a share of all the headlines. Divide by the section's."
            ),
            Mistake(
                "Fraction(3, 21)", "That is a share of the section's words. Count headlines here."
            ),
            Mistake(
                "Fraction(4, 6)", "That is the smoothed share. The question asks for the plain one."
            ),
        ],
    ),
    Probability(
        "6.2",
        "Jordan in another corpus",
        hint="Turn each share into a number of articles. Then ask: out of whom?",
        reasoning="The priors are the sections' shares of the corpus. P(W) is the sum of the three scores.",
        code="""
            sports = Fraction(100, 1000) * Fraction("0.2")
            business = Fraction(300, 1000) * Fraction("0.01")
            world = Fraction(600, 1000) * Fraction("0.05")
            answer = sports / (sports + business + world)
        """,
        mistakes=[
            Mistake("0.2", "That is P(jordan | sports); the question asks it the other way round."),
            Mistake(
                "0.2 / 0.26", "You left out the priors. The sections are of very different sizes."
            ),
            Mistake("0.02", "That is the score of sports. Divide it by P(W)."),
            Mistake("0.053", "That is P(W), the denominator."),
            Mistake("0.4", "P(W) adds up all three sections."),
        ],
    ),
    Probability(
        "6.3",
        "Smoothing a word's presence",
        hint="The feature 'contains bank' has two values, however many classes or words there are.",
        reasoning="Add one imagined headline with the word, and one without.",
        code="answer = Fraction(2 + 1, 6 + 2)",
        mistakes=[
            Mistake(
                "Fraction(2, 6)",
                "That is the share before smoothing, or you added 3 to the total for the three classes.",
            ),
            Mistake("Fraction(3, 7)", "'Absent' gets an extra count as well as 'present'."),
            Mistake("Fraction(3, 6)", "You added to the count but not to the total."),
            Mistake(
                "Fraction(3, 6 + 68)",
                "Adding the vocabulary is for word counts. This feature has only two values.",
            ),
        ],
    ),
    Probability(
        "6.4",
        "Smoothing a word's count",
        hint="Every word of the vocabulary gets an extra count. The total is one of tokens, not documents.",
        reasoning="The class's total of tokens grows by the size of the vocabulary.",
        code="answer = Fraction(9 + 1, 300 + 200)",
        mistakes=[
            Mistake("Fraction(9, 300)", "That is the share before smoothing."),
            Mistake(
                "Fraction(10, 302)",
                "Every word of the vocabulary gets an extra count, and each adds to the total.",
            ),
            Mistake(
                "Fraction(10, 22)",
                "That mixes the models. With word counts, divide by a number of tokens.",
            ),
            Mistake(
                "Fraction(10, 220)",
                "Start the total from the class's tokens, not from its documents.",
            ),
            Mistake("Fraction(9, 500)", "You added to the total but not to the count."),
        ],
    ),
    Probability(
        "6.5",
        "A repeated word",
        hint="The document has three tokens, so each score has three factors after the prior.",
        reasoning="The factor for 'goal' appears twice. The equal priors cancel.",
        code="""
            sports = Fraction("0.03") ** 2 * Fraction("0.01")
            business = Fraction("0.01") ** 2 * Fraction("0.04")
            answer = sports / (sports + business)
        """,
        mistakes=[
            Mistake(
                "Fraction(3, 7)", "You counted 'goal' once. Each occurrence has its own factor."
            ),
            Mistake("Fraction(7, 13)", "You added the likelihoods. They are multiplied."),
            Mistake(
                "0.03**2 * 0.01 / 2",
                "That is the score of sports. Divide by the total of the scores.",
            ),
            Mistake("Fraction(9, 4)", "Those are the odds. Turn them into a probability."),
        ],
    ),
    Choice(
        "6.6",
        "What the bag forgets",
        hint="Write out each sentence's bag of words, with the counts.",
        reasoning="Those two have the same words the same number of times, and so the same bag.",
        code='answer = "a"',
        mistakes=[
            Mistake("b", "Those differ in how often a word occurs, which word counts do notice."),
            Mistake(
                "c",
                "The meaning is the same, but the model knows only the tokens, and they differ.",
            ),
        ],
    ),
    Probability(
        "6.7",
        "From logarithms to a posterior",
        hint="Subtract the larger logarithm from both. Then apply `exp`, and normalise.",
        reasoning="Only the difference of the logarithms matters.",
        code="answer = exp(0) / (exp(0) + exp(-2))",
        mistakes=[
            Mistake(
                "Fraction(1000, 2002)",
                "You normalised the logarithms. Turn them back into scores first.",
            ),
            Mistake(
                "Fraction(100, 101)",
                "These are natural logarithms. Undo them with `exp`, not powers of 10.",
            ),
            Mistake("exp(2)", "Those are the odds. Turn them into a probability."),
            Mistake("exp(-2)", "That is B's score as a share of A's. Normalise the two."),
        ],
    ),
    Function(
        "6.8",
        "A log score as a function",
        name="log_score",
        cases=[
            (0.5, {"goal": 0.03, "bank": 0.01}, {"goal": 2, "bank": 1}),
            (0.2, {"goal": 0.03, "bank": 0.01}, {"goal": 1, "zebra": 4}),
            (0.25, {"goal": 0.03}, {}),
            (0.5, {"goal": 0.03, "bank": 0.01}, {"goal": 500, "bank": 300}),
        ],
        hint="Start from `log(prior)`. For each known word, add its count times the log of its likelihood.",
        reasoning="A product becomes a sum, and a power becomes a multiple.",
        code="""
            def log_score(prior, likelihoods, bag):
                total = log(prior)
                for word, count in bag.items():
                    if word in likelihoods:
                        total += count * log(likelihoods[word])
                return total
        """,
        mistakes=[
            Mistake(
                "lambda p, fit, bag: log(p) + sum(log(fit[w]) for w in bag if w in fit)",
                "It counts each word once, however often it occurs.",
            ),
            Mistake(
                "lambda p, fit, bag: sum(n * log(fit[w]) for w, n in bag.items() if w in fit)",
                "It leaves out the prior.",
            ),
            Mistake(
                "lambda p, fit, bag: p + sum(n * log(fit[w]) for w, n in bag.items() if w in fit)",
                "It adds the prior itself, and not its logarithm.",
            ),
            Mistake(
                "lambda p, fit, bag: log(p) + sum(n * log(fit[w]) for w, n in bag.items())",
                "It does not leave out a word that training never saw.",
            ),
            Mistake(
                """
                def log_score(prior, likelihoods, bag):
                    for word, count in bag.items():
                        prior *= likelihoods.get(word, 1) ** count
                    return log(prior)
                """,
                "It multiplies first, so a long document underflows before the logarithm is taken.",
            ),
        ],
    ),
    Count(
        "6.9",
        "Characters and pairs",
        hint="Try a run of three characters first. How many neighbouring pairs has it?",
        reasoning="Each character is a token, and each but the last begins a pair.",
        code="answer = 10 + 9",
        mistakes=[
            Mistake("10 + 5", "The pairs overlap: the second character is in two of them."),
            Mistake("20", "The last character has no neighbour after it."),
            Mistake("9", "The single characters are tokens too."),
            Mistake("10 + 45", "Only neighbouring characters make a pair."),
            Mistake("10", "The pairs of neighbouring characters are tokens too."),
        ],
    ),
    Choice(
        "6.10",
        "Dropping common words",
        hint="Look at the picture above. Which word has the longest bar?",
        reasoning=(
            "Those words say little about a topic, but they are the best evidence for the kind of answer. "
            "Which words matter depends on the classes."
        ),
        code='answer = "d"',
        mistakes=[
            Mistake(
                "a", "A word is noise only if it is equally common in every class. Is 'where'?"
            ),
            Mistake(
                "b",
                "A common word can have a large likelihood ratio. Compare 'when' across the classes.",
            ),
            Mistake(
                "c",
                "The priors come from the number of questions in each class, not from the words.",
            ),
        ],
    ),
]
