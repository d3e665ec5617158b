"""Checking the names that a caller gives, with errors that point at a beginner's slip."""

from collections.abc import Collection, Hashable, Iterable, Mapping
from typing import Any

from course_utils.formatting import listing
from course_utils.language import N_, _

_UNKNOWN = {
    "variable": N_("There is no variable {name!r}. The variables are {known}."),
    "column": N_("There is no column {name!r}. The columns are {known}."),
    "search option": N_("There is no search option {name!r}. The search options are {known}."),
}
_REPEATED = {
    "variable": N_("{label!r} appears twice among the variables."),
    "table": N_("{label!r} appears twice among the tables' variables."),
    "column": N_("{label!r} appears twice among the columns."),
    "column text": N_("{label!r} appears twice among the columns, once they are written as text."),
    "tier": N_("{label!r} appears twice among the tiers."),
    "parent": N_("{label!r} appears twice among the parents of {name!r}."),
    "cause": N_("{label!r} appears twice among {name!r} and its own causes."),
    "row": N_("{label!r} appears twice among the rows of {name!r}."),
    "label": N_("{label!r} appears twice among the labels of {name}."),
    "state": N_("{label!r} appears twice among the states of {name!r}."),
    "state text": N_("{label!r} appears twice among the states of {name!r}, written as text."),
}


def require_distinct(labels: Iterable[Hashable], kind: str = "variable", name: str = "") -> None:
    """Raise unless every label occurs once. `name` is that of the labels' owner."""
    seen = set()
    for label in labels:
        if label in seen:
            raise ValueError(_(_REPEATED[kind]).format(label=label, name=name))
        seen.add(label)


def require_ordered(labels: object) -> None:
    """Raise for a set, where the order of the labels decides what the numbers mean."""
    if isinstance(labels, set | frozenset) and len(labels) > 1:
        raise ValueError(_("A set has no order. Write a list, in square brackets."))


def refuse_table(value: Any) -> None:
    """Raise if a table stands where its variable's name belongs: `exam` for `"exam"`."""
    if isinstance(value, Mapping) and hasattr(value, "parents") and hasattr(value, "axes"):
        name = listing(name for name in value.axes if name not in value.parents)
        raise ValueError(
            _("A table stands in place of its name. Write the name in quotes: {name}.").format(
                name=name
            )
        )


def require_name(variable: object) -> None:
    """Raise unless this can be a variable's name."""
    if not isinstance(variable, str):
        refuse_table(variable)
        raise ValueError(
            _("A name must be text in quotes, not {variable!r:.60}.").format(variable=variable)
        )


def require_variable(variable: object, known: Collection[Any], kind: str = "variable") -> None:
    """Raise unless the variable, or the column, is one of those known."""
    if not isinstance(variable, (str, Hashable)) or variable not in known:
        if not isinstance(variable, int):  # A column may have a number for its name.
            require_name(variable)
        raise ValueError(_(_UNKNOWN[kind]).format(name=variable, known=listing(known)))


def name_list(variables: str | Iterable[str]) -> tuple[str, ...]:
    """One name or several, as a tuple."""
    refuse_table(variables)
    is_one = isinstance(variables, str) or not isinstance(variables, Iterable)
    names: tuple[Any, ...] = (variables,) if is_one else tuple(variables)
    for name in names:
        require_name(name)
    return names


def variable_list(variables: str | Iterable[str], known: Collection[str]) -> tuple[str, ...]:
    """One name or several, each of which is among those known."""
    if isinstance(variables, str):
        require_variable(variables, known)
        return (variables,)
    names = name_list(variables)
    if isinstance(variables, Mapping):
        raise ValueError(
            _("Give names alone here, such as {names!r}, with no states.").format(names=list(names))
        )
    for name in names:
        require_variable(name, known)
    require_distinct(names)
    return names
