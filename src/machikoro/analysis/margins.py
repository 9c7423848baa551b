"""How much a choice must lose before a review blames the player and not the evaluator."""

from machikoro.analysis.evaluator import Evaluator, edition_of
from machikoro.engine.tables import Tables

# In percentage points, with two players and with four. `nox -s strength -- gaps flags` measures the
# error behind them, and how many of the flagged choices rollouts confirm.
MARGINS = {
    "online": (2, 6),
    "base": (2, 6),
    "harbor": (6, 7),
    "millionaires_row": (5, 8),
    "deluxe": (8, 9),
    "machi_koro_2": (9, 6),
}


def margin_of_error(tables: Tables, evaluator: Evaluator | None) -> float:
    """Return the margin at a table, from 0 to 1. Where it is not measured, take the widest."""
    if evaluator is not None:
        return max(map(max, MARGINS.values())) / 100
    two, four = MARGINS[edition_of(tables)]
    return {2: two, 4: four}.get(len(tables.seated), max(two, four)) / 100
