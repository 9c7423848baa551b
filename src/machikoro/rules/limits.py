"""Size limits for rules files and games."""

MAX_FILE_BYTES = 1_000_000
"""The largest rules file, in bytes."""
MAX_CARDS = 500
"""The most kinds of card in one ruleset, establishments and landmarks together."""
MAX_FIGURE = 1_000_000
"""The largest number in a rules file, such as a cost, an amount or a count of copies."""
MAX_STARTING_CITY = 500
"""The most cards that a player may start with, counting every copy."""
MAX_DECK = 10_000
"""The most copies in a market's deck. A refill can draw them all, and each draw is an action."""

MAX_ADDED = 12
"""The most that a landmark may add to a roll."""
MAX_TOTAL = 12 + MAX_ADDED
"""The highest total of a roll: two sixes, and the most that can be added."""

# What one call of an effect that is written in Python may return.
MAX_CUSTOM_DEBTS = 1000
MAX_CUSTOM_AMOUNT = 10**18

MAX_TURNS = 2000
"""The default turn limit of a game between bots."""
