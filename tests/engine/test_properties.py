"""What holds in every game, whatever the rules, the market and the number of players."""

import pickle
import random
from collections import Counter
from itertools import product

import attrs
import pytest
from hypothesis import given, settings, strategies as st

import machikoro as mk
from machikoro import testing
from machikoro.rules.loader.reading import KINDS
from machikoro.rules.parts import clauses_of
from tests.scenes import any_action, listing, untidy_walk, walk
from tests.strategies import POOL, any_position, any_rules, any_state, custom_rules, pooled, seeds


@given(any_state | testing.positions(custom_rules()), seeds)
def test_payments_are_a_complete_and_honest_ledger(state, seed):
    for before, _, after, events in untidy_walk(state, seed, 150):
        coins, from_bank = list(before.coins), 0
        for payment in (event for event in events if isinstance(event, mk.Payment)):
            assert payment.paid + payment.forgiven == payment.owed > 0
            assert 0 <= payment.paid <= payment.owed
            assert payment.payer != payment.payee
            if payment.payer is None:
                from_bank += payment.paid
                assert payment.forgiven == 0
            else:
                coins[payment.payer] -= payment.paid
                assert coins[payment.payer] >= 0
                assert payment.forgiven == 0 or coins[payment.payer] == 0
            if payment.payee is None:
                from_bank -= payment.paid
            else:
                coins[payment.payee] += payment.paid
        assert tuple(coins) == after.coins
        assert sum(after.coins) == sum(before.coins) + from_bank


def cards_in(state):
    cards = Counter(state.market) + Counter(state.deck)
    for city in state.cities:
        cards += Counter(city.establishments)
        if state.rules.landmarks_in_market:
            cards += Counter(city.landmarks)
    return cards


@given(any_state, seeds)
def test_cards_are_conserved(state, seed):
    cards = cards_in(state)
    for before, _, after, events in untidy_walk(state, seed, 80):
        cards -= Counter({e.card: e.copies for e in events if isinstance(e, mk.Discarded)})
        for seat in after.resigned[len(before.resigned) :]:
            cards -= Counter(before.cities[seat].establishments)
            cards -= Counter(
                before.cities[seat].landmarks if state.rules.landmarks_in_market else ()
            )
        assert cards_in(after) == cards
        for city in after.cities:
            assert all(0 < n <= city.establishments[card] for card, n in city.closed.items())


@given(any_state, seeds)
def test_events_replay_to_the_new_cities(state, seed):
    def holdings(state):
        held = Counter()
        for seat, city in enumerate(state.cities):
            held.update({(seat, card): n for card, n in city.establishments.items()})
            held.update({(seat, card, "closed"): n for card, n in city.closed.items()})
            held.update((seat, card) for card in city.landmarks)
        return held

    held, end = holdings(state), state
    for _, _, end, events in untidy_walk(state, seed, 150):  # noqa: B007
        for event in events:
            match event:
                case mk.Built(seat, card):
                    held[seat, card] += 1
                case mk.Resigned(seat):
                    held = Counter({key: n for key, n in held.items() if key[0] != seat})
                case mk.Adjusted(seat, added, removed):
                    for copies, change in ((added, 1), (removed, -1)):
                        for card, _, closed in (name.partition(":") for name in copies):
                            held[seat, card] += change
                            held[seat, card, "closed"] += change * bool(closed)
                case mk.Demolished(seat, card):
                    held[seat, card] -= 1
                case mk.CardsClosed(seat, card, copies):
                    held[seat, card, "closed"] += copies
                case mk.CardsOpened(seat, card, copies):
                    held[seat, card, "closed"] -= copies
                case mk.CardMoved(card, giver, taker, closed):
                    for seat, change in ((giver, -1), (taker, 1)):
                        held[seat, card] += change if seat is not None else 0
                        held[seat, card, "closed"] += change * closed
    assert held == holdings(end)


def turned(values, by):
    return tuple(values[(seat - by) % len(values)] for seat in range(len(values)))


def reseated(thing, by, players):
    """Return an action or an event as it would be if everyone moved round the table."""
    seats = {
        name: (seat + by) % players
        for name in ("seat", "payer", "payee", "giver", "taker")
        if (seat := getattr(thing, name, None)) is not None
    }
    return attrs.evolve(thing, **seats)


@given(any_position, st.integers(1, 4), seeds)
def test_rotating_the_seats_rotates_the_result(state, by, seed):
    other = mk.position(
        turned(state.coins, by),
        turned([listing(city) for city in state.cities], by),
        state.rules,
        (state.active + by) % state.players,
        invested=turned([city.invested for city in state.cities], by),
        market=None if state.rules.market == "open" else state.market,
    )
    end = state
    for _, action, end, events in walk(state, seed, 60):
        other, other_events = mk.apply(other, reseated(action, by, state.players))
        assert other.coins == turned(end.coins, by)
        assert other_events == tuple(reseated(event, by, state.players) for event in events)
    assert other.cities == turned(end.cities, by)


