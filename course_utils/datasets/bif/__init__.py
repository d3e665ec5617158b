"""Networks in BIF, the text format that pgmpy, pyAgrum and bnlearn share."""

import gzip
import math
import shutil
import zlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter
from itertools import product
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from unicodedata import normalize

import numpy as np

from course_utils.datasets.bif.grammar import BifError as BifError
from course_utils.datasets.bif.grammar import Parser, Probability, Row, spell, split_names
from course_utils.formatting import decimal, listing, sentences
from course_utils.language import _
from course_utils.names import require_distinct
from course_utils.networks.bayes_net import BayesNet, require_network
from course_utils.quantities import Array
from course_utils.tables.conditional import is_not_one, row_name
from course_utils.tables.table import MOST_CELLS, Table

# The writer keeps to these limits too, so that its files can be read.
MOST_BYTES = 32_000_000  # After unpacking. The largest standard network takes 5.5 MB.
MOST_STATES = 1_000  # The time to match states grows with the square of their number.
MOST_PARENTS = 31  # Parents with one state add no entries, but parts of NumPy stop at 32 axes.


def read_bif(path: str | PathLike[str]) -> BayesNet:
    """The network in a BIF file, which may be packed with gzip.

    States are read as strings and probabilities as floats. A damaged file raises `BifError`.

    >>> read_bif(alarm_file()).states("BP")
    ('LOW', 'NORMAL', 'HIGH')
    """
    variables, probabilities = Parser(_read_text(Path(path))).blocks()
    blocks: dict[str, Probability] = {}
    graph: dict[str, list[str]] = {}
    entries = 0
    # Every size is checked before any table is made: one `default` row can stand for billions.
    for block in probabilities:
        name, *parents = _heading(block, variables)
        if name in blocks:
            raise BifError(
                block.line,
                _("{name!r} already has a table on line {line}.").format(
                    name=name, line=blocks[name].line
                ),
            )
        shape = [len(variables[each].states) for each in (*parents, name)]
        if fault := _size_fault(name, shape, entries):
            raise BifError(block.line, fault)
        entries += math.prod(shape)
        blocks[name], graph[name] = block, parents
    for name, variable in variables.items():
        if name not in blocks:
            raise BifError(variable.line, _("{name!r} has no table.").format(name=name))
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        line = max(blocks[name].line for name in error.args[1])
        raise BifError(
            line, _("The arrows form a cycle: {cycle}.").format(cycle=" → ".join(error.args[1]))
        ) from None
    return BayesNet(
        _table(blocks[name], {each: variables[each].states for each in (*graph[name], name)})
        for name in variables
    )


def write_bif(net: BayesNet, path: str | PathLike[str]) -> None:
    """Save the network as a BIF file, packed with gzip if the path ends in `.gz`.

    BIF has only text and decimals: the state `True` comes back as 'True', and 1/3 as a float.

    >>> write_bif(load_asia(), "asia.bif")
    >>> read_bif("asia.bif").prob({"smoker": "yes"})
    0.5
    """
    if isinstance(net, str | PathLike):
        raise ValueError(
            _("write_bif needs a BayesNet and then a path, not {net!r} first.").format(net=net)
        )
    require_network(net)
    entries = 0
    for name in net.variables:
        if fault := _size_fault(name, net.table(name).array.shape, entries):
            raise ValueError(fault)
        entries += len(net.table(name))
    _write_text(Path(path), "".join(f"{line}\n" for line in _lines(net)))


def _size_fault(name: str, shape: Sequence[int], entries_before: int) -> str | None:
    """Why a table of this shape is too large to join those before it, or None if it fits."""
    if (count := len(shape) - 1) > (most := MOST_PARENTS):
        cause = _("It has {count:,} parents, and the limit is {most}.")
    elif (count := max(shape)) > (most := MOST_STATES):
        cause = _("It has a variable with {count:,} states, and the limit is {most:,}.")
    elif entries_before + (count := math.prod(shape)) > (most := MOST_CELLS):
        cause = _(
            "It has {count:,} entries, and the limit is {most:,} for all the tables together."
        )
    else:
        return None
    fault = _("The table of {name!r} is too large for a file.").format(name=name)
    return sentences(fault, cause.format(count=count, most=most))


