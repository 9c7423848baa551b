"""The public view of a game at one moment. It is frozen and hashable, and names cards by id."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, partial, reduce
from operator import attrgetter
from typing import Any, NamedTuple

from attrs import field, frozen

from machikoro._checks import shown
from machikoro._frozen import FrozenMap
from machikoro.engine.actions import Offer
from machikoro.engine.board import Board
from machikoro.engine.events import Event
from machikoro.engine.indexed import IndexedCard
from machikoro.engine.phases import CHANCE, OVER, Phase
from machikoro.engine.tables import Counts, Tables, per_tables, tables_for
from machikoro.errors import MachiKoroError
from machikoro.rules.ruleset import Rules

_new_object, _new_tuple = object.__new__, tuple.__new__
_FIELDS = (*Board.FIELDS, "resigned")
_fields = attrgetter(*_FIELDS)


@frozen
class City:
    """What one player has built.

    >>> mk.new_game(2).cities[0].establishments
    {'wheat_field': 1, 'bakery': 1}
    """

    establishments: Mapping[str, int]
    """The number of copies of each establishment, closed ones included, by id in ruleset order."""
    closed: Mapping[str, int]
    """The number of closed (under renovation) copies of each establishment, by id."""
    landmarks: frozenset[str]
    """The ids of the city's built landmarks, starting ones included."""
    invested: int
    """The coins that the city's owner has invested in cards such as the Tech Startup."""
    rules: Rules = field(eq=False, repr=False)
    """The rules that define the city's cards."""

    def _repr_svg_(self) -> str:
        from machikoro import display  # Imported only when a notebook draws this.

        return str(display.svg(self))


class State:
    """A game at one moment. Get one from `new_game`, `position` or `apply`.

    It is frozen and holds no history, so it can be a dict key and be shared between threads.

    >>> state = mk.new_game(3)
    >>> state.coins, state.active, state.phase is mk.Phase.ROLL, state.market["mine"]
    ((2, 2, 2), 0, True, 6)

    Its ``repr`` shows all of it. That is the call of `position` that makes it, if there is one:

    >>> state = mk.position([3, 0], [["cafe", "cafe"], []])
    >>> state
    mk.position(coins=[3, 0], cities=[{'cafe': 2}, {}])
    >>> mk.resolve_roll(state, [4]).state
    <State coins=[3, 0], cities=[{'cafe': 2}, {}], phase='build', dice=(4,), total=4>
    """

    __slots__ = ("_board",)

    def __init__(self, board: Board) -> None:
        self._board = board

    @property
    def rules(self) -> Rules:
        """The rules being played."""
        return self._board.tables.rules

    @property
    def players(self) -> int:
        """How many seats there are, those that have resigned included."""
        return self._board.tables.players

    @property
    def coins(self) -> tuple[int, ...]:
        """Everyone's coins, by seat."""
        return self._board.coins

    @property
    def cities(self) -> tuple[City, ...]:
        """Everyone's city, by seat."""
        board = self._board
        return tuple(map(_city_maker(board.tables), board.cities, board.closed, board.invested))

    @property
    def market(self) -> Mapping[str, int]:
        """The number of copies of each card that are available to buy, by card id."""
        return by_id(self._board.tables.cards, self._board.market)

    @property
    def deck(self) -> Mapping[str, int]:
        """The number of copies of each card in the deck, by id. The draw order is not stored."""
        return by_id(self._board.tables.cards, self._board.deck)

    @property
    def active(self) -> int:
        """The seat whose turn it is. Every decision is this seat's."""
        return self._board.active

    @property
    def phase(self) -> Phase:
        """What the game is waiting for."""
        return self._board.phase

    @property
    def dice(self) -> tuple[int, ...]:
        """The dice rolled this turn, sorted. Empty before the roll and once the game is over."""
        return self._board.dice

    @property
    def total(self) -> int | None:
        """The sum of `dice` and anything added to it, or ``None`` until they have landed."""
        return self._board.total or None

    @property
    def asking(self) -> str | None:
        """The id of the card that is waiting for a choice or for extra dice, if one is."""
        board = self._board
        return board.tables.cards[board.tasks[-1].card].id if board.tasks else None

    @property
    def offered(self) -> Offer | None:
        """The card that the player has offered in a trade still in progress, or ``None``."""
        if self._board.offered is None:
            return None
        card, closed = self._board.offered
        return Offer(self._board.tables.cards[card].id, closed)

    @property
    def dice_to_land(self) -> int:
        """How many dice are being thrown and have no result yet, or 0."""
        return self._board.dice_to_land()

    @property
    def extra_turn(self) -> bool:
        """Whether the active player has earned another turn. Read it once income is over."""
        return self._board.again

    @property
    def is_opening(self) -> bool:
        """Whether this is one of the opening turns, which have no roll."""
        return self._board.opening > 0

    @property
    def is_chance(self) -> bool:
        """Whether dice or a draw come next, rather than a decision."""
        return self._board.phase in CHANCE

    @property
    def is_over(self) -> bool:
        """Whether somebody has won."""
        return self._board.phase is OVER

    @property
    def winner(self) -> int | None:
        """The seat that has won, or ``None``."""
        return self._board.active if self._board.phase is OVER else None

    @property
    def resigned(self) -> tuple[int, ...]:
        """The seats that have left the game, in the order in which they left; see `resign`."""
        return self._board.resigned

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, State):
            return NotImplemented
        return _fields(self._board) == _fields(other._board) and self.rules == other.rules

    def __hash__(self) -> int:
        return hash(_fields(self._board))

    def __repr__(self) -> str:
        from machikoro.engine.printing import state_repr  # Avoids a circular import.

        return state_repr(self)

    def _repr_svg_(self) -> str:
        from machikoro import display  # Imported only when a notebook draws this.

        return str(display.svg(self))

    def __reduce__(self) -> tuple[object, ...]:
        return restore, (self.rules, dict(zip(_FIELDS, _fields(self._board), strict=True)))

    def __copy__(self) -> "State":
        return self

    def __deepcopy__(self, memo: object) -> "State":
        return self


