"""Why an action is refused: the reason, the figures and the message."""

import pytest

import machikoro as mk
from machikoro import Phase, Reason, Refusal
from tests.scenes import play

STATION = "train_station"
TWO = mk.load_rules("machi_koro_2", market="open")


def scene(mine, *actions, coins=9, rules="deluxe", **setup):
    """Return the state after some actions of seat 1, whose city is `mine`."""
    cities = [["cafe", "stadium", "airport"], mine, ["mine:closed"]]
    return play(mk.position([20, coins, 30], cities, rules, active=1, **setup), *actions)


def building(mine, **setup):
    return scene(mine, "roll 1", "dice 1", **setup)


def at(phase):
    """Return a state in this phase, with seat 1 active."""
    six, one = ["roll 1", "dice 6"], ["roll 1", "dice 1"]
    trader = ["business_center", "ranch", "winery:closed", "harbor"]
    landmarks = [STATION, "harbor", "shopping_mall", "amusement_park", "radio_tower"]
    mine, actions = {
        Phase.DRAW: ([STATION, "amusement_park"], ["roll 2", "dice 1 1", "end"]),
        Phase.ROLL: ([], []),
        Phase.DICE: ([], ["roll 1"]),
        Phase.KEEP: (["radio_tower"], one),
        Phase.EXTRA_DICE: ([STATION, "harbor", "tuna_boat"], ["roll 2", "dice 6 6", "keep"]),
        Phase.TAKE: (["tv_station"], six),
        Phase.OFFER: (trader, six),
        Phase.SWAP: (trader, [*six, "offer ranch"]),
        Phase.GIVE: ([*trader, STATION, "moving_company"], ["roll 2", "dice 4 6", "keep"]),
        Phase.DEMOLISH: (["demolition_company", "harbor"], ["roll 1", "dice 4"]),
        Phase.RENOVATE: ([STATION, "renovation_company"], ["roll 2", "dice 3 5"]),
        Phase.EXHIBIT: ([STATION, "exhibit_hall", "ranch", "cafe"], ["roll 2", "dice 4 6"]),
        Phase.BUILD: (["tech_startup"], one),
        Phase.BUILT: (["tech_startup"], [*one, "build harbor"]),
        Phase.INVESTED: (["tech_startup"], [*one, "invest"]),
        Phase.OVER: (landmarks, [*one, "keep", "build airport"]),
    }[phase]
    state = scene(mine, *actions, coins=40)
    assert state.phase is phase
    return state


def refusal(state, action):
    """Return the refusal, on which `why_not` and `apply` must agree."""
    with pytest.raises(mk.IllegalActionError) as raised:
        mk.apply(state, action)
    found = raised.value.refusal
    assert mk.why_not(state, action) == found
    assert str(raised.value) == str(found) == found.message
    return found


# Any action at the wrong time

ACTIONS = [
    *("roll 1", "dice 3", "keep", "reroll 1", "add 2", "take 0", "offer ranch", "swap 0 cafe"),
    *("give 0 ranch", "demolish harbor", "renovate cafe", "exhibit ranch", "skip"),
    *("build cafe", "invest", "end", "draw cafe"),
]
WAITING = [
    (Phase.DRAW, "draw", "the market is being refilled ('draw')"),
    (Phase.ROLL, "roll", "seat 1 has to roll"),
    (Phase.DICE, "dice", "the dice have to land ('dice')"),
    (Phase.KEEP, "keep reroll add", "seat 1 has to keep the roll or change it"),
    (Phase.EXTRA_DICE, "dice", "two more dice have to land ('dice')"),
    (Phase.TAKE, "take skip", "seat 1 has to choose whom to take from"),
    (Phase.OFFER, "offer skip", "seat 1 has to choose a card to offer"),
    (Phase.SWAP, "swap skip", "seat 1 has to choose a card to swap for"),
    (Phase.GIVE, "give skip", "seat 1 has to give a card away"),
    (Phase.DEMOLISH, "demolish skip", "seat 1 has to demolish a landmark"),
    (Phase.RENOVATE, "renovate skip", "seat 1 has to choose a card to renovate"),
    (Phase.EXHIBIT, "exhibit skip", "seat 1 has to choose a card to exhibit, or skip"),
    (Phase.BUILD, "build invest end", "seat 1 has to build or end the turn"),
    (Phase.BUILT, "invest end", "seat 1 has already built in this turn"),
    (Phase.INVESTED, "end", "seat 1 has invested, and can only end the turn"),
]


