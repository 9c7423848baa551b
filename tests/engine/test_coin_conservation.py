"""No coin is made or lost except as the cards say, under bundled and generated rules alike.

The engine writes both the balances and the ledger, so their agreeing proves little. Here both are
held to things that it does not write: the cards' data, and the naive rules in `oracle`.
"""

import random
from collections import Counter
from itertools import chain, combinations_with_replacement, cycle, groupby
from typing import NamedTuple, get_args

from hypothesis import Phase, find, given, settings

import machikoro as mk
from tests.engine.oracle import Table
from tests.scenes import any_action, payments, walk
from tests.strategies import custom_rules, fresh_rules, seeds

THROWS = [dice for count in (1, 2) for dice in combinations_with_replacement(range(1, 7), count)]
# One example is dozens of rolls or actions, so fewer are needed.
fewer = settings(max_examples=settings().max_examples // 2)


class Outcome(NamedTuple):
    state: mk.State
    payments: list
    questions: list
    """Each card that asked, with everyone's coins at that moment."""
    answers: list


def deal(start, rng, wanted=lambda card: True):
    """Return a position of the same game, with busy cities, and both poor and rich players."""
    rules = start.rules
    supply, cities = Counter(start.market) + Counter(start.deck), [[] for _ in start.coins]
    for card in filter(wanted, rules.establishments.values()):
        most = 1 if rules.unique_purple and card.color == "purple" else 3
        for city in rng.sample(
            cities * most, min(supply[card.id], rng.randint(0, len(cities) * most))
        ):
            city.append(card.id + ":closed" * (rng.random() < 0.1))
    buildable = [card for card in rules.landmarks.values() if card.id not in rules.starting_city]
    room = len(buildable) if rules.landmarks_to_win == "all" else rules.landmarks_to_win
    free = [card.id for card in buildable if wanted(card) and card.effect.kind != "win"]
    for city in cities:
        city += rng.sample(free, min(len(free), rng.choice([rng.randrange(room), room - 1])))
        free = [name for name in free if name not in city or not rules.landmarks_in_market]
    coins = [rng.randint(0, rng.choice([3, 12, 40])) for _ in cities]
    invested = [rng.randint(0, 3) for _ in cities]
    return mk.position(coins, cities, rules, rng.randrange(len(cities)), invested=invested)


def rolls(rules, seed, wanted=lambda card: True):
    """Yield a position, dice and an amount to add, for many rolls in several positions."""
    rng = random.Random(seed)
    start = mk.new_game(rng.randint(2, 5), rules)
    states = [deal(start, rng, wanted) for _ in range(6)]
    for state, throw in zip(cycle(states), THROWS):
        dice = throw if mk.Roll(2) in mk.legal_actions(state) else (rng.randint(1, 6),)
        adders = [card.effect for card in Table(state).perks(state.active, "add_to_roll")]
        amounts = [perk.amount for perk in adders if sum(dice) >= perk.at_least]
        yield state, dice, rng.choice([0, *amounts])


def answered(transition, seed):
    """Answer every question that cards ask, at random."""
    (state, events), rng, questions, answers = transition, random.Random(seed), [], []
    while state.asking:
        questions.append((state.asking, state.coins))
        answers.append(any_action(state, rng))
        state, more = mk.apply(state, answers[-1])
        events += more
    return Outcome(state, payments(events), questions, answers)


def assert_agrees(outcome, table):
    assert outcome.payments == table.payments
    assert outcome.questions == table.questions
    assert list(outcome.state.coins) == table.coins
    assert [city.establishments for city in outcome.state.cities] == [+c for c in table.cities]
    assert [city.closed for city in outcome.state.cities] == [+c for c in table.closed]


@fewer
@given(fresh_rules | custom_rules(), seeds)
def test_a_roll_pays_what_the_oracle_says(rules, seed):
    for state, dice, add in rolls(rules, seed):
        outcome = answered(mk.resolve_roll(state, dice, add), seed)
        table = Table(state, outcome.answers)
        table.roll(dice, add)
        assert_agrees(outcome, table)
        assert outcome.state.extra_turn == table.extra_turn


def is_between_players(card):
    if card.effect.kind == "custom":
        return all(None not in debt for debt in card.effect.pay.debts)
    if card.effect.kind in ("income", "dice_income"):
        return isinstance(card, mk.Establishment) and card.color in ("red", "purple")
    return card.effect.kind in ("levy", "tax", "take", "dividend", "renovate")


@fewer
@given(fresh_rules | custom_rules(), seeds)
def test_red_and_purple_income_levies_taxes_and_takes_never_change_the_total(rules, seed):
    def wanted(card):
        return is_between_players(card) or isinstance(card.effect, mk.effects.Perk)

    for state, dice, add in rolls(rules, seed, wanted):
        coins = list(answered(mk.resolve_roll(state, dice, add), seed).state.coins)
        if sum(coins) != sum(state.coins):  # The roller was left with nothing.
            free_coins = (amount for _, amount in Table(state).free_coins() if amount)
            assert coins.pop(state.active) == next(free_coins, 0)
        assert sum(coins) == sum(state.coins)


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


@fewer
@given(fresh_rules | custom_rules(), seeds)
def test_outside_a_roll_the_banks_part_is_what_the_cards_data_says(rules, seed):
    rng = random.Random(seed)
    start = mk.new_game(rng.randint(2, 5), rules)
    walks = [walk(state, seed, 25) for state in (start, *(deal(start, rng) for _ in range(4)))]
    for before, action, after, events in chain(*walks):
        if before.phase not in (mk.Phase.BUILD, mk.Phase.BUILT):
            is_income = before.asking or isinstance(action, mk.Dice | mk.Keep | mk.Add)
            assert is_income or action == mk.End() or after.coins == before.coins
            continue
        if action == mk.Invest():  # Go on to the end of the turn, which is all that can follow.
            after, ending = mk.apply(after, mk.End())
            events += ending
        outcome = answered((after, events), seed)
        table, seat = Table(before, outcome.answers), before.active
        if action == mk.Invest():
            venture = before.rules.find(outcome.payments[0][2])
            assert venture.effect.kind == "dividend"
            table.pay(seat, None, venture.id, 1, is_price=True)
        if isinstance(action, mk.Build):
            build(table, before.rules.find(action.card), wins=after.is_over)
        elif before.phase is mk.Phase.BUILD:
            for card in table.perks(seat, "idle_income"):
                table.pay(None, seat, card.id, card.effect.amount)
        assert_agrees(outcome, table)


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


@fewer
@given(fresh_rules, seeds)
def test_a_roller_pays_creditors_in_turn_and_in_full_as_settle_debts_does(rules, seed):
    step = 1 if rules.direction == "clockwise" else -1
    for state, dice, add in rolls(rules, seed):
        ledger, distances = answered(mk.resolve_roll(state, dice, add), seed).payments, []
        for coins, debts in red_debts(state, ledger):
            claims, received, short = Counter(), Counter(), False
            for payer, creditor, _, owed, paid in debts:
                assert payer == state.active
                assert not (short and paid)
                short |= paid < owed
                claims[creditor] += owed
                received[creditor] += paid
                distances.append((creditor - state.active) * step % state.players)
            settled = mk.settle_debts(coins, state.active, claims, rules.direction).payments
            assert [(each.creditor, each.paid) for each in settled] == list(received.items())
        assert distances == sorted(distances)


def test_the_rolls_reach_every_act_and_a_debtor_who_cannot_pay_two_creditors():
    missing = {act.kind for act in get_args(mk.effects.Act)} | {"two creditors"}

    def completes(rules):
        for state, dice, add in rolls(rules, len(missing)):
            outcome = answered(mk.resolve_roll(state, dice, add), 0)
            acted = [card for _, _, card, _, _ in outcome.payments if card]
            acted += [card for card, _ in outcome.questions]
            missing.difference_update(state.rules.find(card).effect.kind for card in acted)
            if outcome.state.extra_turn:
                missing.discard("extra_turn")
            for _, debts in red_debts(state, outcome.payments):
                if len({creditor for _, creditor, _, owed, paid in debts if paid < owed}) > 1:
                    missing.discard("two creditors")
        return not missing

    quick = settings(max_examples=1000, phases=[Phase.generate], database=None)
    find(fresh_rules | custom_rules(), completes, settings=quick)
