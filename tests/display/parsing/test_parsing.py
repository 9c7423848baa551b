import gc
import re
import unicodedata
import weakref
from pathlib import Path

import pytest
from hypothesis import given, settings, strategies as st

import machikoro as mk
from machikoro import display
from machikoro.display.language import as_language
from machikoro.display.parsing.lexicon import vocabulary_of
from machikoro.display.parsing.roles import _OTHERS, FITS
from machikoro.engine.state import board_of
from tests.scenes import play, untidy_walk
from tests.strategies import any_state, seeds

NAMES = ["Аня", "Боря", "Павел"]
HOUSE = {
    card: {"name": {"en": en, "ru": ru}, "cost": cost, "color": "blue", "rolls": [1]}
    | {"icon": "cup", "effect": {"kind": "income", "amount": 1}}
    for card, en, ru, cost in [
        ("truck", "Food Truck", "Фудтрак", 2),
        ("tea", "Tea", "Чай", 2),
        ("tea_for_two", "Tea for Two", "Чайная у дороги", 2),
        ("night", "Night Club", "Ночной клуб", 2),
        ("big", "The Big Bakery", "Большая пекарня", 90),
    ]
}


def rolled(city, *dice, coins=20, rules="deluxe"):
    others = [["mine", "cafe", "stadium"], ["cafe", "ranch"]]
    state = mk.position([coins, 9, 9], [city, *others], mk.load_rules(rules, market="open"))
    return mk.resolve_roll(state, dice).state if dice else state


def scenes():
    build = rolled(["stadium"], 5, rules="online")
    roll = rolled(["train_station", "radio_tower", "harbor"])
    offer = rolled(["business_center", "ranch", "wheat_field", "winery", "winery:closed"], 6)
    house = mk.position([9, 0], [[], []], mk.load_rules("online", cards=HOUSE))
    return {
        "build": build,
        "poor": mk.resolve_roll(
            mk.position(
                [0, 0],
                [[], []],
                mk.load_rules(cards={"flower_shop": {"cost": 9}, "convenience_store": {"cost": 1}}),
            ),
            [5],
        ).state,
        "built": play(build, "build ranch"),
        "roll": roll,
        "one_die": rolled([]),
        "keep": play(roll, "roll 2", "dice 4 6"),
        "dice1": play(roll, "roll 1"),
        "dice2": play(roll, "roll 2"),
        "draw": mk.new_game(3, "harbor"),
        "take": rolled(["tv_station"], 6),
        "take_english": rolled(["tv_station"], 6),
        "offer": offer,
        "swap": play(offer, "offer ranch"),
        "give": rolled(["train_station", "moving_company", "ranch", "winery:closed"], 4, 6),
        "demolish": rolled(["demolition_company", "harbor", "train_station"], 4),
        "renovate": rolled(["train_station", "renovation_company"], 3, 5),
        "exhibit": rolled(["train_station", "exhibit_hall", "mine"], 4, 6),
        "invest": rolled(["tech_startup"], 5),
        "house": mk.resolve_roll(house, [5]).state,
    }


SCENES = scenes()


def phrases():
    for line in Path(__file__).with_name("phrases.txt").read_text("utf-8").splitlines():
        if line.startswith("["):
            scene = line.strip("[]")
        elif line and not line.startswith("#"):
            meaning, texts = line.split(": ", 1)
            yield from ((scene, text, meaning) for text in texts.split(" | "))


def may_stay(character, names):
    """A name keeps its spaces, its joiners, and the characters that Python does not know yet."""
    is_harmless = unicodedata.category(character) in ("Cf", "Cn", "Co", "Zs")
    can_reorder = re.match("[\u202a-\u202e\u2066-\u2069]", character)
    return is_harmless and not can_reorder and character in "".join(names or ())


def heard(text, state, lang="ru", names=NAMES):
    """Return the spelling of what is understood, or a minus and the reason."""
    try:
        return str(display.parse(text, state, lang, names))
    except mk.IllegalActionError as error:
        refusal = error.refusal
    illegal = [action for action in refusal.candidates if mk.why_not(state, action)]
    assert not illegal or (refusal.reason == "ambiguous" and (*illegal,) == refusal.candidates)
    message = display.describe(refusal, state.rules, lang, names)
    assert all(each.isprintable() or may_stay(each, names) for each in message)
    return f"-{refusal.reason}"


def misheard(rows):
    for scene, text, meaning in rows:
        names = ["Ann", "Bob", "Will Smith"] if scene == "take_english" else NAMES
        found = heard(text, SCENES[scene], names=names)
        if found != meaning and not (meaning == "-" == found[0]):
            yield scene, text, meaning, found


def refusal_of(text, state):
    with pytest.raises(mk.IllegalActionError) as caught:
        display.parse(text, state, "ru", NAMES)
    return caught.value.refusal


