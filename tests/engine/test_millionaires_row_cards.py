"""The establishments of the Millionaire's Row set, and closed cards."""

import pytest

import machikoro as mk
from tests.scenes import legal, payments, play

CARDS = [
    ("general_store", "green", (2,), 0, "shop"),
    ("corn_field", "blue", (3, 4), 2, "wheat"),
    ("demolition_company", "green", (4,), 2, "briefcase"),
    ("french_restaurant", "red", (5,), 3, "cup"),
    ("loan_office", "green", (5, 6), 0, "briefcase"),
    ("vineyard", "blue", (7,), 3, "wheat"),
    ("renovation_company", "purple", (8,), 4, "tower"),
    ("winery", "green", (9,), 3, "factory"),
    ("moving_company", "green", (9, 10), 2, "briefcase"),
    ("tech_startup", "purple", (10,), 1, "tower"),
    ("exhibit_hall", "purple", (10,), 7, "tower"),
    ("soda_bottling_plant", "green", (11,), 5, "factory"),
    ("park", "purple", (11, 12, 13), 3, "tower"),
    ("members_only_club", "red", (12, 13, 14), 4, "cup"),
]
LANDMARKS = ["train_station", "harbor", "airport", "radio_tower"]
STATION = "train_station"


def throw(total, mine, left=(), right=(), coins=(20, 20, 20), rules="deluxe", **setup):
    """Seat 1 rolls `total` with the city `mine`; `left` is seat 0's city and `right` seat 2's."""
    state = mk.position(coins, [left, mine, right], rules, active=1, **setup)
    if total > 12:
        return mk.resolve_roll(state, [total - 8, 6], add=2)
    return mk.resolve_roll(state, [total] if total <= 6 else [total - 6, 6])


def roll(*args, **kwargs):
    return throw(*args, **kwargs).state


# Figures and buying


@pytest.mark.parametrize(("ruleset", "before"), [("millionaires_row", 15), ("deluxe", 25)])
def test_the_millionaires_row_cards_come_last(ruleset, before):
    cards = list(mk.load_rules(ruleset).establishments.values())[before:]
    assert [(card.id, card.color, card.rolls, card.cost, card.icon) for card in cards] == CARDS


@pytest.mark.parametrize("players", [2, 5])
def test_the_supply_is_six_of_each_card_and_five_of_each_purple_card(players):
    deck = mk.new_game(players, "millionaires_row").deck
    for card, color, *_ in CARDS:
        assert deck[card] == (5 if color == "purple" else 6)


@pytest.mark.parametrize(("card", "cost"), [(card, cost) for card, _, _, cost, _ in CARDS])
def test_a_card_is_bought_for_exactly_its_cost(card, cost):
    state = roll(1, [], coins=[9, cost, 9], rules="millionaires_row", market={card: 1})
    assert f"build {card}" in legal(state)
    state = play(state, f"build {card}")
    assert state.coins == (9, 5 if card == "loan_office" else 0, 9)
    assert state.cities[1].establishments == {card: 1}


@pytest.mark.parametrize(
    ("card", "total"),
    [(card, n) for card, color, rolls, *_ in CARDS if color in ("green", "purple") for n in rolls],
)
def test_green_and_purple_cards_do_nothing_on_an_opponents_roll(card, total):
    theirs = [card, "vineyard", "cafe", "harbor"]
    state, events = throw(total, LANDMARKS[:2], theirs, coins=[3, 9, 20], invested=[2, 2, 2])
    assert (state.coins, state.phase) == ((3, 9, 20), mk.Phase.BUILD)
    assert all(isinstance(event, mk.Rolled | mk.RollRaised) for event in events)


# Cards that count landmarks, of which City Hall is never one


@pytest.mark.parametrize("rules", ["millionaires_row", "deluxe"])
@pytest.mark.parametrize(
    ("landmarks", "due"),
    [
        ([], 4),
        ([STATION], 4),
        ([STATION, "radio_tower"], 0),
        (["shopping_mall"], 6),
        (["shopping_mall", STATION], 0),
    ],
)
def test_the_general_store_pays_two_below_two_landmarks(landmarks, due, rules):
    state = roll(2, ["general_store"] * 2 + landmarks, [STATION, "radio_tower"], rules=rules)
    assert state.coins == (20, 20 + due, 20)


