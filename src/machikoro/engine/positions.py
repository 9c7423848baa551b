"""Setting up a game: from the start, or from any position."""

from collections.abc import Iterable, Mapping, Set
from typing import NamedTuple

from machikoro._checks import by_seat, listed, player_count, shown, whole
from machikoro.engine import turn
from machikoro.engine.board import Board
from machikoro.engine.indexed import IndexedCard
from machikoro.engine.phases import BUILD, ROLL, Phase
from machikoro.engine.state import City, State, board_of
from machikoro.engine.tables import Counts, Tables, tables_for
from machikoro.errors import MachiKoroError
from machikoro.rules.loader.loading import as_rules, before_spare_purples
from machikoro.rules.loader.writing import differing_keys
from machikoro.rules.ruleset import Rules, names_of


class Stack(NamedTuple):
    """Some copies of one card, all open or all closed."""

    card: IndexedCard
    closed: bool
    copies: int


def new_game(players: int, rules: Rules | str = "online") -> State:
    """Return the state at the start of a game.

    If the market has a deck, the game starts with chance's ``draw`` actions, which fill it.

    Args:
        players: How many players there are, from 2 to 5.
        rules: The rules, or a bundled ruleset's id.

    Raises:
        MachiKoroError: The number of players is out of range.
        RulesError: `rules` is neither a `Rules` nor the id of a bundled ruleset.

    >>> mk.new_game(4).coins
    (2, 2, 2, 2)
    >>> mk.new_game(4, "harbor").is_chance
    True
    """
    rules, players = as_rules(rules), player_count(players)
    tables = tables_for(rules, players)
    bonus = rules.seat_bonus or (0,)
    coins = tuple(rules.starting_coins + more for more in (*bonus, *bonus[-1:] * players)[:players])
    board = Board(tables, coins, (tables.starting_city,) * players)
    if tables.rows:
        board.deck = tables.supply
    else:
        board.market = tables.supply
    board.survey_market()
    board.opening = rules.opening_rounds * players
    turn.begin(board)
    return State(board)


def position(
    coins: Iterable[int],
    cities: Iterable[Iterable[str] | Mapping[str, int] | City],
    rules: Rules | str = "online",
    active: int = 0,
    *,
    invested: Iterable[int] | None = None,
    market: Mapping[str, int] | None = None,
    refill: bool = False,
    phase: Phase | str = "roll",
) -> State:
    """Return a situation in which the active player is about to roll, or to build.

    It does not have to be one that play could reach. Every seat is in the game: a resignation is
    not carried over with the coins and cities of another state, so call `resign` again.

    Args:
        coins: Everyone's coins, by seat.
        cities: For each seat, exactly its establishments, as ``"winery"`` or ``"winery:closed"``,
            and its built landmarks. Starting landmarks are built without being listed. A city is
            a list, a mapping such as ``{"ranch": 3}``, or a `City` from another state.
        rules: The rules, or a bundled ruleset's id.
        active: The seat whose turn it is.
        invested: The coins that each seat has invested. By default nobody has invested,
            except as a `City` says.
        market: If the market has a deck, the copies on offer, by id. By default there are none,
            and the rest of the supply is the deck. The ``open`` market cannot be set, because it
            offers all that the cities leave of the supply.
        refill: Whether the turn starts by refilling the market from its deck. The state then waits
            for chance's draws, which `Game.from_state` deals. Without this, the first player can
            buy only what `market` offers.
        phase: ``"roll"``, or ``"build"`` if the player has rolled. Then `coins` already holds the
            income and any free coin, and the state shows no dice.

    Raises:
        MachiKoroError: A card is unknown or has more copies than exist, a number or seat is out
            of range, a city repeats a card that it may hold only once, or a city has already won.
        RulesError: `rules` is neither a `Rules` nor the id of a bundled ruleset.

    >>> state = mk.position([5, 0], [["mine", "mine", "harbor"], []])
    >>> state.cities[0].establishments, state.market["mine"]
    ({'mine': 2}, 4)
    >>> dealt = mk.position([5, 0], [{"mine": 2}, {}], "harbor", refill=True)
    >>> len(mk.Game.from_state(dealt).state.market)
    10
    """
    coins, lists = by_seat(coins, "the coins"), listed(cities, "the cities")
    tables = tables_for(as_rules(rules), player_count(len(coins)))
    _check_length(lists, "the cities", tables)
    owned, closed = zip(*(_city(tables, *city) for city in enumerate(lists)), strict=True)

    board = Board(tables, coins, owned)
    board.closed = closed
    board.active = whole(active, "the active seat", 0, tables.players - 1)
    board.invested = tuple(city.invested if isinstance(city, City) else 0 for city in lists)
    if invested is not None:
        board.invested = by_seat(invested, "the investment")
        _check_length(board.invested, "the investments", tables)
    _stock(board, market)
    for seat in range(tables.players):
        if board.has_won(seat):
            raise MachiKoroError(f"the city of seat {seat} has already won")
    if not isinstance(refill, bool):
        raise MachiKoroError(f"refill must be True or False, not {shown(refill)}")
    if not isinstance(phase, str) or phase not in (ROLL, BUILD):
        raise MachiKoroError(f"the phase must be 'roll' or 'build', not {shown(phase)}")
    if refill and phase == BUILD:
        raise MachiKoroError("a refill comes before the roll; at the build step, give the market")
    board.phase = Phase(phase)
    if refill:
        turn.begin(board)
    return State(board)


