"""Classifying text."""

from fractions import Fraction
from math import exp, log

from course_utils.exercises import (
    Choice,
    Count,
    Function,
    Mistake,
    Probability,
    exercise,
)


@exercise("6.1", "A share of documents")
def a_share_of_documents():
    answer = Fraction(3, 4)
    return Probability(
        answer,
        question=(
            "From the table of headlines, without smoothing: what is the probability that a "
            'headline contains "talks", given that it is in the world section?'
        ),
        hint="Keep only the world headlines. How many of them contain the word?",
        reasoning="Three of the four world headlines contain it.",
        mistakes=[
            Mistake(1, "turned-round", found="P(world | talks)"),
            Mistake(
                Fraction(3, 20),
                "wrong-group",
                "That is a share of all the headlines. Divide by the section's.",
            ),
            Mistake(
                Fraction(3, 21),
                "wrong-group",
                "That is a share of the section's words. Count headlines here.",
            ),
            Mistake(
                Fraction(4, 6),
                "smoothed-or-plain",
                "That is the smoothed share. The question asks for the plain one.",
            ),
        ],
    )


@exercise("6.2", "Jordan in another corpus")
def jordan_in_another_corpus():
    sports = Fraction(100, 1000) * Fraction("0.2")
    business = Fraction(300, 1000) * Fraction("0.01")
    world = Fraction(600, 1000) * Fraction("0.05")
    answer = sports / (sports + business + world)
    return Probability(
        answer,
        question=(
            "Another site has 100 sports articles, 300 business articles and 600 world articles. "
            '"Jordan" is in 20%, 1% and 5% of them, in that order. An article contains "Jordan". '
            "What is the probability that it is about sports?"
        ),
        hint="Turn each share into a number of articles. Then ask: out of whom?",
        reasoning=(
            "The priors are the sections' shares of the corpus. P(W) is the sum of the three "
            "scores."
        ),
        mistakes=[
            Mistake(0.2, "turned-round", found="P(jordan | sports)"),
            Mistake(
                0.2 / 0.26,
                "base-rate",
                "You left out the priors. The sections are of very different sizes.",
            ),
            Mistake(0.02, "not-normalised", "That is the score of sports. Divide it by P(W)."),
            Mistake(0.053, "denominator", found="P(W)"),
            Mistake(0.4, "case-left-out", "P(W) adds up all three sections."),
        ],
    )


@exercise("6.3", "Smoothing a word's presence")
def smoothing_a_words_presence():
    answer = Fraction(2 + 1, 6 + 2)
    return Probability(
        answer,
        question=(
            '"Bank" is in 2 of the 6 business headlines. In the word presence model with add-one '
            "smoothing, what is the probability that a business headline contains it?"
        ),
        hint="The feature 'contains bank' has two values, however many classes or words there are.",
        reasoning="Add one imagined headline with the word, and one without.",
        mistakes=[
            Mistake(
                Fraction(2, 6),
                "smoothed-or-plain",
                "That is the share before smoothing, or you added 3 to the total for the three "
                "classes.",
            ),
            Mistake(
                Fraction(3, 7),
                "smoothing-total",
                "'Absent' gets an extra count as well as 'present'.",
            ),
            Mistake(
                Fraction(3, 6), "smoothing-total", "You added to the count but not to the total."
            ),
            Mistake(
                Fraction(3, 6 + 68),
                "presence-or-counts",
                "Adding the vocabulary is for word counts. This feature has only two values.",
            ),
        ],
    )


