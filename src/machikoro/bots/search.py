"""The bot that chooses by playing games out on the compiled engine."""

import random

import attrs

from machikoro._checks import whole
from machikoro._players.simple import checked_rng, choices, ratings
from machikoro._players.winning import certain_win
from machikoro.engine.actions import Action
from machikoro.engine.host.remaining import among_remaining, at_the_whole_table
from machikoro.engine.phases import Phase
from machikoro.engine.state import State, board_of

# How many of greedy's best options are tried.
_CANDIDATES = 4
# Playouts are noisy, and assume greedy opponents. So to replace greedy's own choice, an option has
# to lead by _CAUTION standard errors for each player, and by _TRUST more for each coin by which
# greedy rates it lower, up to _MAX_GAP coins.
_CAUTION = 0.5
_TRUST, _MAX_GAP = 0.003, 15
# Games with more players take longer, so the default number of playouts is 800 / players.
_PLAYOUTS_TIMES_PLAYERS = 800


def _playouts(playouts: int | None) -> int | None:
    return None if playouts is None else whole(playouts, "the number of playouts", 1, 10**7)


@attrs.frozen
class Search:
    """A bot that compares its best few options by simulating games. Needs the ``fast`` extra.

    Its dice come from the generator that it is given, so it knows nothing of the game's seed, and
    the same state and generator always give the same choice.

    Raises:
        MissingExtraError: The ``fast`` extra is not installed.
        MachiKoroError: `playouts` is not from 1 to 10,000,000. A call raises this if the game is
            over, if chance is next, or if a seat has more than 10**12 coins.

    >>> import random
    >>> from machikoro.bots import Search
    >>> state, _ = mk.resolve_roll(mk.new_game(2), [1])
    >>> Search(playouts=1000)(state, random.Random(0)) in mk.legal_actions(state)
    True
    """

    playouts: int | None = attrs.field(default=None, converter=_playouts)
    """The most games to simulate for one decision. The default is 800 / the number of players."""

    name = "search"
    """The bot's name in match results."""

    def __attrs_post_init__(self) -> None:
        import machikoro.fast  # noqa: F401  # So that a missing extra is reported now.

    def __call__(self, state: State, rng: random.Random) -> Action:
        """Choose an action, by sequential halving: each round drops the worse half."""
        from machikoro.fast.playouts import Playouts

        options = choices(state)
        if len(options) == 1:
            return options[0]
        if state.resigned:
            return at_the_whole_table(self(among_remaining(state), rng), state)
        if win := certain_win(state):
            return win
        rated = dict(zip(options, ratings(board_of(state), options), strict=True))
        alive = sorted(options, key=rated.__getitem__, reverse=True)[:_CANDIDATES]
        favorite, playouts = alive[0], Playouts(state, checked_rng(rng).getrandbits(62))

        budget = self.playouts or _PLAYOUTS_TIMES_PLAYERS // state.players
        if state.phase is Phase.ROLL:  # Greedy is seldom wrong about how many dice to throw.
            budget //= 4

        def merit(option: Action) -> float:
            lead = playouts.lead(option, favorite, _CAUTION * state.players)
            return lead - _TRUST * min(rated[favorite] - rated[option], _MAX_GAP)

        rounds = (len(alive) - 1).bit_length()
        for _ in range(rounds):
            playouts.run(alive, budget // (rounds * len(alive)))
            alive.sort(key=merit, reverse=True)
            del alive[(len(alive) + 1) // 2 :]
        return alive[0]
