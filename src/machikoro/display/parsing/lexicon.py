"""Tokenizing a typed phrase into terms: known words, cards and players."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import chain, islice, product
from typing import NamedTuple

from machikoro.display.language import COMMON_IN_NAMES, LANGUAGES, Language, as_language
from machikoro.display.voice import Voice
from machikoro.display.word_lists import (
    Words,
    bare,
    entries,
    may_stand_for,
    normalized,
    spellings,
    without_words,
    words_of,
)
from machikoro.rules.cards import Card

_MAX_READINGS = 64


class Term(NamedTuple):
    """A token of a typed phrase: adjacent words that form one keyword, number, card or player."""

    role: str
    """A key of ``[typed_words]`` in a language file, or "number", "card", "seat" or "unknown"."""
    values: tuple[str, ...] = ()
    """The term's possible values: one number, or the matching card ids or seat numbers."""
    doubtful: bool = False
    """Whether the term may be ordinary chat, so it names a card only in a phrase with a verb."""


def has_emoticon(text: str) -> bool:
    """Return whether a text has more than words and plain punctuation, such as a smiley or dots."""
    unbracketed = re.sub(r"\((\w+)\)", r"\1", without_words(text))
    return bool(re.search(r"\.\.|[^\w\s.,!'’ʼ`№@/&«»\"+=-]", unbracketed))


class Vocabulary:
    """The words that the parser knows: those of English, Russian and `language`.

    If a word has different meanings in them, a user's own `language` takes priority.
    """

    def __init__(self, language: Language) -> None:
        self.languages = tuple(dict.fromkeys((*map(as_language, LANGUAGES), language)))
        typed = self.listed("typed_words")
        self.terms = {words: _term(key) for key, words in typed if key != COMMON_IN_NAMES}
        self.words = frozenset(word for words in self.terms for word in words)
        self.common_in_names = frozenset(words[0] for key, words in typed if key == COMMON_IN_NAMES)
        self._nicknames = self.listed("nicknames")
        self._endings = {"seat": self._rules("name_endings")}
        self._endings["card"] = self._endings["seat"] + self._rules("card_plurals")
        self.forms = lru_cache(maxsize=4096)(self._forms)

    def listed(self, section: str) -> list[tuple[str, Words]]:
        """Return a (key, words) pair for each word-list entry in `section`, in every language."""
        return [(key, words) for key, text in self._items(section) for words in entries(text)]

    def names_of(self, cards: Iterable[Card]) -> "Names":
        """Return an index of every name of some cards. It is slow to build, so cache it."""
        return Names("card", ((c.id, name) for c in cards for name in self._card_names(c)), self)

    def _items(self, section: str) -> list[tuple[str, str]]:
        return [item for lang in self.languages for item in lang._sections[section].items()]

    def _rules(self, section: str) -> list[tuple[str, str, list[str]]]:
        """Return a section's inflection rules, each as (kept letters, old ending, new endings)."""
        return [
            (*normalized(pattern).partition("-")[::2], normalized(endings).split())
            for key, endings in self._items(section)
            for pattern in spellings(key)
        ]

    def _forms(self, word: str, role: str) -> frozenset[str]:
        """Return a word of a name in every grammatical case and, for a card, in the plural."""
        forms = {word}
        for kept, old, endings in () if word.isdigit() else self._endings[role]:
            if word.endswith(kept + old):
                forms.update(word.removesuffix(old) + ending for ending in endings)
        return frozenset(forms)

    def _card_names(self, card: Card) -> Iterator[Words]:
        printed = (Voice(lang).card(card) for lang in self.languages)
        for name in map(words_of, (card.id, *card.names.values(), *card.aliases, *printed)):
            yield name
            if len(name) > 1:
                yield ("".join(name),)
        yield from (words for english, words in self._nicknames if english == card.name)


@lru_cache(maxsize=16)
def vocabulary_of(language: Language) -> Vocabulary:
    """Return the cached `Vocabulary` for a language. English and Russian share one."""
    english = as_language("en")
    if language != english and language in map(as_language, LANGUAGES):
        return vocabulary_of(english)
    return Vocabulary(language)


def _term(key: str) -> Term:
    """Return the `Term` for a ``[typed_words]`` key. "face_3" has role "face" and value "3"."""
    role, _, number = key.rpartition("_")
    return Term(role or "number", (number,)) if number.isdigit() else Term(key)


