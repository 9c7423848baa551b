"""Training, and its agreement with the network that runs in Python."""

import random

import numpy as np
import pytest

import machikoro as mk
from machikoro import analysis, arena, bots, fast
from machikoro._arrays.inputs import layout_of
from machikoro.analysis.evaluator import network_for
from machikoro.analysis.network import OUTPUT_WEIGHT
from machikoro.fast.jit import Kernel
from machikoro.fast.kernel import chance
from machikoro.fast.kernel.tables import rules_record
from machikoro.fast.states import to_record, to_state
from machikoro.fast.training import exploring, network
from machikoro.fast.training.self_play import SelfPlay
from machikoro.fast.training.transfer import borrowed_weights
from machikoro.fast.training.weights import as_evaluator
from tests.scenes import walk

CAROUSEL = {"name": "Carousel", "color": "green", "rolls": "1-5", "cost": 3, "icon": "shop"}
BROKEN = mk.load_rules("base", cards={"carousel": {**CAROUSEL, "effect": {"kind": "extra_turn"}}})


def random_weights(state):
    shape = layout_of(state._board.tables).inputs, 2, 16
    return (np.random.default_rng(0).integers(-30, 31, shape) / 256).astype(np.float32)


def naive_chances(levels, layout, weights):
    """Work the network out from its definition, for the levels of one position."""

    def rows(row, kind):
        on = [
            first + n
            for first, level in zip(layout.first[kind], row, strict=True)
            for n in range(level)
        ]
        return weights[on].sum(0, np.float64)

    seats = np.array([rows(row, 0) for row in levels[:-1]])
    units = np.maximum(seats[:, 0] + seats[:, 1].sum(0) + rows(levels[-1], 1)[1], 0)
    odds = np.exp((units[:, :8].sum(1) - units[:, 8:].sum(1)) * OUTPUT_WEIGHT)
    return odds / odds.sum()


@pytest.mark.parametrize(("rules", "players"), [("base", 2), ("deluxe", 5), ("machi_koro_2", 3)])
def test_python_sees_what_the_trainer_sees_and_adds_it_up_rightly(rules, players):
    start = mk.new_game(players, rules)
    tables, weights = start._board.tables, random_weights(start)
    layout, packed = layout_of(tables), network_for(tables, as_evaluator(weights, start))
    turns = [after for _, action, after, _ in walk(start, 1, 900) if action == mk.End()]
    assert len(turns) > 30
    for state in turns:
        levels = np.zeros((players + 1, layout.slots), np.int8)
        game = to_record(state).view(np.recarray)[0]
        network.encode(layout, game, players, levels, [0] * players, -1)
        expected = naive_chances(levels.tolist(), layout, weights)
        assert packed.chances(state._board) == pytest.approx(expected, abs=1e-5)


def test_the_gradient_is_that_of_the_log_chance_of_the_winner():
    start = mk.new_game(3, "base")
    layout, weights, self_play = (
        layout_of(start._board.tables),
        random_weights(start),
        SelfPlay(start, 0),
    )
    weights += np.random.default_rng(1).normal(0, 0.01, weights.shape).astype(np.float32)
    gradient = self_play.play(weights, 1, learns=True, lambda_=0).gradient
    game, winner = self_play.last_game().tolist(), self_play._games["active"][0]
    # With a lambda of 0 and no exploring, each turn's target is the next turn's chances.
    targets = [*(naive_chances(turn, layout, weights) for turn in game[1:]), np.eye(3)[winner]]

    def likelihood(changed):
        pairs = zip(game, targets, strict=True)
        return sum(target @ np.log(naive_chances(turn, layout, changed)) for turn, target in pairs)

    way = np.random.default_rng(2).normal(0, 1e-7, weights.shape)
    slope = (likelihood(weights + way) - likelihood(weights - way)) / 2
    assert slope == pytest.approx((gradient * way).sum(), rel=0.01)


def test_training_finds_a_card_that_greedy_never_builds():
    told = []
    evaluator = fast.train(BROKEN, 2, turns=150_000, progress=told.append)
    assert told == sorted(told)
    assert (told[0] < 0.1, told[-1]) == (True, 1)
    result = arena.match([bots.Expert(evaluator), "greedy"], BROKEN, games=20)
    assert result.built["carousel"] >= 15
    assert result.wins[0] >= 18


def test_a_seed_decides_the_evaluator_and_it_serves_after_a_resignation():
    one, same, other = (fast.train(BROKEN, 3, seed, turns=3000) for seed in (1, 1, 2))
    assert one == same != other
    state = mk.resign(mk.new_game(3, BROKEN), 0).state
    assert analysis.win_chances(state, evaluator=one)[0] == 0
    assert bots.Expert(one)(state, random.Random()) == mk.Roll(1)


def test_what_cannot_be_trained():
    custom = {"cafe": {"effect": mk.effects.Custom(name="tip", pay=lambda *_: [])}}
    many = {f"c{n}": BROKEN.cards["cafe"] for n in range(90)}
    for changes, message in (
        ({"cards": custom}, "written in Python"),
        ({"cards": many}, "up to 100 cards"),
        ({"starting_coins": 0, "starting_city": []}, "hardly any game"),
    ):
        with pytest.raises(mk.MachiKoroError, match=message):
            fast.train(mk.load_rules("base", **changes), 2, turns=100)


def test_borrowed_weights_follow_each_card_to_its_new_place():
    rules = mk.load_rules("base", remove="ranch", cards={"carousel": BROKEN.cards["carousel"]})
    cities = [["mine", "cafe", "shopping_mall"], ["stadium", "bakery", "train_station"]]
    ours = mk.position([3, 9], cities, rules, active=1)
    theirs = mk.position([3, 9], cities, "base", active=1)._board.copy()
    theirs.stock(theirs.tables.by_id["ranch"], -6)
    evaluator = as_evaluator(borrowed_weights(ours._board.tables), ours)
    chances = network_for(ours._board.tables, evaluator).chances(ours._board)
    assert chances == pytest.approx(network_for(theirs.tables, None).chances(theirs), abs=1e-4)


def test_rules_that_are_near_no_edition_borrow_nothing():
    few = mk.load_rules("base", remove=[*mk.load_rules("base").establishments][3:])
    assert borrowed_weights(mk.new_game(2, few)._board.tables) is None


@Kernel
def _scramble(rulesets, games):
    for number in range(len(games)):
        chance.seed_game(games[number], 0, number)
        exploring.scramble(rulesets[0], games[number], True)


@pytest.mark.parametrize("rules", mk.RULESETS)
def test_random_starts_are_real_positions_from_empty_to_nearly_won(rules):
    start = mk.new_game(3, rules)
    games, tables = to_record(start).repeat(300), start._board.tables
    _scramble(rules_record(tables), games)
    states = [to_state(games, number, tables) for number in range(300)]
    assert [mk.from_dict(mk.to_dict(state), rules) for state in states] == states
    cities = [city for state in states for city in state.cities]
    assert min(len(city.establishments) for city in cities) == 0
    assert max(state._board.landmark_counts[0] for state in states) == tables.to_win - 1
    assert max(max(state.coins) for state in states) >= 100
