"""What a change to the rules means, and how cards are found by name."""

import pickle

import attrs
import pytest
from hypothesis import given

import machikoro as mk
from machikoro.rules import effects
from machikoro.rules.loader.loading import as_rules
from machikoro.rules.loader.writing import to_data
from tests.rules.samples import HOUSE, ONLINE, TRUCK
from tests.scenes import legal, play
from tests.strategies import house_rules


def test_a_file_changes_one_figure_and_adds_a_card_last():
    rules = mk.parse_rules(HOUSE)
    assert (rules.name, rules.starting_coins, rules.direction) == ("Friday night", 4, "clockwise")
    assert rules.establishments["sushi_bar"].cost == 4
    assert rules.establishments["sushi_bar"].effect == ONLINE.establishments["sushi_bar"].effect
    assert list(rules.establishments) == [*ONLINE.establishments, "food_truck"]
    state = mk.position([5, 0], [[], ["food_truck", "shopping_mall"]], rules)
    assert mk.resolve_roll(state, [5]).state.coins == (3, 2)
    assert state.market["food_truck"] == 5


def test_a_purple_income_is_paid_by_each_opponent_and_has_a_copy_each():
    rules = ONLINE.replace(cards={"truck": {**TRUCK, "color": "purple"}})
    state = mk.position([1, 5, 0], [["truck"], [], []], rules)
    assert mk.resolve_roll(state, [4]).state.coins == (2, 4, 0)
    assert state.market["truck"] == 2


def test_a_whole_edition_needs_no_extends():
    rules = mk.parse_rules("""
        [landmarks.statue]
        name = { ru = "Памятник" }
        cost = 3
        effect = { kind = "nothing" }
    """)
    state = play(mk.new_game(2, rules), "roll 1", "dice 1")
    assert legal(state) == ["build statue", "end"]
    assert play(state, "build statue").winner == 0
    assert rules.landmarks["statue"].name == "Памятник"
    assert mk.why_not(mk.new_game(2, rules), "roll 2").message == "these rules allow only one die"


def test_cards_and_landmarks_can_be_removed():
    rules = ONLINE.replace(remove=["Café", "airport"])
    assert set(ONLINE.establishments) - set(rules.establishments) == {"cafe"}
    assert set(ONLINE.landmarks) - set(rules.landmarks) == {"airport"}


def test_an_effect_without_a_kind_and_a_table_of_names_change_only_what_they_give():
    changes = {"effect": {"amount": 9}, "name": {"de": "Molkerei"}}
    card = ONLINE.replace(cards={"cheese_factory": changes}).establishments["cheese_factory"]
    assert card.effect == effects.Income(amount=9, per=effects.Per(icons=(mk.Icon.ANIMAL,)))
    assert card.names == {"de": "Molkerei", "en": "Cheese Factory", "ru": "Сыроварня"}


def test_an_effect_with_a_kind_replaces_the_old_one_and_its_trigger():
    rules = ONLINE.replace(landmarks={"amusement_park": {"effect": {"kind": "reroll"}}})
    assert rules.landmarks["amusement_park"].trigger is None


def test_a_landmark_keeps_its_trigger_when_its_price_or_its_act_changes():
    for changes in ({"cost": 9}, {"effect": {"kind": "income", "amount": 1}}):
        rules = ONLINE.replace(landmarks={"amusement_park": changes})
        assert rules.landmarks["amusement_park"].trigger is mk.Trigger.ROLL


def test_none_unsets_one_optional_key_and_the_others_are_still_read():
    when = {"owner_has": None, "doubles": True}
    rules = ONLINE.replace(cards={"sushi_bar": {"effect": {"when": when}}})
    assert rules.establishments["sushi_bar"].effect.when == effects.Condition(doubles=True)


def test_a_plain_name_is_english_and_english_is_preferred():
    rules = ONLINE.replace(cards={"truck": TRUCK, "mine": {"name": {"de": "Bergwerk"}}})
    assert rules.establishments["truck"].names == {"en": "Truck"}
    assert rules.establishments["mine"].name == "Mine"


def test_a_change_can_name_a_card_by_its_alias():
    assert ONLINE.replace(cards={"Livestock Farm": {"cost": 4}}).establishments["ranch"].cost == 4


def test_a_discount_can_be_for_one_landmark_given_by_name():
    effect = {"kind": "discount", "amount": 5, "landmark": "Аэропорт"}
    rules = ONLINE.replace(landmarks={"city_hall": {"effect": effect}})
    state = mk.new_game(2, rules)
    assert (mk.price(state, "airport"), mk.price(state, "radio_tower")) == (25, 22)


@pytest.mark.parametrize(
    ("changes", "key", "value"),
    [
        ({"copies": 0}, "copies", 0),
        ({"rolls": "1-2"}, "rolls", (1, 2)),
        ({"effect": {"kind": "tax", "percent": 1}}, "effect", effects.Tax(percent=1)),
        (
            {
                "rolls": 1,
                "effect": {"kind": "share", "when": {"total": 1, "owner_landmarks_below": 1}},
            },
            "effect",
            effects.Share(when=effects.Condition(total=1, owner_landmarks_below=1)),
        ),
    ],
)
def test_the_lowest_figures_of_a_card_are_allowed(changes, key, value):
    assert getattr(ONLINE.replace(cards={"ranch": changes}).find("ranch"), key) == value


@pytest.mark.parametrize(
    "changes",
    [
        {"starting_city": ("city_hall", *["ranch"] * 499)},
        {"starting_city": ("stadium", "stadium", "city_hall"), "unique_purple": False},
        {"landmarks_to_win": 6},
    ],
)
def test_options_can_go_right_up_to_what_makes_sense(changes):
    rules = ONLINE.replace(**changes)
    assert {key: getattr(rules, key) for key in changes} == changes


