import re
import tomllib
from importlib.resources import files
from string import Formatter
from typing import get_args
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings

import machikoro as mk
from machikoro import display
from tests.scenes import play, walk
from tests.strategies import any_state, house_rules, seeds

NAMES = ["Аня", "Боря", "Вера", "Гоша", "Даня"]
NASTY = "<script>{0}\x1b[2J\x9b\u202e\n&\"'"
both_languages = pytest.mark.parametrize("lang", ["en", "ru"])


def catalog(lang):
    text = files("machikoro.display").joinpath(f"languages/{lang}.toml").read_text("utf-8")
    return {
        f"{section}.{key}": {field for _, field, _, _ in Formatter().parse(phrase) if field}
        for section, phrases in tomllib.loads(text).items()
        if section not in ("code", "extends")
        if section not in ("coins", "cards", "name_endings", "card_plurals", "nicknames")
        for key, phrase in phrases.items()
    }


@pytest.mark.parametrize("lang", display.LANGUAGES)
def test_every_language_has_every_phrase(lang):
    english, other = catalog("en"), catalog(lang)
    assert other.keys() == english.keys()
    assert all(other[key] <= english[key] for key in english)
    assert {f"effect.{kind.kind}" for kind in get_args(mk.effects.Effect)} <= other.keys()
    assert {f"prompt.{phase}" for phase in mk.Phase} <= other.keys()


@pytest.mark.parametrize(
    "coins",
    [
        *("1 монета", "2 монеты", "4 монеты", "5 монет", "11 монет", "12 монет", "14 монет"),
        *("20 монет", "21 монета", "22 монеты", "101 монета", "111 монет", "112 монет", "0 монет"),
    ],
)
def test_russian_plurals(coins):
    count = int(coins.split()[0])
    payment = mk.Payment(None, 0, None, count, count)
    assert display.describe(payment, lang="ru", names=NAMES) == f"Банк → Аня: {coins}"


@pytest.mark.parametrize(
    ("event", "text"),
    [
        (mk.Payment(None, 1, "ranch", 1, 1), "Player 2 gets 1 coin from the bank (Ranch)"),
        (mk.Payment(0, None, "mine", 6, 6), "Player 1 pays the bank 6 coins (Mine)"),
        (mk.Payment(0, 1, None, 2, 0), "Player 1 pays Player 2 0 coins; 2 coins forgiven"),
        (mk.Rolled(0, (3, 5), None), "Player 1 rolls 3 + 5 = 8"),
        (mk.Rolled(0, (1, 1), "tuna_boat"), "Player 1 rolls 1 + 1 = 2 for Tuna Boat"),
        (mk.TurnStarted(1, extra=True), "Player 2 takes another turn"),
        (mk.CardMoved("winery", 0, 1, closed=True), "Player 1 hands Winery (closed) to Player 2"),
        (mk.CardMoved("park", 0, None, closed=False), "Player 1 returns Park to the market"),
    ],
)
def test_events_read_as_sentences(event, text):
    assert display.describe(event, "deluxe") == text


def test_the_terms_are_those_of_the_online_game():
    assert [display.describe(color, lang="ru") for color in mk.Color] == [
        *("Малые предприятия", "Средние предприятия", "Кафе и рестораны", "Крупные предприятия")
    ]
    picture = display.svg(mk.new_game(2).cities[0], lang="ru")
    names = ["Ратуша", "Порт", "Вокзал", "Торговый центр", "Парк разв", "Радиовышка", "Аэропорт"]
    assert sorted(names, key=picture.index) == names


def test_a_cards_text_follows_its_effect():
    changes = {"rolls": [2, 3, 4, 9], "effect": {"amount": 7, "when": {"doubles": True}}}
    rules = mk.load_rules("online", cards={"sushi_bar": changes})
    assert display.describe(rules.find("sushi_bar"), rules) == (
        "Sushi Bar [2–4, 9] (red, cup, costs 2). On an opponent's roll, if you have the Harbor and "
        "it is doubles: get 7 coins from the roller."
    )


@both_languages
@given(any_state, seeds)
@settings(max_examples=50)
def test_everything_in_a_game_can_be_said(lang, state, seed):
    rules = state.rules
    for _, action, after, events in walk(state, seed, 60):
        refusals = [
            mk.why_not(after, other) for other in ("build mine", "invest", "roll 2", "skip")
        ]
        for thing in (action, *events, *filter(None, refusals)):
            text = display.describe(thing, rules, lang, NAMES)
            assert text
            assert not re.search(r"None|[{}\n]", text)
        assert display.describe(after, lang=lang).endswith(display.prompt(after, lang))


@both_languages
@given(house_rules)
@settings(max_examples=50)
def test_every_card_has_a_text_and_a_picture(lang, rules):
    for card in [*rules.establishments.values()][-6:] + [*rules.landmarks.values()][-4:]:
        assert re.fullmatch(r"[^{}]{10,}\.", display.card_text(card, rules, lang))
        assert ElementTree.fromstring(display.svg(card, rules, lang)).get("width") == "180"


@both_languages
@pytest.mark.parametrize("reason", mk.Reason)
def test_every_refusal_can_be_said(lang, reason):
    text = display.describe(mk.Refusal(reason, "", 1, "mine", 6, 4), lang=lang, names=NAMES)
    assert bool(re.search("[a-z]", text)) == (lang == "en")


def test_choosing_an_empty_seat_is_refused_in_words():
    state = mk.resolve_roll(mk.position([0, 5], [["tv_station"], []]), [6]).state
    refusal = mk.why_not(state, "take 4")
    assert display.describe(refusal, names=["Ann", "Bob"]) == "That player cannot be chosen"