class Transition(NamedTuple):
    """What an action leads to. It unpacks as ``state, events``."""

    state: State
    """The state afterward."""
    events: tuple[Event, ...]
    """What happened, in order."""


def by_id(cards: Iterable[IndexedCard], counts: Counts) -> Mapping[str, int]:
    """Return the counts of some cards by id, leaving out zeros."""
    return FrozenMap((card.id, counts[card.index]) for card in cards if counts[card.index])


@per_tables
def _city_maker(tables: Tables) -> Callable[[Counts, Counts, int], City]:
    return lru_cache(maxsize=256)(partial(_city, tables))


def _city(tables: Tables, cards: Counts, closed: Counts, invested: int) -> City:
    return City(
        by_id(tables.establishments, cards),
        by_id(tables.establishments, closed),
        frozenset(by_id(tables.landmarks, cards)),
        invested,
        tables.rules,
    )


def board_of(state: object) -> Board:
    """Return the board inside a ``state`` argument. It must not be changed."""
    if not isinstance(state, State):
        raise MachiKoroError(f"expected a State, not {shown(state)}{state_advice(state)}")
    return state._board


def state_advice(thing: object) -> str:
    """Return a hint for someone who passed a game or a transition in place of its state."""
    is_game = hasattr(thing, "play") and isinstance(getattr(thing, "state", None), State)
    return "; pass its .state" if is_game or isinstance(thing, Transition) else ""


def seal(board: Board) -> Transition:
    """Wrap a board and its events in a `Transition`. The board must not be changed again."""
    # Skipping the two constructors makes a game 10% faster.
    state = _new_object(State)
    state._board = board
    transition = _new_tuple(Transition, (state, tuple(board.events)))
    del board.events
    return transition


def restore(rules: Rules, fields: Mapping[str, Any]) -> State:
    """Rebuild a state from the values of `Board.FIELDS`, without validating them."""
    tables = tables_for(rules, len(fields["coins"]))
    tables = reduce(Tables.without, fields.get("resigned", ()), tables)
    board = Board(tables, fields["coins"], fields["cities"])
    for name in Board.FIELDS:
        setattr(board, name, fields[name])
    board.survey_market()
    return State(board)
