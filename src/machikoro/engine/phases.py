"""The points at which a game waits for an action."""

from enum import StrEnum, auto


class Phase(StrEnum):
    """What a state is waiting for. Each member equals its lowercase name as a string."""

    DRAW = auto()
    """Chance draws a card for the market."""
    ROLL = auto()
    """``roll 1`` or ``roll 2``."""
    DICE = auto()
    """Chance decides how the dice land."""
    KEEP = auto()
    """``keep``, ``reroll`` or ``add``."""
    EXTRA_DICE = auto()
    """Chance decides two more dice, for cards such as the Tuna Boat."""
    TAKE = auto()
    """``take``, to choose which opponent pays."""
    OFFER = auto()
    """``offer`` or ``skip``, to choose which card to trade away."""
    SWAP = auto()
    """``swap``, to choose which card to get for it."""
    GIVE = auto()
    """``give``, to choose which card to give away, and to whom."""
    DEMOLISH = auto()
    """``demolish``, to choose which landmark to lose."""
    RENOVATE = auto()
    """``renovate``, to choose which card to close."""
    EXHIBIT = auto()
    """``exhibit`` or ``skip``, to choose which card to activate."""
    BUILD = auto()
    """``build``, ``invest`` or ``end``."""
    BUILT = auto()
    """After building, ``invest`` or ``end``."""
    INVESTED = auto()
    """After investing, ``end``."""
    OVER = auto()
    """Nothing, because somebody has won."""


# Looking a member up on an Enum costs as much as a function call, so the engine uses these names.
DRAW, ROLL, DICE, KEEP = Phase.DRAW, Phase.ROLL, Phase.DICE, Phase.KEEP
EXTRA_DICE, BUILD, BUILT = Phase.EXTRA_DICE, Phase.BUILD, Phase.BUILT
INVESTED, OVER = Phase.INVESTED, Phase.OVER

CHANCE = frozenset({DRAW, DICE, EXTRA_DICE})
