"""The order in which a roll activates cards."""

from collections.abc import Iterator

from machikoro.engine.debts import seats_from
from machikoro.rules.cards import Card
from machikoro.rules.enums import Color, Direction, Trigger
from machikoro.rules.ruleset import Rules


def agenda(rules: Rules, players: int, roller: int, total: int) -> Iterator[tuple[int, Card]]:
    """Yield, in order, each seat and card that a roll activates if that seat has that card."""
    hit = [card for card in rules.establishments.values() if total in card.rolls]
    owners = {
        Color.RED: seats_from(roller, players, rules.direction),
        Color.PURPLE: (roller,),
        Color.BLUE: (roller, *seats_from(roller, players, Direction.CLOCKWISE)),
        Color.GREEN: (roller,),
    }
    first_to_earn = min(Color.BLUE, Color.GREEN, key=rules.income_order.index)

    for color in rules.income_order:
        if color is first_to_earn:
            yield from ((roller, card) for card in hit if card.upkeep)
        for owner in owners[color]:
            yield from ((owner, card) for card in hit if card.color is color and not card.upkeep)

    for landmark in rules.landmarks.values():
        if landmark.trigger is Trigger.ROLL:
            yield roller, landmark
