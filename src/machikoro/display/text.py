"""Sentences for events, refusals and states, and labels for actions."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from difflib import get_close_matches

import attrs

from machikoro._checks import MAX_PLAYERS, shown, whole
from machikoro._findings import Advice, Mistake, Review
from machikoro.display import activations, cards, findings
from machikoro.display.language import Voice
from machikoro.engine import actions, events, host
from machikoro.engine.explaining import Activation
from machikoro.engine.phases import BUILD
from machikoro.engine.play import as_action
from machikoro.engine.state import City, State, Transition, board_of, state_advice
from machikoro.errors import MachiKoroError, Reason, Refusal
from machikoro.rules.cards import Card, Establishment, Landmark
from machikoro.rules.enums import Color
from machikoro.rules.loader.loading import RULESETS, as_rules
from machikoro.rules.names import fold, type_name
from machikoro.rules.ruleset import Rules

_MAX_CANDIDATES = 8


def describe(
    thing: events.Event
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
    | Sequence[events.Event | actions.Action | Activation | Advice | Mistake]
    | Sequence[tuple[int, ...]],
    rules: Rules | str | None = None,
    lang: str = "en",
    names: Sequence[str] | None = None,
) -> str:
    """Return an event, a card, a refusal, a state, a city, an action and the like in words.

    A state or a city takes several lines and brings its own rules. Anything else, a color and an
    `Activation` included, takes one line, and `rules`, by default ``online``, supplies the names
    of cards.

    A list of events, actions or activations takes a line for each, and so do the places that
    `standings` returns. Such a log also says that a reroll voids the first roll, if it holds both
    rolls or the `Reroll` itself.

    What `machikoro.analysis` returns brings its own rules too. An `~machikoro.analysis.Advice`
    gives its reason and then, unless it is in a list, a second line with the alternatives. A
    `~machikoro.analysis.Review` takes up to three lines for each player.

    Raises:
        MachiKoroError: `thing` is none of these.

    >>> payment = mk.Payment(payer=0, payee=1, card="cafe", owed=3, paid=2)
    >>> display.describe(payment, "online", names=["Ann", "Bob"])
    'Ann pays Bob 2 coins (Café); 1 coin forgiven'
    >>> display.describe(payment, "online", lang="ru", names=["Аня", "Боря"])
    'Аня → Боря: 2 монеты («Кафе»); прощено: 1 монета'
    >>> state = mk.position([0, 0], [["bakery", "bakery", "shopping_mall"], []])
    >>> print(display.describe(mk.explain_roll(state, [2]), names=["Ann", "Bob"]))
    Ann, Bakery ×2 (+1 each for the Shopping Mall): Ann gets 4 coins from the bank
    >>> print(display.describe(mk.standings(state), names=["Ann", "Bob"]))
    1. Ann
    2. Bob
    """
    rules = cards.given_rules(rules)
    if isinstance(thing, State):
        return "\n".join(_state(thing, Voice(lang, thing.rules, names)))
    if isinstance(thing, City):
        return "\n".join(_city(thing, Voice(lang, thing.rules)))
    if isinstance(thing, Establishment | Landmark):
        return _card(thing, Voice(lang, cards.rules_of(thing, rules)))
    say = Voice(lang, as_rules(rules or "online"), names)
    if isinstance(thing, events.Event):
        return _event(thing, say)
    if isinstance(thing, Refusal):
        return _refusal(thing, say)
    if isinstance(thing, Activation):
        return _activation(thing, say)
    if isinstance(thing, Advice | Mistake | Review):
        return "\n".join(findings.lines(thing, say, _label))
    if isinstance(thing, tuple | list) and not isinstance(thing, Transition):
        return "\n".join(_lines(thing, say))
    if isinstance(thing, actions.Action):
        return _label(thing, say)
    if isinstance(thing, Color):
        return say(f"color.{thing}")
    raise MachiKoroError(f"cannot describe {shown(thing)}{state_advice(thing)}")


def label(
    action: actions.Action | str,
    rules: Rules | str = "online",
    lang: str = "en",
    names: Sequence[str] | None = None,
) -> str:
    """Return a short label for an action's button.

    Raises:
        IllegalActionError: `action` is neither an action nor the spelling of one.

    >>> display.label("build cafe"), display.label("end", lang="ru")
    ('Build Café', 'Закончить ход')
    """
    step = action if isinstance(action, host.Resign | host.Adjust) else as_action(action)
    return _label(step, Voice(lang, cards.given_rules(rules), names))


def player_name(seat: int, lang: str = "en", names: Sequence[str] | None = None) -> str:
    r"""Return a player's name as it stands in every sentence: one line, with no control characters.

    Raises:
        MachiKoroError: `seat` is not from 0 to 4.

    >>> display.player_name(0, "ru"), display.player_name(1, names=["Ann", "Bob\nSmith"])
    ('Игрок 1', 'Bob Smith')
    """
    return Voice(lang, names=names).player(whole(seat, "the seat", 0, MAX_PLAYERS - 1))


def prompt(state: State, lang: str = "en", names: Sequence[str] | None = None) -> str:
    """Return one line that says what the game is waiting for, and from whom.

    Raises:
        MachiKoroError: `state` is not a state.

    >>> display.prompt(mk.new_game(2), names=["Ann", "Bob"])
    'Ann: roll the dice'
    """
    return waiting_for(state, Voice(lang, board_of(state).tables.rules, names))


def waiting_for(state: State, say: Voice) -> str:
    """Return `prompt`'s line."""
    offered, key = state.offered, str(state.phase)
    if state.is_opening and state.phase is BUILD:
        key = "opening"
    elif len(state.resigned) == state.players - 1:
        key = "last_left"
    return say(
        f"prompt.{key}",
        seat=say.player(state.active),
        card=say.card(state.asking or ""),
        offered=offered and say.card(offered.card, closed=offered.closed),
        total=state.total,
    )


