import copy
import json
import operator
import pickle

import pytest

import machikoro as mk

STATE = mk.position([0, 0], [["winery:closed"], []], "deluxe", market={"mine": 2})


@pytest.mark.parametrize(
    ("mapping", "text"),
    [
        (lambda: STATE.market, '{"mine": 2}'),
        (lambda: STATE.deck, '{"wheat_field": 6, '),
        (lambda: STATE.cities[0].establishments, '{"winery": 1}'),
        (lambda: STATE.cities[0].closed, '{"winery": 1}'),
        (lambda: STATE.rules.cards["mine"].names, '{"en": "Mine", '),
        (lambda: mk.settle_debts([1, 0], 0, {1: 3}).forgiven, '{"1": 2}'),
        (lambda: mk.arena.match(["random"] * 2, games=1, max_turns=1).lengths, "{}"),
        (lambda: mk.arena.match(["random"] * 2, games=1, max_turns=1).built, '{"wheat_field": '),
    ],
)
def test_a_mapping_of_plain_values_is_json(mapping, text):
    assert json.dumps(mapping()).startswith(text)


@pytest.mark.parametrize(
    "change",
    [
        lambda cards: operator.setitem(cards, "mine", 1),
        lambda cards: operator.delitem(cards, "winery"),
        lambda cards: operator.ior(cards, {"mine": 1}),
        lambda cards: cards.update(mine=1),
        lambda cards: cards.setdefault("mine", 1),
        lambda cards: cards.pop("winery"),
        lambda cards: cards.popitem(),
        lambda cards: cards.clear(),
    ],
)
def test_a_mapping_cannot_be_changed(change):
    with pytest.raises(TypeError, match="read-only"):
        change(STATE.cities[0].establishments)
    assert STATE.cities[0].establishments == {"winery": 1}


def test_a_mapping_can_be_hashed_copied_and_pickled():
    market = STATE.market
    assert len({market, copy.deepcopy(market), pickle.loads(pickle.dumps(market))}) == 1
    assert market | {"ranch": 1} == {"mine": 2, "ranch": 1}
