"""Machi Koro 2: its cards, its opening, its prices and its ways to win."""

import pytest

import machikoro as mk
from tests.scenes import legal, payments, play

RULES = mk.load_rules("machi_koro_2", market="open")
CARDS = [
    ("sushi_bar", "red", (1,), 2, 5, "cup"),
    ("wheat_field", "blue", (1, 2), 1, 5, "wheat"),
    ("vineyard", "blue", (2,), 1, 5, "fruit"),
    ("bakery", "green", (2, 3), 1, 5, "shop"),
    ("cafe", "red", (3,), 1, 5, "cup"),
    ("flower_garden", "blue", (4,), 2, 5, "flower"),
    ("convenience_store", "green", (4,), 1, 5, "shop"),
    ("forest", "blue", (5,), 3, 5, "gear"),
    ("flower_shop", "green", (6,), 1, 3, "combo"),
    ("business_center", "purple", (6,), 3, 3, "tower"),
    ("corn_field", "blue", (7,), 2, 5, "wheat"),
    ("stadium", "purple", (7,), 3, 3, "tower"),
    ("hamburger_stand", "red", (8,), 1, 5, "cup"),
    ("furniture_factory", "green", (8,), 4, 3, "combo"),
    ("shopping_district", "purple", (8, 9), 3, 3, "tower"),
    ("winery", "green", (9,), 3, 3, "combo"),
    ("family_restaurant", "red", (9, 10), 2, 5, "cup"),
    ("apple_orchard", "blue", (10,), 1, 5, "fruit"),
    ("food_warehouse", "green", (10, 11), 2, 3, "combo"),
    ("mine", "blue", (11, 12), 4, 5, "gear"),
]
CHEAP, DEAR = (10, 14, 22), (12, 16, 22)
LANDMARKS = {
    "farmers_market": CHEAP,
    "shopping_mall": CHEAP,
    "forge": DEAR,
    "soda_bottling_plant": DEAR,
    "amusement_park": DEAR,
    "tech_startup": CHEAP,
    "temple": DEAR,
    "charterhouse": DEAR,
    "moving_company": CHEAP,
    "airport": DEAR,
    "observatory": CHEAP,
    "loan_office": (10,),
    "french_restaurant": CHEAP,
    "publisher": CHEAP,
    "tv_station": DEAR,
    "museum": DEAR,
    "exhibit_hall": DEAR,
    "park": DEAR,
    "radio_tower": DEAR,
    "launch_pad": (45, 38, 25),
}
ONCE = [
    "french_restaurant",
    "publisher",
    "tv_station",
    "museum",
    "exhibit_hall",
    "park",
    "radio_tower",
]
PLAIN = {
    "sushi_bar": 3,
    "wheat_field": 1,
    "vineyard": 2,
    "bakery": 2,
    "cafe": 2,
    "flower_garden": 2,
    "convenience_store": 3,
    "forest": 2,
    "corn_field": 3,
    "hamburger_stand": 2,
    "family_restaurant": 2,
    "apple_orchard": 3,
    "mine": 6,
}
BONUSES = {
    "farmers_market": "wheat",
    "shopping_mall": "shop",
    "forge": "gear",
    "soda_bottling_plant": "cup",
}
THROWS = {total: [total] if total <= 6 else [total - 6, 6] for total in range(1, 13)}


def throw(dice, mine=(), left=(), right=(), coins=(20, 20, 20)):
    """Seat 1 throws `dice` with the city `mine`; `left` is seat 0's city and `right` seat 2's."""
    return mk.resolve_roll(mk.position(coins, [left, mine, right], RULES, active=1), dice)


def roll(*args, **kwargs):
    return throw(*args, **kwargs).state


def payments_by_total(*cities):
    """Return the payments of each of seat 1's totals that causes any."""
    paid = {total: payments(throw(dice, *cities).events) for total, dice in THROWS.items()}
    return {total: ledger for total, ledger in paid.items() if ledger}


# Figures


@pytest.mark.parametrize("players", [2, 5])
def test_the_cards_and_their_supply(players):
    market = mk.new_game(players, RULES).market
    assert [
        (card.id, card.color, card.rolls, card.cost, market[card.id], card.icon)
        for card in RULES.establishments.values()
    ] == CARDS
    assert [(card, market[card]) for card in RULES.landmarks] == [(card, 1) for card in LANDMARKS]


