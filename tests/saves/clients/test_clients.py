import json

import pytest

import machikoro as mk
from tests.scenes import play, random_game

SWAPPING = play(
    mk.position([1, 1], [["business_center", "ranch"], ["mine"]]),
    *("roll 1", "dice 6", "offer ranch"),
)


def test_a_client_gets_the_whole_state():
    assert mk.to_dict(SWAPPING) == {
        "type": "state",
        "rules": "Online",
        "players": 2,
        "active": 0,
        "phase": "swap",
        "coins": [1, 1],
        "dice": [6],
        "total": 6,
        "dice_to_land": 0,
        "extra_turn": False,
        "is_opening": False,
        "is_chance": False,
        "is_over": False,
        "winner": None,
        "asking": "business_center",
        "offered": {"card": "ranch", "closed": False},
        "market": dict(SWAPPING.market),
        "deck": {},
        "resigned": [],
        "opening": 0,
        "rerolled": False,
        "built": False,
        "resolved": {"seat": 0, "card": "business_center"},
        "tasks": [{"seat": 0, "card": "business_center", "copies": 1}],
        "extra_total": 0,
        "earned": False,
        "cities": [
            {"type": "city", "establishments": cards, "closed": {}, "landmarks": ["city_hall"]}
            | {"invested": 0}
            for cards in ({"ranch": 1, "business_center": 1}, {"mine": 1})
        ],
    }


def test_events_have_stable_types_and_are_plain_json():
    games = [random_game("deluxe", 4, seed) for seed in range(6)]
    events = {event for game in games for _, step in game.replay() for event in step.events}
    dicts = [mk.to_dict(event) for event in events]
    assert json.loads(json.dumps(dicts)) == dicts
    assert {item["type"] for item in dicts} == {
        *("payment", "turn_started", "rolled", "roll_raised", "built", "demolished", "invested"),
        *("card_moved", "cards_closed", "cards_opened", "drawn", "discarded", "won"),
    }
    assert mk.to_dict(mk.Payment(0, None, "loan_office", 2, 1)) == {
        "type": "payment",
        "payer": 0,
        "payee": None,
        "card": "loan_office",
        "owed": 2,
        "paid": 1,
        "forgiven": 1,
    }
    assert mk.to_dict(mk.why_not(mk.new_game(2), "roll 2"))["reason"] == "one_die_only"


def test_a_game_is_not_for_clients():
    with pytest.raises(mk.MachiKoroError, match=r"expected one state, city, .* its \.state"):
        mk.to_dict(mk.Game())


def test_an_action_has_its_fields_and_the_spelling_that_plays_it():
    assert mk.to_dict(mk.Swap(1, "winery", closed=True)) == {
        "type": "swap",
        "seat": 1,
        "card": "winery",
        "closed": True,
        "spelling": "swap 1 winery:closed",
    }
    for action in mk.all_actions("deluxe", 3):
        assert mk.parse_action(mk.to_dict(action)["spelling"]) == action


def test_the_steps_of_the_host_are_data_too():
    game = mk.Game(3, seed=0)
    game.adjust(1, -2, add=["ranch"])
    game.resign(2)
    adjusting, resigning = map(mk.to_dict, game.history)
    assert resigning == {"type": "resign", "seat": 2, "spelling": "resign 2"}
    assert (adjusting["type"], adjusting["coins"], adjusting["add"]) == ("adjust", -2, ["ranch"])


def test_rules_are_a_catalog_of_their_cards_in_table_order():
    rules = mk.load_rules("online")
    data = mk.to_dict(rules)
    assert (data["type"], data["name"], data["market"]) == ("rules", "Online", "open")
    catalog = {**data["establishments"], **data["landmarks"]}
    assert [*catalog.items()] == [(card.id, mk.to_dict(card)) for card in rules.cards.values()]
    sushi, harbor = catalog["sushi_bar"], catalog["harbor"]
    assert (sushi["type"], sushi["name"], sushi["rolls"]) == ("establishment", "Sushi Bar", [1])
    assert (sushi["effect"]["kind"], sushi["effect"]["when"]["owner_has"]) == ("income", "harbor")
    assert (harbor["type"], harbor["cost"], harbor["costs"]) == ("landmark", 2, [2])
    assert harbor["names"] == dict(rules.landmarks["harbor"].names)
    assert harbor["effect"] == {"kind": "add_to_roll", "amount": 2, "at_least": 10}


def test_an_activation_holds_its_payments_as_events():
    state = mk.position([1, 0], [[], ["cafe", "cafe"]])
    (data,) = map(mk.to_dict, mk.explain_roll(state, [3]))
    assert (data["type"], data["card"], data["copies"]) == ("activation", "cafe", 2)
    assert data["payments"] == [mk.to_dict(mk.Payment(0, 1, "cafe", 2, 1))]