def test_an_opening_turn_says_why_it_has_no_roll():
    state = mk.new_game(2, mk.load_rules("machi_koro_2", market="open"))
    assert "an opening turn, with no roll" in display.prompt(state)
    assert display.prompt(play(state, *["end"] * 6)) == "Player 1: roll the dice"


@both_languages
@pytest.mark.parametrize("rules", mk.RULESETS)
def test_every_action_has_a_short_label_of_its_own(lang, rules):
    labels = [display.label(action, rules, lang, NAMES) for action in mk.all_actions(rules)]
    assert len(set(labels)) == len(labels)
    assert max(map(len, labels)) <= 50


def test_a_state_shows_closed_cards_investments_and_the_open_question():
    cities = [["business_center", "winery", "winery:closed"], ["mine"]]
    state = mk.position([1, 21], cities, "deluxe", invested=[2, 0], market={"cafe": 2})
    assert display.describe(play(state, "roll 1", "dice 6", "offer winery"), names=["A", "B"]) == (
        "A: 1 coin\n"
        "  Establishments: Business Center [6], Winery [9] ×2 (1 closed)\n"
        "  Landmarks: City Hall\n"
        "  Invested: 2 coins\n"
        "B: 21 coins\n"
        "  Establishments: Mine [9]\n"
        "  Landmarks: City Hall\n"
        "Market: Café [3] ×2\n"
        "Roll: 6 (total 6)\n"
        "A: choose a card to get for Winery"
    )


@both_languages
def test_names_stay_text(lang):
    rules = mk.load_rules("online", cards={"bakery": {"name": NASTY}})
    state, names = mk.new_game(2, rules), [NASTY, NASTY]
    texts = [
        display.describe(mk.Built(0, "bakery"), rules, lang, names),
        display.describe(rules.find("bakery"), rules, lang),
        display.label("swap 1 bakery", rules, lang, names),
    ]
    for text in texts:
        assert "<script>{0}" in text
        assert text.isprintable()
    for thing in (state, state.cities[0], rules.find("bakery")):
        root = ElementTree.fromstring(display.svg(thing, rules, lang, names))
        assert not [node for node in root.iter() if "script" in node.tag]
        assert "<script>{0}" in "".join(root.itertext())


def test_closed_cards_and_unbuilt_landmarks_say_so():
    state = mk.position([0, 0], [["winery", "winery:closed", "harbor"], []], "deluxe")
    picture = display.svg(state.cities[0])
    assert (picture.count("CLOSED"), picture.count("NOT BUILT")) == (1, 5)


def test_things_draw_themselves_in_a_notebook():
    state = mk.new_game(2)
    for thing in (state, state.cities[0], state.rules.find("cafe"), state.rules.find("harbor")):
        assert thing._repr_svg_() == display.svg(thing) == display.svg(thing)._repr_svg_()


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda: display.describe(mk.Won(0), lang="RU"), "did you mean 'ru'"),
        (lambda: display.describe(mk.Won(0), lang="../en"), "the language must be one of en, ru"),
        (lambda: display.describe(mk.Won(2), names=["A", "B"]), "the names lack one for seat 2"),
        (lambda: display.describe(mk.Won(0), names="Ann"), "the names must be a list"),
        (lambda: display.describe("cafe"), "cannot describe 'cafe'"),
        (lambda: display.svg(mk.Won(0)), "expected a card, a city, a state or an icon"),
        (lambda: display.svg(mk.new_game(2), "ru"), "write lang='ru'"),
        (lambda: display.label("end", "ru"), "write lang='ru'"),
        (lambda: display.describe(mk.Won(0), ["A", "B"]), r"write names=\['A', 'B'\]"),
        (lambda: display.describe(mk.new_game(2), "nonsense"), "unknown ruleset"),
        (lambda: display.describe(mk.Game()), r"pass its \.state"),
        (lambda: display.card_name("cafe"), "expected a card"),
    ],
)
def test_bad_input_is_named(misuse, message):
    with pytest.raises(mk.MachiKoroError, match=message):
        misuse()


def test_a_transition_is_described_under_its_own_rules():
    rules = mk.load_rules(cards={"cafe": {"name": "Tea Room"}})
    result = mk.resolve_roll(mk.position([1, 0], [[], ["cafe"]], rules), [3])
    assert display.describe(result, names=["Ann", "Bob"]).splitlines()[:2] == [
        "Ann rolls 3",
        "Ann pays Bob 1 coin (Tea Room)",
    ]


def test_a_card_of_other_editions_is_refused_with_their_names():
    refusal = mk.why_not(mk.position([9, 0], [[], []], phase="build"), "build winery")
    assert display.describe(refusal) == (
        "This game has no card called Winery. "
        "These editions have it: Millionaire's Row, Deluxe, Machi Koro 2"
    )


@pytest.mark.parametrize(
    ("rules", "card"), [("online", "shopping_mall"), ("machi_koro_2", "forge")]
)
def test_a_bonus_says_that_it_is_added_for_each_card_counted(rules, card):
    text = display.card_text(mk.load_rules(rules).find(card), rules)
    assert text.endswith("If it pays per card, it pays 1 coin more per card.")


def test_a_claim_of_nothing_gets_no_line():
    text = display.describe(mk.settle_debts([5, 0, 0], 0, {1: 2, 2: 0}))
    assert text == "Player 1 pays Player 2 2 coins"
