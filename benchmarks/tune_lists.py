"""Tune buy lists for the online game, as opponents for the bots. Writes ``buy_lists.toml``.

Each of several strategies is improved by hill climbing against the others. That is done twice
with different seeds: the greedy player is tuned against one field and measured against the other.
"""

import random
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import machikoro as mk
from machikoro import fast
from machikoro.bots import BuyList

STRATEGIES = {
    "flowers": "shopping_mall, airport, radio_tower, flower_garden 5, flower_shop 4, bakery 7, "
    "harbor, train_station, cafe 5, amusement_park",
    "cheese": "ranch 6, train_station, radio_tower, airport, cheese_factory 3, amusement_park, "
    "wheat_field 3, harbor, shopping_mall",
    "stores": "airport, radio_tower, shopping_mall, convenience_store 6, bakery 5, ranch 3",
    "furniture": "airport, radio_tower, forest 4, train_station, furniture_factory 4, mine 2, "
    "ranch 2",
    "boats": "airport, radio_tower, harbor, mackerel_boat 5, train_station, tuna_boat 3, ranch 3",
    "gardens": "airport, shopping_mall, radio_tower, flower_shop, flower_garden 6, flower_shop 6, "
    "bakery 4, ranch 2",
    "mixed": "airport, radio_tower, shopping_mall, ranch 3, flower_garden 3, flower_shop 3, "
    "convenience_store 3, bakery 4, harbor, train_station",
    "cafes": "airport, radio_tower, shopping_mall, harbor, sushi_bar 4, cafe 3, bakery 5, stadium",
}
CARDS = [*mk.load_rules().establishments, *mk.load_rules().landmarks]


def win_rate(bot: BuyList, field: list[BuyList], players: int, seed: int) -> float:
    """Return how often a list wins in every seat against opponents drawn from a field."""
    rng, wins, tables = random.Random(seed), 0.0, 12
    for table in range(tables):
        seats = [rng.choice(field) for _ in range(players)]
        seats[table % players] = bot
        results = fast.simulate("online", seats, 150, rng.getrandbits(32), max_turns=400)
        wins += (results.winners == table % players).mean()
    return wins / tables


def mutate(bot: BuyList, rng: random.Random, cards: list[str] = CARDS) -> BuyList:
    """Return a list with one item moved, recounted, dropped or added."""
    items = list(bot.cards)
    card, count = items.pop(rng.randrange(len(items)))
    change = rng.choice(["move", "move", "count", "drop", "add"])
    if change == "count":
        count = max(1, count + rng.choice([-2, -1, 1, 2]))
    place = bot.cards.index(next(item for item in bot.cards if item[0] == card))
    if change != "drop" or len(items) < 4:
        items.insert(rng.randint(0, len(items)) if change == "move" else place, (card, count))
    if change == "add":
        items.insert(rng.randint(0, len(items)), (rng.choice(cards), rng.randint(1, 4)))
    return BuyList(items)


def tune(players: int, rng: random.Random) -> dict[str, BuyList]:
    """Improve each strategy in turn against the field as it stands, and keep the best six."""
    lists = {name: BuyList.parse(text) for name, text in STRATEGIES.items()}
    for name in [*lists] * 6:
        field, seed = list(lists.values()), rng.getrandbits(32)
        best = win_rate(lists[name], field, players, seed)
        for _ in range(30):
            rival = mutate(lists[name], rng)
            if (rate := win_rate(rival, field, players, seed)) > best + 0.005:
                lists[name], best = rival, rate
    rates = {name: win_rate(bot, list(lists.values()), players, 0) for name, bot in lists.items()}
    return {name: lists[name] for name in sorted(rates, key=rates.get, reverse=True)[:6]}


def main() -> None:
    """Tune both fields, for two players and for four."""
    lines = ["# Written by tune_lists.py."]
    with ProcessPoolExecutor() as pool:
        fields = {
            f"{field}.players_{players}": pool.submit(
                tune, players, random.Random(f"{field}{players}")
            )
            for players in (4, 2)
            for field in ("tuning", "held_out")
        }
        for title, lists in fields.items():
            lines.append(f"\n[{title}]")
            for name, bot in lists.result().items():
                text = ", ".join(f"{card} {n}" if n > 1 else card for card, n in bot.cards)
                lines.append(f'{name} = "{text}"')
    Path(__file__).with_name("buy_lists.toml").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