@pytest.mark.parametrize("total", [3, 4])
@pytest.mark.parametrize(("landmarks", "due"), [(0, 1), (1, 1), (2, 0), (3, 0)])
def test_the_corn_field_pays_one_while_its_owner_is_below_two_landmarks(landmarks, due, total):
    city = ["corn_field"] * 2 + LANDMARKS[:landmarks]
    assert roll(total, city, right=["corn_field"]).coins == (20, 20 + 2 * due, 21)
    assert roll(total, [], right=city).coins == (20, 20, 20 + 2 * due)


@pytest.mark.parametrize(("mall", "amount"), [([], 5), (["shopping_mall", "harbor"], 6)])
@pytest.mark.parametrize(("landmarks", "pays"), [(0, 0), (1, 0), (2, 1), (3, 1)])
def test_the_french_restaurant_takes_five_from_a_roller_with_two_landmarks(
    landmarks, pays, mall, amount
):
    mine, due = ["french_restaurant", *LANDMARKS[:landmarks]], 2 * amount * pays
    assert roll(5, mine, right=["french_restaurant"] * 2 + mall).coins == (20, 20 - due, 20 + due)


@pytest.mark.parametrize("total", [12, 13, 14])
@pytest.mark.parametrize(("landmarks", "due"), [(2, 0), (3, 17), (4, 17)])
def test_the_club_takes_all_from_a_roller_with_three_landmarks(landmarks, due, total):
    club = ["members_only_club", "shopping_mall", "harbor", "airport"]
    state = roll(total, LANDMARKS[:landmarks], right=club, coins=[3, 17, 3])
    assert state.coins == (3, 1 if due else 17, 3 + due)  # City Hall gives the 1.


def test_the_first_club_leaves_nothing_for_the_second():
    club, mine = ["members_only_club"], [STATION, "shopping_mall", "radio_tower"]
    state = roll(12, mine + club, club * 2, club, coins=[0, 17, 0], rules="millionaires_row")
    assert state.coins == (17, 0, 0)


# Vineyard, Winery, Soda Bottling Plant and Park


def test_the_vineyard_pays_three_on_any_players_seven():
    assert roll(7, [STATION, "vineyard"], right=["vineyard"] * 2).coins == (20, 23, 26)


def test_vineyards_and_corn_fields_are_wheat_for_the_farmers_market():
    assert roll(11, [STATION, "farmers_market", "vineyard", "corn_field"]).coins == (20, 24, 20)


@pytest.mark.parametrize(("wineries", "vineyards", "due"), [(1, 0, 0), (1, 1, 6), (2, 3, 36)])
def test_a_winery_pays_six_per_vineyard_and_closes_even_for_nothing(wineries, vineyards, due):
    mine = [STATION, "wheat_field"] + ["winery"] * wineries + ["vineyard"] * vineyards
    state = roll(9, mine, ["winery", "vineyard"])
    assert state.coins == (20, 20 + due, 20)
    assert [city.closed for city in state.cities] == [{}, {"winery": wineries}, {}]
    assert state.cities[1].establishments["winery"] == wineries


def test_the_soda_bottling_plant_pays_one_per_cup_in_all_cities():
    mine = [STATION, "shopping_mall", "cafe", "bakery"] + ["soda_bottling_plant"] * 2
    state = roll(11, mine, ["cafe", "cafe:closed"], ["members_only_club", "french_restaurant"])
    assert state.coins == (20, 30, 20)


@pytest.mark.parametrize("total", [11, 12, 13])
@pytest.mark.parametrize(
    ("coins", "share"),
    [([9, 0, 0], 3), ([9, 1, 0], 4), ([0, 11, 0], 4), ([4, 4, 4], 4), ([0, 0, 1], 1)],
)
def test_the_park_shares_all_coins_and_the_bank_rounds_up(coins, share, total):
    assert roll(total, [STATION, "harbor", "park"], coins=coins).coins == (share,) * 3


def test_the_park_shares_through_the_bank():
    _, events = throw(11, [STATION, "park"], coins=[9, 1, 0])
    change = [0, 0, 0]
    for payer, payee, card, owed, paid in payments(events):
        assert (card, owed) == ("park", paid)
        assert (payer is None) != (payee is None)
        change[payee if payer is None else payer] += paid if payer is None else -paid
    assert change == [-5, 3, 4]


