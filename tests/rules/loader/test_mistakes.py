"""Rules that are refused, and what their author is told."""

import re

import attrs
import pytest

import machikoro as mk
from machikoro.rules.loader.merging import merge
from machikoro.rules.loader.values import Given
from tests.rules.samples import ONLINE, TRUCK


def card(**changes):
    return {"cards": {"truck": {**TRUCK, **changes}}}


def effect(**keys):
    return card(effect=keys)


def landmark(effect, **changes):
    return {"landmarks": {"arch": {"name": "Arch", "cost": 5, "effect": effect, **changes}}}


PAY = {"kind": "income", "amount": 1}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"starting_coin": 1}, "starting_coin: unknown key; did you mean 'starting_coins'?"),
        ({"zzz": 1}, "zzz: unknown key; expected one of name, starting_coins"),
        ({"starting_coins": -1}, "starting_coins: expected a whole number from 0 to 1,000,000"),
        ({"starting_coins": 1_000_001}, "starting_coins: expected a whole number"),
        ({"starting_coins": True}, "starting_coins: expected a whole number"),
        ({"starting_coins": 2.0}, "starting_coins: expected a whole number"),
        ({"starting_coins": None}, "starting_coins: expected a whole number"),
        ({"must_trade": "yes"}, "must_trade: expected true or false, not 'yes'"),
        ({"market": "row"}, "market: expected one of open, ten_piles, rows, not 'row'; did you"),
        ({"name": " "}, "name: expected some text"),
        ({"name": "\ud800"}, "name: expected valid Unicode text"),
        ({"income_order": ["red", "blue"]}, "income_order: expected each of the four colors once"),
        ({"landmarks_to_win": 0}, "landmarks_to_win: expected a whole number from 1"),
        ({"landmarks_to_win": "most"}, "landmarks_to_win: expected a whole number or 'all'"),
        ({"landmarks_to_win": 7}, "landmarks_to_win: nobody can win: it takes 7 landmarks"),
        ({"starting_city": ["bakry"]}, "starting_city: unknown card 'bakry'; did you mean"),
        ({"starting_city": ["stadium"] * 2}, "starting_city: a city can hold only one stadium"),
        ({"starting_city": ["harbor"] * 2}, "starting_city: a city can hold only one harbor"),
        ({"starting_city": ["ranch"] * 501}, "starting_city: more than the limit of 500"),
        ({"starting_city": list(ONLINE.landmarks)}, "landmarks: nobody can win"),
        (
            {"direction": "anticlockwise"},
            "direction: expected one of clockwise, counterclockwise, not 'anticlockwise'",
        ),
        ({"remove": "caffe"}, "remove: unknown card 'caffe'; did you mean 'cafe'?"),
        ({"remove": "bakery"}, "starting_city: still refers to bakery, which is removed"),
        ({"remove": "harbor"}, "cards.sushi_bar.effect.when.owner_has: still refers to harbor"),
        ({"cards": []}, "cards: expected a table, not []; write it as [cards.<id>]"),
        (
            {"cards": {"cafe": 3}},
            "cards.cafe: expected a table, not 3; write it as { key = value }",
        ),
        (
            {"cards": {"cafe": {"effect": {"per": "ranch"}}}},
            "cards.cafe.effect.per: expected a table, not 'ranch'; "
            'write it as { card = "<id>" } or { icons = ["cup"] }',
        ),
        *(
            (
                {"cards": {"cafe": {"effect": {"when": {flag: 0}}}}},
                f"cards.cafe.effect.when.{flag}: expected true or false, not 0",
            )
            for flag in ("doubles", "two_dice", "no_income")
        ),
        *(
            (card(**{key: 1}), f"cards.truck.{key}: unknown key here; it belongs above the file's")
            for key in ("extends", "remove", "starting_coins")
        ),
        *(
            (card(**{key: 1}), f"cards.truck.{key}: unknown key here; it belongs inside the effect")
            for key in ("kind", "amount", "per", "when")
        ),
        ({"cards": {1: {}}}, "cards: expected a table"),
        ({"cards": {"caffe": {"cost": 1}}}, "cards.caffe: a new card needs name,"),
        ({"cards": {"Food Truck": TRUCK}}, "cards.'Food Truck': an id is a lowercase letter"),
        ({"cards": {"a" * 25: TRUCK}}, f"cards.{'a' * 25}: an id is"),
        ({"cards": {"harbor": {"cost": 1}}}, "cards.harbor: belongs under [landmarks]"),
        ({"landmarks": {"cafe": {"cost": 1}}}, "landmarks.cafe: belongs under [cards]"),
        ({"cards": {"harbor": TRUCK}}, "cards.harbor: a landmark has the same id"),
        ({"cards": {"cafe": {}, "Кафе": {}}}, "cards.Кафе: cafe is changed twice"),
        ({"cards": {f"c{n}": TRUCK for n in range(469)}}, "more than the limit of 500 cards"),
        ({"cards": {f"c{n}": {} for n in range(501)}}, "cards: more than the limit of 500 cards"),
        ({"cards": {f"c{n}": {} for n in range(500)}}, "cards.c0: a new card needs"),
        ({**card(copies=10_000), "market": "rows"}, "market: a deck holds at most 10,000 cards"),
        (card(colour="red"), "cards.truck.colour: unknown key; did you mean 'color'?"),
        (card(id="van"), "cards.truck.id: unknown key"),
        (card(icon="cups"), "cards.truck.icon: expected one of wheat"),
        (card(name={}), "cards.truck.name: expected a name"),
        (card(name={"English": "T"}), "cards.truck.name.English: expected a lowercase language"),
        (card(rolls=[]), "cards.truck.rolls: expected at least one roll"),
        (card(rolls=0), "cards.truck.rolls: expected a whole number from 1 to 14"),
        (card(rolls="5-4"), "cards.truck.rolls: expected totals from 1 to 14"),
        (card(rolls="four"), "cards.truck.rolls: expected totals"),
        (card(rolls=[4, 15]), "cards.truck.rolls: expected a whole number from 1 to 14, not 15"),
        (card(rolls="3-4, 24"), "cards.truck.rolls: expected totals from 1 to 14"),
        (
            {**card(rolls=16), **landmark({"kind": "add_to_roll", "amount": 3})},
            "cards.truck.rolls: expected a whole number from 1 to 15, not 16",
        ),
        (
            {**card(rolls=25), **landmark({"kind": "add_to_roll", "amount": 12})},
            "cards.truck.rolls: expected a whole number from 1 to 24",
        ),
        (card(color="blue", upkeep=True), "cards.truck.upkeep: only a green card"),
        (
            card(color="red", effect={"kind": "trade"}),
            "cards.truck.effect: trade is for the roller",
        ),
        (
            card(color="blue", effect={"kind": "extra_turn"}),
            "cards.truck.effect: extra_turn is for",
        ),
        (effect(amount=1), "cards.truck.effect: needs a kind: one of income, dice_income, levy"),
        (effect(kind="bonus"), "cards.truck.effect: bonus needs amount, icons"),
        (effect(**PAY, per={"icon": "cup"}), "cards.truck.effect.per.icon: unknown key"),
        (effect(**PAY, when={"double": True}), "cards.truck.effect.when.double: unknown key"),
        (
            effect(**PAY, when={"owner_has": "caffe"}),
            "cards.truck.effect.when.owner_has: unknown card 'caffe'; did you mean 'cafe'",
        ),
        (
            effect(**PAY, when={"owner_landmarks_from": 0}),
            "cards.truck.effect.when.owner_landmarks_from: expected",
        ),
        (effect(**PAY, per={"colors": ["pink"]}), "cards.truck.effect.per.colors: "),
        (
            effect(**PAY, per={"colors": "red", "card": "cafe"}),
            "cards.truck.effect.per: expected exactly one",
        ),
        (
            effect(**PAY, when={"owner_landmarks_below": 0}),
            "cards.truck.effect.when.owner_landmarks_below: expected a whole number from 1",
        ),
        (
            effect(**PAY, when={"total": 25}),
            "cards.truck.effect.when.total: expected a whole number from 1 to 24",
        ),
        (effect(kind="incom"), "cards.truck.effect.kind: expected one of income"),
        (effect(kind="income"), "cards.truck.effect: income needs amount"),
        (effect(kind="share", amount=1), "cards.truck.effect.amount: unknown key"),
        (effect(kind="tax", percent=101), "cards.truck.effect.percent: expected a whole number"),
        (effect(kind="exhibit"), "cards.truck.effect: exhibit needs a purple card"),
        (effect(kind="reroll"), "cards.truck.effect: reroll is a lasting effect"),
        (
            effect(**PAY, per={"everywhere": True}),
            "cards.truck.effect.per: expected exactly one of",
        ),
        (effect(**PAY, per={"icons": "cup", "card": "cafe"}), "cards.truck.effect.per: expected"),
        (effect(**PAY, per={"card": "harbor"}), "cards.truck.effect.per.card: unknown establish"),
        (effect(**PAY, when={"total": 5}), "cards.truck.effect: the card does not activate on"),
        (
            effect(kind="levy", amount=1, per={"icons": "cup", "everywhere": True}),
            "cards.truck.effect.per: a levy counts in the payer's city",
        ),
        (landmark({"kind": "win"}, cost=[]), "landmarks.arch.cost: expected a price"),
        (
            landmark(
                {"kind": "levy", "amount": 1, "per": {"icons": "cup", "everywhere": True}},
                trigger="build",
            ),
            "landmarks.arch.effect.per: a levy counts in the payer's city",
        ),
        (
            {"landmarks": {"amusement_park": {"effect": {"kind": "reroll"}, "trigger": "roll"}}},
            "landmarks.amusement_park.trigger: reroll is a lasting effect",
        ),
        (landmark(PAY), "landmarks.arch: income needs a trigger"),
        (landmark({"kind": "reroll"}, trigger="roll"), "landmarks.arch.trigger: reroll is a last"),
        (landmark({"kind": "exhibit"}, trigger="roll"), "landmarks.arch.effect: exhibit needs"),
        (landmark({**PAY, "closes": True}, trigger="roll"), "landmarks.arch.effect.closes: a land"),
        *(
            (landmark({**PAY, "when": when}, trigger="build"), "landmarks.arch.effect.when: a cond")
            for when in ({"doubles": True}, {"two_dice": True}, {"no_income": True}, {"total": 3})
        ),
        (landmark(PAY, trigger="build", shared=True), "landmarks.arch.shared: it acts only for"),
        ({**landmark({"kind": "win"}), "starting_city": "arch"}, "landmarks.arch: it acts when"),
        *(
            (
                landmark({"kind": "add_to_roll", "amount": amount}),
                f"landmarks.arch.effect.amount: expected a whole number from 1 to 12, not {amount}",
            )
            for amount in (-1, 0, 13, 2_000_000)
        ),
        (landmark({"kind": "bonus", "amount": 1, "icons": []}), "landmarks.arch.effect.icons: exp"),
        (landmark({"kind": "nothing"}, catch_up=True), "landmarks_to_win: expected a number"),
        ({"landmarks_in_market": True}, "landmarks_to_win: expected a number"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_mistake_is_named_with_its_key(changes, message):
    with pytest.raises(mk.RulesError, match=f"^{re.escape(message)}"):
        ONLINE.replace(**changes)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("must_trade = 1", "must_trade: expected true or false, not 1"),
        ("market = 3", "market: expected one of open, ten_piles, rows, not 3"),
        ("remove = [3]", "remove: unknown card 3"),
        ("cards.cafe.name = ''", "cards.cafe.name: expected some text, not ''"),
        (
            "cards.cafe.effect.amount = 0.5",
            "cards.cafe.effect.amount: expected a whole number from 0 to 1,000,000, not 0.5",
        ),
        (
            "cards.caffe.cost = 1",
            "cards.caffe: a new card needs name, color, rolls, icon, effect; did you mean 'cafe'?",
        ),
    ],
)
def test_a_mistake_in_a_text_gives_the_source_the_key_and_the_cause(line, message):
    with pytest.raises(mk.RulesError) as caught:
        mk.parse_rules(f'extends = "online"\n{line}')
    assert str(caught.value) == f"<rules>: {message}"