def checked_start(start: State | None, rules: Rules | str, players: int) -> State:
    """Check that `start` fits the rules and player count, and return it. ``None`` is a new game."""
    if start is None:
        return new_game(players, rules)
    check_same_game(start, tables_for(as_rules(rules), player_count(players)))
    return start


def check_same_game(state: State, tables: Tables) -> None:
    """Refuse a state of other rules, or for another number of players.

    A state that an earlier release saved under the same edition's id is accepted.
    """
    own = board_of(state).tables.rules
    if own != tables.rules and own != before_spare_purples(tables.rules):
        options = ", ".join(differing_keys(tables.rules, own))
        raise MachiKoroError(
            f"expected a state of {tables.rules!r}, and this one is of other rules, {own!r}, which "
            f"differ in {options}; give the state's own rules"
        )
    if state.players != tables.players:
        raise MachiKoroError(
            f"expected a state for {tables.players} players, and this one is for {state.players}"
        )


def _check_length(values: tuple[object, ...], what: str, tables: Tables) -> None:
    if len(values) != tables.players:
        raise MachiKoroError(
            f"the coins are for {tables.players} seats, but {what} are for {len(values)}"
        )


def _find(tables: Tables, name: object) -> IndexedCard:
    return tables.by_id[names_of(tables.rules).find(name)]


def read_stacks(tables: Tables, cards: object, what: str) -> list[Stack]:
    """Read a list of cards, or a mapping from cards to copies. A name may end in ``:closed``."""
    if isinstance(cards, Mapping):
        pairs = list(cards.items())
    else:
        pairs = [(name, 1) for name in listed([*cards] if isinstance(cards, Set) else cards, what)]
    stacks = []
    for name, copies in pairs:
        closed = isinstance(name, str) and name.endswith(":closed")
        card = _find(tables, name.removesuffix(":closed") if closed else name)
        if closed and card.is_landmark:
            raise MachiKoroError(f"{card.name} is a landmark, so it cannot be closed")
        if count := whole(copies, f"the copies of {card.name} in {what}"):
            stacks.append(Stack(card, closed, count))
    return stacks


def _city(tables: Tables, seat: int, cards: object) -> tuple[Counts, Counts]:
    if isinstance(cards, City):
        cards = {
            **{card: n - cards.closed.get(card, 0) for card, n in cards.establishments.items()},
            **{f"{card}:closed": copies for card, copies in cards.closed.items()},
            **dict.fromkeys(cards.landmarks, 1),
        }
    owned, closed = list(tables.nothing), list(tables.nothing)
    for card, is_closed, copies in read_stacks(tables, cards, f"the city of seat {seat}"):
        owned[card.index] += copies
        closed[card.index] += copies * is_closed
        if card.unique and owned[card.index] > 1:
            raise MachiKoroError(f"seat {seat} can have only one {card.name}")
    for card in tables.landmarks:
        owned[card.index] |= tables.starting_city[card.index]
    return tuple(owned), tuple(closed)


def _stock(board: Board, market: object) -> None:
    """Put the copies that no city holds into the market or the deck, as `market` specifies."""
    tables = board.tables
    left = [board.left_in_supply(card) for card in tables.cards]
    for card, copies in zip(tables.cards, left, strict=True):
        if copies < 0:
            held = sum(city[card.index] for city in board.cities)
            raise MachiKoroError(
                f"the cities hold {shown(held)} of {card.name}, "
                f"but the game has only {held + copies}"
            )
    if not tables.rows:
        if market is not None:
            raise MachiKoroError("an open market offers the whole supply, so it cannot be set")
        board.market = tuple(left)
        return

    if not isinstance(market, Mapping | None):
        raise MachiKoroError(f"the market must map cards to copies, not {shown(market)}")
    offered = list(tables.nothing)
    for name, copies in (market or {}).items():
        card = _find(tables, name)
        count = whole(copies, f"the copies of {card.name} on offer", 0, left[card.index])
        offered[card.index] += count
        left[card.index] -= count
    board.market, board.deck = tuple(offered), tuple(left)
    board.survey_market()
