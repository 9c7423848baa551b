"""The points at which a game waits for an action."""

from enum import StrEnum, auto


class Phase(StrEnum):
    """What a state is waiting for. Each member equals its lowercase name as a string.

    >>> mk.new_game(2).phase == "roll"
    True
    """

    DRAW = auto()
    """Chance draws a card for the market."""
    ROLL = auto()
    """The player chooses how many dice to throw, with ``roll 1`` or ``roll 2``."""
    DICE = auto()
    """Chance decides how the dice land."""
    KEEP = auto()
    """The player may change the roll with ``reroll`` or ``add``, or accept it with ``keep``."""
    EXTRA_DICE = auto()
    """Chance decides two more dice, for cards such as the Tuna Boat."""
    TAKE = auto()
    """The player chooses which opponent pays, with ``take``."""
    OFFER = auto()
    """The player chooses a card to trade away with ``offer``, or declines with ``skip``."""
    SWAP = auto()
    """The player chooses which card to get for the one offered, with ``swap``."""
    GIVE = auto()
    """The player chooses which card to give away and to whom, with ``give``."""
    DEMOLISH = auto()
    """The player chooses which landmark to lose, with ``demolish``."""
    RENOVATE = auto()
    """The player chooses which card closes in every city, with ``renovate``."""
    EXHIBIT = auto()
    """The player chooses a card to activate with ``exhibit``, or declines with ``skip``."""
    BUILD = auto()
    """Income is over, and the player may ``build``, ``invest`` or ``end`` the turn."""
    BUILT = auto()
    """The player has built, and may still ``invest`` or ``end`` the turn."""
    INVESTED = auto()
    """The player has invested, and can only ``end`` the turn."""
    OVER = auto()
    """Somebody has won, and no action is legal."""


# Looking a member up on an Enum costs as much as a function call, so the engine uses these names.
DRAW, ROLL, DICE, KEEP = Phase.DRAW, Phase.ROLL, Phase.DICE, Phase.KEEP
EXTRA_DICE, BUILD, BUILT = Phase.EXTRA_DICE, Phase.BUILD, Phase.BUILT
INVESTED, OVER = Phase.INVESTED, Phase.OVER

BUILD_STEP = frozenset({BUILD, BUILT, INVESTED})
CHANCE = frozenset({DRAW, DICE, EXTRA_DICE})
