"""Breaking ties between moves with equal win chances: by coins now, then by income."""

from machikoro._arrays.board import NumericBoard
from machikoro._players.appraisal import payout, still_to_pay
from machikoro._players.model import ANYONE, OTHERS, OWN, Model, model_of
from machikoro.analysis.lookahead import Lookahead
from machikoro.engine.actions import Action, End, Keep, Skip
from machikoro.engine.board import Board
from machikoro.engine.phases import BUILD, BUILT
from machikoro.engine.play import apply
from machikoro.engine.state import State, board_of


def tie_break_key(state: State, action: Action, lookahead: Lookahead) -> tuple[float, ...]:
    """Return a sort key for tied actions. The higher key is the better action.

    It compares, in order: the coins at the build step, the number of landmarks, and the rounds of
    income needed to afford the missing landmarks. The coins are counted before the purchase,
    because otherwise saving would always come first.
    """
    seat, following = state.active, apply(state, action).state
    coins = 0 if state.phase in (BUILD, BUILT) else lookahead.coins(following)
    board, model = board_of(following), model_of(board_of(state).tables)
    game = NumericBoard(board)
    rounds = (still_to_pay(model, game, seat) + 1) / max(_income(model, board, game, seat), 1e-6)
    does_nothing = isinstance(action, End | Keep | Skip)
    return round(coins, 9), board.landmark_counts[seat], -round(rounds, 9), does_nothing


def _income(model: Model, board: Board, game: NumericBoard, seat: int) -> float:
    """Estimate a seat's income per round, if each player rolls their best number of dice."""

    def earned(owner: int, dice: list[float], rollers: tuple[int, int]) -> float:
        return sum(
            copies * dice[card] * payout(model, game, owner, card)
            for card, copies in enumerate(board.cities[owner])
            if copies and dice[card] and model.roller[card] in rollers
        )

    perks, income = board.tables.perks, 0.0
    for roller in board.tables.seated:
        dice = model.one_die
        if model.always_two_dice or board.powers[roller] & perks.second_die:
            dice = max(dice, model.two_dice, key=lambda each: earned(roller, each, (OWN, ANYONE)))
        income += earned(seat, dice, (OWN if roller == seat else OTHERS, ANYONE))
    return income + sum(card.amount for card in perks.idle_incomes if board.has(seat, card))