@pytest.mark.parametrize("scene", SCENES)
def test_phrases_mean_what_the_table_says(scene):
    rows = [row for row in phrases() if row[0] == scene]
    assert rows
    assert list(misheard(rows)) == []


@pytest.mark.parametrize("scene", SCENES)
def test_small_talk_is_never_a_move(scene):
    lines = Path(__file__).with_name("talk.txt").read_text("utf-8").splitlines()[1:]
    assert list(misheard((scene, t, "-") for line in lines for t in line.split(" | "))) == []


@pytest.mark.parametrize("scene", ["build", "take", "offer", "swap", "give", "demolish", "draw"])
def test_a_name_with_any_other_word_but_a_verb_or_please_is_no_move(scene):
    others = {" ".join(words) for role, words in KNOWN.listed("typed_words") if role in _OTHERS}
    names = ["шахта", "ranch", "порт", "Боря"]
    rows = [(scene, f"{other} {name}", "-") for other in others for name in names]
    assert list(misheard(rows)) == []


def test_nothing_is_kept_for_a_table_of_names_and_no_rules_are_kept_alive():
    rules = mk.load_rules(cards={"cafe": {"cost": 77}})
    state = mk.resolve_roll(mk.position([0] * 3, [["tv_station"], [], []], rules), [6]).state
    sizes = set()
    for table in range(40):
        names = [f"{name}{table}" for name in ("Ann", "Bob", "Cy")]
        for text in (f"Take from Cy{table}", f"rob Cy{table}"):
            assert display.parse(text, state, names=names) == mk.Take(2)
        sizes.add(len(board_of(state).tables._kept))
    assert len(sizes) == 1
    alive = weakref.ref(rules)
    del rules, state
    gc.collect()
    assert alive() is None


@given(any_state, seeds, st.lists(st.text(max_size=6), min_size=5, max_size=5) | st.none())
@settings(max_examples=15)
def test_every_label_and_spelling_is_read_back(state, seed, names):
    for _, _, now, _ in untidy_walk(state, seed, 20):
        for action in dict(mk.chance_outcomes(now)) if now.is_chance else mk.legal_actions(now):
            labels = [display.label(action, now.rules, lang, names) for lang in display.LANGUAGES]
            meanings = {heard(text, now, "en", names) for text in labels}
            assert display.parse(str(action), now) == action
            card = now.rules.cards.get(getattr(action, "card", None))
            if card and [other.name for other in now.rules.cards.values()].count(card.name) > 1:
                assert meanings <= {str(action), "-ambiguous"}
            else:
                assert meanings == {str(action)}


def test_a_refusal_keeps_an_unassigned_character_in_a_name_but_no_control_character():
    names = ["Ann", "Bo\U00018cd6", "Cy\x1b\u202e"]
    assert heard("take", SCENES["take"], "en", names) == "-ambiguous"
    message = display.describe(refusal_of("take", SCENES["take"]), names=names)
    assert "Bo\U00018cd6" in message
    assert "Cy\ufffd\ufffd" in message


@pytest.mark.parametrize("scene", ["build", "offer", "give", "keep", "take"])
def test_the_label_of_an_illegal_action_is_never_another_move(scene):
    state = SCENES[scene]
    for action in mk.all_actions(state.rules, 3)[::3]:
        if refusal := mk.why_not(state, action):
            assert refusal_of(display.label(action, state.rules, "ru", NAMES), state) == refusal


KNOWN = vocabulary_of(as_language("en"))
WORDS = [" ".join(words) for _, words in KNOWN.listed("typed_words")]
WORDS += [*NAMES, "пекарню", "ферму", "mine", "центр", "порт", "0", "99", "resign", "adjust"] * 30


@given(st.sampled_from([*SCENES]), st.lists(st.sampled_from(WORDS) | st.text(), max_size=4))
def test_any_words_give_a_legal_action_or_a_refusal(scene, words):
    state = SCENES[scene]
    found = heard(" ".join(words), state)
    assert found.startswith("-") or mk.why_not(state, found) is None


@pytest.mark.parametrize(
    "spoiled", ["не {}", "{}?", "don't {}", "если {}", "{} later", "resign {}"]
)
def test_no_order_survives_a_negation_a_question_or_a_condition(spoiled):
    rows = [(scene, spoiled.format(text), "-") for scene, text, _ in [*phrases()][::4]]
    assert list(misheard(rows)) == []


@pytest.mark.parametrize(
    ("text", "reason", "detail", "candidates"),
    [
        ("купить центр", "ambiguous", None, ("build business_center", "build shopping_mall")),
        ("купить кафе и пекарню", "ambiguous", None, ("build bakery", "build cafe")),
        ("не покупаю пекарню", "not_an_action", "negation", ("build bakery", "end")),
        ("купить пекарню?", "not_an_action", "question", ("build bakery",)),
        ("я купил пекарню", "not_an_action", "talk", ("build bakery",)),
        ("купить аэропорт", "too_expensive", None, ()),
        ("don't buy", "ambiguous", None, ("end",)),
        ("skip", "wrong_phase", "build", ("end",)),
    ],
)
def test_a_refusal_carries_the_candidates(text, reason, detail, candidates):
    refusal = refusal_of(text, SCENES["build"])
    assert (refusal.reason, refusal.detail, refusal.candidates) == (reason, detail, candidates)


