import pickle
import re
from importlib.resources import files

import attrs
import pytest
from hypothesis import given
from hypothesis import strategies as st

import machikoro as mk
from machikoro import testing
from machikoro.rules import effects
from tests.scenes import legal, play

HOUSE = """\
extends = "online"     # a bundled id
name = "Friday night"
starting_coins = 4

[cards.sushi_bar]
cost = 4

[cards.food_truck]
name = { en = "Food Truck", ru = "Фудтрак" }
color = "red"
rolls = [4, 5]
cost = 2
icon = "cup"
effect = { kind = "income", amount = 1 }
"""
TRUCK = {
    "name": "Truck",
    "color": "green",
    "rolls": 4,
    "cost": 2,
    "icon": "cup",
    "effect": {"kind": "income", "amount": 1},
}
ONLINE = mk.load_rules("online")


def test_the_bundled_rulesets_have_their_sets():
    sizes = {name: mk.load_rules(name) for name in mk.RULESETS}
    assert {name: (len(r.establishments), len(r.landmarks)) for name, r in sizes.items()} == {
        "online": (25, 7),
        "base": (15, 4),
        "harbor": (25, 7),
        "millionaires_row": (29, 4),
        "deluxe": (39, 7),
        "machi_koro_2": (20, 20),
    }
    assert mk.load_rules() is mk.load_rules(mk.RULESETS[0]) is ONLINE


def test_a_file_changes_one_figure_and_adds_a_card_last():
    rules = mk.parse_rules(HOUSE)
    assert (rules.name, rules.starting_coins, rules.direction) == ("Friday night", 4, "clockwise")
    assert rules.establishments["sushi_bar"].cost == 4
    assert rules.establishments["sushi_bar"].effect == ONLINE.establishments["sushi_bar"].effect
    assert list(rules.establishments) == [*ONLINE.establishments, "food_truck"]
    state = mk.position([5, 0], [[], ["food_truck", "shopping_mall"]], rules)
    assert mk.resolve_roll(state, [5]).state.coins == (3, 2)
    assert state.market["food_truck"] == 5


def test_a_purple_income_is_paid_by_each_opponent_and_has_a_copy_each():
    rules = ONLINE.replace(cards={"truck": {**TRUCK, "color": "purple"}})
    state = mk.position([1, 5, 0], [["truck"], [], []], rules)
    assert mk.resolve_roll(state, [4]).state.coins == (2, 4, 0)
    assert state.market["truck"] == 2


def test_a_whole_edition_needs_no_extends():
    rules = mk.parse_rules("""
        [landmarks.statue]
        name = { ru = "Памятник" }
        cost = 3
        effect = { kind = "nothing" }
    """)
    state = play(mk.new_game(2, rules), "roll 1", "dice 1")
    assert legal(state) == ["build statue", "end"]
    assert play(state, "build statue").winner == 0
    assert rules.landmarks["statue"].name == "Памятник"
    assert mk.why_not(mk.new_game(2, rules), "roll 2").message == "these rules allow only one die"


def test_cards_and_landmarks_can_be_removed():
    rules = ONLINE.replace(remove=["Café", "airport"])
    assert set(ONLINE.establishments) - set(rules.establishments) == {"cafe"}
    assert set(ONLINE.landmarks) - set(rules.landmarks) == {"airport"}


def test_an_effect_without_a_kind_and_a_table_of_names_change_only_what_they_give():
    changes = {"effect": {"amount": 9}, "name": {"de": "Molkerei"}}
    card = ONLINE.replace(cards={"cheese_factory": changes}).establishments["cheese_factory"]
    assert card.effect == effects.Income(amount=9, per=effects.Per(icons=(mk.Icon.ANIMAL,)))
    assert card.names == {"de": "Molkerei", "en": "Cheese Factory", "ru": "Сыроварня"}


def test_an_effect_with_a_kind_replaces_the_old_one_and_its_trigger():
    rules = ONLINE.replace(landmarks={"amusement_park": {"effect": {"kind": "reroll"}}})
    assert rules.landmarks["amusement_park"].trigger is None