@pytest.mark.parametrize(("card", "cost"), [(card, cost) for card, _, _, cost, *_ in CARDS])
def test_any_establishment_can_be_bought_again_at_a_price_that_landmarks_do_not_change(card, cost):
    state = roll([1] if card == "mine" else [6, 6], [card, "loan_office", "observatory"])
    state = play(state, f"build {card}")
    assert (state.coins, state.cities[1].establishments) == ((20, 20 - cost, 20), {card: 2})


# The opening and the turn


def test_players_start_with_five_coins_and_no_cards():
    state = mk.new_game(3, RULES)
    assert state.coins == (5, 5, 5)
    assert not any(city.establishments or city.landmarks for city in state.cities)


@pytest.mark.parametrize("players", [2, 3, 5])
def test_three_opening_rounds_have_no_roll(players):
    state = mk.new_game(players, RULES)
    for seat in [*range(players)] * 3:
        assert (state.active, state.phase, state.is_opening) == (seat, mk.Phase.BUILD, True)
        assert (state.dice, state.total) == ((), None)
        state = play(state, "end")
    assert (state.active, state.is_opening, legal(state)) == (0, False, ["roll 1", "roll 2"])
    assert state.coins == (5,) * players


def test_an_opening_turn_builds_one_card_and_has_no_free_coin():
    state = play(mk.new_game(2, RULES), "build mine")
    assert legal(state) == ["end"]
    state = play(state, "end", "end", "build cafe", "end", "end")
    assert (state.active, state.coins, legal(state)) == (0, (0, 5), ["end"])
    assert play(state, "end", "end", "roll 1", "dice 5").coins == (1, 5)


@pytest.mark.parametrize(("has", "paid"), [(0, [(None, 1, None, 1, 1)]), (1, [])])
def test_a_roller_with_no_coins_gets_one_before_building(has, paid):
    state, events = throw([5], coins=[0, has, 0])
    assert (state.coins, payments(events)) == ((0, 1, 0), paid)


def test_the_free_coin_comes_after_income():
    assert roll([3], [], ["cafe"], coins=[0, 2, 0]).coins == (2, 1, 0)
    assert roll([3], ["bakery"], coins=[0, 0, 0]).coins == (0, 2, 0)


# Establishments


@pytest.mark.parametrize("landmark", [None, *BONUSES])
@pytest.mark.parametrize(
    ("card", "color", "totals", "icon"),
    [(card, color, rolls, icon) for card, color, rolls, _, _, icon in CARDS if card in PLAIN],
)
def test_a_plain_card_pays_by_color_and_one_more_once_anyone_has_its_landmark(
    card, color, totals, icon, landmark
):
    each = PLAIN[card] + (BONUSES.get(landmark) == icon)
    mine, theirs = (None, 1, card, each, each), (None, 2, card, 2 * each, 2 * each)
    paid = {"blue": [mine, theirs], "green": [mine], "red": [(1, *theirs[1:])]}[color]
    left = [landmark] if landmark else []
    assert payments_by_total([card], left, [card, card]) == dict.fromkeys(totals, paid)


def test_a_shared_bonus_works_for_its_builder_too():
    assert roll([5], ["forge", "forest"]).coins == (20, 23, 20)


@pytest.mark.parametrize(
    ("card", "total", "counted", "each"),
    [
        ("flower_shop", 6, ["flower_garden"] * 3, 3),
        ("furniture_factory", 8, ["forest", "forest", "mine"], 4),
        ("winery", 9, ["vineyard", "vineyard", "apple_orchard"], 3),
        ("food_warehouse", 10, ["cafe", "cafe", "sushi_bar"], 2),
        ("food_warehouse", 11, ["cafe", "hamburger_stand", "family_restaurant"], 2),
    ],
)
def test_a_combo_card_pays_per_icon_of_its_owner_with_no_bonus(card, total, counted, each):
    left, right = [card, counted[0], "shopping_mall"], ["forge", "soda_bottling_plant"]
    state = roll(THROWS[total], [card, card, "wheat_field", *counted], left, right)
    assert (state.coins, state.cities[1].closed) == ((20, 20 + 2 * 3 * each, 20), {})
    assert roll(THROWS[total], [card], left, right).coins == (20, 20, 20)


def test_the_stadium_takes_three_from_each_opponent():
    assert payments_by_total(["stadium"], ["stadium"]) == {
        7: [(0, 1, "stadium", 3, 3), (2, 1, "stadium", 3, 3)]
    }


def test_each_stadium_takes_its_own_three():
    assert roll([3, 4], ["stadium"] * 2, coins=[4, 0, 9]).coins == (0, 10, 3)