def test_a_card_to_change_is_not_guessed_from_a_name_that_two_share():
    twins = ONLINE.replace(cards={"ranch": {"name": "Mine"}})
    with pytest.raises(mk.RulesError) as caught:
        merge(Given({"cards": {"Mine": {"cost": 1}}}, "house.toml"), [twins])
    assert str(caught.value) == "house.toml: cards.Mine: 'Mine' could be ranch or mine; use the id"


def test_a_misspelled_kind_is_answered_with_the_word_to_write():
    with pytest.raises(mk.RulesError, match=r"not 'incom'; did you mean 'income'\?$"):
        ONLINE.replace(**effect(kind="incom"))


def subclassed(value):
    keys = {field.alias: getattr(value, field.name) for field in attrs.fields(type(value))}
    return type("Mine", (type(value),), {})(**keys)


INCOME, CAFE = mk.effects.Income(amount=1), ONLINE.establishments["cafe"]


@pytest.mark.parametrize(
    ("value", "key"),
    [
        (subclassed(CAFE), ""),
        ({"effect": subclassed(INCOME)}, ".effect"),
        (attrs.evolve(CAFE, effect=subclassed(INCOME)), ".effect"),
        (
            {"effect": attrs.evolve(INCOME, per=subclassed(mk.effects.Per(card="cafe")))},
            ".effect.per",
        ),
        ({"effect": {"when": subclassed(mk.effects.Condition(doubles=True))}}, ".effect.when"),
    ],
)
def test_a_subclass_is_refused_rather_than_taken_for_its_base(value, key):
    with pytest.raises(mk.RulesError, match=f"^cards.cafe{key}: 'Mine' is a subclass"):
        ONLINE.replace(cards={"cafe": value})


def test_a_subclass_is_refused_in_rules_that_were_made_by_hand():
    cafe = attrs.evolve(CAFE, effect=subclassed(INCOME))
    for rules in (
        attrs.evolve(ONLINE, cards={**ONLINE.establishments, "cafe": cafe}),
        subclassed(ONLINE),
    ):
        with pytest.raises(mk.RulesError, match="'Mine' is a subclass"):
            mk.new_game(2, rules)


def test_a_table_that_holds_itself_is_a_mistake_like_any_other():
    cards = {}
    cards["cafe"] = cards
    with pytest.raises(mk.RulesError, match=r"^cards\.cafe\.cafe: unknown key"):
        ONLINE.replace(cards=cards)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ({}, "offer: lacks card, closed"),
        (
            {"card": 1, "closed": 2, "seat": 3},
            "offer.seat: unknown key; expected one of card, closed",
        ),
    ],
)
def test_a_record_has_exactly_its_keys(table, message):
    with pytest.raises(mk.RulesError) as caught:
        Given(table, "save", "offer").record(["card", "closed"])
    assert str(caught.value) == f"save: {message}"
