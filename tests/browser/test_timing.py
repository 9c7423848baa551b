"""What depends on time, with the page's clock in the test's hands. It stays so for the module."""

from contextlib import nullcontext
from functools import partial
from itertools import count

import pytest
from playwright.sync_api import expect

import machikoro as mk
from tests.browser.tables import NAMES, PHONE, SIDEWAYS, after, control, five, moving
from tests.examples.loading import load


@pytest.fixture(scope="module")
def screen():
    return PHONE


@pytest.fixture(scope="module", autouse=True)
def _stopped_clock(tab):
    tab.clock.install(time=0)
    tab.clock.pause_at(3600)


LANDMARKS = ["harbor", "train_station", "shopping_mall", "amusement_park", "radio_tower"]
SCENES = {
    "roll": five("train_station"),
    "keep": after(five("radio_tower", coins=[40] * 5), "roll 1", "dice 6"),
    "take": after(five("tv_station"), "roll 1", "dice 6"),
    "offer": after(five("business_center"), "roll 1", "dice 6"),
    "swap": after(five("business_center"), "roll 1", "dice 6", "offer mine"),
    "build": after(five(*LANDMARKS, coins=[30] * 5), "roll 1", "dice 4", "keep"),
    "setup": None,
}
# One control of each kind. The cards of one group are all alike.
KINDS = """() => {
    const kind = (node) => node.id || node.dataset.tab || node.dataset.action?.split(" ")[0] || "×";
    const all = [...document.querySelectorAll("button")];
    const live = all.filter((b) => b.offsetParent && !b.disabled && b.ariaDisabled !== "true");
    return [...new Map(live.map((node) => [kind(node), all.indexOf(node)])).values()];
}"""
# Counts the presses that get past the guard and land on anything but the first one's control or
# the only legal move.
WATCH = """() => {
    window.strays = [];
    let first;
    document.addEventListener("click", ({ target }) => {
        const control = target.closest("button, a, label, [data-card]");
        const press = control && [control, control.textContent];
        first ??= press;
        const legal = document.querySelectorAll('[data-action][aria-disabled="false"], #retract');
        if (legal.length === 1 && legal[0] === control) return;
        if (press?.some((part, n) => part !== first[n])) strays.push(control.outerHTML);
    }, true);
}"""


@pytest.mark.parametrize("scene", SCENES)
@pytest.mark.parametrize("means", ["tap", "key"])
def test_a_second_press_on_any_control_does_nothing_else(page, serve, scene, means):
    server, loads = serve(SCENES[scene]), count()  # A new port would start a new browser process.
    seats = [load("browser_table/seating.py").Seat(name, None) for name in NAMES]

    def open_scene():
        table = f"#{server.hall.open(seats).id}" if SCENES[scene] else ""
        page.goto(f"{server.url}?{next(loads)}{table}")  # The query makes it load the page again.
        if table:
            page.wait_for_selector("#game")
        else:
            expect(page.locator("#add-seat")).to_be_visible()
            for _ in range(2):
                page.tap("#add-seat")
            expect(page.locator("#seats .seat")).to_have_count(4)
        page.clock.run_for(600)

    page.set_viewport_size(SIDEWAYS)
    open_scene()
    controls = page.evaluate(KINDS)
    assert len(controls) >= 4
    for index in controls:
        page.evaluate("localStorage.clear()")  # It holds the language and the last game's seats.
        open_scene()
        page.evaluate(WATCH)
        button = page.locator("button").nth(index)
        button.scroll_into_view_if_needed()
        button.focus()
        box, is_hint = button.bounding_box(), button.get_attribute("id") == "hint"
        for _ in range(2):
            if means == "tap":
                page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            else:
                page.keyboard.press("Enter")
            expect(page.locator("body")).to_have_attribute("aria-busy", "false")
            expect(page.locator(".advised")).to_have_count(int(is_hint))
            page.clock.run_for(450)
        assert page.evaluate("strays") == []


