"""Markov chains."""

from fractions import Fraction

from course_utils.exercises import Choice, Function, Mistake, Probability, exercise
from course_utils.formatting import decimal

# The chapter's tables, under the chapter's names: in the notebook, a solution reads the originals.
transition = {
    "sun": {"sun": Fraction("0.9"), "rain": Fraction("0.1")},
    "rain": {"sun": Fraction("0.5"), "rain": Fraction("0.5")},
}
emission = {
    "sun": {"yes": Fraction("0.2"), "no": Fraction("0.8")},
    "rain": {"yes": Fraction("0.9"), "no": Fraction("0.1")},
}


@exercise("13.1", "One run of days")
def run_of_days(sun_to_rain=transition["sun"]["rain"], rain_to_rain=transition["rain"]["rain"]):
    rain_to_sun = 1 - rain_to_rain
    answer = sun_to_rain * rain_to_rain * rain_to_sun

    sun_to_sun = 1 - sun_to_rain
    return Probability(
        answer,
        question=(
            "Day 1 is sunny. What is the probability that the next three days are rain, rain and "
            "sun, in that order?"
        ),
        hint="Day 1 is given. Each later day has one factor, from the row of the day before.",
        reasoning="Multiply one entry for each move: sun to rain, rain to rain, rain to sun.",
        working=[
            r"Day 2: $P(\text{rain} \mid \text{sun}) = <<sun_to_rain>>$",
            r"Day 3: $P(\text{rain} \mid \text{rain}) = <<rain_to_rain>>$",
            r"Day 4: $P(\text{sun} \mid \text{rain}) = <<rain_to_sun>>$",
            r"The whole run: $<<sun_to_rain>> \times <<rain_to_rain>> \times <<rain_to_sun>> "
            r"<<answer:=>>$",
        ],
        mistakes=[
            Mistake(
                sun_to_rain * sun_to_rain * sun_to_sun,
                "wrong-row",
                "You used the sunny row every time. Each day's row is that of the day before.",
            ),
            Mistake(
                sun_to_rain * rain_to_rain,
                "factor-left-out",
                "There are three moves, so there are three factors.",
            ),
            Mistake(
                sun_to_rain * rain_to_rain * sun_to_sun,
                "wrong-row",
                "The last move starts from rain, so use the rainy row.",
            ),
        ],
        values=locals(),
    )


@exercise("13.2", "Two steps ahead")
def two_steps(
    keeps_working=Fraction("0.8"), mended=Fraction("0.6"), state="working", other="broken"
):
    never_breaks = keeps_working * keeps_working
    breaks_and_is_mended = (1 - keeps_working) * mended
    answer = never_breaks + breaks_and_is_mended
    return Probability(
        answer,
        question=(
            "A machine that works today still works tomorrow with probability <<keeps_working>>. One "
            "that is broken today has been mended by tomorrow with probability <<mended>>. It works "
            "on Monday. What is the probability that it works on Wednesday?"
        ),
        hint="There are two routes from working to working in two days. What can happen on Tuesday?",
        reasoning='Add the route that stays in "<<state>>" to the route that goes to "<<other>>" and back.',
        working=[
            "The route *<<state>>*, *<<state>>*, *<<state>>*: "
            r"$<<keeps_working>> \times <<keeps_working>> <<never_breaks:=>>$",
            "The route *<<state>>*, *<<other>>*, *<<state>>*: "
            r"$(1 - <<keeps_working>>) \times <<mended>> <<breaks_and_is_mended:=>>$",
            "Both routes: $<<never_breaks>> + <<breaks_and_is_mended>> <<answer:=>>$",
        ],
        mistakes=[
            Mistake(
                never_breaks,
                "case-left-out",
                'That is the route that never leaves "<<state>>". The chain could also go to '
                '"<<other>>" and come back.',
            ),
            Mistake(
                keeps_working, "stopped-early", "That is one step ahead. The question asks for two."
            ),
            Mistake(
                never_breaks + (1 - keeps_working) * (1 - mended),
                "wrong-row",
                'From "<<other>>", you used the chance of staying there.',
            ),
        ],
        values=locals(),
    )


