"""Load house rules with a new card, see what it does, and let bots play with it."""

from pathlib import Path

import machikoro as mk
from machikoro import arena, display, odds

rules = mk.load_rules(Path(__file__).with_name("friday_night.toml"))
print(display.describe(rules.find("Food Truck"), rules))

state = mk.position(coins=[5, 0], cities=[[], ["food_truck", "shopping_mall"]], rules=rules)
print(display.describe(mk.resolve_roll(state, [5])))

value = odds.card_value(mk.new_game(3, rules), "food_truck")
print(f"At the start it earns {value.per_round} a round, and pays off in {value.rounds_to_pay}")

result = arena.match(["greedy"] * 3, rules, games=30)
print(f"In {result.games} games it was built {result.built['food_truck']} times")

# Neither figure says whether the card is fair. That takes the fast extra, and some training.
print("To find its fair price: machikoro balance examples/friday_night.toml food_truck --costs 1-5")
