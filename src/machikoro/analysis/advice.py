"""Who is winning, and what to play."""

from machikoro._findings import Advice
from machikoro._players.winning import certain_win
from machikoro.analysis.evaluator import Evaluator, network_for
from machikoro.analysis.lookahead import Lookahead, won_by
from machikoro.analysis.network import Chances
from machikoro.engine.actions import Action
from machikoro.engine.host.remaining import among_remaining, at_the_whole_table
from machikoro.engine.play import legal_actions
from machikoro.engine.state import State, board_of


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
    lookahead = Lookahead(network_for(tables, evaluator))
    return by_seat(lookahead.chances(among_remaining(state)), state)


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
    ranking = tuple(
        (action, after[state.active]) for action, after in rank(state, lookahead).items()
    )
    return tuple(Advice(*each, state=state, ranking=ranking) for each in ranking)


def rank(state: State, lookahead: Lookahead) -> dict[Action, Chances]:
    """Return every seat's chances after each legal action, the active player's best first."""
    table = among_remaining(state)
    sure = certain_win(table)  # The look-ahead takes short cuts, and this does not.
    won = won_by(table.active, table.players)
    rated = [
        (action, won if action == sure else lookahead.after(table, action))
        for action in legal_actions(table)
    ]
    rated.sort(key=lambda each: -each[1][table.active])
    return {at_the_whole_table(action, state): by_seat(after, state) for action, after in rated}


def by_seat(chances: Chances, state: State) -> Chances:
    """Return the chances of the players who remain as those of all the seats of a state."""
    if not state.resigned:
        return chances
    remaining = iter(chances)
    return tuple(
        0.0 if seat in state.resigned else next(remaining) for seat in range(state.players)
    )
