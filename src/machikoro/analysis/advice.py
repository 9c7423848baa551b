"""Who is winning, and what to play."""

from attrs import frozen

from machikoro._players.winning import certain_win
from machikoro.analysis.evaluator import Evaluator, network_for
from machikoro.analysis.lookahead import Lookahead, won_by
from machikoro.engine.actions import Action
from machikoro.engine.play import legal_actions
from machikoro.engine.remaining import among_remaining, at_the_whole_table
from machikoro.engine.state import State, board_of


@frozen
class Advice:
    """One legal action, as `advise` rates it."""

    action: Action
    """The action."""
    win_chance: float
    """The active player's chance of winning the game after it, from 0 to 1."""


def win_chances(state: State, *, evaluator: Evaluator | None = None) -> tuple[float, ...]:
    """Return each seat's chance of winning if everyone plays well. They add up to 1.

    Args:
        state: Any state. A seat that has resigned has no chance.
        evaluator: What to judge by. The bundled editions need none.

    Raises:
        MachiKoroError: There is no evaluator for these rules and players. The message says how to
            train one.

    >>> from machikoro import analysis
    >>> rich, poor = analysis.win_chances(mk.position([30, 0], [["bakery"], ["bakery"]]))
    >>> rich > 0.9 > poor
    True
    """
    tables = board_of(state).tables
    if state.is_over:
        return won_by(state.active, state.players)
    chances = Lookahead(network_for(tables, evaluator)).chances(among_remaining(state))
    by_seat = dict(zip(tables.seated, chances, strict=True))
    return tuple(by_seat.get(seat, 0.0) for seat in range(state.players))


def advise(state: State, *, evaluator: Evaluator | None = None) -> tuple[Advice, ...]:
    """Return every legal action with the chance of winning after it, the best first.

    Each is played out through the engine to the end of the turn, over every throw of the dice. A
    game that is over has no advice.

    Args:
        state: A state in which a player is to decide.
        evaluator: What to judge by. The bundled editions need none.

    Raises:
        MachiKoroError: Chance is next, or there is no evaluator for these rules and players.

    >>> from machikoro import analysis
    >>> city = ["train_station", "shopping_mall", "amusement_park"]
    >>> state, _ = mk.resolve_roll(mk.position([22, 0], [city, []], "base"), [1])
    >>> best = analysis.advise(state)[0]
    >>> best.action, best.win_chance
    (Build(card='radio_tower'), 1.0)
    """
    if not legal_actions(state):
        return ()
    lookahead = Lookahead(network_for(board_of(state).tables, evaluator))
    table = among_remaining(state)
    sure = certain_win(table)  # The look-ahead takes short cuts, and this does not.
    advice = [
        Advice(
            at_the_whole_table(action, state),
            1.0 if action == sure else lookahead.after(table, action)[table.active],
        )
        for action in legal_actions(table)
    ]
    return tuple(sorted(advice, key=lambda each: -each.win_chance))
