"""Playing games between compiled bots, in calls short enough for Ctrl-C to work."""

from collections.abc import Sequence

import attrs

from machikoro._checks import shown, whole
from machikoro._parallel import check_stop
from machikoro._players.appraisal import Notes
from machikoro._players.buy_lists import BuyList, shopping_list
from machikoro._players.model import Model, model_of
from machikoro._players.simple import greedy, random_bot
from machikoro._tally import Tally
from machikoro.engine.state import State, board_of
from machikoro.engine.tables import Tables, per_tables
from machikoro.errors import MachiKoroError
from machikoro.fast.kernel import players
from machikoro.fast.kernel.games import Job, Outcome, play_games
from machikoro.fast.kernel.play import NO_ACTION
from machikoro.fast.kernel.records import Records, blank, fill
from machikoro.fast.kernel.tables import rules_record
from machikoro.fast.kernel.winning import search_buffers
from machikoro.fast.states import check_overflow, to_record

# One call plays this number of turns divided by the number of cards, which takes 10 to 100 ms.
_TURNS_TIMES_CARDS = 1_000_000


class Lineup:
    """A state to play from, and a compiled player for each seat. Threads may share one."""

    def __init__(self, start: State, bots: Sequence[object]) -> None:
        self.tables = tables = board_of(start).tables
        self.models = model_records(tables)
        self._start, self._seats = to_record(start), seat_records(bots, tables)

    def play(
        self,
        seed: int,
        numbers: range,
        max_turns: int,
        *,
        action: int = NO_ACTION,
        tally: Tally | None = None,
    ) -> Records:
        """Play one game for each of `numbers`, and return their `Outcome` records.

        A game's number and `seed` together decide its dice.

        If `action` is an action code, every game begins with that action. Each card's builds and
        earnings are added to `tally`.
        """
        size = len(self.tables.cards)
        game, jobs, outcomes = self._start.copy(), blank(Job, size), blank(Outcome, 0, len(numbers))
        job = {"seed": seed, "first": numbers.start, "max_turns": max_turns, "action": action}
        fill(jobs, 0, job)
        setup = rules_record(self.tables), self._start.copy(), self.models, self._seats
        room = game, blank(Notes, size), *search_buffers(size)
        while jobs["played"][0] < len(numbers):
            check_stop()
            play_games(*setup, *room, jobs, outcomes, _TURNS_TIMES_CARDS // size)
            check_overflow(game)
            if tally is not None:
                for total, field in ((tally.built, "built"), (tally.earned, "earned")):
                    counts = jobs[field][0, :size].tolist()
                    total.update(dict(zip(self.tables.by_id, counts, strict=True)))
            jobs["built"] = jobs["earned"] = 0
        return outcomes


@per_tables
def model_records(tables: Tables) -> Records:
    """Return the greedy player's `Model` of a ruleset as NumPy records, one for each seat."""
    record = blank(Model, len(tables.cards))
    fill(record, 0, attrs.asdict(model_of(tables), recurse=False))
    return record.repeat(tables.players)


def seat_records(bots: Sequence[object], tables: Tables) -> Records:
    """Return a `Player` record for each bot: random, greedy or a buy list.

    Raises:
        MachiKoroError: A bot cannot be compiled, or its buy list is too long.
    """
    seats = blank(players.Player, len(tables.cards), len(bots))
    for seat, bot in enumerate(bots):
        if bot in ("random", random_bot):
            seats[seat]["style"] = players.RANDOM
        elif bot in ("greedy", greedy):
            seats[seat]["style"] = players.GREEDY
        elif isinstance(bot, BuyList):
            wishes = shopping_list(bot, tables)
            whole(len(wishes), "the length of a buy list", 0, players.MAX_WISHES)
            cards, counts = [card.index for card, _ in wishes], [count for _, count in wishes]
            values = {"length": len(wishes), "cards": cards, "counts": counts}
            fill(seats, seat, {"style": players.BUY_LIST, **values})
        else:
            raise MachiKoroError(
                f"the fast engine plays random, greedy and buy lists, not {shown(bot)}"
            )
    return seats
