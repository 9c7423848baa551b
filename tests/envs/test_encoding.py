import pytest

import machikoro as mk
from machikoro import envs
from tests.scenes import play

CITIES = [["train_station", "business_center", "winery:closed", "ranch"], ["mine"], []]


def swapping(first):
    """Return the same situation with the roller in any seat."""
    order = [(seat - first) % 3 for seat in range(3)]
    state = mk.position(
        [[5, 7, 9][n] for n in order],
        [CITIES[n] for n in order],
        "deluxe",
        first,
        invested=[[1, 0, 0][n] for n in order],
        market={"cafe": 2},
    )
    return play(state, "roll 2", "dice 2 4", "offer winery:closed")


def test_version_1_of_the_observation_is_laid_out_as_documented():
    state = swapping(0)
    cards = [*state.rules.establishments, *state.rules.landmarks]

    def counts(copies):
        return [copies.get(card, 0) for card in cards]

    expected = []
    for seat, city in enumerate(state.cities):
        expected += [seat == 0, state.coins[seat], city.invested]
        expected += counts({**city.establishments, **dict.fromkeys(city.landmarks, 1)})
        expected += counts(city.closed)
    expected += counts(state.market) + counts(state.deck)
    expected += counts({"business_center": 1}) + counts({"winery": 1})
    expected += [place == 7 for place in range(16)]
    expected += [2, 4, 6, 0, 0, 0, 0, 0, 1, 1, 0, 0]
    assert envs.OBSERVATION_VERSION == 1
    assert envs.Encoding("deluxe", 3).observe(state).tolist() == expected


@pytest.mark.parametrize("first", [1, 2])
def test_every_seat_sees_the_same_situation_alike(first):
    encoding, here, there = envs.Encoding("deluxe", 3), swapping(0), swapping(first)
    assert (encoding.observe(here) == encoding.observe(there)).all()
    assert (encoding.mask(here) == encoding.mask(there)).all()
    index = encoding.index(here, "swap 1 mine")
    assert encoding.action(there, index) == mk.Swap((first + 1) % 3, "mine")


@pytest.mark.parametrize(
    "misuse",
    [
        lambda encoding: encoding.observe(mk.new_game(3)),
        lambda encoding: encoding.action(mk.new_game(2), -1),
        lambda encoding: encoding.index(mk.new_game(2), "dice 1"),
        lambda encoding: encoding.index(mk.new_game(2), "take 3"),
        lambda _: envs.pettingzoo_env(render_mode="rgb_array"),
        lambda _: envs.gymnasium_env([]),
    ],
)
def test_misuse_is_refused(misuse):
    with pytest.raises(mk.MachiKoroError):
        misuse(envs.Encoding())


def test_an_error_quotes_an_action_without_its_control_characters():
    with pytest.raises(mk.MachiKoroError, match=r"x\\x1b") as caught:
        envs.Encoding().index(mk.new_game(2), mk.Build("x\x1b[2J\u202e"))
    assert str(caught.value).isprintable()
