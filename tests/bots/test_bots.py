import random
from collections import Counter

import pytest
from hypothesis import given

import machikoro as mk
from machikoro import arena, bots
from machikoro.rules.loader.writing import to_data
from tests.scenes import play, random_game, walk
from tests.strategies import any_state, seeds

FLOWERS = bots.BuyList.parse(
    "shopping_mall, airport, radio_tower, flower_garden 5, flower_shop 4, bakery 7, harbor, "
    "train_station, cafe 5, amusement_park"
)
CHEESE = bots.BuyList.parse(
    "ranch 6, train_station, radio_tower, airport, cheese_factory 3, amusement_park, "
    "wheat_field 3, harbor, shopping_mall"
)


def choice(bot, state):
    return str(bot(state, random.Random(0)))


def greedy(coins, cities, *actions, rules="online"):
    return choice(bots.get("greedy"), play(mk.position(coins, cities, rules), *actions))


@given(any_state, seeds)
def test_every_bot_plays_legally_under_any_rules(state, seed):
    rng = random.Random(seed)
    for here, _, _, _ in walk(state, seed, 50):
        for bot in (bots.get("random"), bots.get("greedy"), bots.BuyList([("bakery", 3)])):
            assert here.is_chance or bot(here, rng) in mk.legal_actions(here)


def test_random_is_uniform():
    state, rng = mk.resolve_roll(mk.position([1, 1], [[], []], "base"), [6]).state, random.Random(0)
    counts = Counter(bots.get("random")(state, rng) for _ in range(4000))
    assert len(counts) == 4
    assert all(880 < count < 1120 for count in counts.values())


@pytest.mark.parametrize(
    ("coins", "city", "expected"),
    [
        (4, ["ranch"] * 5, "build ranch"),
        (4, ["ranch"] * 6, "build train_station"),
        (1, ["ranch"] * 6 + ["wheat_field"] * 3, "end"),
        (3, ["airport"], "build harbor"),
    ],
)
def test_a_buy_list_builds_the_first_card_that_it_lacks_and_can_afford(coins, city, expected):
    assert (
        choice(CHEESE, mk.resolve_roll(mk.position([coins, 0], [city, []]), [6]).state) == expected
    )


def test_a_buy_list_finishes_with_the_landmarks_that_it_omits():
    assert arena.play_game([bots.BuyList({"Ферма": 3}), bots.BuyList([])]).state.is_over


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda: bots.get("gready"), "did you mean 'greedy'"),
        (lambda: bots.get("random")(mk.new_game(2), 7), "expected a random.Random, not 7"),
        (lambda: bots.BuyList("ranch"), "use BuyList.parse"),
        (lambda: bots.get("ranch 6, cafe"), "use BuyList.parse"),
        (lambda: bots.BuyList([("ranch", 0)]), "the count of ranch"),
        (lambda: bots.BuyList([(6, "ranch")]), "expected a card, or a card and a count"),
        (lambda: bots.BuyList.parse(None), "expected the text"),
        (lambda: choice(bots.BuyList(["ranhc"]), mk.new_game(2)), "did you mean 'ranch'"),
        (lambda: choice(bots.get("greedy"), random_game().state), "the game is over"),
    ],
)
def test_bad_input_is_named(misuse, message):
    with pytest.raises(mk.MachiKoroError, match=message):
        misuse()


def test_greedy_rolls_the_dice_that_suit_its_city():
    assert greedy([0, 0], [["train_station", "bakery"], []]) == "roll 1"
    assert greedy([0, 0], [["train_station", "mine"], []]) == "roll 2"


def test_greedy_keeps_a_good_roll_and_changes_a_bad_one():
    cities = [["radio_tower", "forest"], []]
    assert greedy([0, 0], cities, "roll 1", "dice 5") == "keep"
    assert greedy([0, 0], cities, "roll 1", "dice 4") == "reroll 1"
    cities = [["train_station", "harbor", "tuna_boat"], []]
    assert greedy([0, 0], cities, "roll 2", "dice 5 5") == "add 2"


def test_greedy_keeps_doubles_for_the_extra_turn():
    city = ["train_station", "radio_tower", "mine"]
    assert greedy([0, 0], [city, []], "roll 2", "dice 2 2") == "reroll 2"
    city.append("amusement_park")
    assert greedy([0, 0], [city, []], "roll 2", "dice 2 2") == "keep"
    assert greedy([0, 0], [city, []], "roll 2", "dice 1 3") == "reroll 2"


