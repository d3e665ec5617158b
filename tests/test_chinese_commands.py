"""A student's folder and a lecturer's quiz in Chinese."""

import re
import shutil
from base64 import b64decode
from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZipFile

import nbformat
import pytest
from bs4 import BeautifulSoup
from fontTools.ttLib import TTFont
from notebook_files import CHAPTERS, read
from playwright.sync_api import expect

from course_tools import lab, main
from course_tools.editions import KEY
from course_tools.merging import REPLACED, note_in
from course_tools.quiz.online import spellings
from course_utils.language import current_language, edition_folder, speaking
from maintenance.jupyterlab_driver import CELLS, browser_page, close_chapter, command, enter, served

FIRST = CHAPTERS[0].name


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.ipynb")}


@pytest.fixture
def folder(tmp_path):
    main(["init", str(tmp_path), "--language", "zh"])
    return tmp_path


def test_a_folder_remembers_its_language(folder, monkeypatch, capsys):
    spoken = []
    monkeypatch.setattr(lab, "open_lab", lambda *_: spoken.append(current_language()))
    for name in ("lab", "update"):
        (folder / CHAPTERS[1].name).unlink()
        main([name, str(folder)])
        assert contents(folder) == contents(edition_folder("zh"))
    assert spoken == ["zh"] and current_language() == "en"
    assert not re.search("[a-z] [a-z]", capsys.readouterr().out)


@pytest.mark.parametrize("name", ["init", "lab", "update"])
def test_another_language_changes_nothing(folder, name, capsys):
    (folder / CHAPTERS[1].name).unlink()
    before = contents(folder)
    with pytest.raises(SystemExit):
        main([name, str(folder), "--language", "en"])
    assert "rename that folder" in capsys.readouterr().err
    assert contents(folder) == before


def test_update_leaves_a_chapter_of_the_other_language(folder, capsys):
    shutil.copy(CHAPTERS[0], folder)
    with pytest.raises(SystemExit):
        main(["update", str(folder)])
    assert f"没有更新 {FIRST}。它标明的语言" in capsys.readouterr().err
    assert (folder / FIRST).read_bytes() == CHAPTERS[0].read_bytes()


def test_the_note_of_an_update_is_chinese(folder):
    copy = read(folder / FIRST)
    copy.cells[0].source = "我的笔记"
    copy.metadata[KEY]["digest"] = copy.metadata[KEY]["cells"][copy.cells[0].id] = "older"
    nbformat.write(copy, folder / FIRST)
    main(["update", str(folder)])
    note, own, new = read(folder / FIRST).cells[:3]
    assert note.source.startswith("**更新说明") and note_in(note) == REPLACED
    assert own.source == "我的笔记" and "从这里开始" in new.source


@pytest.fixture(scope="module")
def quizzes(tmp_path_factory):
    out = tmp_path_factory.mktemp("quiz")
    options = ["--chapters", "1,3", "--questions", "5", "--variants", "3", "--seed", "both"]
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("CHROMIUM", "none")
        for language in ("en", "zh"):
            main(["quiz", str(out / language), *options, "--language", language])
    return out


def test_a_seed_gives_the_same_problems_in_both_languages(quizzes):
    def facts(home):
        key = BeautifulSoup((home / "key/key.html").read_bytes(), "html.parser")
        moodle = ElementTree.parse(home / "moodle.xml")
        printed = [each.text for each in key.select(".ends code, .answers td")]
        return printed, [each.text for each in moodle.iter("idnumber")]

    printed, online = facts(quizzes / "zh")
    assert (printed, online) == facts(quizzes / "en")
    assert len(printed) > 10 and len(online) == 15


def test_no_english_is_left_in_a_quiz(quizzes):
    home = quizzes / "zh"
    pages = [path.read_text(encoding="utf-8") for path in home.rglob("*.html")]
    pages += [each.text or "" for each in ElementTree.parse(home / "moodle.xml").iter("text")]
    with ZipFile(home / "canvas.zip") as canvas:
        for name in filter(lambda name: name.endswith(".xml"), canvas.namelist()):
            texts = ElementTree.fromstring(canvas.read(name)).iterfind(".//{*}mattext")
            pages += [each.text or "" for each in texts]
    for page in pages:
        text = re.sub(r"(?s)<(code|style|script)>.*?</\1>|<.*?>|\\\w+", "|", page)
        assert not re.search("[A-Za-z]{2,} [a-z]{2,}", text)


def test_a_page_carries_its_chinese_characters(quizzes):
    for path in (quizzes / "zh").rglob("*.html"):
        page = path.read_text(encoding="utf-8")
        font = TTFont(
            BytesIO(b64decode(re.search(r"woff;base64,([^)]+)\) }</style></head>", page)[1]))
        )
        assert 'lang="zh"' in page
        assert set(re.findall("[一-鿿，。]", page)) <= set(map(chr, font.getBestCmap()))


def test_chinese_names_are_typed_in_pinyin_order():
    with speaking("zh"):
        assert spellings(["下雨", "迟到", "闹钟"])[0] == "迟到、闹钟、下雨"
        assert spellings([]) == ["无"]


@pytest.mark.browser
def test_jupyterlab_on_a_chinese_folder(tmp_path):
    main(["init", str(tmp_path / "course"), "--language", "zh"])
    cells = read(tmp_path / "course" / FIRST).cells
    quoted = set(re.findall(r"\*\*(\w+) ▸ ([\w ]+)", "".join(cell.source for cell in cells)))
    assert len(quoted) == 2
    with served(tmp_path, whole_page=False) as address, browser_page() as page:
        enter(page, address)
        for menu, item in quoted:
            page.get_by_role("menubar").get_by_text(menu, exact=True).click()
            expect(page.get_by_role("menu").get_by_text(re.compile(f"^{item}…?$"))).to_be_visible()
            page.keyboard.press("Escape")
        close_chapter(page)
        command(page, "docmanager:open", path=CHAPTERS[1].name)
        page.wait_for_selector(f"{CELLS} h1:visible")
        link = f"{FIRST}#cell-id=31d95787"
        source = next(
            c for c in read(tmp_path / "course" / CHAPTERS[1].name).cells if link in c.source
        )
        page.evaluate(
            "id => jupyterapp.shell.currentWidget.setFragment(`#cell-id=${id}`)", source.id
        )
        page.locator('a[href$="#cell-id=31d95787"]:visible').click()
        expect(page.locator(f"{CELLS} h2", has_text="自测与学习进度")).to_be_in_viewport(
            timeout=60_000
        )
    assert not list((tmp_path / "settings").rglob("translation-extension"))
