"""Words for leaving, corrections, explanations, standings and what is due."""

import re

import pytest
from hypothesis import given, settings

import machikoro as mk
from machikoro import display
from tests.scenes import play, untidy_walk
from tests.strategies import any_state, seeds

NAMES = ["Ann", "Bob", "Cy", "Di", "Ed"]
both_languages = pytest.mark.parametrize("lang", ["en", "ru"])


def said(thing, rules="deluxe", lang="en"):
    return display.describe(thing, rules, lang, NAMES)


def test_the_hosts_steps_and_their_events_read_as_sentences():
    game = mk.Game(3)
    events = game.adjust(1, -2, ["ranch", "ranch", "mine:closed"], ["bakery"]) + game.resign(2)
    assert said(events).splitlines() == [
        "A correction for Bob: −Bakery, +Ranch ×2, +Mine (closed)",
        "Bob pays the bank 2 coins",
        "Cy leaves the game",
        "Cy pays the bank 2 coins",
    ]
    assert [display.label(step, names=NAMES) for step in game.history] == [
        "A correction for Bob: −2 coins, −Bakery, +Ranch ×2, +Mine (closed)",
        "Cy leaves the game",
    ]


def test_text_and_pictures_show_who_has_left():
    state = mk.resign(mk.new_game(3), 1).state
    assert "\nBob: has left the game\nCy: 2 coins\n" in said(state)
    assert display.svg(state, names=NAMES).count("Bob: has left the game") == 1
    over = mk.resign(state, 0).state
    assert display.prompt(over, names=NAMES) == "Cy has won: everyone else has left"


def test_equals_share_a_place():
    state = mk.position([5, 0, 0, 5], [[], [], ["harbor"], []])
    assert said(mk.standings(state)) == "1. Cy\n2. Ann, Di\n4. Bob"


@pytest.mark.parametrize(
    ("city", "dice", "text"),
    [
        (["bakery"] * 4, [2], "Bakery ×4: Ann gets 4 coins from the bank"),
        (
            ["bakery", "bakery", "shopping_mall"],
            [2],
            "Bakery ×2 (+1 each for the Shopping Mall): Ann gets 4 coins from the bank",
        ),
        (
            ["cheese_factory", "train_station"],
            [3, 4],
            "Cheese Factory (animal cards counted: 0): nothing, as there is nothing to count",
        ),
        (
            ["mackerel_boat", "train_station"],
            [4, 4],
            "Mackerel Boat: nothing, as it acts only “if you have the Harbor”",
        ),
    ],
)
def test_an_activation_says_why_it_pays_what_it_does(city, dice, text):
    assert said(mk.explain_roll(mk.position([0, 0], [city, []], "deluxe"), dice)) == f"Ann, {text}"


@both_languages
def test_each_reason_to_pay_nothing_has_its_own_words(lang):
    stacks = [mk.Activation(0, "mine", 1, 0, (), reason) for reason in mk.Unpaid]
    assert len(set(said(stacks, lang=lang).splitlines())) == len(mk.Unpaid)


@both_languages
@given(any_state, seeds)
@settings(max_examples=20)
def test_an_untidy_game_can_be_said(lang, state, seed):
    for _, _, after, events in untidy_walk(state, seed, 40):
        explained = mk.explain_roll(after, [seed % 6 + 1]) if after.phase == "roll" else ()
        for thing in (after, events, explained, mk.standings(after)):
            assert not re.search(r"None|[{}]", said(thing, state.rules, lang))


@pytest.mark.parametrize(
    ("change", "text"),
    [
        ({"seat": 2}, "Cy has left the game"),
        ({"seat": 0, "remove": ["bakery"] * 2}, "Ann has too few such copies of Bakery to remove"),
        ({"seat": 0, "remove": ["city_hall"]}, "Every city has the City Hall, so it cannot be"),
        ({"seat": 0, "add": ["stadium"] * 2}, "Ann can have only one Stadium"),
        ({"seat": 0, "add": {"mine": 7}}, "Too few copies of Mine are left"),
    ],
)
def test_a_refused_correction_says_why(change, text):
    with pytest.raises(mk.IllegalActionError) as caught:
        mk.adjust(mk.resign(mk.new_game(3), 2).state, **change)
    assert said(caught.value.refusal).startswith(text)


@both_languages
def test_every_phase_says_what_is_due(lang):
    phases = [phase for phase in mk.Phase if phase != "over"]
    refusals = [mk.Refusal(mk.Reason.WRONG_PHASE, "", 0, detail=due) for due in (None, *phases)]
    assert len({said(refusal, lang=lang) for refusal in refusals}) == len(refusals)


@pytest.mark.parametrize(
    ("before", "action", "text"),
    [
        ([], "build cafe", "Ann: сначала бросьте кубики"),
        ([], "end", "Ann: сначала бросьте кубики"),
        (["roll 1"], "dice 7", "На кубике бывает от 1 до 6"),
        (["roll 1", "dice 1", "build ranch"], "build ranch", "Ann: в этот ход уже была постройка"),
        (["roll 1", "dice 1"], "build Кафе", "В записи действия карта «Кафе» пишется как cafe"),
        (["roll 1", "dice 1"], "build bakry", "В этой игре нет карты «bakry». Может быть, «Пек"),
    ],
)
def test_a_refusal_says_what_to_do(before, action, text):
    assert said(mk.why_not(play(mk.new_game(2), *before), action), lang="ru").startswith(text)


def test_a_log_shows_that_a_reroll_voids_the_first_roll():
    first, second = mk.Rolled(0, (3,), None), mk.Rolled(0, (5,), None)
    log = "Ann rolls 3\nA reroll: the first roll does not count\nAnn rolls 5"
    assert said([first, second]) == said([first, mk.Reroll(1), second]) == log
    assert "reroll" not in said([first, mk.TurnStarted(0, extra=True), second])


def test_two_players_with_one_name_are_told_apart():
    payment = mk.Payment(0, 2, None, 1, 1)
    assert display.describe(payment, names=["Ann", "Bob", "Ann"]) == "Ann #1 pays Ann #3 1 coin"