def _heading(block: Probability, variables: Collection[str]) -> list[str]:
    """The block's own variable, then its parents."""
    names = split_names(block.before_bar, bool(block.after_bar) or block.before_bar[0] in variables)
    names += split_names(block.after_bar, any(name in variables for name in block.after_bar))
    for name in names:
        if name not in variables:
            cause = _("There is no variable {name!r}. The variables are {variables}.").format(
                name=name, variables=listing(variables)
            )
            raise BifError(block.line, sentences(cause, _lookalike(variables, name)))
    if len(set(names[1:])) < len(names[1:]):
        raise BifError(
            block.line,
            _("{name!r} has a parent twice: {parents}.").format(
                name=names[0], parents=listing(names[1:])
            ),
        )
    return names


def _lookalike(known: Collection[str], unknown: str) -> str:
    """A further sentence if é is one character in one place, and two in another."""
    for name in known:
        if normalize("NFC", name) == normalize("NFC", unknown):
            return _(
                "{unknown!a} and {name!a} look alike but differ. Copy one over the other."
            ).format(unknown=unknown, name=name)
    return ""


def _table(block: Probability, states: Mapping[str, list[str]]) -> Table:
    """The block's table. `states` has the parents first and the block's own variable last."""
    *parents, variable = states
    shape = [len(own) for own in states.values()]
    values, default = np.zeros(shape), None
    lines = np.zeros(shape[:-1], dtype=int)  # The line that gave each row, or 0 while none has.
    places = {parent: {state: at for at, state in enumerate(states[parent])} for parent in parents}

    def name_first(faulty: Array) -> str:
        index = zip(parents, np.unravel_index(faulty.argmax(), lines.shape), strict=True)
        return row_name(variable, parents, [states[parent][at] for parent, at in index])

    for row in block.rows:
        length = values.size if row.start == "table" else shape[-1]
        if len(row.numbers) != length:
            cause = (
                _("This table of {variable!r} needs {length:,} numbers, but has {count:,}.")
                if row.start == "table"
                else _("This row of {variable!r} needs {length:,} numbers, but has {count:,}.")
            )
            raise BifError(
                row.line, cause.format(variable=variable, length=length, count=len(row.numbers))
            )
        if row.start == "default":
            if default:
                raise BifError(
                    row.line, _("{variable!r} has a second default row.").format(variable=variable)
                )
            default = row
            continue
        index = () if row.start == "table" else _index(row, places)
        if earlier := lines[index].max():
            raise BifError(
                row.line,
                _("This repeats a row of {variable!r} from line {earlier}.").format(
                    variable=variable, earlier=earlier
                ),
            )
        lines[index] = row.line
        # In a `table`, the block's own variable changes slowest and the last parent fastest.
        values[index] = np.reshape(row.numbers, (shape[-1], -1)).T.reshape(shape[len(index) :])
    if (missing := lines == 0).any():
        if not default:
            raise BifError(
                block.line, _("The row {row} is missing.").format(row=name_first(missing))
            )
        values[missing], lines[missing] = default.numbers, default.line
    totals = values.sum(axis=-1)
    if (faulty := is_not_one(totals, shape[-1])).any():
        cause = _("The row {row} adds up to {total}, not 1.").format(
            row=name_first(faulty), total=decimal(totals[faulty][0], 7)
        )
        raise BifError(int(lines[faulty][0]), cause)
    return Table(states, values)


