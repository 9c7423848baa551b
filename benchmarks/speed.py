"""Time the engines beside mk2lib: ``nox -s benchmark``.

The workload is Machi Koro 2 with four random players, in turns a second. Each round times every
contender once, so that they share the machine's moods, and each ratio is the median over rounds.
"""

import copy
import os
import pickle
import platform
import random
import subprocess
import sys
import tempfile
import time
import timeit
import tracemalloc
from collections import deque
from collections.abc import Callable
from functools import partial
from math import floor
from statistics import median

from mk2lib import MachiKoroGame
from mk2lib.const import GameState

import machikoro as mk
from machikoro import End, apply, fast, legal_actions, sample_chance

ROUNDS = 15
RULES = mk.load_rules("machi_koro_2")


def play_mk2lib(seed: int) -> int:
    """Play games on mk2lib, and return the number of turns.

    Its last event holds the cards that can be built, so they are not listed a second time. The
    other events are dropped unread.
    """
    rng, turns = random.Random(seed), 0
    on_roll, on_build, finished = GameState.ON_ROLL, GameState.ON_BUILD, GameState.FINISHED
    for _ in range(80):
        game, latest = MachiKoroGame(1), deque(maxlen=1)
        game.emit_event = latest.append  # Quicker than emptying its queue.
        for player in (2, 3, 4):
            game.join(player)
        game.start(1, use_promo=False)
        while (state := game.state) is not finished:
            if state is on_roll:
                game.roll_dice(None, rng.random() < 0.5)
            elif state is on_build:
                options = [*latest[0].build_options, None]
                card = options[floor(rng.random() * len(options))]
                game.build_card(None, card and card.name)
            elif state is GameState.ON_ESTABLISHMENT_GIVE:
                player = game.players[game.current_player]
                game.give_establishment(None, rng.choice(player.establishments).name)
            else:
                player = game.players[game.current_player]
                other = rng.choice([p for p in game.players if p is not player])
                if player.establishments and other.establishments:
                    given, taken = (rng.choice(p.establishments).name for p in (player, other))
                    game.exchange_establishments(None, other, given, taken)
                else:
                    game.dont_exchange_establishments()
        turns += game.turn
    return turns


def play_core(seed: int) -> int:
    """Play games through the public loop, and return the number of turns."""
    rng, turns = random.Random(seed), 0
    for _ in range(100):
        state = mk.new_game(4, RULES)
        while not state.is_over:
            if state.is_chance:
                action = sample_chance(state, rng)
            else:
                options = legal_actions(state)
                action = options[floor(rng.random() * len(options))]
                turns += type(action) is End
            state = apply(state, action).state
    return turns


def play_fast(bot: str, games: int, threads: int = 1) -> Callable[[int], int]:
    """Return a function that plays games on the compiled engine."""
    return lambda seed: int(fast.simulate(RULES, [bot] * 4, games, seed, threads).turns.sum())


def race() -> None:
    """Print each contender's speed, and its ratio to mk2lib's."""
    contenders = {
        "mk2lib": play_mk2lib,
        "core": play_core,
        "fast, 1 thread": play_fast("random", 16_000),
        "fast, 2 threads": play_fast("random", 16_000, threads=2),
        "fast, 1 thread, greedy players": play_fast("greedy", 4000),
    }
    speeds: dict[str, list[float]] = {name: [] for name in contenders}
    for seed in range(ROUNDS + 1):
        for name, play in contenders.items():
            start = time.perf_counter()
            turns = play(seed)
            if seed:  # The first round only warms up.
                speeds[name].append(turns / (time.perf_counter() - start))
    for name, values in speeds.items():
        ratio = median(ours / theirs for ours, theirs in zip(values, speeds["mk2lib"], strict=True))
        print(f"{name}: {median(values):,.0f} turns a second, {ratio:.2f} times mk2lib")


def microseconds(call: Callable[[], object]) -> str:
    """Return the time of a call."""
    return f"{min(timeit.repeat(call, number=2000, repeat=7)) / 2000 * 1e6:.2f} us"


def in_a_new_process(prelude: str, code: str) -> str:
    """Return the median time of some code in a fresh interpreter, with its bytecode cached."""
    script = f"{prelude}; t = time.perf_counter(); {code}; print(time.perf_counter() - t)"
    # -E ignores PYTHONDONTWRITEBYTECODE, under which this would time Python's own compiler.
    runs = (subprocess.check_output([sys.executable, "-E", "-c", script]) for _ in range(7))
    return f"{median(map(float, runs)) * 1000:.0f} ms"


