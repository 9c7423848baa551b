"""Text from a user cannot control the terminal that shows an error or a repr."""

import pytest

import machikoro as mk
from machikoro import arena

ESCAPES = "x\x1b[2J\u202e"


class Unescaped:
    def __repr__(self):
        return ESCAPES


def failing_bot(state, rng):
    raise ValueError(ESCAPES)


@pytest.mark.parametrize(
    "misuse",
    [
        lambda: mk.load_rules(ESCAPES),
        lambda: mk.load_rules(remove=ESCAPES),
        lambda: mk.load_rules(cards={ESCAPES: {}}),
        lambda: mk.load_rules().find(ESCAPES),
        lambda: mk.dumps(Unescaped()),
        lambda: mk.loads(
            mk.dumps(mk.Game()).replace('[],"checksum', '["x\\u001b\\u202e"],"checksum')
        ),
        lambda: arena.play_game([failing_bot] * 2),
    ],
)
def test_an_error_quotes_a_users_text_without_its_control_characters(misuse):
    with pytest.raises(mk.MachiKoroError, match=r"x(\\x1b|\ufffd)") as caught:
        misuse()
    assert str(caught.value).isprintable()


def test_a_repr_has_no_control_characters():
    rules = mk.load_rules(name=ESCAPES, cards={"cafe": {"name": ESCAPES, "aliases": ESCAPES}})
    game, cafe = mk.Game(2, rules), rules.find("cafe")
    for thing in rules, game, game.state, cafe, cafe.names, mk.Build(ESCAPES):
        assert repr(thing).isprintable()