def _index(row: Row, places: Mapping[str, Mapping[str, int]]) -> tuple[int, ...]:
    """Where a labelled row belongs, given the place of each state of each parent."""
    label = split_names(row.label, is_one_name=len(places) == 1)
    if len(label) != len(places):
        cause = (
            _("The label ({label}) needs one state for each parent: {parents}.")
            if places
            else _("The label ({label}) names states of parents, but there are none.")
        )
        raise BifError(row.line, cause.format(label=listing(label), parents=listing(places)))
    for state, (parent, own) in zip(label, places.items(), strict=True):
        if state not in own:
            cause = _("{parent!r} has no state {state!r}. Its states are {own}.").format(
                parent=parent, state=state, own=listing(own)
            )
            raise BifError(row.line, sentences(cause, _lookalike(own, state)))
    return tuple(own[state] for state, own in zip(label, places.values(), strict=True))


def _lines(net: BayesNet) -> Iterator[str]:
    # The line breaks matter: pgmpy finds the end of a block by a brace at the end of a line.
    names = {name: spell(name) for name in net.variables}
    states = {name: [spell(str(state)) for state in net.states(name)] for name in names}
    for name in names:
        require_distinct(map(str, net.states(name)), "state text", name)
    yield "network unknown {\n}"
    for variable, own in states.items():
        yield f"variable {names[variable]} {{"
        yield f"  type discrete [ {len(own)} ] {{ {', '.join(own)} }};"
        yield "}"
    for variable, name in names.items():
        parents = ", ".join(names[parent] for parent in net.parents(variable))
        yield f"probability ( {name} | {parents} ) {{" if parents else f"probability ( {name} ) {{"
        keys = product(*(states[parent] for parent in net.parents(variable)))
        rows = net.table(variable).array.astype(float).reshape(-1, len(states[variable]))
        for key, row in zip(keys, rows.tolist(), strict=True):
            label = f"({', '.join(key)})" if key else "table"
            # repr gives the shortest decimal that reads back as the very same float.
            yield f"  {label} {', '.join(map(repr, row))};"
        yield "}"


def _read_text(path: Path) -> str:
    """The file's text, unpacked, with one newline character at each line's end."""
    data = bytearray()
    with path.open("rb") as file:
        is_gzip = file.peek().startswith(b"\x1f\x8b")
        source = gzip.GzipFile(fileobj=file) if is_gzip else file
        try:
            # Piece by piece, because a small gzip file can unpack to gigabytes.
            while len(data) <= MOST_BYTES and (piece := source.read1(65_536)):
                data += piece
        except (EOFError, gzip.BadGzipFile, zlib.error):
            raise BifError(_last_line(data), _("The gzip data is cut short or damaged.")) from None
    if len(data) > MOST_BYTES:
        raise BifError(
            _last_line(data),
            _("The text runs past the limit of {most:,} bytes.").format(most=MOST_BYTES),
        )
    try:
        return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n").decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = _last_line(error.object[: error.start])
        raise BifError(line, _("This is not UTF-8 text. Save the file as UTF-8.")) from None


def _last_line(data: bytes | bytearray) -> int:
    return data.count(b"\n") + 1


def _write_text(path: Path, text: str) -> None:
    """Put the text in the file. If that fails, the file stays as it was."""
    data, target = text.encode("utf-8"), path.resolve()
    if len(data) > MOST_BYTES:
        raise ValueError(
            _("The file would take {count:,} bytes. The limit is {most:,}.").format(
                count=len(data), most=MOST_BYTES
            )
        )
    if not target.parent.is_dir():
        raise FileNotFoundError(
            _("There is no folder '{parent}', so create it or choose another.").format(
                parent=path.parent
            )
        )
    if target.is_dir():
        raise IsADirectoryError(
            _("'{path}' is a folder, so add a file name such as 'mine.bif'.").format(path=path)
        )
    # A finished draft on the same disk takes the old file's place in one step.
    with TemporaryDirectory(dir=target.parent) as folder:
        draft = Path(folder, target.name)
        draft.write_bytes(gzip.compress(data, mtime=0) if path.suffix.lower() == ".gz" else data)
        if target.is_file():
            shutil.copymode(target, draft)
        draft.replace(target)
