"""The printed decks have five of each purple card, and discard one that everyone owns."""

import json

import pytest
from hypothesis import given

import machikoro as mk
from machikoro import display, testing
from tests.engine.oracle import Table
from tests.scenes import play
from tests.strategies import any_rules

NINE = dict.fromkeys(
    [
        "wheat_field",
        "ranch",
        "bakery",
        "cafe",
        "convenience_store",
        "forest",
        "mine",
        "apple_orchard",
        "farmers_market",
    ],
    1,
)


def building(cities, rules="harbor", **market):
    return mk.position([9] * len(cities), cities, rules, market=NINE | market, phase="build")


def test_only_the_editions_with_a_printed_deck_have_spares():
    editions = [name for name in mk.RULESETS if mk.load_rules(name).spare_purples]
    assert editions == ["harbor", "millionaires_row", "deluxe"]


@pytest.mark.parametrize(
    ("changes", "copies"),
    [
        ({}, 5),
        ({"market": "rows"}, 5),
        ({"spare_purples": False}, 2),
        ({"market": "open"}, 2),
        ({"unique_purple": False}, 2),
        ({"cards": {"stadium": {"copies": 3}}}, 3),
        ({"cards": {"stadium": {"color": "green"}}}, 2),
    ],
)
def test_a_deck_has_five_of_each_purple_card_at_any_number_of_players(changes, copies):
    state = mk.new_game(2, mk.load_rules("harbor", **changes))
    assert (state.deck or state.market)["stadium"] == copies


def test_a_card_that_everyone_owns_is_discarded_before_the_draws():
    bought = play(building([[], ["stadium"]], stadium=2), "build stadium")
    assert (bought.market["stadium"], bought.deck["stadium"]) == (1, 2)
    state, events = mk.apply(bought, "end")
    assert events == (mk.TurnStarted(1, extra=False), mk.Discarded("stadium", 3))
    assert (state.phase, state.market, "stadium" in state.deck) == ("draw", NINE, False)
    assert mk.from_dict(json.loads(json.dumps(mk.to_dict(state))), "harbor") == state


def test_a_card_that_one_player_lacks_stays():
    state = play(building([["stadium"], ["stadium"], []], stadium=1), "end")
    assert (state.phase, state.market["stadium"], state.deck["stadium"]) == ("roll", 1, 2)


@pytest.mark.parametrize("leaver", [1, 2])
def test_only_the_remaining_players_count_even_in_mid_refill(leaver):
    cities = [[] if seat == leaver else ["stadium"] for seat in range(3)]
    refilling = play(building(cities), "end")
    state, events = mk.resign(refilling, leaver)
    assert (events[-1], state.phase) == (mk.Discarded("stadium", 3), "draw")


def test_a_returned_exhibit_hall_is_on_offer_but_the_discarded_ones_stay_away():
    cities = [["exhibit_hall", "train_station", "ranch"], ["exhibit_hall"]]
    state = mk.position([9, 9], cities, "deluxe", market=NINE | {"winery": 1}, refill=True)
    state = play(state, "roll 2", "dice 4 6", "exhibit ranch", "build cafe", "end")
    assert (state.market["exhibit_hall"], "exhibit_hall" in state.deck) == (1, False)


def test_drawing_a_discarded_card_tells_a_person_what_to_do():
    state = play(building([["stadium"], ["stadium"]]), "end")
    refusal = mk.why_not(state, "draw stadium")
    assert refusal.reason is mk.Reason.NOT_IN_DECK
    assert "put it aside and draw again" in str(refusal)
    assert "Put it aside and draw again" in display.describe(refusal, state.rules)
    with pytest.raises(mk.IllegalActionError) as caught:
        display.parse("Стадион", state, "ru")
    assert "Отложите её" in display.describe(caught.value.refusal, state.rules, "ru")


def test_a_sixth_copy_is_refused_as_a_mistake_and_not_as_discarded():
    state = play(mk.new_game(2, "harbor"), *["draw stadium"] * 5)
    assert str(mk.why_not(state, "draw stadium")) == "the deck being drawn has no Stadium"


def with_every_other_purple_card(state):
    """Give everyone the same purple cards, which a random position seldom does."""
    purple = [card.id for card in state.rules.establishments.values() if card.color == "purple"]
    for card in purple[::2]:
        for seat in range(state.players):
            try:
                state = mk.adjust(state, seat, add=[card]).state
            except mk.IllegalActionError:
                continue
    return state


@given(testing.positions(any_rules).map(with_every_other_purple_card))
def test_a_refill_discards_what_the_oracle_says(state):
    market = None if state.rules.market == "open" else state.market
    before = mk.position(state.coins, state.cities, state.rules, market=market, phase="build")
    after, events = mk.apply(before, "end")
    discarded = {event.card: event.copies for event in events if isinstance(event, mk.Discarded)}
    assert discarded == Table(before).discards()
    kept = {card: n for card, n in Table(before).supply.items() if card not in discarded}
    assert Table(after).supply == kept


@pytest.mark.parametrize(("rules", "version"), [("online", 1), ("base", 1), ("harbor", 4)])
def test_only_rules_with_spares_need_the_new_save_format(rules, version):
    assert json.loads(mk.dumps(mk.Game(2, rules)))["version"] == version
