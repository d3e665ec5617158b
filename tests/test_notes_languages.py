"""Which languages the notes are built in."""

import pytest
from built_notes import read_page

from course_tools.cli import main
from course_tools.notes import build_site


@pytest.fixture(autouse=True)
def no_pdf(monkeypatch):
    monkeypatch.setenv("CHROMIUM", "none")


def test_a_site_opens_in_the_named_language_and_remembers_both(tmp_path):
    main(["notes", str(tmp_path), "--language", "zh", "--chapters", "A"])
    build_site(tmp_path, chapters=["C"])
    for home, language, other in [("", "zh-Hans", "en"), ("en", "en", "")]:
        path = tmp_path / home / "chapters" / "C_exam_toolkit.html"
        page = read_page(path)
        assert page.html["lang"] == language
        twin = (path.parent / page.select_one("a.language")["href"]).resolve()
        assert twin == tmp_path / other / "chapters" / path.name and twin.exists()
    with pytest.raises(ValueError, match="Name another folder"):
        build_site(tmp_path, language="en")


def test_a_lecturers_copy_is_built_in_its_own_language_alone(tmp_path):
    main(["init", str(tmp_path / "course"), "--language", "zh"])
    build_site(tmp_path / "out", tmp_path / "course", ["A"])
    page = read_page(tmp_path / "out" / "index.html")
    assert (page.h1.text, page.select("a.language")) == ("贝叶斯练习册", [])
    with pytest.raises(ValueError, match="Leave out --language"):
        build_site(tmp_path / "other", tmp_path / "course", language="en")
