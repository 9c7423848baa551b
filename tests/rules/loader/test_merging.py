"""A file that extends two rulesets which define a card differently."""

import pytest

import machikoro as mk
from machikoro.rules.loader.merging import merge
from machikoro.rules.loader.values import Given
from tests.rules.samples import ONLINE

DEARER = ONLINE.replace(cards={"cafe": {"cost": 7, "effect": {"amount": 3}}})


def extend(other, **changes):
    return merge(Given(changes, ""), [ONLINE, other])


def test_removing_the_disputed_cards_lets_two_editions_mix():
    first, second = mk.load_rules("online").cards, mk.load_rules("machi_koro_2").cards
    disputed = [card for card in first if second.get(card, first[card]) != first[card]]
    assert "sushi_bar" in disputed
    with pytest.raises(mk.RulesError, match="disagree"):
        mk.parse_rules(f'extends = ["online", "machi_koro_2"]\nremove = {disputed[1:]}')
    assert extend(DEARER, remove="cafe") == ONLINE.replace(remove="cafe")


def test_a_disputed_card_is_removed_by_either_parents_name_for_it():
    renamed = ONLINE.replace(cards={"cafe": {"name": "Bistro"}})
    for name in ("Bistro", "Кафе"):
        assert extend(renamed, remove=name) == ONLINE.replace(remove="cafe")


def test_setting_the_disputed_keys_settles_a_disagreement():
    cards = {"cafe": {"cost": 4, "effect": {"amount": 2}}}
    assert extend(DEARER, cards=cards) == ONLINE.replace(cards=cards)


@pytest.mark.parametrize(
    ("cafe", "keys"),
    [
        ({}, "cost, effect"),
        ({"cost": 4}, "effect"),
        ({"cost": 4, "effect": {"closes": True}}, "effect"),
    ],
)
def test_what_is_still_disputed_is_named(cafe, keys):
    with pytest.raises(mk.RulesError, match=f"^cards.cafe: .* disagree .*, or set {keys}$"):
        extend(DEARER, cards={"cafe": cafe})
