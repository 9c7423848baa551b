"""Reviews. Nothing here depends on how good the bundled weights are."""

import pickle
import random

import attrs
import pytest

import machikoro as mk
from machikoro import analysis, arena, bots, display
from machikoro.analysis.evaluator import bundled
from machikoro.analysis.margins import MARGINS

ALMOST = ["train_station", "shopping_mall", "amusement_park"]


def by_hand(state, *actions):
    game = mk.Game.from_state(state, manual_chance=True)
    for action in actions:
        game.play(action)
    return game


def moves(game, players, count, rng):
    for _ in range(count):
        game.play(bots.get(players[game.state.active])(game.state, rng))


def late(rules, players=3):
    """Return a position with rerolls, two dice and cards that ask questions."""
    city = ["train_station", "radio_tower", "business_center", "tv_station", "ranch", "cafe"]
    return mk.position([5] * players, [city] * players, rules)


@pytest.mark.parametrize("rules", ["online", "millionaires_row", "machi_koro_2"])
def test_the_chances_are_those_at_the_start_of_each_turn_and_at_the_end(rules):
    game = arena.play_game(["greedy", "random"], rules, seed=2, max_turns=10)
    game.play(game.legal_actions[0] if game.state.phase == "roll" else "end")
    states = [game.start, *(state for _, (state, _) in game.replay())]
    starts = [s for s in states if s.phase == "roll" or (s.is_opening and s.phase == "build")]
    review = analysis.review(game)
    assert len(starts) == 11
    assert review.chances == tuple(map(analysis.win_chances, [*starts, game.state]))


def test_a_game_without_a_move_has_only_its_first_chances():
    over = mk.resign(mk.new_game(2), 0).state
    for game in (mk.Game(2, "harbor"), mk.Game.from_state(over)):
        review = analysis.review(game)
        assert review.chances == (analysis.win_chances(game.state),)
        assert review.luck == review.given_up == review.gifts == review.drift == (0, 0)


@pytest.mark.parametrize("seed", range(3))
def test_mistakes_are_exactly_the_departures_from_the_advice(seed):
    game = mk.Game.from_state(late("base"), seed)
    rng = random.Random(seed)
    moves(game, ["expert", "random", "random"], 20, rng)
    game.resign(1)
    moves(game, ["expert", "random", "random"], 12, rng)

    expected, state = [], game.start
    for action, (following, _) in game.replay():
        if not state.is_chance and action.verb != "resign":
            advice = analysis.advise(state)
            loss = advice[0].win_chance - next(a.win_chance for a in advice if a.action == action)
            if loss >= 0.001:
                expected.append((state, action, advice[0].action, loss))
        state = following
    expected.sort(key=lambda mistake: (mistake[0].active, -mistake[-1]))

    review = analysis.review(game)
    assert review.mistakes[0] == ()
    assert review.mistakes[2]
    found = [(m.state, m.action, m.best, m.loss) for own in review.mistakes for m in own]
    assert found == expected
    assert sum(review.gifts) == pytest.approx(sum(review.given_up))


def test_within_a_turn_luck_and_mistakes_explain_everything():
    start = mk.position([21, 21], [[*ALMOST, "wheat_field"], ALMOST], "base")
    first = analysis.win_chances(start)[0]
    lucky = analysis.review(by_hand(start, "roll 1", "dice 1", "build radio_tower"))
    assert lucky.chances[-1] == (1, 0)
    assert lucky.luck[0] > 0
    assert lucky.luck[0] - lucky.given_up[0] == pytest.approx(1 - first)
    assert lucky.drift == pytest.approx((0, 0), abs=1e-9)


def test_passing_up_a_win_is_a_mistake_and_a_gift_but_not_luck():
    start = mk.position([22, 22], [ALMOST, ALMOST], "base")
    game = by_hand(start, "roll 1", "dice 4", "end", "roll 1", "dice 4", "build radio_tower")
    review = analysis.review(game)
    (mistake,), () = review.mistakes
    assert (mistake.turn, mistake.action, mistake.best) == (1, mk.End(), mk.Build("radio_tower"))
    assert review.gifts == pytest.approx((0, mistake.loss))
    assert review.luck == pytest.approx((0, 0), abs=1e-9)
    assert [row[0] for row in review.chances] == pytest.approx([1, 0, 0])


def short_market():
    game = mk.Game(2, "harbor", seed=1)
    game.adjust(0, coins=20)
    game.play("roll 1")
    builds = (action for action in game.legal_actions if isinstance(action, mk.Build))
    last = next(build for build in builds if game.state.market.get(build.card) == 1)
    return mk.apply(game.state, last).state, "end"


@pytest.mark.parametrize("scene", [lambda: (late("base", 2), "roll 2"), short_market])
def test_luck_averages_nothing(scene):
    game = by_hand(*scene())
    lucks = []
    for outcome, chance in mk.chance_outcomes(game.state):
        game.play(outcome)
        lucks.append((analysis.review(game).luck[0], chance))
        game.undo()
    assert len({luck for luck, _ in lucks}) > 1
    assert sum(luck * chance for luck, chance in lucks) == pytest.approx(0, abs=1e-9)


