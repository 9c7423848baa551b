"""Splitting text into normalized words, and expanding the word lists of a language file."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from math import prod

from machikoro._checks import visible

Words = tuple[str, ...]

_SIGNS = "+=?🎲❌🚫⛔👎🤔"
_LETTERS = r"(?:[^\W\d_]\u0300*)+"  # Letters with their marks, in the result of `_one_mark`.
# A minus sign sticks to its number, unless it stands between two.
_WORD = re.compile(rf"{_LETTERS}|(?<![^\s(])[-−]\d+|\d+|[{_SIGNS}]")
_STOPS = {"FULL STOP": ".", "DANDA": ".", "COMMA": ",", "EXCLAMATION": "!"}  # By Unicode name.
_CHOICE = re.compile(r"\(([^(),]*)\)")

# The vowel points of Hebrew and Arabic, and the tatweel. Most text is written without them.
_POINTS = re.compile("[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u0640\u064b-\u0652\u0670]")
# What else people omit: the nukta of Hindi, accents, and the hamza on an alef. The breve
# of й, and the vowels and tones of Indic scripts and Thai, are never omitted.
_OMITTED = re.compile("\u093c|(?!(?<=и)\u0306)[\u0300-\u036f]|(?<=\u0627)[\u0653-\u0655]")
# Unicode does not decompose a letter with a stroke. Turkish has one capital I for both ı and i.
_STROKES = str.maketrans({"đ": "d\u0335", "ł": "l\u0337", "ø": "o\u0338", "ı": "i"})


def normalized(text: str) -> str:
    """Return a text casefolded and without apostrophes. Diacritics are kept."""
    text = unicodedata.normalize("NFKC", re.sub("['’ʼ`№]", "", _ascii_punctuation(text))).casefold()
    # Lowercase İ has a second dot, and Russian may mark the stress.
    text = re.sub("(?<=i)\u0307|(?<=[а-я])\u0301", "", text)
    # Russian words are spelled either way, as in «ещё» and «кафэ».
    return unicodedata.normalize("NFC", text).translate(str.maketrans("ёэ", "ее"))


def words_of(text: str) -> Words:
    """Return the `normalized` words of a text, without punctuation."""
    text = normalized(text)
    return tuple(text[word.start() : word.end()] for word in _WORD.finditer(_one_mark(text)))


def without_words(text: str) -> str:
    """Return the text with each word replaced by "a". Digits and punctuation are kept."""
    return re.sub(_LETTERS, "a", _one_mark(_ascii_punctuation(text)))


def _ascii_punctuation(text: str) -> str:
    """Return the visible text, with every script's "?", ".", "," and "!" as those characters."""

    def in_ascii(found: re.Match[str]) -> str:
        name = unicodedata.name(found[0], "")
        if re.search("QUESTION .*MARK|INTERROBANG", name):  # An emoji such as ❓ asks too.
            return "?"
        stops = (mark for words, mark in _STOPS.items() if words in name)
        return next(stops, found[0]) if unicodedata.category(found[0]) == "Po" else found[0]

    return re.sub(r"[^\w\x00-\x7f]", in_ascii, visible(text))


def _one_mark(text: str) -> str:
    """Replace every combining mark by U+0300, because `re` has no class for them."""
    return "".join(["\u0300" if unicodedata.category(each)[0] == "M" else each for each in text])


@lru_cache(maxsize=8192)
def bare(word: str) -> str:
    """Return a `normalized` word without the diacritics that people often omit."""
    return _OMITTED.sub("", _POINTS.sub("", _decomposed(word)))


def may_stand_for(typed: str, word: str) -> bool:
    """Return whether `typed` is `word` with some or none of its diacritics left out.

    The two must have the same `bare` form. So "ban" matches "bán", but "bàn", which is another
    word, does not.
    """
    if not _POINTS.search(word):
        typed = _POINTS.sub("", typed)
    characters = iter(_decomposed(word))
    return all(each in characters for each in _decomposed(typed))


def _decomposed(word: str) -> str:
    return unicodedata.normalize("NFD", word).translate(_STROKES)


def spellings(listing: str) -> Iterator[str]:
    """Yield each entry of a comma-separated list, with every "(this|that)" written out."""
    for entry in listing.split(","):
        yield from map("".join, product(*_choices(entry)))


def written_size(listing: str) -> int:
    """Return an upper bound on a word list's length once each "(this|that)" is expanded."""
    return sum(len(entry) * prod(map(len, _choices(entry))) for entry in listing.split(","))


def has_stray_sign(listing: str) -> bool:
    """Return whether a word list has a "(", "|" or ")" outside a well-formed "(this|that)"."""
    return bool(re.search("[(|)]", _CHOICE.sub("", listing)))


def entries(listing: str) -> Iterator[Words]:
    """Yield the normalized words of each entry of a word list, with "(this|that)" expanded."""
    return filter(None, map(words_of, spellings(listing)))


def _choices(entry: str) -> list[list[str]]:
    # `split` puts the text from inside the parentheses at the odd indexes.
    return [part.split("|") if n % 2 else [part] for n, part in enumerate(_CHOICE.split(entry))]