def purse(state: State, seat: int, say: Voice) -> str:
    """Return a player's name with their coins, or with the word that they have left."""
    coins = say("state.left") if seat in state.resigned else say.coins(state.coins[seat])
    return say("state.player", seat=say.player(seat), coins=coins)


def by_rising_cost(rules: Rules) -> list[Landmark]:
    """Return the landmarks in the order in which they are shown."""
    return sorted(rules.landmarks.values(), key=lambda landmark: landmark.cost)


def _words(thing: events.Event | actions.Action | Refusal, say: Voice) -> dict[str, object]:
    """Return the fields of a value as they stand in a sentence."""
    words = attrs.asdict(thing, recurse=False)
    for key, value in words.items():
        if value is None:
            continue
        if key in ("seat", "payer", "payee", "giver", "taker"):
            words[key] = say.player(value)
        elif key in ("paid", "price", "coins"):
            words[key] = say.coins(value)
        elif key in ("dice", "faces"):
            words[key] = " + ".join(map(str, value)) + (f" = {sum(value)}" if value[1:] else "")
        elif key == "card":
            words[key] = say.card(value, closed=getattr(thing, "closed", False))
    return words


def _lines(things: Sequence[object], say: Voice) -> Iterator[str]:
    """Yield a line for each entry of a log, or for each place of the standings."""
    place, before = 1, None
    for thing in things:
        match thing, before:
            case events.Rolled(card=None) as roll, events.Rolled(card=None):
                yield say("event.voided")
                yield _event(roll, say)
            case events.Event() as event, _:
                yield _event(event, say)
            case actions.Reroll(), _:
                yield say("event.voided")
            case actions.Action() as action, _:
                yield _label(action, say)
            case Activation() as activation, _:
                yield _activation(activation, say)
            case Advice() | Mistake() as finding, _:
                yield next(findings.lines(finding, say, _label))
            case [int(), *_] as equals, _:
                seats = [whole(seat, "a seat", 0, MAX_PLAYERS - 1) for seat in equals]
                yield say("state.place", n=place, seats=", ".join(map(say.player, seats)))
                place += len(seats)
            case _:
                raise MachiKoroError(f"cannot describe a list that holds {shown(thing)}")
        before = thing


def _activation(activation: Activation, say: Voice) -> str:
    payments = [_event(attrs.evolve(payment, card=None), say) for payment in activation.payments]
    return activations.explain(activation, payments, say)


def _refusal(refusal: Refusal, say: Voice) -> str:
    key = f"refusal.{refusal.reason}"
    if refusal.detail and say.knows(f"{key}_{refusal.detail}"):
        key += f"_{refusal.detail}"
    elif refusal.reason is Reason.WRONG_SEAT:  # Nobody may sit there, so it has no name.
        refusal = attrs.evolve(refusal, seat=None)
    elif refusal.card is not None and say.knows(f"{key}_card"):
        key += "_card"
    text = say(key, **_words(refusal, say))
    if refusal.reason is Reason.UNKNOWN_CARD and refusal.card and say.rules:
        text = _suggest(refusal.card, say.rules, say) or text
    if refusal.candidates:
        labels = [_label(as_action(action), say) for action in refusal.candidates]
        labels[_MAX_CANDIDATES:] = ["…"] if labels[_MAX_CANDIDATES:] else []
        return say("refusal.candidates", refusal=text, actions="; ".join(labels))
    return text


def _suggest(word: str, rules: Rules, say: Voice) -> str | None:
    """Name the card that an unknown id most likely stands for."""
    if word in rules.cards:
        return None
    for edition in map(as_rules, RULESETS):
        if word in edition.cards:
            return say("refusal.unknown_card", card=say.card(edition.cards[word]))
    known = {
        fold(name): card
        for card in rules.cards.values()
        for name in (card.id, *card.names.values(), *card.aliases)
    }
    for name in get_close_matches(fold(word), known, n=1):
        key = "refusal.name_for_id" if name == fold(word) else "refusal.nearest_card"
        return say(key, word=say.card(word), card=say.card(known[name]), id=known[name].id)
    return None


def _correction(
    seat: int, coins: int, added: Sequence[str], removed: Sequence[str], say: Voice
) -> str:
    changes = [("+" if coins > 0 else "−") + say.coins(abs(coins))] if coins else []
    for sign, copies in (("−", removed), ("+", added)):
        for copy, count in Counter(copies).items():
            card = say.card(copy.removesuffix(":closed"), closed=copy.endswith(":closed"))
            changes.append(sign + card + (f" ×{count}" if count > 1 else ""))
    text = say("event.adjusted", seat=say.player(seat))
    return f"{text}: {', '.join(changes)}" if changes else text


def _label(action: actions.Action, say: Voice) -> str:
    if isinstance(action, host.Adjust):
        return _correction(action.seat, action.coins, action.add, action.remove, say)
    if isinstance(action, host.Resign):
        return _event(events.Resigned(action.seat), say)
    count = f"_{action.count}" if isinstance(action, actions.Roll | actions.Reroll) else ""
    return say(f"action.{action.verb}{count}", **_words(action, say))


def _event(event: events.Event, say: Voice) -> str:
    words = _words(event, say)
    match event:
        case events.Payment(payer=payer, payee=payee):
            key = "from_bank" if payer is None else "to_bank" if payee is None else "payment"
            text = say(f"event.{key}", **words)
            text += say("event.because", **words) if event.card else ""
            forgiven = say("event.forgiven", coins=say.coins(event.forgiven))
            return text + forgiven if event.forgiven else text
        case events.Adjusted(seat, added, removed):
            return _correction(seat, 0, added, removed, say)
        case events.TurnStarted(extra=True):
            return say("event.extra_turn", **words)
        case events.Rolled(card=str()):
            return say("event.extra_dice", **words)
        case events.CardMoved(taker=None):
            return say("event.card_returned", **words)
        case _:
            return say(f"event.{type_name(event)}", **words)


def _card(card: Card, say: Voice) -> str:
    words = {"card": say.card(card), "cost": cards.cost(card), "text": cards.face(card, say)}
    if isinstance(card, Landmark):
        return say("state.landmark", **words)
    color, icon = say(f"hue.{card.color}"), say(f"icon.{card.icon}")
    return say("state.establishment", color=color, rolls=cards.rolls(card), icon=icon, **words)


def _state(state: State, say: Voice) -> Iterator[str]:
    for seat, city in enumerate(state.cities):
        yield purse(state, seat, say)
        if seat not in state.resigned:
            yield from (f"  {line}" for line in _city(city, say))
    yield say("state.market", cards=_stacks(state.market, {}, state.rules, say))
    if state.dice:
        yield say("state.roll", dice=" + ".join(map(str, state.dice)), total=state.total)
    yield waiting_for(state, say)


def _city(city: City, say: Voice) -> Iterator[str]:
    yield say("state.cards", cards=_stacks(city.establishments, city.closed, city.rules, say))
    built = [say.card(card) for card in by_rising_cost(city.rules) if card.id in city.landmarks]
    yield say("state.landmarks", cards=", ".join(built) or say("word.none"))
    if city.invested:
        yield say("state.invested", coins=say.coins(city.invested))


def _stacks(copies: Mapping[str, int], closed: Mapping[str, int], rules: Rules, say: Voice) -> str:
    stacks = []
    for card in in_shown_order(copies, rules):
        text = say.card(card)
        if isinstance(card, Establishment):
            text += f" [{cards.rolls(card)}]"
        if copies[card.id] > 1:
            text += f" ×{copies[card.id]}"
        stacks.append(text + (say("state.closed", n=closed[card.id]) if card.id in closed else ""))
    return ", ".join(stacks) or say("word.none")


def in_shown_order(ids: Mapping[str, int], rules: Rules) -> list[Card]:
    """Return some cards: establishments by roll, then landmarks by cost."""
    by_roll = sorted(rules.establishments.values(), key=lambda card: card.rolls)
    ordered: list[Card] = [*by_roll, *by_rising_cost(rules)]
    return [card for card in ordered if card.id in ids]
