"""New problems like those of chapter 03."""

from fractions import Fraction
from types import SimpleNamespace as Story

from course_utils.exercises import Mistake, Probability, varies

from .chapter_03 import (
    alarm_then_silence,
    by_odds,
    flagged_emails,
    museum,
    next_result,
    no_alarm,
    rare_disease,
)
from .drawn_options import shuffled_choice
from .setting import table

# Each range is (lowest, highest, step), in per cent.
DETECTORS = [
    Story(
        question=(
            "In a factory, <<metal:%>> of the bottles are cracked. A camera rejects <<hit:%>> of the "
            "cracked bottles, and also <<false_alarm:%>> of the sound bottles. A bottle is rejected. "
            "What is the probability that it is cracked?"
        ),
        labels={"cause": "cracked", "other": "sound", "sign": "rejected"},
        prior=(2, 10, 1),
        hit=(80, 95, 5),
        false_alarm=(2, 10, 1),
    ),
    Story(
        question=(
            "In one town, it rains on <<metal:%>> of the days. The morning is cloudy on <<hit:%>> of "
            "the rainy days, and on <<false_alarm:%>> of the dry days. This morning is cloudy. What "
            "is the probability that it rains today?"
        ),
        labels={"cause": "rain", "other": "dry", "sign": "cloudy"},
        prior=(10, 40, 5),
        hit=(60, 90, 5),
        false_alarm=(15, 40, 5),
    ),
    Story(
        question=(
            "A bank finds that <<metal:%>> of its loans are never repaid. Its scoring program marks "
            "<<hit:%>> of those loans as risky, and also <<false_alarm:%>> of the loans that are "
            "repaid. A loan is marked as risky. What is the probability that it is never repaid?"
        ),
        labels={"cause": "unpaid", "other": "repaid", "sign": "risky"},
        prior=(4, 12, 2),
        hit=(60, 85, 5),
        false_alarm=(5, 25, 5),
    ),
    Story(
        question=(
            "In a language course, <<metal:%>> of the students practise every day. The final exam is "
            "passed by <<hit:%>> of those students, and by <<false_alarm:%>> of the others. A student "
            "picked at random has passed. What is the probability that this student practised every day?"
        ),
        labels={"cause": "daily", "other": "not daily", "sign": "passed"},
        prior=(15, 45, 5),
        hit=(80, 95, 5),
        false_alarm=(35, 60, 5),
    ),
    Story(
        question=(
            "In a dry region, there is water under <<metal:%>> of the possible sites for a well. A "
            "survey gives a signal at <<hit:%>> of the sites with water, and at <<false_alarm:%>> of "
            "the sites without water. At a site picked at random, the survey gives a signal. What is "
            "the probability that there is water?"
        ),
        labels={"cause": "water", "other": "no water", "sign": "signal"},
        prior=(10, 35, 5),
        hit=(70, 90, 5),
        false_alarm=(10, 30, 5),
    ),
    Story(
        question=(
            "On a travel website, <<metal:%>> of the reviews are fake. The top score is given by "
            "<<hit:%>> of the fake reviews, and by <<false_alarm:%>> of the honest ones. A review "
            "picked at random gives the top score. What is the probability that it is fake?"
        ),
        labels={"cause": "fake", "other": "honest", "sign": "top score"},
        prior=(6, 24, 2),
        hit=(70, 95, 5),
        false_alarm=(20, 40, 5),
    ),
    Story(
        question=(
            "In a forest, <<metal:%>> of the mushrooms are poisonous, and the others are harmless. "
            "There are spots on <<hit:%>> of the poisonous mushrooms, and on <<false_alarm:%>> of the "
            "harmless ones. A mushroom picked at random has spots. What is the probability that it is "
            "poisonous?"
        ),
        labels={"cause": "poisonous", "other": "harmless", "sign": "spots"},
        prior=(10, 30, 5),
        hit=(55, 85, 5),
        false_alarm=(5, 25, 5),
    ),
]