def test_an_empty_condition_removes_the_old_one():
    rules = ONLINE.replace(cards={"sushi_bar": {"effect": {"when": {}}}})
    assert rules.establishments["sushi_bar"].effect == effects.Income(amount=3)


def test_a_nested_key_leaves_its_siblings_alone():
    rules = ONLINE.replace(cards={"sushi_bar": {"effect": {"when": {"doubles": True}}}})
    when = rules.establishments["sushi_bar"].effect.when
    assert when == effects.Condition(owner_has="harbor", doubles=True)
    rules = ONLINE.replace(cards={"flower_shop": {"effect": {"per": {}}}})
    assert rules.establishments["flower_shop"].effect == effects.Income(amount=1)


def test_rules_made_without_the_loader_are_checked_when_used():
    with pytest.raises(mk.RulesError, match="starting_coins"):
        mk.new_game(2, attrs.evolve(ONLINE, starting_coins=-5))
    spelled = attrs.evolve(ONLINE, name="Spelled", direction="clockwise")
    assert mk.new_game(3, spelled).rules.direction is mk.Direction.CLOCKWISE


def test_replace_takes_effects_and_cards_as_values():
    tax = ONLINE.establishments["tax_office"]
    rules = ONLINE.replace(cards={"cafe": {"effect": tax.effect}, "second_tax": tax})
    assert rules.establishments["cafe"].effect == rules.establishments["second_tax"].effect


def test_a_whole_card_is_new_even_if_its_id_is_another_cards_name():
    rules = ONLINE.replace(cards={"office": TRUCK})
    assert rules.find("office").name == "Truck"
    assert rules.establishments["business_center"] == ONLINE.establishments["business_center"]


@pytest.mark.parametrize(
    ("name", "card"),
    [
        ("cafe", "cafe"),
        ("CAFÉ", "cafe"),
        (" пшеничное  поле ", "wheat_field"),
        ("Fruit and Vegetable Market", "farmers_market"),
        ("Flower Orchard", "flower_garden"),
        ("Livestock Farm", "ranch"),
        ("Office", "business_center"),
        ("Private Club", "members_only_club"),
        ("Member’s Only Club", "members_only_club"),
        ("Convention Center", "exhibit_hall"),
        ("Harbour", "harbor"),
        ("Суши-бар", "sushi_bar"),
        ("Налоговая", "tax_office"),
    ],
)
def test_a_card_is_found_by_any_name(name, card):
    assert mk.load_rules("deluxe").find(name).id == card


def test_a_name_that_two_cards_share_is_not_guessed():
    rules = ONLINE.replace(cards={"ranch": {"name": "Mine"}})
    assert rules.find("mine").id == "mine"
    with pytest.raises(mk.MachiKoroError, match="'Mine' could be ranch or mine"):
        rules.find("Mine")
    with pytest.raises(mk.MachiKoroError, match="did you mean 'bakery'"):
        rules.find("Пекарнья")


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ('"red"', '"Red"'),
        ('"cup"', '" CUP "'),
        ('"income"', '"Income"'),
        ('"online"', '"Online"'),
        ("[4, 5]", '"4-5"'),
        ("[4, 5]", '"4 – 5"'),
        ("[4, 5]", '"4, 5"'),
        ("[4, 5]", '[5, "4", 5]'),
        ("cards.sushi_bar", 'cards."Суси-бар"'),
        ("cards.sushi_bar", 'cards."Sushi Bar"'),
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("extends", "\ufeffextends"),
    ],
)
def test_rules_as_people_type_them_are_the_same_rules(clean, typed):
    assert mk.parse_rules(HOUSE.replace(clean, typed)) == mk.parse_rules(HOUSE)