@exercise("6.4", "Smoothing a word's count")
def smoothing_a_words_count():
    answer = Fraction(9 + 1, 300 + 200)
    return Probability(
        answer,
        question=(
            'A class has 20 documents, with 300 tokens among them. The word "goal" occurs 9 '
            "times. The vocabulary of the whole corpus has 200 words. In the word count model "
            'with add-one smoothing, what is the likelihood of "goal" in this class?'
        ),
        hint=(
            "Every word of the vocabulary gets an extra count. The total is one of tokens, not "
            "documents."
        ),
        reasoning="The class's total of tokens grows by the size of the vocabulary.",
        mistakes=[
            Mistake(Fraction(9, 300), "smoothed-or-plain", "That is the share before smoothing."),
            Mistake(
                Fraction(10, 302),
                "smoothing-total",
                "Every word of the vocabulary gets an extra count, and each adds to the total.",
            ),
            Mistake(
                Fraction(10, 22),
                "presence-or-counts",
                "That mixes the models. With word counts, divide by a number of tokens.",
            ),
            Mistake(
                Fraction(10, 220),
                "wrong-group",
                "Start the total from the class's tokens, not from its documents.",
            ),
            Mistake(
                Fraction(9, 500),
                "smoothed-or-plain",
                "You added to the total but not to the count.",
            ),
        ],
    )


@exercise("6.5", "A repeated word")
def a_repeated_word():
    sports = Fraction("0.03") ** 2 * Fraction("0.01")
    business = Fraction("0.01") ** 2 * Fraction("0.04")
    answer = sports / (sports + business)
    return Probability(
        answer,
        question=(
            "Sports and business have equal priors. In the word count model, the likelihoods are:\n"
            "\n"
            "| word | sports | business |\n"
            "|:--|--:|--:|\n"
            "| goal | 0.03 | 0.01 |\n"
            "| bank | 0.01 | 0.04 |\n"
            "\n"
            'What is the posterior of sports for the document "goal bank goal"?'
        ),
        hint="The document has three tokens, so each score has three factors after the prior.",
        reasoning="The factor for 'goal' appears twice. The equal priors cancel.",
        mistakes=[
            Mistake(
                Fraction(3, 7),
                "presence-or-counts",
                "You counted 'goal' once. Each occurrence has its own factor.",
            ),
            Mistake(
                Fraction(7, 13),
                "added-for-multiplied",
                "You added the likelihoods. They are multiplied.",
            ),
            Mistake(
                0.03**2 * 0.01 / 2,
                "not-normalised",
                "That is the score of sports. Divide by the total of the scores.",
            ),
            Mistake(Fraction(9, 4), "odds-for-probability"),
        ],
    )


@exercise("6.6", "What the bag forgets")
def what_the_bag_forgets():
    return Choice(
        "a",
        question=(
            "Which pair must get the same posteriors from the word count model, whatever it was "
            "trained on?"
        ),
        options=[
            '"Dog bites man" and "Man bites dog"',
            '"A good game" and "A good, good game"',
            '"Our team won" and "Our side won"',
        ],
        hint="Write out each sentence's bag of words, with the counts.",
        reasoning="Those two have the same words the same number of times, and so the same bag.",
        mistakes=[
            Mistake(
                "b",
                "other-quantity",
                "Those differ in how often a word occurs, which word counts do notice.",
            ),
            Mistake(
                "c",
                "tokens",
                "The meaning is the same, but the model knows only the tokens, and they differ.",
            ),
        ],
    )


@exercise("6.7", "From logarithms to a posterior")
def from_logarithms_to_a_posterior():
    answer = exp(0) / (exp(0) + exp(-2))
    return Probability(
        answer,
        question=(
            "Two classes have log scores of −1000 for A and −1002 for B. What is the posterior of "
            "A?"
        ),
        hint="Subtract the larger logarithm from both. Then apply `exp`, and normalise.",
        reasoning="Only the difference of the logarithms matters.",
        mistakes=[
            Mistake(
                Fraction(1000, 2002),
                "logarithms",
                "You normalised the logarithms. Turn them back into scores first.",
            ),
            Mistake(
                Fraction(100, 101),
                "logarithms",
                "These are natural logarithms. Undo them with `exp`, not powers of 10.",
            ),
            Mistake(exp(2), "odds-for-probability"),
            Mistake(
                exp(-2),
                "odds-for-probability",
                "That is B's score as a share of A's. Normalise the two.",
            ),
        ],
    )


