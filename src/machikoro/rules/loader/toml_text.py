"""Reading a rules or language file in UTF-8, UTF-16 or UTF-32, and parsing it as TOML."""

import re
import sys
import unicodedata
from pathlib import Path

from machikoro._checks import decoded, plain, shown
from machikoro.errors import RulesError
from machikoro.rules.limits import MAX_FILE_BYTES

_MAX_DEPTH = 8
_USUAL = "text and ranges need quotes, and keys inside { ... } need commas"
# The parts of a file in which brackets and dots mean nothing.
_STRING_OR_COMMENT = (
    r'"""(?:\\.|[^\\])*?(?:"{3,5}|\\?\Z)'
    r"|'''.*?(?:'{3,5}|\Z)"
    r'|"(?:\\.|[^"\\\n])*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*"
)


def read_file(path: Path) -> str:
    """Return the text of a file in UTF-8, UTF-16 or UTF-32.

    Raises:
        RulesError: The file cannot be read, is too large, or is not text in those encodings.
    """
    source = plain(str(path))
    try:
        with path.open("rb") as file:
            raw = file.read(MAX_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        cause = error.strerror if isinstance(error, OSError) and error.strerror else error
        raise RulesError(f"{source}: cannot be read: {cause}") from None
    _check_size(len(raw), source)
    try:
        return decoded(raw)
    except UnicodeDecodeError as error:
        line = raw.count(b"\n", 0, error.start) + 1
        raise RulesError(
            f"{source}: line {line} is not {error.encoding.upper()} text; if the file is in a code "
            "page such as Windows-1251, save it again as UTF-8"
        ) from None


def parse_toml(text: str, source: str, what: str = "rules file") -> dict[str, object]:
    """Return the data in `text`, which is TOML 1.1 on every version of Python.

    Raises:
        RulesError: The text is too large, too deeply nested, or not TOML. The message starts with
            `source`.
    """
    # Slow to import, and a program that only loads saves never needs it.
    if sys.version_info >= (3, 15):
        import tomllib
    else:
        import tomli as tomllib

    source = plain(source)
    if re.match(r'[\s\ufeff]*\{.*"machikoro-save"', text[:MAX_FILE_BYTES], re.DOTALL):
        raise RulesError(f"{source}: this is a saved game, not a {what}")
    _check_size(len(text[: MAX_FILE_BYTES + 1].encode(errors="replace")), source)
    text = re.sub(r"\r\n?", "\n", text.lstrip("\ufeff"))
    syntax = re.sub(_STRING_OR_COMMENT, "", text, flags=re.DOTALL)
    _check_depth(syntax, source)
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        line = text.split("\n")[error.lineno - 1]
        quote = f" in {shown(line)}; {_USUAL}" if error.pos < len(text) else ""
        cause = _likely_cause(syntax) or quote
        raise RulesError(f"{source}: not valid TOML: {error}{cause}") from None
    except ValueError:
        raise RulesError(f"{source}: a number has far too many digits") from None


def _check_size(size: int, source: str) -> None:
    if size > MAX_FILE_BYTES:
        raise RulesError(f"{source}: larger than the limit of 1 MB")


def _check_depth(syntax: str, source: str) -> None:
    # The parser's own limit of 1,000 key parts is not enough: 1 MB of such keys takes it 10 s.
    depth = dots = 0
    for mark in re.findall(r"[][{}.=,\n]", syntax):
        depth += (mark in "[{") - (mark in "]}")
        dots = dots + 1 if mark == "." else 0
        if max(depth, dots) > _MAX_DEPTH:
            raise RulesError(f"{source}: nested more than {_MAX_DEPTH} deep; no file needs that")


def _likely_cause(syntax: str) -> str:
    if re.search(r"^```", syntax, flags=re.MULTILINE):
        return "; remove the lines of ``` that a chat or a web page puts around the text"
    odd = re.search(r"[^\x00-\x7f]", syntax)
    if odd is None:
        return ""
    if odd[0].isalpha():
        return f"; {shown(odd[0])} is not in a-z, so it cannot be in an id, and text needs quotes"
    name = unicodedata.name(odd[0], "unnamed character").lower()
    article = "an" if name[0] in "aeiou" else "a"
    return f'; there is {article} {name} (U+{ord(odd[0]):04X}) outside straight quotes ("...")'
