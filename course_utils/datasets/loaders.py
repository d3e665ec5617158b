"""The tables that ship with the course, each as a new DataFrame."""

from pathlib import Path

import pandas as pd

from course_utils.language import _, current_language, pgettext

DATA = Path(__file__).with_name("data")
# A column with more different texts than this is a corpus, and stays as it is.
MOST_CATEGORIES = 10


def load_survey() -> pd.DataFrame:
    """200 people by `gender` and `opinion`, counted in `people`.

    >>> load_survey().iloc[0].to_dict()
    {'gender': 'male', 'opinion': 'for', 'people': 40}
    """
    return read_data("survey")


def load_titanic() -> pd.DataFrame:
    """The 2,201 people on the Titanic by `class`, `sex`, `age` and `fate`, counted in `people`.

    >>> Table.from_data(load_titanic(), count="people").total()
    2201
    """
    return read_data("titanic")


def load_berkeley() -> pd.DataFrame:
    """4,526 applications by `gender`, `department` and `decision`, counted in `applicants`.

    >>> Table.from_data(load_berkeley(), count="applicants").states("decision")
    ('admitted', 'rejected')
    """
    return read_data("berkeley")


def load_credit_card(language: str | None = None) -> pd.DataFrame:
    """Ten customers, and whether each took a credit card. The language is 'en', 'zh', or the chosen one.

    >>> list(load_credit_card().columns)
    ['gender', 'age', 'student', 'income', 'card']
    """
    return pd.read_csv(DATA / f"credit_card_{_checked(language or current_language())}.csv")


def load_votes() -> pd.DataFrame:
    """435 members of the US House of Representatives in 1984: 16 votes, and `party`.

    >>> load_votes()["party"].value_counts().to_dict()
    {'democrat': 267, 'republican': 168}
    """
    return read_data("votes")


def load_penguins() -> pd.DataFrame:
    """344 penguins: three lengths in millimetres, `mass` in grams, `island`, `sex` and `species`.

    >>> load_penguins()["species"].value_counts().to_dict()
    {'Adelie': 152, 'Gentoo': 124, 'Chinstrap': 68}
    """
    return read_data("penguins")


def load_explosions() -> pd.DataFrame:
    """191 explosions in British coal mines, 1851 to 1962. The `date` 1851.5 is the middle of 1851.

    >>> len(load_explosions())
    191
    """
    return read_data("explosions")


def load_light() -> pd.DataFrame:
    """Michelson's 100 measurements of the `speed` of light in air, in km/s above 299,000.

    >>> float(load_light()["speed"].mean())
    852.4
    """
    return read_data("light")


def load_nile() -> pd.DataFrame:
    """The Nile's `flow` at Aswan in each `year` from 1871 to 1970, in 100 million cubic metres.

    >>> load_nile().iloc[0].to_dict()
    {'year': 1871, 'flow': 1120}
    """
    return read_data("nile")


def load_cleveland() -> pd.DataFrame:
    """303 heart patients: 13 findings, and whether each has the `disease`.

    >>> load_cleveland()["disease"].value_counts().to_dict()
    {'no': 164, 'yes': 139}
    """
    return read_data("cleveland")


def load_sms() -> pd.DataFrame:
    """Text messages: a dictionary of counts in `words`, and a `label`, genuine or spam.

    >>> load_sms()["label"].value_counts().to_dict()
    {'genuine': 3973, 'spam': 561}
    """
    return _with_word_counts("sms")


def load_newsgroups() -> pd.DataFrame:
    """Posts on five topics: counts in `words`, the `topic`, and the `part`, train or test.

    >>> load_newsgroups()["part"].value_counts().to_dict()
    {'train': 2968, 'test': 1974}
    """
    return _with_word_counts("newsgroups")


def load_headlines(language: str = "en") -> pd.DataFrame:
    """Twenty invented headlines, model-written and model-labelled: `text` and `section`.

    >>> load_headlines()["section"].value_counts().to_dict()
    {'sports': 10, 'business': 6, 'world': 4}
    """
    table = pd.read_csv(DATA / "headlines.csv")[[_checked(language), "section"]]
    return _labelled(table.rename(columns={language: "text"}), "headlines")


def load_questions() -> pd.DataFrame:
    """Questions, model-written and model-labelled: `text`, and the kind of `answer` wanted.

    >>> load_questions().iloc[0].to_dict()
    {'text': 'Who wrote the first dictionary?', 'answer': 'person'}
    """
    return read_data("questions")


def sample_file() -> Path:
    """The Cleveland patients in an untidy file in the chosen language, on which to try `read_table`.

    >>> sample_file().name
    'sample.csv'
    """
    return DATA / ("sample_zh.csv" if current_language() == "zh" else "sample.csv")


def read_data(name: str) -> pd.DataFrame:
    (path,) = DATA.glob(f"{name}.csv*")
    return _labelled(pd.read_csv(path), name)


def labels_of(table: pd.DataFrame) -> list[str]:
    """The names of the columns, and the categories in them."""
    texts = (table[column].dropna().unique() for column in table.select_dtypes(exclude="number"))
    return [*table, *(label for own in texts if len(own) <= MOST_CATEGORIES for label in own)]


def _labelled(table: pd.DataFrame, name: str) -> pd.DataFrame:
    """The table with its labels in the chosen language."""
    labels = {old: new for old in labels_of(table) if (new := pgettext(name, old)) != old}
    return table.replace(labels).rename(columns=labels) if labels else table


def _checked(language: str) -> str:
    if language not in ("en", "zh"):
        raise ValueError(
            _("There is no language {language!r}. Choose from 'en', 'zh'.").format(
                language=language
            )
        )
    return language


def _with_word_counts(name: str) -> pd.DataFrame:
    def read(cell: str) -> dict[str, int]:
        return {word: int(count) for word, count in (pair.split(":") for pair in cell.split())}

    table = read_data(name)
    words = table.columns[-1]
    return table.assign(**{words: table[words].fillna("").map(read)})
