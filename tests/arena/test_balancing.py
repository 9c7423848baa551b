"""What `balance` does without the trainer. Its measurements are tested in tests/fast."""

import sys

import pytest

import machikoro as mk
from machikoro import arena

TIP = {"cafe": {"effect": mk.effects.Custom(name="tip", pay=lambda *_: [])}}


def test_the_advantage_is_the_share_of_all_games_less_the_even_share():
    result = arena.BalanceResult(
        card="ranch", cost=1, players=4, games=100, wins=80, unfinished=20, built=0
    )
    assert result.advantage == pytest.approx(0.55)
    assert result.interval == pytest.approx((0.4612, 0.6166), abs=1e-4)


@pytest.mark.parametrize(
    ("changes", "card", "message"),
    [
        ({}, "rnach", "did you mean 'ranch'"),
        ({}, "airport", "everyone needs the Airport to win"),
        ({"landmarks_to_win": 6}, "airport", "everyone needs the Airport to win"),
        ({}, "city_hall", "everyone starts with the City Hall"),
        ({"starting_city": ["stadium"]}, "stadium", "everyone starts with the Stadium"),
        ({"cards": {"mine": {"copies": 0}}}, "mine", "no copies of the Mine"),
        ({"cards": TIP}, "cafe", "the Café has an effect that is written in Python"),
        ({"cards": TIP}, "ranch", "the Café has an effect that is written in Python"),
    ],
)
def test_a_card_that_cannot_be_measured_is_refused(changes, card, message):
    with pytest.raises(mk.MachiKoroError, match=message):
        arena.balance(mk.load_rules("online", **changes), card)


@pytest.mark.parametrize(
    ("changes", "card"),
    [
        ({}, "wheat_field"),
        ({"landmarks_to_win": 5}, "airport"),
        ({"landmarks": {"radio_tower": {"effect": {"kind": "win"}}}}, "airport"),
    ],
)
def test_any_other_card_needs_only_the_extra(changes, card, monkeypatch):
    for name in [name for name in sys.modules if name.startswith("machikoro.fast")]:
        monkeypatch.delitem(sys.modules, name)
    monkeypatch.setitem(sys.modules, "numpy", None)
    with pytest.raises(mk.MissingExtraError, match=r"machikoro\[fast\]"):
        arena.balance(mk.load_rules("online", **changes), card)


@pytest.mark.parametrize("name", ["players", "seed", "turns", "games", "progress"])
def test_a_bad_argument_is_named(name):
    with pytest.raises(mk.MachiKoroError, match=name):
        arena.balance("base", "ranch", **{name: 0.5})