def test_resigning_and_adjusting_are_neither_luck_nor_mistakes():
    game = mk.Game(3, "base")
    game.adjust(2, coins=10, add=["ranch"])
    game.resign(0)
    game.resign(1)
    review = analysis.review(game)
    assert len(review.chances) == 3
    assert review.chances[1][0] == 0
    assert review.chances[2] == (0, 0, 1)
    assert review.luck == review.given_up == review.gifts == (0, 0, 0)
    assert review.drift == pytest.approx((0, 0, 0), abs=1e-9)


def test_the_host_may_step_in_at_any_moment():
    game = mk.Game(4, "harbor", manual_chance=True)
    rng = random.Random(0)
    game.resign(3)  # During the first deal.
    while game.turns < 2 or game.state.phase != "dice":
        state = game.state
        game.play(mk.sample_chance(state, rng) if state.is_chance else game.legal_actions[-1])
    game.resign(0)  # The dice of another seat are in the air.
    game.play("dice 1")
    game.adjust(2, coins=1)
    review = analysis.review(game)
    assert [sum(row) for row in review.chances] == pytest.approx([1] * 4)
    assert review.chances[-1] == analysis.win_chances(game.state)
    assert (review.luck[3], review.outside[3]) == (0, pytest.approx(-review.chances[0][3]))
    assert review.drift[3] == pytest.approx(0)


def test_a_review_and_advice_can_be_pickled():
    game = arena.play_game(["random", "random"], max_turns=4)
    for finding in (analysis.review(game), analysis.advise(game.state)):
        assert pickle.loads(pickle.dumps(finding)) == finding


def test_bad_input_is_named():
    with pytest.raises(mk.MachiKoroError, match="expected a Game"):
        analysis.review(mk.new_game(2))
    with pytest.raises(mk.MachiKoroError, match=r"fast\.train"):
        analysis.review(mk.Game(2, mk.load_rules("base", cards={"ranch": {"cost": 2}})))


def test_an_excused_choice_is_no_mistake_and_counts_as_outside():
    game, rng, states = mk.Game(2, "base", seed=4), random.Random(1), {}
    for _ in range(30):
        states[game.step] = game.state
        moves(game, ["random", "random"], 1, rng)
    plain = analysis.review(game)
    assert all(states[each.step] == each.state for seat in plain.mistakes for each in seat)

    worst, *rest = plain.mistakes[0]
    excused = analysis.review(mk.loads(mk.dumps(game)), excused={worst.step})
    assert excused.mistakes == (tuple(rest), plain.mistakes[1])
    assert excused.outside == pytest.approx((-worst.loss, worst.loss))
    assert excused.gifts[1] == pytest.approx(plain.gifts[1] - worst.loss)
    assert (excused.chances, excused.luck) == (plain.chances, plain.luck)
    for _ in range(3):
        game.undo()
    assert analysis.review(game, excused=states.keys()).mistakes == ((), ())


@pytest.mark.parametrize(
    ("excused", "message"), [([5], "5 is no Game.step"), (["0"], "step"), (0, "steps")]
)
def test_an_excuse_must_name_steps_of_the_game(excused, message):
    with pytest.raises(mk.MachiKoroError, match=message):
        analysis.review(mk.Game(2), excused=excused)


@pytest.mark.parametrize(
    ("edition", "players", "has_own_evaluator", "points"),
    [
        ("online", 2, False, MARGINS["online"][0]),
        ("online", 4, False, MARGINS["online"][1]),
        ("online", 3, False, max(MARGINS["online"])),
        ("deluxe", 2, False, MARGINS["deluxe"][0]),
        ("online", 2, True, max(map(max, MARGINS.values()))),
    ],
)
def test_a_choice_is_flagged_only_beyond_its_own_tables_margin(
    edition, players, has_own_evaluator, points
):
    game = arena.play_game(["random"] * players, edition, seed=3, max_turns=30)
    evaluator = bundled(edition, players) if has_own_evaluator else None
    mistakes = [each for own in analysis.review(game, evaluator=evaluator).mistakes for each in own]
    flagged = ["too close to call" not in display.describe(each) for each in mistakes]
    assert flagged == [each.loss > points / 100 for each in mistakes]
    assert set(flagged) == {False, True}
    assert {each.threshold for each in mistakes} == {points / 100}


@pytest.mark.parametrize(
    ("edition", "players", "points"),
    [("online", 3, 6), ("machi_koro_2", 4, 9), ("online", 2, 2)],  # The last ends the game.
)
def test_a_review_has_one_threshold_the_largest_of_its_tables(edition, players, points):
    game, rng = mk.Game(players, edition, seed=3), random.Random(0)
    moves(game, ["random"] * players, 30, rng)
    game.resign(1)
    if not game.state.is_over:
        moves(game, ["random"] * players, 30, rng)
    mistakes = [each for own in analysis.review(game).mistakes for each in own]
    assert {each.state.resigned for each in mistakes} == ({(), (1,)} if players > 2 else {()})
    assert {each.threshold for each in mistakes} == {points / 100}


def test_the_threshold_is_an_ordinary_field():
    close = analysis.Mistake(1, mk.new_game(2), mk.End(), mk.Build("ranch"), 0.05, threshold=0.06)
    blunder = attrs.evolve(close, threshold=0.01)
    assert close != blunder
    assert "too close to call" in display.describe(attrs.evolve(close, loss=0.055))
    assert "a blunder" in display.describe(blunder)
    assert mk.to_dict(close)["threshold"] == 0.06
    assert "threshold" in mk.json_schema()["$defs"]["Mistake"]["required"]