def test_the_guard_counts_from_a_slow_answer_and_then_ends(page, sit):
    start = mk.position([3, 3], [[], ["train_station"]], phase="build")
    table = sit(start)
    held = hold(page, lambda: control(page, "end").press("Enter"))
    page.clock.run_for(9000)
    expect(page.locator("#notice")).to_have_text("Ждём ответа сервера…")
    with moving(page):
        held.continue_()
    expect(page.locator("#notice")).to_be_empty()
    expect(control(page, "roll 1")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("body")).to_have_attribute("aria-busy", "false")
    assert (table.now.state.active, table.now.state.phase) == (1, "roll")
    page.clock.run_for(500)
    with moving(page):
        page.keyboard.press("Enter")
    assert table.now.state.phase == "build"


def test_the_guard_never_ignores_the_only_legal_move(page, sit):
    table = sit(five())
    for key in ("Enter", "ArrowRight", "Enter", "Enter"):
        with nullcontext() if key == "ArrowRight" else moving(page):
            page.keyboard.press(key)
        page.clock.run_for(300)
    assert (table.now.state.active, mk.Built(0, "wheat_field") in table.now.log) == (1, True)


@pytest.mark.parametrize(("gap", "phase"), [(300, "offer"), (600, "build")])
def test_a_second_tap_anywhere_inside_the_first_control_is_the_same_spot(page, sit, gap, phase):
    table = sit(after(five("business_center", "radio_tower"), "roll 1", "dice 6"))
    box = control(page, "keep").bounding_box()
    with moving(page):
        page.touchscreen.tap(box["x"] + 10, box["y"] + box["height"] / 2)
    page.clock.run_for(gap)
    with moving(page) if phase == "build" else nullcontext():
        page.touchscreen.tap(box["x"] + box["width"] - 10, box["y"] + box["height"] / 2)
    expect(page.locator("body")).to_have_attribute("aria-busy", "false")
    assert table.now.state.phase == phase


@pytest.mark.parametrize("gap", [200, 300, 450])
def test_quick_presses_on_different_controls_are_all_played(page, sit, gap):
    table = sit()
    for press in (
        *(control(page, action).tap for action in ("roll 1", "build ranch", "end")),
        *(partial(page.keyboard.press, key) for key in "1e" * 4),
    ):
        with moving(page):
            press()
        page.clock.run_for(gap)
    assert mk.Built(0, "ranch") in table.now.log
    assert [type(event) for event in table.now.log].count(mk.TurnStarted) == 5


def hold(page, press, verb="play"):
    """Press, and return the request for a move or a hint, which the server has not got yet."""
    held = []
    page.route(f"**/{verb}?*", lambda route: held.append(route), times=1)
    with page.expect_request(f"**/{verb}?*"):
        press()
    while not held:
        page.wait_for_timeout(10)
    return held[0]


@pytest.mark.parametrize("builds", [True, False])
def test_a_purchase_that_was_not_taken_says_so_and_the_next_press_does_not_end_the_turn(
    page, sit, builds
):
    table = sit()
    page.tap("[data-tab=market]")
    held = hold(page, control(page, "roll 1").tap)
    control(page, "build ranch").tap(force=True)
    page.clock.run_for(3000)
    with moving(page):
        held.continue_()
    expect(page.locator("#notice")).to_contain_text("Нажатие не принято")
    control(page, "end").tap()
    expect(page.locator("dialog")).to_contain_text("Закончить ход без покупки?")
    expect(page.locator("dialog")).not_to_contain_text("Ферма")
    assert table.now.state.active == 0

    page.clock.run_for(600)
    if builds:
        page.get_by_text("Продолжить игру").tap()
        with moving(page):
            control(page, "build ranch").tap()
    with moving(page):
        page.locator("#finish" if builds else "dialog .buttons").get_by_text("Закончить ход").tap()
    for action in ("roll 1", "end"):  # The next player is asked nothing.
        page.clock.run_for(600)
        with moving(page):
            control(page, action).tap()
    assert (table.now.state.active, mk.Built(0, "ranch") in table.now.log) == (2, builds)


