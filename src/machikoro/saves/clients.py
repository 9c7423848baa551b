"""What a client may see, as plain JSON data."""

import attrs

from machikoro._checks import shown
from machikoro.engine.events import Event, Payment
from machikoro.engine.state import State
from machikoro.errors import MachiKoroError, Refusal
from machikoro.rules.loader.writing import to_data
from machikoro.rules.names import type_name


def to_dict(thing: State | Event | Refusal) -> dict[str, object]:
    """Return a state, an event or a refusal as plain JSON data, with no secret in it.

    ``"type"`` is the class's name in snake case, and the other keys are its attributes.

    Raises:
        MachiKoroError: `thing` is not a state, an event or a refusal.

    >>> mk.to_dict(mk.Rolled(seat=0, dice=(3, 5), card=None))
    {'type': 'rolled', 'seat': 0, 'dice': [3, 5], 'card': None}
    >>> mk.to_dict(mk.new_game(2))["coins"]
    [2, 2]
    """
    if isinstance(thing, State):
        values = _state(thing)
    elif isinstance(thing, Event | Refusal):
        values = attrs.asdict(thing, recurse=False)
        if isinstance(thing, Payment):
            values["forgiven"] = thing.forgiven
    else:
        raise MachiKoroError(f"expected a state, an event or a refusal, not {shown(thing)}")
    return {"type": type_name(thing), **to_data(values)}


def _state(state: State) -> dict[str, object]:
    offered = state.offered
    return {
        **{name: getattr(state, name) for name in _AS_THEY_ARE},
        "rules": state.rules.name,
        "offered": offered and {"card": offered.card, "closed": offered.closed},
        "cities": tuple(
            {
                "establishments": city.establishments,
                "closed": city.closed,
                "landmarks": [card for card in state.rules.landmarks if card in city.landmarks],
                "invested": city.invested,
            }
            for city in state.cities
        ),
    }


_AS_THEY_ARE = (
    *("players", "active", "phase", "coins", "market", "deck", "dice", "total", "dice_to_land"),
    *("asking", "extra_turn", "is_opening", "is_chance", "is_over", "winner"),
)