@exercise("13.3", "Many steps as a function")
def many_steps():
    def after(now, transition, moves):
        for _ in range(moves):
            now = {new: sum(now[old] * transition[old][new] for old in now) for new in now}
        return now

    def turned_round(now, transition, moves):
        columns = {old: {new: transition[new][old] for new in now} for old in now}
        return after(now, columns, moves)

    def entries_to_a_power(now, transition, moves):
        return {new: sum(now[old] * transition[old][new] ** moves for old in now) for new in now}

    tends_to_stay = {"a": {"a": 0.9, "b": 0.1}, "b": {"a": 0.5, "b": 0.5}}
    always_leaves_a = {"a": {"a": 0, "b": 1}, "b": {"a": 0.4, "b": 0.6}}
    return Function(
        after,
        question=(
            "Write `after(now, transition, moves)`, which returns the distribution after any "
            "number of moves, for any chain. (Our `step` is not enough, since it knows only the "
            "town's table.) `now` is a dictionary of probabilities, and `transition[old][new]` is "
            "the probability of moving from `old` to `new`. Return a dictionary with the same "
            "keys as `now`."
        ),
        cases=[
            ({"a": 1, "b": 0}, tends_to_stay, 2),
            ({"a": 0.3, "b": 0.7}, tends_to_stay, 0),
            ({"a": 0.2, "b": 0.8}, always_leaves_a, 5),
        ],
        hint="Repeat the body of `step` in a loop, each time starting from the result of the last.",
        reasoning="Apply the law of total probability once for each step.",
        mistakes=[
            Mistake(
                turned_round,
                "turned-round",
                "It reads the table the wrong way round. The row is the state that you come from.",
            ),
            Mistake(
                entries_to_a_power,
                "case-left-out",
                "It raises each entry to a power. That leaves out the routes through other states.",
            ),
        ],
    )


@exercise("13.4", "What the past adds")
def past_days(earlier=1, later=4, forecast=6):
    day_before = forecast - 1
    if not earlier < later < day_before:
        raise ValueError("The days must be in order, with a hidden day just before the forecast.")
    return Choice(
        "a",
        question=(
            "You know the weather on day <<earlier>> and on day <<later>>, and want to forecast day "
            "<<forecast>>. Which of the two days matter?"
        ),
        options=[
            "Day <<later>> only.",
            "Both.",
            "Neither, since only day <<day_before>> affects day <<forecast>>.",
        ],
        hint="Draw the chain. Is there an open path from day <<earlier>> to day <<forecast>>?",
        reasoning=(
            "Day <<later>> is observed and lies between, so it blocks the path from day "
            "<<earlier>>. Day <<day_before>> is hidden."
        ),
        mistakes=[
            Mistake(
                "b",
                "paths",
                "The only path from day <<earlier>> to day <<forecast>> runs through day <<later>>.",
            ),
            Mistake(
                "c", "paths", "Day <<day_before>> is not observed, so evidence flows through it."
            ),
        ],
        values=locals(),
    )


@exercise("13.5", "The long run")
def long_run(keeps_working=Fraction("0.8"), mended=Fraction("0.6"), state="working"):
    breaks = 1 - keeps_working
    answer = mended / (breaks + mended)
    return Probability(
        answer,
        question="In the long run, on what share of days does the machine of exercise 13.2 work?",
        hint="In the long run, as many machines break each day as are mended.",
        reasoning="Balance the flows: p × <<breaks>> = (1 − p) × <<mended>>.",
        working=[
            "The chance of leaving *<<state>>*: $1 - <<keeps_working>> <<breaks:=>>$",
            "The balance, if $p$ is the share of *<<state>>*: "
            r"$p \times <<breaks>> = (1 - p) \times <<mended>>$",
            r"Solve for $p$: $p = \frac{<<mended>>}{<<breaks>> + <<mended>>} <<answer:=>>$",
        ],
        mistakes=[
            Mistake(
                keeps_working,
                "other-quantity",
                'That is the chance of staying in "<<state>>" for one step.',
            ),
            Mistake(
                (keeps_working + mended) / 2,
                "unweighted",
                "That is the plain average of the two rows. The chain is in one state more often.",
            ),
            Mistake(
                keeps_working / (keeps_working + 1 - mended),
                "wrong-row",
                "Balance the chances of leaving each state, not of staying.",
            ),
            Mistake(
                keeps_working**2 + breaks * mended,
                "stopped-early",
                "That is the chance after two steps. The chain has not yet settled by then.",
            ),
        ],
        values=locals(),
    )


@exercise("13.6", "Three kinds of long run")
def circling_token():
    return Choice(
        "b",
        question=(
            "A token moves from square A to B, from B to C, and from C back to A, always. Which "
            "is true of this chain?"
        ),
        options=[
            "It has one stationary distribution, and approaches it from any start.",
            "It has one stationary distribution, but need not approach it.",
            "It has many stationary distributions.",
            "It has none.",
        ],
        hint=(
            "Is there a distribution that one step leaves unchanged? Does a token that starts on "
            "A approach it?"
        ),
        reasoning=(
            "Only one distribution is unchanged by a step: a third on each square. But a token "
            "that starts on one square repeats the same cycle for ever, so the chain is periodic."
        ),
        mistakes=[
            Mistake("a", "long-run", "Start on A. Are you ever unsure where the token is?"),
            Mistake(
                "c",
                "long-run",
                "That needs two parts that the chain can never leave. This token visits every "
                "square.",
            ),
            Mistake(
                "d", "long-run", "Try putting a third of a token on each square, and taking a step."
            ),
        ],
    )


@exercise("13.7", "One day of filtering")
def filtering(
    yesterday=Fraction("0.25"),
    rain_to_rain=transition["rain"]["rain"],
    sun_to_rain=transition["sun"]["rain"],
    umbrella_if_rain=emission["rain"]["yes"],
    umbrella_if_sun=emission["sun"]["yes"],
    state="rain",
    other="sun",
    clue="umbrella",
):
    prior = yesterday * rain_to_rain + (1 - yesterday) * sun_to_rain
    rain = prior * umbrella_if_rain
    sun = (1 - prior) * umbrella_if_sun
    answer = rain / (rain + sun)

    old_rain, old_sun = yesterday * umbrella_if_rain, (1 - yesterday) * umbrella_if_sun
    return Probability(
        answer,
        question=(
            "Given the clues up to yesterday, the probability that yesterday was rainy is "
            "<<yesterday>>. This morning you see an umbrella. What is the probability that today is rainy?"
        ),
        hint="First move the belief on by one day. Then update it with the umbrella.",
        reasoning="Predict with the transition table, and use that as the prior in Bayes' theorem.",
        working=[
            r"The prediction: $P(\text{<<state>>}) = <<yesterday>> \times <<rain_to_rain>> + "
            r"(1 - <<yesterday>>) \times <<sun_to_rain>> <<prior:=>>$",
            r"The score of *<<state>>*: $<<prior>> \times <<umbrella_if_rain>> <<rain:=>>$",
            r"The score of *<<other>>*: $(1 - <<prior>>) \times <<umbrella_if_sun>> <<sun:=>>$",
            r"The posterior: $P(\text{<<state>>} \mid \text{<<clue>>}) = "
            r"\frac{<<rain>>}{<<rain>> + <<sun>>} <<answer:=>>$",
        ],
        mistakes=[
            Mistake(
                old_rain / (old_rain + old_sun),
                "filtering",
                "You updated the old belief without first moving it on by one step.",
            ),
            Mistake(
                prior,
                "evidence-ignored",
                'That is the prediction, before the clue "<<clue>>" is seen.',
            ),
            Mistake(
                rain,
                "not-normalised",
                'That is the score of "<<state>>". Divide it by the total of the scores.',
            ),
            Mistake(umbrella_if_rain, "turned-round", found="P(<<clue>> | <<state>>)"),
        ],
        values=locals(),
    )


