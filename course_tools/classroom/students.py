"""What a file's path says about who handed it in, and when two files are surely one student's."""

import hashlib
import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

_MOODLE = re.compile(r"(?P<name>.*)_(?P<id>\d+)_assignsubmission_.*")
_ANONYMOUS = re.compile(
    r"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[^\W_]{5})_(?P<tail>\d+_.+|text\.html|link\.html)"
)
# A group's name may hold underscores, and may end in a small number.
_CANVAS = re.compile(
    r"(?P<name>[^_]*(?:_(?!LATE_|late_)[^\W\d_][^_]*)*(?:_\d\d?(?=_(?:LATE_)?\d{3,}_\d{3,}_))?)_"
    r"(?P<late>LATE_|late_)?(?P<id>\d+)_(?P<tail>\d+_.+|text\.html|link\.html)"
)
HIDDEN_NAMES = {
    "Participant",
    "参与人",
    "参与者",
    "參與者",
}  # Moodle's, while marking is anonymous.
# What a browser or a file manager adds to the name of a second copy.
_COPY = re.compile(r"( ?\(\d\d?\)|-Copy\d+| copy| - Copy| - 副本)+$")
_WORDS_FOR_WORK = (
    "hw homework assignment ps pset lab week class section untitled notebook submission submissions "
    "submitted late final draft copy v version solution solutions work my new old receipt"
)
_NUMERAL = r"[\d一二三四五六七八九十]{1,2}"
_CHINESE_FOR_WORK = rf"第{_NUMERAL}[次周章]|(?<!\d){_NUMERAL}班|作业|副本|提交|补交|迟交"
_DOCUMENTS = (".ipynb", ".pdf", ".html", ".doc", ".docx", ".zip")


class Student(NamedTuple):
    name: str
    id: str = ""

    def __str__(self) -> str:
        return f"{self.name} {self.id}".strip()

    @property
    def digest(self) -> str:
        """For file names, in which different students' names could look alike."""
        return hashlib.sha256(repr(tuple(self)).encode()).hexdigest()


class Claim(NamedTuple):
    """Whose a file is, by its path alone."""

    kind: Literal["moodle", "canvas", "name", "nobody"]
    name: str
    id: str = ""
    key: str = ""  # The same for all of one student's files.
    rest: str = ""  # The other words of the path, which could name somebody else.
    tail: str = ""  # Canvas's number for the file, and the name that the student gave it.
    is_late: bool = False


@dataclass(eq=False)
class File:
    """A file that was handed in. Nothing is ever deleted from the list of them."""

    path: str
    digest: str
    paper: str  # The notebook of the assignment that it answers, if any.
    fault: str  # Otherwise why not, as a code.
    claim: Claim = field(default_factory=lambda: Claim("nobody", ""))
    owner: int | None = None  # A row of the ledger.
    doubt: str = ""  # Why it has no owner yet.
    candidates: list[int] = field(default_factory=list)
    owner_edits: list[tuple[int, str]] = field(default_factory=list)  # From files.csv.
    fault_detail: str = ""
    language: str = ""  # The one that it states, if any.

    @property
    def parts(self) -> list[str]:
        return self.path.split("/")

    @property
    def name(self) -> str:
        return self.parts[-1]

    @property
    def may_be_work(self) -> bool:
        """As against data, a picture or a receipt, which only come with somebody's work."""
        return bool(self.paper) or self.name.lower().endswith(_DOCUMENTS)

    @property
    def is_waiting(self) -> bool:
        return self.owner is None and not self.owner_edits


