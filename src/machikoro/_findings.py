"""What `machikoro.analysis` and `machikoro.fast.rollout` return.

They are in a layer below `display`, so that it can describe them without importing `analysis`.
"""

from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from attrs import field, frozen

from machikoro import odds
from machikoro.engine.actions import Action, Build
from machikoro.engine.board import Board
from machikoro.engine.state import State, board_of
from machikoro.errors import MachiKoroError


class Option(NamedTuple):
    """One action's win chance from the look-ahead, with the facts that explain the advice."""

    action: Action
    chance: float
    coins: float | None = None
    """For a choice about dice, the mean change in the player's coins up to the build step."""
    is_sure: bool = False
    """Whether that change is certain, as no more dice are to be thrown."""
    swap: Action | None = None
    """For an offer, the swap that is to follow it."""
    threat: float = 0.0
    """At the build step, the chance that the next player then wins on their turn."""


def gain_per_round(
    board: Board, changed: Board, dice_count: int | None = None, *, keep: bool = False
) -> Fraction | None:
    """Return `odds.change_in_income`, or ``None`` if exact odds would exceed their limit."""
    try:
        return odds.change_in_income(board, changed, dice_count, keep=keep)
    except MachiKoroError:
        return None


def gain_from_building(
    board: Board, card: str, dice_count: int | None = None, *, keep: bool = False
) -> Fraction | None:
    """Return the income per round that one more copy of `card` adds for the active player.

    The other arguments, and a result of ``None``, are as in `gain_per_round`.
    """
    richer = board.copy()
    richer.add_card(board.active, board.tables.by_id[card], 1)
    return gain_per_round(board, richer, dice_count, keep=keep)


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
    """The action."""
    win_chance: float
    """The active player's chance of winning the game after it, from 0 to 1."""
    _state: State = field(eq=False, repr=False, kw_only=True)
    _ranking: tuple[Option, ...] = field(eq=False, repr=False, kw_only=True)

    @cached_property
    def per_round(self) -> Fraction | None:
        """What the card being built adds in a round.

        Unlike `machikoro.odds.card_value`, this lets the players reroll and add to their rolls, and
        the opponents go on with the number of dice that suits them now. It is worked out when
        first read. It is ``None`` if the action builds nothing, or if the rolls have too many
        choices for exact odds.
        """
        if not isinstance(self.action, Build):
            return None
        return gain_from_building(board_of(self._state), self.action.card)


@frozen
class Rollout:
    """One action, as `~machikoro.fast.rollout` rates it.

    `~machikoro.display.describe` and `~machikoro.to_dict` take it.
    """

    action: Action
    """The action."""
    win_chance: float
    """The active player's chance of winning after it, from 0 to 1."""
    interval: tuple[float, float]
    """The 95% confidence interval of that chance, as ``(low, high)``."""
    is_worse: bool
    """Whether it is behind the best action, with 95% confidence.

    The two are compared game by game, so this can be true even if their intervals overlap.
    """
    _state: State = field(eq=False, repr=False, kw_only=True)
    _swap: Action | None = field(eq=False, repr=False, kw_only=True)


@frozen
class Mistake:
    """A choice that `advise` rates below its best, as a `Review` lists it.

    A small `loss` may be the evaluator's error and not the player's; see :ref:`advice-error`.
    """

    turn: int
    """The turn that it was made in, counting everyone's turns from 1."""
    state: State
    """The position that the player was looking at."""
    action: Action
    """What they played."""
    best: Action
    """What was advised."""
    loss: float
    """How much of their chance of winning that gave up, from 0 to 1."""
    step: int = field(default=0, eq=False)
    """The `Game.step <machikoro.Game.step>` at which it was made."""
    _margin: float = field(default=0.02, init=False, eq=False, repr=False)


def with_margin(mistake: Mistake, margin: float) -> Mistake:
    """Store the evaluator's margin of error on a new mistake, and return the mistake.

    A loss of `margin` or less may be the evaluator's error, so it gets no grade.
    """
    object.__setattr__(mistake, "_margin", margin)
    return mistake


@frozen(kw_only=True)
class Review:
    """How a game was won and lost, as `review` returns it.

    Every figure is a chance of winning or a change in one, so 0.05 is five percentage points. A
    seat's last chance is its first one, plus its `luck`, `gifts`, `outside` and `drift`, less its
    `given_up`. `~machikoro.display.describe` and `~machikoro.display.svg` show a review.
    """

    state: State
    """Where the game stood when it was reviewed."""
    chances: tuple[tuple[float, ...], ...] = field(repr=False)
    """Every seat's chance at the start and after each turn. The last entry is for `state`.

    A turn that is under way, or that won the game, has an entry, though `~machikoro.Game.turns`
    does not count it.
    """
    luck: tuple[float, ...]
    """By seat, what everyone's dice and draws brought beyond their average."""
    mistakes: tuple[tuple[Mistake, ...], ...] = field(repr=False)
    """By seat, the choices that were not the best, the worst first."""
    gifts: tuple[float, ...]
    """By seat, what the other players' mistakes brought."""
    outside: tuple[float, ...]
    """By seat, what resignations, adjustments and excused choices brought."""

    @property
    def given_up(self) -> tuple[float, ...]:
        """By seat, the total loss of its `mistakes`. In a game of many swings it can pass 1."""
        return tuple(sum((mistake.loss for mistake in own), 0.0) for own in self.mistakes)

    @property
    def drift(self) -> tuple[float, ...]:
        """By seat, what is left, which is how far the estimate corrected itself as it saw further.

        A perfect evaluator would have none, so it shows how far to trust the other figures.
        """
        first, last, given_up = self.chances[0], self.chances[-1], self.given_up
        explained = map(sum, zip(first, self.luck, self.gifts, self.outside, strict=True))
        return tuple(last[seat] + given_up[seat] - part for seat, part in enumerate(explained))

    def _repr_svg_(self) -> str:
        from machikoro import display  # Imported only when a notebook draws this.

        return str(display.svg(self))
