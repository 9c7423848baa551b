"""The player that buys from a list."""

import random
import re
from collections.abc import Callable, Iterable
from functools import lru_cache, partial

import attrs

from machikoro._checks import listed, shown, whole
from machikoro._players.simple import greedy
from machikoro.engine import building
from machikoro.engine.actions import END_TURN, Action
from machikoro.engine.indexed import IndexedCard
from machikoro.engine.phases import BUILD, BUILT
from machikoro.engine.state import State, board_of
from machikoro.engine.tables import Tables, per_tables
from machikoro.errors import MachiKoroError


def _wishes(items: Iterable[str | tuple[str, int]]) -> tuple[tuple[str, int], ...]:
    if isinstance(items, str):
        raise MachiKoroError(f"a buy list must be a list; for {shown(items)}, use BuyList.parse")
    wishes = []
    for item in listed(list(items.items()) if isinstance(items, dict) else items, "a buy list"):
        pair = (item, 1) if isinstance(item, str) else listed(item, "an item of a buy list")
        if len(pair) != 2 or not isinstance(pair[0], str):
            raise MachiKoroError(f"expected a card, or a card and a count, not {shown(item)}")
        wishes.append((pair[0], whole(pair[1], f"the count of {pair[0]}", 1, 1_000_000)))
    return tuple(wishes)


@attrs.frozen
class BuyList:
    """A bot that builds cards from a fixed list, in order, up to a count for each.

    It builds the first card on the list that it can build and still has too few copies of.

    An item is a card's id or name, or a pair of that and a count. Starting cards count. Landmarks
    that the list omits come last. Once it has a landmark that pays for idle turns, such as the
    Airport, it builds only landmarks. It never invests, and makes other choices as ``greedy`` does.

    Raises:
        MachiKoroError: An item is malformed, or its count is not from 1 to 1,000,000. A call raises
            this if the rules in play have no card of a listed name.

    >>> import random
    >>> from machikoro.bots import BuyList
    >>> cheese = BuyList([("ranch", 6), "train_station", ("cheese_factory", 3)])
    >>> cheese(mk.resolve_roll(mk.new_game(2), [6]).state, random.Random())
    Build(card='ranch')
    """

    cards: tuple[tuple[str, int], ...] = attrs.field(converter=_wishes)
    """The list, as pairs of a card and the number of copies to own."""
    name: str = "buy list"
    """The bot's name in match results."""

    @classmethod
    def parse(cls, text: str, name: str = "buy list") -> "BuyList":
        """Return the bot for a list such as ``"ranch 6, train_station, cheese_factory 3"``.

        Raises:
            MachiKoroError: `text` is not a string, or a count is out of range.
        """
        if not isinstance(text, str):
            raise MachiKoroError(f"expected the text of a buy list, not {shown(text)}")
        items = [item.strip() for item in text.split(",") if item.strip()]
        counted = [re.fullmatch(r"(.+)\s(-?[0-9]{1,9})", item) for item in items]
        pairs = zip(items, counted, strict=True)
        return cls([(found[1], int(found[2])) if found else item for item, found in pairs], name)

    def __call__(self, state: State, rng: random.Random) -> Action:
        """Choose an action."""
        board = board_of(state)
        wanted = shopping_list(self, board.tables)
        if board.phase is not BUILD:
            return END_TURN if board.phase is BUILT else greedy(state, rng)
        city = board.cities[board.active]
        only_landmarks = any(city[card.index] for card in board.tables.perks.idle_incomes)
        for card, count in wanted:
            wants = city[card.index] < count and (card.is_landmark or not only_landmarks)
            if wants and building.obstacle(board, card) is None:
                return card.build
        return END_TURN


_Wishes = tuple[tuple[IndexedCard, int], ...]


def shopping_list(bot: BuyList, tables: Tables) -> _Wishes:
    """Return a bot's buy list as (card, count) pairs, with every landmark appended."""
    return _list_maker(tables)(bot)


@per_tables
def _list_maker(tables: Tables) -> Callable[[BuyList], _Wishes]:
    return lru_cache(maxsize=64)(partial(_looked_up, tables))


def _looked_up(tables: Tables, bot: BuyList) -> _Wishes:
    wanted = [(tables.by_id[tables.rules.find(name).id], count) for name, count in bot.cards]
    return (*wanted, *((landmark, 1) for landmark in tables.landmarks))
