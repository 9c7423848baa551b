"""The words of a text, and the notation of the word lists in a language file."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import product
from math import prod

Words = tuple[str, ...]

_SIGNS = "+=?🎲❌🚫⛔👎🤔"
# A minus sign sticks to its number, unless it stands between two.
_WORD = re.compile(rf"[^\W\d_]+|(?<![^\s(])[-−]\d+|\d+|[{_SIGNS}]")
_CHOICE = re.compile(r"\(([^(),]*)\)")


def normalized(text: str) -> str:
    """Return a text without case, accents or apostrophes."""
    text = unicodedata.normalize("NFKD", re.sub("['’ʼ`№]", "", text).casefold())
    # The breve stays, as it makes a letter of its own: й.
    bare = re.sub("[\u0300-\u0305\u0307-\u036f]", "", text)
    # Borrowed words are spelled either way, as in «кафэ».
    return unicodedata.normalize("NFC", bare).replace("э", "е")


def words_of(text: str) -> Words:
    """Return the `normalized` words of a text, without punctuation."""
    return tuple(_WORD.findall(normalized(text)))


def spellings(listing: str) -> Iterator[str]:
    """Yield each entry of a comma-separated list, with every "(this|that)" written out."""
    for entry in listing.split(","):
        yield from map("".join, product(*_choices(entry)))


def written_size(listing: str) -> int:
    """Return an upper bound on the total length of a list's `spellings`, without expanding it."""
    return sum(len(entry) * prod(map(len, _choices(entry))) for entry in listing.split(","))


def has_stray_sign(listing: str) -> bool:
    """Return whether a parenthesis or a bar stands outside a whole "(this|that)"."""
    return bool(re.search("[(|)]", _CHOICE.sub("", listing)))


def entries(listing: str) -> Iterator[Words]:
    """Yield the words of each of a list's `spellings`."""
    return filter(None, map(words_of, spellings(listing)))


def _choices(entry: str) -> list[list[str]]:
    # `split` puts what stood in parentheses at the odd places.
    return [part.split("|") if n % 2 else [part] for n, part in enumerate(_CHOICE.split(entry))]