@pytest.mark.parametrize(
    ("card", "dice", "too_few"), [("tax_office", "dice 3 5", 9), ("stadium", "dice 1 5", 0)]
)
def test_greedy_keeps_a_purple_roll_only_if_there_are_coins_to_take(card, dice, too_few):
    cities = [["train_station", "radio_tower", "apple_orchard", card], []]
    assert greedy([0, 10], cities, "roll 2", dice) == "keep"
    assert greedy([0, too_few], cities, "roll 2", dice) == "reroll 2"


def test_greedy_answers_each_question_sensibly():
    assert greedy([0, 1, 9], [["tv_station"], [], []], "roll 1", "dice 6") == "take 2"
    city = ["harbor", "radio_tower", "demolition_company"]
    steps = "roll 1", "dice 4", "keep"
    assert greedy([0, 0], [city, []], *steps, rules="deluxe") == "demolish harbor"
    city = ["train_station", "renovation_company", "ranch"]
    steps = "roll 2", "dice 4 4"
    assert greedy([0, 9], [city, ["mine"] * 3], *steps, rules="deluxe") == "renovate mine"
    city = ["train_station", "exhibit_hall", "ranch", *["mine"] * 4]
    assert greedy([0, 0], [city, []], "roll 2", "dice 5 5", rules="deluxe") == "exhibit mine"


def test_greedy_takes_a_win():
    city = ["forge", "temple"]
    steps = "roll 1", "dice 6"
    rules = mk.load_rules("machi_koro_2", market="open")
    state = play(mk.position([22, 0], [city, []], rules), *steps)
    assert play(state, choice(bots.get("greedy"), state)).winner == 0


def test_greedy_goes_by_effects_and_not_by_ids():
    base = mk.load_rules("base")
    renamed = base.replace(
        remove=list(base.establishments),
        cards={f"x_{card}": to_data(keys) for card, keys in base.establishments.items()},
        starting_city=["x_wheat_field", "x_bakery"],
    )
    games = [arena.play_game(["greedy"] * 3, rules, seed=2) for rules in (base, renamed)]
    assert [str(a) for a in games[0].history] == [
        str(a).replace("x_", "") for a in games[1].history
    ]


@pytest.mark.parametrize("rules", mk.RULESETS)
def test_greedy_players_finish_every_edition(rules):
    assert arena.match(["greedy"] * 3, rules, games=6, max_turns=400).unfinished == 0


def test_greedy_holds_its_own_against_buy_lists():
    duels = sum(arena.match(["greedy", rival], games=150).wins[0] for rival in (FLOWERS, CHEESE))
    assert duels >= 150
    assert arena.match(["greedy", FLOWERS, CHEESE, FLOWERS], games=120).wins[0] >= 36


def test_greedy_reads_what_a_take_or_a_renovation_pays_from_the_card():
    greedy = bots.get("greedy")
    rules = mk.load_rules(cards={"tv_station": {"effect": {"amount": 20}}})
    state = mk.position([0, 5, 20], [["tv_station"], ["airport", "radio_tower"], []], rules)
    assert greedy(mk.resolve_roll(state, [6]).state, random.Random()) == mk.Take(2)

    cities = [["train_station", "renovation_company"], ["mine", "wheat_field", "wheat_field"]]
    for amount, best in ((0, "mine"), (20, "wheat_field")):
        changes = {"renovation_company": {"effect": {"amount": amount}}}
        state = mk.position([0, 40], cities, mk.load_rules("millionaires_row", cards=changes))
        assert greedy(mk.resolve_roll(state, [3, 5]).state, random.Random()) == mk.Renovate(best)


@pytest.mark.parametrize(
    ("needed", "copies", "bought"), [(1, 0, True), (1, 3, False), (4, 0, False)]
)
def test_greedy_buys_a_card_that_waits_for_landmarks_and_then_a_landmark(needed, copies, bought):
    effect = {"kind": "income", "amount": 5, "when": {"owner_landmarks_from": needed}}
    card = {"name": "X", "color": "green", "rolls": "1-6", "cost": 1, "icon": "shop"}
    rules = mk.load_rules("base", cards={"x": {**card, "effect": effect}})
    state = mk.position([4, 4], [["wheat_field", *["x"] * copies], []], rules, phase="build")
    choice = bots.get("greedy")(state, random.Random(0))
    assert (choice == mk.Build("x"), choice == mk.Build("train_station")) == (bought, bool(copies))