def test_the_rich_pay_into_the_park_before_the_poor_are_paid():
    _, events = throw(11, [STATION, "park"], coins=[9, 1, 0])
    assert payments(events) == [
        (0, None, "park", 5, 5),
        (None, 1, "park", 3, 3),
        (None, 2, "park", 4, 4),
    ]


# Closed cards


def test_a_closed_card_opens_instead_of_paying():
    state = roll(9, [STATION, "mine:closed", "mine:closed", "mine"], ["mine:closed"])
    assert state.coins == (20, 25, 20)
    assert [city.closed for city in state.cities] == [{}, {}, {}]


@pytest.mark.parametrize(("open_", "closed"), [(1, 1), (2, 1), (1, 2), (0, 2)])
def test_open_and_closed_wineries_change_places(open_, closed):
    state = roll(9, [STATION, "vineyard"] + ["winery"] * open_ + ["winery:closed"] * closed)
    assert state.coins == (20, 20 + 6 * open_, 20)
    assert state.cities[1].closed.get("winery", 0) == open_


def test_a_closed_card_opens_only_when_it_would_have_activated():
    city = ["bakery:closed", "cafe:closed", "ranch:closed"]
    state = roll(3, city, city)
    assert state.coins == (20, 20, 20)
    assert state.cities[0].closed == {"bakery": 1, "ranch": 1}
    assert state.cities[1].closed == {"cafe": 1, "ranch": 1}


@pytest.mark.parametrize(
    ("total", "card"),
    [(1, "sushi_bar"), (5, "french_restaurant"), (3, "corn_field"), (12, "tuna_boat")],
)
def test_a_closed_card_opens_even_if_its_condition_fails(total, card):
    state = roll(total, [STATION], [f"{card}:closed", STATION, "airport"])
    assert (state.cities[0].closed, state.coins) == ({}, (20, 20, 20))


@pytest.mark.parametrize(
    ("total", "card"),
    [(4, "demolition_company"), (5, "loan_office"), (9, "moving_company"), (12, "tuna_boat")],
)
def test_a_card_that_opens_asks_and_owes_nothing(total, card):
    state = roll(total, [STATION, "harbor", f"{card}:closed"])
    assert (state.cities[1].closed, state.coins, state.phase) == ({}, (20,) * 3, mk.Phase.BUILD)


def test_a_closed_card_still_counts_for_other_cards():
    assert roll(9, [STATION, "winery", "vineyard:closed"]).coins == (20, 26, 20)
    assert roll(7, [STATION, "cheese_factory", "ranch:closed"]).coins == (20, 23, 20)
    assert roll(7, [STATION, "publisher"], ["cafe:closed"]).coins == (19, 21, 20)


def test_a_closed_card_stays_closed_when_it_is_swapped():
    state = roll(6, ["business_center", "winery", "winery:closed"], ["mine:closed"], ["mine"])
    assert set(legal(state)) == {"offer winery", "offer winery:closed", "skip"}
    assert legal(play(state, "offer winery")) == ["swap 0 mine:closed", "swap 2 mine"]
    after = play(state, "offer winery:closed", "swap 2 mine")
    assert [city.closed for city in after.cities] == [{"mine": 1}, {}, {"winery": 1}]
    after = play(state, "offer winery", "swap 0 mine:closed")
    assert [city.closed for city in after.cities] == [{}, {"mine": 1, "winery": 1}, {}]


def test_a_closed_copy_may_be_swapped_for_an_open_one():
    state = roll(6, ["business_center", "winery:closed"], ["winery"])
    state = play(state, "offer winery:closed", "swap 0 winery")
    assert [city.closed for city in state.cities] == [{"winery": 1}, {}, {}]


def test_a_new_copy_is_built_open_beside_a_closed_one():
    city = play(roll(1, ["winery:closed"], market={"winery": 1}), "build winery").cities[1]
    assert (city.establishments, city.closed) == ({"winery": 2}, {"winery": 1})


# Demolition Company