def test_a_reference_can_use_a_name():
    effect = {"per": {"card": "Цветник"}}
    by_name = ONLINE.replace(
        cards={"flower_shop": {"effect": effect}},
        starting_city=["Wheat Field", "пекарня", "City Hall"],
    )
    assert by_name == ONLINE


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_a_file_with_a_byte_order_mark_is_the_same_rules(tmp_path, encoding):
    path = tmp_path / "мои правила.toml"
    path.write_bytes(("\ufeff" + HOUSE.replace("\n", "\r\n")).encode(encoding))
    assert mk.load_rules(path) == mk.load_rules(str(path)) == mk.parse_rules(HOUSE)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (HOUSE.encode("cp1251"), "line 9 is not UTF-8 text; .*Windows-1251"),
        ('extends = "online"'.encode("utf-16-le"), "UTF-16 without a byte-order mark"),
        ("extends = “online”".encode(), "left double quotation mark"),
        (b"extends = online", r"not valid TOML: .*line 1"),
        (b"#" * 1_000_001, "larger than the limit of 1 MB"),
        (b"a = " + b"[" * 100_000, "nested more than 8 deep"),
        (b"a" + b".a" * 400_000 + b" = 1", "nested more than 8 deep"),
        (b"starting_coins = " + b"9" * 5000, "far too many digits"),
        (b"", "landmarks: nobody can win"),
        (b'extends = "house.toml"', "extends: expected one of online, base"),
        (
            b'extends = ["online", "machi_koro_2"]',
            "cards.sushi_bar: the extended rulesets disagree",
        ),
        (b'extend = "online"', "extend: unknown key; did you mean 'extends'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_says_why(tmp_path, content, message):
    path = tmp_path / "house.toml"
    path.write_bytes(content)
    with pytest.raises(mk.RulesError, match=f"^{re.escape(str(path))}: .*{message}"):
        mk.load_rules(path)


def test_brackets_in_strings_and_comments_are_not_nesting():
    deep = "[" * 20
    for name in (f'"{deep}"', f"'{deep}'", f'"""\n{deep}"""', f"'''{deep}''' # {deep}"):
        assert mk.parse_rules(f'extends = "base"\nname = {name}').name == deep


def test_the_limits_themselves_are_allowed():
    assert mk.parse_rules(HOUSE + "#" * (1_000_000 - len(HOUSE.encode()))).starting_coins == 4
    rules = ONLINE.replace(starting_coins=1_000_000, cards={f"c{n}": TRUCK for n in range(468)})
    assert len(mk.new_game(2, rules).market) == 493


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("onlin", "unknown ruleset 'onlin'; did you mean 'online'"),
        ("missing.toml", "missing.toml: cannot be read: No such file"),
        (".", "cannot be read"),
        ("a\0.toml", "cannot be read"),
        (3, "expected a ruleset's id or a path, not 3"),
    ],
)
def test_a_wrong_source_is_named(source, message):
    with pytest.raises(mk.RulesError, match=message):
        mk.load_rules(source)