class PathReader:
    """Reads paths. `own_names` are the assignment's, which no student is called."""

    def __init__(self, own_names: Collection[str]) -> None:
        words = "|".join(filter(None, [pattern_of(own_names), *_WORDS_FOR_WORK.split()]))
        number = r"(?:[\s_#-]*\d\d?(?!\d))?"
        self.for_work = re.compile(
            rf"(?:(?<![a-zß-ɏ])(?:{words})(?![a-zß-ɏ])|{_CHINESE_FOR_WORK}){number}"
        )

    def personal(self, *names: str) -> str:
        """The words that could name a person: 'Ann_HW1 (2)' gives 'ann'."""
        texts = (unicodedata.normalize("NFKC", _COPY.sub("", name)).casefold() for name in names)
        return " ".join(word for text in texts for word in words_of(self.for_work.sub(" ", text)))

    def read(self, batch: Sequence[File]) -> None:
        """Give each file of a batch its claim."""
        plain = []
        for file in batch:
            if claim := self._from_system(file.parts):
                file.claim = claim
            else:
                plain.append(file)
        depth = self._wrapping_folders(batch)
        for file in plain:
            file.claim = self._from_name(file.parts[depth:])
        for file in (file for file in plain if file.name.endswith(".txt")):
            # A receipt's name begins the name of the notebook that it lies beside.
            start = f"{file.path.removesuffix('.txt')}_"
            beside = [
                other.claim for other in plain if other.paper and other.path.startswith(start)
            ]
            file.claim = beside[0] if len(beside) == 1 else file.claim

    def _from_system(self, parts: list[str]) -> Claim | None:
        for place, part in enumerate(parts):
            if found := _MOODLE.fullmatch(part):
                return Claim("moodle", found["name"].strip(), found["id"], f"#{found['id']}")
            is_file = place == len(parts) - 1 or part.lower().endswith(".zip")
            found = _ANONYMOUS.fullmatch(part) or _CANVAS.fullmatch(part)
            if is_file and found and (self.personal(found["name"]) or not found["name"]):
                name, number, tail = found["name"], found["id"], found["tail"]
                own_name = re.sub(r"^\d+_|-\d$", "", stem(tail))
                rest = self.personal(own_name, *map(stem, parts[place + 1 :]))
                late = bool(found["late"])
                return Claim("canvas", name, number, f"{name}#{number}", rest, tail, late)
        return None

    def _from_name(self, parts: list[str]) -> Claim:
        """The first folder or file whose name is more than words for the work itself."""
        names = _without_endings(parts)
        for place, name in enumerate(names):
            if key := self.personal(name):
                below = self.personal(*names[place + 1 :]).split()
                rest = " ".join(word for word in below if word not in key.split())
                return Claim("name", _COPY.sub("", name).strip(), "", key, rest)
        return Claim("nobody", parts[-1])

    def _wrapping_folders(self, batch: Sequence[File]) -> int:
        """How many folders hold the whole batch, as against the work of its only student."""
        depth = found = 0
        notebooks = [file for file in batch if file.paper] or batch
        while len({file.parts[depth] for file in batch}) == 1:
            depth += 1
            if any(len(file.parts) <= depth for file in batch):
                break
            if len({self._from_name(file.parts[depth:]).key for file in notebooks} - {""}) > 1:
                found = depth
        return found


def may_be_one(first: Claim, second: Claim) -> bool:
    """Whether two files could be one student's, so that neither may start a new row unasked."""
    if first.kind == second.kind == "name":
        return first.key in (second.key, second.rest) or first.rest == second.key
    return first.key == second.key != ""


def are_one(first: File, second: File, together: bool) -> bool:
    """Whether two files are surely one student's. `together` means that they came in one batch."""
    a, b = first.claim, second.claim
    if a.key != b.key or not a.key:
        return False
    if a.kind == "moodle":
        is_hidden = bool({a.name, b.name} & HIDDEN_NAMES)
        return a.name == b.name or is_hidden or first.digest == second.digest
    if not (first.paper and second.paper):
        are_work = first.may_be_work and second.may_be_work
        return a.kind == "canvas" or not (are_work and a.rest and b.rest and a.rest != b.rest)
    if a.rest != b.rest:
        return False
    if first.digest == second.digest or first.paper != second.paper:
        return True
    if a.kind == "name":
        return not together
    # Canvas numbers each new file, and never gives two files of one download the same name.
    (a_number, _, a_name), (b_number, _, b_name) = a.tail.partition("_"), b.tail.partition("_")
    are_twins = together and a_name == b_name and first.parts[:-1] == second.parts[:-1]
    return first.path == second.path or (a_number != b_number and not are_twins)


def pattern_of(names: Collection[str]) -> str:
    """A regular expression for any of these names in small letters, however it is punctuated."""
    each = (r"[\W_]*".join(words_of(name)) for name in sorted(names, key=len, reverse=True))
    return "|".join(filter(None, each))


def words_of(text: str) -> list[str]:
    """Runs of digits, of Chinese characters, or of other letters."""
    return re.findall(
        r"\d+|[㐀-鿿]+|[^\W\d_㐀-鿿]+", unicodedata.normalize("NFKC", text).casefold()
    )


def stem(name: str) -> str:
    return re.sub(r"(\.ipynb)?\.\w+$", "", name)


def _without_endings(parts: list[str]) -> list[str]:
    folders = [re.sub(r"(?i)\.zip$", "", part) for part in parts[:-1]]
    return [*folders, stem(parts[-1])]
