"""The settings, results and buffers of one call of `play_episodes`."""

from typing import Annotated, NamedTuple

from machikoro._checks import MAX_PLAYERS
from machikoro.fast.kernel.records import Records

# The rows of `Buffers.levels`. From FIRST_TURN on, there is one for each turn of the game.
NOW, TRIED, BEHIND, EMPTY, FIRST_TURN = range(5)

_Chances = Annotated[list[float], "f8", MAX_PLAYERS]


class SelfPlayJob:
    """The settings and results of a batch of self-play games.

    In game ``n``, seat ``n % players`` is the *learner*: the seat that the network always plays.
    """

    seed: int
    first: int
    """The number of the first game. With the seed, a game's number decides its dice."""
    games: int
    learns: int
    """Whether to compute the gradient."""
    rates_dice: int
    """Whether the network rates every throw. It then chooses the dice, and measures their luck."""
    coins_rate: float
    """The probability that a game starts with random coins."""
    position_rate: float
    """The probability that a game starts from a random position."""
    list_rate: float
    """The probability that all the other seats are played by random buy lists."""
    bot_rate: float
    """In a game without buy lists, the probability that each other seat is played by its bot."""
    epsilon: float
    """The ε of ε-greedy exploration: the probability that a purchase is made at random."""
    bias_rate: float
    """The probability that a seat favors two cards for a whole game, to try a new strategy."""
    max_bias: float
    """The largest bonus for a favored card, added to the log of the win chance after buying it."""
    lambda_: float
    """The λ of TD(λ), for one round of turns."""
    barred: int
    """A card that only the learner (the seat the network always plays) may build, or `NO_CARD`."""
    forcing_rate: float
    """The probability that the learner must build 1 to 4 copies of the card only it may build."""

    # The results.
    wins: int
    """How many games the learner (the seat that the network always plays) has won."""
    unfinished: int
    turns: int
    built: int
    """How many copies have been built of the card that only the learner may build."""

    # How each seat plays in the current game.
    learner: int
    is_bot: Annotated[list[int], "i8", MAX_PLAYERS]
    bias: Annotated[list[list[float]], "f8", MAX_PLAYERS, "cards"]
    forced_copies: int
    """For exploration, how many copies of the card `barred` the learner is pushed to build."""

    # Temporary win chances, by seat.
    tried: _Chances
    best: _Chances
    chosen: _Chances


class Buffers(NamedTuple):
    """The arrays of the network, whose sizes depend on the rules; see `network`."""

    totals: Records
    """The cumulative sums of the network's weights over its inputs, for incremental updates."""
    levels: Records
    """Positions as input features: the current one, scratch ones, and one for each turn's end."""
    sums: Records
    """The hidden units' pre-activations: a row for each seat, and then one that all seats share."""
    costs: Records
    """What each seat's missing landmarks cost, as of the last time its city was encoded."""
