"""Text for events and actions: a sentence for an event, and a button label for an action."""

from collections import Counter
from collections.abc import Sequence

import attrs

from machikoro.display.voice import Voice
from machikoro.engine import actions, events
from machikoro.engine.host.steps import Adjust, Resign
from machikoro.errors import Refusal
from machikoro.rules.names import type_name


def fields_of(thing: events.Event | actions.Action | Refusal, say: Voice) -> dict[str, object]:
    """Return a value's fields formatted for a phrase: seats and cards as names, coins as text."""
    words = attrs.asdict(thing, recurse=False)
    for key, value in words.items():
        if value is None:
            continue
        if key in ("seat", "payer", "payee", "giver", "taker"):
            words[key] = say.player(value)
        elif key in ("paid", "price", "coins"):
            words[key] = say.coins(value)
        elif key in ("dice", "faces"):
            words[key] = " + ".join(map(str, value)) + (f" = {sum(value)}" if value[1:] else "")
        elif key == "card":
            words[key] = say.card(value, closed=getattr(thing, "closed", False))
    return {"player" if key == "seat" else key: value for key, value in words.items()}


def _correction(
    seat: int, coins: int, added: Sequence[str], removed: Sequence[str], say: Voice
) -> str:
    changes = [("+" if coins > 0 else "−") + say.coins(abs(coins))] if coins else []
    for sign, copies in (("−", removed), ("+", added)):
        for copy, count in Counter(copies).items():
            card = say.card(copy.removesuffix(":closed"), closed=copy.endswith(":closed"))
            changes.append(sign + card + (f" ×{count}" if count > 1 else ""))
    text = say("event.adjusted", player=say.player(seat))
    return f"{text}: {', '.join(changes)}" if changes else text


def action_label(action: actions.Action, say: Voice) -> str:
    """Return what an action is called on a button."""
    if isinstance(action, Adjust):
        return _correction(action.seat, action.coins, action.add, action.remove, say)
    if isinstance(action, Resign):
        return event_line(events.Resigned(action.seat), say)
    count = f"_{action.count}" if isinstance(action, actions.Roll | actions.Reroll) else ""
    return say(f"action.{action.verb}{count}", **fields_of(action, say))


def event_line(event: events.Event, say: Voice) -> str:
    """Return the sentence for an event."""
    words = fields_of(event, say)
    match event:
        case events.Payment(payer=payer, payee=payee):
            key = "from_bank" if payer is None else "to_bank" if payee is None else "payment"
            text = say(f"event.{key}", **words)
            text += say("event.for_card", **words) if event.card else ""
            forgiven = say("event.forgiven", coins=say.coins(event.forgiven))
            return text + forgiven if event.forgiven else text
        case events.Adjusted(seat, added, removed):
            return _correction(seat, 0, added, removed, say)
        case events.TurnStarted(extra=True):
            return say("event.extra_turn", **words)
        case events.Rolled(card=str()):
            return say("event.extra_dice", **words)
        case events.CardMoved(taker=None):
            return say("event.card_returned", **words)
        case _:
            return say(f"event.{type_name(event)}", **words)
