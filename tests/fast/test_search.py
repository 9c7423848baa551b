import random

import pytest
from hypothesis import given, settings

import machikoro as mk
from machikoro import arena, bots
from tests.scenes import play
from tests.strategies import any_state, seeds


@settings(max_examples=30)
@given(any_state, seeds)
def test_search_is_legal_and_depends_only_on_the_state_and_its_generator(state, seed):
    if not (state.is_chance or state.is_over):
        choice = bots.Search(20)(state, random.Random(seed))
        assert choice in mk.legal_actions(state)
        assert choice == bots.Search(20)(state, random.Random(seed))


def test_search_sees_a_threat_that_greedy_does_not():
    """Seat 1 wins next turn unless the roller's two dice reach the Tax Office."""
    nearly = ["harbor", "train_station", "shopping_mall", "amusement_park", "radio_tower"]
    mine = [*nearly[:4], "airport", "tax_office", "forest", "forest", "forest", "forest"]
    state = mk.position([5, 30], [mine, nearly])
    assert bots.get("search")(state, random.Random(0)) == mk.Roll(2)


def test_search_keeps_a_poor_roll_that_pays_for_the_win():
    nearly = ["harbor", "train_station", "shopping_mall", "amusement_park", "radio_tower"]
    state = mk.position([29, 30], [[*nearly, "flower_garden", "mine", "mine"], nearly])
    assert bots.get("search")(play(state, "roll 2", "dice 1 3"), random.Random(0)) == mk.Keep()


def test_search_takes_a_win():
    city = ["train_station", "shopping_mall", "amusement_park"]
    state = play(mk.position([22, 0], [city, []], "base"), "roll 1", "dice 6")
    assert bots.get("search")(state, random.Random(0)) == mk.Build("radio_tower")


def test_search_is_offered_and_plays_a_game():
    assert bots.available() == ("random", "greedy", "search", "expert")
    assert arena.match([bots.Search(1), "random"], games=2).names == ("search", "random")
    with pytest.raises(mk.MachiKoroError, match="the number of playouts"):
        bots.Search(0)
