"""The order of income, its debts, and the events and state that report a turn."""

import pytest

import machikoro as mk
from tests.scenes import payments, play

PRINTED = ["base", "harbor", "millionaires_row", "deluxe"]
STATION = "train_station"
PURPLE_EARLY = mk.load_rules("deluxe", income_order=["red", "purple", "blue", "green"])


def throw(dice, coins, cities, rules="online", active=0, **setup):
    return mk.resolve_roll(mk.position(coins, cities, rules, active, **setup), dice)


def cards_paid(events):
    return [card for _, _, card, *_ in payments(events)]


# The order of the colors


@pytest.mark.parametrize(
    ("rules", "order"),
    [
        ("online", ["hamburger_stand", "tax_office", "mackerel_boat", "furniture_factory"]),
        ("harbor", ["hamburger_stand", "mackerel_boat", "furniture_factory", "tax_office"]),
        ("deluxe", ["hamburger_stand", "mackerel_boat", "furniture_factory", "tax_office"]),
    ],
)
def test_the_colors_resolve_in_the_rulesets_order(rules, order):
    mine = [STATION, "harbor", "tax_office", "mackerel_boat", "furniture_factory", "forest"]
    assert (
        cards_paid(throw([3, 5], [20, 20], [["hamburger_stand"], mine], rules, 1).events) == order
    )


def test_machi_koro_2_pays_red_blue_green_purple():
    mine = ["shopping_district", "winery", "vineyard"]
    _, events = throw([4, 5], [20, 20], [mine, ["family_restaurant"]], "machi_koro_2")
    assert cards_paid(events) == ["family_restaurant", "winery", "shopping_district"]
    mine = ["food_warehouse", "apple_orchard", "cafe"]
    _, events = throw([4, 6], [20, 20], [mine, ["family_restaurant"]], "machi_koro_2")
    assert cards_paid(events) == ["family_restaurant", "apple_orchard", "food_warehouse"]


@pytest.mark.parametrize("rules", ["online", *PRINTED])
def test_red_cards_are_paid_before_the_roller_earns(rules):
    state, events = throw([3], [0, 0], [["cafe"], ["bakery"]], rules, 1)
    assert payments(events) == [(1, 0, "cafe", 1, 0), (None, 1, "bakery", 1, 1)]
    assert state.coins == (0, 1)


@pytest.mark.parametrize(("rules", "coins"), [("online", (1, 14)), ("harbor", (8, 7))])
def test_online_the_tax_office_comes_before_the_mine(rules, coins):
    assert throw([4, 5], [1, 9], [[STATION, "tax_office"], ["mine"]], rules).state.coins == coins


def test_the_tax_office_counts_what_a_red_card_has_just_taken():
    state, _ = throw([4, 5], [2, 8], [[STATION, "tax_office"], ["family_restaurant"]])
    assert state.coins == (5, 5)


@pytest.mark.parametrize(("rules", "coins"), [("online", (3, 1)), ("harbor", (2, 1))])
def test_online_a_card_gained_by_trade_counts_for_the_flower_shop(rules, coins):
    mine = ["business_center", "flower_shop", "flower_garden", "ranch"]
    state, _ = throw([6], [1, 1], [mine, ["flower_garden"]], rules)
    assert play(state, "offer ranch", "swap 1 flower_garden").coins == coins


@pytest.mark.parametrize(
    ("offer", "swap", "due"), [("flower_shop", "ranch", 1), ("ranch", "flower_shop", 3)]
)
def test_copies_are_counted_when_their_card_is_reached(offer, swap, due):
    mine = ["business_center", "flower_shop", "flower_shop", "flower_garden", "ranch"]
    state, _ = throw([6], [1, 1], [mine, ["flower_shop", "ranch", "flower_garden"]])
    assert play(state, f"offer {offer}", f"swap 1 {swap}").coins == (1 + due, 1)


def test_a_first_copy_gained_before_its_card_is_reached_activates():
    state, _ = throw([6], [1, 1], [["business_center", "flower_garden", "ranch"], ["flower_shop"]])
    assert play(state, "offer ranch", "swap 1 flower_shop").coins == (2, 1)


def test_the_count_does_not_change_while_the_copies_resolve():
    state, _ = throw([4, 5], [1, 1], [[STATION, "ranch"] + ["moving_company"] * 3, []], "deluxe")
    state = play(state, *["give 1 moving_company"] * 2, "give 1 ranch")
    assert (state.coins, state.phase) == ((13, 1), mk.Phase.BUILD)


# The order inside a color


