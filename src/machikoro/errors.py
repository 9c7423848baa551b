"""Everything that the library raises."""

from enum import StrEnum, auto

from attrs import frozen


class MachiKoroError(Exception):
    """The base of every error raised here, and the error for any bad argument."""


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
    """Another number of dice is to be thrown."""
    ONE_DIE_ONLY = auto()
    """The player lacks the landmark that allows two dice."""
    CANNOT_REROLL = auto()
    """The player has no reroll left in this turn."""
    CANNOT_ADD = auto()
    """The player may not add this much to this roll."""
    UNKNOWN_CARD = auto()
    """The rules have no such card."""
    WRONG_SEAT = auto()
    """That seat cannot be chosen."""
    WRONG_CARD = auto()
    """That kind of card cannot be chosen."""
    NOT_OWNED = auto()
    """The city has no such card."""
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
    """The player has nothing to invest in."""
    NOT_IN_DECK = auto()
    """The deck being drawn from has no copy of the card."""
    NOT_YOUR_TURN = auto()
    """Another seat is to act."""
    STALE = auto()
    """The game has moved on since the player saw it."""


@frozen
class Refusal:
    """Why an action cannot be played, with the figures behind it.

    A figure that does not bear on the reason is ``None``.

    >>> state, _ = mk.resolve_roll(mk.new_game(2), [6])
    >>> refusal = mk.why_not(state, "build mine")
    >>> refusal.reason is mk.Reason.TOO_EXPENSIVE, refusal.price, refusal.coins
    (True, 6, 2)
    >>> print(refusal)
    Mine costs 6 coins; seat 0 has 2
    """

    reason: Reason
    """The cause."""
    message: str
    """The cause as an English sentence."""
    seat: int | None = None
    """The seat that the refusal is about."""
    card: str | None = None
    """The id of the card that it is about."""
    price: int | None = None
    """What the action costs."""
    coins: int | None = None
    """What the player has."""

    def __str__(self) -> str:
        return self.message


class IllegalActionError(MachiKoroError):
    """An action was refused. Nothing has changed."""

    refusal: Refusal
    """Why it was refused."""

    def __init__(self, refusal: Refusal) -> None:
        super().__init__(refusal)
        self.refusal = refusal