# Outside the record, since "filtering" is also a misconception's code, which is not translated.
METHODS = ["filtering", "smoothing, and then each moment's most probable word", "the best path"]


@exercise("13.8", "Which question is it?")
def transcript():
    return Choice(
        "c",
        question=(
            "You have a whole recording of someone speaking. The hidden states are the words, and "
            "you want the best transcript. Which do you need?"
        ),
        options=METHODS,
        hint="Do you want one moment or the whole sequence? Must the pieces fit together?",
        reasoning="A transcript is one whole sequence, and its words must make sense together.",
        mistakes=[
            Mistake(
                "a",
                "filtering",
                "Filtering ignores what is said later, and you have the whole recording.",
            ),
            Mistake(
                "b",
                "best-of-each",
                "The most probable word at one moment may not fit with the words beside it.",
            ),
        ],
    )


@exercise("13.9", "Is the umbrella a Markov chain?")
def umbrellas_alone():
    return Choice(
        "b",
        question="In the basement, do the umbrellas *by themselves* form a Markov chain?",
        options=[
            "Yes, because the weather does.",
            "No: given yesterday's umbrella, earlier ones still say something about today's.",
            "Yes, because they are independent of one another.",
        ],
        hint=(
            "Look for an open path from an earlier umbrella to today's, when only yesterday's is "
            "observed."
        ),
        reasoning=(
            "An earlier umbrella reaches today's along the hidden weather, and yesterday's "
            "umbrella is not on that path."
        ),
        mistakes=[
            Mistake(
                "a",
                "paths",
                "The weather forms a chain, but it is hidden. Observing yesterday's umbrella does not "
                "block the path through the weather.",
            ),
            Mistake(
                "c", "assumed-independent", "The umbrellas share causes, and so are dependent."
            ),
        ],
    )


def tex_matrix(rows):
    lines = r" \\ ".join(" & ".join(map(decimal, row)) for row in rows)
    return rf"\begin{{pmatrix}} {lines} \end{{pmatrix}}"


TAXI = "A taxi works in the districts A, B and C. Its district follows a Markov chain."


@exercise("13.10", "A matrix written by columns")
def matrix_squared(
    tenths=[[5, 3, 2], [1, 6, 3], [5, 1, 4]], old=0, new=1, states="ABC", setting=TAXI
):
    # Here the matrix is in the row convention, and the states are numbered from 0.
    P = [[Fraction(entry, 10) for entry in row] for row in tenths]
    routes = [P[old][between] * P[between][new] for between in range(3)]
    answer = sum(routes)

    order, first, last = ", ".join(states), states[old], states[new]
    shown = tex_matrix(zip(*P, strict=True))
    leaving, reaching = tex_matrix([P[old]]), tex_matrix([[row[new] for row in P]])
    terms = " + ".join(rf"{decimal(P[old][k])} \times {decimal(P[k][new])}" for k in range(3))
    return Probability(
        answer,
        question=(
            "<<setting>> The transition matrix is below, with the states in the order <<order>>. Each "
            "*column* is a present state, and each *row* is a next state.\n\n$<<shown>>$\n\nThe "
            "present state is <<first>>. What is the probability that the state is <<last>> two "
            "steps from now?"
        ),
        hint="The columns add up to 1 here. Add one product for each state that can come in between.",
        reasoning="An entry of the squared matrix adds up all the routes of two steps.",
        working=[
            "The moves that leave <<first>> are in its column: $<<leaving>>$",
            "The moves that reach <<last>> are in its row: $<<reaching>>$",
            "Multiply them in pairs, and add: $<<terms>> <<answer:=>>$",
        ],
        mistakes=[
            Mistake(
                sum(P[new][k] * P[k][old] for k in range(3)),
                "rows-and-columns",
                "That is the probability of going from <<last>> to <<first>>. In this matrix, the "
                "column is the present state.",
            ),
            Mistake(
                P[old][new] ** 2,
                "case-left-out",
                "You squared one entry. The square of a matrix adds up the routes through every state.",
            ),
            Mistake(
                P[old][new], "stopped-early", "That is one step ahead. The question asks for two."
            ),
            Mistake(
                routes[old] + routes[new],
                "case-left-out",
                "You left out the route through the third state.",
            ),
        ],
        values=locals(),
    )


