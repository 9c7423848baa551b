"""The choices that activated cards require during income, and the legal actions for each."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from itertools import compress

from machikoro.engine import actions
from machikoro.engine.board import Board
from machikoro.engine.indexed import IndexedCard
from machikoro.engine.phases import Phase
from machikoro.engine.tables import Tables
from machikoro.rules import effects
from machikoro.rules.enums import Color

QUESTIONS: dict[type[effects.Effect], Phase] = {
    effects.DiceIncome: Phase.EXTRA_DICE,
    effects.Take: Phase.TAKE,
    effects.Trade: Phase.OFFER,
    effects.Give: Phase.GIVE,
    effects.Demolish: Phase.DEMOLISH,
    effects.Renovate: Phase.RENOVATE,
    effects.Exhibit: Phase.EXHIBIT,
}
CHOICES = (*(phase for phase in QUESTIONS.values() if phase is not Phase.EXTRA_DICE), Phase.SWAP)
NAMING: dict[Phase, Callable[[str], actions.Action]] = {
    Phase.DEMOLISH: actions.Demolish,
    Phase.RENOVATE: actions.Renovate,
    Phase.EXHIBIT: actions.Exhibit,
}


@lru_cache(maxsize=4096)
def _action(kind: Callable[..., actions.Action], *fields: object) -> actions.Action:
    return kind(*fields)


def asking(board: Board) -> IndexedCard:
    """Return the pending card, which is the one waiting for a choice or for extra dice."""
    return board.tables.cards[board.tasks[-1].card]


def question(board: Board) -> Phase | None:
    """Return the phase for the pending card's choice or dice, or ``None`` if it has no target."""
    card = asking(board)
    phase = QUESTIONS[type(card.effect)]
    match phase:
        case Phase.OFFER:
            possible = _can_trade(board, [board.active]) and _can_trade(board, seats(board))
        case Phase.GIVE:
            possible = _can_trade(board, [board.active])
        case Phase.EXHIBIT if not board.copies(board.active, card, closed=False):
            possible = False  # The card that an earlier copy activated has traded this one away.
        case _:
            possible = phase is Phase.EXTRA_DICE or bool(targets(board, phase))
    return phase if possible else None


def _can_trade(board: Board, owners: list[int]) -> bool:
    return any(next(_tradable(board, seat), None) for seat in owners)


def answers(board: Board) -> tuple[actions.Action, ...]:
    """Return the legal actions for the choice that a card is waiting for, ``skip`` included."""
    skip = (actions.SKIP,) if may_skip(board) else ()
    return (*targets(board, board.phase), *skip)


def may_skip(board: Board) -> bool:
    """Return whether the roller may decline the pending choice, which is a trade or an exhibit."""
    optional_trade = board.phase is Phase.OFFER and not board.tables.rules.must_trade
    return optional_trade or board.phase is Phase.EXHIBIT


def seats(board: Board) -> list[int]:
    """Return the seats that the roller may target with the card that is waiting for a choice."""
    effect, tables = asking(board).effect, board.tables
    if isinstance(effect, effects.Give) and effect.to_previous:
        return [seat for seat in tables.seated if tables.next_seat[seat] == board.active]
    return sorted(tables.opponents[board.active])


def suits(tables: Tables, phase: Phase, card: IndexedCard) -> bool:
    """Return whether this kind of card may be chosen in `phase`, whoever owns it."""
    match phase:
        case Phase.DEMOLISH:
            return card.color is None and not tables.starting_city[card.index]
        case Phase.RENOVATE:
            return card.color not in (None, Color.PURPLE)
        case Phase.EXHIBIT:
            return card.color in (Color.BLUE, Color.GREEN)
        case _:
            return not card.unique


def targets(board: Board, phase: Phase) -> list[actions.Action]:
    """Return the legal choices in `phase` except ``skip``, ordered by seat and then card index."""
    roller = board.active
    match phase:
        case Phase.TAKE:
            return [_action(actions.Take, seat) for seat in seats(board)]
        case Phase.OFFER:
            return [_action(actions.Offer, *copy) for copy in _tradable(board, roller)]
        case Phase.SWAP:
            return [
                _action(actions.Swap, seat, card, closed)
                for seat in seats(board)
                for card, closed in _tradable(board, seat)
            ]
        case Phase.GIVE:
            return [
                _action(actions.Give, seat, card, closed)
                for seat in seats(board)
                for card, closed in _tradable(board, roller)
            ]
        case _:
            cards: Iterable[IndexedCard] = board.tables.cards
            if phase is not Phase.RENOVATE:
                cards = compress(cards, board.cities[roller])
            return [_action(NAMING[phase], c.id) for c in cards if suits(board.tables, phase, c)]


def _tradable(board: Board, seat: int) -> Iterator[tuple[str, bool]]:
    """Yield (card id, is closed) for each establishment that a seat can trade or give away."""
    city, closed = board.cities[seat], board.closed[seat]
    for card in compress(board.tables.establishments, city):
        if not card.unique:
            if city[card.index] > closed[card.index]:
                yield card.id, False
            if closed[card.index]:
                yield card.id, True
