"""The tuned constants of the greedy player's heuristic."""

import tomllib
from functools import cache
from importlib.resources import files

import attrs

from machikoro.rules.ruleset import Rules


@attrs.frozen(kw_only=True)
class Weights:
    """The greedy player's parameters. ``benchmarks/tune_greedy.py`` writes ``weights.toml``.

    In the fields' docstrings, "it" is the greedy player.
    """

    # Estimating the rounds left, from the coins still needed and the income per round.
    income_to_come: float
    """Coins per round that are added to the current income, to allow for future purchases."""
    rounds_linear: float
    """In the estimate of the rounds left, the coefficient of (coins still needed / income)."""
    rounds_root: float
    """In the same estimate, the coefficient of sqrt(coins still needed / income)."""
    rounds_per_landmark: float
    """The coefficient of the number of landmarks still to build, as each takes a turn."""
    rival_lead: float
    """The fraction of the leading opponent's lead that is taken off the coins still needed."""

    # The fraction of its own rolls, and of an opponent's, that will be of two dice.
    two_dice_base: float
    """The base fraction of its own future rolls that it expects to make with two dice."""
    two_dice_allowed: float
    """Added to `two_dice_base` once the player may roll two dice."""
    two_dice_better: float
    """Added to `two_dice_base`, in proportion to how much more two dice earn than one."""
    rival_one_die: float
    """The fraction of two-dice rolls for an opponent who may not roll two yet."""
    rival_undecided: float
    """The fraction of two-dice rolls for an opponent who may roll two, but earns more with one."""
    rival_two_dice: float
    """The fraction of two-dice rolls for an opponent who may roll two, and earns more with two."""
    raised_roll: float
    """The probability that the roller adds to a roll (Harbor) when that would activate a card."""

    # Cards that the city does not have yet, but may get.
    future_count: float
    """How many more counted cards, such as Ranches for a Cheese Factory, it expects to own."""
    future_partner: float
    """How many more copies of a card such as the Cheese Factory it expects, if any are on sale."""
    future_bonus: float
    """The fraction of a bonus that counts before its landmark is built."""
    future_unlock: float
    """The fraction of a card's income that counts before the card that it needs is built."""
    fading: float
    """The fraction of income that counts for a card that landmarks disable (Corn Field)."""

    # The value of a coin by its source. A coin from the bank on the player's own roll is 1.
    red: float
    """The value of a coin from a red card, relative to one from the bank."""
    purple: float
    """The value of a coin that it takes from opponents on its own roll, as with a purple card."""
    blue: float
    """The worth of a coin that a blue card earns on an opponent's roll."""
    exhaustion: float
    """The diminishing returns on copies of a card that opponents pay, as they run out of coins."""
    stacking: float
    """The fraction by which each copy that it owns (up to 6) raises the value of one more."""

    # What an activation is worth, in coins, for effects with no fixed payout.
    tax: float
    """The coins that it expects a taxed player to have."""
    trade: float
    """The worth of a swap, in coins."""
    give: float
    """The cost of giving a card away, in coins."""
    demolish: float
    """The cost of losing a landmark, in coins."""
    renovate: float
    """How many copies it expects a renovation to close in each opponent's city."""
    exhibit: float
    """The worth of activating a card of its choice, in coins."""
    dividend: float
    """How many more coins it expects to invest in a card such as the Tech Startup."""
    extra_turn: float
    """The worth of an extra turn from a card that it might buy, in coins."""

    # Buying.
    contested: float
    """How much a card's value rises with the fraction of its copies that the opponents own."""
    denial: float
    """The value of denying opponents a combination, such as Ranches for their Cheese Factory."""
    last_coins: float
    """An extra weight on each coin of a price, divided by the coins in hand plus 1."""
    price: float
    """The penalty for each coin of an establishment's price."""
    delay: float
    """An extra weight on each coin of a price, multiplied by `Notes.saving`."""
    purchase: float
    """A constant that is added to every establishment's rating."""
    grant: float
    """The worth of a coin that the bank pays for building a card."""
    idle_lost: float
    """The weight of each coin of idle income, such as the Airport's, that building forgoes."""
    landmark: float
    """A constant that is added to every landmark's rating."""
    landmark_price: float
    """What each coin of a landmark's price adds, since it is progress toward the win."""
    landmark_gain: float
    """The weight of what a landmark will earn in the rounds that are left."""
    landmark_haste: float
    """The weight of (landmarks still to build / rounds left) in a landmark's rating."""
    landmark_delay: float
    """A penalty on each coin of a landmark's price, multiplied by `Notes.saving`."""
    landmark_at_once: float
    """The worth of a coin that a landmark pays when it is built."""
    shared_gain: float
    """The fraction of a landmark's income that counts if it works for everyone."""
    reroll_gain: float
    """What a reroll adds, as a fraction of the income of its own roll."""
    idle_gain: float
    """The fraction of rounds in which it expects to collect an idle income (Airport)."""
    discount_gain: float
    """The value of a discount of 1 coin on each landmark that is still to be built."""

    # Other choices.
    rival_income: float
    """The cost to it of a coin that an opponent gains."""
    taking: float
    """In dice decisions, the value of a coin that is taken from an opponent."""
    invest: float
    """The player invests if a coin's expected returns, multiplied by this, exceed 1."""
    exhibit_cost: float
    """The coins that an Exhibit Hall must earn to be worth returning it to the market."""


@cache
def _tuned() -> dict[str, dict[str, dict[str, float]]]:
    return tomllib.loads(files(__package__).joinpath("weights.toml").read_text(encoding="utf-8"))


def weights_for(rules: Rules, players: int) -> Weights:
    """Return the tuned weights for the rules' win condition and the number of players.

    One set is for rules that require every landmark, and one for rules that require only some.
    Games of 5 players use the weights for 4.
    """
    race = _tuned()["every_landmark" if rules.landmarks_to_win == "all" else "some_landmarks"]
    return Weights(**race[f"players_{min(players, 4)}"])
