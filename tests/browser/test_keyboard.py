"""Five players at one keyboard."""

import pytest
from playwright.sync_api import expect

import machikoro as mk
from tests.browser.tables import after, control, five, moving, pause


def play(page, *keys):
    with moving(page):
        for key in keys:
            page.keyboard.press(key)


def focused(page, action):
    expect(control(page, action)).to_be_focused()


def test_the_focus_goes_to_the_next_thing_to_do(page, serve):
    page.goto(serve().url)
    page.focus("#add-seat")
    for _ in range(3):
        page.keyboard.press("Enter")
    pause(page)
    page.keyboard.press("Enter")  # The focus has moved on to the start.
    expect(page.locator(".city")).to_have_count(5)
    focused(page, "roll 1")
    pause(page)
    play(page, "Enter")
    expect(page.locator("#market")).to_be_focused()
    play(page, "ArrowRight", "ArrowRight", "ArrowRight", "Enter")
    expect(page.locator(".city.seat-0 [data-card=ranch]")).to_be_visible()
    focused(page, "end")
    page.check("#fast")
    play(page, "e")
    focused(page, "roll 1")  # The bots have played.


def test_a_group_of_cards_is_one_stop_and_arrows_move_within_it(page, sit):
    sit(after(five(), "roll 1", "dice 4"))
    for key, stop in [
        ("Tab", "[data-card=wheat_field].card"),
        ("ArrowDown", "[data-card=tv_station].card"),
        ("ArrowUp", "[data-card=wheat_field].card"),
        ("ArrowRight", "[data-card=sushi_bar].card"),
        ("Tab", "[data-card=harbor].card"),
        ("Shift+Tab", "[data-card=sushi_bar].card"),
        ("Tab", "[data-card=harbor].card"),
        ("Tab", "#log"),
        ("Tab", "#hint"),
        ("Tab", "#finish button"),
    ]:
        page.keyboard.press(key)
        expect(page.locator(stop)).to_be_focused()


def test_keys_roll_and_end_in_any_layout_and_the_dice_are_remembered(page, sit):
    table = sit(mk.position([0, 0], [["train_station"], []]))
    play(page, "2")
    assert len(table.now.state.dice) == 2
    with moving(page):
        page.dispatch_event("body", "keydown", {"key": "у", "code": "KeyE"})
    play(page, "1")
    play(page, "e")
    focused(page, "roll 2")


@pytest.mark.parametrize("card", ["ranch", "radio_tower", "tv_station", "business_center"])
def test_a_second_enter_chooses_nothing(page, sit, card):
    table = sit(five(card), seed=next(n for n in range(99) if _first_die(n) == 6))
    play(page, "Enter")
    step = table.now.step
    page.keyboard.press("Enter")
    page.keyboard.press("Space")
    expect(page.locator("body")).to_have_attribute("aria-busy", "false")
    assert table.now.step == step


def _first_die(seed):
    return mk.Game(2, seed=seed).play("roll 1")[0].dice[0]


def test_the_focus_leaves_the_log_with_a_move_or_a_sideways_arrow(page, sit):
    sit()
    page.focus("#log")
    play(page, "1")
    expect(page.locator("#market")).to_be_focused()
    page.press("#log", "ArrowLeft")
    focused(page, "build wheat_field")


def test_a_held_key_plays_once(page, sit):
    table = sit()
    with moving(page):
        page.keyboard.down("Enter")
    page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    play(page, "e")
    assert table.now.state.active == 1
    assert not any(isinstance(event, mk.Built) for event in table.now.log)


def test_a_trade_is_offered_taken_back_and_made(page, sit):
    table = sit(after(five("business_center"), "roll 1", "dice 6"))
    play(page, "ArrowRight", "Enter")
    page.keyboard.press("ArrowRight")
    focused(page, "swap 1 wheat_field")
    play(page, "ArrowLeft", "Enter")
    play(page, "ArrowRight", "ArrowRight", "Enter")
    play(page, "ArrowRight", "Enter")
    assert table.now.state.cities[1].establishments["ranch"] == 2


def test_a_hint_takes_the_focus_and_goes_with_the_move(page, sit):
    sit(after(five(), "roll 1", "dice 4"))
    page.keyboard.press("h")
    expect(page.locator(".advised")).to_be_focused()
    expect(page.locator("#advice")).to_contain_text("шанс на победу")
    play(page, "Enter")
    expect(page.locator("#advice li, .advised")).to_have_count(0)


def test_a_question_takes_the_keys_and_its_default_is_to_play_on(page, sit):
    table = sit()
    for button, key in [("#resign", "Enter"), ("#new-game", "Escape")]:
        pause(page)
        page.press(button, "Enter")
        expect(page.get_by_text("Продолжить игру")).to_be_focused()
        page.keyboard.press("1")
        page.keyboard.press(key)
        expect(page.locator("dialog")).to_be_hidden()
    assert table.now.log == ()
    play(page, "1")


def test_after_a_click_a_stray_space_buys_nothing_and_an_arrow_finds_the_cards(page, sit):
    sit()
    with moving(page):
        control(page, "roll 1").click()
    page.keyboard.press("Space")
    page.keyboard.press("ArrowRight")
    focused(page, "build wheat_field")
    play(page, "ArrowRight", "Enter")
    expect(page.locator("#log .built")).to_have_text(["Аня строит «Суси-бар»"])
