"""From the bytes of a rules file, however it was saved, to its TOML data."""

import codecs
import re
import unicodedata
from pathlib import Path

from machikoro._checks import shown
from machikoro.errors import RulesError
from machikoro.rules.limits import MAX_FILE_BYTES

_MAX_DEPTH = 8

# UTF-32 comes first, because its little-endian mark begins with UTF-16's.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_STRING_OR_COMMENT = (
    r'"""(?:\\.|[^\\])*?(?:"{3,5}|\\?\Z)'
    r"|'''.*?(?:'{3,5}|\Z)"
    r'|"(?:\\.|[^"\\\n])*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*"
)


def read_file(path: Path) -> str:
    """Return the text of a file in UTF-8, or in UTF-16 or UTF-32 with a byte-order mark."""
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise RulesError(f"{path}: cannot be read: {cause}") from None
    _check_size(len(raw), str(path))
    encoding = next((name for mark, name in _MARKS.items() if raw.startswith(mark)), "utf-8")
    try:
        text = raw.decode(encoding)
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise RulesError(
            f"{path}: line {line} is not {encoding.upper()} text; if the file is in a code page "
            "such as Windows-1251, save it again as UTF-8"
        ) from None
    if "\0" in text:
        raise RulesError(
            f"{path}: holds zero bytes, so it is not text, or is UTF-16 without a byte-order "
            "mark; save it again as UTF-8"
        )
    return text


def parse_toml(text: str, source: str) -> dict[str, object]:
    """Return the data in `text`, or say where it stops being TOML."""
    import tomllib  # Slow to import, and a program that only loads saves never needs it.

    _check_size(len(text[: MAX_FILE_BYTES + 1].encode(errors="replace")), source)
    text = re.sub(r"\r\n?", "\n", text.lstrip("\ufeff"))
    syntax = re.sub(_STRING_OR_COMMENT, "", text, flags=re.DOTALL)
    _check_depth(syntax, source)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        cause = _likely_cause(syntax) or _quoted_line(text, str(error))
        raise RulesError(f"{source}: not valid TOML: {error}{cause}") from None
    except ValueError:
        raise RulesError(f"{source}: a number has far too many digits") from None


def _check_size(size: int, source: str) -> None:
    if size > MAX_FILE_BYTES:
        raise RulesError(f"{source}: larger than the limit of 1 MB")


def _check_depth(syntax: str, source: str) -> None:
    # The TOML parser recurses on brackets and takes quadratic time over a long dotted key.
    depth = dots = 0
    for mark in re.findall(r"[][{}.=,\n]", syntax):
        depth += (mark in "[{") - (mark in "]}")
        dots = dots + 1 if mark == "." else 0
        if max(depth, dots) > _MAX_DEPTH:
            raise RulesError(f"{source}: nested more than {_MAX_DEPTH} deep; rules never need that")


def _quoted_line(text: str, error: str) -> str:
    place = re.search(r"\(at line (\d+), column \d+\)$", error)
    if place is None:
        return ""
    line = text.split("\n")[int(place[1]) - 1]
    return f" in {shown(line)}; text and ranges need quotes, and {{ ... }} stays on one line"


def _likely_cause(syntax: str) -> str:
    odd = re.search(r"[^\x00-\x7f]", syntax)
    if odd is None:
        return ""
    if odd[0].isalpha():
        return f"; {shown(odd[0])} is not in a-z, so it cannot be in an id, and text needs quotes"
    name = unicodedata.name(odd[0], "unnamed character").lower()
    article = "an" if name[0] in "aeiou" else "a"
    return f'; there is {article} {name} (U+{ord(odd[0]):04X}) outside straight quotes ("...")'
