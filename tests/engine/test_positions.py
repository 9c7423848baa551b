import json

import pytest

import machikoro as mk
from machikoro import analysis
from machikoro.engine.positions import check_same_game
from machikoro.engine.tables import tables_for
from tests.scenes import legal, play


def test_a_new_game_is_the_position_of_the_starting_cities():
    assert mk.new_game(3) == mk.position([2] * 3, [["wheat_field", "bakery"]] * 3)


def test_starting_landmarks_are_open_whether_or_not_they_are_listed():
    state = mk.position([0, 0], [[], ["city_hall"]])
    assert state.cities[0] == state.cities[1]
    assert state.cities[0].landmarks == {"city_hall"}


def test_the_market_is_what_the_cities_leave_of_the_supply():
    state = mk.position([0, 0, 0], [["mine"] * 6, ["stadium"], ["bakery"] * 5])
    assert "mine" not in state.market
    assert [state.market[card] for card in ("stadium", "bakery", "wheat_field")] == [2, 4, 6]
    assert state.deck == {}


def test_under_a_deck_market_only_what_is_given_is_on_offer():
    state = mk.position([0, 0], [["mine"], []], "harbor", market={"mine": 2, "Café": 1, "cafe": 1})
    assert state.market == {"cafe": 2, "mine": 2}
    assert (state.deck["mine"], state.deck["cafe"], state.deck["forest"]) == (3, 4, 6)
    assert mk.position([0, 0], [[], []], "harbor").market == {}


def test_closed_copies_investments_and_the_active_seat_are_set():
    state = mk.position([0, 0], [[], ["winery", "winery:closed"]], "deluxe", 1, invested=[0, 3])
    city = state.cities[1]
    assert (city.establishments, city.closed, city.invested) == ({"winery": 2}, {"winery": 1}, 3)
    assert state.active == 1


def test_a_position_of_the_second_game_comes_after_the_opening():
    assert mk.new_game(2, "machi_koro_2").is_opening
    state = mk.position([0, 0], [["stadium", "stadium"], []], "machi_koro_2")
    assert not state.is_opening
    assert legal(state) == ["roll 1", "roll 2"]


def test_cards_can_be_given_by_name_and_a_city_as_a_set():
    by_name = mk.position([0, 0], [{"Кафе", "Train Station"}, []])
    assert by_name == mk.position([0, 0], [["cafe", "train_station"], []])


BASE_LANDMARKS = ["train_station", "shopping_mall", "amusement_park", "radio_tower"]


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"coins": [1], "cities": [[]]}, "the number of players must be .* from 2 to 5, not 1"),
        ({"coins": [1] * 6, "cities": [[]] * 6}, "from 2 to 5, not 6"),
        ({"coins": [0, -1]}, "the coins of seat 1"),
        ({"coins": [0.5, 1]}, "the coins of seat 0"),
        ({"coins": [False, 1]}, "the coins of seat 0"),
        ({"cities": [[]]}, "the coins are for 2 seats, but the cities are for 1"),
        ({"cities": None}, "the cities must be a list"),
        ({"cities": [[], "cafe"]}, "the city of seat 1 must be a list"),
        ({"cities": [2, []]}, "the city of seat 0 must be a list"),
        ({"cities": [["caffe"], []]}, "unknown card 'caffe'; did you mean 'cafe'"),
        ({"cities": [[3], []]}, "unknown card 3"),
        ({"cities": [["mine"] * 4, ["mine"] * 3]}, "hold 7 of Mine, but the game has only 6"),
        ({"cities": [["bakery"] * 9, []]}, "hold 9 of Bakery, but the game has only 8"),
        ({"cities": [[], ["stadium"] * 2]}, "seat 1 can have only one Stadium"),
        ({"cities": [["harbor"] * 2, []]}, "only one Harbor"),
        ({"cities": [["harbor:closed"], []]}, "Harbor is a landmark, so it cannot be closed"),
        ({"cities": [[], BASE_LANDMARKS], "rules": "base"}, "seat 1 has already won"),
        ({"cities": [["launch_pad"], []], "rules": "machi_koro_2"}, "already won"),
        ({"cities": [["forge"], ["forge"]], "rules": "machi_koro_2"}, "has only 1"),
        ({"active": 2}, "the active seat must be a whole number from 0 to 1"),
        ({"invested": [1]}, "the investments are for 1"),
        ({"invested": [1, -1]}, "the investment of seat 1"),
        ({"market": {}}, "^an open market offers the whole supply, so it cannot be set$"),
        ({"market": ["mine"], "rules": "harbor"}, r"must map cards to copies, not \['mine'\]"),
        ({"market": {"mine": 7}, "rules": "harbor"}, "copies of Mine on offer .* from 0 to 6"),
        ({"market": {"harbor": 1}, "rules": "harbor"}, "from 0 to 0"),
        ({"cities": [[mk.load_rules("online").cards["cafe"]], []]}, r"; pass its \.id"),
        ({"rules": "onlin"}, "unknown ruleset 'onlin'; did you mean 'online'"),
    ],
)
def test_an_impossible_position_is_refused(changes, message):
    with pytest.raises(mk.MachiKoroError, match=message):
        mk.position(**{"coins": [0, 0], "cities": [[], []], **changes})


