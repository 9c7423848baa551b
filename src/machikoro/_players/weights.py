"""The tuned constants of the greedy player's heuristic."""

import tomllib
from functools import cache
from importlib.resources import files

import attrs

from machikoro.rules.ruleset import Rules


@attrs.frozen(kw_only=True)
class Weights:
    """The greedy player's parameters. ``benchmarks/tune_greedy.py`` writes ``weights.toml``.

    Each is a coefficient or an assumed value in the heuristic that scores actions.
    """

    # Estimating the rounds left, from the coins still needed and the income per round.
    income_to_come: float
    """Coins per round that are added to the current income, to allow for future purchases."""
    rounds_linear: float
    """In the estimate of the rounds left, the coefficient of (coins still needed / income)."""
    rounds_root: float
    """In the estimate of the rounds left, the coefficient of sqrt(coins still needed / income)."""
    rounds_per_landmark: float
    """In the estimate of the rounds left, the coefficient of the landmarks still to build."""
    rival_lead: float
    """In the estimate of the rounds left, the weight of an opponent's lead in coins."""

    # The fraction of its own rolls, and of an opponent's, that will be of two dice.
    two_dice_base: float
    """The baseline fraction of the player's future rolls that are expected to use two dice."""
    two_dice_allowed: float
    """The rise in the expected fraction of two-dice rolls once the player may roll two dice."""
    two_dice_better: float
    """How fast the expected fraction of two-dice rolls rises as two dice earn more than one."""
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
    """The expected future purchases of cards that multiply a payout, as Ranches do."""
    future_partner: float
    """The expected future purchases of a card that pays per other card, like the Cheese Factory."""
    future_bonus: float
    """The fraction of a landmark's bonus (Shopping Mall) that is counted before it is built."""
    future_unlock: float
    """The fraction of a card's income that is counted before its prerequisite (Harbor) is built."""
    fading: float
    """The multiplier on the income of a card that later landmarks will disable (Corn Field)."""

    # The value of a coin by its source. A coin from the bank on the player's own roll is 1.
    red: float
    """The value of a coin from a red card, relative to one from the bank."""
    purple: float
    """The value of a coin taken from opponents by a purple card, relative to one from the bank."""
    blue: float
    """The worth of a coin that a blue card earns on an opponent's roll."""
    exhaustion: float
    """The diminishing returns on copies of a card that opponents pay, as they run out of coins."""
    stacking: float
    """The fraction by which each owned copy of a card (up to 6) raises the value of one more."""

    # What an activation is worth, in coins, for effects with no fixed payout.
    tax: float
    """The coins that an opponent is assumed to hold, when valuing a card like the Tax Office."""
    trade: float
    """The value, in coins, of trading a card with an opponent (Business Center)."""
    give: float
    """The cost of giving a card away, in coins."""
    demolish: float
    """The cost of losing a landmark, in coins."""
    renovate: float
    """How many cards the Renovation Company is expected to close in each opponent's city."""
    exhibit: float
    """The value, in coins, of activating a card of the player's choice (Exhibit Hall)."""
    dividend: float
    """How many more coins the player is expected to invest in a card like the Tech Startup."""
    extra_turn: float
    """The value, in coins, of an extra turn, when valuing a card that grants one."""

    # Buying.
    contested: float
    """How much a card's value rises with the fraction of its copies that the opponents own."""
    denial: float
    """The value of denying opponents a combination, such as Ranches for their Cheese Factory."""
    last_coins: float
    """A penalty for spending when short of coins: the weight of price / (coins in hand + 1)."""
    price: float
    """The penalty for each coin of an establishment's price."""
    delay: float
    """The weight of the penalty on an establishment's price for delaying the next landmark."""
    purchase: float
    """A constant that is added to every establishment's rating."""
    grant: float
    """The worth of a coin that the bank pays for building a card."""
    idle_lost: float
    """The penalty per coin of income for not building (the Airport's) that a purchase gives up."""
    landmark: float
    """A constant that is added to every landmark's rating."""
    landmark_price: float
    """The score that a landmark gains per coin of its price, as progress toward the win."""
    landmark_gain: float
    """The weight of what a landmark will earn in the rounds that are left."""
    landmark_haste: float
    """The weight of (landmarks still to build / rounds left) in a landmark's rating."""
    landmark_delay: float
    """The weight of the penalty on a landmark's price for delaying a more expensive landmark."""
    landmark_at_once: float
    """The worth of a coin that a landmark pays when it is built."""
    shared_gain: float
    """The fraction of a landmark's income that counts if it works for everyone."""
    reroll_gain: float
    """The value of being able to reroll, as a fraction of the income from the player's own roll."""
    idle_gain: float
    """The expected fraction of turns in which the player is paid for not building (Airport)."""
    discount_gain: float
    """The value of a discount of 1 coin on each landmark that is still to be built."""

    # Other choices.
    rival_income: float
    """The penalty for each coin that an opponent gains."""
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
