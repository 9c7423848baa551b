"""What depends on time, with the page's clock in the test's hands. It stays so for the module."""

import pytest
from playwright.sync_api import expect

import machikoro as mk
from tests.browser.tables import PHONE, after, control, five, moving


@pytest.fixture(scope="module")
def screen():
    return PHONE


@pytest.fixture(scope="module", autouse=True)
def _stopped_clock(tab):
    tab.clock.install(time=0)
    tab.clock.pause_at(3600)


@pytest.mark.parametrize(
    ("card", "actions"),
    [("radio_tower", ["keep"]), ("business_center", ["offer mine", "swap 1 ranch"])],
)
def test_a_second_tap_buys_nothing(page, sit, card, actions):
    table = sit(after(five(card, coins=[40] * 5), "roll 1", "dice 6", *actions[:-1]))
    if "swap" in actions[-1]:
        control(page, actions[-1]).tap()
    box = page.locator("#choices button").first.bounding_box()
    x, y = box["x"] + 5, box["y"] + box["height"] / 2
    with moving(page):
        page.touchscreen.tap(x, y)
    page.clock.run_for(450)
    for along in range(0, int(box["width"]), 14):
        assert (
            page.evaluate("at => document.elementFromPoint(...at).id", [x + along, y]) == "shield"
        )
    page.touchscreen.tap(x + 42, y - 9)
    page.clock.run_for(450)
    with moving(page):
        control(page, "build cafe").tap()  # It would be refused after another purchase.
    assert [event.card for event in table.now.log if isinstance(event, mk.Built)] == ["cafe"]


def test_bots_wait_while_a_question_is_open(page, sit):
    table = sit(bots={0: "greedy"})
    page.tap("#resign")
    page.clock.run_for(5000)
    page.get_by_text("Сдаётся Вера").tap()
    expect(page.locator("#scores .left")).to_have_count(1)
    assert table.now.log[0] == mk.Resigned(2)
    page.clock.run_for(1000)
    expect(page.locator("#log .rolled")).to_have_count(1)
