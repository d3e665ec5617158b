"""Expanding a search query with a network of words."""

from collections.abc import Iterable, Mapping, Sequence

from course_utils.display.canvas import BLUE, INK, MUTED, ORANGE, PAPER, Canvas, widest
from course_utils.display.picture import Picture
from course_utils.display.widget import Control, Widget
from course_utils.formatting import listing, percent
from course_utils.labels import variable_list
from course_utils.naive_bayes.tokens import tokenize
from course_utils.networks.bayes_net import BayesNet, require_network

SHOWN, ROW, BAR = 10, 22, 110


def explore_query(net: BayesNet, words: Iterable[str], examples: Sequence[str]) -> Widget:
    """A search box. `words` are the network's yes-or-no word variables, and the rest are concepts."""
    require_network(net)
    vocabulary = variable_list(words, net.variables)
    concepts = [name for name in net.variables if name not in vocabulary]

    def chances(query: Iterable[str]) -> dict[str, float]:
        marginals = net.marginals(dict.fromkeys(query, "yes"))
        return {name: float(table["yes"]) for name, table in marginals.items()}

    before = chances([])

    def draw(values: Mapping[str, str]) -> Picture:
        typed = list(dict.fromkeys(tokenize(values["query"])))
        known = [word for word in typed if word in vocabulary]
        after = chances(known)
        rises = {
            word: round(after[word] - before[word], 9) for word in vocabulary if word not in known
        }
        risen = [
            w for w in sorted(rises, key=rises.__getitem__, reverse=True)[:SHOWN] if rises[w] > 0
        ]
        canvas, x, said = Canvas(), 0.0, []
        for title, names, colour in [
            ("concepts", concepts[:SHOWN], ORANGE),
            ("words that rise most", risen, BLUE),
        ]:
            start = x + max(widest(names), 70) + 10
            canvas.text(x, -ROW - 2, title if names else "", bold=True)
            for row, name in enumerate(names):
                canvas.text(x, ROW * row, name)
                canvas.bar(start, ROW * row, BAR, after[name], colour)
                canvas.box(
                    start + BAR * before[name] - 1.25, ROW * row - 8, 2.5, 16, INK, PAPER, 0.8
                )
                canvas.text(start + BAR + 54, ROW * row, percent(after[name]), "end")
            said.append(
                f"{title}: " + ", ".join(f"{name} {percent(after[name])}" for name in names)
            )
            x = start + BAR + 96 if names else x
        key = "A tick marks where the bar ended before the query."
        canvas.text(0, ROW * SHOWN + 4, key, size=13, fill=MUTED)
        if unknown := [word[:20] for word in typed if word not in known]:
            reason = f"Not among the network's {len(vocabulary):,} words, and so left out"
            said.append(f"{reason}: {listing(unknown, 4)}")
            canvas.text(0, -2 * ROW - 8, f"{said[-1]}.", bold=True)
        return canvas.picture(
            f"Bars for the query {listing(known) or 'with no known word'}. {'. '.join(said)}."
        )

    examples = [examples] if isinstance(examples, str) else examples
    return Widget(
        draw, {"query": Control("query", [(text, text) for text in [*examples, ""]], kind="typed")}
    )
