"""Choosing an action when the facts are uncertain."""

from typing import Any

from course_utils.formatting import listing, sentences
from course_utils.labels import Event, State, plain
from course_utils.language import _, pgettext
from course_utils.networks.bayes_net import BayesNet, require_network
from course_utils.tables.table import Table


def expected_utility(net: BayesNet, utility: Table, given: Event | None = None) -> Table:
    """Each action's utility, averaged over the posterior.

    `utility` has one variable that is not in the network, the action, and any that are.

    >>> utility = Table({"act": ["treat", "wait"], "cancer": ["yes", "no"]}, [[80, 90], [0, 100]])
    >>> expected_utility(load_asia(), utility, given={"smoker": "yes"})["treat"]
    Fraction(89, 1)
    """
    action, facts = _split(net, utility)
    averaged = (net.query(facts, given) * utility).sum_out(facts)
    return Table(
        {action: utility.states(action)}, averaged.array, pgettext("result", "expected utility")
    )


def best_action(net: BayesNet, utility: Table, given: Event | None = None) -> State:
    """The action with the highest expected utility, or the first of those that tie.

    >>> utility = Table({"act": ["treat", "wait"], "cancer": ["yes", "no"]}, [[80, 90], [0, 100]])
    >>> best_action(load_asia(), utility, given={"x-ray": "yes"})
    'treat'
    """
    expected = expected_utility(net, utility, given)
    return expected.states(expected.variables[0])[int(expected.array.argmax())]


def value_of_information(
    net: BayesNet, utility: Table, variable: str, given: Event | None = None
) -> Any:
    """How much expected utility is gained by learning the variable's state before choosing.

    >>> utility = Table({"act": ["treat", "wait"], "cancer": ["yes", "no"]}, [[80, 90], [0, 100]])
    >>> value_of_information(load_asia(), utility, "cancer")
    Fraction(22, 5)
    """
    _, facts = _split(net, utility)
    others = [name for name in facts if name != variable]
    # A row for each result: its probability times each action's expected utility after it.
    weighted = (net.query([variable, *others], given) * utility).sum_out(others).array
    # What each action gives up, result by result, against the best action for that result.
    regrets = weighted.max(axis=1, keepdims=True) - weighted
    return plain(regrets.sum(axis=0).min())


def _split(net: BayesNet, utility: Table) -> tuple[str, list[str]]:
    require_network(net)
    if not isinstance(utility, Table):
        raise ValueError(_("The utility must be a Table, as in Table({'action': […]}, values)."))
    outside = [name for name in utility.variables if name not in net.variables]
    if len(outside) != 1:
        rule = _("The utility needs exactly one variable that is not in the network, the action.")
        found = (
            _("It has {found}.").format(found=listing(outside)) if outside else _("It has none.")
        )
        known = _("The network has {variables}.").format(variables=listing(net.variables))
        raise ValueError(sentences(rule, found, known))
    return outside[0], [name for name in utility.variables if name in net.variables]
