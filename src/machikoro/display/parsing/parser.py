"""Parsing typed text into a legal action, or into an error that says why it is not one."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from itertools import pairwise
from typing import NamedTuple, NoReturn

from attrs import evolve

from machikoro._checks import listed, plain, shown, visible
from machikoro.display.language import Language, as_language
from machikoro.display.parsing.lexicon import (
    Lexicon,
    Names,
    Vocabulary,
    has_emoticon,
    vocabulary_of,
)
from machikoro.display.parsing.meanings import Reading
from machikoro.display.parsing.roles import FITS
from machikoro.display.steps import action_label
from machikoro.display.voice import Voice
from machikoro.display.word_lists import Words, bare, words_of
from machikoro.engine import actions
from machikoro.engine.actions import Action, parse_action
from machikoro.engine.chance import chance_outcomes
from machikoro.engine.dice import WAYS
from machikoro.engine.lookups import all_actions
from machikoro.engine.play import legal_actions, why_not
from machikoro.engine.refusals import unknown_card, wrong_phase
from machikoro.engine.state import State, board_of
from machikoro.engine.tables import Tables, per_tables
from machikoro.errors import IllegalActionError, MachiKoroError, Reason, Refusal
from machikoro.rules.loader.loading import RULESETS, as_rules

_MAX_LENGTH = 1000
_MAX_WORDS = 24
_DECLINING = (actions.KEEP_ROLL, actions.SKIP, actions.END_TURN)
_PROBLEMS = {
    "question": "is a question, not a move",
    "negation": "says what not to do",
    "talk": "is not understood as a move",
}

_Names = tuple[str, ...] | None


def parse(
    text: str, state: State, lang: Language | str = "en", names: Sequence[str] | None = None
) -> Action:
    """Parse free text that a person typed, and return the legal action that it means.

    Text is a move only if it has the move's verb, as "buy a wheat field" and «строю мебельную
    фабрику» do, or if, apart from "please", it is just a `label`, an action's string form or a
    name. The parser never guesses: each word has to fit the action, and exactly one action has to
    fit the words. No text makes a player resign or adjusts their coins or cards.

    Args:
        text: What was typed. The words of `lang` and of both bundled languages are understood.
        state: The state to choose an action in. Check yourself that the writer is to move.
        lang: The language whose word or label is meant, should two languages have the same one.
        names: The players' names, by seat.

    Raises:
        IllegalActionError: The words mean no legal action. The ``reason`` of its ``refusal`` is
            ``AMBIGUOUS`` if they leave a choice open; ``NOT_AN_ACTION`` for a question, a negation
            or talk, as its ``detail`` tells; and otherwise why the action that they mean is
            illegal. Its ``candidates`` are the actions to ask about.
        MachiKoroError: `text` is not a string, or `state` is not a state.

    >>> state, _ = mk.resolve_roll(mk.position([10, 0], [[], []]), [1])
    >>> display.parse("купить пекарню", state, lang="ru")
    Build(card='bakery')
    >>> try:
    ...     display.parse("купить центр", state, lang="ru")
    ... except mk.IllegalActionError as error:
    ...     print(error.refusal.reason, error.refusal.candidates)
    ambiguous ('build business_center', 'build shopping_mall')
    """
    board = board_of(state)
    language = as_language(lang)
    known = None if names is None else tuple(map(str, listed(names, "the names")))
    if not isinstance(text, str):
        raise MachiKoroError(f"the text must be a string, not {shown(text)}")
    if state.is_over:
        raise IllegalActionError(wrong_phase(board, text))
    if len(text) > _MAX_LENGTH:
        _refuse_talk(text, "talk", _choices(state))

    meant = _printed(text, state, language, known) or _understood(text, state, language, known)
    refusals = {action: why_not(state, action) for action in meant}
    legal = [action for action, refusal in refusals.items() if not refusal]
    if not legal and len({getattr(action, "card", None) for action in meant}) > 1:
        _refuse_ambiguity(text, refusals)
    if refusal := None if legal else refusals[meant[0]]:
        nearby = _choices(state) if refusal.reason is Reason.WRONG_PHASE else _like(meant, state)
        if meant == [actions.SKIP] and actions.END_TURN in nearby:
            nearby = [actions.END_TURN]  # Only suggested: a repeated "skip" must not end the turn.
        raise IllegalActionError(evolve(refusal, candidates=_spelled(nearby)))
    if len(refusals) > 1:
        _refuse_ambiguity(text, legal)
    return legal[0]


def _printed(text: str, state: State, lang: Language, names: _Names) -> list[Action]:
    """Return the actions whose string form or button label is exactly this text."""
    with suppress(IllegalActionError):
        action = parse_action(text)
        if getattr(action, "card", None) in (None, *state.rules.cards):
            return [action]
    loose = _loose(text)
    for language in dict.fromkeys((lang, *vocabulary_of(lang).languages)):
        say = Voice(language, state.rules, names)
        seatless, with_a_seat = _labels(board_of(state).tables)(language)
        likely = [*seatless.get(loose, ()), *(a for part, a in with_a_seat if part in loose)]
        labels = {action: action_label(action, say).strip() for action in likely}
        if found := [action for action in likely if _loose(labels[action]) == loose]:
            return [action for action in found if labels[action] == text.strip()] or found
    return []


def _loose(text: str) -> str:
    return " ".join(visible(text).casefold().split())


class _Labels(NamedTuple):
    """An index of one language's button labels, which does not depend on the players' names."""

    seatless: dict[str, list[Action]]
    """The actions that name no player, keyed by their label as `_loose` normalizes it."""
    with_a_seat: list[tuple[str, Action]]
    """(card name or "", action) for each action that names a player."""


@per_tables
def _labels(tables: Tables) -> Callable[[Language], _Labels]:
    return lru_cache(maxsize=8)(partial(_labels_in, tables))


def _labels_in(tables: Tables, lang: Language) -> _Labels:
    rules, say, labels = tables.rules, Voice(lang, tables.rules), _Labels({}, [])
    chance = (*WAYS[1], *WAYS[2], *map(actions.Draw, rules.cards))
    for action in (*all_actions(rules, tables.players), *chance):
        if hasattr(action, "seat"):
            labels.with_a_seat.append((_loose(say.card(getattr(action, "card", ""))), action))
        else:
            labels.seatless.setdefault(_loose(action_label(action, say)), []).append(action)
    return labels


@per_tables
def _cards(tables: Tables) -> Callable[[Vocabulary], Names]:
    return lru_cache(maxsize=8)(lambda known: known.names_of(tables.rules.cards.values()))


def _lexicon(state: State, known: Vocabulary, names: _Names) -> Lexicon:
    voices = [Voice(lang, names=given) for lang in known.languages for given in (None, names)]
    called = {
        seat: {*(say.player(seat) for say in voices), *(names or ())[seat : seat + 1]}
        for seat in range(state.players)
    }
    return Lexicon(_cards(board_of(state).tables)(known), called)


@lru_cache(maxsize=8)
def _every_edition(known: Vocabulary) -> Lexicon:
    cards = (card for rules in RULESETS for card in as_rules(rules).cards.values())
    return Lexicon(known.names_of(cards), {})


def _understood(text: str, state: State, lang: Language, names: _Names) -> list[Action]:
    """Return the actions that free-form text may mean. Raise `IllegalActionError` if none."""
    if state.phase == "take":  # A name alone may be anything, even one with no letter in it.
        called = enumerate(plain(name).split() for name in (names or ())[: state.players])
        seats = [seat for seat, name in called if name and text.split() in (name, name[:1])]
        if len(seats) == 1:
            return [actions.Take(seats[0])]
    words = words_of(text)
    if len(words) > _MAX_WORDS:
        _refuse_talk(text, "talk", _choices(state))
    places, mood = _vocative_positions(text, names), has_emoticon(text)
    cuts = _lexicon(state, vocabulary_of(lang), names).readings(words)
    readings = [Reading(terms, state, places, has_emoticon=mood) for terms in cuts]
    meant = [action for reading in readings for action in reading.meanings()]
    if not meant:
        _refuse(text, words, readings[0], lang)
    return meant


def _vocative_positions(text: str, names: _Names) -> list[int]:
    """Return where the text addresses a player by name: 0 at its start, -1 after its last comma."""

    def bare_words(phrase: str) -> Words:
        return tuple(map(bare, words_of(phrase)))

    opening, closing = bare_words(text)[:1], bare_words(text.rpartition(",")[2])
    called = {form for name in map(bare_words, names or ()) if name for form in (name, name[:1])}
    return [place for place, words in ((0, opening), (-1, closing)) if words in called]


def _refuse(text: str, words: Words, reading: Reading, lang: Language) -> NoReturn:
    """Raise the `IllegalActionError` that best explains why the text matches no action."""
    state, roles = reading.state, reading.roles
    nearby = _nearby(reading)
    if "question" in roles:
        _refuse_talk(text, "question", nearby)
    if roles & {"negation", "decline"}:
        if reading.declines and (declining := [a for a in _choices(state) if a in _DECLINING]):
            _refuse_ambiguity(text, declining)
        _refuse_talk(text, "negation", [a for a in _choices(state) if a in (*nearby, *_DECLINING)])
    if roles & {"unknown", "not_typos"} and (card := _from_another_edition(words, state, lang)):
        raise IllegalActionError(unknown_card(board_of(state), card))

    if not reading.is_meant:
        _refuse_talk(text, "talk", nearby)
    if step := _step_of_a_trade(reading):
        message = f"{shown(text)} is two steps: offer a card first, and then choose the one to get"
        refusal = Refusal(Reason.AMBIGUOUS, message, detail="trade", candidates=_spelled(step))
        raise IllegalActionError(refusal)

    is_move = reading.is_command or reading.cards or "done" in roles
    if is_move and reading.verbs and not reading.due:
        refusal = wrong_phase(board_of(state), text)
        raise IllegalActionError(evolve(refusal, candidates=_spelled(_choices(state))))
    if reading.due and (is_move or reading.seats):
        _refuse_ambiguity(text, nearby)
    _refuse_talk(text, "talk", nearby)


def _step_of_a_trade(reading: Reading) -> Sequence[Action]:
    """Return the legal actions for the current half of a trade like "swap my cafe for a mine"."""
    state, roles = reading.state, reading.roles
    is_trade = roles & {"trade", "offer", "give", "swap"} and roles <= FITS.keys()
    if not is_trade or len(reading.cards) != 2 or state.phase not in ("offer", "swap"):
        return []
    given, wanted = reading.cards
    if any(before.role == "my" and term is wanted for before, term in pairwise(reading.terms)):
        given, wanted = wanted, given
    cards = (wanted if state.offered else given).values
    choices = _choices(state)
    return [action for action in choices if getattr(action, "card", None) in cards] or choices


def _from_another_edition(words: Words, state: State, lang: Language) -> str | None:
    """If the words ask to build a card that only other editions have, return its id."""
    reading = Reading(_every_edition(vocabulary_of(lang)).readings(words)[0], state)
    if not reading.is_meant or "build" not in reading.verbs or len(reading.cards) != 1:
        return None
    card, *others = reading.cards[0].values
    return None if others or card in state.rules.cards else card


def _choices(state: State) -> Sequence[Action]:
    return [*dict(chance_outcomes(state))] if state.is_chance else legal_actions(state)


def _nearby(reading: Reading) -> Sequence[Action]:
    """Return the legal actions that have the most in common with a phrase."""
    cards = {card for term in reading.cards for card in term.values}
    seats = {seat for named in reading.seats for seat in named}
    verbs = FITS["filler"].intersection(*(FITS[role] for role in reading.roles if role in FITS))
    nearby = _choices(reading.state)
    for field, wanted in (("card", cards), ("seat", seats), ("verb", verbs)):
        nearby = [action for action in nearby if getattr(action, field, None) in wanted] or nearby
    return nearby


def _like(meant: Sequence[Action], state: State) -> list[Action]:
    """Return the legal actions with the same verb and card as an illegal action in `meant`."""
    kinds = {(action.verb, getattr(action, "card", None)) for action in meant}
    return [a for a in _choices(state) if (a.verb, getattr(a, "card", None)) in kinds]


def _spelled(candidates: Iterable[Action]) -> tuple[str, ...]:
    return tuple(map(str, candidates))


def _refuse_ambiguity(text: str, candidates: Iterable[Action]) -> NoReturn:
    spelled = _spelled(candidates)
    message = f"{shown(text)} is unclear; it could be {' or '.join(map(shown, spelled))}"
    raise IllegalActionError(Refusal(Reason.AMBIGUOUS, message, candidates=spelled))


def _refuse_talk(text: str, detail: str, candidates: Iterable[Action]) -> NoReturn:
    message = f"{shown(text)} {_PROBLEMS[detail]}"
    raise IllegalActionError(
        Refusal(Reason.NOT_AN_ACTION, message, detail=detail, candidates=_spelled(candidates))
    )