@pytest.mark.parametrize(("phase", "verbs", "waiting"), WAITING)
def test_an_action_of_another_step_is_refused_with_what_is_awaited(phase, verbs, waiting):
    state = at(phase)
    for action in ACTIONS:
        if action.split()[0] not in verbs.split():
            message = f"cannot play '{action}' now: {waiting}"
            assert refusal(state, action) == Refusal(Reason.WRONG_PHASE, message, seat=1)


@pytest.mark.parametrize("action", ACTIONS)
def test_nothing_can_be_played_after_the_win(action):
    assert refusal(at(Phase.OVER), action) == Refusal(
        Reason.GAME_OVER, "the game is over: seat 1 has won", seat=1
    )


@pytest.mark.parametrize("phase", Phase)
def test_exactly_the_listed_actions_are_allowed(phase):
    state = at(phase)
    if state.is_chance:
        listed = {action for action, _ in mk.chance_outcomes(state)}
    else:
        listed = set(mk.legal_actions(state))
    tried = {*mk.all_actions(state.rules, 5), *map(mk.parse_action, ACTIONS), *listed}
    assert {action for action in tried if mk.why_not(state, action) is None} == listed


def test_an_opening_turn_has_no_roll():
    assert refusal(mk.new_game(2, TWO), "roll 1") == Refusal(
        Reason.WRONG_PHASE, "cannot play 'roll 1' now: seat 0 has to build or end the turn", seat=0
    )


@pytest.mark.parametrize(
    ("action", "message"),
    [
        ("jump", "unknown action 'jump'"),
        ("biuld cafe", "unknown action 'biuld'; did you mean 'build'?"),
        ("", "expected an action such as 'roll 1', not ''"),
        ("roll 3", "the number of dice must be a whole number from 1 to 2, not 3"),
        ("dice 7", "a die must be a whole number from 1 to 6, not 7"),
        ("take 5", "a seat must be a whole number from 0 to 4, not 5"),
        ("take ann", "expected a whole number, not 'ann'"),
        ("swap 1", "expected 'swap <seat> <card>', not 'swap 1'"),
        (None, "expected an action or its spelling, not None"),
        (mk.Action(), "expected an action or its spelling, not Action()"),
    ],
)
def test_what_no_game_has_is_not_an_action(action, message):
    assert refusal(at(Phase.ROLL), action) == Refusal(Reason.NOT_AN_ACTION, message)


# Rolling

NO_STATION = Refusal(
    Reason.ONE_DIE_ONLY, "seat 1 needs the Train Station to roll two dice", seat=1, card=STATION
)


def test_two_dice_need_the_train_station():
    assert refusal(scene(["harbor"]), "roll 2") == NO_STATION


def test_rerolling_any_dice_needs_the_train_station_for_two():
    rules = mk.load_rules("deluxe", reroll_any_dice=True)
    state = scene(["radio_tower"], "roll 1", "dice 1", rules=rules)
    assert refusal(state, "reroll 2") == NO_STATION


def test_rules_may_have_no_way_to_roll_two_dice():
    state = mk.position([1, 1], [[], []], mk.load_rules("machi_koro_2", two_dice=False), 1)
    assert refusal(state, "roll 2") == Refusal(
        Reason.ONE_DIE_ONLY, "these rules allow only one die", seat=1
    )


