"""The library's main exceptions, and the reasons for refusing an action."""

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
    """The input is not a valid action in any game, such as ``"jump"`` or a die of 7."""
    GAME_OVER = auto()
    """Somebody has won."""
    WRONG_PHASE = auto()
    """The action belongs to another step of the turn."""
    WRONG_DICE = auto()
    """The action gives the wrong number of dice for the current throw."""
    ONE_DIE_ONLY = auto()
    """The player lacks the landmark that allows two dice."""
    CANNOT_REROLL = auto()
    """The player has no reroll left in this turn."""
    CANNOT_ADD = auto()
    """The player may not add this amount to the dice total, as the Harbor would allow."""
    UNKNOWN_CARD = auto()
    """The rules have no such card."""
    WRONG_SEAT = auto()
    """The chosen seat is not a valid target for the card being resolved, or has resigned."""
    WRONG_CARD = auto()
    """The chosen card is not a valid target for the card being resolved, or cannot be removed."""
    NOT_OWNED = auto()
    """The city has no such card, or no copy that is open or closed as the action says."""
    MUST_CHOOSE = auto()
    """The card being resolved requires a choice, so the player cannot skip it."""
    NOT_ON_OFFER = auto()
    """The market has no copy of the card."""
    ALREADY_OWNED = auto()
    """A city may hold only one copy of the card."""
    NOT_BEHIND = auto()
    """This catch-up landmark may be built only by the one player who has no landmarks."""
    TOO_EXPENSIVE = auto()
    """The player has too few coins."""
    CANNOT_INVEST = auto()
    """The player has no card to invest in."""
    NOT_IN_DECK = auto()
    """The deck being drawn from has no copy of the card."""
    NOT_YOUR_TURN = auto()
    """The ``seat`` passed to `Game.play` is not the active seat."""
    STALE = auto()
    """The step passed to `Game.play` is out of date, or the one for `Game.replay` is unknown."""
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
    """Why the action was refused, as an enum member that a program can test."""
    message: str
    """Why the action was refused, as an English sentence."""
    seat: int | None = None
    """The seat that the refusal is about."""
    card: str | None = None
    """The id of the card that the refusal is about."""
    price: int | None = None
    """The coins that the action costs."""
    coins: int | None = None
    """The coins that the player has."""
    detail: str | None = field(default=None, eq=False, repr=False)
    """A code that narrows down the reason for some refusals. Later versions may add codes.

    For `Reason.WRONG_PHASE` it is the `Phase` that is due. For `Reason.NOT_AN_ACTION` it is
    ``"die"`` for a number that no die shows, or ``"question"``, ``"negation"`` or ``"talk"`` from
    `display.parse`. For `Reason.AMBIGUOUS` it is ``"trade"`` for both steps of a trade in one
    phrase. For `Reason.WRONG_SEAT` it is ``"left"`` for a seat that has resigned. For
    `Reason.NOT_IN_DECK` it is ``"discarded"`` for a spare purple card. From
    `adjust` it is ``"mid_roll"``, ``"too_few"``, ``"only_one"`` or ``"permanent"``.
    """
    candidates: tuple[str, ...] = field(default=(), eq=False, repr=False)
    """The string forms of the actions that the words given to `display.parse` might mean.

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
