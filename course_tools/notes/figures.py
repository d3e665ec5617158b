"""Pictures, kept inside the page so that showing one fetches nothing."""

import mimetypes
import re
from base64 import b64encode
from collections.abc import Mapping
from html import escape
from pathlib import Path
from urllib.parse import quote, unquote, urlsplit

from bs4 import Tag

from course_tools.notes.chinese_font import font_subset
from course_tools.notes.markup import CHINESE

SVG_PREFIX = "data:image/svg+xml,"
_PIXELS_IN_A_POINT = 4 / 3
_FAMILIES_IN_A_TAG = re.compile(r"""font-family(=['"]|: )(?=[^<>]*>)""")


def figure_html(image: Tag, caption: str = "") -> str:
    source = str(image.get("src", ""))
    size = _smallest_font_size(source)
    lettering = f' data-lettering="{size:.1f}"' if size else ""
    below = f"<figcaption>{escape(caption)}</figcaption>" if caption else ""
    description = escape(str(image.get("alt", "")))
    return f'<figure><img alt="{description}"{lettering} src="{escape(source)}">{below}</figure>'


def embed_images(
    page: Tag, folder: Path, attachments: Mapping[str, Mapping[str, str]]
) -> list[str]:
    """Embed each image, or else leave its description. Returns the addresses of those left out."""
    left_out = []
    for image in page.select("img"):
        address = str(image.get("src", ""))
        if embedded := _embedded(address, folder, attachments):
            image["src"] = embedded
        else:
            left_out.append(address)
            image.replace_with(f"[Picture: {image.get('alt') or 'see the notebook'}]")
    return left_out


def with_chinese_font(source: str) -> str:
    """An image cannot use its page's fonts, so an SVG is given the few characters that it needs."""
    svg = _svg_text(source)
    if not (style := chinese_font_style(svg)):
        return source
    # Unless this font comes first, Chromium can draw boxes for the first word that needs it.
    svg = _FAMILIES_IN_A_TAG.sub(r"\g<0>WorkbookChinese, ", svg)
    drawing, end, rest = svg.rpartition("</svg>")
    return SVG_PREFIX + quote(drawing + style + end + rest, safe=" '=:/,;()+")


def chinese_font_style(text: str) -> str:
    """A style that holds a font for the Chinese in this text. Empty if the text has no Chinese."""
    if not (characters := "".join(CHINESE.findall(text))):
        return ""
    address = f"data:font/woff;base64,{b64encode(font_subset(characters)).decode()}"
    return f"<style>@font-face {{ font-family: WorkbookChinese; src: url({address}) }}</style>"


def _svg_text(source: str) -> str:
    """The SVG that is written out in an image's address. Empty for any other kind of image."""
    return unquote(source.removeprefix(SVG_PREFIX)) if source.startswith(SVG_PREFIX) else ""


def _embedded(address: str, folder: Path, attachments: Mapping[str, Mapping[str, str]]) -> str:
    parts = urlsplit(address)
    name = unquote(parts.path)
    if parts.scheme == "data":
        return address
    if parts.scheme == "attachment" and attachments.get(name):
        kind, encoded = next(iter(attachments[name].items()))
        return f"data:{kind};base64,{''.join(encoded.split())}"
    if not parts.scheme and not parts.netloc and (folder / name).is_file():
        encoded = b64encode((folder / name).read_bytes()).decode()
        return f"data:{mimetypes.guess_type(name)[0]};base64,{encoded}"
    return ""


def _smallest_font_size(source: str) -> float | None:
    """The size in pixels of an SVG's smallest text, which limits how small a slide may draw it."""
    svg = _svg_text(source)
    sizes = [float(size) for size in re.findall(r"""font-size[=:] ?['"]?(\d+\.?\d*)""", svg)]
    in_points = re.search(r"""<svg[^>]* width=['"][\d.]+pt""", svg)
    return min(sizes) * (_PIXELS_IN_A_POINT if in_points else 1) if sizes else None
