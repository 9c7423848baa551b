"""Warnings about rules that are valid but probably a mistake, such as a card that never acts."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations, product
from typing import NamedTuple

import machikoro as mk
from machikoro import arena, effects
from machikoro.display.voice import Voice
from machikoro.engine.agenda import agendas
from machikoro.engine.dice import WAYS
from machikoro.engine.indexed import IndexedCard
from machikoro.engine.tables import Tables, per_tables, tables_for
from machikoro.rules.parts import traits_of


class _Roll(NamedTuple):
    """One possible result of a roll: the dice, and the total after anything is added."""

    faces: tuple[int, ...]
    total: int
    landmarks: int
    """A bitmask of the landmarks that the roller needs for this result."""


def warnings(rules: mk.Rules, say: Voice) -> Iterator[str]:
    """Yield one line of text for each warning about the rules."""
    tables, icons = tables_for(rules, 2), {card.icon for card in rules.establishments.values()}
    for card in tables.cards:
        name = say.card(rules.cards[card.id])
        counter = card.effect if isinstance(card.effect, effects.Bonus) else card.per
        missing = [icon for icon in (counter.icons if counter else ()) if icon not in icons]
        for icon in missing:
            yield say("terminal.counts_nothing", card=name, icon=say(f"icon.{icon}"))
        if (cause := _why_never(card, tables)) and not (missing and cause == "nothing_to_count"):
            yield say("terminal.never_acts", card=name, cause=say(f"never_acts.{cause}"))
    for pair in combinations(tables.landmarks, 2):
        if key := _disorder(*pair, tables):
            early, late = (say.card(rules.cards[card.id]) for card in pair)
            yield say(f"terminal.{key}", early=early, late=late)
    for name, count in Counter(map(say.card, rules.cards.values())).items():
        if count > 1:
            yield say("terminal.same_name", card=name)
    trials = (arena.play_game([bot] * 2, rules, max_turns=500) for bot in ("random", "greedy"))
    if not any(game.state.is_over for game in trials):
        yield say("terminal.unwinnable")


def _why_never(card: IndexedCard, tables: Tables) -> str | None:
    """Return why a card can never act, as a ``never_acts`` phrase key, or ``None`` if it can."""
    needed = tables.by_id.get(card.clauses.get("owner_has", ""))
    if not _exists(card, tables):
        return "no_copies"
    if isinstance(card.effect, effects.AddToRoll):
        return None if any(roll.landmarks & card.bit for roll in _rolls(tables)) else "no_roll"
    if isinstance(card.effect, effects.Perk):
        return None
    if needed and (not _exists(needed, tables) or needed.bit & tables.perks.wins):
        return "needs_missing_card"
    if card.per and not any(_exists(tables.cards[index], tables) for index in card.counted):
        return "nothing_to_count"
    rolls = [_Roll((), 0, 0)] if card.trigger is mk.Trigger.BUILD else _acting(card, tables)
    if not rolls:
        return "no_roll"
    if not any(_landmarks_allow(card, roll, tables) for roll in rolls):
        return "too_many_landmarks"
    wants_income = card.clauses.get("no_income") is False
    if wants_income and not any(_may_have_earned(card, roll, tables) for roll in rolls):
        return "no_earlier_income"
    return None


def _exists(card: IndexedCard, tables: Tables) -> bool:
    return bool(card.is_landmark or tables.supply[card.index] or tables.starting_city[card.index])


@per_tables
def _rolls(tables: Tables) -> list[_Roll]:
    """Return every roll that the rules allow."""
    second_dice = [card.bit for card in tables.landmarks if card.bit & tables.perks.second_die]
    rolls = []
    for count, needs in ((1, [0]), (2, [0] if tables.rules.two_dice else second_dice)):
        for dice, landmark in product(WAYS[count], needs):
            total = sum(dice.faces)
            rolls.append(_Roll(dice.faces, total, landmark))
            for adder, least, add in tables.perks.adders:
                if total >= least:
                    rolls.append(_Roll(dice.faces, total + add.amount, landmark | adder))
    return rolls


def _acting(card: IndexedCard, tables: Tables) -> list[_Roll]:
    """Return the rolls that activate `card` and meet its dice conditions, such as doubles."""
    return [roll for roll in _rolls(tables) if _acts_on(card, roll, tables)]


def _acts_on(card: IndexedCard, roll: _Roll, tables: Tables) -> bool:
    facts = {
        "doubles": roll.faces[1:] == roll.faces[:1],
        "two_dice": len(roll.faces) == 2,
        "total": roll.total,
    }
    is_hit = card.is_landmark or roll.total in _totals(card, tables)
    return is_hit and all(facts.get(key, value) == value for key, value in card.clauses.items())


def _totals(card: IndexedCard, tables: Tables) -> set[int]:
    """Return the dice totals that activate an establishment, directly or via an Exhibit Hall."""
    cards = tables.rules.establishments
    totals = set(cards[card.id].rolls)
    if card.color in (mk.Color.BLUE, mk.Color.GREEN):
        totals.update(*(c.rolls for c in cards.values() if isinstance(c.effect, effects.Exhibit)))
    return totals


def _landmarks_allow(card: IndexedCard, roll: _Roll, tables: Tables) -> bool:
    """Return whether players can own the landmarks that a card and roll need without winning."""
    clauses, own = card.clauses, tables.buildable & ~tables.shared
    needed = tables.by_id.get(clauses.get("owner_has", ""))
    owners = (card.bit | (needed.bit if needed else 0)) & own
    owner, roller = clauses.get("owner_landmarks_from", 0), clauses.get("roller_landmarks_from", 0)
    match card.effect:
        case effects.Demolish() | effects.Income(per=effects.Per(landmarks=True, everywhere=False)):
            owner = max(owner, 1)
    if card.color not in (mk.Color.RED, mk.Color.BLUE):  # The owner is the roller.
        owners, owner = owners | roll.landmarks & own, max(owner, roller)
    owner, roller = max(owner, owners.bit_count()), max(roller, (roll.landmarks & own).bit_count())
    most = min(tables.to_win - 1, (tables.buildable & ~tables.perks.wins).bit_count())
    is_below = owner < clauses.get("owner_landmarks_below", owner + 1)
    return is_below and max(owner, roller, clauses.get("debtor_landmarks_from", 0)) <= most


def _may_have_earned(card: IndexedCard, roll: _Roll, tables: Tables) -> bool:
    """Return whether a card that resolves before `card` on this roll can pay the roller."""
    agenda = agendas(tables)[0][roll.total]
    places = (place for place, (_, each) in enumerate(agenda) if each is card)
    last = max(places, default=len(agenda))  # It is not there if another card activates it.
    return any(
        (owner == 0 and _pays(earlier)) or isinstance(earlier.effect, effects.Share)
        for owner, earlier in agenda[:last]
        if earlier is not card and _exists(earlier, tables) and _acts_on(earlier, roll, tables)
    )


def _pays(card: IndexedCard) -> bool:
    """Return whether a card can bring its owner coins when it acts."""
    if isinstance(card.effect, effects.Give | effects.Demolish | effects.Renovate):
        return card.amount > 0
    effect = card.effect
    return isinstance(effect, effects.Act) and traits_of(effect).payer not in ("owner", "nobody")


def _disorder(early: IndexedCard, late: IndexedCard, tables: Tables) -> str | None:
    """Return the phrase key of a warning about the order of two landmarks, or ``None``.

    It warns if `late` pays its owner after `early` has checked for no income, or has given a card
    away.
    """
    asks, gives = "no_income" in early.clauses, isinstance(early.effect, effects.Give)
    if not (asks or gives) or not early.trigger is late.trigger is mk.Trigger.ROLL:
        return None
    if not _pays(late) or not any(_acts_on(late, roll, tables) for roll in _acting(early, tables)):
        return None
    if gives:
        return None if isinstance(late.effect, effects.Give) else "pays_after_gift"
    return None if "no_income" in late.clauses else "pays_after_asking"
