import copy
import os
import pickle
import random
import subprocess
import sys
from collections import Counter
from itertools import pairwise
from operator import methodcaller
from pathlib import Path

import pytest
from hypothesis import settings, strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

import machikoro as mk
from machikoro.engine.host import steps
from tests import golden
from tests.scenes import host_call, random_game
from tests.strategies import any_rules, seeds

TESTS = Path(__file__).parent


@pytest.mark.parametrize("hash_seed", ["0", "12345"])
def test_one_seed_gives_one_pinned_game(hash_seed):
    script = "from tests import golden; print(golden.transcript(), end='')"
    env = {**os.environ, "PYTHONHASHSEED": hash_seed}
    played = subprocess.check_output(
        [sys.executable, "-c", script], env=env, cwd=TESTS.parent, text=True
    )
    assert played.splitlines() == golden.FILE.read_text().splitlines()


def rolls(game, turns):
    faces = []
    for _ in range(turns):
        faces += game.play("roll 1")[0].dice
        game.play("end")
    return faces


def test_the_dice_are_fair():
    counts = Counter(rolls(mk.Game(2, seed=1), 6000))
    chi_squared = sum((counts[face] - 1000) ** 2 / 1000 for face in range(1, 7))
    assert chi_squared < 20.5  # The 0.1% point, for 5 degrees of freedom.


def test_seeds_differ_and_an_unseeded_game_is_its_own():
    games = [mk.Game(seed=1), mk.Game(seed=-1), mk.Game(seed=2**200), mk.Game(), mk.Game()]
    assert len({tuple(rolls(game, 30)) for game in games}) == len(games)


def test_a_purchase_does_not_shift_later_dice():
    buyer, saver = mk.Game(seed=3), mk.Game(seed=3)
    for game, actions in ((buyer, ["roll 1", "build ranch", "end"]), (saver, ["roll 1", "end"])):
        for action in actions:
            game.play(action)
    assert rolls(buyer, 20) == rolls(saver, 20)


def test_a_reroll_is_a_new_throw():
    state = mk.position([0, 0], [["radio_tower"], []])
    games = [mk.Game.from_state(state, seed) for seed in range(20)]
    assert any(game.play("roll 1")[0] != game.play("reroll 1")[0] for game in games)


def test_the_seed_is_not_in_the_repr():
    assert repr(mk.Game(seed=987654321)) == f"<Game after 0 actions: {mk.new_game(2)!r}>"


def test_the_first_draws_are_played_and_cannot_be_undone():
    game = mk.Game(2, "harbor", seed=0)
    assert len(game.state.market) == 10
    assert {action.verb for action in game.history} == {"draw"}
    with pytest.raises(mk.MachiKoroError, match="nothing to undo"):
        game.undo()


def test_play_returns_the_events_of_the_chance_that_follows():
    game = mk.Game(3, seed=7)
    assert game.play("roll 1") == mk.resolve_roll(mk.new_game(3), [3]).events


def test_a_seeded_game_does_not_take_dice_from_its_caller():
    with pytest.raises(mk.IllegalActionError, match="has to roll"):
        mk.Game().play("dice 6")


def test_a_game_can_leave_chance_to_its_caller():
    game = mk.Game(manual_chance=True)
    assert game.play("roll 1") == ()
    game.play("dice 6")
    game.undo()
    assert game.state.is_chance
    game.play("dice 1")
    assert (game.state.coins, len(game.history)) == ((3, 3), 2)


def reason(game, action, **click):
    before = game.state, game.history
    with pytest.raises(mk.IllegalActionError) as caught:
        game.play(action, **click)
    assert (game.state, game.history) == before
    return caught.value.refusal.reason


def test_another_seats_click_is_refused():
    game = mk.Game(seed=0)
    assert reason(game, "roll 1", seat=1) is mk.Reason.NOT_YOUR_TURN
    assert game.play("roll 1", seat=0)


def test_a_click_after_the_win_says_that_the_game_is_over():
    game = random_game(players=2)
    assert reason(game, "end", seat=1 - game.state.winner) is mk.Reason.GAME_OVER


def test_a_double_click_is_refused_even_if_it_is_legal_again():
    game = mk.Game(2, "machi_koro_2", seed=0)
    step = game.step
    game.play("end", step=step)
    assert mk.why_not(game.state, "end") is None
    assert reason(game, "end", step=step) is mk.Reason.STALE


@pytest.mark.parametrize("key", ["seat", "step"])
def test_button_data_left_as_text_is_not_blamed_on_the_player(key):
    game = mk.Game(seed=0)
    with pytest.raises(mk.MachiKoroError, match=f"^the {key} must be a whole number") as caught:
        game.play("roll 1", **{key: {"seat": "0", "step": str(game.step)}[key]})
    assert not isinstance(caught.value, mk.IllegalActionError)


