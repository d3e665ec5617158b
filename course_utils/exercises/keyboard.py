"""Reading what was typed on a Chinese keyboard, which has wide forms of the ASCII signs."""

import ast
import re
import warnings

# NFKC would also turn 10² into 102.
NARROW = str.maketrans("。、−÷×\u3000“”‘’", ".,-/* \"\"''") | {
    code + 0xFEE0: code for code in range(0x21, 0x7F)
}
CALLS_CHECK = re.compile(r"\bcheck\s*[(（]")
_QUOTED = re.compile(r"""(["'])((?:(?!\1).)*)\1""")
_SPACE_BESIDE_CHINESE = re.compile(r"(?<=[一-鿿]) +| +(?=[一-鿿])")
# A comment or a string is one piece, so that the signs inside it stay as they are.
_PIECE_OF_CODE = re.compile(
    r"""(?P<kept>#.*|("{3}|'{3}|["'])(?:\\.|[\s\S])*?\2)|[“”](?P<double>.*?)[“”"]"""
    r"""|[‘’](?P<single>.*?)[‘’']|."""
)


def narrow(typed: str) -> str:
    """The text as an English keyboard would have typed it."""
    return typed.translate(NARROW).strip()


def unquoted(typed: str) -> str:
    """The narrow text, without quotes around it or a Chinese full stop after it."""
    text = narrow(typed.strip().removesuffix("。"))
    return quoted[2].strip() if (quoted := _QUOTED.fullmatch(text)) else text


def comparable(name: str) -> str:
    """The same for each way of typing a name."""
    return _SPACE_BESIDE_CHINESE.sub("", unquoted(name)).casefold()


def narrow_answer_cell(lines: list[str]) -> list[str]:
    """Let an answer such as `“b”` or `（1 ÷ 4）` run. A cell that Python can read is never changed."""
    cell = "".join(lines)
    if cell.isascii() or not CALLS_CHECK.search(cell) or _is_python(cell):
        return lines
    mended = _PIECE_OF_CODE.sub(_narrow_piece, cell)
    return mended.splitlines(keepends=True) if _is_python(mended) else lines


def _narrow_piece(piece: re.Match[str]) -> str:
    text = piece["single"] if piece["double"] is None else piece["double"]
    return piece["kept"] or (piece[0].translate(NARROW) if text is None else repr(text))


def _is_python(code: str) -> bool:
    try:
        with warnings.catch_warnings(action="ignore"):  # Running the cell will give them.
            ast.parse(code)
    except (SyntaxError, ValueError):
        return False
    return True
