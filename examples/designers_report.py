"""Plot how one strategy does as the price of the Ranch rises. Needs Matplotlib.

This judges the strategy. To judge the card itself, run: machikoro balance online ranch --costs 1-4
"""

from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

import machikoro as mk
from machikoro import arena, bots

COSTS = [1, 2, 3, 4]
GAMES = 200
CHEESE = bots.BuyList.parse(
    "ranch 6, train_station, radio_tower, airport, cheese_factory 3, amusement_park, "
    "wheat_field 3, harbor, shopping_mall"
)


def main() -> None:
    """Write ``ranch_report.png``."""
    rates, errors = [], []
    for cost in COSTS:
        rules = mk.load_rules("online", cards={"ranch": {"cost": cost}})
        result = arena.match([CHEESE, "greedy"], rules, GAMES)
        rate, (low, high) = result.win_rates[0], result.intervals[0]
        print(f"Ranch at {cost}: cheese wins {rate:.0%} ({low:.0%} to {high:.0%})")
        rates.append(rate)
        errors.append((rate - low, high - rate))

    figure = Figure(figsize=(6, 3.6), layout="constrained")
    axes = figure.subplots()
    axes.errorbar(COSTS, rates, list(zip(*errors, strict=True)), marker="o", capsize=4)
    axes.set(xlabel="Cost of a Ranch", ylabel="Games won, with 95% interval")
    axes.set(title="The cheese strategy against greedy", xticks=COSTS, ylim=(0, None))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    figure.savefig("ranch_report.png")
    print("Wrote ranch_report.png")


if __name__ == "__main__":
    main()