def press_keys(page, *keys):
    for key in keys:
        page.clock.run_for(300)
        page.keyboard.press(key)


def end_turn(page, table):
    """Press E, and return whether the page asks first. If it does not, the turn must end."""
    step = table.now.step
    press_keys(page, "e")
    page.wait_for_selector(f'dialog[open], #game:not([data-step="{step}"])')
    assert page.is_visible("dialog") == (table.now.step == step)
    return table.now.step == step


@pytest.mark.parametrize("lost", ["key", "tap", None])
def test_any_press_during_a_slow_roll_makes_the_end_of_the_turn_ask_first(page, sit, lost):
    table = sit(five())
    held = hold(page, partial(page.keyboard.press, "1"))
    if lost == "key":
        press_keys(page, "ArrowRight")
    elif lost == "tap":
        page.touchscreen.tap(200, 300)  # The market is not drawn yet.
    with moving(page):
        held.continue_()
    press_keys(page, "Enter")
    assert end_turn(page, table) == bool(lost)


@pytest.mark.parametrize("is_lost", [True, False])
def test_a_key_during_a_slow_hint_makes_the_end_of_the_turn_ask_first(page, sit, is_lost):
    table = sit(after(five(), "roll 1", "dice 4"))
    held = hold(page, partial(page.keyboard.press, "h"), "hint")
    press_keys(page, *["Enter"] * is_lost)
    held.continue_()
    expect(page.locator(".advised")).to_have_count(1)
    assert end_turn(page, table) == is_lost


def test_a_purchase_that_the_guard_ignored_makes_the_end_of_the_turn_ask_first(page, sit):
    table = sit(after(five(), "roll 1", "dice 4"))
    page.press("#hint", "Enter")
    expect(page.locator(".card.advised")).to_be_focused()
    press_keys(page, "Enter")
    assert end_turn(page, table)


def test_a_card_that_was_tapped_during_a_wait_can_be_tapped_again_at_once(page, sit):
    table = sit(five())
    page.tap("[data-tab=market]")
    held = hold(page, control(page, "roll 1").tap)
    control(page, "build ranch").tap(force=True)
    with moving(page):
        held.continue_()
    with moving(page):
        control(page, "build ranch").tap()
    assert mk.Built(0, "ranch") in table.now.log


def test_an_extra_turn_starts_clean_even_while_an_old_hint_is_on_its_way(page, sit):
    table = sit(after(five("train_station", "amusement_park"), "roll 2", "dice 2 2"))
    hold(page, partial(page.keyboard.press, "h"), "hint")
    for action in ("build ranch", "end", "roll 1"):
        page.clock.run_for(600)
        with moving(page):
            control(page, action).tap()
    assert (table.now.state.active, table.now.state.phase) == (0, "build")
    assert not end_turn(page, table)


def test_a_purchase_that_hangs_keeps_the_table_locked_through_a_change_of_language(page, sit):
    table = sit(after(five(), "roll 1", "dice 4"))
    held = hold(page, control(page, "build ranch").tap)
    page.tap("#language")
    expect(page.locator("#notice")).to_have_text("Ждём ответа сервера…")
    control(page, "end").tap()
    expect(page.locator("#notice")).to_contain_text("Нажатие не принято")
    held.continue_()
    expect(page.locator("#finish")).to_have_text("End turn")
    assert (table.now.state.active, table.now.log[0]) == (0, mk.Built(0, "ranch"))


def test_bots_wait_while_a_question_is_open(page, sit):
    table = sit(bots={0: "greedy"})
    page.clock.run_for(600)
    page.tap("#resign")
    page.clock.run_for(5000)
    page.get_by_text("Сдаётся Вера").tap()
    expect(page.locator("#scores .left")).to_have_count(1)
    assert table.now.log[0] == mk.Resigned(2)
    page.clock.run_for(1000)
    expect(page.locator("#log .rolled")).to_have_count(1)
