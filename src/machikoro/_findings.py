"""The result classes of `machikoro.analysis` and `machikoro.fast.rollout`.

They are in a layer below `display`, so that it can describe them without importing `analysis`.
"""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Literal, NamedTuple

from attrs import field, frozen

from machikoro import odds
from machikoro.engine.actions import Action, Build
from machikoro.engine.board import Board
from machikoro.engine.state import State, board_of
from machikoro.errors import MachiKoroError


class Threat(NamedTuple):
    """An opponent's chance of winning on their next turn, if they play only for that."""

    seat: int
    chance: float
    is_lower_bound: bool = False
    counts_extra_turn: bool = False
    has_given_up: bool = False
    """Whether the search passed its limit. Only then does a hint mention a `chance` of 0."""
    timing: Literal["next", "later", "averted"] = "later"
    """Whether the turn comes at once, comes after coins may move, or is stopped by the action."""


class Option(NamedTuple):
    """One action's win chance from the look-ahead, with the facts that explain the advice."""

    action: Action
    chance: float
    coins: float | None = None
    """For a choice about dice, the mean change in the player's coins up to the build step."""
    is_sure: bool = False
    """Whether `coins` is exact and not a mean, because no more dice will be thrown."""
    swap: Action | None = None
    """If `action` offers a card for a trade, the `Swap` advised to complete the trade."""
    threats: Callable[[], Sequence[Threat]] = tuple
    """Works out who can win after `action`. That can be slow, so only `describe` calls it."""


def gain_per_round(
    board: Board, changed: Board, dice: Mapping[int, int], card: str | None = None
) -> Fraction | None:
    """Return `odds.change_in_income`, or ``None`` if it has too many positions to search."""
    try:
        return odds.change_in_income(board, changed, dice, card)
    except MachiKoroError:
        return None


def with_card(board: Board, card: str) -> Board:
    """Return a copy of the board on which the active player has one more copy of `card`."""
    richer = board.copy()
    richer.add_card(board.active, board.tables.by_id[card], 1)
    return richer


@frozen(slots=False)
class Advice:
    """One legal action, as `advise` rates it.

    `~machikoro.display.describe` turns it into text, with its reason.

    >>> from machikoro import analysis
    >>> state, _ = mk.resolve_roll(mk.new_game(4), [1])
    >>> advice = {str(each.action): each for each in analysis.advise(state)}
    >>> advice["build ranch"].per_round
    Fraction(2, 3)
    """

    action: Action
    """The legal action being rated."""
    win_chance: float
    """The active player's chance of winning the game after this action, from 0 to 1."""
    _state: State = field(eq=False, repr=False, kw_only=True)
    _ranking: tuple[Option, ...] = field(eq=False, repr=False, kw_only=True)

    @cached_property
    def per_round(self) -> Fraction | None:
        """The expected coins per round that the card built by this action adds to its owner.

        Unlike `machikoro.odds.card_value`, this lets the players reroll and add to their rolls, and
        the opponents go on with the number of dice that suits them now. It includes the effects on
        other cards, so a card that only pays can be below 0, as under an opponent's Publisher.

        It is worked out when first read. It is ``None`` if the action builds nothing, or if the
        rolls have too many choices for exact odds.
        """
        if not isinstance(self.action, Build):
            return None
        board = board_of(self._state)
        return gain_per_round(board, with_card(board, self.action.card), {})


@frozen
class Rollout:
    """One action's win chance, which `~machikoro.fast.rollout` estimates by simulating games.

    `~machikoro.display.describe` and `~machikoro.to_dict` accept this class.
    """

    action: Action
    """The action that was rated by simulating games."""
    win_chance: float
    """The active player's chance of winning after this action, from 0 to 1."""
    interval: tuple[float, float]
    """The 95% confidence interval of the win chance, as ``(low, high)``."""
    is_worse: bool
    """Whether this action wins less often than the best action, with 95% confidence.

    The two are compared game by game, so this can be true even if their intervals overlap.
    """
    _state: State = field(eq=False, repr=False, kw_only=True)
    _swap: Action | None = field(eq=False, repr=False, kw_only=True)


@frozen
class Mistake:
    """A move in a `Review` that `advise` rates lower than the best move available.

    A small `loss` may be the evaluator's error and not the player's; see :ref:`advice-error`.
    """

    turn: int
    """The turn in which the mistake was made, counting everyone's turns from 1."""
    state: State
    """The state just before the mistaken action."""
    action: Action
    """The action that the player chose."""
    best: Action
    """The best-rated action, which the player should have chosen."""
    loss: float
    """The win chance that the player lost by not choosing the best action, from 0 to 1."""
    step: int = field(default=0, eq=False)
    """The `Game.step <machikoro.Game.step>` at which the mistake was made."""
    threshold: float = 0.02
    """The `loss` beyond which the review flags a choice, from 0 to 1. One review has one figure.

    A greater loss is doubtful, one over twice this is a mistake, and one over four times a blunder.
    """


@frozen(kw_only=True)
class Review:
    """How a game was won and lost, as `review` returns it.

    Every figure is a chance of winning or a change in one, so 0.05 is five percentage points. A
    seat's last chance is its first one, plus its `luck`, `gifts`, `outside` and `drift`, less its
    `given_up`. `~machikoro.display.describe` and `~machikoro.display.svg` show a review.
    """

    state: State
    """The state of the game when it was reviewed."""
    chances: tuple[tuple[float, ...], ...] = field(repr=False)
    """Every seat's win chance at the start and after each turn. The last entry is for `state`.

    A turn that is under way, or that won the game, has an entry, though `~machikoro.Game.turns`
    does not count it.
    """
    luck: tuple[float, ...]
    """By seat, the win chance gained or lost by all dice and draws, relative to average luck."""
    mistakes: tuple[tuple[Mistake, ...], ...] = field(repr=False)
    """By seat, the choices that were not the best, the worst first."""
    gifts: tuple[float, ...]
    """By seat, the change in win chance caused by the other players' mistakes."""
    outside: tuple[float, ...]
    """By seat, the change in win chance from resignations, adjustments and excused moves.

    A move is excused if its step was passed in the ``excused`` argument of the review.
    """

    @property
    def given_up(self) -> tuple[float, ...]:
        """By seat, the total win chance lost through its own `mistakes`. The sum can exceed 1."""
        return tuple(sum((mistake.loss for mistake in own), 0.0) for own in self.mistakes)

    @property
    def drift(self) -> tuple[float, ...]:
        """By seat, the change in win chance that luck, mistakes and outside events do not explain.

        It comes from the evaluator correcting its own estimates as the game goes on.
        A perfect evaluator would have none, so it shows how far to trust the other figures.
        """
        first, last, given_up = self.chances[0], self.chances[-1], self.given_up
        explained = map(sum, zip(first, self.luck, self.gifts, self.outside, strict=True))
        return tuple(last[seat] + given_up[seat] - part for seat, part in enumerate(explained))

    def _repr_svg_(self) -> str:
        from machikoro import display  # Imported only when a notebook draws this.

        return str(display.svg(self))
