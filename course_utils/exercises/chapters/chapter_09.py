"""Independence in graphs."""

from course_utils.exercises.choice import Choice
from course_utils.exercises.exercise import Mistake
from course_utils.exercises.function import Function
from course_utils.exercises.names import Names
from course_utils.exercises.numeric import Probability

SETUP = """
    from course_utils import load_asia
    asia = load_asia()
"""

EXERCISES = [
    Choice(
        "9.1",
        "Naming the pattern",
        hint="Draw an arrow from each cause to its effect. Which variable is in the middle?",
        reasoning="Age is a common cause of both, so this is a fork, and knowing the age blocks it.",
        code='answer = "b"',
        mistakes=[
            Mistake("a", "A chain would have shoe size causing age, or reading causing it."),
            Mistake("c", "A collider would have shoe size and reading both causing age."),
        ],
    ),
    Probability(
        "9.2",
        "Explaining away by hand",
        hint="List the four cases with their probabilities. Keep those in which you are late.",
        reasoning=(
            "You are late unless both go well. Every case with a late bus is among those, "
            "so divide P(late bus) by P(late). If you then learn that you overslept, it falls "
            "back to 0.2. That is explaining away."
        ),
        code="""
            p_late = 1 - Fraction("0.8") * Fraction("0.9")
            answer = Fraction("0.2") / p_late
        """,
        mistakes=[
            Mistake(
                "0.2",
                "That is the prior. It would also be right if you knew that you had overslept.",
            ),
            Mistake("1", "That is P(late | late bus); the question asks it the other way round."),
            Mistake(
                "0.2 / 0.3", "You added the two causes as if they were exclusive. Both can happen."
            ),
            Mistake("0.18 / 0.28", "You left out the mornings on which both happen."),
            Mistake("0.28", "That is P(late), the denominator."),
        ],
    ),
    Choice(
        "9.3",
        "Talent and luck",
        hint="Fame is a common effect of the two. You are looking only at the famous.",
        reasoning=(
            "Choosing the famous is observing a collider. A famous actor who had no luck must have had "
            "talent, so the two look opposed."
        ),
        code='answer = "c"',
        mistakes=[
            Mistake(
                "a",
                "That holds among all actors. Looking only at the famous is a form of observing.",
            ),
            Mistake(
                "b", "Think of a famous actor who had no luck at all. What must be true of them?"
            ),
        ],
    ),
    Choice(
        "9.4",
        "A collider's child",
        hint="There is one path, with a collider at C. Look below C as well as at it.",
        reasoning=(
            "D is a descendant of the collider. Evidence about D is evidence about C, so it "
            "opens the path."
        ),
        code='answer = "a"',
        mistakes=[
            Mistake(
                "b",
                "You treated the collider as a chain. It blocks until it is observed, and observing "
                "it opens the path.",
            ),
            Mistake("c", "You forgot the collider's descendants. D tells you something about C."),
            Mistake("d", "That is the rule for a chain or a fork. Both arrows point into C."),
        ],
    ),
    Function(
        "9.5",
        "Descendants",
        name="descendants_of",
        cases=[
            ({"a": [], "b": ["a"], "c": ["b"], "d": ["c"]}, "a"),
            ({"a": [], "b": ["a"], "c": ["b"], "d": ["c"]}, "c"),
            ({"d": ["b", "c"], "c": ["a"], "b": ["a"], "a": [], "e": []}, "a"),
            ({"a": [], "b": [], "c": ["a", "b"]}, "c"),
        ],
        hint="For each variable that has `node` as a parent, add it, and then add its own descendants.",
        reasoning="A descendant is a child, or a descendant of a child. The function can call itself.",
        code="""
            def descendants_of(graph, node):
                found = set()
                for child in graph:
                    if node in graph[child]:
                        found = found | {child} | descendants_of(graph, child)
                return found
        """,
        mistakes=[
            Mistake(
                "lambda graph, node: {c for c in graph if node in graph[c]}",
                "It finds the children, but not their children.",
            ),
            Mistake(
                """
                def descendants_of(graph, node):
                    return set(graph[node]).union(*(descendants_of(graph, p) for p in graph[node]))
                """,
                "It follows the arrows backwards, and finds the ancestors. `graph[node]` lists parents.",
            ),
            Mistake(
                """
                def descendants_of(graph, node):
                    return {node}.union(*(descendants_of(graph, c) for c in graph if node in graph[c]))
                """,
                "A node is not its own descendant.",
            ),
        ],
    ),
    Choice(
        "9.6",
        "Two paths",
        hint="There are two paths from cancer to bronchitis. One has a fork, and the other a collider.",
        reasoning=(
            "Smoker blocks the fork above. The path below is blocked as long as breathless is "
            "not observed."
        ),
        code='answer = "b"',
        mistakes=[
            Mistake(
                "a", "The path through smoker is a fork, and is open until smoker is observed."
            ),
            Mistake(
                "c",
                "That treats the collider breathless as a chain. Observing it opens the lower path.",
            ),
            Mistake(
                "d",
                "That blocks the upper path, but opens the lower one. Every path must be blocked.",
            ),
        ],
    ),
    Names(
        "9.7",
        "What the parents screen off",
        hint="Start from all the other variables. Take away the parent, and everything below cancer.",
        reasoning="Given smoker, cancer is independent of every variable that is not its descendant.",
        code='answer = ["travel", "TB", "bronchitis"]',
        mistakes=[
            Mistake(
                '["bronchitis"]',
                "A non-descendant need not be near. Look at the other side of the graph.",
            ),
            Mistake(
                '["travel", "TB"]',
                "One more variable is reached from cancer only by going up through smoker.",
            ),
            Mistake(
                '["travel", "TB", "bronchitis", "x-ray", "breathless"]',
                "A child's children are descendants too, and they do carry evidence about cancer.",
            ),
            Mistake(
                '["travel", "bronchitis"]',
                "Sharing a child connects two variables only once it is observed.",
            ),
        ],
    ),
    Names(
        "9.8",
        "A Markov blanket",
        hint="Take the parents, the children, and the other parents of those children.",
        reasoning="Smoker is the parent, breathless the child, and 'TB or cancer' that child's other parent.",
        code='answer = ["smoker", "breathless", "TB or cancer"]',
        mistakes=[
            Mistake(
                '["smoker", "breathless"]',
                "Observing the child opens a collider. Its other parent can then explain it away.",
            ),
            Mistake(
                '["smoker"]',
                "The parents screen off only the non-descendants. Children carry evidence too.",
            ),
            Mistake(
                '["smoker", "breathless", "TB or cancer", "cancer"]',
                "The parents' other children are not needed. The parent already blocks that fork.",
            ),
            Mistake(
                '["smoker", "breathless", "TB or cancer", "bronchitis"]',
                "A node is not part of its own blanket.",
            ),
        ],
    ),
    Choice(
        "9.9",
        "What an open path promises",
        hint="Could you fill in the tables so that a child ignores its parent?",
        reasoning=(
            "An open path allows dependence, and nearly always brings it. But a table whose rows are all "
            "alike passes nothing on."
        ),
        code='answer = "d"',
        mistakes=[
            Mistake(
                "a",
                "The graph can guarantee independence, but not dependence. That also takes the numbers.",
            ),
            Mistake(
                "b", "Evidence flows both ways along an open path. Causes follow the arrows only."
            ),
            Mistake("c", "That is what a blocked path would help to show. This one is open."),
        ],
    ),
]
