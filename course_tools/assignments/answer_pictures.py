"""A picture inside a written answer: Markdown whose address holds the picture itself."""

import re
from base64 import b64encode
from collections import Counter
from collections.abc import Iterator, Mapping
from html import unescape
from urllib.parse import unquote, unquote_to_bytes

KINDS = [f"image/{kind}" for kind in ("png", "jpeg", "jpg", "gif", "webp", "bmp", "svg+xml")]
MAX_REPEATS = 3  # Otherwise a small notebook could make a huge page.
_KIND = "|".join(map(re.escape, KINDS))
_ADDRESS = rf"data:(?:{_KIND});base64,[A-Za-z0-9+/=]+"
PICTURE = re.compile(rf"!\[(?P<label>[^\[\]\n]*)\]\((?P<address>{_ADDRESS})\)")

_TAG = r"""<img\s(?>(?:[^<>"']++|"[^"]*"|'[^']*'){0,50})>"""
_MENTION = re.compile(
    rf"!\[(?P<label>[^\[\]\n]*)\]\((?P<target>(?>(?:[^()\n]++|\([^()\n]*\))*))\)|{_TAG}",
    re.IGNORECASE,
)
_TITLE = re.compile(r"""\s("[^"]*"|'[^']*')$""")
_SOURCE = re.compile(r"""\ssrc\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))""", re.IGNORECASE)


def picture(address: str, label: str = "") -> str:
    """Empty unless the address holds a picture that a browser can show."""
    head, _, content = address.partition(",")
    if head.startswith("data:image/svg+xml") and not head.endswith(";base64"):
        head, content = "data:image/svg+xml;base64", b64encode(unquote_to_bytes(content)).decode()
    markdown = f"![{label}]({head},{''.join(content.split())})"
    return markdown if PICTURE.fullmatch(markdown) else ""


def pictures_in(html: str) -> Iterator[str]:
    tags = re.findall(_TAG, html, re.IGNORECASE)
    return filter(None, (picture(_source(tag)) for tag in tags))


def with_pictures(markdown: str, attached: Mapping[str, str]) -> str:
    """Put each picture where the text asks for it, in Markdown or in HTML."""
    uses: Counter[str] = Counter()

    def place(mention: re.Match[str]) -> str:
        target = mention["target"]
        address = _TITLE.sub("", target.strip()).strip("<> ") if target else _source(mention[0])
        name = address.removeprefix("attachment:")
        name = name if name in attached else unquote(name)
        if name in attached and uses[name] < MAX_REPEATS:
            uses[name] += 1
            address = attached[name]
        return picture(address, mention["label"] or "") or mention[0]

    text = _MENTION.sub(place, markdown)
    # One that is asked for in any other way goes at the end. One that is not asked for was deleted.
    unplaced = [name for name in attached if not uses[name]]
    spellings = f"{markdown} {unquote(markdown)}" if unplaced else ""
    rest = [picture(attached[name]) for name in unplaced if f"attachment:{name}" in spellings]
    return "\n\n".join([text, *filter(None, rest)])


def _source(tag: str) -> str:
    found = _SOURCE.search(tag)
    return unescape("".join(found.groups(""))) if found else ""