def idle_game(turns: int) -> mk.Game:
    """Return a game in which nobody ever builds."""
    game = mk.Game(4, seed=0)
    for action in ("roll 1", "end") * turns:
        game.play(action)
    return game


def reloading(rules: str) -> None:
    """Print what loading a save again costs, as a ratio to two ways of replaying its actions."""
    game = mk.arena.play_game(["greedy"] * 4, rules, seed=0)
    text, history = mk.dumps(game), game.history
    decisions = [str(action) for action in history if not isinstance(action, mk.Dice | mk.Draw)]

    def play() -> None:
        again = mk.Game(4, rules, game.seed)
        for decision in decisions:
            again.play(decision)

    def apply() -> None:
        state = game.start
        for action in history:
            state = mk.apply(state, action).state

    mk.loads(text)
    calls = (lambda: mk.loads(text), play, apply)
    rounds = [
        [timeit.timeit(call, timer=time.process_time, number=5) for call in calls]
        for _ in range(ROUNDS)
    ]
    to_play, to_apply = (median(times[0] / times[way] for times in rounds) for way in (1, 2))
    print(
        f"loads again, {rules}, {len(history)} actions: "
        f"{to_play:.2f} times Game.play, {to_apply:.2f} times apply"
    )


def batches() -> None:
    """Print what each call on a batch of 256 games costs, in the course of greedy games."""
    batch = fast.Batch("online", players=2, games=256, auto_reset=True)
    everything = range(len(batch))[::-1]
    calls = {
        "bot_actions": batch.bot_actions,
        "copy": batch.copy,
        "copy, by index and with new dice": lambda: batch.copy(everything, seed=1),
        "look_ahead": batch.look_ahead,
    }
    seconds: dict[str, list[float]] = {name: [] for name in (*calls, "step")}
    for _ in range(2000):
        for name, call in {**calls, "step": partial(batch.step, batch.bot_actions())}.items():
            seconds[name].append(timeit.timeit(call, timer=time.process_time, number=1))
    for name, values in seconds.items():
        ratio = median(ours / step for ours, step in zip(values, seconds["step"], strict=True))
        print(f"Batch.{name}: {median(values) * 1e6:.0f} us, {ratio:.1f} times a step")


def costs() -> None:
    """Print the costs of single operations."""
    state = mk.position([3, 0, 0], [["bakery"], ["cafe", "cafe"], ["cafe", "cafe"]])
    print("resolve_roll, three payments:", microseconds(lambda: mk.resolve_roll(state, [3])))
    game = mk.arena.play_game(["random"] * 4, RULES)
    late = game.state
    print("copy a state:", microseconds(lambda: copy.deepcopy(late)))
    print("hash a state:", microseconds(lambda: hash(late)))
    print("pickle and unpickle a state:", microseconds(lambda: pickle.loads(pickle.dumps(late))))

    tracemalloc.start()
    states = [transition.state for _, transition in game.replay()]
    print(f"a retained state: {tracemalloc.get_traced_memory()[0] / len(states):.0f} bytes")
    tracemalloc.stop()

    for turns in (100, 1000, 10_000):
        game = idle_game(turns)
        text, step = mk.dumps(game), microseconds(lambda g=game: (g.play("roll 1"), g.undo()))
        seconds = min(timeit.repeat(lambda text=text: mk.loads(text), number=1, repeat=5))
        print(f"after {turns} turns: play and undo {step}, loads {seconds * 1000:.0f} ms")

    print("import, beyond attrs:", in_a_new_process("import time, attrs", "import machikoro"))
    warm = "from machikoro import fast; fast.simulate('online', 2, 1)"
    print("warm start of fast:", in_a_new_process("import time", warm))


def compiling() -> None:
    """Print the processor time of each first use, in a process that has an empty cache."""
    script = """if True:
        import time
        from machikoro import fast

        def timed(name, call):
            start, result = time.process_time(), call()
            print(f"compiling {name}: {time.process_time() - start:.0f} s")
            return result

        timed("simulate", lambda: fast.simulate("online", 2, 1))
        batch = timed("Batch", lambda: fast.Batch("online", 2, 1))
        timed("Batch.look_ahead", batch.look_ahead)
        timed("Batch.bot_actions", batch.bot_actions)
        timed("train", lambda: fast.train("online", 2, turns=1))
    """
    with tempfile.TemporaryDirectory() as folder:
        env = {**os.environ, "NUMBA_CACHE_DIR": folder}
        subprocess.run([sys.executable, "-c", script], env=env, check=True)


if __name__ == "__main__":
    print(f"Python {platform.python_version()} on {platform.machine()}")
    race()
    costs()
    batches()
    for ruleset in mk.RULESETS:
        reloading(ruleset)
    compiling()