CROWDS = [
    Story(
        question=(
            "Of <<emails>> bags at a border, <<spam>> are illegal, because they contain fruit. A trained "
            "dog stops <<flagged_spam>> of the illegal bags, and also <<flagged_genuine>> of the "
            "<<genuine>> legal ones. One of the stopped bags is picked at random. What is the "
            "probability that it is illegal?"
        ),
        labels={"cause": "illegal", "other": "legal", "sign": "stopped", "things": "bags"},
        prior=(5, 15),
        hit=(70, 95),
        false_alarm=(3, 10),
    ),
    Story(
        question=(
            "An expert examines <<emails>> old coins, of which <<spam>> are forged. She rejects "
            "<<flagged_spam>> of the forged coins, and also <<flagged_genuine>> of the <<genuine>> real "
            "ones. One of the rejected coins is picked at random. What is the probability that it is "
            "forged?"
        ),
        labels={"cause": "forged", "other": "real", "sign": "rejected", "things": "coins"},
        prior=(10, 30),
        hit=(70, 95),
        false_alarm=(4, 15),
    ),
    Story(
        question=(
            "A clinic sees <<emails>> patients in one winter, and <<spam>> of them are infected with a "
            "virus. Of the infected patients, <<flagged_spam>> are feverish. So are <<flagged_genuine>> "
            "of the <<genuine>> uninfected patients. One of the feverish patients is picked at random. "
            "What is the probability that this patient is infected?"
        ),
        labels={
            "cause": "infected",
            "other": "uninfected",
            "sign": "feverish",
            "things": "patients",
        },
        prior=(10, 35),
        hit=(60, 90),
        false_alarm=(10, 25),
    ),
    Story(
        question=(
            "A farm harvests <<emails>> melons, of which <<spam>> are ripe. Of the ripe melons, "
            "<<flagged_spam>> are yellow. Of the <<genuine>> unripe melons, <<flagged_genuine>> are "
            "yellow. You pick a yellow melon at random. What is the probability that it is ripe?"
        ),
        labels={"cause": "ripe", "other": "unripe", "sign": "yellow", "things": "melons"},
        prior=(20, 40),
        hit=(65, 90),
        false_alarm=(10, 30),
    ),
    Story(
        question=(
            "A garage checks <<emails>> engines, and finds that <<spam>> are worn. Of the worn engines, "
            "<<flagged_spam>> are noisy. So are <<flagged_genuine>> of the <<genuine>> good engines. One "
            "of the noisy engines is picked at random. What is the probability that it is worn?"
        ),
        labels={"cause": "worn", "other": "good", "sign": "noisy", "things": "engines"},
        prior=(10, 30),
        hit=(55, 85),
        false_alarm=(5, 20),
    ),
]

ABSENT_SIGNS = [
    Story(
        question=(
            "At a clinic, <<metal:%>> of the patients with a sore throat have an infection. A quick "
            "test is positive for <<hit:%>> of those who have the infection, and for <<false_alarm:%>> "
            "of those who do not. One such patient's test is *negative*. What is the probability that "
            "this patient has the infection?"
        ),
        labels=["infection", "no infection", "positive", "negative"],
        prior=(25, 45, 5),
        hit=(60, 85, 5),
        false_alarm=(4, 12, 2),
    ),
    Story(
        question=(
            "An owl lives in <<metal:%>> of the woods in a region. A visitor at night hears a call in "
            "<<hit:%>> of the woods that have an owl. Other birds sound similar, so the visitor also "
            "hears a call in <<false_alarm:%>> of the woods that have none. In a wood picked at random, "
            "the visitor hears *no* call. What is the probability that an owl lives there?"
        ),
        labels=["owl", "no owl", "call", "no call"],
        prior=(30, 70, 5),
        hit=(55, 80, 5),
        false_alarm=(5, 15, 5),
    ),
    Story(
        question=(
            "In a software firm, <<metal:%>> of the new programs have a bug. An automatic check gives a "
            "warning for <<hit:%>> of the programs with a bug, and for <<false_alarm:%>> of those "
            "without one. A new program gets *no* warning. What is the probability that it has a bug?"
        ),
        labels=["bug", "no bug", "warning", "no warning"],
        prior=(30, 60, 5),
        hit=(60, 85, 5),
        false_alarm=(5, 20, 5),
    ),
    Story(
        question=(
            "Your neighbour is at home on <<metal:%>> of the evenings. Her light is on during <<hit:%>> "
            "of the evenings when she is at home, and during <<false_alarm:%>> of the evenings when she "
            "is out. This evening her light is *off*. What is the probability that she is at home?"
        ),
        labels=["home", "out", "light on", "light off"],
        prior=(55, 80, 5),
        hit=(70, 90, 5),
        false_alarm=(10, 30, 5),
    ),
    Story(
        question=(
            "Of the used cars at a market, <<metal:%>> have been in a crash. A buyer notices new paint "
            "on <<hit:%>> of those cars, and on <<false_alarm:%>> of the others. On a car picked at "
            "random, the buyer notices *no* new paint. What is the probability that it has been in a "
            "crash?"
        ),
        labels=["crash", "no crash", "new paint", "no new paint"],
        prior=(20, 40, 5),
        hit=(55, 80, 5),
        false_alarm=(5, 20, 5),
    ),
]