def test_the_demolition_company_must_demolish_an_own_landmark_and_then_gets_eight():
    state = roll(4, ["demolition_company", "harbor", "airport"], [STATION])
    assert set(legal(state)) == {"demolish harbor", "demolish airport"}
    assert state.coins == (20, 20, 20)
    state = play(state, "demolish airport")
    assert (state.coins, state.phase) == ((20, 28, 20), mk.Phase.BUILD)
    assert state.cities[1].landmarks == {"city_hall", "harbor"}


@pytest.mark.parametrize(("copies", "landmarks"), [(1, 0), (1, 1), (2, 3), (2, 2), (3, 1)])
def test_each_demolition_company_acts_while_there_is_a_landmark(copies, landmarks):
    state = roll(4, ["demolition_company"] * copies + LANDMARKS[:landmarks], [STATION])
    doomed = LANDMARKS[: min(copies, landmarks)]
    state = play(state, *(f"demolish {card}" for card in doomed))
    assert (state.coins, state.phase) == ((20, 20 + 8 * len(doomed), 20), mk.Phase.BUILD)


def test_a_demolished_landmark_stops_working_at_once():
    state = roll(4, ["demolition_company", "convenience_store", "shopping_mall"])
    assert play(state, "demolish shopping_mall").coins == (20, 20 + 8 + 3, 20)
    state = roll(4, ["demolition_company", "airport"])
    assert play(state, "demolish airport", "end").coins == (20, 28, 20)


def test_a_demolition_can_bring_the_corn_field_back_to_life_in_the_same_roll():
    state = roll(4, ["demolition_company", "corn_field", "harbor", STATION])
    assert play(state, "demolish harbor").coins == (20, 29, 20)


@pytest.mark.parametrize(("card", "following"), [("amusement_park", 1), (STATION, 0)])
def test_a_demolished_amusement_park_gives_no_turn_even_if_rebuilt(card, following):
    state = mk.position([20, 0], [["demolition_company", STATION, "amusement_park"], []], "deluxe")
    state = play(state, "roll 2", "dice 2 2", f"demolish {card}", f"build {card}", "end")
    assert state.active == following


def test_a_demolished_landmark_is_built_again_at_full_price():
    state = roll(4, ["demolition_company", "shopping_mall"])
    assert play(state, "demolish shopping_mall", "build shopping_mall").coins == (20, 18, 20)


# Loan Office


@pytest.mark.parametrize("total", [5, 6])
@pytest.mark.parametrize(("has", "paid"), [(5, 4), (4, 4), (3, 3), (0, 0)])
def test_each_loan_office_pays_the_bank_two_under_the_debt_rule(has, paid, total):
    state, events = throw(total, ["loan_office"] * 2, coins=[0, has, 0], rules="millionaires_row")
    assert payments(events) == [(1, None, "loan_office", 4, paid)]
    assert state.coins == (0, has - paid, 0)


def test_taking_a_loan_counts_as_building():
    state = roll(1, ["airport", "loan_office"], market={"loan_office": 2})
    state = play(state, "build loan_office")
    assert legal(state) == ["end"]
    assert play(state, "end").coins == (20, 25, 20)


def test_a_loan_office_that_changes_hands_brings_no_loan():
    state = roll(9, [STATION, "moving_company", "loan_office"])
    assert play(state, "give 0 loan_office").coins == (20, 24, 20)


# Moving Company


@pytest.mark.parametrize("total", [9, 10])
def test_the_moving_company_must_give_a_non_purple_card_and_then_gets_four(total):
    state = roll(total, [STATION, "moving_company", "ranch", "ranch", "stadium"], right=["ranch"])
    assert set(legal(state)) == {
        f"give {seat} {card}" for seat in (0, 2) for card in ("ranch", "moving_company")
    }
    assert state.coins == (20, 20, 20)
    state = play(state, "give 2 ranch")
    assert (state.coins, state.phase) == ((20, 24, 20), mk.Phase.BUILD)
    assert [city.establishments.get("ranch") for city in state.cities] == [None, 1, 2]


def test_each_moving_company_acts_and_may_give_itself_away():
    state = roll(9, [STATION, "moving_company", "moving_company"])
    state = play(state, "give 0 moving_company", "give 2 moving_company")
    assert (state.coins, state.phase) == ((20, 28, 20), mk.Phase.BUILD)
    moved = {"moving_company": 1}
    assert [city.establishments for city in state.cities] == [moved, {}, moved]


