"""Formatting a `Refusal` as a message that tells a player why an action is illegal."""

from difflib import get_close_matches

import attrs

from machikoro._checks import fold
from machikoro.display.steps import action_label, fields_of
from machikoro.display.voice import Voice
from machikoro.engine.play import as_action
from machikoro.errors import Reason, Refusal
from machikoro.rules.loader.loading import as_rules, editions_with
from machikoro.rules.ruleset import Rules, names_of

_MAX_CANDIDATES = 8


def refusal_line(refusal: Refusal, say: Voice) -> str:
    """Return a message that says why an action was refused, with any "did you mean" suggestions."""
    key = f"refusal.{refusal.reason}"
    if refusal.detail and say.knows(f"{key}_{refusal.detail}"):
        key += f"_{refusal.detail}"
    elif refusal.reason is Reason.WRONG_SEAT:  # Nobody may sit there, so it has no name.
        refusal = attrs.evolve(refusal, seat=None)
    elif refusal.card is not None and say.knows(f"{key}_card"):
        key += "_card"
    text = say(key, **fields_of(refusal, say))
    if refusal.reason is Reason.UNKNOWN_CARD and refusal.card and say.rules:
        text = _suggest(refusal.card, say.rules, say) or text
    if refusal.candidates:
        labels = [action_label(as_action(action), say) for action in refusal.candidates]
        labels[_MAX_CANDIDATES:] = ["…"] if labels[_MAX_CANDIDATES:] else []
        return say("refusal.candidates", refusal=text, actions="; ".join(labels))
    return text


def _suggest(word: str, rules: Rules, say: Voice) -> str | None:
    """Name the card that an unknown id most likely stands for."""
    if word in rules.cards:
        return None
    if word not in names_of(rules) and (editions := [*map(as_rules, editions_with(word))]):
        card, names = editions[0].find(word), ", ".join(edition.name for edition in editions)
        return say("refusal.card_of_other_editions", card=say.card(card), editions=names)
    known = {
        fold(name): card
        for card in rules.cards.values()
        for name in (card.id, *card.names.values(), *card.aliases)
    }
    for name in get_close_matches(fold(word), known, n=1):
        key = "refusal.name_for_id" if name == fold(word) else "refusal.nearest_card"
        return say(key, word=say.card(word), card=say.card(known[name]), id=known[name].id)
    return None