@pytest.mark.parametrize(
    ("before", "action", "dice"),
    [
        (["roll 1"], "dice 1 2", "one die"),
        (["roll 2"], "dice 3", "two dice"),
        (["roll 1", "dice 3"], "reroll 2", "one die"),
        (["roll 2", "dice 1 2"], "reroll 1", "two dice"),
        (["roll 1", "dice 3", "reroll 1"], "dice 1 2", "one die"),
        (["roll 2", "dice 6 6", "keep"], "dice 3", "two dice"),
    ],
)
def test_a_throw_has_a_fixed_number_of_dice(before, action, dice):
    state = scene([STATION, "radio_tower", "harbor", "tuna_boat"], *before)
    assert refusal(state, action) == Refusal(Reason.WRONG_DICE, f"this throw is of {dice}", seat=1)


@pytest.mark.parametrize(
    ("tower", "first"), [([], []), (["radio_tower"], ["dice 1 2", "reroll 2"])]
)
def test_a_reroll_needs_an_unused_radio_tower(tower, first):
    state = scene([STATION, "harbor", *tower], "roll 2", *first, "dice 4 6")
    assert refusal(state, "reroll 2") == Refusal(
        Reason.CANNOT_REROLL, "seat 1 cannot roll again in this turn", seat=1
    )


def no_harbor(total):
    message = (
        f"seat 1 cannot add 2 to a roll of {total}: that takes the Harbor and a roll of 10 or more"
    )
    return Refusal(Reason.CANNOT_ADD, message, seat=1, card="harbor")


@pytest.mark.parametrize(("harbor", "dice", "total"), [(["harbor"], "4 5", 9), ([], "4 6", 10)])
def test_adding_two_needs_the_harbor_and_a_ten(harbor, dice, total):
    state = scene([STATION, "radio_tower", *harbor], "roll 2", f"dice {dice}")
    assert refusal(state, "add 2") == no_harbor(total)


@pytest.mark.parametrize("amount", [1, 3])
def test_the_harbor_adds_nothing_but_two(amount):
    state = scene([STATION, "harbor"], "roll 2", "dice 5 6")
    assert refusal(state, f"add {amount}") == Refusal(
        Reason.CANNOT_ADD, f"seat 1 cannot add {amount} to a roll of 11", seat=1
    )


@pytest.mark.parametrize(
    ("mine", "dice", "add", "expected"),
    [
        ([], [1, 2], 0, NO_STATION),
        ([STATION], [5, 6], 2, no_harbor(11)),
        ([STATION, "harbor"], [4, 5], 2, no_harbor(9)),
        ([STATION, "harbor", "radio_tower"], [4, 5], 2, no_harbor(9)),
    ],
)
def test_resolving_a_roll_refuses_what_the_player_could_not_throw(mine, dice, add, expected):
    with pytest.raises(mk.IllegalActionError) as raised:
        mk.resolve_roll(scene(mine), dice, add=add)
    assert raised.value.refusal == expected


@pytest.mark.parametrize("phase", [Phase.DICE, Phase.BUILD, Phase.OVER])
def test_a_roll_can_be_resolved_only_when_it_is_time_to_roll(phase):
    with pytest.raises(mk.IllegalActionError) as raised:
        mk.resolve_roll(at(phase), [3])
    assert raised.value.refusal.reason is refusal(at(phase), "roll 1").reason
    assert "roll 1" not in str(raised.value)


@pytest.mark.parametrize("call", [mk.resolve_roll, mk.explain_roll])
def test_a_roll_before_the_deal_says_how_to_get_past_the_draws(call):
    with pytest.raises(mk.IllegalActionError, match=r"refilled .* apply sample_chance .* a Game"):
        call(mk.new_game(2, "harbor"), [3])


# Choices


@pytest.mark.parametrize("seat", [1, 3, 4])
@pytest.mark.parametrize(
    ("phase", "form"),
    [(Phase.TAKE, "take {}"), (Phase.SWAP, "swap {} ranch"), (Phase.GIVE, "give {} ranch")],
)
def test_only_an_opponent_at_the_table_can_be_chosen(phase, form, seat):
    assert refusal(at(phase), form.format(seat)) == Refusal(
        Reason.WRONG_SEAT, f"seat {seat} cannot be chosen; choose 0 or 2", seat=seat
    )


