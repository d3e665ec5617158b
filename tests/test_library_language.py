"""The library says everything in the chosen language, and its results do not depend on that language."""

import ast
import re

import pandas as pd
import pytest
from notebook_files import ROOT

from course_utils import (
    BayesNet,
    Table,
    bayes_table,
    bootstrap,
    cpt,
    load_asia,
    load_survey,
    read_bif,
    read_table,
    write_bif,
)
from course_utils.language import speaking

PACKAGE = ROOT / "course_utils"
PARTS = [PACKAGE, *sorted(path.parent for path in PACKAGE.glob("*/__init__.py"))]
MARKS = {"_", "N_", "ngettext", "pgettext"}
# Python's own wording, a language that has no catalogue, and faults that only an author can make.
STAY_ENGLISH = (
    "has no attribute",
    "There is no language",
    "cannot be verified",
    "Two records in",
    "but belongs in",
    "gave no fair problem",
    "does not vary",
    "is not the letter of an option",
)
FOR_AUTHORS = PACKAGE / "exercises" / "record.py"


def called(node):
    return ast.unparse(node.func).rpartition(".")[2] if isinstance(node, ast.Call) else None


def unmarked_texts(node):
    """The strings below this node that have two words in a row, and do not go through gettext."""
    if isinstance(node, ast.Constant | ast.JoinedStr):
        pieces = getattr(node, "values", [node])
        text = "".join(str(p.value) if isinstance(p, ast.Constant) else "value" for p in pieces)
        if re.search("[A-Za-z]{2} [a-z]{2}", text):
            yield node
    elif called(node) not in MARKS:
        for child in ast.iter_child_nodes(node):
            yield from unmarked_texts(child)


def unmarked_messages(source):
    return [
        ast.unparse(text)
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Raise) or called(node) in ("warn", "print")
        for text in unmarked_texts(node)
    ]


def test_an_unmarked_message_is_found():
    assert unmarked_messages('raise ValueError(f"{name} is empty.")')
    assert unmarked_messages('warn(_("{name} is empty.").format(name="the table"))')
    assert not unmarked_messages('raise ValueError(_("{name} is empty.").format(name=name))')


@pytest.mark.parametrize("part", PARTS, ids=lambda part: part.name)
def test_errors_warnings_and_reports_are_marked_for_translation(part):
    paths = part.glob("*.py" if part == PACKAGE else "**/*.py")
    found = [
        text
        for path in paths
        if path != FOR_AUTHORS
        for text in unmarked_messages(path.read_bytes())
    ]
    assert [text for text in found if not any(words in text for words in STAY_ENGLISH)] == []


def test_a_bayes_table_has_chinese_labels_and_the_same_numbers():
    prior, likelihood = {"a": "1/4", "b": "3/4"}, {"a": "1/2", "b": "1/6"}
    with speaking("zh"):
        table = bayes_table(prior, likelihood)
    assert [table.index.name, *table] == ["假设", "先验", "似然", "联合", "后验"]
    assert table.to_numpy().tolist() == bayes_table(prior, likelihood).to_numpy().tolist()


def test_counts_stay_counts_when_the_language_changes():
    with speaking("zh"):
        survey = Table.from_data(load_survey(), count="人数")
        assert survey.name == "频数"
    assert survey.sum_out("意见").name == "count"


def test_chinese_names_come_back_from_a_bif_file(tmp_path):
    with speaking("zh"):
        net = BayesNet(
            [*map(load_asia().table, load_asia().variables), cpt("天气（晴，雨）", {"晴　天": 1})]
        )
        write_bif(net, tmp_path / "网络.bif")
        back = read_bif(tmp_path / "网络.bif")
    assert back.graph == net.graph
    for name in net.variables:
        assert back.states(name) == net.states(name)
        assert back.table(name).array == pytest.approx(net.table(name).array.astype(float))


def test_a_file_is_reported_and_refused_in_chinese(tmp_path, capsys):
    path = tmp_path / "表.csv"
    path.write_text("城市,价格\n北京 ,¥5\n上海,?\n\n北京,¥7\n", encoding="utf-8")
    with speaking("zh"):
        read_table(path)
        report = capsys.readouterr().out
        path.write_text("城市,价格\n北京,5\n上海,6,7\n北京,8\n", encoding="utf-8")
        with pytest.raises(ValueError, match="第 3 行有 3 个单元格，表头却有 2 个") as refusal:
            read_table(path)
    assert "共 3 行、2 列" in report
    assert "去掉了 '价格' 中的符号 ¥" in report
    assert not re.search("[a-z]{4}", report + str(refusal.value))


@pytest.mark.parametrize("names", ["abcd", "dcba"])
def test_paths_of_one_length_come_in_the_order_of_the_variables(names):
    top, left, right, bottom = names
    graph = {top: [], left: [top], right: [top], bottom: [left, right]}
    net = BayesNet(
        cpt(v, {(0,) * len(own): {0: 1}} if own else {0: 1}, own) for v, own in graph.items()
    )
    assert [path.nodes[1] for path in net.separation(top, bottom, [left, right]).paths] == [
        left,
        right,
    ]


@pytest.mark.parametrize("names", ["abc", "cba"])
def test_equally_common_arrows_come_in_the_order_of_the_variables(names):
    root, first, second = names
    frame = pd.DataFrame(dict.fromkeys(names, ("yes", "no")))
    found = bootstrap(frame, {root: [], first: [root], second: [root]}, resamples=20)
    assert list(found.arrows().index) == [(root, first), (root, second)]