@exercise("13.11", "The long run of three states")
def three_state_long_run(
    tenths=[[7, 2, 1], [3, 4, 3], [2, 2, 6]], asked=0, states="ABC", setting=TAXI
):
    P = [[Fraction(entry, 10) for entry in row] for row in tenths]
    # Give the last state the weight 1. Then the first two columns of πP = π give two equations
    # for the other weights: a x − b y = e, and d y − c x = f.
    a, b, e = 1 - P[0][0], P[1][0], P[2][0]
    d, c, f = 1 - P[1][1], P[0][1], P[2][1]
    x, y = (e * d + b * f) / (a * d - b * c), (a * f + c * e) / (a * d - b * c)
    answer = [x, y, 1][asked] / (x + y + 1)

    order, state, shown = ", ".join(states), states[asked], tex_matrix(P)
    weight, stays_1, stays_2 = [x, y, 1][asked], P[0][0], P[1][1]
    return Probability(
        answer,
        question=(
            "<<setting>> The transition matrix is below, with the states in the order <<order>>. Each "
            "row is a present state, and each column is a next state.\n\n$P = <<shown>>$\n\nWhat is "
            "the probability of the state <<state>> in the stationary distribution?"
        ),
        hint="Each column of the matrix gives one equation. Use two of them, and make the total 1.",
        reasoning="Solve πP = π, together with the condition that the probabilities add up to 1.",
        working=[
            r"The first column of $\pi P = \pi$: $\pi_1 = <<stays_1>> \pi_1 + <<b>> \pi_2 + <<e>> \pi_3$",
            r"The second column: $\pi_2 = <<c>> \pi_1 + <<stays_2>> \pi_2 + <<f>> \pi_3$",
            r"Solve both in terms of $\pi_3$: $\pi_1 = (<<x:/>>) \, \pi_3$ and $\pi_2 = (<<y:/>>) \, \pi_3$",
            r"Normalise: $\pi(\text{<<state>>}) = \dfrac{<<weight:/>>}{<<x:/>> + <<y:/>> + 1} <<answer:=>>$",
        ],
        mistakes=[
            Mistake(
                Fraction(1, 3),
                "rows-and-columns",
                "Equal shares solve the equations that come from the rows. Take each equation from a column.",
            ),
            Mistake(
                sum(row[asked] for row in P) / 3,
                "unweighted",
                "That is the plain average of the column. Some states occur more often than others.",
            ),
            Mistake(
                P[asked][asked],
                "other-quantity",
                "That is the probability of staying for one step.",
            ),
        ],
        values=locals(),
    )


@exercise("13.12", "Detailed balance")
def balanced_move(
    here=Fraction("0.5"),
    there=Fraction("0.2"),
    outward=Fraction("0.3"),
    setting="A Markov chain has three states, A, B and C.",
):
    flow = here * outward
    answer = flow / there
    return Probability(
        answer,
        question=(
            "<<setting>> The chain satisfies detailed balance. Its stationary distribution gives A the "
            "probability <<here>>, and B the probability <<there>>. The transition probability from "
            "A to B is <<outward>>. What is the transition probability from B to A?"
        ),
        hint="A flow is the probability of a state times the probability of a move from that state.",
        reasoning="The flow from A to B equals the flow from B to A.",
        working=[
            r"The flow from A to B: $\pi_A \, p_{AB} = <<here>> \times <<outward>> <<flow:=>>$",
            r"The flow back is equal to it: $p_{BA} = \dfrac{<<flow>>}{<<there>>} <<answer:=>>$",
        ],
        mistakes=[
            Mistake(
                outward,
                "detailed-balance",
                "The two flows are equal. The two transition probabilities need not be.",
            ),
            Mistake(
                there * outward / here,
                "detailed-balance",
                "Multiply each move by the probability of the state that the move leaves.",
            ),
            Mistake(flow, "stopped-early", "That is the flow. Divide it by the probability of B."),
        ],
        values=locals(),
    )