@exercise("6.8", "A log score as a function")
def a_log_score_as_a_function():
    def log_score(prior, likelihoods, bag):
        total = log(prior)
        for word, count in bag.items():
            if word in likelihoods:
                total += count * log(likelihoods[word])
        return total

    def logarithms_4(prior, likelihoods, bag):
        for word, count in bag.items():
            prior *= likelihoods.get(word, 1) ** count
        return log(prior)

    return Function(
        log_score,
        question=(
            "Write `log_score(prior, likelihoods, bag)` for one class of the word count model. "
            "`likelihoods` maps each word of the vocabulary to its likelihood, and `bag` maps "
            "each word of the document to its count. Leave out words that are not in the "
            "vocabulary."
        ),
        cases=[
            (0.5, {"goal": 0.03, "bank": 0.01}, {"goal": 2, "bank": 1}),
            (0.2, {"goal": 0.03, "bank": 0.01}, {"goal": 1, "zebra": 4}),
            (0.25, {"goal": 0.03}, {}),
            (0.5, {"goal": 0.03, "bank": 0.01}, {"goal": 500, "bank": 300}),
        ],
        hint=(
            "Start from `log(prior)`. For each known word, add its count times the log of its "
            "likelihood."
        ),
        reasoning="A product becomes a sum, and a power becomes a multiple.",
        mistakes=[
            Mistake(
                lambda p, fit, bag: log(p) + sum(log(fit[w]) for w in bag if w in fit),
                "presence-or-counts",
                "It counts each word once, however often it occurs.",
            ),
            Mistake(
                lambda p, fit, bag: sum(n * log(fit[w]) for w, n in bag.items() if w in fit),
                "base-rate",
                "It leaves out the prior.",
            ),
            Mistake(
                lambda p, fit, bag: p + sum(n * log(fit[w]) for w, n in bag.items() if w in fit),
                "logarithms",
                "It adds the prior itself, and not its logarithm.",
            ),
            Mistake(
                lambda p, fit, bag: log(p) + sum(n * log(fit[w]) for w, n in bag.items()),
                "tokens",
                "It does not leave out a word that training never saw.",
            ),
            Mistake(
                logarithms_4,
                "logarithms",
                "It multiplies first, so a long document underflows before the logarithm is taken.",
            ),
        ],
    )


@exercise("6.9", "Characters and pairs")
def characters_and_pairs():
    answer = 10 + 9
    return Count(
        answer,
        question=(
            "A Chinese headline is a run of 10 characters, with no punctuation. How many tokens "
            "does it give, counting repeats?"
        ),
        hint="Try a run of three characters first. How many neighbouring pairs has it?",
        reasoning="Each character is a token, and each but the last begins a pair.",
        mistakes=[
            Mistake(10 + 5, "tokens", "The pairs overlap: the second character is in two of them."),
            Mistake(20, "tokens", "The last character has no neighbour after it."),
            Mistake(9, "tokens", "The single characters are tokens too."),
            Mistake(10 + 45, "tokens", "Only neighbouring characters make a pair."),
            Mistake(10, "tokens", "The pairs of neighbouring characters are tokens too."),
        ],
    )


@exercise("6.10", "Dropping common words")
def dropping_common_words():
    return Choice(
        "d",
        question=(
            "Programs that sort by topic often begin by deleting very common words, such as "
            '"the", "who", "when", "where" and "how". What would that do to the question '
            "classifier?"
        ),
        options=[
            "Improve it, since common words are only noise.",
            "Nothing, since common words always cancel.",
            "Change its priors, but not its likelihoods.",
            "Harm it badly.",
        ],
        hint="Look at the picture above. Which word has the longest bar?",
        reasoning=(
            "Those words say little about a topic, but they are the best evidence for the kind of "
            "answer. Which words matter depends on the classes."
        ),
        mistakes=[
            Mistake(
                "a",
                "common-word",
                "A word is noise only if it is equally common in every class. Is 'where'?",
            ),
            Mistake(
                "b",
                "common-word",
                "A common word can have a large likelihood ratio. Compare 'when' across the "
                "classes.",
            ),
            Mistake(
                "c",
                "common-word",
                "The priors come from the number of questions in each class, not from the words.",
            ),
        ],
    )