def test_a_deck_can_hold_exactly_ten_thousand_cards():
    others = 11 * 6 + 3 * 5
    rules = mk.load_rules("base", market="ten_piles", cards={"mine": {"copies": 10_000 - others}})
    assert sum(mk.new_game(5, rules).deck.values()) == 10_000


def test_an_empty_condition_removes_the_old_one():
    rules = ONLINE.replace(cards={"sushi_bar": {"effect": {"when": {}}}})
    assert rules.establishments["sushi_bar"].effect == effects.Income(amount=3)


def test_a_nested_key_leaves_its_siblings_alone():
    rules = ONLINE.replace(cards={"sushi_bar": {"effect": {"when": {"doubles": True}}}})
    when = rules.establishments["sushi_bar"].effect.when
    assert when == effects.Condition(owner_has="harbor", doubles=True)
    rules = ONLINE.replace(cards={"flower_shop": {"effect": {"per": {}}}})
    assert rules.establishments["flower_shop"].effect == effects.Income(amount=1)


def test_rules_made_without_the_loader_are_checked_when_used():
    with pytest.raises(mk.RulesError, match="starting_coins"):
        mk.new_game(2, attrs.evolve(ONLINE, starting_coins=-5))
    spelled = attrs.evolve(ONLINE, name="Spelled", direction="clockwise")
    assert mk.new_game(3, spelled).rules.direction is mk.Direction.CLOCKWISE


def test_rules_from_the_loader_are_not_checked_again():
    rules = ONLINE.replace(starting_coins=7)
    assert as_rules(rules) is rules


def test_replace_takes_effects_and_cards_as_values():
    tax = ONLINE.establishments["tax_office"]
    rules = ONLINE.replace(cards={"cafe": {"effect": tax.effect}, "second_tax": tax})
    assert rules.establishments["cafe"].effect == rules.establishments["second_tax"].effect


def test_a_whole_card_is_new_even_if_its_id_is_another_cards_name():
    rules = ONLINE.replace(cards={"office": TRUCK})
    assert rules.find("office").name == "Truck"
    assert rules.establishments["business_center"] == ONLINE.establishments["business_center"]


@pytest.mark.parametrize(
    ("name", "card"),
    [
        ("cafe", "cafe"),
        ("CAFÉ", "cafe"),
        (" пшеничное  поле ", "wheat_field"),
        ("Fruit and Vegetable Market", "farmers_market"),
        ("Flower Orchard", "flower_garden"),
        ("Livestock Farm", "ranch"),
        ("Office", "business_center"),
        ("Private Club", "members_only_club"),
        ("Member’s Only Club", "members_only_club"),
        ("Farmer's Market", "farmers_market"),
        ("Яблонёвый сад", "apple_orchard"),
        ("Convention Center", "exhibit_hall"),
        ("Harbour", "harbor"),
        ("Суши-бар", "sushi_bar"),
        ("Налоговая", "tax_office"),
    ],
)
def test_a_card_is_found_by_any_name(name, card):
    assert mk.load_rules("deluxe").find(name).id == card


def test_a_name_that_two_cards_share_is_not_guessed():
    rules = ONLINE.replace(cards={"ranch": {"name": "Mine"}})
    assert rules.find("mine").id == "mine"
    with pytest.raises(mk.MachiKoroError, match="'Mine' could be ranch or mine"):
        rules.find("Mine")
    with pytest.raises(mk.MachiKoroError, match="did you mean 'bakery'"):
        rules.find("Пекарнья")


def test_a_reference_can_use_a_name():
    effect = {"per": {"card": "Цветник"}}
    by_name = ONLINE.replace(
        cards={"flower_shop": {"effect": effect}},
        starting_city=["Wheat Field", "пекарня", "City Hall"],
    )
    assert by_name == ONLINE


@given(house_rules)
def test_rules_survive_being_written_and_read(rules):
    for twin in (rules.replace(), pickle.loads(pickle.dumps(rules))):
        assert twin == rules
        assert hash(twin) == hash(rules)
        assert twin.establishments == rules.establishments
        assert twin.landmarks == rules.landmarks


def test_rules_are_frozen_and_their_order_of_cards_matters():
    with pytest.raises(AttributeError):
        ONLINE.starting_coins = 9
    one, other = (ONLINE.replace(cards=dict.fromkeys(ids, TRUCK)) for ids in ("ab", "ba"))
    assert one != other != "online"
    assert repr(ONLINE) == "<Rules 'Online'>"


def test_different_rules_spread_over_different_hashes():
    assert len({hash(mk.load_rules(name)) for name in mk.RULESETS}) == len(mk.RULESETS)


def test_a_bundled_ruleset_is_pickled_as_its_id():
    assert len(pickle.dumps(mk.load_rules("base"))) < 100


def test_written_rules_hold_plain_strings():
    assert repr(to_data(ONLINE)["income_order"]) == "['red', 'purple', 'blue', 'green']"


@pytest.mark.parametrize(
    "text",
    ['extends = ["millionaires_row", "harbor"]', 'extends = "deluxe"\nstarting_city = "ranch"'],
)
def test_city_hall_stays_open_from_the_start_wherever_it_is_inherited(text):
    assert mk.new_game(2, mk.parse_rules(text)).cities[0].landmarks == {"city_hall"}


def test_city_hall_has_to_be_built_if_it_is_given_a_price_and_left_out():
    rules = mk.load_rules(starting_city=["ranch"], landmarks={"city_hall": {"cost": 3}})
    assert rules.starting_city == ("ranch",)


def test_a_free_landmark_that_was_never_a_starting_one_has_to_be_built():
    rules = mk.load_rules(landmarks={"harbor": {"cost": 0}})
    assert "harbor" not in rules.starting_city
