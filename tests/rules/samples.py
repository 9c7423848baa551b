"""Rules for the loader's tests to change."""

import machikoro as mk

HOUSE = """\
extends = "online"     # a bundled id
name = "Friday night"
starting_coins = 4

[cards.sushi_bar]
cost = 4

[cards.food_truck]
name = { en = "Food Truck", ru = "Фудтрак" }
color = "red"
rolls = [4, 5]
cost = 2
icon = "cup"
effect = { kind = "income", amount = 1 }
"""
TRUCK = {
    "name": "Truck",
    "color": "green",
    "rolls": 4,
    "cost": 2,
    "icon": "cup",
    "effect": {"kind": "income", "amount": 1},
}
ONLINE = mk.load_rules("online")
