"""Invariants of a state, for validating one from a save or a client.

Each check is a tuple of the save keys that it reads, its error message, and whether it passes. Stop
at the first that fails, because each may rely on those before it.
"""

from collections.abc import Iterator
from typing import TypeAlias

from machikoro.engine import questions, rolling
from machikoro.engine.agenda import agenda_of
from machikoro.engine.board import Board
from machikoro.engine.indexed import IndexedCard
from machikoro.engine.phases import Phase
from machikoro.rules import effects
from machikoro.rules.enums import Trigger
from machikoro.rules.limits import MAX_FIGURE, MAX_TOTAL

Checks: TypeAlias = Iterator[tuple[str, str, bool]]


def required_checks(board: Board) -> Checks:
    """Yield the checks that a state must pass for the engine to run on it.

    Do not add any, because saves from released versions must still load.
    """
    tables, phase = board.tables, board.phase
    yield "active", "the active seat is not at the table", board.active in tables.seated
    for seat in board.resigned:
        has = board.coins[seat] or board.invested[seat] or any(board.cities[seat])
        yield "resigned coins cities", "a seat that has resigned still has something", not has
    for card in tables.cards:
        problem = f"the copies of {card.id} do not add up"
        yield "cities closed", problem, _fits_the_cities(board, card)
        yield "cities market deck", problem, _fits_the_supply(board, card)
    winners = [seat for seat in tables.seated if board.has_won(seat) or len(tables.seated) == 1]
    winner = [board.active] if phase is Phase.OVER else []
    yield "phase active cities resigned", "the wrong seat has won", winners == winner

    yield "opening", "the figure is too large", board.opening <= 5 * MAX_FIGURE
    yield "extra_total", "the figure is too large", board.extra_total <= 12
    can_draw = phase is not Phase.DRAW or bool(board.short_row)
    yield "phase market deck", "nothing is left to draw", can_draw
    in_the_air = (1, 2) if phase is Phase.DICE else (0,)
    yield "phase throwing", "the dice in the air are wrong", board.throwing in in_the_air
    in_range = len(board.dice) <= 2 and sum(board.dice) <= board.total <= MAX_TOTAL
    yield "dice total", "the roll is wrong", in_range
    if phase is Phase.KEEP:
        yield "phase dice total", "the roll is wrong", 0 < board.total == sum(board.dice)
        yield "phase rerolled cities", "the roll cannot be changed", bool(rolling.changes(board))
    yield from _questions(board)


def hides_its_roll(board: Board) -> bool:
    """Return whether a turn is past income with no dice recorded, as `position` can set it up."""
    is_past_income = board.built or board.phase in (Phase.BUILD, Phase.INVESTED)
    return is_past_income and not (board.dice or board.opening or board.phase is Phase.OVER)


def consistency_checks(board: Board) -> Checks:
    """Yield the further checks that every state from real play passes, for `from_dict`."""
    tables, phase = board.tables, board.phase
    for card in () if board.resigned else tables.cards:
        least = tables.supply[card.index]
        if card in tables.spares:  # Its spares may be discarded, and states of 1.0.0 had none.
            least = min(least, tables.players)
        complete = _in_play(board, card) >= least
        yield "cities market deck", f"copies of {card.id} are missing", complete
    most = tables.rules.opening_rounds * len(tables.seated)
    yield "opening", "the opening is not that long", board.opening <= most
    rolling_now = phase in (Phase.ROLL, Phase.DICE, Phase.KEEP)
    yield "phase opening", "an opening turn has no roll", not (board.opening and rolling_now)

    landed = not board.opening and phase not in (Phase.DRAW, Phase.ROLL, Phase.DICE, Phase.OVER)
    matches = bool(board.dice) == landed or hides_its_roll(board)
    yield "phase opening dice", "the dice do not match the phase", matches
    yield "dice", "the dice are not in rising order", list(board.dice) == sorted(board.dice)
    thrown = sum(board.dice)
    raised = [
        thrown + add.amount for _, least, add in tables.perks.adders if thrown >= max(least, 1)
    ]
    yield "dice total", "the roll is wrong", board.total in (thrown, *raised)
    may_be_spent = phase in (Phase.DICE, Phase.KEEP) and bool(tables.perks.reroll)
    yield "phase rerolled", "no reroll is under way", may_be_spent or not board.rerolled
    early = rolling_now or phase is Phase.DRAW
    may_be_due = not early and phase is not Phase.OVER
    yield "phase again", "no extra turn can be due", may_be_due or not board.again
    wrong = (early or phase is Phase.BUILD) if board.built else phase is Phase.BUILT
    yield "phase built", "the phase does not match what was built", not wrong

    if board.tasks:
        yield from _pause(board)
    else:
        yield "phase resolved", "no income is paused", not board.cursor
        yield "phase extra_total", "no income is paused", not board.extra_total
        yield "phase earned", "no income is paused", not board.earned


