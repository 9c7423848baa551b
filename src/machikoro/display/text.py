"""The public text functions, which dispatch on the type of the value to describe."""

from collections.abc import Iterator, Sequence

import attrs

from machikoro._checks import MAX_PLAYERS, shown, whole
from machikoro._findings import Advice, Mistake, Review, Rollout
from machikoro.display import activations, cards, findings
from machikoro.display.language import Language
from machikoro.display.refusals import refusal_line
from machikoro.display.states import city_lines, state_lines, waiting_for
from machikoro.display.steps import action_label, event_line
from machikoro.display.voice import Voice
from machikoro.engine import actions, events
from machikoro.engine.debts import Settlement
from machikoro.engine.explaining import Activation
from machikoro.engine.host.steps import Adjust, Resign
from machikoro.engine.play import as_action
from machikoro.engine.state import City, State, Transition, board_of, state_advice
from machikoro.errors import MachiKoroError, Refusal
from machikoro.rules.cards import Card, Establishment, Landmark
from machikoro.rules.enums import Color
from machikoro.rules.loader.loading import as_rules
from machikoro.rules.ruleset import Rules


def describe(
    thing: Transition
    | Settlement
    | events.Event
    | Card
    | Refusal
    | State
    | City
    | actions.Action
    | Color
    | Activation
    | Advice
    | Mistake
    | Review
    | Rollout
    | Sequence[events.Event | actions.Action | Activation | Advice | Mistake | Rollout]
    | Sequence[tuple[int, ...]],
    rules: Rules | str | None = None,
    lang: Language | str = "en",
    names: Sequence[str] | None = None,
) -> str:
    """Return a text description of a move's events, a card, refusal, state, city or action.

    A `Transition` takes a line for each event, and a `Settlement` one for each debt. A state or
    a city takes several lines. A transition, a state and a city bring their own rules.

    Anything else, a color and an `Activation` included, takes one line. It knows its cards only by
    id, so pass `rules` for their names. The default is ``online``.

    A list of events, actions or activations takes a line for each, and so do the places that
    `standings` returns. Such a log also says that a reroll voids the first roll, if it holds both
    rolls or the `Reroll` itself.

    What `machikoro.analysis` returns brings its own rules too. An `~machikoro.analysis.Advice`
    gives its reason and then, unless it is in a list, a second line with the alternatives. A
    `~machikoro.analysis.Review` takes up to three lines for each player. Each result of
    `~machikoro.fast.rollout` takes one line.

    Raises:
        MachiKoroError: `thing` is none of these.

    >>> result = mk.resolve_roll(mk.position([2, 0], [{}, {"cafe": 3}], "base"), [3])
    >>> print(display.describe(result, names=["Ann", "Bob"]))
    Ann rolls 3
    Ann pays Bob 2 coins (Café); 1 coin forgiven
    >>> display.describe(result.events[1], "base", lang="ru", names=["Аня", "Боря"])
    'Аня → Боря: 2 монеты («Кафе»); прощено: 1 монета'
    >>> state = mk.position([0, 0], [["bakery", "bakery", "shopping_mall"], []])
    >>> print(display.describe(mk.explain_roll(state, [2]), state.rules, names=["Ann", "Bob"]))
    Ann, Bakery ×2 (+1 each for the Shopping Mall): Ann gets 4 coins from the bank
    >>> print(display.describe(mk.standings(state), names=["Ann", "Bob"]))
    1. Ann
    2. Bob
    """
    rules = cards.given_rules(rules)
    if isinstance(thing, Transition):
        rules, thing = board_of(thing.state).tables.rules, thing.events
    elif isinstance(thing, Settlement):
        thing = [payment for payment in thing.payments if payment.owed]
    if isinstance(thing, State):
        return "\n".join(state_lines(thing, Voice(lang, thing.rules, names)))
    if isinstance(thing, City):
        return "\n".join(city_lines(thing, Voice(lang, thing.rules)))
    if isinstance(thing, Establishment | Landmark):
        return _card(thing, Voice(lang, cards.rules_of(thing, rules)))
    say = Voice(lang, as_rules(rules or "online"), names)
    if isinstance(thing, events.Event):
        return event_line(thing, say)
    if isinstance(thing, Refusal):
        return refusal_line(thing, say)
    if isinstance(thing, Activation):
        return _activation(thing, say)
    if isinstance(thing, Advice | Mistake | Review | Rollout):
        return "\n".join(findings.lines(thing, say))
    if isinstance(thing, tuple | list):
        return "\n".join(_lines(thing, say))
    if isinstance(thing, actions.Action):
        return action_label(thing, say)
    if isinstance(thing, Color):
        return say(f"color.{thing}")
    raise MachiKoroError(f"cannot describe {shown(thing)}{state_advice(thing)}")