@pytest.mark.parametrize("total", [8, 9])
@pytest.mark.parametrize(("has", "tax"), [(10, 0), (11, 5), (12, 6)])
def test_the_shopping_district_takes_half_from_each_opponent_with_eleven(has, tax, total):
    state = roll(THROWS[total], ["shopping_district"], coins=[has, 20, 30])
    assert state.coins == (has - tax, 35 + tax, 15)


def test_a_second_shopping_district_taxes_what_the_first_has_left():
    assert roll([3, 5], ["shopping_district"] * 2, coins=[20, 0, 21]).coins == (10, 25, 6)


def test_the_business_center_trades_any_establishment_but_no_landmark():
    state = roll([6], ["business_center", "cafe", "forge"], ["stadium", "museum"], ["mine"])
    assert legal(state) == ["offer cafe", "offer business_center", "skip"]
    state = play(state, "offer business_center")
    assert legal(state) == ["swap 0 stadium", "swap 2 mine"]
    state = play(state, "swap 0 stadium")
    assert state.cities[0].establishments == {"business_center": 1}
    assert state.cities[1].establishments == {"cafe": 1, "stadium": 1}
    assert state.phase is mk.Phase.BUILD


@pytest.mark.parametrize("first", [["skip"], ["offer business_center", "swap 0 mine"]])
def test_each_business_center_asks_in_turn(first):
    state = play(roll([6], ["business_center"] * 2, ["mine"]), *first)
    assert (state.phase, state.asking, state.offered) == (mk.Phase.OFFER, "business_center", None)
    assert play(state, "skip").phase is mk.Phase.BUILD


def test_a_business_center_gained_in_a_trade_does_not_act():
    state = roll([6], ["business_center", "cafe"], ["business_center"])
    assert play(state, "offer cafe", "swap 0 business_center").phase is mk.Phase.BUILD


def test_must_trade_applies_here_too():
    rules = mk.load_rules("machi_koro_2", must_trade=True)
    state = mk.position([1, 1], [["business_center"], ["cafe"]], rules)
    assert legal(mk.resolve_roll(state, [6]).state) == ["offer business_center"]


# Prices


@pytest.mark.parametrize(
    ("card", "built", "price"),
    [(card, *step) for card, prices in LANDMARKS.items() for step in enumerate(prices)],
)
def test_a_landmarks_price_depends_on_how_many_the_buyer_has(card, built, price):
    spare = [other for other in BONUSES if other != card] + ["temple"]
    cities = spare[:built], spare[2:3], spare[3:4]
    poor, rich = (roll([1], *cities, coins=[0, has, 0]) for has in (price - 1, price))
    assert mk.price(rich, card) == price
    assert f"build {card}" not in legal(poor)
    assert f"build {card}" in legal(rich)
    state, events = mk.apply(rich, f"build {card}")
    assert payments(events)[0] == (1, None, card, price, price)
    assert card in state.cities[1].landmarks
    assert card not in state.market


@pytest.mark.parametrize(
    ("mine", "left", "right", "allowed"),
    [
        ([], ["forge"], ["temple"], True),
        ([], ["forge", "park"], ["temple"], True),
        ([], ["forge", "park"], [], False),
        ([], [], ["forge"], False),
        ([], [], [], False),
        (["park"], ["forge"], ["temple"], False),
        (["park"], ["forge"], [], False),
    ],
)
def test_the_loan_office_is_only_for_a_player_alone_in_having_no_landmark(
    mine, left, right, allowed
):
    assert ("build loan_office" in legal(roll([1], mine, left, right))) is allowed


def test_the_loan_office_takes_two_off_its_builders_later_landmarks():
    state = play(roll([1], [], ["forge"], ["temple"]), "build loan_office")
    assert state.coins == (20, 10, 20)
    assert [mk.price(state, "park", seat) for seat in range(3)] == [16, 14, 16]
    assert mk.price(roll([1], ["loan_office", "forge"]), "park") == 20


def test_the_observatory_takes_five_off_the_launch_pad_for_everyone():
    state = roll([1], [], ["observatory"], ["forge", "temple"])
    assert [mk.price(state, "launch_pad", seat) for seat in range(3)] == [33, 40, 20]
    assert [mk.price(state, "park", seat) for seat in range(3)] == [16, 12, 22]


@pytest.mark.parametrize(
    ("mine", "left", "price"),
    [(["loan_office"], ["observatory"], 31), (["loan_office", "observatory"], [], 18)],
)
def test_the_discounts_add_up(mine, left, price):
    state = play(roll([1], mine, left, coins=[0, price, 0]), "build launch_pad")
    assert (state.coins, state.winner) == ((0, 0, 0), 1)


