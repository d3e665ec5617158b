import gzip
import random
import re
import tracemalloc
from importlib.util import find_spec
from itertools import product
from pathlib import Path

import numpy as np
import pytest

from course_utils import BayesNet, Table, cpt
from course_utils.datasets import bif
from course_utils.datasets.bif import BifError, read_bif, write_bif

STANDARD = Path(find_spec("pgmpy").origin).parent / "utils" / "example_models"
AWKWARD = ["None", "<5", "12+", "Asy/Patch", "(0, 5]", "café", "下雨"]
ROWS = """\
  (a0, b0) 0.1, 0.9;
  (a0, b1) 0.2, 0.8;
  (a0, b2) 0.3, 0.7;
  (a1, b0) 0.4, 0.6;
  (a1, b1) 0.5, 0.5;
  (a1, b2) 0.6, 0.4;
"""
# The table of A starts on line 12, of B on line 15 and of C on line 18.
PLAIN = (
    """\
network unknown {
}
variable A {
  type discrete [ 2 ] { a0, a1 };
}
variable B {
  type discrete [ 3 ] { b0, b1, b2 };
}
variable C {
  type discrete [ 2 ] { c0, c1 };
}
probability ( A ) {
  table 0.25, 0.75;
}
probability ( B ) {
  table 0.2, 0.3, 0.5;
}
probability ( C | A, B ) {
"""
    + ROWS
    + "}\n"
)
TABLE = "table .1 .2 .3 .4 .5 .6 .9 .8 .7 .6 .5 .4;"
QUOTED = re.sub(r"\b([ABC]|[abc]\d|unknown)\b", r'"\1"', PLAIN)
SPELLINGS = {
    "rows in any order": PLAIN.replace(ROWS, "".join(sorted(ROWS.splitlines(True), reverse=True))),
    "tables first": PLAIN[PLAIN.index("probability") :] + PLAIN[: PLAIN.index("probability")],
    "comments": PLAIN.replace(";", '; // a "b } /*').replace(",", "/* ; \n // */,"),
    "properties": PLAIN.replace("{\n", '{\n property at = (1, {2}) ;\n property "a;//b";\n'),
    "properties last": PLAIN.replace("\n}", "\n property url = http://example.org ;\n}"),
    "quoted names": QUOTED,
    "no commas or bar": PLAIN.replace(",", "").replace("|", ""),
    "quoted, no commas or bar": QUOTED.replace(",", "").replace("|", ""),
    "default first": PLAIN.replace("(a0, b0)", "default"),
    "default last": PLAIN.replace("(a1, b2)", "default"),
    "default for a root": PLAIN.replace("table", "default"),
    "table": PLAIN.replace(ROWS, TABLE),
    "one line": PLAIN.replace("\n", " "),
    "few spaces": re.sub(r"\s*([][(){}|,;])\s*", r"\1", PLAIN),
    "exponents": PLAIN.replace("0.25", "2.5E-1"),
    "BOM and CRLF": "\ufeff" + PLAIN.replace("\n", "\r\n"),
    "gzip": gzip.compress(PLAIN.encode()),
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "net.bif"


@pytest.fixture
def read(path):
    def read(content):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_bif(path)

    return read


def contents(net):
    tables = {variable: net.table(variable) for variable in net.variables}
    return {v: (list(table.axes.items()), table.array.tolist()) for v, table in tables.items()}


def random_net(states, seed=0, name="A"):
    """`name` has the given states, and is a parent of C along with B."""
    rng = np.random.default_rng(seed)
    axes = {name: states, "B": ["b0", "b1", "b2"], "C": ["c0", "c1"]}
    tables = []
    for family in ([name], ["B"], ["B", name, "C"]):
        *rows, width = (len(axes[variable]) for variable in family)
        tables.append(Table({v: axes[v] for v in family}, rng.dirichlet([0.5] * width, rows)))
    return BayesNet(tables)


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_spelling_gives_the_same_network(read, spelling):
    assert contents(read(SPELLINGS[spelling])) == contents(read(PLAIN))


def test_in_a_table_the_child_varies_slowest(read):
    table = read(PLAIN.replace(ROWS, TABLE)).table("C")
    assert table["a0", "b1", "c0"] == 0.2
    assert table["a1", "b0", "c0"] == 0.4


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("  (a1, b0) 0.4, 0.6;\n", "", 18, "P(C | A = a1, B = b0) is missing"),
        ("  table 0.25, 0.75;\n", "", 12, "P(A) is missing"),
        (ROWS, TABLE.replace(" .4;", ";"), 19, "needs 12 numbers, but has 11"),
        (ROWS, TABLE.replace(";", " 0;"), 19, "needs 12 numbers, but has 13"),
        ("0.4, 0.6", "1", 22, "needs 2 numbers, but has 1"),
        ("0.4, 0.6", "0.4, 0.5", 22, "P(C | A = a1, B = b0) adds up to 0.9,"),
        ("0.25", "0.2", 13, "P(A) adds up to 0.95,"),
        ("(a1, b0) 0.4", "default 0.3", 22, "adds up to 0.9,"),
        ("0.4, 0.6", "-0.4, 1.4", 22, "between 0 and 1"),
        ("0.4, 0.6", "1e999, 0", 22, "between 0 and 1"),
        ("0.4, 0.6", "nan, 0.6", 22, "Found 'nan'"),
        ("0.4, 0.6", "0.4.6", 22, "Found '0.4.6'"),
        ("0.4, 0.6;", "0.4, 0.6", 23, "or ';'"),
        ("(a1, b0)", "(a1, b9)", 22, "'B' has no state 'b9'"),
        ("(a1, b0)", "(a1)", 22, "one state for each parent"),
        ("(a1, b0)", "(a0, b0)", 22, "repeats a row of 'C' from line 19"),
        (ROWS, ROWS + TABLE, 25, "repeats a row"),
        (ROWS, "default 1 0;\ndefault 0 1;", 20, "second default"),
        ("| A, B", "| A, D", 18, "no variable 'D'"),
        ("| A, B", "| A, A", 18, "a parent twice"),
        ("C | A, B", "C, A | B", 18, "before the bar"),
        ("| A, B", "| A, C", 18, "cycle: C → C"),
        ("( A )", "( A | C )", 18, "cycle: A → C → A"),
        ("( B )", "( A )", 15, "already has a table on line 12"),
        ("variable B", "variable A", 6, "already declared on line 3"),
        ("probability ( A ) {\n  table 0.25, 0.75;\n}", "", 3, "'A' has no table"),
        ("b1, b2 }", "b1, b1 }", 7, "'b1' appears twice"),
        ("[ 3 ]", "[ 999999999999 ]", 7, "declares 999,999,999,999 states, but lists 3"),
        ("discrete [ 3 ]", "continuous", 7, "Expected 'discrete'"),
        ("variable B", "/* variable B", 6, "never closed"),
        ("variable B", 'variable "B', 6, "Expected a name"),
        ("  (a1, b0)", "property x\n(a1, b0)", 22, "must end with ';'"),
        ("0.4;\n}", "0.4;", 24, "The file ends here"),
        (PLAIN, "", 1, "no variables"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_damaged_file_gets_its_line_and_cause(read, old, new, line, cause, newline):
    with pytest.raises(BifError, match=f"^Line {line}: .*{re.escape(cause)}") as caught:
        read(PLAIN.replace(old, new).replace("\n", newline))
    assert caught.value.line == line


@pytest.mark.parametrize("start", [b"", b"\xef\xbb\xbf"])
def test_undecodable_bytes_get_their_line(read, start):
    with pytest.raises(BifError, match=r"Line 6: .*UTF-8"):
        read(start + PLAIN.replace("variable B", "é").encode("latin-1"))


@pytest.mark.parametrize("name", ["A", "a0"])
def test_an_accent_typed_in_two_ways_is_pointed_out(read, name):
    with pytest.raises(BifError, match="look alike"):
        read(PLAIN.replace(name, "caf\xe9", 1).replace(name, "cafe\u0301"))


def test_a_file_cut_short_anywhere_is_refused(read):
    for whole in (PLAIN.strip().encode(), SPELLINGS["gzip"]):
        for length in range(len(whole)):
            with pytest.raises(BifError):
                read(whole[:length])
    with pytest.raises(BifError, match=r"Line 26: .*gzip"):
        read(SPELLINGS["gzip"][:-4])


def wide_text(parents, states=2, children=1):
    names = [f"P{i}" for i in range(parents)]
    own, row = ", ".join(f"s{i}" for i in range(states)), "1" + " 0" * (states - 1)
    headings = {name: name for name in names}
    headings |= {f"C{i}": f"C{i} | {', '.join(names)}" for i in range(children)}
    return "".join(
        f"variable {name} {{ type discrete [{states}] {{ {own} }}; }} "
        f"probability ({heading}) {{ default {row}; }}\n"
        for name, heading in headings.items()
    )


@pytest.mark.parametrize(
    ("content", "message", "most_memory"),
    [
        (lambda: wide_text(30, states=10), "Line 31: .*too large.*entries", 1e6),
        (lambda: wide_text(20, children=100), "Line 23: .*all the tables together", 1e6),
        (lambda: wide_text(70, states=1), "Line 71: .*70 parents", 1e6),
        (lambda: wide_text(1, states=1001), "Line 1: .*1,001 states", 1e6),
        (lambda: gzip.compress(b" " * 10**6) * 1000, "Line 1: .*32,000,000 bytes", 5e7),
    ],
)
def test_an_absurd_size_is_refused_before_it_takes_memory(read, content, message, most_memory):
    content = content()
    tracemalloc.start()
    try:
        with pytest.raises(BifError, match=message):
            read(content)
        assert tracemalloc.get_traced_memory()[1] < most_memory
    finally:
        tracemalloc.stop()


def mutate(data, rng):
    """Replace a few stretches with nothing, a random byte, BIF, or another part of the file."""
    pieces = b'{ } ( ) [ ] | , ; " /* */ // table default property 0 1 -1 1e999 A C a0 \n'
    for _ in range(rng.choice([1, 1, 2, 5])):
        at, other = rng.randrange(len(data) + 1), rng.randrange(len(data) + 1)
        copied = data[other : other + rng.randrange(80)]
        new = rng.choice([b"", rng.randbytes(1), rng.choice(pieces.split(b" ")), copied])
        data = data[:at] + new + data[at + rng.choice([0, 1, 1, 2, 20]) :]
    return data


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_mutated_file_loads_or_raises_bif_error(read, path, spelling):
    rng, original = random.Random(spelling), SPELLINGS[spelling]
    for _ in range(120):
        data = mutate(original if spelling == "gzip" else original.encode(), rng)
        try:
            net = read(data)
        except BifError as error:
            assert error.line >= 1
            assert spelling == "gzip" or error.line <= len(data.splitlines()) + 1
        else:
            write_bif(net, path)
            assert contents(read_bif(path)) == contents(net)


def test_rows_are_written_with_labels_and_commas_and_table_only_for_roots(read, path):
    write_bif(read(SPELLINGS["table"]), path)
    assert path.read_bytes() == PLAIN.encode()


@pytest.mark.parametrize(
    "name", [*AWKWARD, "a b", " a", "a//b", "/*", "a/", "a;b", "{}", "a|b", "table", "\\", "1e5"]
)
def test_an_awkward_name_survives(path, name):
    for net in (random_net([name, "z"]), random_net([name]), random_net(["y", "z"], name=name)):
        write_bif(net, path)
        assert contents(read_bif(path)) == contents(net)


def test_only_names_that_need_quotes_get_them(path):
    write_bif(random_net(AWKWARD), path)
    assert '{ None, <5, 12+, Asy/Patch, "(0, 5]", café, 下雨 }' in path.read_text(encoding="utf-8")


@pytest.mark.parametrize("seed", range(10))
def test_floats_come_back_exactly(path, seed):
    net = random_net([f"s{i}" for i in range(2 + 9 * seed)], seed)
    write_bif(net, path)
    assert contents(read_bif(path)) == contents(net)


def test_other_states_come_back_as_strings_and_fractions_as_floats(path):
    write_bif(BayesNet([cpt("A", {True: "1/3", 7: "2/3"})]), str(path))
    assert dict(read_bif(str(path)).table("A")) == {"True": 1 / 3, "7": 2 / 3}


@pytest.mark.parametrize(
    ("states", "message"),
    [
        ([1, "1"], "'1' appears twice"),
        ([True, "True"], "'True' appears twice"),
        *(([name], "cannot be written") for name in ["", '5"', "a\nb", "\0", "\ud800"]),
        (range(1001), "1,001 states"),
    ],
)
def test_what_could_not_be_read_back_is_not_written(path, states, message):
    path.write_text("old")
    with pytest.raises(ValueError, match=message):
        write_bif(BayesNet([Table({"A": states}, [1] + [0] * (len(states) - 1))]), path)
    assert path.read_text() == "old"


def test_a_file_too_long_to_read_is_not_written(path, monkeypatch):
    monkeypatch.setattr(bif, "MOST_BYTES", 100)
    with pytest.raises(ValueError, match="limit is 100"):
        write_bif(random_net(["y", "z"]), path)


def test_a_full_disk_leaves_the_old_file(path, monkeypatch):
    def write_a_little(self, data):
        self.write_text("network")
        raise OSError("No space left on device")

    path.write_text("old")
    monkeypatch.setattr(Path, "write_bytes", write_a_little)
    with pytest.raises(OSError, match="No space"):
        write_bif(random_net(["y", "z"]), path)
    assert path.read_text() == "old"
    assert list(path.parent.iterdir()) == [path]


def test_a_gz_path_is_written_compressed(read, tmp_path):
    write_bif(read(PLAIN), tmp_path / "net.bif.gz")
    assert gzip.decompress((tmp_path / "net.bif.gz").read_bytes()) == PLAIN.encode()


def assert_agrees_with_pgmpy(net, model):
    assert set(net.variables) == set(model.nodes)
    for theirs in model.get_cpds():
        ours = net.table(theirs.variable)
        assert ours.parents == tuple(theirs.variables[1:])
        assert {v: list(own) for v, own in ours.axes.items()} == theirs.state_names
        # Rounded rows are scaled to add up to 1 here, and left as they are in pgmpy.
        np.testing.assert_allclose(ours.array, np.moveaxis(theirs.values, 0, -1), rtol=1e-6)


def assert_agrees_with_pyagrum(net, model):
    assert set(net.variables) == set(model.names())
    for variable in net.variables:
        ours, theirs = net.table(variable), model.cpt(variable)
        assert set(ours.variables) == set(theirs.names)
        assert ours.states(variable) == model.variable(variable).labels()
        for key in product(*ours.axes.values()):
            event = dict(zip(ours.variables, key, strict=True))
            # pyAgrum reads numbers in single precision.
            assert ours[event] == pytest.approx(theirs[event], abs=2e-7)


@pytest.mark.parametrize("name", ["asia", "child", "sachs"])
def test_a_standard_network_is_read_as_pgmpy_reads_it(name):
    from pgmpy.readwrite import BIFReader

    path = STANDARD / f"{name}.bif.gz"
    model = BIFReader(string=gzip.decompress(path.read_bytes()).decode()).get_model()
    assert_agrees_with_pgmpy(read_bif(path), model)


def test_munin_loads():
    net = read_bif(STANDARD / "munin.bif.gz")
    assert len(net.variables) == 1041
    assert sum(len(net.parents(variable)) for variable in net.variables) == 1397


def test_exchange_with_pgmpy(read, path):
    from pgmpy.readwrite import BIFReader, BIFWriter

    states = [state for state in AWKWARD if "," not in state] + ["very high", "(0-5]"]
    net = random_net(states)
    write_bif(net, path)
    model = BIFReader(string=path.read_text(encoding="utf-8")).get_model()
    assert_agrees_with_pgmpy(net, model)
    model.nodes["B"]["position"] = (1, 2)
    assert_agrees_with_pgmpy(read(str(BIFWriter(model))), model)


def test_a_name_may_have_unquoted_spaces_as_pgmpy_writes_them(read):
    net = read(PLAIN.replace("A", "blood pressure").replace("C", "at risk"))
    assert net.parents("at risk") == ("blood pressure", "B")


def test_pyagrum_reads_our_files(path):
    import pyagrum

    for net in (random_net(["None", "0", "-1", "a.b"]), read_bif(STANDARD / "alarm.bif.gz")):
        write_bif(net, path)
        assert_agrees_with_pyagrum(net, pyagrum.loadBN(str(path)))


def test_we_read_pyagrums_files(path):
    import pyagrum

    pyagrum.initRandom(1)
    model = pyagrum.fastBN("A{a0|a1}->C{c0|c1}<-B[3];C->D[4]<-A")
    pyagrum.saveBN(model, str(path))
    assert_agrees_with_pyagrum(read_bif(path), model)


@pytest.mark.parametrize(("entry", "states"), [("0.333333", "abc"), ("0.166667", "abcdef")])
def test_a_row_rounded_to_six_places(tmp_path, entry, states):
    path = tmp_path / "die.bif"
    path.write_text(
        f"variable die {{ type discrete [ {len(states)} ] {{ {', '.join(states)} }}; }}\n"
        f"probability ( die ) {{ table {', '.join([entry] * len(states))}; }}",
        encoding="utf-8",
    )
    assert read_bif(path).prob({"die": "a"}) == pytest.approx(1 / len(states), abs=1e-15)
