"""From a client's data back to a state. Nothing in the data is trusted."""

from collections.abc import Mapping

from attrs import evolve

from machikoro._checks import MAX_PLAYERS, MIN_PLAYERS, as_integer, shown
from machikoro._located import Located
from machikoro.engine.board import Board
from machikoro.engine.phases import Phase
from machikoro.engine.state import State
from machikoro.engine.tables import Counts, Tables, tables_for
from machikoro.errors import MachiKoroError
from machikoro.rules.loader.loading import as_rules
from machikoro.rules.ruleset import Rules
from machikoro.saves import invariants, snapshots
from machikoro.saves.clients.writing import OF_THE_BOARD, OF_THE_STATE, to_dict

# More than any game reaches, but small enough to fit a float and for Python to print.
_MAX_COINS = 10**100

_KEYS = ("type", "rules", "cities", "tasks", "offered", "resolved", *OF_THE_STATE, *OF_THE_BOARD)
# Each redundant key, with the keys that it is computed from.
_FOLLOWS_FROM = {
    "dice_to_land": "phase",
    "total": "dice",
    "asking": "tasks",
    "is_opening": "opening",
    "is_chance": "phase",
    "is_over": "phase",
    "winner": "phase and active",
}


def from_dict(data: Mapping[str, object], rules: Rules | str) -> State:
    """Return the state that `to_dict` gave this data for, even in the middle of a choice.

    The data may come from anyone: whatever is accepted can be played on. That does not make it
    honest, as a client can still give itself coins.

    Args:
        data: All the keys of a state, and no others.
        rules: The rules that the state was played with, or a bundled ruleset's id. The data holds
            only their name, which must match.

    Raises:
        MachiKoroError: A key is missing, unknown or malformed, keys contradict each other or the
            rules, or a seat has over ``10**100`` coins. The message names the keys.
        RulesError: `rules` is neither a `Rules` nor the id of a bundled ruleset.

    >>> data = mk.to_dict(mk.new_game(2))
    >>> mk.from_dict(data, "online") == mk.new_game(2)
    True
    >>> mk.from_dict({**data, "winner": 1}, "online")
    Traceback (most recent call last):
    machikoro.errors.MachiKoroError: bad state: winner: expected None, given phase and active, not 1
    """
    rules = as_rules(rules)
    if not isinstance(data, Mapping):
        advice = "; read JSON with json.loads first" if isinstance(data, str | bytes) else ""
        raise MachiKoroError(f"expected the dict of a state, not {shown(data)}{advice}")
    return _read(Located(data, "bad state"), rules)


def _read(root: Located, rules: Rules) -> State:
    _agree(root.table().get("type", root.child("type")), "state")
    given = root.record(_KEYS)
    _agree(given["rules"], rules.name, "these rules")
    for key in ("resigned", "dice", "tasks"):
        _list(given[key])
    if given["resolved"].value is not None:
        given["resolved"].record(("seat", "card"))["seat"].whole(0, MAX_PLAYERS - 1)

    tables = tables_for(rules, given["players"].whole(MIN_PLAYERS, MAX_PLAYERS))
    board = _seats(given, snapshots.read_resigned(given["resigned"], tables))
    thrown = given["phase"].member(Phase) is Phase.DICE
    as_saved = given | {
        "again": given["extra_turn"],
        "throwing": given["dice_to_land"] if thrown else root.child("dice_to_land", 0),
        "total": root.child("total", 0) if given["total"].value is None else given["total"],
        "closed": root.child("closed"),
    }
    state = snapshots.finish(board, as_saved)
    snapshots.check(invariants.consistency_checks(board), as_saved)

    written = to_dict(state)
    for key, source in _FOLLOWS_FROM.items():
        _agree(given[key], written[key], source)
    return state


def _seats(given: Mapping[str, Located], tables: Tables) -> Board:
    """Build a `Board` from the ``coins`` and ``cities`` keys of a client's data."""
    for key in ("coins", "cities"):
        if len(_list(given[key])) != tables.players:
            given[key].expected(f"one entry for each of the {tables.players} players")
    cities = [_city(city) for city in _list(given["cities"])]
    coins = tuple(_coins(item) for item in _list(given["coins"]))
    board = Board(tables, coins, tuple(_cards(city, tables) for city in cities))
    board.closed = tuple(snapshots.read_counts(city["closed"], tables) for city in cities)
    board.invested = tuple(_coins(city["invested"]) for city in cities)
    return board


def _city(located: Located) -> Mapping[str, Located]:
    """Read a city's fields from client data. ``type`` is optional, being new in 1.1.0."""
    keys = ("establishments", "closed", "landmarks", "invested")
    if "type" not in located.table():
        return located.record(keys)
    _agree(located.table()["type"], "city")
    return located.record(("type", *keys))


def _cards(city: Mapping[str, Located], tables: Tables) -> Counts:
    city["establishments"].table(tables.rules.establishments)
    counts = [*snapshots.read_counts(city["establishments"], tables)]
    for item in _list(city["landmarks"]):
        index = tables.by_id[item.word(tables.rules.landmarks)].index
        if counts[index]:
            item.expected("each landmark once")
        counts[index] = 1
    return tuple(counts)


def _coins(located: Located) -> int:
    number = as_integer(located.value)
    if number is None or not 0 <= number <= _MAX_COINS:
        located.expected("a whole number from 0 to 10**100")
    return number


def _list(located: Located) -> list[Located]:
    """Read a list. Unlike in a rules file, a single value is an error."""
    if not isinstance(located.value, list | tuple):
        located.expected("a list")
    return [evolve(item, key=f"{item.key}[{n}]") for n, item in enumerate(located.items())]


def _agree(located: Located, value: object, source: str = "") -> None:
    """Raise an error unless the value and its type are as expected. ``True`` is not 1."""
    if type(located.value) is not type(value) or located.value != value:
        located.expected(shown(value) + (source and f", given {source}"))