THREE_SOURCES = [
    Story(
        setting=(
            "A factory makes all its bolts on three machines. Each row of the table gives a machine's "
            "share of the bolts, and the share of that machine's bolts that are faulty."
        ),
        question=(
            "A bolt picked at random is faulty. What is the probability that it was made on the "
            "<<asked>> machine?"
        ),
        headings=["machine", "share of all bolts", "faulty"],
        likelihoods={"new": (1, 3), "repaired": (4, 6), "old": (7, 12)},
        sign="faulty",
    ),
    Story(
        setting=(
            "A teacher travels to school in one of three ways. Each row of the table gives the share of "
            "days on which he travels in that way, and the share of those days on which he is late."
        ),
        question="Today he is late. What is the probability that he came by <<asked>>?",
        headings=["way", "share of all days", "late"],
        likelihoods={"bicycle": (2, 8, 2), "train": (10, 15, 5), "bus": (20, 35, 5)},
        sign="late",
    ),
    Story(
        setting=(
            "A lake holds three kinds of fish. Each row of the table gives one kind's share of the fish "
            "that are caught, and the share of those fish that are large."
        ),
        question="A fish is caught, and it is large. What is the probability that it is a <<asked>>?",
        headings=["fish", "share of the catch", "large"],
        likelihoods={"perch": (5, 15, 5), "trout": (20, 40, 5), "carp": (50, 80, 10)},
        sign="large",
    ),
    Story(
        setting=(
            "When a certain printer stops, exactly one of three parts is the cause. Each row of the "
            "table gives the share of stops that a part causes, and the share of those stops in which "
            "the printer beeps."
        ),
        question="The printer stops and beeps. What is the probability that the <<asked>> is the cause?",
        headings=["part", "share of all stops", "beeps"],
        likelihoods={"cable": (5, 20, 5), "cartridge": (30, 50, 10), "roller": (60, 90, 10)},
        sign="beeps",
    ),
    Story(
        setting=(
            "An airline sells three kinds of ticket. Each row of the table gives one kind's share of "
            "the tickets, and the share of those tickets that are later changed."
        ),
        question=(
            "A ticket picked at random has been changed. What is the probability that it is a <<asked>> "
            "ticket?"
        ),
        headings=["ticket", "share of all tickets", "changed"],
        likelihoods={"basic": (2, 6, 2), "standard": (10, 20, 5), "flexible": (30, 50, 5)},
        sign="changed",
    ),
]
PRIORS_IN_PER_CENT = [
    (50, 30, 20),
    (60, 30, 10),
    (45, 35, 20),
    (40, 35, 25),
    (60, 25, 15),
    (70, 20, 10),
]

RARE_CAUSES = [
    Story(
        question=(
            "One athlete in <<one_in>> is doped, which means that the athlete has taken a banned drug. "
            "A test is positive for <<hit:%>> of the doped athletes, and negative for "
            "<<true_negative:%>> of the clean ones. An athlete picked at random tests positive. What is "
            "the probability that this athlete is doped?"
        ),
        labels={"cause": "doped", "other": "clean", "sign": "positive", "things": "athletes"},
        one_in=[40, 50, 100, 200],
    ),
    Story(
        question=(
            "At an online shop, one payment in <<one_in>> is dishonest. A program blocks <<hit:%>> of "
            "the dishonest payments, and lets through <<true_negative:%>> of the honest ones. A payment "
            "is blocked. What is the probability that it is dishonest?"
        ),
        labels={"cause": "dishonest", "other": "honest", "sign": "blocked", "things": "payments"},
        one_in=[100, 200, 250, 500],
    ),
    Story(
        question=(
            "On a railway, one wheel in <<one_in>> is cracked. A scanner rejects <<hit:%>> of the "
            "cracked wheels, and accepts <<true_negative:%>> of the good ones. A wheel picked at random "
            "is rejected. What is the probability that it is cracked?"
        ),
        labels={"cause": "cracked", "other": "good", "sign": "rejected", "things": "wheels"},
        one_in=[50, 100, 200, 250],
    ),
    Story(
        question=(
            "In a large herd, one cow in <<one_in>> is infected. A milk test is positive for <<hit:%>> "
            "of the infected cows, and negative for <<true_negative:%>> of the healthy ones. A cow "
            "picked at random tests positive. What is the probability that it is infected?"
        ),
        labels={"cause": "infected", "other": "healthy", "sign": "positive", "things": "cows"},
        one_in=[20, 25, 40, 50, 100],
    ),
    Story(
        question=(
            "One banknote in <<one_in>> at a market is forged. A machine refuses <<hit:%>> of the "
            "forged notes, and accepts <<true_negative:%>> of the real ones. The machine refuses a "
            "note. What is the probability that the note is forged?"
        ),
        labels={"cause": "forged", "other": "real", "sign": "refused", "things": "notes"},
        one_in=[100, 200, 250, 500],
    ),
]

