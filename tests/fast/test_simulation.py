import pytest

import machikoro as mk
from machikoro import arena, fast
from machikoro.fast import lineups
from tests.scenes import play


def test_the_same_seed_gives_the_same_games_on_any_number_of_threads():
    one, three = (fast.simulate("machi_koro_2", 4, 4500, 5, threads) for threads in (1, 3))
    assert (one.winners == three.winners).all()
    assert (one.turns == three.turns).all()
    assert (one.built, one.earned) == (three.built, three.earned)
    assert (one.turns[:2000] != one.turns[2000:4000]).any()
    assert (fast.simulate("machi_koro_2", 4, 4500, 6).turns != one.turns).any()


@pytest.mark.parametrize("rules", ["online", "deluxe", "machi_koro_2"])
def test_random_games_are_as_long_as_the_cores(rules):
    core = arena.match(["random"] * 3, rules, games=150)
    turns = fast.simulate(rules, 3, 10_000).turns
    assert abs(core.mean_turns - turns.mean()) < 4 * turns.std() / 150**0.5


def test_dice_and_draws_have_the_exact_odds():
    batch = fast.Batch("harbor", 2, 9000)
    throw = play(mk.position([0, 0], [["train_station"], []], "harbor"), "roll 2")
    draw = play(mk.new_game(2, "harbor"), *(f"draw {c}" for c in list(throw.deck)[:9]))
    for game in range(len(batch)):
        batch.set_state(game, draw if game % 2 else throw)
    states = [batch.state(game) for game in range(len(batch))]

    tenth = [mk.Draw(next(iter(state.market.keys() - draw.market))) for state in states[1::2]]
    new = {a: p for a, p in mk.chance_outcomes(draw) if a.card not in draw.market}
    for seen, odds, limit in (
        ([mk.Dice(state.dice) for state in states[::2]], dict(mk.chance_outcomes(throw)), 45.3),
        (tenth, {action: p / sum(new.values()) for action, p in new.items()}, 37.7),
    ):
        expected = {action: chance * len(seen) for action, chance in odds.items()}
        assert set(seen) == set(expected)
        # Chi-squared, against its 0.1% point.
        assert sum((seen.count(a) - n) ** 2 / n for a, n in expected.items()) < limit


def test_games_can_start_from_a_state():
    city = ["train_station", "shopping_mall", "amusement_park"]
    start = mk.position([0, 99], [[], city], "base", active=1)
    results = fast.simulate("base", ["random", "greedy"], 50, start=start)
    assert (set(results.winners), set(results.turns)) == ({1}, {0})
    assert {card: n for card, n in results.built.items() if n} == {"radio_tower": 50}


def test_a_game_at_the_turn_limit_has_no_winner():
    results = fast.simulate("online", 2, 10, max_turns=5)
    assert (set(results.winners), set(results.turns)) == ({-1}, {5})
    assert len(fast.simulate("online", 2, 0).winners) == 0


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"players": 6}, "the number of players"),
        ({"players": 0}, "the number of players"),
        ({"players": True}, "the players"),
        ({"players": ["search", "random"]}, "plays random, greedy and buy lists, not 'search'"),
        ({"games": -1}, "the number of games"),
        ({"threads": 0}, "the threads"),
        ({"start": mk.new_game(3)}, "for 2 players"),
        ({"start": mk.new_game(2, "base")}, "other rules"),
        ({"start": mk.position([10**13, 0], [[], []])}, "takes up to 1,000,000,000,000 coins"),
    ],
)
def test_bad_arguments_are_refused(changes, message):
    with pytest.raises(mk.MachiKoroError, match=message):
        fast.simulate(**{"rules": "online", "players": 2, "games": 1, **changes})


def test_a_compiled_match_rotates_seats_and_tallies_like_the_core():
    result = arena.match(["random", "greedy", "random"], games=1001, compiled=True)
    assert sum(result.wins) == sum(result.lengths.values()) == 1001
    assert result.wins[1] > 990
    assert result.built["airport"] >= 1001
    assert 1880 < arena.match(["greedy"] * 2, games=4000, compiled=True).wins[0] < 2120


def test_games_do_not_depend_on_where_the_work_is_paused(monkeypatch):
    whole = fast.simulate("deluxe", ["greedy", "random", "random"], 20, max_turns=60)
    monkeypatch.setattr(lineups, "_TURNS_TIMES_CARDS", 7 * len(mk.load_rules("deluxe").cards))
    paused = fast.simulate("deluxe", ["greedy", "random", "random"], 20, max_turns=60)
    assert (whole.winners == paused.winners).all()
    assert (whole.turns == paused.turns).all()
    assert (whole.built, whole.earned) == (paused.built, paused.earned)
