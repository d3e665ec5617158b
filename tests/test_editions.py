"""The Chinese edition cannot drift from the English one."""

import ast
import json
import re
from collections import Counter
from copy import deepcopy
from functools import cache
from html import unescape
from urllib.parse import unquote

import pandas as pd
import pytest
from markdown_it import MarkdownIt
from nbformat.v4 import new_code_cell
from notebook_files import (
    CHAPTERS,
    GLOSSARY,
    ROOT,
    exercise_id,
    is_exercise,
    key_terms,
    prose,
    read,
    tags,
)

from course_tools.editions import language_of
from course_tools.notes.deck_source import Directive, read_deck
from course_tools.notes.stale_numbers import numbers
from course_utils import CONTENT, load_cleveland, read_table, sample_file
from course_utils.datasets.loaders import DATA
from course_utils.exercises import Choice, Function, Names
from course_utils.exercises.catalogue import find, in_chapter
from course_utils.exercises.drawing import find_problem
from course_utils.exercises.numeric import read_number
from course_utils.exercises.translating import comments_in, texts_in
from course_utils.language import speaking
from maintenance import translations
from maintenance.messages import read_catalogue
from maintenance.refresh_outputs import execute
from maintenance.translations import EDITION, originals, translation_of

FROZEN = json.loads((ROOT / "tests" / "stored" / "practice_ids_1.json").read_bytes())
SETS_LANGUAGE = 'set_language("zh")'
# English data and titles are in code, quotes or italics. A term's English name is in brackets.
QUOTED = r"(?s:```.*?```)|`[^`]*`|“[^”]*”|\"[^\"]*\"|'[^']*'"
QUOTED += r"|\*[^*\n]+\*|（[^）]*）|《[^》]*》|\]\(.*?\)|\\\w+"
# Names of people, penguins, methods, units and files, and what Python and its libraries print.
LATIN_WORDS = """
    Adelie Chinstrap Gentoo Biscoe Dream Torgersen Chow Liu Michelson Beta Dirichlet Gamma Sigmoid
    mm km SciPy scikit learn True False NaN Name count dtype float int array hint check answer
    BayesNet NaiveBayes Categorical features sample zh csv
"""
# The cells that show English data, the names in their own code, or the text of a file.
SHOWS_ENGLISH = {"5d7a8831", "2a96b3e8", "e689d4eb", "5b524042", "3e71f98c", "e426b5b5", "3a4aabb2"}
CORPORA = {"06": "[hnq]*.csv*", "07": "sms.*", "14": "newsgroups.*"}


def each(paths):
    paths = list(paths)
    return pytest.mark.parametrize("path", paths, ids=[path.name for path in paths])


each_notebook = each(path for path in originals() if path.suffix == ".ipynb")
each_chapter = each(sorted(CONTENT.glob("[0-9]*.ipynb")))
each_deck = each(path for path in originals() if path.suffix == ".md")


@cache
def pairs(path):
    return list(zip(read(path).cells, read(translation_of(path)).cells, strict=True))


def english_sentences(text):
    return re.findall(r"\b[A-Za-z]+,?(?: [a-z]{2,},?){2,}\b", re.sub(QUOTED, "|", text), re.ASCII)


def results_in(text):
    """Small whole numbers are left out, since one language may write them as words."""
    text = re.sub(r"\]\(.*?\)|\\\\\[\w+\]", " ", text).replace("{,}", ",")
    spaced = re.sub(r"[^\x00-\x7f]", " ", text)
    return [typed.text for typed in numbers(spaced) if not typed.is_small_count()]


def differences(english, chinese, count=set):
    """The numbers that only the English has, and those that only the Chinese has."""
    one, other = (Counter(count(results_in(text))) for text in (english, chinese))
    return [*(f"English {n}" for n in one - other), *(f"Chinese {n}" for n in other - one)]


def without_strings(code):
    """The code with each string emptied. An f-string keeps its values, in any order."""
    tree = ast.parse(code)
    for node in ast.walk(tree):
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            node.value = ""
    for text in reversed([text for text in texts_in(tree) if isinstance(text, ast.JoinedStr)]):
        values = (part for part in text.values if isinstance(part, ast.FormattedValue))
        text.values = sorted(values, key=ast.dump)
    for node in [node for node in tree.body if isinstance(node, ast.ImportFrom)]:
        node.names = [name for name in node.names if name.name != "set_language"]
        if not node.names:
            tree.body.remove(node)
    return ast.dump(tree)


