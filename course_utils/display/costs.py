"""Whether to wait, to treat, or to test first."""

from collections.abc import Mapping
from fractions import Fraction

from course_utils.display.canvas import Canvas, Picture
from course_utils.display.style import BLUE, MUTED, ORANGE
from course_utils.display.widget import Control, Widget, slider
from course_utils.formatting import decimal, joined, percent, sentences
from course_utils.labels import Event
from course_utils.language import _, pgettext
from course_utils.networks.bayes_net import BayesNet, require_network
from course_utils.networks.decisions import best_action, expected_utility, value_of_information
from course_utils.tables.table import Table

STILL_ILL, BAR, ROW = 20, 260, 28
DATA_SET = "cardiovascular"


def explore_decision(net: BayesNet, patients: Mapping[str, Event]) -> Widget:
    """Sliders for the costs, and a menu of patients, for a network with a `disease` and a `test`.

    >>> explore_decision(load_cardiovascular(), {"in pain": {"pain": "yes"}})
    [Widget: patient; cost of untreated disease; cost of the treatment; cost of the test]
    """
    require_network(net)
    # The course's own network has its labels in the chosen language.
    disease, test, yes, no = (
        label if "disease" in net.variables else pgettext(DATA_SET, label)
        for label in ("disease", "test", "yes", "no")
    )

    def draw(given: Event, untreated: int, treating: int, testing: int) -> Picture:
        values = [[-untreated, 0], [-treating - STILL_ILL, -treating]]
        actions = [pgettext("action", "wait"), pgettext("action", "treat")]
        utility = Table({"action": actions, disease: [yes, no]}, values)
        options = dict(expected_utility(net, utility, given))
        worth = value_of_information(net, utility, test, given)
        options[pgettext("action", "test first")] = max(options.values()) + worth - testing
        results = [state for state, p in net.query(test, given).items() if p > 0]
        plan = (
            _("{action} if {result}").format(
                action=best_action(net, utility, {**given, test: r}), result=r
            )
            for r in results
        )
        lines = [
            _("P(disease) is {probability}.").format(
                probability=percent(net.prob({disease: yes}, given))
            ),
            _("After a test: {plan}. Its result is worth {worth}.").format(
                plan=joined(plan), worth=decimal(worth, 1)
            ),
        ]
        return _draw_options(options, lines)

    controls = {
        "patient": Control(_("patient"), list(patients.items())),
        "untreated": slider(_("cost of untreated disease"), range(20, 401, 10), 100),
        "treating": slider(_("cost of the treatment"), range(0, 61, 2), 10),
        "testing": slider(_("cost of the test"), range(21), 2),
    }
    return Widget(draw, controls)


def _draw_options(options: Mapping[str, Fraction], lines: list[str]) -> Picture:
    best, full = max(options.values()), max(-min(options.values()), Fraction(25))
    canvas = Canvas()
    canvas.text(84, -ROW + 2, _("expected cost: shorter is better"), size=13, fill=MUTED)
    said = []
    for row, (name, utility) in enumerate(options.items()):
        is_best, length = utility == best, BAR * float(-utility / full)
        cost = decimal(-utility, 1)
        figure = _("{cost}  ← best").format(cost=cost) if is_best else cost
        canvas.text(74, ROW * row, name, "end", bold=is_best)
        canvas.box(84, ROW * row - 9, length, 18, ORANGE if is_best else BLUE)
        canvas.text(92 + length, ROW * row, figure, bold=is_best)
        said.append(f"{name} {figure}")
    for row, line in enumerate(lines):
        canvas.text(0, ROW * len(options) + 6 + 22 * row, line)
    return canvas.picture(
        _("Bars of expected cost: {costs}. {details}").format(
            costs=joined(said, "; "), details=sentences(*lines)
        )
    )
