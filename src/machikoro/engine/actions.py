"""Actions: the players' moves and chance outcomes, as frozen values with a string form."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import ClassVar, NoReturn

from attrs import astuple, field, fields_dict, frozen

from machikoro._checks import MAX_PLAYERS, hint, listed, shown, whole
from machikoro.errors import IllegalActionError, MachiKoroError, Reason, Refusal


def _not_an_action(problem: str, detail: str | None = None) -> NoReturn:
    raise IllegalActionError(Refusal(Reason.NOT_AN_ACTION, problem, detail=detail)) from None


def _number(value: object, what: str, low: int, high: int, detail: str | None = None) -> int:
    try:
        return whole(value, what, low, high)
    except MachiKoroError as error:
        _not_an_action(str(error), detail)


def _count(count: int) -> int:
    return _number(count, "the number of dice", 1, 2)


def _seat(seat: int) -> int:
    return _number(seat, "a seat", 0, MAX_PLAYERS - 1)


def _amount(amount: int) -> int:
    return _number(amount, "the amount to add", 1, 99)


def _faces(faces: Iterable[int]) -> tuple[int, ...]:
    thrown = listed(faces, "the dice")
    _count(len(thrown))
    return tuple(sorted(_number(face, "a die", 1, 6, "die") for face in thrown))


def _card(card: str) -> str:
    # Any one word passes, so that the rules in play can suggest the id that was meant.
    if not isinstance(card, str) or not re.fullmatch(r"[^\s:]{1,100}", card.lower()):
        _not_an_action(f"expected a card's id, not {shown(card)}")
    return card.lower()


def _closed(closed: bool) -> bool:
    if not isinstance(closed, bool):
        _not_an_action(f"closed must be True or False, not {shown(closed)}")
    return closed


@frozen
class Action:
    """The base of every action. ``str(action)`` is its string form, which `parse_action` reads.

    Raises:
        IllegalActionError: A field has a value that no game allows, such as a die of 7.

    >>> match mk.parse_action("build cafe"):
    ...     case mk.Build(card):
    ...         print(card)
    cafe
    """

    verb: ClassVar[str]
    """The first word of ``str(action)``, such as ``"build"``."""

    def __str__(self) -> str:
        words = [str(value) for value in astuple(self) if not isinstance(value, bool)]
        return " ".join([self.verb, *words]) + (":closed" if getattr(self, "closed", 0) else "")


@frozen
class Roll(Action):
    """``roll 1``, ``roll 2``: the player chooses how many dice to throw."""

    verb = "roll"
    count: int = field(converter=_count)
    """How many dice to throw, 1 or 2."""


@frozen
class Dice(Action):
    """``dice 4``, ``dice 3 5``: chance decides how the dice land."""

    verb = "dice"
    faces: tuple[int, ...] = field(converter=_faces)
    """The number on each die, from lowest to highest."""

    def __str__(self) -> str:
        return " ".join([self.verb, *map(str, self.faces)])


@frozen
class Keep(Action):
    """``keep``: the player accepts a roll that they could have rerolled or raised."""

    verb = "keep"


@frozen
class Reroll(Action):
    """``reroll 1``, ``reroll 2``: the player voids the roll and throws again."""

    verb = "reroll"
    count: int = field(converter=_count)
    """How many dice to throw, 1 or 2."""


@frozen
class Add(Action):
    """``add 2``: the player raises the total of the roll, and accepts it."""

    verb = "add"
    amount: int = field(converter=_amount)
    """The number to add, which one of the player's landmarks must allow."""


@frozen
class Take(Action):
    """``take 1``: the player chooses which opponent pays, as for the TV Station."""

    verb = "take"
    seat: int = field(converter=_seat)
    """The seat of the opponent who pays."""


@frozen
class Offer(Action):
    """``offer ranch``, ``offer winery:closed``: the player chooses a card to trade away."""

    verb = "offer"
    card: str = field(converter=_card)
    """The id of an establishment in the player's city."""
    closed: bool = field(default=False, converter=_closed)
    """Whether the card is a closed (under renovation) copy. It stays closed in its new city."""


@frozen
class Swap(Action):
    """``swap 1 mine``: the player chooses an opponent's card to get for the one offered."""

    verb = "swap"
    seat: int = field(converter=_seat)
    """The seat of the opponent to trade with."""
    card: str = field(converter=_card)
    """The id of an establishment in that opponent's city."""
    closed: bool = field(default=False, converter=_closed)
    """Whether the card is a closed (under renovation) copy. It stays closed in its new city."""


