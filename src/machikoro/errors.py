"""The base error, the errors of the core, and the reasons for refusing an action."""

from enum import StrEnum, auto

from attrs import field, frozen


class MachiKoroError(Exception):
    """The base of every error that the library raises, and the error for any bad argument.

    >>> mk.new_game(6)
    Traceback (most recent call last):
    machikoro.errors.MachiKoroError: the number of players must be a whole number from 2 to 5, not 6
    """


class RulesError(MachiKoroError):
    """Rules cannot be loaded. The message names the file, the key and what was expected."""


class SaveError(MachiKoroError):
    """A save cannot be opened. The message says what is wrong with it."""


class MissingExtraError(MachiKoroError, ImportError):
    """A part of the library needs an extra that is not installed. The message names it."""


class Reason(StrEnum):
    """Why an action is refused, in a form that a program can test."""

    NOT_AN_ACTION = auto()
    """No game has this action, such as ``"jump"`` or a die of 7."""
    GAME_OVER = auto()
    """Somebody has won."""
    WRONG_PHASE = auto()
    """The action belongs to another step of the turn."""
    WRONG_DICE = auto()
    """The action has another number of dice than is to be thrown."""
    ONE_DIE_ONLY = auto()
    """The player lacks the landmark that allows two dice."""
    CANNOT_REROLL = auto()
    """The player has no reroll left in this turn."""
    CANNOT_ADD = auto()
    """The player may not add this much to this roll."""
    UNKNOWN_CARD = auto()
    """The rules have no such card."""
    WRONG_SEAT = auto()
    """The card that is asking does not allow this seat to be chosen."""
    WRONG_CARD = auto()
    """The card that is asking does not allow this kind of card to be chosen."""
    NOT_OWNED = auto()
    """The city has no such card, or no copy that is open or closed as the action says."""
    MUST_CHOOSE = auto()
    """The choice cannot be declined."""
    NOT_ON_OFFER = auto()
    """The market has no copy of the card."""
    ALREADY_OWNED = auto()
    """A city may hold only one copy of the card."""
    NOT_BEHIND = auto()
    """The landmark is only for a player who is alone in having none."""
    TOO_EXPENSIVE = auto()
    """The player has too few coins."""
    CANNOT_INVEST = auto()
    """The player has no card to invest in."""
    NOT_IN_DECK = auto()
    """The deck being drawn from has no copy of the card."""
    NOT_YOUR_TURN = auto()
    """`Game.play` was told of a seat other than the active one."""
    STALE = auto()
    """`Game.play` was told of an old step, or `Game.replay` of one that is not in the past."""
    AMBIGUOUS = auto()
    """The words given to `display.parse` do not mean one action; see `Refusal.candidates`."""


@frozen
class Refusal:
    """Why an action cannot be played, with the facts behind it.

    A field that does not bear on the reason is ``None`` or empty. Equality ignores `detail` and
    `candidates`.

    >>> state, _ = mk.resolve_roll(mk.new_game(2), [6])
    >>> refusal = mk.why_not(state, "build mine")
    >>> refusal.reason is mk.Reason.TOO_EXPENSIVE, refusal.price, refusal.coins
    (True, 6, 2)
    >>> print(refusal)
    Mine costs 6 coins; seat 0 has 2
    """

    reason: Reason
    """The cause, for a program to test."""
    message: str
    """The cause as an English sentence."""
    seat: int | None = None
    """The seat that the refusal is about."""
    card: str | None = None
    """The id of the card that the refusal is about."""
    price: int | None = None
    """The coins that the action costs."""
    coins: int | None = None
    """The coins that the player has."""
    detail: str | None = field(default=None, eq=False, repr=False)
    """A finer cause, for some reasons. Later versions may add more.

    For `Reason.WRONG_PHASE` it is the `Phase` that is due. For `Reason.NOT_AN_ACTION` it is
    ``"die"`` for a number that no die shows, or ``"question"``, ``"negation"`` or ``"talk"`` from
    `display.parse`. For `Reason.AMBIGUOUS` it is ``"trade"`` for both steps of a trade in one
    phrase. For `Reason.WRONG_SEAT` it is ``"left"`` for a seat that has resigned. For
    `Reason.NOT_IN_DECK` it is ``"discarded"`` for a spare purple card. From
    `adjust` it is ``"mid_roll"``, ``"too_few"``, ``"only_one"`` or ``"permanent"``.
    """
    candidates: tuple[str, ...] = field(default=(), eq=False, repr=False)
    """The spellings of the actions that the words given to `display.parse` might mean.

    They are legal, unless the words fit several cards and none of those can be chosen.
    """

    def __str__(self) -> str:
        return self.message


class IllegalActionError(MachiKoroError):
    """An action was refused. Nothing has changed.

    >>> try:
    ...     mk.apply(mk.new_game(2), "roll 2")
    ... except mk.IllegalActionError as error:
    ...     print(error.refusal.reason)
    one_die_only
    """

    refusal: Refusal
    """Why the action was refused. Its message is the error's message."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal
