"""Every one-field change of every card, to measure what examples/check_your_engine.py finds."""

import random
from unittest import mock

import attrs

import machikoro as mk
from tests.examples.loading import load

checker = load("check_your_engine.py")

OTHER_COLOR = {"blue": "green", "green": "blue"}
# A card must have a total, so this stands for dropping its only one.
NEVER = {"effect": {"when": {"owner_landmarks_from": 99}}}

# The faults that cannot change a coin, with the editions in which that is so.
HARMLESS = {
    # Never to act is to decline every time, which is legal.
    ("business_center", "not on 6"): mk.RULESETS,
    ("exhibit_hall", "not on 10"): mk.RULESETS,
    # No card pays after these trades and gifts.
    ("business_center", "also on 5"): set(mk.RULESETS) - {"online"},
    ("business_center", "also on 7"): ("base", "millionaires_row"),
    ("moving_company", "no doubles"): ("machi_koro_2",),
    # Their wrong icon only earns a bonus, and neither has an amount to raise.
    ("business_center", "wrong icon"): ("machi_koro_2",),
    ("shopping_district", "wrong icon"): ("machi_koro_2",),
    # An extra turn is not a coin.
    ("amusement_park", "no doubles"): mk.RULESETS,
}


def faults_of(edition):
    """Yield a card's id, what is wrong with it, and the wrong rules, if that can change a coin."""
    rules = mk.load_rules(edition)
    for card in rules.cards.values():
        table = "cards" if card.id in rules.establishments else "landmarks"
        for name, change in _changes(card, rules):
            if edition in HARMLESS.get((card.id, name), ()):
                continue
            try:
                yield card.id, name, rules.replace(**{table: {card.id: change}})
            except mk.RulesError:  # Such as a blue card that asks the roller.
                continue


def _changes(card, rules):
    effect = card.effect
    if isinstance(card, mk.Establishment):
        rolls, totals = set(card.rolls), {*range(1, 15 if "harbor" in rules.landmarks else 13)}
        for total in sorted({min(rolls) - 1, max(rolls) + 1} & totals):
            yield f"also on {total}", {"rolls": [*rolls, total]}
        for total in sorted(rolls & totals):
            yield f"not on {total}", {"rolls": [*rolls - {total}]} if len(rolls) > 1 else NEVER
        if color := OTHER_COLOR.get(card.color):
            yield color, {"color": color}
        yield "wrong icon", {"icon": _next_icon(card.icon, rules)}
    elif card.trigger != "roll" and effect.kind not in ("bonus", "free_coin"):
        return  # It has no part in what the final dice pay.

    if hasattr(effect, "amount"):
        yield "one coin more", {"effect": {"amount": effect.amount + 1}}
    for icon in (icons := _counted_icons(card)):
        wrong = {"icons": [*{*icons} - {icon}, _next_icon(icon, rules)]}
        yield f"counts no {icon}", {"effect": wrong if effect.kind == "bonus" else {"per": wrong}}
    for step in (-1, 1) if getattr(effect, "at_least", 0) else ():
        yield f"at_least {step:+}", {"effect": {"at_least": effect.at_least + step}}
    when = attrs.asdict(effect.when) if getattr(effect, "when", None) else {}
    for key, value in when.items():
        if value is not None:
            yield f"no {key}", {"effect": {"when": {key: None}}}
        for step in (-1, 1) if type(value) is int else ():
            yield f"{key} {step:+}", {"effect": {"when": {key: value + step}}}


def _counted_icons(card):
    return getattr(getattr(card.effect, "per", None) or card.effect, "icons", ())


def _next_icon(icon, rules):
    """Return the icon after `icon`, among those that some card counts or raises."""
    icons = sorted({icon for card in rules.cards.values() for icon in _counted_icons(card)})
    return next((other for other in icons if other > icon), icons[0])


def answer(turn, rules, rng):
    """Return the coins of an engine that plays by `rules`, and makes its choices at random."""
    start = mk.position(
        turn["before"], turn["cities"], rules, turn["roller"], invested=turn["invested"]
    )
    state = mk.resolve_roll(start, turn["dice"], turn["add"]).state
    while state.asking:
        choice = mk.sample_chance(state, rng) if state.is_chance else None
        state = mk.apply(state, choice or rng.choice(mk.legal_actions(state))).state
    return list(state.coins)


def _is_found(card, _, wrong_rules, cases):
    """Return whether the checker reports one of the cases, as the wrong rules answer them."""
    rng = random.Random(0)
    return any(
        checker.difference({**turn, "after": answer(turn, wrong_rules, rng)}, set())
        for turn in cases
        if any(card in city for city in turn["cities"])
    )


def missed(edition):
    """Return how many faults an edition has, and those that the checker's cases do not find."""
    cases, faults = [], list(faults_of(edition))
    with mock.patch.object(checker, "RULES", mk.load_rules(edition)):
        checker.for_each_case(cases.append)
        return len(faults), [fault[:2] for fault in faults if not _is_found(*fault, cases)]
