"""A fallback to the core engine, for games that the compiled engine cannot play."""

import random
from collections.abc import Sequence

from machikoro._parallel import check_stop
from machikoro._players.buy_lists import BuyList
from machikoro._players.simple import greedy, random_bot
from machikoro._tally import Tally
from machikoro.engine.actions import End
from machikoro.engine.chance import sample_chance
from machikoro.engine.play import apply
from machikoro.engine.state import State, board_of
from machikoro.fast.kernel import players
from machikoro.fast.kernel.games import Outcome
from machikoro.fast.kernel.records import Records, blank
from machikoro.fast.lineups import seat_records
from machikoro.game import derive


class CoreLineup:
    """Plays games between bots in plain Python, like `Lineup`, for rules that do not compile."""

    def __init__(self, start: State, bots: Sequence[object]) -> None:
        styles = seat_records(bots, board_of(start).tables)["style"]
        self._start = start
        self._bots = [
            bot if isinstance(bot, BuyList) else greedy if style == players.GREEDY else random_bot
            for bot, style in zip(bots, styles, strict=True)
        ]

    def play(self, seed: int, numbers: range, max_turns: int, *, tally: Tally) -> Records:
        """Play one game for each of `numbers`, which with `seed` decide the dice."""
        outcomes = blank(Outcome, 0, len(numbers))
        for outcome, number in zip(outcomes, numbers, strict=True):
            rng = random.Random(derive(seed, f"game {number}"))
            outcome["winner"], outcome["turns"] = self._play_one(rng, max_turns, tally)
        return outcomes

    def _play_one(self, rng: random.Random, max_turns: int, tally: Tally) -> tuple[int, int]:
        state, turns = self._start, 0
        while not state.is_over and turns < max_turns:
            check_stop()
            action = (sample_chance if state.is_chance else self._bots[state.active])(state, rng)
            state, events = apply(state, action)
            turns += isinstance(action, End)
            tally.count_cards(events)
        return -1 if state.winner is None else state.winner, turns