@pytest.mark.parametrize(
    ("rules", "creditors"),
    [("online", [3, 4, 0, 1]), *((rules, [1, 0, 4, 3]) for rules in [*PRINTED, "machi_koro_2"])],
)
def test_creditors_are_paid_in_the_rulesets_direction(rules, creditors):
    _, events = throw([3], [20] * 5, [["cafe"]] * 5, rules, 2)
    assert [(payer, payee) for payer, payee, *_ in payments(events)] == [(2, n) for n in creditors]


@pytest.mark.parametrize(
    ("rules", "payers"), [("online", [3, 4, 0, 1]), *((rules, [1, 0, 4, 3]) for rules in PRINTED)]
)
def test_a_card_that_takes_from_each_opponent_goes_round_in_the_same_direction(rules, payers):
    _, events = throw([6], [20] * 5, [["stadium"]] * 5, rules, 2)
    assert payments(events) == [(seat, 2, "stadium", 2, 2) for seat in payers]


@pytest.mark.parametrize("rules", ["online", *PRINTED, "machi_koro_2"])
def test_blue_cards_pay_clockwise_from_the_roller_in_every_ruleset(rules):
    _, events = throw([1], [1] * 4, [["wheat_field"]] * 4, rules, 2)
    assert [payee for _, payee, *_ in payments(events)] == [2, 3, 0, 1]


def test_blue_cards_pay_seat_by_seat_and_then_in_table_order():
    _, events = throw([4], [1, 1], [["corn_field", "flower_garden"]] * 2, "deluxe", 1)
    assert [(payee, card) for _, payee, card, *_ in payments(events)] == [
        (1, "flower_garden"),
        (1, "corn_field"),
        (0, "flower_garden"),
        (0, "corn_field"),
    ]


def test_red_cards_are_paid_creditor_by_creditor_with_house_cards_last():
    rules = mk.parse_rules("""
        extends = "online"
        [cards.bar]
        name = "Bar"
        color = "red"
        rolls = [3]
        cost = 2
        icon = "cup"
        effect = { kind = "income", amount = 2 }
    """)
    _, events = throw([3], [0, 5, 0], [["bar", "cafe"], [], ["bar", "cafe"]], rules, 1)
    assert payments(events)[:4] == [
        (1, 2, "cafe", 1, 1),
        (1, 2, "bar", 2, 2),
        (1, 0, "cafe", 1, 1),
        (1, 0, "bar", 2, 1),
    ]


def test_green_cards_pay_in_table_order():
    mine = [STATION, "food_warehouse", "farmers_market", "cafe", "wheat_field"]
    assert cards_paid(throw([6, 6], [1, 1], [mine, []]).events) == [
        "farmers_market",
        "food_warehouse",
    ]


def test_purple_cards_act_in_table_order():
    mine = ["business_center", "tv_station", "stadium", "ranch"]
    state, _ = throw([6], [0, 6], [mine, ["cafe"]])
    assert (state.coins, state.asking) == ((2, 4), "tv_station")
    state = play(state, "take 1")
    assert (state.coins, state.asking) == ((6, 0), "business_center")


def test_the_park_shares_the_income_of_the_same_roll():
    mine = [STATION, "park", "farmers_market", "wheat_field", "wheat_field"]
    assert throw([5, 6], [0, 2], [mine, []], "millionaires_row").state.coins == (3, 3)


# Debts and upkeep


@pytest.mark.parametrize(("rules", "first", "second"), [("online", 1, 2), ("harbor", 2, 1)])
@pytest.mark.parametrize(("has", "paid"), [(0, (0, 0)), (1, (1, 0)), (3, (2, 1)), (4, (2, 2))])
def test_each_creditor_is_paid_in_full_before_the_next(has, paid, rules, first, second):
    state, events = throw([3], [has, 0, 0], [["bakery"], ["cafe"] * 2, ["cafe"] * 2], rules)
    assert events[1:] == (
        mk.Payment(0, first, "cafe", 2, paid[0]),
        mk.Payment(0, second, "cafe", 2, paid[1]),
        mk.Payment(None, 0, "bakery", 1, 1),
    )
    assert [event.forgiven for event in events[1:]] == [2 - paid[0], 2 - paid[1], 0]
    assert (state.coins[0], state.coins[first], state.coins[second]) == (1, *paid)


def test_a_forgiven_debt_never_comes_back():
    state, _ = throw([3], [0, 1], [["bakery"], ["cafe", "cafe"]])
    assert play(state, "end", *["roll 1", "dice 5", "end"] * 2).coins == (1, 1)


def test_upkeep_comes_after_red_and_before_blue():
    mine = ["loan_office", "forest", STATION, "harbor"]
    state, events = throw([5], [0, 6], [["french_restaurant"], mine], "deluxe", 1)
    assert payments(events) == [
        (1, 0, "french_restaurant", 5, 5),
        (1, None, "loan_office", 2, 1),
        (None, 1, "forest", 1, 1),
    ]
    assert state.coins == (5, 1)


