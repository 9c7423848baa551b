"""The points at which a game waits for an action."""

from enum import StrEnum, auto


class Phase(StrEnum):
    """What a state is waiting for. Each member equals its lowercase name as a string."""

    DRAW = auto()
    """Chance: a card is drawn for the market."""
    ROLL = auto()
    """``roll 1`` or ``roll 2``."""
    DICE = auto()
    """Chance: the dice land."""
    KEEP = auto()
    """``keep``, ``reroll`` or ``add``."""
    EXTRA_DICE = auto()
    """Chance: two more dice land, for cards such as the Tuna Boat."""
    TAKE = auto()
    """``take``: which opponent pays."""
    OFFER = auto()
    """``offer`` or ``skip``: which card to trade away."""
    SWAP = auto()
    """``swap``: which card to get for it."""
    GIVE = auto()
    """``give``: which card to give away, and to whom."""
    DEMOLISH = auto()
    """``demolish``: which landmark to lose."""
    RENOVATE = auto()
    """``renovate``: which card to close."""
    EXHIBIT = auto()
    """``exhibit`` or ``skip``: which card to activate."""
    BUILD = auto()
    """``build``, ``invest`` or ``end``."""
    BUILT = auto()
    """After building: ``invest`` or ``end``."""
    INVESTED = auto()
    """After investing: ``end``."""
    OVER = auto()
    """Nothing: somebody has won."""


# Looking a member up on an Enum costs as much as a function call, so the engine uses these names.
DRAW, ROLL, DICE, KEEP = Phase.DRAW, Phase.ROLL, Phase.DICE, Phase.KEEP
EXTRA_DICE, BUILD, BUILT = Phase.EXTRA_DICE, Phase.BUILD, Phase.BUILT
INVESTED, OVER = Phase.INVESTED, Phase.OVER

CHANCE = frozenset({DRAW, DICE, EXTRA_DICE})