def label(
    action: actions.Action | str,
    rules: Rules | str = "online",
    lang: Language | str = "en",
    names: Sequence[str] | None = None,
) -> str:
    """Return a short label for an action's button.

    Raises:
        IllegalActionError: `action` is neither an action nor an action's string form.

    >>> display.label("build cafe"), display.label("end", lang="ru")
    ('Build Café', 'Закончить ход')
    """
    step = action if isinstance(action, Resign | Adjust) else as_action(action)
    return action_label(step, Voice(lang, cards.given_rules(rules), names))


def player_name(seat: int, lang: Language | str = "en", names: Sequence[str] | None = None) -> str:
    r"""Return a player's name as it stands in every sentence: one line, with no control characters.

    Raises:
        MachiKoroError: `seat` is not from 0 to 4.

    >>> display.player_name(0, "ru"), display.player_name(1, names=["Ann", "Bob\nSmith"])
    ('Игрок 1', 'Bob Smith')
    """
    return Voice(lang, names=names).player(whole(seat, "the seat", 0, MAX_PLAYERS - 1))


def prompt(state: State, lang: Language | str = "en", names: Sequence[str] | None = None) -> str:
    """Return one line that says what the game is waiting for, and from whom.

    Raises:
        MachiKoroError: `state` is not a state.

    >>> display.prompt(mk.new_game(2), names=["Ann", "Bob"])
    'Ann: roll the dice'
    """
    return waiting_for(state, Voice(lang, board_of(state).tables.rules, names))


def _lines(things: Sequence[object], say: Voice) -> Iterator[str]:
    """Yield a line for each entry of a log, or for each place of the standings."""
    place, before = 1, None
    for thing in things:
        match thing, before:
            case events.Rolled(card=None) as roll, events.Rolled(card=None):
                yield say("event.rerolled")
                yield event_line(roll, say)
            case events.Event() as event, _:
                yield event_line(event, say)
            case actions.Reroll(), _:
                yield say("event.rerolled")
            case actions.Action() as action, _:
                yield action_label(action, say)
            case Activation() as activation, _:
                yield _activation(activation, say)
            case Advice() | Mistake() | Rollout() as finding, _:
                yield next(findings.lines(finding, say))
            case [int(), *_] as equals, _:
                seats = [whole(seat, "a seat", 0, MAX_PLAYERS - 1) for seat in equals]
                yield say("state.place", n=place, players=", ".join(map(say.player, seats)))
                place += len(seats)
            case _:
                raise MachiKoroError(f"cannot describe a list that holds {shown(thing)}")
        before = thing


def _activation(activation: Activation, say: Voice) -> str:
    payments = [
        event_line(attrs.evolve(payment, card=None), say) for payment in activation.payments
    ]
    return activations.explain(activation, payments, say)


def _card(card: Card, say: Voice) -> str:
    words = {"card": say.card(card), "cost": cards.cost(card), "text": cards.face(card, say)}
    if isinstance(card, Landmark):
        return say("state.landmark", **words)
    color, icon = say(f"color_adjective.{card.color}"), say(f"icon.{card.icon}")
    return say("state.establishment", color=color, rolls=cards.rolls(card), icon=icon, **words)