def test_parse_rules_takes_only_text():
    with pytest.raises(mk.RulesError, match="expected the text"):
        mk.parse_rules(HOUSE.encode())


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
        ({"remove": "caffe"}, "remove: unknown card 'caffe'; did you mean 'cafe'?"),
        ({"remove": "bakery"}, "starting_city: still refers to bakery, which is removed"),
        ({"remove": "harbor"}, "cards.sushi_bar.effect.when.owner_has: still refers to harbor"),
        ({"cards": []}, "cards: expected a table"),
        ({"cards": {1: {}}}, "cards: expected a table"),
        ({"cards": {"caffe": {"cost": 1}}}, "cards.caffe: no such card, and a new one needs name,"),
        ({"cards": {"Food Truck": TRUCK}}, "cards.'Food Truck': an id is a lowercase letter"),
        ({"cards": {"a" * 25: TRUCK}}, f"cards.{'a' * 25}: an id is"),
        ({"cards": {"harbor": {"cost": 1}}}, "cards.harbor: belongs under [landmarks]"),
        ({"landmarks": {"cafe": {"cost": 1}}}, "landmarks.cafe: belongs under [cards]"),
        ({"cards": {"harbor": TRUCK}}, "cards.harbor: a landmark has the same id"),
        ({"cards": {"cafe": {}, "Кафе": {}}}, "cards.Кафе: cafe is changed twice"),
        ({"cards": {f"c{n}": TRUCK for n in range(469)}}, "more than the limit of 500 cards"),
        ({"cards": {f"c{n}": {} for n in range(501)}}, "cards: more than the limit of 500 cards"),
        ({**card(copies=10_000), "market": "rows"}, "market: a deck holds at most 10,000 cards"),
        (card(colour="red"), "cards.truck.colour: unknown key; did you mean 'color'?"),
        (card(icon="cups"), "cards.truck.icon: expected one of wheat"),
        (card(name={}), "cards.truck.name: expected a name"),
        (card(name={"English": "T"}), "cards.truck.name.English: expected a lowercase language"),
        (card(rolls=[]), "cards.truck.rolls: expected at least one roll"),
        (card(rolls=0), "cards.truck.rolls: expected a whole number from 1 to 24"),
        (card(rolls="5-4"), "cards.truck.rolls: expected totals from 1 to 24"),
        (card(rolls="four"), "cards.truck.rolls: expected totals"),
        (card(rolls=[4, 15]), "cards.truck.rolls: no roll comes to 15; expected 1 to 14"),
        (card(color="blue", upkeep=True), "cards.truck.upkeep: only a green card"),
        (
            card(color="red", effect={"kind": "trade"}),
            "cards.truck.effect: trade is for the roller",
        ),
        (
            card(color="blue", effect={"kind": "extra_turn"}),
            "cards.truck.effect: extra_turn is for",
        ),
        (effect(amount=1), "cards.truck.effect: needs a kind: one of income"),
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
        (landmark({"kind": "add_to_roll", "amount": 0}), "landmarks.arch.effect.amount: expected"),
        (landmark({"kind": "add_to_roll", "amount": 13}), "landmarks.arch.effect.amount: expected"),
        (landmark({"kind": "bonus", "amount": 1, "icons": []}), "landmarks.arch.effect.icons: exp"),
        (landmark({"kind": "nothing"}, catch_up=True), "landmarks_to_win: expected a number"),
        ({"landmarks_in_market": True}, "landmarks_to_win: expected a number"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_mistake_is_named_with_its_key(changes, message):
    with pytest.raises(mk.RulesError, match=f"^{re.escape(message)}"):
        ONLINE.replace(**changes)


@given(testing.house_rules())
def test_rules_survive_being_written_and_read(rules):
    for twin in (rules.replace(), pickle.loads(pickle.dumps(rules))):
        assert twin == rules
        assert hash(twin) == hash(rules)
        assert twin.establishments == rules.establishments
        assert twin.landmarks == rules.landmarks


def test_rules_are_frozen_and_their_order_of_cards_matters():
    with pytest.raises(AttributeError):
        ONLINE.starting_coins = 9
    one, other = (ONLINE.replace(cards=dict.fromkeys(ids, TRUCK)) for ids in ("ab", "ba"))
    assert one != other != "online"
    assert repr(ONLINE) == "<Rules 'Online'>"


SAMPLES = [HOUSE] + [
    files("machikoro.rules").joinpath("data", f"{name}.toml").read_text(encoding="utf-8")
    for name in ("millionaires_row", "machi_koro_2")
]
TOKEN = re.compile(r'"[^"\n]*"|\w+|\W')
JUNK = ["[]", "{}", "[[]]", "-1", "0", "1.5", "nan", "true", '""', "1979-05-27", "9" * 30, "\n"]


@st.composite
def damaged_files(draw):
    tokens = TOKEN.findall(draw(st.sampled_from(SAMPLES)))
    words = [index for index, token in enumerate(tokens) if len(token) > 1 or token.isdigit()]
    others = st.sampled_from([tokens[index] for index in words])
    for index in draw(st.lists(st.sampled_from(words), min_size=1, max_size=3)):
        tokens[index] = draw(others | st.sampled_from(JUNK))
    content = "".join(tokens).encode()
    if draw(st.integers(0, 4)) == 0:
        content = content[: draw(st.integers(0, len(content)))] + draw(st.binary(max_size=4))
    return content


@given(damaged_files())
def test_a_damaged_file_gives_playable_rules_or_a_rules_error(tmp_path_factory, content):
    path = tmp_path_factory.getbasetemp() / "damaged.toml"
    path.write_bytes(content)
    try:
        rules = mk.load_rules(path)
    except mk.RulesError as error:
        assert str(error).startswith(f"{path}: ")  # noqa: PT017
    else:
        assert mk.Game(5, rules, seed=0).legal_actions