def test_the_machi_koro_2_moving_company_gives_only_to_the_previous_seat():
    state = mk.position([1, 1, 1], [["moving_company"], ["cafe"], []], TWO, 1)
    assert refusal(play(state, "roll 2", "dice 1 1"), "give 2 cafe") == Refusal(
        Reason.WRONG_SEAT, "seat 2 cannot be chosen; choose 0", seat=2
    )


@pytest.mark.parametrize(
    ("phase", "verb"),
    [
        (Phase.OFFER, "offer"),
        (Phase.SWAP, "swap 0"),
        (Phase.GIVE, "give 0"),
        (Phase.DEMOLISH, "demolish"),
        (Phase.RENOVATE, "renovate"),
        (Phase.EXHIBIT, "exhibit"),
        (Phase.BUILD, "build"),
        (Phase.DRAW, "draw"),
    ],
)
@pytest.mark.parametrize(("card", "hint"), [("xyzzy", ""), ("bakry", "; did you mean 'bakery'?")])
def test_an_unknown_card_is_refused_with_the_nearest_one(phase, verb, card, hint):
    assert refusal(at(phase), f"{verb} {card}") == Refusal(
        Reason.UNKNOWN_CARD, f"unknown card '{card}'{hint}", card=card
    )


def test_a_card_of_another_set_is_unknown():
    found = refusal(building([], rules="online"), "build loan_office")
    assert (found.reason, found.card) == (Reason.UNKNOWN_CARD, "loan_office")


@pytest.mark.parametrize(
    ("phase", "action", "name", "asking"),
    [
        (Phase.OFFER, "offer business_center", "Business Center", "Business Center"),
        (Phase.OFFER, "offer harbor", "Harbor", "Business Center"),
        (Phase.SWAP, "swap 0 stadium", "Stadium", "Business Center"),
        (Phase.SWAP, "swap 0 airport", "Airport", "Business Center"),
        (Phase.GIVE, "give 0 business_center", "Business Center", "Moving Company"),
        (Phase.GIVE, "give 0 harbor", "Harbor", "Moving Company"),
        (Phase.DEMOLISH, "demolish city_hall", "City Hall", "Demolition Company"),
        (Phase.DEMOLISH, "demolish demolition_company", "Demolition Company", "Demolition Company"),
        (Phase.RENOVATE, "renovate stadium", "Stadium", "Renovation Company"),
        (Phase.RENOVATE, "renovate airport", "Airport", "Renovation Company"),
        (Phase.EXHIBIT, "exhibit cafe", "Café", "Exhibit Hall"),
        (Phase.EXHIBIT, "exhibit exhibit_hall", "Exhibit Hall", "Exhibit Hall"),
        (Phase.EXHIBIT, "exhibit train_station", "Train Station", "Exhibit Hall"),
    ],
)
def test_each_choice_takes_only_its_own_kind_of_card(phase, action, name, asking):
    assert refusal(at(phase), action) == Refusal(
        Reason.WRONG_CARD, f"{name} cannot be chosen for {asking}", card=action.split()[-1]
    )


@pytest.mark.parametrize(
    ("phase", "action", "seat", "card", "missing"),
    [
        (Phase.OFFER, "offer cafe", 1, "cafe", "Café"),
        (Phase.OFFER, "offer winery", 1, "winery", "open Winery"),
        (Phase.OFFER, "offer ranch:closed", 1, "ranch", "closed Ranch"),
        (Phase.SWAP, "swap 2 cafe", 2, "cafe", "Café"),
        (Phase.SWAP, "swap 0 ranch", 0, "ranch", "Ranch"),
        (Phase.SWAP, "swap 2 mine", 2, "mine", "open Mine"),
        (Phase.SWAP, "swap 0 cafe:closed", 0, "cafe", "closed Café"),
        (Phase.GIVE, "give 0 cafe", 1, "cafe", "Café"),
        (Phase.GIVE, "give 2 winery", 1, "winery", "open Winery"),
        (Phase.GIVE, "give 2 ranch:closed", 1, "ranch", "closed Ranch"),
        (Phase.DEMOLISH, "demolish airport", 1, "airport", "Airport"),
        (Phase.EXHIBIT, "exhibit mine", 1, "mine", "Mine"),
    ],
)
def test_the_chosen_copy_must_be_in_the_city(phase, action, seat, card, missing):
    assert refusal(at(phase), action) == Refusal(
        Reason.NOT_OWNED, f"seat {seat} has no {missing}", seat=seat, card=card
    )