@exercise("13.13", "Where the chain ends")
def absorbed(
    up_from_b=Fraction("0.6"),
    up_from_c=Fraction("0.7"),
    setting="A player is at level A, B, C or D of a game.",
):
    returns = up_from_b * (1 - up_from_c)
    directly = up_from_b * up_from_c
    answer = directly / (1 - returns)
    return Probability(
        answer,
        question=(
            "<<setting>> This state follows a Markov chain, in which A and D are absorbing. From B, the "
            "chain moves to C with probability <<up_from_b>>, and otherwise to A. From C, it moves to "
            "D with probability <<up_from_c>>, and otherwise to B. It starts at B. What is the "
            "probability that it ends at D?"
        ),
        hint="Write one equation for a start at B, and one for a start at C. Split each by the first move.",
        reasoning="Use total probability over the first move, and solve the two equations.",
        working=[
            r"Let $h_i$ be the probability of ending at D from $i$. From B: $h_B = <<up_from_b>> \, h_C$",
            r"From C: $h_C = <<up_from_c>> + (1 - <<up_from_c>>) \, h_B$",
            r"Substitute: $h_B = <<directly>> + <<returns>> \, h_B$",
            r"Solve: $h_B = \dfrac{<<directly>>}{1 - <<returns>>} <<answer:=>>$",
        ],
        mistakes=[
            Mistake(
                directly,
                "case-left-out",
                "That is the shortest route. The chain can also return to B and try again.",
            ),
            Mistake(
                answer / up_from_b, "other-quantity", "That is the probability for a start at C."
            ),
            Mistake(up_from_b, "stopped-early", "That is only the first move, from B to C."),
        ],
        values=locals(),
    )


@exercise("13.14", "A transition from counts")
def counted_move(record="AABCABBACBAACABCA", old="A", new="B", setting=TAXI):
    next_states = [record[t + 1] for t in range(len(record) - 1) if record[t] == old]
    moves, leaving = next_states.count(new), len(next_states)
    answer = Fraction(moves, leaving)

    sequence = ", ".join(record)
    return Probability(
        answer,
        question=(
            "<<setting>> Here is a record of the states, in order:\n\n<<sequence>>\n\nWhat is the "
            "maximum likelihood estimate, without smoothing, of the transition probability from "
            "<<old>> to <<new>>?"
        ),
        hint="List the state that follows each <<old>>.",
        reasoning="Divide the moves from <<old>> to <<new>> by all the moves that start at <<old>>.",
        working=[
            "The moves that start at <<old>>: $<<leaving>>$",
            "Those of them that go to <<new>>: $<<moves>>$",
            r"The estimate: $\dfrac{<<moves>>}{<<leaving>>} <<answer:=>>$",
        ],
        mistakes=[
            Mistake(
                Fraction(moves, record.count(old)),
                "wrong-group",
                "You counted the last state of the record, but no move starts there.",
            ),
            Mistake(
                Fraction(moves, len(record) - 1),
                "joint-for-conditional",
                "You divided by all the moves. Use only those that start at <<old>>.",
            ),
            Mistake(
                Fraction(moves, record[1:].count(new)),
                "turned-round",
                "You divided by the moves that reach <<new>>. Use those that start at <<old>>.",
            ),
        ],
        values=locals(),
    )