@frozen
class Give(Action):
    """``give 1 ranch``: the player gives a card to an opponent, as for the Moving Company."""

    verb = "give"
    seat: int = field(converter=_seat)
    """The seat of the opponent who gets the card."""
    card: str = field(converter=_card)
    """The id of an establishment in the player's city."""
    closed: bool = field(default=False, converter=_closed)
    """Whether the card is a closed (under renovation) copy. It stays closed in its new city."""


@frozen
class Demolish(Action):
    """``demolish harbor``: the player chooses which of their landmarks to lose."""

    verb = "demolish"
    card: str = field(converter=_card)
    """The id of a landmark that the player has built."""


@frozen
class Renovate(Action):
    """``renovate cafe``: the player chooses the establishment that closes in every city."""

    verb = "renovate"
    card: str = field(converter=_card)
    """The id of an establishment that is not purple. Nobody has to own it."""


@frozen
class Exhibit(Action):
    """``exhibit mine``: the player chooses which of their cards to activate."""

    verb = "exhibit"
    card: str = field(converter=_card)
    """The id of a blue or green establishment in the player's city."""


@frozen
class Skip(Action):
    """``skip``: the player declines to trade or to exhibit."""

    verb = "skip"


@frozen
class Build(Action):
    """``build cafe``: the player buys an establishment or a landmark."""

    verb = "build"
    card: str = field(converter=_card)
    """The id of the card to buy."""


@frozen
class Invest(Action):
    """``invest``: the player puts 1 coin into a card such as the Tech Startup."""

    verb = "invest"


@frozen
class End(Action):
    """``end``: the player ends the turn, whether or not they have built."""

    verb = "end"


@frozen
class Draw(Action):
    """``draw cafe``: chance decides which card joins the market from the deck."""

    verb = "draw"
    card: str = field(converter=_card)
    """The id of the card that is drawn."""


_BY_VERB: dict[str, type[Action]] = {
    kind.verb: kind
    for kind in (
        *(Roll, Dice, Keep, Reroll, Add),
        *(Take, Offer, Swap, Give, Demolish, Renovate, Exhibit, Skip),
        *(Build, Invest, End, Draw),
    )
}
_MAX_LENGTH = 200


def parse_action(text: str) -> Action:
    """Parse an action such as ``"build cafe"``. Letter case and extra spaces do not matter.

    This checks the form alone; `why_not` says whether a state allows the action.

    Raises:
        IllegalActionError: No game has such an action.

    >>> mk.parse_action("dice 5 3")
    Dice(faces=(3, 5))
    >>> str(mk.parse_action("Give 1 winery:closed"))
    'give 1 winery:closed'
    """
    if not isinstance(text, str) or len(text) > _MAX_LENGTH or not text.strip():
        _not_an_action(f"expected an action such as 'roll 1', not {shown(text)}")
    return _parse(text)


@lru_cache(maxsize=4096)
def _parse(text: str) -> Action:
    verb, *words = text.lower().split()
    kind = _BY_VERB.get(verb)
    if kind is None:
        _not_an_action(f"unknown action {shown(verb)}{hint(verb, list(_BY_VERB))}")
    if kind is Dice:
        return Dice(map(_integer, words))

    names = [name for name in fields_dict(kind) if name != "closed"]
    if len(words) != len(names):
        form = " ".join([verb, *(f"<{name}>" for name in names)])
        _not_an_action(f"expected '{form}', not {shown(text)}")
    values: dict[str, object] = {
        name: word if name == "card" else _integer(word)
        for name, word in zip(names, words, strict=True)
    }
    if "closed" in fields_dict(kind) and words[-1].endswith(":closed"):
        values.update(card=words[-1].removesuffix(":closed"), closed=True)
    return kind(**values)


def _integer(word: str) -> int:
    if not re.fullmatch(r"-?[0-9]+", word):
        _not_an_action(f"expected a whole number, not {shown(word)}")
    return int(word)


# One object each for the actions that no ruleset changes.
ROLLS = (Roll(1), Roll(2))
REROLLS = (Reroll(1), Reroll(2))
KEEP_ROLL, SKIP, INVEST_COIN, END_TURN = Keep(), Skip(), Invest(), End()