def test_a_winery_that_has_just_closed_is_given_away_closed():
    state = roll(9, [STATION, "moving_company", "winery", "vineyard"])
    assert "give 0 winery" not in legal(state)
    state = play(state, "give 0 winery:closed")
    assert state.coins == (20, 30, 20)
    assert [city.closed for city in state.cities] == [{"winery": 1}, {}, {}]


def test_a_closed_moving_company_opens_before_the_open_one_asks():
    state = roll(9, [STATION, "moving_company", "moving_company:closed"])
    assert legal(state) == ["give 0 moving_company", "give 2 moving_company"]
    assert play(state, "give 0 moving_company").phase is mk.Phase.BUILD


# Renovation Company


@pytest.mark.parametrize("rules", ["millionaires_row", "deluxe"])
def test_the_renovation_company_must_name_any_non_purple_establishment(rules):
    state = roll(8, [STATION, "renovation_company"], rules=rules)
    cards = state.rules.establishments.values()
    assert legal(state) == [f"renovate {card.id}" for card in cards if card.color != "purple"]


def test_renovation_closes_every_open_copy_and_opponents_pay_for_theirs():
    mine, left = [STATION, "renovation_company", "cafe"], ["cafe", "cafe", "cafe:closed", "ranch"]
    state = roll(8, mine, left, ["cafe", "cafe"], coins=[9, 0, 1])
    state, events = mk.apply(state, "renovate cafe")
    assert [city.closed for city in state.cities] == [{"cafe": 3}, {"cafe": 1}, {"cafe": 2}]
    assert payments(events) == [
        (0, 1, "renovation_company", 2, 2),
        (2, 1, "renovation_company", 2, 1),
    ]
    assert (state.coins, state.phase) == ((7, 3, 0), mk.Phase.BUILD)


@pytest.mark.parametrize("card", ["mine", "cafe"])
def test_renovating_a_card_with_no_open_copy_does_nothing(card):
    before = roll(8, [STATION, "renovation_company"], ["cafe:closed"])
    state, events = mk.apply(before, f"renovate {card}")
    assert (state.cities, state.coins, events) == (before.cities, before.coins, ())


# Tech Startup


@pytest.mark.parametrize(("invested", "coins"), [(0, (9, 5, 2)), (1, (8, 7, 1)), (3, (6, 10, 0))])
def test_the_tech_startup_takes_the_whole_investment_from_each_opponent(invested, coins):
    mine = [STATION, "tech_startup"]
    state = roll(10, mine, mine, coins=[9, 5, 2], invested=[7, invested, 0])
    assert state.coins == coins
    assert [city.invested for city in state.cities] == [7, invested, 0]


def test_investing_takes_one_coin_and_leaves_only_ending_the_turn():
    state = play(roll(1, ["tech_startup"], invested=[0, 2, 0], market={"ranch": 1}), "invest")
    assert state.coins == (20, 19, 20)
    assert [city.invested for city in state.cities] == [0, 3, 0]
    assert (legal(state), state.phase) == (["end"], mk.Phase.INVESTED)


def test_the_owner_may_invest_after_building_even_the_startup_itself():
    state = roll(1, [], ["tech_startup"], coins=[5, 2, 5], market={"tech_startup": 1})
    assert "invest" not in legal(state)
    state = play(state, "build tech_startup")
    assert (legal(state), state.phase) == (["invest", "end"], mk.Phase.BUILT)
    assert play(state, "invest").coins == (5, 0, 5)


def test_investing_needs_a_coin():
    state = roll(1, ["tech_startup"], coins=[5, 1, 5], market={"ranch": 1})
    assert legal(state) == ["build ranch", "invest", "end"]
    assert legal(play(state, "build ranch")) == ["end"]


def test_investing_is_not_building_for_the_airport():
    state = roll(1, ["tech_startup", "airport"], market={"ranch": 1})
    assert play(state, "invest", "end").coins == (20, 29, 20)
    assert play(state, "build ranch", "invest", "end").coins == (20, 18, 20)