@pytest.mark.parametrize("players", [1, 6, True, 2.0, "2", None, pytest.param(10**5000, id="huge")])
def test_a_game_has_two_to_five_players(players):
    with pytest.raises(mk.MachiKoroError, match="the number of players"):
        mk.new_game(players)


def test_a_rules_argument_never_names_a_file(tmp_path):
    path = tmp_path / "house.toml"
    path.write_text('extends = "online"')
    for rules in (path, str(path)):
        with pytest.raises(mk.RulesError, match="a file read by load_rules"):
            mk.new_game(2, rules)


@pytest.mark.parametrize(
    ("expected", "own", "options"),
    [
        ("online", mk.load_rules(starting_coins=3), "starting_coins"),
        ("online", mk.load_rules(must_trade=True, name="Ours"), "name, must_trade"),
        ("online", mk.load_rules(cards={"cafe": {"cost": 3}}), "cards"),
        ("online", mk.load_rules(remove=["mine"]), "cards"),
        ("online", mk.load_rules(spare_purples=True), "spare_purples"),
        (
            "harbor",
            mk.load_rules("harbor", spare_purples=False, free_coin=1),
            "free_coin, spare_purples",
        ),
        (mk.load_rules("harbor", spare_purples=False), "harbor", "spare_purples"),
        (mk.load_rules("base", spare_purples=True), "base", "spare_purples"),
    ],
)
def test_a_state_of_other_rules_is_refused_with_the_options_that_differ(expected, own, options):
    tables = tables_for(mk.new_game(2, expected).rules, 2)
    check_same_game(mk.position([9, 9], [["ranch"], []], expected), tables)
    message = (
        f"of other rules, <Rules '.+'>, which differ in {options}; give the state's own rules$"
    )
    with pytest.raises(mk.MachiKoroError, match=message):
        check_same_game(mk.new_game(2, own), tables)


def test_a_state_for_other_players_is_refused():
    with pytest.raises(mk.MachiKoroError, match=r"for 2 players, and this one is for 3$"):
        check_same_game(mk.new_game(3), tables_for(mk.load_rules(), 2))


@pytest.mark.parametrize("rules", mk.RULESETS)
def test_a_position_at_the_build_step_is_saved_sent_and_advised_on_like_any_other(rules):
    market = {"ranch" if rules != "machi_koro_2" else "vineyard": 1}
    options = {} if mk.load_rules(rules).market == "open" else {"market": market}
    state = mk.position([5, 0], [["bakery"], []], rules, phase="build", **options)
    assert (state.phase, state.coins, state.dice, state.total) == ("build", (5, 0), (), None)
    assert {each.action for each in analysis.advise(state)} == set(mk.legal_actions(state))

    for here in (state, play(state, mk.Build(*market))):
        assert mk.from_dict(mk.to_dict(here), rules) == here
        game = mk.Game.from_state(here, seed=1)
        game.play("end")
        assert mk.loads(mk.dumps(game)).state == game.state
        version = json.loads(mk.dumps(game))["version"]  # An older release says "upgrade".
        assert version == (4 if state.rules.spare_purples else 3)


def test_at_the_build_step_the_coins_are_taken_as_given():
    assert mk.position([0, 0], [[], []], phase="build").coins == (0, 0)


@pytest.mark.parametrize("options", [{"phase": "dice"}, {"phase": None}, {"refill": True}])
def test_a_position_is_before_the_roll_or_at_the_build_step(options):
    with pytest.raises(mk.MachiKoroError, match="build"):
        mk.position([0, 0], [[], []], "harbor", **{"phase": "build", **options})
