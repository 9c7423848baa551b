import pytest
from hypothesis import given, strategies as st

import machikoro as mk


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("roll 2", mk.Roll(2)),
        ("dice 4", mk.Dice([4])),
        ("dice 3 5", mk.Dice([5, 3])),
        ("keep", mk.Keep()),
        ("reroll 1", mk.Reroll(1)),
        ("add 2", mk.Add(2)),
        ("take 0", mk.Take(0)),
        ("offer winery", mk.Offer("winery")),
        ("offer winery:closed", mk.Offer("winery", closed=True)),
        ("swap 4 mine", mk.Swap(4, "mine")),
        ("give 1 winery:closed", mk.Give(1, "winery", closed=True)),
        ("demolish harbor", mk.Demolish("harbor")),
        ("renovate cafe", mk.Renovate("cafe")),
        ("exhibit mine", mk.Exhibit("mine")),
        ("skip", mk.Skip()),
        ("build cafe", mk.Build("cafe")),
        ("invest", mk.Invest()),
        ("end", mk.End()),
        ("draw cafe", mk.Draw("cafe")),
    ],
)
def test_every_action_has_one_spelling(text, action):
    assert str(action) == text
    assert mk.parse_action(text) == mk.parse_action(f"  {text.upper()}\n") == action


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "expected an action such as"),
        (None, "not None"),
        ("end" + " " * 198, "expected an action such as"),
        ("biuld cafe", "unknown action 'biuld'; did you mean 'build'"),
        ("build", "expected 'build <card>', not 'build'"),
        ("swap 1", "expected 'swap <seat> <card>'"),
        ("end turn", "expected 'end'"),
        ("roll 3", "the number of dice must be a whole number from 1 to 2, not 3"),
        ("roll 0", "from 1 to 2, not 0"),
        ("roll two", "expected a whole number, not 'two'"),
        ("roll ٢", "expected a whole number"),
        ("dice 7", "a die must be a whole number from 1 to 6, not 7"),
        ("dice 0", "from 1 to 6, not 0"),
        ("dice", "the number of dice"),
        ("dice 1 2 3", "the number of dice"),
        ("take -1", "a seat must be a whole number from 0 to 4, not -1"),
        ("take 5", "from 0 to 4, not 5"),
        ("add 0", "the amount to add must be a whole number from 1 to 99"),
    ],
)
def test_a_misspelled_action_is_explained(text, message):
    with pytest.raises(mk.IllegalActionError, match=message) as caught:
        mk.parse_action(text)
    assert caught.value.refusal.reason is mk.Reason.NOT_AN_ACTION


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        (mk.Roll, [True]),
        (mk.Take, [1.0]),
        (mk.Dice, [3]),
        (mk.Dice, ["3"]),
        (mk.Build, [["cafe"]]),
        (mk.Offer, ["cafe", "yes"]),
    ],
)
def test_an_action_cannot_hold_a_value_of_the_wrong_type(kind, fields):
    with pytest.raises(mk.MachiKoroError):
        kind(*fields)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        (["wheat field"], "expected a card's id, not 'wheat field'"),
        (["cafe", "yes"], "closed must be True or False, not 'yes'"),
    ],
)
def test_an_action_names_the_value_that_it_cannot_hold(fields, message):
    with pytest.raises(mk.IllegalActionError) as caught:
        mk.Offer(*fields)
    assert str(caught.value) == message


@pytest.mark.parametrize("letter", "aяß")
def test_any_word_of_up_to_100_letters_passes_for_a_card(letter):
    assert mk.Build(letter * 100).card == letter * 100
    with pytest.raises(mk.IllegalActionError, match="expected a card's id"):
        mk.Build(letter * 101)


def test_a_spelling_can_be_200_characters_long():
    assert mk.parse_action("end".ljust(200)) == mk.End()


words = st.sampled_from(["roll", "dice", "swap", "offer", "end", "1", "-2", "cafe", ":closed"])


@given(st.lists(words | st.text(max_size=5), max_size=4).map(" ".join))
def test_any_text_is_an_action_that_round_trips_or_our_own_error(text):
    try:
        action = mk.parse_action(text)
    except mk.IllegalActionError:
        assert mk.why_not(mk.new_game(2), text).reason is mk.Reason.NOT_AN_ACTION
    else:
        assert mk.parse_action(str(action)) == action
