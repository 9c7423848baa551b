"""What the page is told. The library supplies every sentence and decides what is legal."""

from collections.abc import Iterable, Sequence
from typing import Any

from seating import Table

import machikoro as mk
from machikoro import bots, display

RULES = mk.load_rules("online")
CARD_IDS = (*RULES.establishments, *RULES.landmarks)

Json = dict[str, Any]


def box(lang: str) -> Json:
    """Return what is the same in every game: the cards, in the order shown, and the bots."""
    establishments = sorted(RULES.establishments.values(), key=lambda card: card.rolls)
    landmarks = sorted(RULES.landmarks.values(), key=lambda card: card.cost)
    return {
        "bots": bots.available(),
        "establishments": [
            _card(card, lang) | {"color": card.color, "icon": card.icon, "rolls": card.rolls}
            for card in establishments
        ],
        "landmarks": [_card(card, lang) for card in landmarks],
        "colors": {color: display.describe(color, lang=lang) for color in mk.Color},
        "labels": {
            action: display.label(action, RULES, lang) for action in ("roll 1", "roll 2", "end")
        },
    }


def game(table: Table, lang: str) -> Json:
    """Return a game as the players see it."""
    state, step, log, latest = table.now
    names = table.names(lang)
    actions = () if table.seats[state.active].bot else mk.legal_actions(state)
    return {
        "id": table.id,
        "step": step,
        "state": mk.to_dict(state),
        "seats": [
            {"name": name, "bot": seat.bot} for name, seat in zip(names, table.seats, strict=True)
        ],
        "prompt": display.prompt(state, lang, names),
        "actions": {str(action): display.label(action, RULES, lang, names) for action in actions},
        "refusals": _refusals(state, lang, names) if actions else {},
        "log": _events(log, lang, names),
        "latest": _events(latest, lang, names),
    }


def _card(card: mk.Card, lang: str) -> Json:
    name, text = display.card_name(card, lang), display.card_text(card, RULES, lang)
    return {"id": card.id, "name": name, "text": text, "cost": card.cost}


def _events(events: Iterable[mk.Event], lang: str, names: Sequence[str]) -> list[Json]:
    return [_worded(event, lang, names) for event in events]


def _refusals(state: mk.State, lang: str, names: Sequence[str]) -> Json:
    """Return why each control that is always on the screen cannot be used now, if it cannot."""
    return {
        str(action): _worded(refusal, lang, names)
        for action in (mk.Roll(1), mk.Roll(2), *map(mk.Build, CARD_IDS), mk.End())
        if (refusal := mk.why_not(state, action))
    }


def _worded(thing: mk.Event | mk.Refusal, lang: str, names: Sequence[str]) -> Json:
    return mk.to_dict(thing) | {"text": display.describe(thing, RULES, lang, names)}
