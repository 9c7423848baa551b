"""No coin is made or lost except as the cards say, under bundled and generated rules alike.

The engine writes both the balances and the ledger, so their agreeing proves little. Here both are
held to things that it does not write: the cards' data, and the naive rules in `oracle`.

A failure is reported as the smallest position that shows it, with its dice.
"""

from collections import Counter
from itertools import groupby
from typing import get_args

from hypothesis import given, note

import machikoro as mk
from machikoro import testing
from tests.engine.oracle import Table
from tests.engine.rolls import answered, every_roll, for_any, for_every_roll
from tests.scenes import listing, walk
from tests.strategies import custom_rules, fresh_rules, seeds

# The bundled rules are tried first, as a fault in them shrinks in seconds and reads best.
invented_rules = testing.house_rules() | custom_rules()
POSITIONS = testing.positions(testing.rules()), testing.positions(invented_rules)


def assert_agrees(outcome, oracle):
    assert outcome.payments == oracle.payments
    assert outcome.questions == oracle.questions
    assert list(outcome.state.coins) == oracle.coins
    assert [city.establishments for city in outcome.state.cities] == [+c for c in oracle.cities]
    assert [city.closed for city in outcome.state.cities] == [+c for c in oracle.closed]


@for_every_roll(*POSITIONS, examples=2)
def test_a_roll_pays_what_the_oracle_says(before, dice, add, outcome):
    oracle = Table(before, outcome.answers)
    oracle.roll(dice, add)
    assert_agrees(outcome, oracle)
    assert outcome.state.extra_turn == oracle.extra_turn


def is_between_players(card):
    if card.effect.kind == "custom":
        return all(None not in debt for debt in card.effect.pay.debts)
    if card.effect.kind in ("income", "dice_income"):
        return isinstance(card, mk.Establishment) and card.color in ("red", "purple")
    return card.effect.kind in ("levy", "tax", "take", "dividend", "renovate")


def changed(state, cities=None, **more):
    """Return a position with other cities, or at another step."""
    invested = [city.invested for city in state.cities]
    cities = cities or state.cities
    return mk.position(state.coins, cities, state.rules, state.active, invested=invested, **more)


def without_the_banks_cards(state):
    def stays(name):
        card = state.rules.cards[name.removesuffix(":closed")]
        return is_between_players(card) or isinstance(card.effect, mk.effects.Perk)

    return changed(state, [list(filter(stays, listing(city))) for city in state.cities])


@for_every_roll(*(positions.map(without_the_banks_cards) for positions in POSITIONS))
def test_payments_between_players_never_change_the_total(before, dice, add, outcome):
    coins = list(outcome.state.coins)
    if sum(coins) != sum(before.coins):  # The roller was left with nothing, and got a free coin.
        free_coins = (amount for _, amount in Table(before).free_coins() if amount)
        assert coins.pop(before.active) == next(free_coins, 0)
    assert sum(coins) == sum(before.coins)


def build(table, card, *, wins):
    """Charge for a card and put it in the city, by the card's data."""
    seat = table.roller
    if isinstance(card, mk.Establishment):
        table.pay(seat, None, card.id, card.cost, is_price=True)
        table.pay(None, seat, card.id, card.grant)
        table.cities[seat][card.id] += 1
        return
    price = card.costs[min(len(table.built[seat]), len(card.costs) - 1)]
    discounts = [landmark.effect for landmark in table.perks(seat, "discount")]
    price -= sum(perk.amount for perk in discounts if perk.landmark in (None, card.id))
    table.pay(seat, None, card.id, price, is_price=True)
    table.built[seat].add(card.id)
    if card.trigger == "build" and not wins:
        table.act(seat, card)


