# pyright: strict
"""A user's program. ``nox -s package`` checks it with mypy and pyright against the wheel."""

import random
from fractions import Fraction
from typing import assert_type

import machikoro as mk
from machikoro import arena, bots, display, odds


def bot(state: mk.State, rng: random.Random) -> mk.Action:
    return rng.choice(mk.legal_actions(state))


rules = mk.load_rules("harbor", market="open").replace(starting_coins=4)
card = rules.establishments["cafe"]
assert_type(card.rolls, tuple[int, ...])
assert_type(card.name, str)
if isinstance(card.effect, mk.effects.Income):
    assert_type(card.effect.amount, int)

state, events = mk.resolve_roll(mk.position([3, 0], [["bakery"], ["cafe"]], rules), [3])
assert_type(state.cities[0].establishments["bakery"], int)
assert_type(state.winner, int | None)
for event in events:
    match event:
        case mk.Payment(payer=payer, paid=paid):
            assert_type(payer, int | None)
            assert_type(paid, int)
        case _:
            assert_type(display.describe(event, rules, lang="ru", names=["Аня", "Боря"]), str)

if refusal := mk.why_not(state, mk.Build("mine")):
    assert_type(refusal.reason, mk.Reason)
assert_type(mk.apply(state, "end").state, mk.State)
assert_type(mk.Swap(1, "mine").seat, int)
assert_type(mk.settle_debts([3, 0], 0, {1: 5}).payments[0].forgiven, int)
assert_type(mk.display.label("end"), str)

# JSON data is Any, which only the check for --disallow-any-expr, [misc], objects to.
data: dict[str, object] = mk.to_dict(state)
coins: int = mk.to_dict(state)["coins"][0]  # type: ignore[misc, unused-ignore]
data = mk.to_dict(rules)
data = mk.to_dict(card)
data = mk.to_dict(mk.End())
schema: dict[str, object] = mk.json_schema()
assert_type(mk.from_dict(data, rules), mk.State)

game = mk.loads(mk.dumps(mk.Game(players=3, seed=7)))
assert_type(game.play(game.legal_actions[0], seat=0, step=game.step), tuple[mk.Event, ...])
assert_type(odds.expected_change(mk.new_game(2), 1), tuple[Fraction, ...])
seated: list[bots.Bot] = [bot, bots.get("greedy"), bots.BuyList([("ranch", 6), "harbor"])]
assert_type(arena.match(seated, games=3).wins, tuple[int, ...])