def test_a_button_from_an_undone_line_of_play_is_stale():
    game = mk.Game(seed=0)
    game.play("roll 1")
    game.play("build ranch")
    step = game.step
    game.undo()
    game.play("build bakery")
    assert reason(game, "end", step=step) is mk.Reason.STALE


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))]
)
def test_a_copy_goes_on_alike_and_apart(clone):
    game = mk.Game(seed=5)
    twin = clone(game)
    assert rolls(twin, 5) == rolls(clone(game), 5)
    assert game.history == ()


@pytest.mark.parametrize(
    "start",
    [
        lambda: mk.Game(seed="7"),
        lambda: mk.Game(seed=True),
        lambda: mk.Game(seed=2**511),
        lambda: mk.Game(manual_chance="no"),
        lambda: mk.Game.from_state(None),
        lambda: mk.Game().play("roll 1", seat=False),
        lambda: mk.Game().play("roll 1", step="0"),
        lambda: mk.Game().play(mk.Action()),
    ],
)
def test_bad_arguments_are_refused(start):
    with pytest.raises(mk.MachiKoroError):
        start()


class WholeGames(RuleBasedStateMachine):
    """Plays games to their end, beside a plain list of all that undo should restore."""

    @initialize(rules=any_rules, players=st.integers(2, 5), seed=seeds)
    def start(self, rules, players, seed):
        self.game = mk.Game(players, rules, seed)
        self.played = []

    def snapshot(self):
        return self.game.state, self.game.history, self.game.step, self.game.turns

    @rule(rng=st.randoms(use_true_random=True), count=st.integers(1, 120))
    def play(self, rng, count):
        for _ in range(count):
            if self.game.legal_actions:
                action, before = rng.choice(self.game.legal_actions), self.snapshot()
                self.played.append((before, methodcaller("play", action), self.game.play(action)))

    @rule(seed=seeds)
    def resign_or_adjust(self, seed):
        before, rng = self.snapshot(), random.Random(seed)
        name, *arguments = host_call(self.game.state, rng, resigning=0.15)
        call = methodcaller(name, *arguments)
        try:
            self.played.append((before, call, call(self.game)))
        except mk.MachiKoroError:
            assert self.snapshot() == before

    @rule()
    def save_and_load(self):
        before, self.game = self.snapshot(), mk.loads(mk.dumps(self.game))
        assert self.snapshot() == before

    @precondition(lambda self: self.played)
    @rule(count=st.integers(1, 10), redo=st.booleans())
    def undo(self, count, redo):
        undone, self.played = self.played[-count:], self.played[:-count]
        for before, _, _ in reversed(undone):
            self.game.undo()
            assert self.snapshot() == before
        if redo:
            assert [call(self.game) for _, call, _ in undone] == [e for *_, e in undone]
            self.played += undone

    @rule(action=st.sampled_from(["roll 2", "end", "build mine", "dice 1", "skip", "nonsense"]))
    def be_refused(self, action):
        if refusal := mk.why_not(self.game.state, action):
            assert reason(self.game, action) is refusal.reason

    @invariant()
    def the_history_leads_to_the_state(self):
        states = [mk.new_game(self.game.state.players, self.game.rules)]
        states += [transition.state for _, transition in self.game.replay()]
        assert states[-1] == self.game.state
        assert not self.game.state.is_chance
        left_in_turn = sum(old.active in new.resigned for old, new in pairwise(states))
        assert self.game.turns == self.game.history.count(mk.End()) + left_in_turn


TestWholeGames = WholeGames.TestCase
TestWholeGames.settings = settings(
    max_examples=settings().max_examples // 5, stateful_step_count=40
)


def test_a_replay_since_any_step_is_what_came_after_it_even_in_a_loaded_game():
    game, rng, seen = mk.Game(3, "harbor", seed=2), random.Random(0), {}
    for move in range(30):
        seen[game.step] = len(game.history)
        game.adjust(0, coins=1) if move == 0 else game.play(rng.choice(game.legal_actions))
    game.resign(1)
    whole = list(game.replay())
    for copy_of_it in (game, mk.loads(mk.dumps(game))):
        for step, length in {**seen, game.step: len(whole)}.items():
            assert list(copy_of_it.replay(since=step)) == whole[length:]


def test_a_replay_since_a_step_redoes_only_what_was_missed(monkeypatch):
    game, redone = random_game(decisions=60), []
    step, length, redo = game.step, len(game.history), steps.redo
    game.play(game.legal_actions[0])
    monkeypatch.setattr(steps, "redo", lambda *both: redone.append(both) or redo(*both))
    assert len(list(game.replay(since=step))) == len(redone) == len(game.history) - length


def test_a_replay_refuses_at_once_a_step_that_was_undone():
    game = mk.Game(2, seed=7)
    game.play("roll 1")
    game.play("build ranch")
    undone = game.step
    game.undo()
    game.play("build cafe")
    for step in (undone, game.step + 10**6, -1):
        with pytest.raises(mk.IllegalActionError, match="not in this game's past") as caught:
            game.replay(since=step)
        assert caught.value.refusal.reason is mk.Reason.STALE
    with pytest.raises(mk.MachiKoroError, match="the step"):
        game.replay(since="0")