def shown(cell):
    return "\n".join(output.get("text") or output.data["text/plain"] for output in cell.outputs)


def test_no_passage_and_no_message_is_due():
    due = [line for original in originals() for line in translations.due_passages(original)]
    assert [*due, *translations.due_messages()] == []


def test_a_changed_english_passage_is_due_until_it_is_confirmed(tmp_path, monkeypatch):
    monkeypatch.setattr(translations, "CONFIRMED", tmp_path / "confirmed")
    monkeypatch.setattr(translations, "translation_of", lambda path: ROOT / "README.md")
    deck = tmp_path / "deck.md"
    deck.write_text("# Title\n\n## One\n\nText\n\n## Two\n")
    assert list(translations.due_passages(deck)) == ["README.md: the whole file"]
    translations.confirm(deck)
    assert list(translations.due_passages(deck)) == []
    deck.write_text("# Title\n\n## One\n\nOther text\n\n## Two\n")
    assert list(translations.due_passages(deck)) == ["README.md: the slide at line 3"]


def test_the_comparisons_notice_a_difference():
    assert without_strings('f("a", 1)  # b') == without_strings('f("甲", 1)  # 乙')
    assert without_strings('f("a", 1)') != without_strings('f("甲", 2)')
    assert without_strings('f"{a} of {b}"') == without_strings('f"{b}中的{a}"')
    assert without_strings('f"{a} of {b}"') != without_strings('f"{a}中的{a}"')
    assert differences("It is 0.25, or 30%.", "是0.25，即 31%。") == ["English 30%", "Chinese 31%"]
    assert english_sentences("先验（prior probability of it）。This is left.") == ["This is left"]


@each_notebook
def test_the_code_differs_only_in_strings_and_comments(path):
    for english, chinese in pairs(path):
        assert (chinese.id, chinese.cell_type) == (english.id, english.cell_type)
        assert chinese.metadata == english.metadata, chinese.id
        if english.cell_type == "code":
            code = chinese.source.replace(SETS_LANGUAGE, "")
            assert without_strings(code) == without_strings(english.source), chinese.id


@each_notebook
def test_a_notebook_sets_its_own_language(path):
    notebook = read(translation_of(path))
    code = [cell.source for cell in notebook.cells if cell.cell_type == "code"]
    assert language_of(notebook) == "zh"
    assert not code or SETS_LANGUAGE in code[0]


@each_notebook
def test_the_numbers_agree(path):
    faults = {}
    for english, chinese in pairs(path):
        if english.cell_type == "code":
            faults[english.id] = differences(shown(english), shown(chinese))
        else:
            faults[english.id] = differences(english.source, chinese.source)
    assert {key: found for key, found in faults.items() if found} == {}


@each_notebook
def test_no_english_sentence_is_left_in_the_text(path):
    left = []
    for _, cell in pairs(path):
        if cell.cell_type == "code":
            comments = (each for each in comments_in(cell.source) if not each.startswith("###"))
            left += english_sentences("\n".join(comments))
        elif "glossary" in tags(cell):
            # The second and third columns give the English names.
            left += english_sentences(re.sub(r"(?m)^(\|[^|]*)(\|[^|]*){2}", r"\1", cell.source))
        elif "key-terms" in tags(cell):
            # The second column gives the English names.
            left += english_sentences(re.sub(r"(?m)^(\|[^|]*)\|[^|]*", r"\1", cell.source))
        else:
            left += english_sentences(cell.source)
    assert left == []


@each_chapter
def test_an_english_sentence_in_an_output_is_english_data(path):
    """The data is in the library's files, or is typed in the code."""
    code = [cell for _, cell in pairs(path) if cell.cell_type == "code"]
    data = (file.read_text(encoding="utf-8") for file in DATA.glob("*.csv"))
    known = "\n".join([*data, *(cell.source for cell in code)])
    found = [sentence for cell in code for sentence in english_sentences(shown(cell))]
    assert [sentence for sentence in found if sentence not in known] == []