UPGRADES = [
    Story(
        question=(
            "In a network of water pipes, <<prior:%>> of the pipes have a leak. A sensor gives an alert "
            "for <<hit:%>> of the pipes with a leak, and for <<false_alarm:%>> of the others. The "
            "engineers can afford one change to the sensor. Which change gives the higher probability "
            "of a leak, given an alert?"
        ),
        labels={"cause": "leak", "other": "no leak", "sign": "alert"},
    ),
    Story(
        question=(
            "In an orchard, <<prior:%>> of the trees are diseased. A camera marks <<hit:%>> of the "
            "diseased trees, and <<false_alarm:%>> of the healthy ones. The farmer can afford one "
            "change to the camera. Which change gives the higher probability that a marked tree is "
            "diseased?"
        ),
        labels={"cause": "diseased", "other": "healthy", "sign": "marked"},
    ),
    Story(
        question=(
            "A tax office knows that <<prior:%>> of the forms that it receives are wrong. A program "
            "flags <<hit:%>> of the wrong forms, and <<false_alarm:%>> of the correct ones. The office "
            "can afford one change to the program. Which change gives the higher probability that a "
            "flagged form is wrong?"
        ),
        labels={"cause": "wrong", "other": "correct", "sign": "flagged"},
    ),
    Story(
        question=(
            "On an island, there is a storm on <<prior:%>> of the days. The weather service gives a "
            "warning for <<hit:%>> of the days with a storm, and for <<false_alarm:%>> of the other "
            "days. It can afford one change to its forecasts. Which change gives the higher probability "
            "of a storm, given a warning?"
        ),
        labels={"cause": "storm", "other": "no storm", "sign": "warning"},
    ),
]

RATIOS = [
    Story(
        question=(
            "One painting in <<one_in>> at an auction is forged. A forged painting is <<ratio>> times "
            "as likely as a real one to have no record of past owners. A painting has no such record. "
            "What is the *probability* that it is forged?"
        ),
        labels={"cause": "forged", "other": "real", "sign": "no record"},
        one_in=(8, 20),
        ratio=(3, 12),
    ),
    Story(
        question=(
            "At a children's clinic, one child in <<one_in>> has an allergy. A child with an allergy is "
            "<<ratio>> times as likely to have a rash as a child without one. A child at the clinic has "
            "a rash. What is the *probability* that this child has an allergy?"
        ),
        labels={"cause": "allergy", "other": "no allergy", "sign": "rash"},
        one_in=(4, 12),
        ratio=(2, 8),
    ),
    Story(
        question=(
            "In a valley, one night in <<one_in>> brings frost. A clear evening is <<ratio>> times as "
            "likely before a night with frost as before a night without frost. This evening is clear. "
            "What is the *probability* of frost tonight?"
        ),
        labels={"cause": "frost", "other": "no frost", "sign": "clear"},
        one_in=(4, 12),
        ratio=(2, 6),
    ),
    Story(
        question=(
            "One customer in <<one_in>> leaves a phone company during the year. A customer who leaves "
            "is <<ratio>> times as likely to have complained as a customer who stays. A customer has "
            "complained. What is the *probability* that this customer leaves during the year?"
        ),
        labels={"cause": "leaves", "other": "stays", "sign": "complained"},
        one_in=(5, 15),
        ratio=(2, 9),
    ),
    Story(
        question=(
            "In a mining region, one rock in <<one_in>> contains copper. A rock with copper is "
            "<<ratio>> times as likely to have green marks as a rock without copper. A rock has green "
            "marks. What is the *probability* that it contains copper?"
        ),
        labels={"cause": "copper", "other": "no copper", "sign": "green marks"},
        one_in=(8, 20),
        ratio=(4, 15),
    ),
]

