"""One game between bots."""

import random
import traceback
from collections.abc import Iterator, Sequence
from pathlib import Path

from machikoro._checks import listed, plain, player_count, shown, whole
from machikoro._players.simple import random_bot
from machikoro.bots import Bot, get
from machikoro.engine.events import Event
from machikoro.engine.positions import checked_start
from machikoro.engine.state import State
from machikoro.errors import IllegalActionError, MachiKoroError
from machikoro.game import Game, derive
from machikoro.rules.limits import MAX_TURNS
from machikoro.rules.ruleset import Rules
from machikoro.saves import dumps

_PACKAGE = Path(__file__).parents[1]


class BotError(MachiKoroError):
    """A bot raised an error or chose an illegal action."""

    bot: str
    """The bot's name."""
    save: str
    """The saved game at the moment of the bot's failure, which `~machikoro.loads` can load."""

    def __init__(self, message: str, bot: str, save: str) -> None:
        super().__init__(message)  # The save holds the seed, so it stays out of the repr.
        self.bot, self.save = bot, save

    def __reduce__(self) -> tuple[object, ...]:
        return BotError, (str(self), self.bot, self.save)


def unfinished_start(start: State | None, rules: Rules | str, players: int) -> State:
    """Return the state to play from. Reject a finished game, which would count as a free win."""
    start = checked_start(start, rules, players)
    if start.is_over:
        raise MachiKoroError("the game is already over in the state to start from")
    return start


def play_game(
    bots: Sequence[Bot | str],
    rules: Rules | str = "online",
    seed: int = 0,
    max_turns: int = MAX_TURNS,
    *,
    start: State | None = None,
) -> Game:
    """Play one game, and return it. If it reaches `max_turns`, it has no winner.

    Args:
        bots: For each seat, a bot or its name.
        rules: The rules, or a bundled ruleset's id.
        seed: Decides the dice and, separately, the random generator that each bot is given.
        max_turns: The turn limit, at which the game is left unfinished.
        start: The state to play from, which must be of these rules and players.

    Raises:
        BotError: A bot raised an error or chose an illegal action.
        MachiKoroError: An argument is not valid.

    >>> from machikoro import arena
    >>> arena.play_game(["greedy", "random"], seed=1).state.winner
    0
    """
    seated = checked_bots(bots)
    game = Game.from_state(unfinished_start(start, rules, len(seated)), seed)
    for _ in play(game, seated, whole(max_turns, "max_turns", 1)):
        pass
    return game


def checked_bots(bots: object) -> tuple[Bot, ...]:
    """Validate a list of 2 to 5 bots or bot names, and return the bots."""
    seated: list[Bot] = []
    for bot in listed(bots, "the bots"):
        if isinstance(bot, str):
            seated.append(get(bot))
        elif callable(bot):
            seated.append(bot)
        else:
            raise MachiKoroError(f"a bot is a function or a name, not {shown(bot)}")
    player_count(len(seated))
    return tuple(seated)


def name_of(bot: Bot) -> str:
    """Return a bot's ``name`` attribute, or else the name of its function or class."""
    if bot is random_bot:
        return "random"
    return str(getattr(bot, "name", None) or getattr(bot, "__name__", type(bot).__name__))


def play(game: Game, bots: Sequence[Bot], max_turns: int) -> Iterator[Event]:
    """Have bots continue a game to its end or to the turn limit, and yield each event."""
    rngs = [random.Random(derive(game.seed, f"bot {seat}")) for seat in range(len(bots))]
    while not game.state.is_over and game.turns < max_turns:
        seat = game.state.active
        yield from move(game, bots[seat], rngs[seat])


def move(game: Game, bot: Bot, rng: random.Random) -> tuple[Event, ...]:
    """Have a bot make one decision and return its events, or raise `BotError`."""
    try:
        action = bot(game.state, rng)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        own = [frame for frame in frames if not Path(frame.filename).is_relative_to(_PACKAGE)]
        frame = (own or frames)[-1]
        place = f"{Path(frame.filename).name}, line {frame.lineno}"
        raise _blame(game, bot, f"raised {type(error).__name__}: {error} ({place})") from error
    try:
        return game.play(action)
    except IllegalActionError as error:
        raise _blame(game, bot, f"chose an illegal action: {error}") from error


def _blame(game: Game, bot: Bot, fault: str) -> BotError:
    name, seat = name_of(bot), game.state.active
    return BotError(f"the bot {shown(name)} in seat {seat} {plain(fault)}", name, dumps(game))
