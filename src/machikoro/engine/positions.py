"""Setting up a game: from the start, or from any position."""

from collections.abc import Iterable, Mapping, Set

from machikoro._checks import by_seat, listed, player_count, shown, whole
from machikoro.engine import turn
from machikoro.engine.board import Board
from machikoro.engine.state import State, board_of
from machikoro.engine.tables import Counts, IndexedCard, Tables, tables_for
from machikoro.errors import MachiKoroError
from machikoro.rules.loader.loading import as_rules
from machikoro.rules.ruleset import Rules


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
    board = Board(tables, (rules.starting_coins,) * players, (tables.starting_city,) * players)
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
    cities: Iterable[Iterable[str]],
    rules: Rules | str = "online",
    active: int = 0,
    *,
    invested: Iterable[int] | None = None,
    market: Mapping[str, int] | None = None,
) -> State:
    """Return a situation in which the active player is about to roll.

    It does not have to be one that play could reach.

    Args:
        coins: Everyone's coins, by seat.
        cities: For each seat, exactly its establishments, as ``"winery"`` or ``"winery:closed"``,
            and its built landmarks. Starting landmarks are built without being listed.
        rules: The rules, or a bundled ruleset's id.
        active: The seat that is about to roll.
        invested: The coins that each seat has invested. By default nobody has invested.
        market: If the market has a deck, the copies on offer, by id. By default there are none,
            and the rest of the supply is the deck. The ``open`` market cannot be set, because it
            offers all that the cities leave of the supply.

    Raises:
        MachiKoroError: A card is unknown or has more copies than exist, a number or seat is out
            of range, a city repeats a card that it may hold only once, or a city has already won.
        RulesError: `rules` is neither a `Rules` nor the id of a bundled ruleset.

    >>> state = mk.position([5, 0], [["mine", "mine", "harbor"], []])
    >>> state.cities[0].establishments, state.market["mine"]
    ({'mine': 2}, 4)
    """
    coins, lists = by_seat(coins, "the coins"), listed(cities, "the cities")
    tables = tables_for(as_rules(rules), player_count(len(coins)))
    _check_length(lists, "the cities", tables)
    owned, closed = zip(*(_city(tables, *city) for city in enumerate(lists)), strict=True)

    board = Board(tables, coins, owned)
    board.closed = closed
    board.active = whole(active, "the active seat", 0, tables.players - 1)
    if invested is not None:
        board.invested = by_seat(invested, "the investment")
        _check_length(board.invested, "the investments", tables)
    _stock(board, market)
    for seat in range(tables.players):
        if board.has_won(seat):
            raise MachiKoroError(f"the city of seat {seat} has already won")
    return State(board)


def check_same_game(state: State, tables: Tables) -> None:
    """Refuse a state of other rules, or for another number of players."""
    if board_of(state).tables.rules != tables.rules or state.players != tables.players:
        raise MachiKoroError(
            f"expected a state of {tables.rules!r} for {tables.players} players, and this one is "
            f"of other rules or players: {state.rules!r} for {state.players}"
        )


def _check_length(values: tuple[object, ...], what: str, tables: Tables) -> None:
    if len(values) != tables.players:
        raise MachiKoroError(
            f"the coins are for {tables.players} seats, but {what} are for {len(values)}"
        )


def _find(tables: Tables, name: object) -> IndexedCard:
    return tables.by_id[tables.rules._names.find(name)]


def _city(tables: Tables, seat: int, names: object) -> tuple[Counts, Counts]:
    owned, closed = list(tables.nothing), list(tables.nothing)
    for name in listed(
        list(names) if isinstance(names, Set) else names, f"the city of seat {seat}"
    ):
        is_closed = isinstance(name, str) and name.endswith(":closed")
        card = _find(tables, str(name).removesuffix(":closed") if is_closed else name)
        if is_closed and card.is_landmark:
            raise MachiKoroError(f"{card.name} is a landmark, so it cannot be closed")
        if card.unique and owned[card.index]:
            raise MachiKoroError(f"seat {seat} can have only one {card.name}")
        owned[card.index] += 1
        closed[card.index] += is_closed
    for card in tables.landmarks:
        owned[card.index] |= tables.starting_city[card.index]
    return tuple(owned), tuple(closed)


def _stock(board: Board, market: object) -> None:
    """Put what the cities leave of the supply on offer, or in the deck."""
    tables = board.tables
    left = [_left_in_supply(board, card) for card in tables.cards]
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


def _left_in_supply(board: Board, card: IndexedCard) -> int:
    if not card.in_market:
        return 0
    tables = board.tables
    supply = tables.supply[card.index]
    exist = supply + tables.starting_city[card.index] * tables.players
    held = sum(city[card.index] for city in board.cities)
    if held > exist:
        raise MachiKoroError(
            f"the cities hold {held} of {card.name}, but the game has only {exist}"
        )
    return min(supply, exist - held)  # Starting cards are extra, and never join the supply.