def latin_words(cell):
    """The words of a cell's outputs, with its pictures' lettering, apart from code and formulas."""
    texts = []
    for output in cell.outputs:
        for kind, text in output.get("data", {"text": output.get("text")}).items():
            if kind.endswith(("html", "xml")):
                text = re.sub(r'<img alt="(.*?)".*?src="(.*?)".*?>', r"\1 \2", text)
                text = re.sub(
                    r"(?s)<(style|code)\b.*?</\1>|data:[\w/+]+,|<.*?>", " ", unquote(text)
                )
            texts.append(unescape(text))
    plain = re.sub(
        r"(?s)```.*?```|`[^`]*`|\\(?:begin|end)\{\w+\}|\\[A-Za-z]+", " ", "\n".join(texts)
    )
    return {word for word in re.findall("[A-Za-z]{2,}", plain) if not word.isupper()}


@each_chapter
def test_a_latin_word_in_an_output_is_a_name_or_english_data(path):
    files = DATA.glob(CORPORA[path.name[:2]]) if path.name[:2] in CORPORA else ()
    corpus = " ".join(" ".join(pd.read_csv(file).stack().map(str)) for file in files)
    # A corpus holds these words too, but as the states of a variable they need translating.
    data = set(re.findall("[a-z]+", corpus.lower())) - {"yes", "no"}
    left = {}
    for _, cell in pairs(path):
        if cell.cell_type == "code" and cell.id not in SHOWS_ENGLISH:
            words = latin_words(cell) - set(LATIN_WORDS.split())
            left[cell.id] = {word for word in words if word.lower() not in data}
    assert {key: words for key, words in left.items() if words} == {}


def test_the_chinese_sample_file_holds_the_chinese_patients():
    with speaking("zh"):
        read_in, patients = read_table(sample_file()), load_cleveland()
    pd.testing.assert_frame_equal(read_in, patients.astype(read_in.dtypes))


def test_the_glossary_has_each_chapters_key_terms():
    row = r"(?m)^\| (.+?) \| (.+?) \| .*? \| (.+) \| \[(\d\d)\]"
    listed = set(re.findall(row, prose(translation_of(GLOSSARY))))
    taught = {(*term, p.name[:2]) for p in CHAPTERS for term in key_terms(translation_of(p))}
    assert len(taught) > 300 and taught - listed == set()


@each(originals())
def test_bold_text_is_closed(path):
    """Markdown does not close bold text between a punctuation mark and a Chinese character."""
    if path.suffix == ".md":
        texts = [slide.text() for slide in read_deck(translation_of(path))]
    else:
        texts = [cell.source for _, cell in pairs(path) if cell.cell_type == "markdown"]
    plain = (re.sub(r"(?s)```.*?```|`[^`]*`|\$\$.*?\$\$|\$[^$]+\$", "x", text) for text in texts)
    assert re.findall(r".{0,20}\*\*.{0,20}", MarkdownIt().render("\n\n".join(plain))) == []


@each_notebook
def test_links_lead_to_cells(path):
    """JupyterLab cannot follow a link to a Chinese heading."""
    text = "\n".join(cell.source for _, cell in pairs(path) if cell.cell_type == "markdown")
    for name, place in re.findall(r"\]\((\w+\.ipynb)?#([^)]*)\)", text):
        cells = {f"cell-id={cell.id}" for cell, _ in pairs(CONTENT / (name or path.name))}
        assert place in cells


@each_chapter
@pytest.mark.slow
def test_each_question_is_its_records_and_each_solution_works_in_its_place(path):
    notebook = read(translation_of(path))
    asked, solved = deepcopy(notebook.cells), []
    with speaking("zh"):
        for question, cell in zip(asked, notebook.cells[1:], strict=False):
            if is_exercise(cell):
                exercise = find(exercise_id(cell))
                assert question.source.endswith(exercise.problem.statement())
                cell.source = f"{exercise.code()}\nassert {cell.source.splitlines()[-1]}"
                solved.append(cell)
    notebook.cells = [new_code_cell(c.source) for c in notebook.cells if c.cell_type == "code"]
    execute(notebook, EDITION)
    assert solved