@pytest.mark.parametrize(
    ("phase", "card", "name"),
    [
        (Phase.TAKE, "tv_station", "TV Station"),
        (Phase.SWAP, "business_center", "Business Center"),
        (Phase.GIVE, "moving_company", "Moving Company"),
        (Phase.DEMOLISH, "demolition_company", "Demolition Company"),
        (Phase.RENOVATE, "renovation_company", "Renovation Company"),
    ],
)
def test_a_choice_that_must_be_made_cannot_be_skipped(phase, card, name):
    assert refusal(at(phase), "skip") == Refusal(
        Reason.MUST_CHOOSE, f"{name} cannot be declined", seat=1, card=card
    )


def test_must_trade_refuses_to_skip():
    rules = mk.load_rules("deluxe", must_trade=True)
    state = scene(["business_center", "ranch"], "roll 1", "dice 6", rules=rules)
    assert refusal(state, "skip") == Refusal(
        Reason.MUST_CHOOSE, "Business Center cannot be declined", seat=1, card="business_center"
    )


# Building and investing


@pytest.mark.parametrize(
    ("card", "price", "coins", "message"),
    [
        ("mine", 6, 4, "Mine costs 6 coins; seat 1 has 4"),
        ("mine", 6, 5, "Mine costs 6 coins; seat 1 has 5"),
        ("radio_tower", 22, 21, "Radio Tower costs 22 coins; seat 1 has 21"),
        ("ranch", 1, 0, "Ranch costs 1 coin; seat 1 has 0"),
    ],
)
def test_a_card_must_be_paid_in_full(card, price, coins, message):
    state = mk.resolve_roll(mk.position([30, coins], [[], []], "base", 1), [1]).state
    assert refusal(state, f"build {card}") == Refusal(
        Reason.TOO_EXPENSIVE, message, seat=1, card=card, price=price, coins=coins
    )


def test_a_refusal_gives_the_discounted_price():
    state = mk.position([1, 30], [["observatory"], ["loan_office"]], TWO, 1)
    assert refusal(play(state, "roll 1", "dice 1"), "build launch_pad") == Refusal(
        Reason.TOO_EXPENSIVE, "Launch Pad costs 31 coins; seat 1 has 30", 1, "launch_pad", 31, 30
    )


@pytest.mark.parametrize("coins", [1, 30])
@pytest.mark.parametrize(
    ("card", "name"), [("stadium", "Stadium"), ("harbor", "Harbor"), ("city_hall", "City Hall")]
)
def test_a_purple_card_or_a_landmark_is_built_only_once(card, name, coins):
    state = building(["stadium", "harbor"], coins=coins, rules="online")
    assert refusal(state, f"build {card}") == Refusal(
        Reason.ALREADY_OWNED, f"seat 1 already has the {name}", seat=1, card=card
    )


@pytest.mark.parametrize("coins", [1, 30])
@pytest.mark.parametrize(("rules", "copies"), [("online", 5), ("deluxe", 0)])
def test_a_card_that_is_sold_out_or_still_in_the_deck_is_not_on_offer(rules, copies, coins):
    assert refusal(building(["mine"] * copies, coins=coins, rules=rules), "build mine") == Refusal(
        Reason.NOT_ON_OFFER, "the market has no Mine", seat=1, card="mine"
    )