TWO_TESTS = [
    Story(
        question=(
            "At a clinic, <<metal:%>> of the patients are ill with a certain disease. A scan shows a "
            "shadow for <<hit:%>> of the ill patients, and for <<false_alarm:%>> of the healthy ones. A "
            "blood test is positive for <<beep_if_metal:%>> of the ill patients, and for "
            "<<beep_if_none:%>> of the healthy ones. The two results are independent given whether the "
            "patient is ill. A patient's scan shows a shadow, but the blood test is negative. What is "
            "the probability that this patient is ill?"
        ),
        labels=["ill", "healthy", "shadow", "positive", "negative"],
    ),
    Story(
        question=(
            "In a pottery, <<metal:%>> of the bowls are cracked. A camera rejects <<hit:%>> of the "
            "cracked bowls, and <<false_alarm:%>> of the whole ones. When a worker taps them, "
            "<<beep_if_metal:%>> of the cracked bowls sound dull, and so do <<beep_if_none:%>> of the "
            "whole ones. The two results are independent given whether the bowl is cracked. A bowl is "
            "rejected by the camera, but does not sound dull. What is the probability that it is cracked?"
        ),
        labels=["cracked", "whole", "rejected", "dull", "not dull"],
    ),
    Story(
        question=(
            "In an old street, <<metal:%>> of the houses have mice. A cat scratches at the wall in "
            "<<hit:%>> of the houses with mice, and in <<false_alarm:%>> of the others. Cheese that is "
            "left out overnight is eaten in <<beep_if_metal:%>> of the houses with mice, and in "
            "<<beep_if_none:%>> of the others. The two signs are independent given whether there are "
            "mice. In one house the cat scratches, but the cheese is not eaten. What is the probability "
            "that this house has mice?"
        ),
        labels=["mice", "no mice", "scratches", "eaten", "not eaten"],
    ),
    Story(
        question=(
            "Of the jewels that are brought to a dealer, <<metal:%>> are fake. An assistant doubts "
            "<<hit:%>> of the fake jewels, and <<false_alarm:%>> of the real ones. Under a special "
            "lamp, <<beep_if_metal:%>> of the fake jewels glow, and so do <<beep_if_none:%>> of the "
            "real ones. The two results are independent given whether the jewel is fake. The assistant "
            "doubts a jewel, but it does not glow. What is the probability that it is fake?"
        ),
        labels=["fake", "real", "doubted", "glow", "no glow"],
    ),
]

HOSTS = [
    Story(
        setting=(
            "In a game show, a prize is behind one of three doors. Each row of the table gives the "
            "probability that the prize is behind that door."
        ),
        knows=(
            "You pick door <<picked>>. The host knows where the prize is. He always opens an empty door "
            "that you did not pick, and he tosses a fair coin if he has a choice."
        ),
        guesses=(
            "You pick door <<picked>>. The host does not know where the prize is. He tosses a fair coin "
            "to choose one of the other two doors, and opens it."
        ),
        question=(
            "He opens door <<opened>>, and it is empty. What is the probability that the prize is "
            "behind door <<asked>>?"
        ),
        place="door",
    ),
    Story(
        setting=(
            "A key is in one of three drawers. Each row of the table gives the probability that the key "
            "is in that drawer."
        ),
        knows=(
            "You point to drawer <<picked>>. Your friend knows where the key is. She always opens an "
            "empty drawer that you did not point to, and she tosses a fair coin if she has a choice."
        ),
        guesses=(
            "You point to drawer <<picked>>. Your friend does not know where the key is. She tosses a "
            "fair coin to choose one of the other two drawers, and opens it."
        ),
        question=(
            "She opens drawer <<opened>>, and it is empty. What is the probability that the key is in "
            "drawer <<asked>>?"
        ),
        place="drawer",
    ),
    Story(
        setting=(
            "At a party, one of three envelopes holds a concert ticket. Each row of the table gives the "
            "probability that the ticket is in that envelope."
        ),
        knows=(
            "You take envelope <<picked>>, and keep it closed. The organiser knows where the ticket is. "
            "She always opens an empty envelope that you did not take, and she tosses a fair coin if "
            "she has a choice."
        ),
        guesses=(
            "You take envelope <<picked>>, and keep it closed. The organiser does not know where the "
            "ticket is. She tosses a fair coin to choose one of the other two envelopes, and opens it."
        ),
        question=(
            "She opens envelope <<opened>>, and it is empty. What is the probability that the ticket is "
            "in envelope <<asked>>?"
        ),
        place="envelope",
    ),
    Story(
        setting=(
            "A machine at a fair hides a ball under one of three cups. Each row of the table gives the "
            "probability that the ball is under that cup."
        ),
        knows=(
            "You choose cup <<picked>>. The owner has seen where the ball is. He always lifts an empty "
            "cup that you did not choose, and he tosses a fair coin if he has a choice."
        ),
        guesses=(
            "You choose cup <<picked>>. The owner has not seen where the ball is. He tosses a fair coin "
            "to choose one of the other two cups, and lifts it."
        ),
        question=(
            "He lifts cup <<opened>>, and it is empty. What is the probability that the ball is under "
            "cup <<asked>>?"
        ),
        place="cup",
    ),
]


def _rates(draw, story):
    return [draw.percent(*limits) for limits in (story.prior, story.hit, story.false_alarm)]


@varies("3.1")
def natural_frequencies(draw):
    story = draw.choice(CROWDS)
    prior, hit, false_alarm = _rates(draw, story)
    crowd = draw.choice([200, 400, 500, 600, 800])
    with_cause = int(crowd * prior)
    problem = flagged_emails(
        emails=crowd,
        spam=with_cause,
        flagged_spam=int(with_cause * hit),
        flagged_genuine=int((crowd - with_cause) * false_alarm),
        **story.labels,
    )
    return problem.retold(story.question)