def _questions(board: Board) -> Checks:
    tables, phase = board.tables, board.phase
    paused = phase is Phase.EXTRA_DICE or phase in questions.CHOICES
    yield "phase tasks", "the phase does not match the tasks", paused == bool(board.tasks)
    outer = [type(tables.cards[task.card].effect) for task in board.tasks[:-1]]
    yield "tasks", "the tasks are stacked wrongly", outer in ([], [effects.Exhibit])
    for task in board.tasks:
        effect = tables.cards[task.card].effect
        anyones = isinstance(effect, effects.DiceIncome) and task.seat in tables.seated
        askable = type(effect) in questions.QUESTIONS and (anyones or task.seat == board.active)
        yield "tasks active", "a task has nothing to ask", askable
    if outer:
        yield "phase tasks", "the tasks are stacked wrongly", phase is not Phase.EXHIBIT
    if paused:
        asked = questions.question(board) is (Phase.OFFER if phase is Phase.SWAP else phase)
        yield "phase tasks cities", "the phase does not match the tasks", asked
    swapping = phase is Phase.SWAP
    yield "phase offered", "the phase does not match the offer", swapping == bool(board.offered)
    if board.offered:
        card, closed = tables.cards[board.offered[0]], board.offered[1]
        owned = board.copies(board.active, card, closed=closed) > 0
        yield "offered cities", "the offered card cannot be traded", owned and not card.unique


def _pause(board: Board) -> Checks:
    """Yield checks that each pending choice comes from this roll or from a landmark just built."""
    tables, first = board.tables, board.tasks[0]
    asker = tables.cards[first.card]
    if board.built:
        yield "built resolved", "income is over once a card is built", not board.cursor
        yield "built tasks", "that card does not ask when built", asker.trigger is Trigger.BUILD
    else:
        yield "built resolved", "no card has been reached", board.cursor > 0
        agenda = agenda_of(board)
        seat, reached = agenda[board.cursor - 1]
        exhibited = isinstance(reached.effect, effects.Exhibit)
        follows = seat == first.seat and (reached is asker or exhibited)
        yield "resolved tasks", "the card that was reached is not the one asking", follows
    for task in board.tasks:
        card = tables.cards[task.card]
        if card.unique:  # A shared landmark finishes its question even if its builder resigns.
            most = card.is_landmark or board.cities[task.seat][card.index]
        else:  # The copies go on asking after they have been traded away.
            most = _existing(board, card)
        yield "tasks cities", f"too many copies of {card.id} are asking", task.copies <= most
    unthrown = board.phase is Phase.EXTRA_DICE
    possible = board.extra_total == 0 or (board.extra_total > 1 and not unthrown)
    yield "phase extra_total", "the extra dice are wrong", possible
    yield "earned", "no card asks what was earned", tables.asks_if_earned or not board.earned


def _fits_the_cities(board: Board, card: IndexedCard) -> bool:
    tables, index = board.tables, card.index
    starting = tables.starting_city[index]
    for seat, (city, closed) in enumerate(zip(board.cities, board.closed, strict=True)):
        if card.is_landmark and (closed[index] or city[index] < starting * (seat in tables.seated)):
            return False
        if closed[index] > city[index] or (card.unique and city[index] > 1):
            return False
    return True


def _fits_the_supply(board: Board, card: IndexedCard) -> bool:
    in_deck = board.deck[card.index]
    if not card.in_market:
        return board.market[card.index] == in_deck == 0
    stray = in_deck and not board.tables.rows
    return not stray and _in_play(board, card) <= _existing(board, card)


def _existing(board: Board, card: IndexedCard) -> int:
    tables = board.tables
    return tables.supply[card.index] + tables.starting_city[card.index] * tables.players


def _in_play(board: Board, card: IndexedCard) -> int:
    return sum(pile[card.index] for pile in (board.market, board.deck, *board.cities))