@given(any_state, seeds)
def test_the_same_input_gives_the_same_output_and_is_left_as_it_was(state, seed):
    twin = pickle.loads(pickle.dumps(state))
    for before, action, after, events in walk(state, seed, 40):
        assert before == twin
        assert hash(before) == hash(twin)
        twin, twin_events = mk.apply(twin, str(action))
        assert (after, events) == (twin, twin_events)
        assert after != before or action == mk.End()


@given(any_position)
def test_resolve_roll_takes_just_the_dice_and_additions_that_the_cards_allow(state):
    perks = [
        card.effect
        for card in state.rules.landmarks.values()
        for seat, city in enumerate(state.cities)
        if card.id in city.landmarks and (card.shared or seat == state.active)
    ]
    two_dice = state.rules.two_dice or mk.effects.TwoDice() in perks
    adders = [perk for perk in perks if isinstance(perk, mk.effects.AddToRoll)]
    for dice, add in product([(2,), (6,), (5, 4), (4, 6)], range(4)):
        may_add = any(perk.amount == add and sum(dice) >= perk.at_least for perk in adders)
        if (two_dice or len(dice) == 1) and (may_add or not add):
            assert mk.resolve_roll(state, dice, add).state.total == sum(dice) + add
        else:
            with pytest.raises(mk.IllegalActionError):
                mk.resolve_roll(state, dice, add)


def every_action(rules):
    """Return far more actions than any state allows, made without asking the engine."""
    cards = [*rules.establishments, *rules.landmarks, "no_such_card"]
    faces = range(1, 7)
    return [
        *(mk.Keep(), mk.Skip(), mk.Invest(), mk.End()),
        *(kind(n) for kind in (mk.Roll, mk.Reroll) for n in (1, 2)),
        *(mk.Add(n) for n in range(1, 7)),
        *(mk.Dice([a]) for a in faces),
        *(mk.Dice([a, b]) for a in faces for b in faces),
        *(mk.Take(seat) for seat in range(5)),
        *(
            kind(c)
            for kind in (mk.Demolish, mk.Renovate, mk.Exhibit, mk.Build, mk.Draw)
            for c in cards
        ),
        *(mk.Offer(card, closed) for card in cards for closed in (False, True)),
        *(
            kind(seat, card, closed)
            for kind in (mk.Swap, mk.Give)
            for seat in range(5)
            for card in cards
            for closed in (False, True)
        ),
    ]


@settings(max_examples=settings().max_examples // 2)
@given(any_state, seeds)
def test_every_legal_action_applies_and_every_other_is_refused(state, seed):
    candidates, order = every_action(state.rules), mk.all_actions(state.rules, state.players)
    by_phase = {after.phase: after for _, _, after, _ in walk(state, seed, 120)}
    for here in (state, *by_phase.values()):
        if here.is_chance:
            outcomes = dict(mk.chance_outcomes(here))
            assert sum(outcomes.values()) == 1
            assert min(outcomes.values()) > 0
            legal = list(outcomes)
        else:
            legal = list(mk.legal_actions(here))
            assert legal == [action for action in order if action in set(legal)]
        assert bool(legal) != here.is_over
        assert {action for action in candidates if mk.why_not(here, action) is None} == set(legal)
        for action in legal:
            mk.apply(here, action)
        for action in set(random.Random(seed).sample(candidates, 30)) - set(legal):
            with pytest.raises(mk.IllegalActionError) as caught:
                mk.apply(here, action)
            assert caught.value.refusal == mk.why_not(here, action)


@given(any_rules, st.integers(2, 5), seeds)
def test_a_state_between_turns_holds_no_leftovers(rules, players, seed):
    start = mk.position([0] * players, mk.new_game(players, rules).cities, rules)
    for _, _, state, _ in walk(mk.new_game(players, rules), seed, 200):
        fresh_supply = all(
            sum(city.establishments.get(card, 0) for city in state.cities)
            >= players * rules.starting_city.count(card)
            for card in rules.establishments
        )
        fresh_supply &= cards_in(state) == cards_in(start)  # Nothing has been discarded.
        if state.phase is mk.Phase.ROLL and fresh_supply:
            assert state == mk.position(
                state.coins,
                [listing(city) for city in state.cities],
                rules,
                state.active,
                invested=[city.invested for city in state.cities],
                market=None if rules.market == "open" else state.market,
            )


def test_the_pool_of_house_rules_has_every_effect_and_condition():
    invented = [
        card.effect
        for rules in map(pooled, POOL)
        for card in rules.cards.values()
        if "Invented" in card.name
    ]
    assert {effect.kind for effect in invented} == set(KINDS)
    keys = {key for effect in invented for key, _ in clauses_of(effect)}
    assert keys == set(attrs.fields_dict(mk.effects.Condition))


@pytest.mark.parametrize("rules", mk.RULESETS)
def test_random_play_ends_with_a_winner(rules):
    state, rng = mk.new_game(4, rules), random.Random(0)
    for _ in range(10_000):
        if not state.is_over:
            state, events = mk.apply(state, any_action(state, rng))
    assert events[-1] == mk.Won(state.winner)
