import doctest
import re

import pytest
from notebook_files import ROOT, leads_somewhere

import course_utils
from course_utils.exercises.catalogue import catalogue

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


def test_the_teaching_guide_names_real_exercises_and_the_architecture_real_files():
    guide = (ROOT / "docs" / "teaching.md").read_text(encoding="utf-8").split("## Adding to")[0]
    assert set(re.findall(r"\b[1-9]\d?\.\d\d?\b", guide)) <= set(catalogue())
    architecture = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
    for name in re.findall(r"`([\w/]+(?:\.py|/))`", architecture):
        assert list(ROOT.glob(f"[cmn]*/**/{name.rstrip('/')}")) or (ROOT / name).exists(), name
