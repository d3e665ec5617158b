"""Small networks with a story, whose shape and tables are drawn."""

from dataclasses import dataclass, field
from functools import cache
from itertools import combinations, product
from math import prod

from course_utils import draw_graph
from course_utils.formatting import decimal

from .drawn_graphs import times
from .setting import arrows, table


@dataclass(frozen=True)
class Variable:
    states: tuple  # Two words, which no other variable of the story uses.
    ranges: list  # For each row, the lowest and highest percentage of the first state.
    causes: dict = field(default_factory=dict)  # For each parent, its arrow as a sentence.


# These stand apart so that a translation can tell this "sound" from the sound of a machine.
SLEEP_STATES = ("broken", "sound")

# No story has a loop, even against the arrows. So any connected part of it is a sound model too.
STORIES = {
    "A belief network describes a journey to work by bus.": {
        "weather": Variable(("wet", "dry"), [(20, 45)]),
        "road": Variable(("narrowed", "clear"), [(10, 35)]),
        "traffic": Variable(
            ("heavy", "light"),
            [(80, 90), (40, 60), (60, 70), (10, 30)],
            {
                "weather": "Wet weather makes heavy traffic more likely.",
                "road": "Heavy traffic is often the result of a narrowed road.",
            },
        ),
        "umbrellas": Variable(
            ("many", "few"),
            [(70, 90), (10, 20)],
            {"weather": "The number of umbrellas in the street depends on the weather."},
        ),
        "noise": Variable(
            ("loud", "quiet"), [(70, 90), (10, 30)], {"traffic": "Heavy traffic makes noise."}
        ),
        "bus": Variable(
            ("late", "punctual"),
            [(60, 80), (10, 20)],
            {"traffic": "The bus is often late because of heavy traffic."},
        ),
        "connection": Variable(
            ("missed", "caught"),
            [(40, 80), (10, 20)],
            {"bus": "A late bus can make a passenger miss a connection."},
        ),
    },
    "A belief network describes a machine that cuts metal parts.": {
        "service": Variable(("overdue", "recent"), [(15, 45)]),
        "metal": Variable(("hard", "soft"), [(25, 65)]),
        "blade": Variable(
            ("worn", "sharp"),
            [(60, 80), (10, 30)],
            {"service": "A worn blade is often the result of an overdue service."},
        ),
        "motor": Variable(
            ("hot", "cool"),
            [(60, 80), (10, 30)],
            {"blade": "A worn blade makes the motor run hot."},
        ),
        "sound": Variable(
            ("harsh", "even"),
            [(70, 90), (10, 30)],
            {"blade": "The sound of the cut depends on the state of the blade."},
        ),
        "edge": Variable(
            ("rough", "smooth"),
            [(80, 90), (40, 70), (20, 30), (10, 10)],
            {
                "blade": "A worn blade tends to leave a rough edge on the part.",
                "metal": "The edge of the part is more often rough if the metal is hard.",
            },
        ),
        "inspection": Variable(
            ("failed", "passed"),
            [(70, 90), (10, 20)],
            {"edge": "A part may fail its inspection because of a rough edge."},
        ),
    },
    "A belief network describes a field of wheat, which a fungus may infect.": {
        "spring": Variable(("damp", "dry"), [(25, 60)]),
        "variety": Variable(("delicate", "hardy"), [(30, 70)]),
        "weeds": Variable(
            ("many", "few"),
            [(60, 80), (20, 40)],
            {"spring": "A damp spring helps weeds to grow."},
        ),
        "crop": Variable(
            ("infected", "healthy"),
            [(60, 80), (30, 40), (20, 40), (10, 10)],
            {
                "spring": "A damp spring raises the risk that the crop is infected.",
                "variety": "The health of the crop depends on the variety that was sown.",
            },
        ),
        "leaves": Variable(
            ("spotted", "green"),
            [(70, 90), (10, 20)],
            {"crop": "Spots on the leaves are a symptom of an infected crop."},
        ),
        "harvest": Variable(
            ("poor", "good"),
            [(60, 80), (10, 30)],
            {"crop": "An infected crop tends to give a poor harvest."},
        ),
        "profit": Variable(
            ("low", "high"),
            [(70, 90), (20, 40)],
            {"harvest": "The farmer's profit depends on the harvest."},
        ),
    },
    "A belief network describes one day at an online shop.": {
        "prices": Variable(("reduced", "usual"), [(10, 35)]),
        "software": Variable(("untested", "tested"), [(10, 35)]),
        "demand": Variable(
            ("high", "normal"),
            [(60, 90), (10, 30)],
            {"prices": "Reduced prices raise the demand."},
        ),
        "server": Variable(
            ("overloaded", "stable"),
            [(80, 90), (40, 60), (20, 40), (10, 10)],
            {
                "demand": "The server can be overloaded by high demand.",
                "software": "Untested software can overload the server.",
            },
        ),
        "alarm": Variable(
            ("ringing", "silent"),
            [(70, 90), (10, 20)],
            {"server": "An overloaded server usually sets off an alarm."},
        ),
        "pages": Variable(
            ("slow", "fast"),
            [(70, 90), (10, 30)],
            {"server": "Slow pages are often the result of an overloaded server."},
        ),
        "complaints": Variable(
            ("many", "few"), [(60, 80), (10, 20)], {"pages": "Slow pages lead to complaints."}
        ),
    },
    "A belief network, with invented numbers, describes a visitor to a clinic.": {
        "workplace": Variable(("crowded", "quiet"), [(30, 65)]),
        "vaccination": Variable(("missed", "received"), [(25, 65)]),
        "exposure": Variable(
            ("frequent", "rare"),
            [(60, 80), (10, 30)],
            {"workplace": "A crowded workplace increases the exposure to a virus."},
        ),
        "infection": Variable(
            ("present", "absent"),
            [(60, 80), (30, 40), (20, 30), (10, 10)],
            {
                "exposure": "An infection is often the result of frequent exposure to a virus.",
                "vaccination": "Vaccination lowers the risk of an infection.",
            },
        ),
        "test": Variable(
            ("positive", "negative"),
            [(80, 90), (10, 20)],
            {"infection": "The result of a test depends on whether there is an infection."},
        ),
        "temperature": Variable(
            ("high", "normal"),
            [(60, 80), (10, 20)],
            {"infection": "An infection can raise the body's temperature."},
        ),
        "sleep": Variable(
            SLEEP_STATES,
            [(60, 80), (20, 30)],
            {"temperature": "Sleep is often broken by a high temperature."},
        ),
    },
    "A belief network describes a student on a course.": {
        "journey": Variable(("long", "short"), [(25, 60)]),
        "background": Variable(("weak", "strong"), [(20, 45)]),
        "attendance": Variable(
            ("irregular", "regular"),
            [(40, 70), (10, 30)],
            {"journey": "A long journey to the university lowers attendance."},
        ),
        "understanding": Variable(
            ("poor", "good"),
            [(80, 90), (40, 60), (30, 40), (10, 20)],
            {
                "attendance": "Regular attendance improves understanding.",
                "background": "Understanding is helped by a strong background in the subject.",
            },
        ),
        "homework": Variable(
            ("wrong", "right"),
            [(60, 80), (10, 30)],
            {"understanding": "Errors in the homework often come from poor understanding."},
        ),
        "exam": Variable(
            ("failed", "passed"),
            [(60, 80), (10, 20)],
            {"understanding": "Good understanding helps the student to pass the exam."},
        ),
        "mood": Variable(
            ("sad", "cheerful"),
            [(70, 90), (10, 20)],
            {"exam": "The student's mood depends on the result of the exam."},
        ),
    },
}