def assert_the_build_step_agrees(before, action, seed):
    """Check a purchase, an investment or the end of a turn, and return the state after it."""
    after, events = mk.apply(before, action)
    if action == mk.Invest():  # Go on to the end of the turn, which is all that can follow.
        after, ending = mk.apply(after, mk.End())
        events += ending
    outcome = answered((after, events), seed)
    oracle, seat = Table(before, outcome.answers), before.active
    if action == mk.Invest():
        venture = before.rules.find(outcome.payments[0][2])
        assert venture.effect.kind == "dividend"
        oracle.pay(seat, None, venture.id, 1, is_price=True)
    if isinstance(action, mk.Build):
        build(oracle, before.rules.find(action.card), wins=after.is_over)
    elif before.phase is mk.Phase.BUILD:
        for card in oracle.perks(seat, "idle_income"):
            oracle.pay(None, seat, card.id, card.effect.amount)
    assert_agrees(outcome, oracle)
    return outcome.state


def at_the_build_step(state):
    return changed(
        state, phase="build", market=None if state.rules.market == "open" else state.market
    )


@for_any(*(positions.map(at_the_build_step) for positions in POSITIONS))
def test_building_and_ending_a_turn_cost_what_the_cards_data_says(state, seed):
    for action in mk.legal_actions(state):
        try:
            built = assert_the_build_step_agrees(state, action, seed)
            for last in mk.legal_actions(built) if built.phase is mk.Phase.BUILT else ():
                assert_the_build_step_agrees(built, last, seed)
        except AssertionError:
            note(f"action={action}")
            raise


@given(testing.states(fresh_rules), seeds)
def test_no_other_step_moves_a_coin(state, seed):
    for before, action, after, _ in walk(state, seed, 25):
        if before.phase in (mk.Phase.BUILD, mk.Phase.BUILT):  # This may be an opening turn.
            assert_the_build_step_agrees(before, action, seed)
        elif not (before.asking or isinstance(action, mk.Dice | mk.Keep | mk.Add | mk.End)):
            assert after.coins == before.coins


def red_debts(state, ledger):
    """Yield each unbroken run of a roller's red debts, with everyone's coins before it.

    Only a red card that shares out the coins can break a run, since it may refill the roller.
    """
    red = {card.id: card for card in state.rules.establishments.values() if card.color == "red"}
    debts = {name for name, card in red.items() if is_between_players(card)}
    fees = {name for name, card in red.items() if card.effect.kind == "fee"}
    coins = Counter(dict(enumerate(state.coins)))
    for is_red, run in groupby(ledger, lambda payment: payment[2] in debts | fees):
        run = list(run)
        if is_red:
            yield [coins[seat] for seat in range(state.players)], [p for p in run if p[2] in debts]
        for payer, payee, _, _, paid in run:
            coins[payer] -= paid
            coins[payee] += paid


@for_every_roll(testing.positions(fresh_rules))
def test_a_roller_pays_creditors_in_turn_and_in_full_as_settle_debts_does(
    before, dice, add, outcome
):
    roller, direction, distances = before.active, before.rules.direction, []
    for coins, debts in red_debts(before, outcome.payments):
        claims, received, is_broke = Counter(), Counter(), False
        for payer, creditor, _, owed, paid in debts:
            assert payer == roller
            assert not (is_broke and paid)
            is_broke |= paid < owed
            claims[creditor] += owed
            received[creditor] += paid
            distances.append(Table(before).others(roller).index(creditor))
        settled = mk.settle_debts(coins, roller, claims, direction)
        assert list(settled.paid.items()) == list(received.items())
    assert distances == sorted(distances)


def test_the_rolls_reach_every_act_and_a_debtor_who_cannot_pay_two_creditors():
    missing = {act.kind for act in get_args(mk.effects.Act)} | {"two creditors"}

    def look_at(state, seed):
        for dice, add in every_roll(state):
            outcome = answered(mk.resolve_roll(state, dice, add), seed)
            acted = [card for _, _, card, _, _ in outcome.payments if card]
            acted += [card for card, _ in outcome.questions]
            missing.difference_update(state.rules.find(card).effect.kind for card in acted)
            if outcome.state.extra_turn:
                missing.discard("extra_turn")
            for _, debts in red_debts(state, outcome.payments):
                if len({creditor for _, creditor, _, owed, paid in debts if paid < owed}) > 1:
                    missing.discard("two creditors")

    for_any(*POSITIONS, examples=2)(look_at)()
    assert missing == set()
