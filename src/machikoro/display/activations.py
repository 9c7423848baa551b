"""Describing an `Activation` in a sentence: the card's copies, bonuses and payments."""

from collections.abc import Iterator, Sequence

from machikoro.display import cards
from machikoro.display.voice import Voice
from machikoro.engine.explaining import Activation
from machikoro.rules import effects
from machikoro.rules.cards import Card, Establishment


def explain(activation: Activation, payments: Sequence[str], say: Voice) -> str:
    """Describe a card's activation in one line. `payments` has a sentence for each payment."""
    card = say.rules.cards.get(activation.card) if say.rules else None
    stack = say.card(activation.card) + (f" ×{activation.copies}" if activation.copies > 1 else "")
    if factors := "; ".join(_factors(activation, card, say)):
        stack += f" ({factors})"

    outcome = [*payments]
    if card and activation.unmet and (condition := cards.condition(card, activation.unmet, say)):
        outcome = [say("unpaid.unmet", condition=condition)]
    elif activation.reason:
        outcome.insert(0, say(f"unpaid.{activation.reason}"))
    player = say.player(activation.seat)
    return say("activation.line", player=player, stack=stack, outcome="; ".join(outcome))


def _factors(activation: Activation, card: Card | None, say: Voice) -> Iterator[str]:
    if activation.bonus:
        yield say("activation.bonus", n=activation.bonus, source=_source(card, say))
    if activation.counted is None:
        return
    match getattr(card and card.effect, "per", None):
        case effects.Per(card=str(counted)):
            yield say("activation.card", card=say.card(counted), n=activation.counted)
        case effects.Per(landmarks=True):
            yield say("activation.landmarks", n=activation.counted)
        case effects.Per(colors=colors) if colors:
            which = say.either(say(f"color_adjective.{color}") for color in colors)
            yield say("activation.colors", colors=which, n=activation.counted)
        case effects.Per(icons=icons):
            which = say.either(say(f"icon.{icon}") for icon in icons)
            yield say("activation.icons", icons=which, n=activation.counted)
        case _:
            yield say("activation.counted", n=activation.counted)


def _source(card: Card | None, say: Voice) -> str:
    """Return a phrase naming the landmark behind a card's bonus, or a generic one if unsure."""
    sources = [
        landmark
        for landmark in (say.rules.landmarks.values() if say.rules else ())
        if isinstance(landmark.effect, effects.Bonus)
        and isinstance(card, Establishment)
        and card.icon in landmark.effect.icons
    ]
    if len(sources) == 1:
        return say("activation.bonus_landmark", card=say.card(sources[0]))
    return say("activation.bonus_landmarks")