@varies("3.2")
def detectors(draw):
    story = draw.choice(DETECTORS)
    prior, hit, false_alarm = _rates(draw, story)
    problem = museum(metal=prior, hit=hit, false_alarm=false_alarm, **story.labels)
    draw.require(problem.answer not in (prior, false_alarm))
    return problem.retold(story.question)


@varies("3.3")
def absent_sign(draw):
    story = draw.choice(ABSENT_SIGNS)
    prior, hit, false_alarm = _rates(draw, story)
    labels = dict(zip(["cause", "other", "sign", "no_sign"], story.labels, strict=True))
    problem = no_alarm(metal=prior, hit=hit, false_alarm=false_alarm, **labels)
    draw.require(problem.answer not in (prior, hit, false_alarm))
    return problem.retold(story.question)


def _priors(draw, hypotheses):
    shares = draw.shuffled(draw.choice(PRIORS_IN_PER_CENT))
    return {h: Fraction(share, 100) for h, share in zip(hypotheses, shares, strict=True)}


def _posterior(priors, likelihoods, asked):
    return priors[asked] * likelihoods[asked] / sum(priors[h] * likelihoods[h] for h in priors)


def _bayes_steps(priors, likelihoods, asked, sign):
    """The working of a Bayes table, with a step for each row."""
    joint = {h: float(priors[h] * likelihoods[h]) for h in priors}
    terms, total = " + ".join(f"{value:g}" for value in joint.values()), sum(joint.values())
    rows = [
        rf"Prior times likelihood: $P(\text{{{h}}}) \, P(\text{{{sign}}} \mid \text{{{h}}}) = "
        rf"{float(priors[h]):g} \times {float(likelihoods[h]):g} = {joint[h]:g}$"
        for h in priors
    ]
    return [
        *rows,
        rf"The total: $P(\text{{{sign}}}) = {terms} = {total:g}$",
        rf"The posterior: $P(\text{{{asked}}} \mid \text{{{sign}}}) = "
        rf"\dfrac{{{joint[asked]:g}}}{{{total:g}}} <<answer:=>>$",
    ]


@varies("3.4")
def three_hypotheses(draw):
    story = draw.choice(THREE_SOURCES)
    likelihoods = {h: draw.percent(*limits) for h, limits in story.likelihoods.items()}
    priors = _priors(draw, likelihoods)
    asked, sign = draw.choice(list(priors)), story.sign
    answer = _posterior(priors, likelihoods, asked)
    draw.require(answer not in [*priors.values(), *likelihoods.values()])
    lines = [[f"**{h}**", f"{100 * priors[h]}%", f"{100 * likelihoods[h]}%"] for h in priors]
    shares = table(story.headings, lines)
    return Probability(
        answer,
        question=f"{story.setting}\n\n<<shares>>\n\n{story.question}",
        hint="There are three hypotheses. Make a Bayes table, with a row for each one.",
        reasoning="Multiply each prior by its likelihood. Then divide by the total of all three products.",
        working=_bayes_steps(priors, likelihoods, asked, sign),
        mistakes=[
            Mistake(likelihoods[asked], "turned-round", found="P(<<sign>> | <<asked>>)"),
            Mistake(likelihoods[asked] / sum(likelihoods.values()), "base-rate"),
            Mistake(priors[asked] * likelihoods[asked], "not-normalised"),
            Mistake(
                priors[asked],
                "evidence-ignored",
                "That is the prior, P(<<asked>>). Use the evidence '<<sign>>' too.",
            ),
            Mistake(
                answer / (1 - answer),
                "odds-for-probability",
                "Those are the odds. The total must include the product for '<<asked>>' too.",
            ),
        ],
        values=locals(),
    )


@varies("3.5")
def rare_cause(draw):
    story = draw.choice(RARE_CAUSES)
    problem = rare_disease(
        one_in=draw.choice(story.one_in),
        hit=Fraction(draw.choice([80, 85, 90, 92, 95, 96, 98]), 100),
        true_negative=draw.percent(90, 99),
        **story.labels,
    )
    draw.require(problem.answer < Fraction(1, 2))
    draw.require(problem.values["hit"] != problem.values["true_negative"])
    # With so rare a cause, leaving out the weight of the other group hardly changes the result.
    mistakes = [mistake for mistake in problem.mistakes if mistake.misconception != "unweighted"]
    return problem.retold(story.question, {"crowd": 100_000}, mistakes=mistakes)


