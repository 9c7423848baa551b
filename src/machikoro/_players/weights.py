"""The tuned constants of the greedy player's heuristic."""

import tomllib
from functools import cache
from importlib.resources import files

import attrs

from machikoro.rules.ruleset import Rules


@attrs.frozen(kw_only=True)
class Weights:
    """Found by ``benchmarks/tune_greedy.py``, which writes them to ``weights.toml``."""

    # The rounds that are left, from the cost still to pay and the income to pay it with.
    income_to_come: float
    """Coins a round that are added to the present income, for the cards yet to be bought."""
    rounds_linear: float
    """In the estimate of the rounds left, the coefficient of (coins still needed / income)."""
    rounds_root: float
    """The coefficient of the square root of that quotient."""
    rounds_per_landmark: float
    """The coefficient of the number of landmarks still to build, as each takes a turn."""
    rival_lead: float
    """The fraction of the leading opponent's lead that is taken off the coins still needed."""

    # The fraction of its own rolls, and of an opponent's, that will be of two dice.
    two_dice_base: float
    """The fraction of its own future rolls that it expects to be of two dice."""
    two_dice_allowed: float
    """Added to `two_dice_base` once the player may roll two dice."""
    two_dice_better: float
    """Added to `two_dice_base`, in proportion to how much more two dice earn than one."""
    rival_one_die: float
    """The fraction of two-dice rolls for an opponent who may not roll two yet."""
    rival_undecided: float
    """The share of two-dice rolls for an opponent who may, but whose cards favor one die."""
    rival_two_dice: float
    """The share of two-dice rolls for an opponent whose cards favor two dice."""
    raised_roll: float
    """How often a roll that can be raised to a card's total is raised."""

    # What is not in the city yet, but may be.
    future_count: float
    """How many more counted cards, such as Ranches for a Cheese Factory, it expects to own."""
    future_partner: float
    """How many more copies of the counting card it expects, while the market has any."""
    future_bonus: float
    """The fraction of a bonus that counts before its landmark is built."""
    future_unlock: float
    """The fraction of a card's income that counts before the card that it needs is built."""
    fading: float
    """The fraction that counts for a card that stops paying after some landmarks."""

    # Coins taken from players, beside coins from the bank.
    red: float
    """The worth of a coin from a red card, beside one from the bank."""
    purple: float
    """The worth of a coin that it takes on its own roll."""
    blue: float
    """The worth of a coin that a blue card earns on an opponent's roll."""
    exhaustion: float
    """How fast more copies of a taking card lose worth, as the payers run out of coins."""
    stacking: float
    """What each copy that it owns adds to the worth of the next, as a fraction of that worth."""

    # What an activation is worth, in coins, where the card prints no amount.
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
    """The coins that it expects to invest beyond those already in."""
    extra_turn: float
    """The worth of an extra turn from a card that it might buy, in coins."""

    # Buying.
    contested: float
    """What a card gains in worth as the opponents hold more of its copies."""
    denial: float
    """The worth of keeping a card from an opponent whose cards combine with it."""
    last_coins: float
    """An extra weight on each coin of a price, divided by the coins in hand plus 1."""
    price: float
    """What each coin of an establishment's price weighs."""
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
    """The fraction of an idle income that it expects to collect in each round."""
    discount_gain: float
    """The worth of a coin off each later landmark."""

    # Other choices.
    rival_income: float
    """The cost to it of a coin that an opponent gains."""
    taking: float
    """The worth of a coin taken from an opponent, when it chooses about dice."""
    invest: float
    """The player invests if a coin's expected returns, multiplied by this, exceed 1."""
    exhibit_cost: float
    """The coins that an exhibit has to earn, to be worth giving the card back."""


@cache
def _tuned() -> dict[str, dict[str, dict[str, float]]]:
    return tomllib.loads(files(__package__).joinpath("weights.toml").read_text(encoding="utf-8"))


def weights_for(rules: Rules, players: int) -> Weights:
    """Return the weights for a kind of race and a number of players."""
    race = _tuned()["every_landmark" if rules.landmarks_to_win == "all" else "some_landmarks"]
    return Weights(**race[f"players_{min(players, 4)}"])