def test_the_investment_grows_from_turn_to_turn():
    rules = mk.load_rules("deluxe", market="open")
    state = mk.position([5, 9], [[STATION, "tech_startup"], []], rules)
    round_ = ["roll 2", "dice 4 6", "invest", "end", "roll 1", "dice 1", "end"]
    state = play(state, *round_ * 3)
    assert (state.coins, state.cities[0].invested) == ((5 - 3 + 1 + 2, 9 - 1 - 2), 3)


# Exhibit Hall


def hall(mine, *others, **setup):
    return roll(10, [STATION, "exhibit_hall", *mine], *others, **setup)


def test_the_exhibit_hall_may_name_any_own_blue_or_green_card():
    state = hall(["ranch", "bakery", "cafe", "stadium", "loan_office", "mine:closed"], ["forest"])
    assert (state.phase, state.asking) == (mk.Phase.EXHIBIT, "exhibit_hall")
    named = [f"exhibit {card}" for card in ("ranch", "bakery", "mine", "loan_office")]
    assert legal(state) == [*named, "skip"]


def test_an_exhibit_hall_with_nothing_to_name_is_passed_over():
    state = hall(["cafe", "stadium"], ["ranch"])
    assert state.phase is mk.Phase.BUILD
    assert "exhibit_hall" in state.cities[1].establishments


@pytest.mark.parametrize("must_trade", [False, True])
def test_a_skipped_exhibit_hall_stays_in_the_city(must_trade):
    before = hall(["mine"], rules=mk.load_rules("deluxe", must_trade=must_trade))
    state, events = mk.apply(before, "skip")
    assert (state.cities, state.market, events) == (before.cities, {}, ())
    assert state.phase is mk.Phase.BUILD


def test_an_exhibited_blue_card_pays_all_of_the_owners_copies_and_nobody_elses():
    state = hall(["mine", "mine", "winery"], ["mine", "mine:closed"], ["mine"])
    state, events = mk.apply(state, "exhibit mine")
    assert payments(events) == [(None, 1, "mine", 10, 10)]
    assert [city.closed for city in state.cities] == [{"mine": 1}, {}, {}]
    assert (state.phase, state.total) == (mk.Phase.BUILD, 10)


@pytest.mark.parametrize(
    ("card", "rest", "due"),
    [
        ("bakery", ["shopping_mall", "ranch"], 2),
        ("cheese_factory", ["ranch", "ranch"], 6),
        ("mackerel_boat", [], 0),
        ("mackerel_boat", ["harbor"], 3),
        ("general_store", [], 2),
        ("general_store", ["harbor"], 0),
        ("apple_orchard", [], 3 + 3),
    ],
)
def test_an_exhibited_card_pays_as_if_it_had_been_rolled(card, rest, due):
    state = play(hall([card, *rest], ["cafe"]), f"exhibit {card}")
    assert state.coins == (20, 20 + due, 20)
    assert "exhibit_hall" not in state.cities[1].establishments


@pytest.mark.parametrize(("market", "pile"), [({}, 1), ({"exhibit_hall": 1}, 2)])
def test_a_used_exhibit_hall_goes_on_its_pile_or_makes_one(market, pile):
    before = hall(["ranch"], market=market)
    state, events = mk.apply(before, "exhibit ranch")
    assert events.count(mk.CardMoved("exhibit_hall", 1, None, False)) == 1
    assert (state.market, state.deck) == ({"exhibit_hall": pile}, before.deck)
    assert state.cities[1].establishments == {"ranch": 1}


def test_a_used_exhibit_hall_can_be_bought_back_in_the_same_turn():
    state = hall(["ranch"], rules=mk.load_rules("deluxe", market="open"))
    assert state.market["exhibit_hall"] == 2
    assert play(state, "exhibit ranch").market["exhibit_hall"] == 3
    assert play(state, "exhibit ranch", "build exhibit_hall").coins == (20, 14, 20)


@pytest.mark.parametrize(("has", "paid"), [(9, 4), (3, 3)])
def test_an_exhibited_loan_office_pays_the_bank(has, paid):
    state = hall(["loan_office"] * 2, coins=[0, has, 0], rules="millionaires_row")
    _, events = mk.apply(state, "exhibit loan_office")
    assert payments(events) == [(1, None, "loan_office", 4, paid)]


