"""The keys for variants: the market's piles, a bonus by seat, and the promotional landmarks."""

import json
from collections import Counter
from pathlib import Path

import pytest

import machikoro as mk
from machikoro import display, odds
from tests.scenes import payments, play

PROMOS = mk.load_rules(Path(__file__).parents[2] / "examples" / "machi_koro_2_promos.toml")


def rows(rules):
    def row(card):
        if isinstance(card, mk.Landmark):
            return "landmark"
        is_purple = card.color == "purple" and rules.purple_row
        return "purple" if is_purple else "low" if card.rolls[0] <= 6 else "high"

    return Counter(row(rules.cards[card]) for card in mk.Game(3, rules, seed=1).state.market)


def test_piles_size_each_row():
    assert rows(mk.load_rules("harbor", market="rows", piles=[4, 3, 2])) == {
        "low": 4,
        "high": 3,
        "purple": 2,
    }
    assert rows(mk.load_rules("harbor", piles=8)).total() == 8
    assert rows(mk.load_rules("harbor", piles=99)).total() == 25
    assert rows(mk.load_rules("machi_koro_2", piles=[2, 3])) == {"low": 2, "high": 3, "landmark": 5}
    assert rows(mk.load_rules("machi_koro_2", piles=[2, 3, 4]))["landmark"] == 4


def test_the_last_seat_bonus_repeats():
    rules = mk.load_rules("online", seat_bonus=[0, 1, 2])
    assert [mk.new_game(n, rules).coins for n in (2, 5)] == [(2, 3), (2, 3, 4, 4, 4)]


def cafe(effect, **when):
    return {"cards": {"cafe": {"effect": {"kind": effect, "amount": 1, "when": when}}}}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"piles": 8}, "piles: the open market has no piles"),
        ({"market": "rows", "piles": 8}, r"piles: .* such as \[5, 5, 2\], not \[8\]"),
        ({"market": "ten_piles", "piles": [4, 4, 2]}, r"such as \[10\]"),
        ({"market": "ten_piles", "piles": 0}, "piles: expected a whole number from 1"),
        ({"seat_bonus": [0, -1]}, "seat_bonus: expected a whole number from 0"),
        ({"seat_bonus": [0] * 6}, "seat_bonus: more figures than the 5 seats"),
        (cafe("fee", debtor_landmarks_from=1), "needs an effect that other players pay"),
        (cafe("income", doubles=True, two_dice=False), "one die is never doubles"),
    ],
)
def test_a_variant_that_cannot_work_is_refused(changes, message):
    with pytest.raises(mk.RulesError, match=message):
        mk.load_rules("online", **changes)


@pytest.mark.parametrize(
    "changes",
    [
        {"market": "rows", "piles": [4, 4, 2]},
        {"seat_bonus": [0, 1]},
        cafe("income", doubles=False),
        cafe("levy", debtor_landmarks_from=1),
    ],
)
def test_a_variant_is_saved_in_format_2(changes):
    game = mk.Game(3, mk.load_rules("online", **changes))
    assert json.loads(mk.dumps(game))["version"] == 2
    assert mk.loads(mk.dumps(game)).state == game.state


def promo(city, others=((), ()), coins=(1, 9, 9), **options):
    return mk.position(coins, [city, *others], PROMOS, **options)


def test_city_hall_pays_a_roller_of_one_die_who_has_received_nothing():
    state = promo(["forest"], (["city_hall"], []))
    assert [mk.resolve_roll(state, dice).state.coins[0] for dice in ([4], [1, 3], [5])] == [3, 1, 3]
    assert payments(mk.resolve_roll(state, [5]).events) == [(None, 0, "forest", 2, 2)]


def test_the_renovation_company_pays_for_each_cup_on_a_six():
    state = promo(["cafe", "cafe", "sushi_bar"], (["renovation_company", "cafe"], []))
    assert [mk.resolve_roll(state, dice).state.coins[0] for dice in ([6], [2, 4], [5])] == [4, 4, 1]


def test_the_private_club_takes_from_each_opponent_with_two_landmarks():
    others = (["forge", "park"], ["museum"])
    state = promo([], others, coins=(12, 9, 9), market={"private_club": 1})
    assert play(state, "roll 1", "dice 1", "build private_club").coins == (5, 4, 9)


