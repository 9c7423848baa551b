import multiprocessing
import pickle
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import machikoro as mk
from machikoro import arena, bots

# Whoever moves first builds the only landmark, and wins.
SPRINT = mk.parse_rules(
    'free_coin = 1\n[landmarks.flag]\nname = "Flag"\ncost = 1\neffect = { kind = "nothing" }'
)


def idler(state, rng):
    return mk.legal_actions(state)[-1]


def cheat(state, rng):
    return "build airport" if state.phase is mk.Phase.BUILD else "roll 1"


def crash(state, rng):
    return 1 / 0


def test_a_seed_gives_one_game():
    games = [arena.play_game(["random", "greedy"], seed=seed).history for seed in (1, 1, 2)]
    assert games[0] == games[1] != games[2]


def test_a_bots_randomness_does_not_touch_the_dice():
    def fidget(state, rng):
        rng.random()
        return idler(state, rng)

    calm, restless = (arena.play_game([bot] * 2, max_turns=30) for bot in (idler, fidget))
    assert calm.history == restless.history


def test_the_turn_limit_is_never_a_win():
    game = arena.play_game([idler, idler], max_turns=10)
    assert (game.turns, game.state.winner) == (10, None)
    result = arena.match([idler, idler], games=3, max_turns=10)
    assert (result.wins, result.unfinished, result.mean_turns) == ((0, 0), 3, None)


def test_seats_rotate_and_wins_are_counted_by_bot():
    assert arena.match(["greedy"] * 3, SPRINT, games=7).wins == (3, 2, 2)
    result = arena.match([idler, "greedy", idler], SPRINT, games=6)
    assert (result.names, result.wins) == (("idler", "greedy", "idler"), (0, 6, 0))
    assert (result.lengths, result.mean_turns) == ({0: 2, 1: 2, 2: 2}, 1)
    with pytest.raises(TypeError):
        result.lengths[0] = 9
    assert result in {result}
    assert result.built == {"flag": 6}


def test_wins_are_counted_by_seat_too():
    assert arena.match(["greedy"] * 3, SPRINT, games=25).wins_by_seat == (25, 0, 0)
    assert arena.match([idler, "greedy", idler], SPRINT, games=7).wins_by_seat == (2, 3, 2)
    assert arena.match([idler, idler], games=3, max_turns=10).wins_by_seat == (0, 0)


def test_a_cards_earnings_are_what_it_paid():
    card = {"rolls": "1-6", "effect": {"amount": 3}}
    rules = mk.load_rules("base", cards={"bakery": card})
    result = arena.match([idler, idler], rules, games=2, max_turns=10)
    assert (result.earned["bakery"], result.earned["mine"], result.built["bakery"]) == (60, 0, 0)


def test_intervals_are_wilsons():
    result = arena.MatchResult(("a", "b", "c"), 100, (80, 20, 0), 0, {}, {}, {})
    assert result.win_rates == (0.8, 0.2, 0)
    assert [round(end, 4) for ends in result.intervals for end in ends] == [
        *(0.7112, 0.8666, 0.1334, 0.2888, 0, 0.037)
    ]


@pytest.mark.parametrize(
    "executor",
    [
        lambda: ThreadPoolExecutor(3),
        lambda: ProcessPoolExecutor(1, multiprocessing.get_context("spawn")),
        lambda: ProcessPoolExecutor(2, multiprocessing.get_context("spawn")),
    ],
)
def test_the_result_does_not_depend_on_the_workers(executor):
    seated = ["random", bots.BuyList([("ranch", 4)]), "greedy"]
    rules = mk.load_rules("harbor", starting_coins=9)
    with executor() as pool:
        assert arena.match(seated, rules, 25, 3, executor=pool) == arena.match(seated, rules, 25, 3)


def test_only_a_bounded_amount_of_work_waits_at_a_time():
    class Counting(Executor):
        submitted = 0

        def submit(self, work, chunk):
            self.submitted += len(chunk)
            future = Future()
            future.set_result(work(chunk))
            return future

    pool, waiting = Counting(), []
    arena.match(
        *(["random"] * 2, SPRINT, 6000),
        executor=pool,
        progress=lambda played: waiting.append(pool.submitted - played),
    )
    assert (max(waiting), waiting[-1]) == (2550, 0)


@pytest.mark.parametrize(
    ("bot", "message"),
    [
        (cheat, "chose an illegal action: Airport costs 30"),
        (crash, r"raised ZeroDivisionError: .* \(test_arena.py, line"),
    ],
)
def test_a_faulty_bot_is_named_with_a_save_that_reproduces_it(bot, message):
    with pytest.raises(arena.BotError, match=f"'{bot.__name__}' in seat 1 {message}") as caught:
        arena.match(["greedy", bot])
    error = pickle.loads(pickle.dumps(caught.value))
    game = mk.loads(error.save)
    assert error.bot == bot.__name__
    with pytest.raises((mk.IllegalActionError, ZeroDivisionError)):
        game.play(bot(game.state, None))


def test_a_bots_error_names_its_own_line_and_hides_the_seed():
    with pytest.raises(arena.BotError, match=r"KeyError: 'zoo' \(test_arena.py, line") as caught:
        arena.play_game([lambda state, _: state.market["zoo"], "random"], seed=987654321)
    assert "987654321" in caught.value.save
    assert "987654321" not in repr(caught.value)


@pytest.mark.parametrize(
    "changes",
    [
        {"bots": ["greedy"]},
        {"bots": "greedy"},
        {"bots": [1, 2]},
        {"games": 0},
        {"executor": 4},
        {"progress": True},
    ],
)
def test_bad_arguments_are_refused(changes):
    with pytest.raises(mk.MachiKoroError):
        arena.match(**{"bots": ["random"] * 2, **changes})


def test_games_start_from_a_position_while_the_bots_change_seats():
    city = ["train_station", "shopping_mall", "amusement_park"]
    start = mk.position([0, 22], [[], city], "base", active=1, phase="build")
    game = arena.play_game(["random", "greedy"], "base", start=start)
    assert (game.start, game.history) == (start, (mk.Build("radio_tower"),))
    result = arena.match(["greedy", "greedy"], "base", games=4, start=start)
    assert (result.wins, result.wins_by_seat) == ((2, 2), (0, 4))


@pytest.mark.parametrize("call", [arena.play_game, arena.match])
@pytest.mark.parametrize(
    ("start", "message"),
    [
        (mk.new_game(3, "base"), "for 2 players"),
        (mk.new_game(2), "give the state's own rules"),
        (mk.Game(2, "base"), "pass its .state"),
        (mk.resign(mk.new_game(2, "base"), 0).state, "already over"),
    ],
)
def test_a_start_must_be_a_live_state_of_those_rules_and_players(call, start, message):
    with pytest.raises(mk.MachiKoroError, match=message):
        call(["random", "random"], "base", start=start)


def test_a_match_never_waits_without_a_timeout_which_windows_could_not_interrupt():
    class Slow(Future):
        def result(self, timeout=None):
            if not self.done():
                assert timeout is not None
                self.set_result(self.work())
                raise TimeoutError
            return super().result()

    class Pool(Executor):
        def submit(self, work, chunk):
            future = Slow()
            future.work = lambda: work(chunk)
            return future

    assert arena.match(["greedy"] * 2, SPRINT, games=4, executor=Pool()).wins == (2, 2)
