"""A hint names each opponent who can win, with a figure that plain enumeration confirms."""

import pickle
import random
import re
from statistics import fmean

import pytest

import machikoro as mk
from machikoro import analysis, display
from machikoro._findings import Threat
from machikoro.analysis import warning
from tests.analysis.test_next_turn import BUILT, CITIES, THREATENED, hint
from tests.analysis.threats import ended, endgame, turn_of, wins
from tests.scenes import play

WARNING = re.compile(
    r"(?P<lead>Then|As the coins stand,|It stops) Player (?P<number>\d) [^.]*?"
    r"(?P<at_least>at least )?(?P<percent>[\d.]+)%(?P<extra>, counting an extra turn)?\."
)
ROUNDING = 0.0005 + 1e-9
NO_PARK = ["harbor", "train_station", "shopping_mall", "radio_tower", "airport"]


def warnings(advice):
    return {int(found["number"]) - 1: found for found in WARNING.finditer(display.describe(advice))}


def check(found, table, seat):
    """Compare the warning of one opponent, or its absence, with enumeration from `table`."""
    on_offer = sum(card in table.rules.landmarks for card in table.market)
    deck = [[card] for card in table.deck if card in table.rules.landmarks and on_offer < 5]
    starts = [turn_of(table, seat, drawn) for drawn in deck or [()]]
    one, two = (fmean(wins(start, extra) for start in starts) for extra in (0, 1))
    if not found:
        assert two == 0
        return
    figure = float(found["percent"]) / 100
    assert two > 0
    assert figure == pytest.approx(two, abs=ROUNDING)
    assert bool(found["extra"]) == (two > one + 1e-9)
    if not found["at_least"]:
        assert figure == pytest.approx(fmean(wins(start, 2) for start in starts), abs=ROUNDING)


def small_endgames(edition, players):
    """Yield endgames with no card that trades, closes or moves, whose extra turns are too many."""
    rng = random.Random(f"{edition} {players}")
    slow = {"business_center", "moving_company", "renovation_company", "exhibit_hall"}
    while True:
        state = endgame(edition, players, rng)
        if not any(slow & {*city.establishments, *city.landmarks} for city in state.cities):
            yield state


@pytest.mark.parametrize("players", range(2, 6))
@pytest.mark.parametrize("edition", mk.RULESETS)
def test_every_warning_is_that_of_plain_enumeration(edition, players):
    building = next(small_endgames(edition, players))
    seat, opponents = building.active, set(range(players)) - {building.active}
    advice = analysis.advise(building)[-1]
    found, table = warnings(advice), ended(building, advice.action)
    for other in opponents:
        if other in found and found[other]["lead"] == "It stops":
            check(found.pop(other), ended(building, mk.End()), other)
        check(found.get(other), table, other)
        assert other not in found or (found[other]["lead"] == "Then") == (other == table.active)

    rolling = turn_of(building, seat)
    advice = analysis.advise(rolling)[-1]
    for other in opponents if advice.win_chance < 1 else ():
        check(warnings(advice).get(other), rolling, other)
    assert {each["lead"] for each in warnings(advice).values()} <= {"As the coins stand,"}


def large_city(seed):
    """Return a build step before the turn of a city with 16 establishments and many choices."""
    rng, rules = random.Random(seed), mk.load_rules("deluxe")
    last, others = rng.choice(["amusement_park", "radio_tower", "airport"]), rng.randint(1, 4)
    plain = [card.id for card in rules.establishments.values() if card.color != "purple"]
    city = [card for card in rules.landmarks if card not in ("city_hall", last)]
    city += ["moving_company", "moving_company", "exhibit_hall", "tuna_boat"]
    cities = [*[["bakery", "ranch"]] * others, [*city, *rng.sample(plain, 12)]]
    coins = [*[3] * others, max(0, rules.landmarks[last].cost - rng.randint(10, 24))]
    return mk.position(coins, cities, rules, others - 1, market={"mine": 1}, phase="build")


@pytest.mark.parametrize("seed", [10, 30])  # Both need over 5,000 moves.
def test_the_figure_misses_no_win_in_a_large_city(seed):
    state = large_city(seed)
    (advice,) = (each for each in analysis.advise(state) if each.action == mk.End())
    found = warnings(advice)[state.players - 1]
    figure = float(found["percent"]) / 100
    exact = wins(turn_of(ended(state, mk.End()), state.players - 1))
    assert found["at_least"], "the city has the Amusement Park"
    assert figure > exact if found["extra"] else figure == pytest.approx(exact, abs=ROUNDING)


def test_a_search_that_passes_its_limit_says_so(monkeypatch):
    city = [*NO_PARK, "convenience_store", "bakery", "business_center"]
    near = mk.position([0, 13], [["ranch"], city], phase="build")
    exact = warnings(analysis.advise(near)[0])[1]
    monkeypatch.setattr(warning, "MAX_MOVES", 10)
    assert warnings(analysis.advise(near)[0])[1]["at_least"]
    assert not exact["at_least"]
    poor = mk.position([0, 0], [["ranch"], [*NO_PARK, "bakery", "business_center"]], phase="build")
    assert "Bob has too many choices to check, and may be able to win" in hint(poor, "end")
    monkeypatch.undo()
    assert "Bob" not in hint(poor, "end")