TABLES = (
    "<<setting>> It has these arrows: <<arrows>>. Each row of its tables gives the probabilities "
    "of one variable's states, given the states of its parents. If it has parents, their states "
    "are on the left of the row.\n\n<<tables>>\n\n"
)


@cache
def parts(setting, size):
    """The graph of every connected part of the story that has this many variables."""
    story = STORIES[setting]
    graphs = [
        {name: [parent for parent in story[name].causes if parent in names] for name in names}
        for names in combinations(story, size)
    ]
    return [graph for graph in graphs if sum(map(len, graph.values())) == size - 1]


def part_with(draw, size, questions):
    """A story, a part of its graph, and one thing that `questions(graph)` finds to ask about it."""
    setting = draw.choice(list(STORIES))
    graph = draw.choice([graph for graph in parts(setting, size) if any(questions(graph))])
    return setting, graph, draw.choice(list(questions(graph)))


def words(states):
    return ", ".join(rf"\text{{{state}}}" for state in states)


def event_formula(event):
    return ", ".join(f"{words([name])} = {words([state])}" for name, state in event.items())


@dataclass(frozen=True)
class Network:
    """Two-state variables with exact tables. It is quicker to build than a `BayesNet`."""

    setting: str
    graph: dict
    states: dict
    rows: dict  # {variable: {its parents' states: the probability of its first state}}

    @classmethod
    def drawn(cls, draw, setting, graph):
        story = STORIES[setting]
        rows = {name: {} for name in graph}
        for name, kept in graph.items():
            causes = list(story[name].causes)
            keys = product(*(story[cause].states for cause in causes))
            for key, limits in zip(keys, story[name].ranges, strict=True):
                row = dict(zip(causes, key, strict=True))
                # A cause that is left out stays in its second, ordinary state.
                if all(cause in kept or row[cause] == story[cause].states[1] for cause in causes):
                    share = draw.percent(*limits, step=10 if kept else 5)
                    rows[name][tuple(row[parent] for parent in kept)] = share
        return cls(setting, graph, {name: story[name].states for name in graph}, rows)

    def changed(self, case, name):
        """The case with this variable in its other state."""
        first, second = self.states[name]
        return case | {name: second if case[name] == first else first}

    def cases(self, event):
        """Every whole case that fits the event."""
        choices = [[event[name]] if name in event else self.states[name] for name in self.graph]
        return [dict(zip(self.graph, states, strict=True)) for states in product(*choices)]

    def entry(self, name, case):
        share = self.rows[name][tuple(case[parent] for parent in self.graph[name])]
        return share if case[name] == self.states[name][0] else 1 - share

    def joint(self, case):
        return prod(self.entry(name, case) for name in self.graph)

    def prob(self, event, given=None):
        total = sum(map(self.joint, self.cases(event | (given or {}))))
        return total / self.prob(given) if given else total

    def symbols(self, case, names=None):
        r"""The entries that fit the case, as in `P(\text{wet}) \, P(\text{heavy} \mid \text{wet})`."""

        def factor(name):
            row = words(case[parent] for parent in self.graph[name])
            return rf"P({words([case[name]])} \mid {row})" if row else f"P({words([case[name]])})"

        return r" \, ".join(map(factor, names or self.graph))

    def numbers(self, case, names=None):
        return times(decimal(self.entry(name, case)) for name in names or self.graph)

    def parts(self, question, values):
        """The parts of a problem that prints this network and then asks the question."""
        tables = [
            table(
                [*parents, *(f"{name} = {state}" for state in self.states[name])],
                [[*key, share, 1 - share] for key, share in self.rows[name].items()],
            )
            for name, parents in self.graph.items()
        ]
        printed = {"setting": self.setting, "arrows": arrows(self.graph)}
        return {
            "question": TABLES + question,
            "values": {**values, **printed, "tables": "\n\n".join(tables)},
            "picture": lambda: draw_graph(self.graph, sideways=True),
        }
