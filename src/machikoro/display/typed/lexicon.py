"""Cutting a typed phrase into the terms that it is made of: words, cards and players."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from itertools import islice, product
from typing import NamedTuple

from machikoro.display.language import LANGUAGES, Voice, catalog
from machikoro.rules.cards import Card

Words = tuple[str, ...]

_MAX_READINGS = 64
_VAGUE = "vague"  # This list marks words of names, and gives no role.
_SIGNS = "+=?🎲❌🚫⛔👎🤔"
# A minus sign sticks to its number, unless it stands between two.
_WORD = re.compile(rf"[^\W\d_]+|(?<![^\s(])[-−]\d+|\d+|[{_SIGNS}]")


class Term(NamedTuple):
    """One or more neighboring words that stand for one thing."""

    role: str
    """A key of ``[heard]`` in the language files, or "number", "card", "seat" or "unknown"."""
    values: tuple[str, ...] = ()
    """The number, or every card or seat that the words fit."""
    doubtful: bool = False
    """Whether the words could as well be talk, so that they name a card only beside a verb."""


def words_of(text: str) -> Words:
    """Return the words of a text, without case, accents or punctuation."""
    text = unicodedata.normalize("NFKD", re.sub("['’ʼ`№]", "", text).casefold())
    # The breve stays, as it makes a letter of its own: й.
    bare = re.sub("[\u0300-\u0305\u0307-\u036f]", "", text)
    # Borrowed words are spelled either way, as in «кафэ».
    return tuple(_WORD.findall(unicodedata.normalize("NFC", bare).replace("э", "е")))


def has_a_mood(text: str) -> bool:
    """Return whether a text has more than words and plain punctuation, such as a smiley or dots."""
    unbracketed = re.sub(r"\((\w+)\)", r"\1", unicodedata.normalize("NFC", text))
    return bool(re.search(r"\.\.|[^\w\s.,!'’ʼ`№@/&«»\"+=-]", unbracketed))


def _entries(listing: str) -> Iterator[Words]:
    """Yield each entry of a comma-separated list, with every "(this|that)" written out."""
    for entry in listing.split(","):
        if choice := re.search(r"\(([^()]*)\)", entry):
            for part in choice[1].split("|"):
                yield from _entries(entry[: choice.start()] + part + entry[choice.end() :])
        elif words := words_of(entry):
            yield words


@cache
def _listed(section: str) -> list[tuple[str, Words]]:
    """Return each key and entry of a section, in all the languages."""
    return [
        (key, words)
        for lang in LANGUAGES
        for key, listing in catalog(lang)[section].items()
        for words in _entries(listing)
    ]


@cache
def _vocabulary() -> dict[Words, Term]:
    return {words: _term(key) for key, words in _listed("heard") if key != _VAGUE}


def _term(key: str) -> Term:
    """Return the term for a key. In one such as "face_3" or "3", the number is its value."""
    role, _, number = key.rpartition("_")
    return Term(role or "number", (number,)) if number.isdigit() else Term(key)


@cache
def _vague() -> frozenset[str]:
    return frozenset(words[0] for key, words in _listed("heard") if key == _VAGUE)


@lru_cache(maxsize=4096)
def _forms(word: str, role: str) -> frozenset[str]:
    """Return a word of a name in every grammatical case and, for a card, in the plural."""
    forms = {word}
    sections = ("endings", "plurals") if role == "card" else ("endings",)
    for lang, section in product(LANGUAGES, sections):
        for pattern, endings in catalog(lang)[section].items():
            if found := re.search(pattern, word):
                forms.update(word[: found.start()] + ending for ending in endings.split())
    return frozenset(forms)


def _is_slip(typed: str, word: str) -> bool:
    """Return whether `typed` is `word` with one slip. A short word allows fewer kinds of slip."""
    if len(word) < 5 or typed[0] != word[0] or abs(len(typed) - len(word)) > 1:
        return False
    at = next((n for n, (a, b) in enumerate(zip(typed, word, strict=False)) if a != b), None)
    if at is None:  # Another ending makes another word, as in "baker".
        return False
    typed, word = typed[at:], word[at:]
    swapped = typed == word[1::-1] + word[2:]
    other = typed == word[1:] or typed[1:] == word or typed[1:] == word[1:]
    return swapped or (other and at + len(word) > 5)


class Names:
    """Cards or players, by the words of their names."""

    def __init__(self, role: str, names: Iterable[tuple[str, Words]]) -> None:
        self._role = role
        self.by_form: dict[str, list[tuple[str, Words]]] = {}
        for value, name in dict.fromkeys(names):
            for form in frozenset().union(*(_forms(word, role) for word in name)):
                self.by_form.setdefault(form, []).append((value, name))

    def term(self, words: Words) -> Term | None:
        """Return all that these words name, in any order. A whole name beats a part of one."""
        begun = self.by_form.get(words[0], ())
        fits = [(value, name) for value, name in begun if _within(words, name, self._role)]
        is_vague = self._role == "card" and _vague().issuperset(words)
        if whole := [value for value, name in fits if len(name) == len(words)]:
            return Term(self._role, tuple(dict.fromkeys(whole)), is_vague and not words[1:])
        roles = {term.role for word in words if (term := _vocabulary().get((word,)))}
        if roles == {"filler"} and self._role == "seat":  # "Will" may be Will Smith.
            fits = [(value, name) for value, name in fits if name[:1] == words]
        elif roles or any(map(str.isdigit, words)):  # But "the" is not Ivan the Great.
            return None
        values = tuple(dict.fromkeys(value for value, _ in fits))
        return Term(self._role, values, is_vague) if values else None


def _within(words: Words, name: Words, role: str) -> bool:
    """Return whether each of the words is a form of another word of the name."""
    left = list(name)
    for word in words:
        part = word if word in left else next((p for p in left if word in _forms(p, role)), None)
        if part is None:
            return False
        left.remove(part)
    return True


def names_of(cards: Iterable[Card]) -> Names:
    """Return all that some cards are called. That takes a while, so keep the result."""
    return Names("card", ((card.id, name) for card in cards for name in _card_names(card)))


class Lexicon:
    """Everything that can be named in one game, in every language."""

    def __init__(self, cards: Names, players: Mapping[int, Iterable[str]]) -> None:
        self._cards = cards
        self._seats = Names(
            "seat", ((str(seat), words_of(n)) for seat, names in players.items() for n in names)
        )

    def readings(self, words: Words) -> list[tuple[Term, ...]]:
        """Return the ways to read a phrase. There are several if a name is also a common word."""
        mended = tuple(map(self._mended, words))
        # A short word is too near to other real words to be mended on its own evidence.
        guessed = any(old != new and len(new) < 7 for old, new in zip(words, mended, strict=True))
        return [
            tuple(term._replace(doubtful=True) if guessed else term for term in reading)
            for reading in islice(self._cut(mended), _MAX_READINGS)
        ]

    def _cut(self, words: Words) -> Iterator[tuple[Term, ...]]:
        """Take the longest term that the words begin with, and go on with the rest."""
        if not words:
            yield ()
            return
        length, terms = next(
            ((n, terms) for n in range(len(words), 0, -1) if (terms := self._terms(words[:n]))),
            (1, [Term("unknown")]),
        )
        for rest in self._cut(words[length:]):
            yield from ((term, *rest) for term in terms)

    def _terms(self, words: Words) -> list[Term]:
        number = len(words) == 1 and re.fullmatch("[0-9]{1,7}", words[0])
        common = Term("number", words) if number else _vocabulary().get(words)
        return [*filter(None, (common, self._cards.term(words), self._seats.term(words)))]

    def _mended(self, word: str) -> str:
        """Return the word that a misspelled one stands for, if it can stand for only one thing."""
        common = _common_words()
        if word in common or word in self._cards.by_form or word in self._seats.by_form:
            return word
        near = [form for form in self._cards.by_form if _is_slip(word, form)]
        # A verb's ending holds its tense, so it has to be right.
        near += [known for known in common if known[-2:] == word[-2:] and _is_slip(word, known)]
        meanings = {(*self._terms((form,)),) for form in near}
        return min(near) if len(meanings) == 1 else word


@cache
def _common_words() -> frozenset[str]:
    return frozenset(word for words in _vocabulary() for word in words)


def _card_names(card: Card) -> Iterator[Words]:
    printed = (Voice(lang).card(card) for lang in LANGUAGES)
    for name in map(words_of, (card.id, *card.names.values(), *card.aliases, *printed)):
        yield name
        if len(name) > 1:
            yield ("".join(name),)
    yield from (words for english, words in _listed("nicknames") if english == card.name)