@pytest.mark.parametrize(
    ("colors", "order"),
    [
        ("red blue green purple", ["loan_office", "flower_shop", "stadium"]),
        ("red purple blue green", ["stadium", "loan_office", "flower_shop"]),
        ("red blue purple green", ["loan_office", "stadium", "flower_shop"]),
        ("red green purple blue", ["loan_office", "flower_shop", "stadium"]),
    ],
)
def test_upkeep_comes_just_before_the_first_of_blue_and_green(colors, order):
    rules = mk.load_rules("deluxe", income_order=colors.split())
    mine = ["loan_office", "stadium", "flower_shop", "flower_garden"]
    assert cards_paid(throw([6], [9, 9], [mine, []], rules).events) == order


def test_a_card_closed_by_renovation_opens_if_the_same_roll_still_reaches_it():
    mine = [STATION, "renovation_company", "furniture_factory", "forest"]
    state, _ = throw([3, 5], [1, 1], [mine, []], PURPLE_EARLY)
    assert mk.apply(state, "renovate furniture_factory").events == (
        mk.CardsClosed(0, "furniture_factory", 1),
        mk.CardsOpened(0, "furniture_factory", 1),
    )


# Events


def test_each_throw_is_reported_when_it_lands():
    state = mk.position([1, 1], [[], [STATION, "radio_tower", "harbor", "mine"]], active=1)
    for action, expected in [
        ("roll 2", ()),
        ("dice 6 4", (mk.Rolled(1, (4, 6), None),)),
        ("reroll 2", ()),
        ("dice 6 5", (mk.Rolled(1, (5, 6), None),)),
        ("add 2", (mk.RollRaised(1, 2, 13),)),
    ]:
        state, events = mk.apply(state, action)
        assert events == expected


def test_the_tuna_dice_are_the_rollers_and_come_between_red_and_green():
    mine = [STATION, "harbor", "airport", "food_warehouse", "cafe"]
    cities = [["tuna_boat", "harbor", "members_only_club"], mine, ["tuna_boat"] * 2 + ["harbor"]]
    state, events = mk.resolve_roll(mk.position([0, 4, 0], cities, "deluxe", 1), [6, 4], add=2)
    assert events == (
        mk.Rolled(1, (4, 6), None),
        mk.RollRaised(1, 2, 12),
        mk.Payment(1, 0, "members_only_club", 4, 4),
    )
    assert mk.apply(state, "dice 5 2").events == (
        mk.Rolled(1, (2, 5), "tuna_boat"),
        mk.Payment(None, 2, "tuna_boat", 14, 14),
        mk.Payment(None, 0, "tuna_boat", 7, 7),
        mk.Payment(None, 1, "food_warehouse", 2, 2),
    )


def test_closed_copies_open_then_the_open_ones_pay_and_close():
    mine = [STATION, "vineyard"] + ["winery"] * 3 + ["winery:closed"] * 2
    assert throw([4, 5], [1, 1], [["mine:closed"], mine], "deluxe", 1).events == (
        mk.Rolled(1, (4, 5), None),
        mk.CardsOpened(0, "mine", 1),
        mk.CardsOpened(1, "winery", 2),
        mk.Payment(None, 1, "winery", 18, 18),
        mk.CardsClosed(1, "winery", 3),
    )


def test_a_swap_reports_both_cards():
    state, _ = throw([6], [1] * 3, [["mine"], [], ["business_center", "cafe:closed"]], "deluxe", 2)
    state, events = mk.apply(state, "offer cafe:closed")
    assert events == ()
    assert mk.apply(state, "swap 0 mine").events == (
        mk.CardMoved("cafe", 2, 0, True),
        mk.CardMoved("mine", 0, 2, False),
    )


@pytest.mark.parametrize(("card", "closed"), [("cafe", False), ("cafe:closed", True)])
def test_a_gift_is_reported_before_its_reward(card, closed):
    state, _ = throw([4, 5], [1] * 3, [[], [STATION, "moving_company", card], []], "deluxe", 1)
    assert mk.apply(state, f"give 2 {card}").events == (
        mk.CardMoved("cafe", 1, 2, closed),
        mk.Payment(None, 1, "moving_company", 4, 4),
    )


def test_a_demolition_is_reported_before_its_reward_and_before_blue():
    cities = [["flower_garden"], ["demolition_company", "harbor"]]
    state, events = throw([4], [1, 1], cities, "deluxe", 1)
    assert events == (mk.Rolled(1, (4,), None),)
    assert mk.apply(state, "demolish harbor").events == (
        mk.Demolished(1, "harbor"),
        mk.Payment(None, 1, "demolition_company", 8, 8),
        mk.Payment(None, 0, "flower_garden", 1, 1),
    )