@pytest.mark.parametrize("open_", [0, 1])
def test_exhibited_closed_copies_open(open_):
    state = play(hall(["mine:closed"] * 2 + ["mine"] * open_), "exhibit mine")
    assert (state.coins, state.cities[1].closed) == ((20, 20 + 5 * open_, 20), {})
    assert state.market == {"exhibit_hall": 1}


def test_an_exhibited_winery_pays_and_closes():
    state = play(hall(["winery", "winery", "winery:closed", "vineyard"]), "exhibit winery")
    assert (state.coins, state.cities[1].closed) == ((20, 32, 20), {"winery": 2})


def test_an_exhibited_tuna_boat_throws_its_dice_for_the_owner_alone():
    state = hall(["tuna_boat", "tuna_boat", "harbor"], ["tuna_boat", "harbor"])
    state = play(state, "exhibit tuna_boat")
    assert (state.phase, state.asking) == (mk.Phase.EXTRA_DICE, "tuna_boat")
    state = play(state, "dice 2 6")
    assert (state.coins, state.phase) == ((20, 36, 20), mk.Phase.BUILD)
    assert state.market == {"exhibit_hall": 1}


@pytest.mark.parametrize("mine", [["tuna_boat"], ["tuna_boat:closed", "harbor"]])
def test_an_exhibited_tuna_boat_that_cannot_pay_throws_no_dice(mine):
    state = play(hall(mine, ["tuna_boat", "harbor"]), "exhibit tuna_boat")
    assert (state.coins, state.phase) == ((20, 20, 20), mk.Phase.BUILD)


def test_moving_companies_act_for_the_ten_and_again_when_exhibited():
    state = hall(["moving_company"] * 2 + ["ranch"] * 4)
    state = play(state, "give 0 ranch", "give 0 ranch", "exhibit moving_company")
    assert (state.phase, state.asking) == (mk.Phase.GIVE, "moving_company")
    state = play(state, "give 2 ranch", "give 2 moving_company")
    assert (state.coins, state.phase) == ((20, 36, 20), mk.Phase.BUILD)
    assert state.cities[1].establishments == {"ranch": 1, "moving_company": 1}


def test_a_moving_company_that_gave_itself_away_leaves_nothing_to_exhibit():
    assert play(hall(["moving_company"]), "give 0 moving_company").phase is mk.Phase.BUILD


def test_exhibited_demolition_companies_each_demolish():
    state = play(hall(["demolition_company"] * 3 + ["harbor"]), "exhibit demolition_company")
    assert (state.phase, state.asking) == (mk.Phase.DEMOLISH, "demolition_company")
    state = play(state, "demolish harbor", "demolish train_station")
    assert (state.coins, state.phase) == ((20, 36, 20), mk.Phase.BUILD)
    assert (state.cities[1].landmarks, state.market) == ({"city_hall"}, {"exhibit_hall": 1})


@pytest.mark.parametrize(
    ("answers", "following"),
    [(["skip"], 0), (["exhibit demolition_company", "demolish amusement_park"], 1)],
)
def test_an_amusement_park_demolished_through_the_hall_gives_no_turn(answers, following):
    city = [STATION, "amusement_park", "exhibit_hall", "demolition_company"]
    state = play(mk.position([1, 1], [city, []], "deluxe"), "roll 2", "dice 5 5", *answers, "end")
    assert state.active == following


def test_the_tech_startup_collects_once_before_the_exhibit_hall_asks():
    state = hall(["tech_startup", "mine"], invested=[0, 2, 0])
    assert (state.coins, state.asking) == ((18, 24, 18), "exhibit_hall")
    assert play(state, "exhibit mine").coins == (18, 29, 18)


def test_income_goes_on_after_the_exhibit_hall_when_purple_comes_early():
    rules = mk.load_rules("deluxe", income_order=["red", "purple", "blue", "green"])
    state = hall(["mine", "apple_orchard"], ["apple_orchard"], rules=rules)
    assert payments(mk.apply(state, "exhibit mine").events) == [
        (None, 1, "mine", 5, 5),
        (None, 1, "apple_orchard", 3, 3),
        (None, 0, "apple_orchard", 3, 3),
    ]
