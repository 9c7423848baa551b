"""What ``machikoro check`` says of a file that is valid, but probably not meant."""

from pathlib import Path

import pytest

import machikoro as mk
from machikoro.cli.warnings import warnings
from machikoro.display.voice import Voice

PURPLE = ["stadium", "tv_station", "business_center"]
PROMOS = Path(__file__).parents[2] / "examples" / "machi_koro_2_promos.toml"


def warned(rules, lang="en"):
    return list(warnings(rules, Voice(lang)))


def with_kiosk(rolls, when=None, per=None, edition="base", color="green", **changes):
    effect = {"kind": "income", "amount": 1, "when": when or {}, "per": per or {}}
    kiosk = {"name": "Kiosk", "color": color, "rolls": rolls, "cost": 1, "icon": "shop"}
    cards = {"kiosk": {**kiosk, "effect": effect}, **changes.pop("cards", {})}
    return mk.load_rules(edition, cards=cards, **changes)


@pytest.mark.parametrize("source", [*mk.RULESETS, PROMOS], ids=lambda each: Path(each).stem)
def test_the_rules_that_we_ship_bring_no_warning(source):
    assert warned(mk.load_rules(source)) == []


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        (with_kiosk(1, {"doubles": True}), "no roll"),
        (with_kiosk(7, {"doubles": True}), "no roll"),
        (with_kiosk(2, {"two_dice": True, "doubles": False}), "no roll"),
        (with_kiosk(7, {"two_dice": False}), "no roll"),
        (with_kiosk("4-5", {"total": 5, "doubles": True}), "no roll"),
        (with_kiosk(13), "no roll"),
        (with_kiosk(4, {"owner_landmarks_from": 4}), "number of landmarks"),
        (with_kiosk(4, {"roller_landmarks_from": 4}, color="red"), "number of landmarks"),
        (with_kiosk(4, {"owner_landmarks_from": 2, "owner_landmarks_below": 2}), "landmarks"),
        (with_kiosk(4, {"owner_landmarks_below": 1}, {"landmarks": True}), "number of landmarks"),
        (with_kiosk(8, {"owner_landmarks_below": 1}), "number of landmarks"),
        (with_kiosk(4, {"owner_has": "launch_pad"}, edition="machi_koro_2"), "that it needs"),
        (with_kiosk(4, {"no_income": False}, remove="convenience_store"), "no card before it"),
        (with_kiosk(4, per={"colors": "purple"}, remove=PURPLE), "to count"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_card_that_can_never_act_is_named_with_the_cause(rules, cause):
    (warning,) = warned(rules)
    assert warning.startswith("Warning: Kiosk can never act, because ")
    assert cause in warning
    assert "«Kiosk» никогда не сработает" in warned(rules, "ru")[0]


@pytest.mark.parametrize(
    "rules",
    [
        with_kiosk("1-2", {"doubles": True}),
        with_kiosk(13, edition="harbor"),
        with_kiosk(14, edition="millionaires_row"),  # The Exhibit Hall can activate it.
        with_kiosk(14, {"doubles": True}, edition="harbor"),
        with_kiosk(4, {"owner_landmarks_from": 3}),
        with_kiosk(8, {"owner_landmarks_below": 1}, color="blue"),
        with_kiosk(4, {"no_income": False}),
    ],
)
def test_a_card_that_acts_rarely_brings_no_warning(rules):
    assert warned(rules) == []


def test_a_landmark_that_pays_too_late_is_named_with_the_one_before_it(run):
    text = PROMOS.read_text("utf-8").replace('remove = ["charterhouse", "moving_company"]', "")
    Path("late.toml").write_text(text, "utf-8")
    lines = [line for line in run("check", "late.toml").splitlines() if "Warning" in line]
    assert [line.partition(". ")[0] for line in lines] == [
        "Warning: Renovation Company pays after Charterhouse has asked whether the roll paid "
        "anything",
        "Warning: Renovation Company pays after Moving Company has given a card away",
    ]
