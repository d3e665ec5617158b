import doctest
import inspect
import re

import pytest
from notebook_files import ROOT, leads_somewhere

import course_utils
from course_utils import BayesNet, NaiveBayes, Table, read_table
from course_utils.exercises.catalogue import catalogue
from course_utils.networks import textbook
from course_utils.networks.elimination import Elimination
from course_utils.networks.sampling import Estimate

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


@each_page
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = re.sub("^```$", "", page.read_text(encoding="utf-8"), flags=re.MULTILINE)
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(examples).failed == 0


@each_page
def test_the_links_lead_somewhere(page):
    for link in re.findall(r"\]\((?!http)([^)]+)", page.read_text(encoding="utf-8")):
        assert leads_somewhere(link, page.parent), link


def test_the_reference_has_every_public_name():
    reference = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
    assert [name for name in course_utils.__all__ if f"`{name}" not in reference] == []


# What the reference writes before the dot of a method. Only a step of elimination has nothing there.
OWNERS = {
    "textbook": textbook,
    "Table": Table,
    "table": Table,
    "model": NaiveBayes,
    "net": BayesNet,
}
OWNERS |= {"estimate": Estimate, "": Elimination}


def parameters(function):
    found = inspect.signature(function).parameters.values()
    return [(each.name, each.kind, each.default) for each in found if each.name != "self"]


def test_the_reference_gives_the_real_parameters_of_every_function():
    reference = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
    described = {read_table}  # It has a page of its own.
    for name, written in re.findall(r"`([\w.]+)\(([^`]*)\)`", reference):
        owner, dot, last = name.rpartition(".")
        function = getattr(OWNERS[owner] if dot else course_utils, last)
        assert parameters(eval(f"lambda {written}: None")) == parameters(function), name
        described.add(function)
    public = [getattr(course_utils, name) for name in course_utils.__all__]
    for kind in (Table, NaiveBayes, BayesNet):
        public += [method for name, method in vars(kind).items() if not name.startswith("_")]
    assert set(filter(inspect.isfunction, public)) - described == set()


def test_the_page_about_read_table_gives_its_real_options():
    page = (ROOT / "docs" / "your-own-file.md").read_text(encoding="utf-8")
    _, *options = inspect.signature(read_table).parameters
    assert re.findall(r"^\| `(\w+)=", page, re.MULTILINE) == options


def test_the_teaching_guide_names_real_exercises_and_the_architecture_real_files():
    guide = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8").split("## Adding to")[0]
    assert set(re.findall(r"\b[1-9]\d?\.\d\d?\b", guide)) <= set(catalogue())
    architecture = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    for name in re.findall(r"`([\w/]+(?:\.py|/))`", architecture):
        assert list(ROOT.glob(f"[cmn]*/**/{name.rstrip('/')}")) or (ROOT / name).exists(), name
