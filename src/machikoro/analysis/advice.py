"""Who is winning, and what to play."""

from functools import partial

from machikoro._findings import Advice, Option
from machikoro.analysis.evaluator import Evaluator, network_for
from machikoro.analysis.lookahead import Lookahead, won_by
from machikoro.analysis.ranking import by_seat, rank
from machikoro.analysis.warning import Threats
from machikoro.engine.actions import Action
from machikoro.engine.host.remaining import among_remaining
from machikoro.engine.phases import DRAW, KEEP, OVER, ROLL
from machikoro.engine.play import apply, legal_actions
from machikoro.engine.state import State, board_of
from machikoro.errors import MachiKoroError


def win_chances(state: State, *, evaluator: Evaluator | None = None) -> tuple[float, ...]:
    """Return each seat's chance of winning if everyone plays well. They add up to 1.

    Args:
        state: A state in any phase. A seat that has resigned has no chance.
        evaluator: The network that estimates win chances. The bundled editions need none.

    Raises:
        MachiKoroError: There is no evaluator for these rules and players, or the state is a
            `~machikoro.position` with a deck and an empty market. The message says what to do.

    >>> from machikoro import analysis
    >>> rich, poor = analysis.win_chances(mk.position([30, 0], [["bakery"], ["bakery"]]))
    >>> rich > 0.9 > poor
    True
    """
    _check_market(state)
    return chances_in(state, evaluator)


def chances_in(state: State, evaluator: Evaluator | None) -> tuple[float, ...]:
    """Return each seat's win chance, like `win_chances`, but accept an empty market too."""
    if state.is_over:
        return won_by(state.active, state.players)
    return by_seat(_lookahead(state, evaluator).chances(among_remaining(state)), state)


def advise(state: State, *, evaluator: Evaluator | None = None) -> tuple[Advice, ...]:
    """Return every legal action with the chance of winning after it, the best first.

    Each is played out through the engine to the end of the turn, over every throw of the dice. A
    game that is over has no advice. If the next player is one landmark from winning, advice at the
    build step searches that player's turn too.

    Actions within 0.1 percentage points of each other are tied. They get the same win chance, and
    are ordered by coins now and then by income. A trade offer is rated with the best swap after it.

    Args:
        state: A state in which a player is to decide.
        evaluator: The network that estimates win chances. The bundled editions need none.

    Raises:
        MachiKoroError: Chance is next, or `win_chances` refuses the state.

    >>> from machikoro import analysis
    >>> city = ["train_station", "shopping_mall", "amusement_park"]
    >>> state, _ = mk.resolve_roll(mk.position([22, 0], [city, []], "base"), [1])
    >>> best = analysis.advise(state)[0]
    >>> best.action, best.win_chance
    (Build(card='radio_tower'), 1.0)
    """
    _check_market(state)
    return advice_for(state, evaluator)


def advice_for(state: State, evaluator: Evaluator | None) -> tuple[Advice, ...]:
    """Return the ranked legal actions, like `advise`, but accept an empty market too."""
    if not legal_actions(state):
        return ()
    lookahead, seat = _lookahead(state, evaluator), state.active
    table, threats, options = among_remaining(state), Threats(state), []
    for action, chances, swap in list(rank(state, lookahead)):
        option = Option(action, chances[seat], swap=swap, threats=partial(threats.after, action))
        if state.phase in (ROLL, KEEP):
            following = apply(table, action).state
            coins = round(lookahead.coins(following) - state.coins[seat], 9)
            is_sure = not following.is_chance and coins == round(coins)
            option = option._replace(coins=coins, is_sure=is_sure)
        options.append(option)
    ranking = tuple(options)
    return tuple(Advice(each.action, each.chance, state=state, ranking=ranking) for each in ranking)


def best_action(state: State, evaluator: Evaluator | None) -> Action:
    """Return the action that `advise` ranks first, without sorting or explaining the others."""
    return next(rank(state, _lookahead(state, evaluator))).action


def _lookahead(state: State, evaluator: Evaluator | None) -> Lookahead:
    return Lookahead(network_for(board_of(state).tables, evaluator), state)


def _check_market(state: State) -> None:
    """Raise an error if the market was never dealt, because the win chances would mislead."""
    board = board_of(state)
    has_begun = board.phase not in (DRAW, OVER)
    # With one pile, a purchase can empty the market in a real game.
    if has_begun and not board.built and not any(board.market) and any(board.deck):
        raise MachiKoroError(
            "nothing is on offer, though the deck has cards; give position the cards on offer as "
            "market={...}, or pass refill=True before the roll to draw them"
        )