@varies("3.6")
def better_change(draw):
    story = draw.choice(UPGRADES)
    prior, hit = draw.percent(2, 10), draw.percent(40, 75, 5)
    false_alarm = Fraction(draw.choice([6, 8, 10, 12, 15, 18, 20]), 100)
    raise_it = r"Raise $P(\text{<<sign>>} \mid \text{<<cause>>})$ from <<hit:%>> to <<raised:%>>."
    lower_it = (
        r"Lower $P(\text{<<sign>>} \mid \text{<<other>>})$ from <<false_alarm:%>> to <<lowered:%>>."
    )
    equal = "The two changes give exactly the same probability."
    right = draw.choice([raise_it, lower_it, equal])

    # The changes that make `right` the answer, by a margin that rounding cannot hide.
    changes, old_hit, old_false = [], int(100 * hit), int(100 * false_alarm)
    for new_hit in range(old_hit + 10, 100, 5):
        for new_false in range(old_false // 3, old_false - 1):
            raising, lowering = new_hit * new_false, old_hit * old_false
            fits = {
                raise_it: 10 * raising > 11 * lowering,
                lower_it: 10 * lowering > 12 * raising,
                equal: raising == lowering,
            }
            if fits[right] and new_hit - old_hit > old_false - new_false:
                changes.append((Fraction(new_hit, 100), Fraction(new_false, 100)))
    draw.require(changes)
    raised, lowered = draw.choice(changes)
    rest = 1 - prior
    if_raised = prior * raised / (prior * raised + rest * false_alarm)
    if_lowered = prior * hit / (prior * hit + rest * lowered)

    wrong = [
        Mistake(
            raise_it,
            "base-rate",
            "That change has more percentage points, but it acts on the small group '<<cause>>'. Work "
            "out the posterior after each change.",
        ),
        Mistake(
            lower_it,
            "count-for-share",
            "That change acts on the large group, but the posterior is a share. Ask by what factor each "
            "change multiplies or divides its own count.",
        ),
        Mistake(
            equal,
            "wrong-group",
            "The two changes act on different groups. Work out the posterior after each change, and "
            "keep three digits.",
        ),
    ]
    wrong = [mistake for mistake in wrong if mistake.answer != right]
    conclusions = {
        raise_it: "The comparison: raising the rate of true alarms gives the higher posterior.",
        lower_it: "The comparison: lowering the rate of false alarms gives the higher posterior.",
        equal: "The comparison: the two posteriors are equal.",
    }
    return shuffled_choice(
        draw,
        right,
        wrong,
        question=story.question,
        hint="Work out P(<<cause>> | <<sign>>) twice, once with each change.",
        reasoning=(
            "The posterior depends on the ratio of true alarms to false alarms. So what matters is the "
            "factor by which a rate changes, and not the number of percentage points."
        ),
        working=[
            r"With more true alarms: $P(\text{<<cause>>} \mid \text{<<sign>>}) = "
            r"\dfrac{<<prior>> \times <<raised>>}{<<prior>> \times <<raised>> + <<rest>> \times "
            r"<<false_alarm>>} <<if_raised:=>>$",
            r"With fewer false alarms: $P(\text{<<cause>>} \mid \text{<<sign>>}) = "
            r"\dfrac{<<prior>> \times <<hit>>}{<<prior>> \times <<hit>> + <<rest>> \times "
            r"<<lowered>>} <<if_lowered:=>>$",
            conclusions[right],
        ],
        values=locals() | story.labels,
    )


@varies("3.7")
def from_a_likelihood_ratio(draw):
    story = draw.choice(RATIOS)
    one_in, ratio = draw.integer(*story.one_in), draw.integer(*story.ratio)
    return by_odds(one_in=one_in, ratio=ratio, **story.labels).retold(story.question)


@varies("3.8")
def two_results_that_disagree(draw):
    story = draw.choice(TWO_TESTS)
    names = ["cause", "other", "sign", "second_sign", "no_sign"]
    labels = dict(zip(names, story.labels, strict=True))
    prior = draw.percent(10, 40, 10)
    alarm = {"metal": draw.percent(70, 95, 5), "none": draw.percent(5, 20, 5)}
    beep = {"metal": draw.percent(60, 90, 10), "none": draw.percent(5, 20, 5)}
    problem = alarm_then_silence(metal=prior, alarm=alarm, beep=beep, **labels)
    draw.require(problem.answer not in [prior, *alarm.values(), *beep.values()])
    # Only the book has an airport whose prior could be taken by mistake.
    mistakes = [
        mistake for mistake in problem.mistakes if mistake.misconception != "other-quantity"
    ]
    return problem.retold(story.question, mistakes=mistakes)


@varies("3.10")
def how_the_evidence_came(draw):
    story = draw.choice(HOSTS)
    picked, opened, left = draw.shuffled([1, 2, 3])
    asked = draw.choice([picked, left])
    name = {number: f"{story.place} {number}" for number in (1, 2, 3)}
    priors, hypothesis, shown = _priors(draw, name.values()), name[asked], name[opened]
    remaining = name[left]
    if_guessing = {name[picked]: Fraction(1, 2), remaining: Fraction(1, 2), shown: 0}
    if_knowing = if_guessing | {remaining: 1}
    if draw.choice(["knows", "guesses"]) == "knows":
        rule, likelihoods, mistaken = story.knows, if_knowing, if_guessing
        reasoning = (
            "Under the hypothesis '<<remaining>>', this person has no choice, so its likelihood is 1. "
            "Under the hypothesis that you picked rightly, the coin decides."
        )
        feedback = (
            "That is the answer for a person who chooses without knowing. Under the hypothesis "
            "'<<remaining>>', does this person have a choice?"
        )
    else:
        rule, likelihoods, mistaken = story.guesses, if_guessing, if_knowing
        reasoning = (
            "The coin decides under every hypothesis. So the two that remain have the same likelihood, "
            "and only '<<shown>>' is ruled out."
        )
        feedback = (
            "That is the answer for a person who knows the hiding place and avoids it. This person "
            "tosses a coin under every hypothesis."
        )
    answer = _posterior(priors, likelihoods, hypothesis)
    draw.require(answer not in priors.values())
    shares = table([story.place, "probability"], [[f"**{n}**", priors[name[n]]] for n in name])
    return Probability(
        answer,
        question=f"{story.setting}\n\n<<shares>>\n\n{rule} {story.question}",
        hint=(
            "The evidence is that <<shown>> was chosen and was empty. Find its probability under each "
            "hypothesis, from the way in which the choice was made."
        ),
        reasoning=reasoning,
        working=_bayes_steps(priors, likelihoods, hypothesis, f"{opened} shown empty"),
        mistakes=[
            Mistake(_posterior(priors, mistaken, hypothesis), "wrong-likelihood", feedback),
            Mistake(
                priors[hypothesis],
                "evidence-ignored",
                "That is the prior. The evidence has ruled out <<shown>>.",
            ),
            Mistake(priors[hypothesis] * likelihoods[hypothesis], "not-normalised"),
        ],
        values=locals(),
    )


REPEATS = [
    (
        "A shop sells packets of seeds from farms A, B and C. The farms supply <<prior_a:%>>, "
        "<<prior_b:%>> and <<prior_c:%>> of the packets. Their seeds grow with probabilities <<rate_a>>, "
        "<<rate_b>> and <<rate_c>>, in that order. Given the farm, the seeds are independent. You pick "
        "a packet at random, and its first seed grows. What is the probability that its second seed "
        "grows too?",
        "grows",
    ),
    (
        "A club has archers of levels A, B and C, who are <<prior_a:%>>, <<prior_b:%>> and <<prior_c:%>> "
        "of its members. They hit a target with probabilities <<rate_a>>, <<rate_b>> and <<rate_c>>, in "
        "that order. Given the level, the shots are independent. An archer is picked at random, and the "
        "first shot hits. What is the probability that the same archer's second shot hits too?",
        "hits",
    ),
    (
        "Large bags of sweets are of kinds A, B and C, which are <<prior_a:%>>, <<prior_b:%>> and "
        "<<prior_c:%>> of all the bags. A sweet from these kinds is red with probabilities <<rate_a>>, "
        "<<rate_b>> and <<rate_c>>, in that order. Given the kind, the sweets are independent. You pick "
        "a bag at random, and its first sweet is red. What is the probability that its second sweet is "
        "red too?",
        "red",
    ),
    (
        "A website has visitors of types A, B and C, who are <<prior_a:%>>, <<prior_b:%>> and "
        "<<prior_c:%>> of all its visitors. They finish a video with probabilities <<rate_a>>, <<rate_b>> "
        "and <<rate_c>>, in that order. Given the type, the videos are independent. A visitor is picked "
        "at random, and finishes the first video. What is the probability that the same visitor "
        "finishes the second video too?",
        "finished",
    ),
]


@varies("3.12")
def other_predictions(draw):
    question, result = draw.choice(REPEATS)
    first, second = draw.percent(10, 60, 10), draw.percent(10, 60, 10)
    priors = [first, second, 1 - first - second]
    rates = draw.shuffled([draw.percent(low, low + 20, 10) for low in (10, 40, 70)])
    joints = [prior * rate for prior, rate in zip(priors, rates, strict=True)]
    draw.require(priors[2] > 0 and joints.count(max(joints)) == 1)
    problem = next_result(priors=priors, rates=rates, result=result)
    draw.require(problem.answer not in priors + rates)
    return problem.retold(question)