# Landmarks that work for everyone


@pytest.mark.parametrize(("dice", "following"), [((2, 2), 1), ((1, 3), 2), ((4,), 2)])
def test_anyones_amusement_park_gives_another_turn_for_doubles(dice, following):
    assert play(roll(dice, [], ["amusement_park"]), "end").active == following


def test_an_amusement_park_built_after_the_doubles_gives_nothing():
    assert play(roll([2, 2]), "build amusement_park", "end").active == 2


def test_anyones_tech_startup_gives_the_roller_eight_for_a_twelve():
    paid = {12: [(None, 1, "tech_startup", 8, 8)]}
    assert payments_by_total([], ["tech_startup"]) == payments_by_total(["tech_startup"]) == paid


@pytest.mark.parametrize(
    ("dice", "coins"), [((3, 3), (3, 8, 0)), ((2, 4), (5, 5, 1)), ((6,), (5, 5, 1))]
)
def test_anyones_temple_makes_doubles_take_two_from_each_opponent(dice, coins):
    assert roll(dice, [], ["temple"], coins=[5, 5, 1]).coins == coins


@pytest.mark.parametrize(
    ("dice", "mine", "right", "coins"),
    [
        ((1, 2), [], [], (5, 8, 5)),
        ((3,), [], [], (5, 5, 5)),
        ((1, 2), ["bakery"], [], (5, 7, 5)),
        ((1, 1), ["wheat_field"], [], (5, 6, 5)),
        ((1, 1), [], ["wheat_field"], (5, 8, 6)),
        ((1, 2), [], ["cafe"], (5, 6, 7)),
        ((1, 2), ["bakery"], ["cafe"], (5, 5, 7)),
        ((1, 5), ["flower_shop"], [], (5, 8, 5)),
        ((3, 5), ["shopping_district"], [], (5, 8, 5)),
        ((3, 4), ["stadium"], [], (2, 11, 2)),
        ((6, 6), [], ["tech_startup"], (5, 13, 5)),
        ((3, 3), [], ["temple"], (3, 9, 3)),
    ],
)
def test_the_charterhouse_gives_three_to_a_roller_of_two_dice_who_received_nothing(
    dice, mine, right, coins
):
    assert roll(dice, mine, ["charterhouse"], right, coins=[5, 5, 5]).coins == coins


def test_a_forgiven_debt_is_not_income_and_the_charterhouse_precedes_the_free_coin():
    assert roll([3, 4], ["stadium", "charterhouse"], coins=[0, 0, 0]).coins == (0, 3, 0)


def test_the_charterhouse_remembers_income_across_a_choice():
    mine = ["flower_shop", "flower_garden", "business_center"]
    assert play(roll([1, 5], mine, ["charterhouse", "cafe"]), "skip").coins == (20, 23, 20)


def test_the_charterhouse_forgets_the_income_of_earlier_turns():
    state = roll([1, 1], ["wheat_field"], ["charterhouse", "amusement_park"], ["wheat_field"])
    state = play(state, "end", "roll 2", "dice 1 2")
    assert state.coins == (20, 24, 21)
    assert play(state, "end", "roll 2", "dice 1 2").coins == (20, 24, 24)


@pytest.mark.parametrize(("roller", "previous"), [(0, 3), (1, 0), (3, 2)])
def test_anyones_moving_company_makes_doubles_give_a_card_to_the_previous_seat(roller, previous):
    cities = [[], [], ["moving_company"], []]
    cities[roller] = ["cafe", "stadium", "forge"]
    state, _ = mk.resolve_roll(mk.position([5] * 4, cities, RULES, roller), [2, 2])
    assert state.asking == "moving_company"
    assert legal(state) == [f"give {previous} cafe", f"give {previous} stadium"]
    state = play(state, f"give {previous} stadium")
    assert state.cities[roller].establishments == {"cafe": 1}
    assert state.cities[previous].establishments == {"stadium": 1}
    assert (state.coins, state.phase) == ((5,) * 4, mk.Phase.BUILD)


@pytest.mark.parametrize(("dice", "mine"), [((1, 3), ["cafe"]), ((4,), ["cafe"]), ((2, 2), [])])
def test_the_moving_company_needs_doubles_and_a_card_to_give(dice, mine):
    assert roll(dice, mine, ["moving_company", "cafe"]).phase is mk.Phase.BUILD