def _is_typo(typed: str, word: str) -> bool:
    """Return whether `typed` is `word` with one typo.

    A 5-letter word allows only two adjacent letters transposed, and a shorter word allows no typo.
    """
    if len(word) < 5 or typed[0] != word[0] or abs(len(typed) - len(word)) > 1:
        return False
    if bare(typed) == bare(word) or not (typed + word).isalpha():
        return False  # Diacritics change a word, and scripts rich in them have short words.
    at = next((n for n, (a, b) in enumerate(zip(typed, word, strict=False)) if a != b), None)
    if at is None:  # Another ending makes another word, as in "baker".
        return False
    typed, word = typed[at:], word[at:]
    swapped = typed == word[1::-1] + word[2:]
    other = typed == word[1:] or typed[1:] == word or typed[1:] == word[1:]
    return swapped or (other and at + len(word) > 5)


class Names:
    """An index that finds cards or players by any word of their names, in any inflected form."""

    def __init__(self, role: str, names: Iterable[tuple[str, Words]], known: Vocabulary) -> None:
        self._role, self.known = role, known
        self.by_form: dict[str, list[tuple[str, Words]]] = {}
        for value, name in dict.fromkeys(names):
            for form in frozenset().union(*(known.forms(word, role) for word in name)):
                self.by_form.setdefault(form, []).append((value, name))

    def term(self, words: Words) -> Term | None:
        """Return a term with every card or seat that `words` name, in any word order, or ``None``.

        A match of a whole name takes priority over a partial match.
        """
        begun = self.by_form.get(words[0], ())
        fits = [(value, name) for value, name in begun if self._within(words, name)]
        is_vague = self._role == "card" and self.known.common_in_names.issuperset(words)
        if whole := [value for value, name in fits if len(name) == len(words)]:
            return Term(self._role, tuple(dict.fromkeys(whole)), is_vague and not words[1:])
        roles = {term.role for word in words if (term := self.known.terms.get((word,)))}
        if roles == {"filler"} and self._role == "seat":  # "Will" may be Will Smith.
            fits = [(value, name) for value, name in fits if name[:1] == words]
        elif roles or any(map(str.isdigit, words)):  # But "the" is not Ivan the Great.
            return None
        values = tuple(dict.fromkeys(value for value, _ in fits))
        return Term(self._role, values, is_vague) if values else None

    def _within(self, words: Words, name: Words) -> bool:
        """Return whether each of `words` is an inflected form of a different word of `name`."""
        left = list(name)
        for word in words:
            declined = (part for part in left if word in self.known.forms(part, self._role))
            if (part := word if word in left else next(declined, None)) is None:
                return False
            left.remove(part)
        return True


class Lexicon:
    """The tokenizer for one game. It knows the card names, player names and common words."""

    def __init__(self, cards: Names, players: Mapping[int, Iterable[str]]) -> None:
        self._cards, self._known = cards, cards.known
        seats = ((str(seat), words_of(name)) for seat, names in players.items() for name in names)
        self._seats = Names("seat", seats, cards.known)

    def readings(self, words: Words) -> list[tuple[Term, ...]]:
        """Return a phrase's possible tokenizations. A name that is also a word gives several."""
        spelled = islice(product(*map(self._with_marks, words)), _MAX_READINGS)
        return [*islice(chain.from_iterable(map(self._readings, spelled)), _MAX_READINGS)]

    def _with_marks(self, typed: str) -> list[str]:
        """Return the known words that `typed` may be with its diacritics restored.

        If `typed` is itself known, or nothing matches, return ``[typed]``.
        """
        known = (self._known.words, self._cards.by_form, self._seats.by_form)
        if any(typed in words for words in known):
            return [typed]
        alike = (word for words in known for word in words if bare(word) == bare(typed))
        return sorted({word for word in alike if may_stand_for(typed, word)}) or [typed]

    def _readings(self, words: Words) -> list[tuple[Term, ...]]:
        corrected = tuple(map(self._corrected, words))
        # Short words are too ambiguous to autocorrect, so they count only beside a verb.
        guessed = any(
            old != new and len(new) < 7 for old, new in zip(words, corrected, strict=True)
        )
        return [
            tuple(term._replace(doubtful=True) if guessed else term for term in reading)
            for reading in islice(self._cut(corrected), _MAX_READINGS)
        ]

    def _cut(self, words: Words) -> Iterator[tuple[Term, ...]]:
        """Yield each way to split `words` into terms, always taking the longest match first."""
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
        common = Term("number", words) if number else self._known.terms.get(words)
        return [*filter(None, (common, self._cards.term(words), self._seats.term(words)))]

    def _corrected(self, word: str) -> str:
        """Correct a typo, if all the possible corrections mean the same thing."""
        common = self._known.words
        if word in common or word in self._cards.by_form or word in self._seats.by_form:
            return word
        near = [form for form in self._cards.by_form if _is_typo(word, form)]
        # A verb's ending holds its tense, so it has to be right.
        near += [known for known in common if known[-2:] == word[-2:] and _is_typo(word, known)]
        meanings = {(*self._terms((form,)),) for form in near}
        return min(near) if len(meanings) == 1 else word
