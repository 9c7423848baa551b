r"""TOML 1.1 rewritten as TOML 1.0, so that every version of Python reads the same rules files.

``tomllib`` reads 1.1 from Python 3.15, and only 1.0 before that. Version 1.1 allows line breaks,
comments and a last comma in an inline table, and the escapes ``\e`` and ``\xHH``. It also allows a
time without seconds, which needs no rewriting because no key of a rules file takes a time.
"""

import re
from collections.abc import Iterator

STRING_OR_COMMENT = (
    r'"""(?:\\.|[^\\])*?(?:"{3,5}|\\?\Z)'
    r"|'''.*?(?:'{3,5}|\Z)"
    r'|"(?:\\.|[^"\\\n])*+"?'
    r"|'[^'\n]*+'?"
    r"|#[^\n]*"
)
"""A pattern, for use with ``re.DOTALL``, of the parts of a file in which brackets mean nothing."""

_TOKEN = rf"(?P<gap>(?:[ \t\n]|#[^\n]*+)++)|{STRING_OR_COMMENT}|[\w-]++|."
_UNCLOSED_STRING = re.compile(r'"(?:\\.|[^"\\])*+' r"|'[^']*+", re.DOTALL)


def as_toml_1_0(text: str) -> str:
    """Return TOML 1.0 that means what `text` does. Text that is not TOML stays invalid."""
    pieces, done = [], 0
    for start, end, replacement in _edits(text):
        pieces += [text[done:start], replacement]
        done = end
    return "".join(pieces) + text[done:]


def original_offset(text: str, offset: int) -> int:
    """Return the offset in `text` of what stands at `offset` in ``as_toml_1_0(text)``."""
    for start, end, replacement in _edits(text):
        if start < offset:
            offset = max(start, offset - len(replacement) + end - start)
    return offset


def _edits(text: str) -> Iterator[tuple[int, int, str]]:
    """Yield the start, the end and the replacement of each part that only TOML 1.1 allows."""
    brackets: list[str] = []
    previous, previous_end = "", 0  # The last token that was not a gap.
    comma = None  # Where that token is, if it is a comma that follows a value.
    for found in re.finditer(_TOKEN, text, re.DOTALL):
        if found["gap"]:
            continue
        token, start = found[0], found.start()
        if _UNCLOSED_STRING.fullmatch(token):
            return  # Joining its line to the next could close it.
        if brackets[-1:] == ["{"] and (previous in ("{", ",") or token in (",", "}")):
            first = comma if token == "}" and comma is not None else previous_end
            if text[first:start].strip(" \t"):
                yield first, start, " " * (start - first)
        if token in ("[", "{"):
            brackets.append(token)
        elif token in ("]", "}"):
            del brackets[-1:]
        elif token[0] == '"':
            for escape in re.finditer(r"\\(?:(e)|x([0-9A-Fa-f]{2})|.)", token, re.DOTALL):
                if digits := "1b" if escape[1] else escape[2]:
                    yield start + escape.start(), start + escape.end(), rf"\u00{digits}"
        comma = start if token == "," and previous not in ("{", ",") else None
        previous, previous_end = token, found.end()