def test_landmarks_resolve_after_purple_in_table_order():
    state, events = throw([6, 6], ["mine", "moving_company"], ["temple"], ["tech_startup"])
    assert [card for _, _, card, *_ in payments(events)] == [
        "mine",
        "tech_startup",
        "temple",
        "temple",
    ]
    assert state.asking == "moving_company"
    state = roll([3, 3], ["business_center"], ["temple", "cafe"])
    assert state.coins == (20, 20, 20)
    assert play(state, "skip").coins == (18, 24, 18)


def test_anyones_airport_pays_five_for_a_turn_without_building():
    state = roll([1], [], ["airport"])
    assert payments(mk.apply(state, "end").events) == [(None, 1, "airport", 5, 5)]
    assert play(state, "build cafe", "end").coins == (20, 19, 20)


def test_a_new_airport_first_pays_the_next_player():
    state = play(roll([1]), "build airport", "end")
    assert state.coins == (20, 8, 20)
    assert play(state, "roll 1", "dice 1", "end").coins == (20, 8, 25)


# Landmarks that act once


@pytest.mark.parametrize(
    ("card", "price", "owed"),
    [
        ("french_restaurant", 10, (2, 2)),
        ("publisher", 10, (3, 1)),
        ("tv_station", 12, (1, 4)),
        ("museum", 12, (6, 3)),
    ],
)
def test_a_new_landmark_takes_from_each_opponent(card, price, owed):
    left = ["bakery", "bakery", "convenience_store", "cafe", "shopping_mall", "soda_bottling_plant"]
    right = ["bakery", "flower_shop", "cafe", "cafe", "sushi_bar", "hamburger_stand", "forge"]
    state = roll([5], ["bakery", "cafe"], left, right, coins=[20, 20, 1])
    assert payments(mk.apply(state, f"build {card}").events) == [
        (1, None, card, price, price),
        (0, 1, card, owed[0], owed[0]),
        (2, 1, card, owed[1], 1),
    ]


@pytest.mark.parametrize(("has", "tax"), [(10, 0), (11, 5), (12, 6)])
def test_the_exhibit_hall_takes_half_from_each_opponent_with_eleven(has, tax):
    state = play(roll([1], coins=[has, 30, 20]), "build exhibit_hall")
    assert state.coins == (has - tax, 28 + tax, 10)


@pytest.mark.parametrize(("has", "share"), [(12, 3), (13, 4), (15, 4)])
def test_the_park_shares_what_is_left_after_paying_for_it(has, share):
    assert play(roll([1], coins=[9, has, 0]), "build park").coins == (share,) * 3


@pytest.mark.parametrize(("dice", "left"), [((1,), []), ((2, 2), ["amusement_park"])])
def test_the_radio_tower_gives_one_extra_turn_even_with_doubles(dice, left):
    state = play(roll(dice, [], left), "build radio_tower")
    assert legal(state) == ["end"]
    state = play(state, "end")
    assert state.active == 1
    assert play(state, "roll 1", "dice 1", "end").active == 2


@pytest.mark.parametrize("card", ONCE)
def test_a_once_landmark_never_acts_again(card):
    state = roll([6, 6], [card], ["bakery", "cafe", "forge"], coins=[30, 20, 5])
    state = play(state, "build cafe", "end")
    assert (state.coins, state.active) == ((30, 19, 5), 2)


# Winning


@pytest.mark.parametrize(("mine", "winner"), [(["forge"], None), (["forge", "temple"], 1)])
def test_the_third_landmark_wins(mine, winner):
    state = roll([1], mine, ["park", "museum"], coins=[0, 22, 0])
    assert play(state, "build airport").winner == winner


def test_the_launch_pad_wins_on_its_own():
    state, events = mk.apply(roll([1], coins=[0, 45, 0]), "build launch_pad")
    assert (state.is_over, state.winner, legal(state), events[-1]) == (True, 1, [], mk.Won(1))


@pytest.mark.parametrize("card", ONCE)
def test_a_winning_landmarks_effect_does_not_fire(card):
    state = roll([1], ["forge", "temple"], ["bakery", "cafe", "airport"], coins=[30, 22, 30])
    assert mk.apply(state, f"build {card}").events == (
        mk.Built(1, card),
        mk.Payment(1, None, card, 22, 22),
        mk.Won(1),
    )


def test_the_moving_company_asks_nothing_of_an_empty_city():
    state = mk.position([1, 1], [["moving_company"], ["cafe"]], "machi_koro_2")
    assert mk.resolve_roll(state, [2, 2]).state.phase == "build"