def test_a_hint_warns_of_the_next_players_win_with_its_chance():
    text = hint(THREATENED, "build sushi_bar")
    assert "Then Bob can win on their turn, with a chance of 83.3%." in text
    assert "Bob может победить своим ходом с вероятностью 100%." in hint(THREATENED, "end", "ru")


@pytest.mark.parametrize(("phase", "action"), [("build", "end"), ("roll", "roll 1")])
def test_a_later_player_is_named_as_the_coins_stand_and_a_poor_one_is_not(phase, action):
    state = mk.position([5, 0, 22], [[], CITIES[1], CITIES[1]], phase=phase)
    text = hint(state, action)
    assert "As the coins stand, Cy can win on their next turn, with a chance of 100%." in text
    assert "Bob" not in text
    assert "При нынешних монетах Cy может победить" in hint(state, action, "ru")


def test_before_an_extra_turn_the_next_player_is_named_as_the_coins_stand():
    doubles = play(mk.position([9, 22], CITIES), "roll 2", "dice 2 2", "keep")
    assert "As the coins stand, Bob can win" in hint(doubles, "end")


def test_an_extra_turn_counts():
    # Doubles, the Airport's 10 coins for building nothing, and then the Radio Tower.
    state = mk.position([5, 12], [[], CITIES[1]], phase="build")
    assert "with a chance of at least 16.7%, counting an extra turn." in hint(state, "end")
    assert "не менее 16,7% с учётом дополнительного хода." in hint(state, "end", "ru")


def test_a_player_who_lacks_two_landmarks_can_win_with_an_extra_turn():
    state = mk.position([5, 52], [[], BUILT], phase="build")
    assert "Bob can win on their turn, with a chance of at least 16.7%" in hint(state, "end")
    assert "Bob" not in hint(mk.adjust(state, 1, coins=-1).state, "end")
    cities, market = [[], ["forge"]], {"radio_tower": 1, "temple": 1}
    state = mk.position([5, 38], cities, "machi_koro_2", market=market, phase="build")
    assert "with a chance of 100%, counting an extra turn." in hint(state, "end")


@pytest.mark.parametrize(
    ("chance", "text"), [(1 / 1296, "0.08%"), (0.001, "0.1%"), (0.9999, "99.9%")]
)
def test_a_lower_bound_is_always_a_plain_figure(monkeypatch, chance, text):
    monkeypatch.setattr(warning, "_threat", lambda _: Threat(1, chance, is_lower_bound=True))
    assert f"with a chance of at least {text}." in hint(THREATENED, "end")


def test_a_hint_says_when_a_purchase_stops_the_win():
    cities = [["park", "mine"], ["forge", "temple", "bakery"]]
    state = mk.position([16, 22], cities, "machi_koro_2", market={"museum": 1}, phase="build")
    text = hint(state, "build museum")
    assert "It stops Bob from winning on their turn; otherwise the chance is 100%." in text


def test_a_purchase_is_not_said_to_stop_a_win_that_the_search_only_failed_to_find():
    rival = ["forest", "business_center", "mine", "train_station", "amusement_park", "radio_tower"]
    state = mk.position([3, 5], [["wheat_field", "mine"], rival], "base", phase="build")
    turn = ("roll 2", "dice 3 3", "keep", "offer forest", "swap 0 mine", "end")
    extra_turn = ("roll 2", "dice 4 5", "keep", "build shopping_mall")
    assert play(state, "build family_restaurant", "end", *turn, *extra_turn).winner == 1
    assert "Bob can win" in hint(state, "end")
    assert "It stops" not in hint(state, "build family_restaurant")


def test_buying_the_landmark_does_not_stop_a_player_who_can_buy_the_next_one_drawn():
    cities = [["park", "mine"], ["forge", "temple", "bakery"]]
    state = mk.position([16, 22], cities, "machi_koro_2", market={"airport": 1}, phase="build")
    assert "Then Bob can win on their turn, with a chance of at least" in hint(
        state, "build airport"
    )


def test_the_warning_passes_over_a_seat_that_has_left():
    state = mk.position([29, 0, 22], [CITIES[0], [], CITIES[1]], phase="build")
    assert "As the coins stand, Cy can win" in hint(state, "end")
    assert "Then Cy can win" in hint(mk.resign(state, 1).state, "end")
    assert "can win" not in hint(mk.resign(state, 2).state, "end")


def test_a_threat_is_worked_out_only_when_described_and_only_once(monkeypatch):
    searched = []
    monkeypatch.setattr(warning, "_threat", searched.append)
    advice = analysis.advise(mk.position([9, 22], CITIES))
    assert not searched
    assert len(display.describe(advice).splitlines()) == 2
    assert len(searched) == 1


def test_advice_keeps_its_warning_through_pickle():
    best = analysis.advise(THREATENED)[0]
    assert display.describe(pickle.loads(pickle.dumps(best))) == display.describe(best)
