"""What the page is told. The library supplies every sentence and decides what is legal."""

from collections.abc import Iterable, Sequence
from typing import Any

from seating import MAX_LOG, Table

import machikoro as mk
from machikoro import analysis, bots, display

RULES = mk.load_rules("online")
CARD_IDS = (*RULES.establishments, *RULES.landmarks)

Json = dict[str, Any]


def box(lang: str, rules: mk.Rules = RULES) -> Json:
    """Return what never changes in a game: the cards, in the order shown, and the bots."""
    establishments = sorted(rules.establishments.values(), key=lambda card: card.rolls)
    landmarks = sorted(rules.landmarks.values(), key=lambda card: card.cost)
    return {
        "bots": bots.available(),
        "establishments": [
            _card(card, rules, lang) | {"color": card.color, "icon": card.icon, "rolls": card.rolls}
            for card in establishments
        ],
        "landmarks": [_card(card, rules, lang) for card in landmarks],
        "colors": {color: display.describe(color, lang=lang) for color in mk.Color},
        "labels": {
            action: display.label(action, rules, lang) for action in ("roll 1", "roll 2", "end")
        },
    }


def game(table: Table, lang: str) -> Json:
    """Return a game as the players see it, with its log from the line ``log_start`` on."""
    state, step, lines, latest = table.now
    rules, names = state.rules, table.names(lang)
    actions = () if table.seats[state.active].bot else mk.legal_actions(state)
    log_start = max(0, len(lines) - MAX_LOG)
    return {
        "id": table.id,
        "step": step,
        "state": mk.to_dict(state),
        "seats": [
            {
                "name": name,
                "typed": seat.name and display.player_name(0, names=[seat.name]),
                "bot": seat.bot,
            }
            for name, seat in zip(names, table.seats, strict=True)
        ],
        "prompt": display.prompt(state, lang, names),
        "actions": {str(action): display.label(action, rules, lang, names) for action in actions},
        "can_retract": bool(actions) and table.can_retract,
        "refusals": _refusals(state, lang, names) if actions else {},
        "log": _lines(lines[log_start:], rules, lang, names),
        "log_start": log_start,
        "latest": _lines(latest, rules, lang, names),
        "standings": display.describe(mk.standings(state), rules, lang, names).splitlines(),
        "places": mk.standings(state),
    }


def log(table: Table, lang: str) -> list[Json]:
    """Return a game's whole log."""
    return _lines(table.now.log, table.rules, lang, table.names(lang))


def hint(table: Table, lang: str) -> Json:
    """Return the best action and why. Raise `mk.MachiKoroError` at the end or with no evaluator."""
    state, step, *_ = table.now
    if state.is_over:
        raise mk.MachiKoroError("the game is over")
    best = analysis.advise(state)[0]
    text = display.describe(best, table.rules, lang, table.names(lang))
    return {"step": step, "action": str(best.action), "lines": text.splitlines()}


def review(table: Table, lang: str) -> Json:
    """Return each player's luck and worst moves, or raise as `Table.review` does."""
    text = display.describe(table.review(), table.rules, lang, table.names(lang))
    return {"lines": text.splitlines()}


def _card(card: mk.Card, rules: mk.Rules, lang: str) -> Json:
    name, text = display.card_name(card, lang), display.card_text(card, rules, lang)
    return {"id": card.id, "name": name, "text": text, "cost": card.cost, "kind": card.effect.kind}


def _lines(
    lines: Iterable[mk.Event | mk.Reroll], rules: mk.Rules, lang: str, names: Sequence[str]
) -> list[Json]:
    # In a list, a reroll is worded as a line of a log, and not as a button.
    return [
        mk.to_dict(line) | {"text": display.describe([line], rules, lang, names)} for line in lines
    ]


def _refusals(state: mk.State, lang: str, names: Sequence[str]) -> Json:
    """Return why each control that is always on the screen cannot be used now, if it cannot."""
    rules = state.rules
    return {
        str(action): mk.to_dict(refusal) | {"text": display.describe(refusal, rules, lang, names)}
        for action in (mk.Roll(1), mk.Roll(2), *map(mk.Build, rules.cards), mk.End())
        if (refusal := mk.why_not(state, action))
    }