def test_a_machi_koro_2_landmark_has_only_one_copy():
    state = play(mk.position([1, 30], [["forge"], []], TWO, 1), "roll 1", "dice 1")
    assert refusal(state, "build forge") == Refusal(
        Reason.NOT_ON_OFFER, "the market has no Forge", seat=1, card="forge"
    )


@pytest.mark.parametrize("cities", [[["forge"], [], []], [["forge"], ["park"], ["temple"]]])
def test_the_machi_koro_2_loan_office_is_only_for_the_player_who_is_behind(cities):
    state = play(mk.position([1, 30, 1], cities, TWO, 1), "roll 1", "dice 1")
    message = "Loan Office is only for a player who is alone in having no landmark"
    assert refusal(state, "build loan_office") == Refusal(
        Reason.NOT_BEHIND, message, seat=1, card="loan_office"
    )


@pytest.mark.parametrize("before", [[], ["build harbor"]])
@pytest.mark.parametrize("rules", ["online", "deluxe"])
def test_investing_needs_a_tech_startup(rules, before):
    assert refusal(play(building([], rules=rules), *before), "invest") == Refusal(
        Reason.CANNOT_INVEST, "seat 1 has no card to invest in", seat=1
    )


def test_the_machi_koro_2_tech_startup_takes_no_investment():
    state = play(mk.position([5, 5], [["tech_startup"], []], TWO), "roll 1", "dice 1")
    assert refusal(state, "invest").reason is Reason.CANNOT_INVEST


def test_investing_needs_a_coin():
    state = play(building(["tech_startup"], coins=2), "build harbor")
    assert refusal(state, "invest") == Refusal(
        Reason.TOO_EXPENSIVE, "investing costs 1 coin; seat 1 has 0", 1, "tech_startup", 1, 0
    )


# Drawing


@pytest.mark.parametrize(
    ("card", "name"),
    [("cafe", "Café"), ("mine", "Mine"), ("stadium", "Stadium"), (STATION, "Train Station")],
)
def test_a_draw_must_be_left_in_the_deck_of_the_row_being_filled(card, name):
    state = play(mk.new_game(2, mk.load_rules("base", market="rows")), *["draw cafe"] * 6)
    assert refusal(state, f"draw {card}") == Refusal(
        Reason.NOT_IN_DECK, f"the deck being drawn has no {name}", card=card
    )


def test_a_card_name_cannot_put_control_characters_into_a_refusal():
    name = "Mi\x1b[2Jne\u202e\n"
    rules = mk.load_rules(
        cards={"mine": {"name": name}}, landmarks={"train_station": {"name": name}}
    )
    start = mk.new_game(2, rules)
    refusals = [
        mk.why_not(start, "roll 2"),
        mk.why_not(mk.resolve_roll(start, [6]).state, "build mine"),
    ]
    assert [str(refusal) for refusal in refusals] == [
        "seat 0 needs the Mi\ufffd[2Jne\ufffd to roll two dice",
        "Mi\ufffd[2Jne\ufffd costs 6 coins; seat 0 has 2",
    ]


@pytest.mark.parametrize(("action", "detail"), [("dice 7", "die"), ("end", "roll")])
def test_a_refusal_has_the_detail_that_the_manual_promises(action, detail):
    with pytest.raises(mk.IllegalActionError) as caught:
        mk.apply(mk.new_game(2), action)
    assert caught.value.refusal.detail == detail


@pytest.mark.parametrize(
    "mistake",
    [
        lambda state: mk.position([0, 0], [["winery"], []]),
        lambda state: mk.apply(state, "build winery"),
        lambda state: mk.adjust(state, 0, add=["Винный завод"]),
        lambda state: mk.display.parse("buy a winery", state),
        lambda state: state.rules.find("Winery"),
        lambda state: state.rules.replace(cards={"winery": {"cost": 1}}),
    ],
)
def test_a_card_of_other_editions_is_not_taken_for_a_typo(mistake):
    with pytest.raises(
        mk.MachiKoroError, match=r"it is in millionaires_row, deluxe, machi_koro_2$"
    ):
        mistake(mk.position([9, 0], [[], []], phase="build"))
