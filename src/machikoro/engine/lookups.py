"""Read-only queries: the price of a card, and the list of all actions."""

from collections.abc import Iterator
from itertools import product

from attrs import evolve

from machikoro._checks import MAX_PLAYERS, player_count, whole
from machikoro.engine import actions, building, questions
from machikoro.engine.phases import Phase
from machikoro.engine.state import State, board_of
from machikoro.engine.tables import Tables, per_tables, tables_for
from machikoro.rules.loader.loading import as_rules
from machikoro.rules.ruleset import Rules


def price(state: State, card: str, seat: int | None = None) -> int:
    """Return what a card costs now, with any discount, whether or not it can be built.

    Args:
        state: Any state.
        card: The card's id or name.
        seat: The buyer's seat. By default it is the active player's.

    Raises:
        MachiKoroError: The rules have no such card, or the game has no such seat.

    >>> state = mk.position([0, 0], [["forge"], []], "machi_koro_2")
    >>> mk.price(state, "park"), mk.price(state, "park", seat=1)
    (16, 12)
    """
    board = board_of(state)
    buyer = board.active if seat is None else whole(seat, "the seat", 0, state.players - 1)
    return building.price(board, buyer, board.tables.by_id[state.rules.find(card).id])


def all_actions(
    rules: Rules | str = "online", players: int = MAX_PLAYERS
) -> tuple[actions.Action, ...]:
    """Return every decision that a game can offer, in a fixed order, for numbering and masks.

    The order is ``roll``, ``keep``, ``reroll``, ``add``, ``take``, ``offer``, ``swap``, ``give``,
    ``demolish``, ``renovate``, ``exhibit``, ``skip``, ``build``, ``invest``, ``end``. Within a
    kind it goes by seat, then card order, with an open copy before a closed one. Kinds that no
    card of the rules allows are left out, and so are chance's actions.

    Raises:
        MachiKoroError: The number of players is not from 2 to 5.
        RulesError: `rules` is neither a `Rules` nor the id of a bundled ruleset.

    >>> [str(action) for action in mk.all_actions("base", players=2)[:7]]
    ['roll 1', 'roll 2', 'keep', 'reroll 1', 'reroll 2', 'take 0', 'take 1']
    """
    return _all_actions(tables_for(as_rules(rules), player_count(players)))


def seen_from(action: actions.Action, seat: int, players: int) -> actions.Action:
    """Return an action with its target seat made relative to `seat`. Pass ``-seat`` to undo it."""
    if isinstance(action, actions.Take | actions.Swap | actions.Give):
        return evolve(action, seat=(action.seat - seat) % players)
    return action


@per_tables
def _all_actions(tables: Tables) -> tuple[actions.Action, ...]:
    return (
        *actions.ROLLS,
        *([actions.KEEP_ROLL] if tables.perks.changers else []),
        *(actions.REROLLS if tables.perks.reroll else []),
        *dict.fromkeys(add for _, _, add in tables.perks.adders),
        *_answers(tables),
        *(card.build for card in tables.cards),
        *([actions.INVEST_COIN] if tables.ventures else []),
        actions.END_TURN,
    )


def _answers(tables: Tables) -> Iterator[actions.Action]:
    asked = {questions.QUESTIONS.get(type(card.effect)) for card in tables.cards}
    seats = range(tables.players)
    copies = list(product([card.id for card in tables.cards if not card.unique], (False, True)))
    if Phase.TAKE in asked:
        yield from map(actions.Take, seats)
    if Phase.OFFER in asked:
        yield from (actions.Offer(*copy) for copy in copies)
        yield from (actions.Swap(seat, *copy) for seat in seats for copy in copies)
    if Phase.GIVE in asked:
        yield from (actions.Give(seat, *copy) for seat in seats for copy in copies)
    for phase, kind in questions.NAMING.items():
        if phase in asked:
            yield from (kind(c.id) for c in tables.cards if questions.suits(tables, phase, c))
    if asked & {Phase.OFFER, Phase.EXHIBIT}:
        yield actions.SKIP
