"""How much the greedy player makes of each consideration."""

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
    rounds_linear: float
    rounds_root: float
    rounds_per_landmark: float
    rival_lead: float

    # The part of its own rolls, and of an opponent's, that will be of two dice.
    two_dice_base: float
    two_dice_allowed: float
    two_dice_better: float
    rival_one_die: float
    rival_undecided: float
    rival_two_dice: float
    raised_roll: float

    # What is not in the city yet, but may be.
    future_count: float
    future_partner: float
    future_bonus: float
    future_unlock: float
    fading: float

    # Coins taken from players, beside coins from the bank.
    red: float
    purple: float
    blue: float
    exhaustion: float
    stacking: float

    # What an activation is worth, in coins, where the card prints no amount.
    tax: float
    trade: float
    give: float
    demolish: float
    renovate: float
    exhibit: float
    dividend: float
    extra_turn: float

    # Buying.
    contested: float
    denial: float
    last_coins: float
    price: float
    delay: float
    purchase: float
    grant: float
    idle_lost: float
    landmark: float
    landmark_price: float
    landmark_gain: float
    landmark_haste: float
    landmark_delay: float
    landmark_at_once: float
    shared_gain: float
    reroll_gain: float
    idle_gain: float
    discount_gain: float

    # Other choices.
    rival_income: float
    taking: float
    invest: float
    exhibit_cost: float


@cache
def _tuned() -> dict[str, dict[str, dict[str, float]]]:
    return tomllib.loads(files(__package__).joinpath("weights.toml").read_text(encoding="utf-8"))


def weights_for(rules: Rules, players: int) -> Weights:
    """Return the weights for a kind of race and a number of players."""
    race = _tuned()["every_landmark" if rules.landmarks_to_win == "all" else "some_landmarks"]
    return Weights(**race[f"players_{min(players, 4)}"])
