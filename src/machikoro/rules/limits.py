"""How large a game may be."""

MAX_FILE_BYTES = 1_000_000
MAX_CARDS = 500
MAX_FIGURE = 1_000_000
MAX_STARTING_CITY = 500
# A refill can draw a whole deck, one action a card.
MAX_DECK = 10_000

MAX_ADDED = 12
"""The most that a landmark may add to a roll."""
MAX_TOTAL = 12 + MAX_ADDED

MAX_TURNS = 2000
"""After so many turns, a game between bots is given up, unless the caller sets another limit."""
