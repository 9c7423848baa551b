"""The phases of a turn, as integer constants for compiled code."""

from machikoro._arrays.board import PHASES

DRAW, ROLL, DICE, KEEP, EXTRA_DICE = range(5)
TAKE, OFFER, SWAP, GIVE, DEMOLISH, RENOVATE, EXHIBIT = range(5, 12)
BUILD, BUILT, INVESTED, OVER = range(12, len(PHASES))