def test_a_renovation_reports_only_the_copies_that_close():
    cities = [["cafe", "cafe", "cafe:closed"], [STATION, "renovation_company", "cafe"], []]
    state, _ = throw([3, 5], [5, 5, 5], cities, "deluxe", 1)
    _, events = mk.apply(state, "renovate cafe")
    assert len(events) == 3
    assert set(events) == {
        mk.CardsClosed(0, "cafe", 2),
        mk.CardsClosed(1, "cafe", 1),
        mk.Payment(0, 1, "renovation_company", 2, 2),
    }


def test_building_investing_and_ending_are_reported():
    cities, setup = [[], [], ["tech_startup"]], {"invested": [0, 0, 4], "market": {"mine": 1}}
    state, _ = throw([1], [0, 0, 9], cities, "deluxe", 2, **setup)
    for action, expected in [
        ("build mine", (mk.Built(2, "mine"), mk.Payment(2, None, "mine", 6, 6))),
        ("invest", (mk.Invested(2, 5), mk.Payment(2, None, "tech_startup", 1, 1))),
        ("end", (mk.TurnStarted(0, False),)),
        ("draw cafe", (mk.Drawn("cafe"),)),
    ]:
        state, events = mk.apply(state, action)
        assert events == expected


def test_a_loan_follows_its_building():
    state, _ = throw([1], [1, 1], [[], []], "deluxe", 1, market={"loan_office": 1})
    assert mk.apply(state, "build loan_office").events == (
        mk.Built(1, "loan_office"),
        mk.Payment(None, 1, "loan_office", 5, 5),
    )


@pytest.mark.parametrize(
    ("dice", "started"), [((2, 2), mk.TurnStarted(1, True)), ((1, 3), mk.TurnStarted(2, False))]
)
def test_the_airport_pays_before_the_next_turn_starts(dice, started):
    state, _ = throw(dice, [1] * 3, [[], [STATION, "amusement_park", "airport"], []], active=1)
    assert mk.apply(state, "end").events == (mk.Payment(None, 1, "airport", 10, 10), started)


def test_a_win_is_reported_after_the_price_is_paid():
    cities = [[], ["shopping_mall", "amusement_park", "radio_tower"]]
    assert mk.apply(throw([1], [0, 5], cities, "base", 1).state, f"build {STATION}").events == (
        mk.Built(1, STATION),
        mk.Payment(1, None, STATION, 4, 4),
        mk.Won(1),
    )


# The state during a turn


def test_the_dice_and_total_last_from_landing_to_the_end_of_the_turn():
    state = mk.position([1, 1], [[STATION, "radio_tower", "harbor"], []])
    for action, phase, dice, total in [
        ("roll 2", "dice", (), None),
        ("dice 2 1", "keep", (1, 2), 3),
        ("reroll 2", "dice", (), None),
        ("dice 6 4", "keep", (4, 6), 10),
        ("add 2", "build", (4, 6), 12),
        ("build ranch", "built", (4, 6), 12),
        ("end", "roll", (), None),
    ]:
        state = play(state, action)
        assert (state.phase, state.dice, state.total, state.asking) == (phase, dice, total, None)
        assert state.is_chance is (phase == "dice")


def test_the_state_tells_which_card_asks_and_what_was_offered():
    mine = ["tv_station", "business_center", "winery:closed"]
    state = mk.position([1, 1], [["cafe"], mine], "deluxe", 1)
    for action, phase, asking, offered in [
        ("roll 1", "dice", None, None),
        ("dice 6", "take", "tv_station", None),
        ("take 0", "offer", "business_center", None),
        ("offer winery:closed", "swap", "business_center", mk.Offer("winery", True)),
        ("swap 0 cafe", "build", None, None),
    ]:
        state = play(state, action)
        assert (state.phase, state.asking, state.offered) == (phase, asking, offered)
        assert state.active == 1


def test_a_finished_turn_leaves_nothing_behind():
    cities = [[STATION, "radio_tower", "harbor", "tuna_boat"], []]
    state = mk.position([1, 1], cities)
    state = play(state, "roll 2", "dice 1 1", "reroll 2", "dice 5 5", "add 2", "dice 1 2", "end")
    assert state == mk.position([4, 1], cities, active=1)


@pytest.mark.parametrize(("last", "add"), [("keep", 0), ("add 2", 2)])
def test_resolving_a_roll_equals_playing_it_step_by_step(last, add):
    mine = [STATION, "harbor", "radio_tower", "apple_orchard", "farmers_market"]
    start = state = mk.position([0, 1], [["family_restaurant"], mine], active=1)
    ledger = ()
    for action in ["roll 2", "dice 4 6", last]:
        state, events = mk.apply(state, action)
        ledger += events
    assert mk.resolve_roll(start, [6, 4], add=add) == (state, ledger)