def essence(problem):
    """The answer and the mistakes, apart from their words."""
    if isinstance(problem, Function):
        return [mistake.misconception for mistake in problem.mistakes]
    value = len if isinstance(problem, Names) else str if isinstance(problem, Choice) else None
    value = value or (lambda answer: f"{float(read_number(answer)):.9g}")
    return [value(problem.answer), *((value(m.answer), m.misconception) for m in problem.mistakes)]


def words_of(problem):
    mistakes = (mistake.feedback for mistake in problem.mistakes)
    return "\n".join([problem.hint, problem.reasoning, *problem.working, *mistakes])


@each_chapter
def test_an_id_means_the_same_problem_in_both_languages(path):
    keys = in_chapter(str(int(path.name[:2])))
    faults = {}
    for key in [*keys, *(drawn for own in keys for drawn in FROZEN.get(own, ()))]:
        english = find_problem(key)
        with speaking("zh"):
            chinese = find_problem(key)
            assert chinese.judge(chinese.answer).status == "right", key
            assert chinese.is_fair() == english.is_fair(), key
            assert not chinese.picture or chinese.picture().svg
        assert essence(chinese) == essence(english), key
        faults[key] = differences(english.statement(), chinese.statement())
        faults[key] += differences(words_of(english), words_of(chinese))
        faults[key] += english_sentences(f"{chinese.statement()}\n{words_of(chinese)}")
    assert {key: found for key, found in faults.items() if found} == {}


def gaps(text):
    return set(re.findall(r"<<(\w+)|(\{\{[^{].*?\}\})|%\((\w+)\)|(\{\w+[^}]*\})", text))


@each(sorted(EDITION.glob("*/*.po")))
def test_a_translation_keeps_the_values_of_its_message(path):
    faults = []
    for entry in list(read_catalogue(path, "zh"))[1:]:
        english = entry.id if isinstance(entry.id, str) else entry.id[1]
        chinese = "".join(entry.string)
        if path.parent.name == "messages":
            faults += [english] * (gaps(chinese) != gaps(english))
        else:
            # A value may be left out, such as an English article. A new one would fail.
            faults += [english] * bool(
                {g[0] for g in gaps(chinese)} - {g[0] for g in gaps(english)} - {""}
            )
        faults += [english] * bool(differences(english, chinese))
    assert faults == []


def test_a_message_has_one_translation():
    found = {}
    for path in EDITION.glob("messages/*.po"):
        for entry in list(read_catalogue(path, "zh"))[1:]:
            found.setdefault((entry.context, entry.id), set()).add("".join(entry.string))
    assert {key: own for key, own in found.items() if len(own) > 1} == {}


def test_a_message_of_the_library_is_a_whole_sentence_or_a_label():
    """A label has a context, or is listed here. Any other fragment would be glued into a sentence."""
    labels = (
        r"(next|this) \{name\}|.* in training|categorical, .*|(absent )?word.*|.* times|.* more"
    )
    labels += r"|.*(observed|chain|fork|descendant\}|between them)|\[.*\]|[A-Z]\w+ing( \w+)*"
    ending = r"(?s).*[.?]( \{(advice|cause|error)\})?|Line \{line\}: \{cause\}"
    fragments = []
    for name in ("course_utils", "tables", "networks", "naive_bayes", "datasets"):
        for entry in list(read_catalogue(EDITION / "messages" / f"{name}.po", "zh"))[1:]:
            text = entry.id if isinstance(entry.id, str) else entry.id[1]
            if not entry.context and not re.fullmatch(f"{ending}|{labels}", text):
                fragments.append(text)
    assert fragments == []


def plan(slide):
    def step(directive):
        if directive.name == "run":
            return without_strings(directive.argument)
        return directive.name, directive.name != "beside" and directive.argument.split(" with ")[0]

    steps = [step(item) for item in slide.items if isinstance(item, Directive)]
    return slide.is_title, slide.minutes, steps


@each_deck
def test_a_deck_has_the_same_slides_and_numbers(path):
    faults = {}
    for english, chinese in zip(read_deck(path), read_deck(translation_of(path)), strict=True):
        assert plan(chinese) == plan(english), chinese.place
        faults[chinese.place.line] = differences(english.text(), chinese.text())
        faults[chinese.place.line] += english_sentences(chinese.text())
    assert {line: found for line, found in faults.items() if found} == {}
