"""Starting the training for house rules from the weights of the nearest edition."""

import numpy as np

from machikoro._arrays.inputs import BARRED, CARDS, layout_of
from machikoro.analysis.evaluator import bundled
from machikoro.engine.tables import Tables, tables_for
from machikoro.fast.training.weights import Weights, as_weights
from machikoro.rules.loader.loading import RULESETS, as_rules
from machikoro.rules.ruleset import Rules


def borrowed_weights(tables: Tables) -> Weights | None:
    """Return the most similar edition's weights, mapped to these rules by card id.

    Return ``None`` if the two share fewer than half of the cards of the larger one. The weights are
    only a starting point: without more training, they can play very badly under slightly different
    rules.
    """
    rules = tables.rules
    edition = max(RULESETS, key=lambda name: _similarity(as_rules(name), rules))
    theirs = tables_for(as_rules(edition), tables.players)
    if 2 * len(theirs.by_id.keys() & rules.cards) < max(len(theirs.cards), len(rules.cards)):
        return None
    source, places = as_weights(bundled(edition, tables.players)), _inputs(theirs)
    weights = np.zeros((layout_of(tables).inputs, *source.shape[1:]), np.float32)
    for meaning, place in _inputs(tables).items():
        if meaning in places and meaning[:2] != (0, BARRED):  # No edition trains the BARRED input.
            weights[place] = source[places[meaning]]
    return weights


def _similarity(edition: Rules, rules: Rules) -> float:
    """Return the Jaccard similarity (0 to 1) of two rulesets' cards, effects and main options."""

    def traits(of: Rules) -> set[object]:
        effects = ((card.id, card.effect) for card in of.cards.values())
        return {*of.cards, *effects, ("market", of.market), of.income_order, of.landmarks_to_win}

    ours, theirs = traits(rules), traits(edition)
    return len(ours & theirs) / len(ours | theirs)


def _inputs(tables: Tables) -> dict[tuple[int, object, int], int]:
    """Return each network input's index, keyed by (0 for seat or 1 for table, feature, value)."""
    layout, ids = layout_of(tables), [*tables.by_id]
    slots = [*range(CARDS), *ids, *(f"{card}:closed" for card in ids)]
    return {
        (part, slot, level): first + level
        for part in range(2)
        for slot, first, top in zip(slots, layout.first[part], layout.top[part], strict=False)
        for level in range(top)
    }
