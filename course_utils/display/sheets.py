"""Results as grids of words and numbers, from which both their text and their HTML are made."""

from functools import singledispatch
from typing import NamedTuple

import pandas as pd

from course_utils.display.working import working
from course_utils.formatting import both_ways, decimal, is_short_decimal
from course_utils.naive_bayes import Explanation
from course_utils.networks.estimation import Estimate
from course_utils.networks.stepping import Elimination
from course_utils.tables import Table

MOST_ROWS = 64
FEW_DRAWS = 100


class Sheet(NamedTuple):
    cells: pd.DataFrame
    heading: str = ""
    footnote: str = ""

    def text(self) -> str:
        return "\n".join(filter(None, [self.heading, self.cells.to_string(), self.footnote]))


@singledispatch
def sheet(result: object) -> Sheet:
    raise TypeError(f"A {type(result).__name__} has no sheet.")


@sheet.register
def _table(table: Table) -> Sheet:
    numbers = table.to_frame().head(MOST_ROWS).astype(object)
    are_short = all(map(is_short_decimal, numbers.to_numpy().flat))
    return Sheet(
        numbers.map(decimal if are_short else both_ways),
        table.name if len(table.variables) > 1 else "",
        f"… {len(table):,} entries in all" if numbers.size < len(table) else "",
    )


@sheet.register
def _explanation(explanation: Explanation) -> Sheet:
    return Sheet(working(explanation))


@sheet.register
def _elimination(elimination: Elimination) -> Sheet:
    columns = {
        "sum out": elimination.order,
        "from a table of": [", ".join(scope) for scope in elimination.scopes],
        "entries": list(map(decimal, elimination.sizes)),
    }
    return Sheet(pd.DataFrame(columns, pd.RangeIndex(1, len(elimination.order) + 1, name="step")))


@sheet.register
def _estimate(estimate: Estimate) -> Sheet:
    table, errors, worth = estimate.table, estimate.errors, estimate.effective
    cells = [f"{decimal(table[state])} ± {decimal(2 * errors[state])}" for state in table]
    doubt = " That is too few to trust, even for the margin." if worth < FEW_DRAWS else ""
    return Sheet(
        pd.DataFrame({table.name: cells}, table.to_frame().index),
        footnote=f"Method: {estimate.method}. {estimate.draws:,} draws, worth about {worth:,.0f}."
        f"{doubt} ± is two standard errors.",
    )