@pytest.mark.parametrize(
    ("scene", "text", "detail", "candidates"),
    [
        ("keep", "no reroll", None, ("keep",)),
        ("offer", "не меняюсь", None, ("skip",)),
        ("offer", "swap my ranch for the wheat field", "trade", ("offer ranch",)),
        ("offer", "trade Боря's wheat field for my ranch", "trade", ("offer ranch",)),
        ("offer", "меняю ферму на шахту", "trade", ("offer ranch",)),
        ("swap", "меняю ферму на шахту", "trade", ("swap 1 mine",)),
        ("poor", "купить центр", None, ("build business_center", "build shopping_mall")),
    ],
)
def test_what_is_nearly_a_move_gets_a_question(scene, text, detail, candidates):
    refusal = refusal_of(text, SCENES[scene])
    assert (refusal.reason, refusal.detail, refusal.candidates) == ("ambiguous", detail, candidates)


@pytest.mark.parametrize("lang", display.LANGUAGES)
@pytest.mark.parametrize("scene", SCENES)
def test_the_choices_follow_a_refusal_without_doubled_punctuation(scene, lang):
    refusal = refusal_of("demolish harbor" if scene != "demolish" else "end", SCENES[scene])
    assert refusal.candidates
    assert not re.search(r"[?!.]\.", display.describe(refusal, SCENES[scene].rules, lang))


def test_a_card_of_another_edition_is_refused_by_its_name():
    refusal = refusal_of("купить кукурузное поле", SCENES["build"])
    assert display.describe(refusal, lang="ru") == (
        "В этой игре нет карты «Кукурузное поле». "
        "Она есть в изданиях: Millionaire's Row, Deluxe, Machi Koro 2"
    )


def test_a_part_of_a_name_stays_ambiguous_when_only_one_card_is_affordable():
    refusal = refusal_of("купить центр", rolled([], 5, coins=8, rules="online"))
    assert (refusal.reason, refusal.candidates) == ("ambiguous", ("build business_center",))


@pytest.mark.parametrize(
    ("opponents", "text", "meaning"),
    [
        (["Александр", "Александра"], "беру у Александра", "-ambiguous"),
        (["Александр", "Александра"], "беру у Александры", "take 2"),
        (["Александр", "Александра"], "Александра", "take 2"),
        (["Лев", "Игорь"], "беру у Льва", "take 1"),
        (["Андрей", "Мария"], "беру с Андрея", "take 1"),
        (["Андрей", "Мария"], "беру у Марии", "take 2"),
        (["Боря", "Боря"], "беру у Бори", "-ambiguous"),
        (["Боря", "Боря"], "беру у Бори №3", "take 2"),
        (["Аня", "Боря"], "беру у Ани", "take 1"),
        (["🦊", "resign"], "🦊", "take 1"),
        (["Ivan the Great", "Bob"], "take the coins", "-ambiguous"),
    ],
)
def test_players_are_told_apart_or_asked_about(opponents, text, meaning):
    assert heard(text, SCENES["take"], names=["Аня", *opponents]) == meaning


def test_a_player_who_has_left_is_not_chosen_and_a_finished_game_takes_no_move():
    state = mk.resign(SCENES["take"], 1).state
    assert (heard("беру у Бори", state), heard("взять", state)) == ("-wrong_seat", "take 2")
    assert heard("пас", mk.resign(state, 2).state) == "-game_over"


def test_every_word_has_one_role_and_every_role_is_known():
    roles = {}
    for role, words in KNOWN.listed("typed_words"):
        if role != "common_in_names":
            assert roles.setdefault(words, role) == role, words
    unfit = {term.role for term in KNOWN.terms.values()} - FITS.keys()
    assert unfit == {"question", "negation", "decline", "not_typos"}


def test_every_nickname_is_of_a_printed_card():
    printed = {card.name for rules in mk.RULESETS for card in mk.load_rules(rules).cards.values()}
    assert {name for name, _ in KNOWN.listed("nicknames")} <= printed


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((None, mk.new_game(2)), "the text must be a string"),
        (("roll", mk.Game()), "pass its .state"),
        (("roll", mk.new_game(2), "de"), "the language must be"),
        (("roll", mk.new_game(2), "en", ["Ann"]), "the names lack one for seat 1"),
        (("roll " * 10**5, mk.new_game(2)), "is not understood as a move"),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(mk.MachiKoroError, match=re.escape(message)):
        display.parse(*arguments)