@pytest.mark.parametrize(
    ("card", "lang", "words"),
    [
        ("city_hall", "en", "if one die was rolled and it has paid the roller nothing"),
        ("city_hall", "ru", "брошен один кубик"),
        ("private_club", "en", "if the payer has built 2 or more landmarks"),
        ("private_club", "ru", "у плательщика 2 или больше"),
    ],
)
def test_the_text_of_a_card_states_the_new_conditions(card, lang, words):
    assert words in display.card_text(PROMOS.cards[card], PROMOS, lang)


@pytest.mark.parametrize(
    ("other", "dice"), [("charterhouse", [2, 4]), ("city_hall", [6]), ("moving_company", [3, 3])]
)
def test_the_renovation_company_pays_before_a_landmark_that_asks_or_gives(other, dice):
    state = mk.position([1, 1], [["cafe", "renovation_company"], [other]], PROMOS)
    after = mk.resolve_roll(state, dice).state
    assert after.coins == (2, 1)
    assert after.asking == (other if other == "moving_company" else None)


def test_the_promotional_file_lists_the_printed_landmarks_again_unchanged():
    assert all(PROMOS.cards[c.id] == c for c in mk.load_rules("machi_koro_2").cards.values())


def bakery(**effect):
    return mk.load_rules("deluxe", spare_purples=False, cards={"bakery": {"effect": effect}})


def earned(rules, city, other=()):
    return (
        mk.resolve_roll(mk.position([9, 9], [["bakery", *city], other], rules), [2]).state.coins[0]
        - 9
    )


def test_a_card_counts_by_color_with_closed_copies_and_without_landmarks():
    city = ["cafe", "sushi_bar:closed", "stadium", "mine", "harbor"]
    assert earned(bakery(per={"colors": ["red"]}), city, ["cafe"]) == 2
    assert earned(bakery(per={"colors": ["purple", "Green"]}), city) == 2
    assert earned(bakery(per={"colors": "red", "everywhere": True}), city, ["cafe"]) == 3


def test_a_card_may_need_an_establishment_and_a_closed_copy_will_do():
    rules = bakery(when={"owner_has": "Winery"})
    assert [earned(rules, city) for city in (["winery"], ["winery:closed"], [])] == [1, 1, 0]
    assert earned(rules, [], ["winery"]) == 0


def test_a_card_may_need_its_owner_to_have_built_landmarks():
    rules = bakery(when={"owner_landmarks_from": 2})
    assert earned(rules, ["harbor"], ["harbor", "airport"]) == 0
    assert earned(rules, ["harbor", "airport"]) == 1


def test_the_odds_see_that_a_trade_can_bring_the_card_that_a_later_one_needs():
    effect = {"kind": "levy", "amount": 6, "when": {"owner_has": "mine"}}
    guild = {"name": "Guild", "color": "purple", "rolls": 6, "cost": 1, "icon": "tower"}
    rules = mk.load_rules("base", cards={"guild": {**guild, "effect": effect}})
    cities = [["business_center", "guild", "family_restaurant"], ["apple_orchard", "mine"]]
    assert odds.expected_change(mk.position([0, 9], cities, rules), 1)[0] == 1


@pytest.mark.parametrize(
    ("effect", "english", "russian"),
    [
        (
            {"per": {"colors": ["red", "blue"]}},
            "each red or blue card of yours",
            "красное или синее",
        ),
        ({"when": {"owner_has": "ranch"}}, "if you have at least one Ranch", "у вас есть «Ферма»"),
        ({"when": {"owner_landmarks_from": 3}}, "you have built 3 or more", "у вас 3 или больше"),
    ],
)
def test_the_latest_keys_have_words_and_need_format_3(effect, english, russian):
    rules = bakery(**effect)
    assert english in display.card_text(rules.cards["bakery"], rules)
    assert russian in display.card_text(rules.cards["bakery"], rules, "ru")
    save = mk.dumps(mk.Game(2, rules))
    assert (json.loads(save)["version"], mk.loads(save).rules) == (3, rules)


def test_needing_a_landmark_is_still_format_1():
    assert json.loads(mk.dumps(mk.Game(2, bakery(when={"owner_has": "harbor"}))))["version"] == 1
