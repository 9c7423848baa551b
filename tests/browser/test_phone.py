"""Five players at one phone."""

import pytest
from playwright.sync_api import expect

import machikoro as mk
from tests.browser.tables import (
    CITY,
    PHONE,
    SIDEWAYS,
    after,
    control,
    five,
    moving,
    pass_turns,
    pause,
)

SMALLEST_TEXT = """root => Math.min(...[...root.querySelectorAll("*")]
    .filter(node => node.offsetParent && !node.children.length && node.textContent)
    .map(node => parseFloat(getComputedStyle(node).fontSize)))"""
SMALL_TARGETS = """() => [...document.querySelectorAll("button, a, label, select, .seat input")]
    .filter(node => node.offsetParent && Math.min(node.offsetWidth, node.offsetHeight) < 44)
    .map(node => node.outerHTML)"""
LANDMARKS = ["harbor", "train_station", "shopping_mall", "amusement_park", "radio_tower"]
BROKEN_WORDS = r"""names => names.flatMap(name => [...name.textContent.matchAll(/\p{L}+/gu)]
    .filter(word => {
        const range = new Range();
        range.setStart(name.firstChild, word.index);
        range.setEnd(name.firstChild, word.index + word[0].length);
        return range.getClientRects().length > 1;
    }).map(String))"""


@pytest.fixture(scope="module")
def screen():
    return PHONE


def tap(page, action):
    with moving(page):
        control(page, action).tap()


def in_view(locator):
    expect(locator).to_be_in_viewport(ratio=0.99)


def test_each_pane_is_one_tap_away_and_what_the_roll_paid_stays_in_view(page, sit):
    sit(five())
    tap(page, "roll 1")  # A 3: four Cafés, and then the Bakery.
    in_view(control(page, "build wheat_field"))
    for tab, sight in [
        ("Города", ".city.seat-0"),
        ("Достопримечательности", "#landmarks [data-card=airport]"),
        ("Ход игры", "#log li:last-child"),
        ("Рынок", "#market [data-card=ranch]"),
    ]:
        page.locator("#tabs").get_by_text(tab).tap()
        for part in (sight, "#scores", "#thrown", "#receipt", "#finish", "#tabs"):
            in_view(page.locator(part))
        assert page.locator("#game").evaluate(SMALLEST_TEXT) >= 12
    for action in ("build ranch", "end"):
        tap(page, action)
        expect(page.locator("#scores b")).to_have_text(["−3", "+1", "+1", "+1", "+1"])
        expect(page.locator("#receipt li")).to_have_text(["Кафе+1+1+1+1", "Пекарня+1"])


def test_a_citys_cards_have_names_and_tell_their_text(page, sit):
    sit(five("stadium", "tv_station", "business_center"))
    purple = page.locator(".city .purple .name")
    expect(purple).to_have_text(["Стадион", "Телецентр", "Деловой центр"])
    for name in page.locator(".city.seat-0 .stack .name").all():
        in_view(name)
    purple.first.tap()
    expect(page.locator("#notice")).to_contain_text("2 монеты от каждого соперника")


def test_a_trade_can_be_skipped_and_an_offer_taken_back(page, sit):
    table = sit(after(five("business_center"), "roll 1", "dice 6"))
    before = table.now.state
    in_view(control(page, "skip"))
    tap(page, "offer mine")
    swaps = page.locator('[data-action^="swap"]')
    expect(swaps).to_have_count(32)
    in_view(swaps.nth(23))
    with moving(page):
        page.get_by_text("Предложить другую карту").tap()
    assert table.now.state == before
    expect(page.locator("#retract")).to_have_count(0)
    tap(page, "offer ranch")
    for swap, text in (("swap 3 cafe", "Кафе. В ход соперника"), ("swap 4 mine", "Шахта. ")):
        control(page, swap).tap()
        expect(page.locator("#notice")).to_contain_text(text)
    assert table.now.state.phase == "swap"
    with moving(page):
        page.get_by_text("Взять: Шахта (Даша)").tap()
    assert table.now.state.cities[0].establishments["mine"] == 2


def test_the_last_seat_sees_its_own_cards_in_a_trade_and_whose_landmarks_are_shown(page, sit):
    state = mk.position([9] * 5, [*[CITY] * 4, [*CITY, "business_center"]], active=4)
    sit(after(state, "roll 1", "dice 6"))
    for offer in page.locator('[data-action^="offer"]').all():
        in_view(offer)
    page.tap("[data-tab=landmarks]")
    in_view(page.locator("#landmarks").get_by_text("Даша"))


@pytest.mark.parametrize("width", [360, 390, 430, 1024, 1280, 1440, 1920])
def test_no_word_of_a_cards_name_is_broken(page, sit, width):
    page.set_viewport_size({"width": width, "height": 844})
    sit(mk.position([0, 0], [list(mk.load_rules().establishments), []]))
    for tab in ("cities", "market", "landmarks"):
        page.dispatch_event(f"[data-tab={tab}]", "click")
        assert page.locator(".shown .name").evaluate_all(BROKEN_WORDS) == []


def test_the_tv_stations_buttons_show_the_coins(page, sit):
    sit(after(five("tv_station"), "roll 1", "dice 6"))
    expect(page.locator("#choices .coin")).to_have_text(["3", "0", "22", "7"])
    for seat in range(1, 5):
        in_view(control(page, f"take {seat}"))
    tap(page, "take 3")
    expect(page.locator("#scores .seat-3 b")).to_have_text("−5")


def test_the_log_opens_at_its_end_and_then_keeps_the_readers_place(page, sit):
    sit(prepare=lambda table: pass_turns(table, 30))
    page.tap("[data-tab=log]")
    expect(page.locator("#log li").last).to_be_in_viewport()
    page.locator("#log").evaluate("log => log.scrollTop = 200")
    expect(page.locator("#to-latest")).to_be_visible()
    tap(page, "roll 1")
    page.tap("[data-tab=log]")
    assert page.locator("#log").evaluate("log => log.scrollTop") == 200


def test_a_hint_brings_its_card_into_view(page, sit):
    sit(after(five(*LANDMARKS, coins=[30] * 5), "roll 1", "dice 4", "keep"))
    page.tap("#hint")
    expect(page.locator("#advice")).to_contain_text("Аэропорт")  # It wins.
    in_view(page.locator(".advised[data-card=airport]"))
    tap(page, "build airport")
    in_view(page.locator("#winner"))
    in_view(page.get_by_alt_text("Шансы на победу по ходам"))
    expect(page.locator("#review ul")).to_contain_text("удача")


def test_a_new_game_asks_first(page, sit):
    sit()
    page.tap("#new-game")
    page.get_by_text("Продолжить игру").tap()
    tap(page, "roll 1")
    page.tap("#new-game")
    page.locator("dialog").get_by_text("Новая игра").tap()
    expect(page.locator("#setup")).to_be_visible()


def test_any_person_can_resign_and_the_others_play_on(page, sit):
    table = sit(bots={3: "random", 4: "random"})
    page.tap("#resign")
    answers = ["Сдаётся Аня", "Сдаётся Боря", "Сдаётся Вера", "Продолжить игру"]
    expect(page.locator("dialog button")).to_have_text(answers)
    page.get_by_text("Сдаётся Боря").tap()
    expect(page.locator("#scores .left")).to_have_text("Борявне игры")
    assert table.now.state.resigned == (1,)
    tap(page, "roll 1")
    tap(page, "end")
    expect(page.locator("#prompt")).to_contain_text("Вера")


def test_sideways_the_coins_the_tabs_and_the_controls_are_all_in_view(page, sit):
    page.set_viewport_size(SIDEWAYS)
    sit(five())
    tap(page, "roll 1")
    page.tap("#hint")
    expect(page.locator("#advice li")).to_have_count(2)
    for part in ("#scores", "#tabs", "#dice", "#hint", "#finish", "#prompt", ".advised"):
        in_view(page.locator(part))
    page.locator("#advice li").last.evaluate("line => line.append(' very long'.repeat(40))")
    for part in ("#advice :first-child", "#hint", "#finish", "#prompt"):
        in_view(page.locator(part))


@pytest.mark.parametrize("size", [PHONE["viewport"], SIDEWAYS, {"width": 1280, "height": 800}])
def test_a_cards_notice_covers_no_prompt_no_city_and_no_control(page, sit, size):
    page.set_viewport_size(size)
    sit(after(five("business_center"), "roll 1", "dice 6", "offer mine"))
    control(page, "swap 1 flower_shop").tap()
    in_view(page.locator("#notice"))
    for part in ("#prompt", "#room", "#confirm", "#hint"):
        assert not overlap(page, "#notice", part), part


def overlap(page, *parts):
    first, second = (page.locator(part).bounding_box() for part in parts)
    return all(
        first[at] < second[at] + second[extent] and second[at] < first[at] + first[extent]
        for at, extent in (("x", "width"), ("y", "height"))
    )


@pytest.mark.parametrize("presses", [["#language"], ["#resign", "text=Сдаётся Боря"]])
def test_a_cards_notice_goes_with_a_change_of_language_or_a_resignation(page, sit, presses):
    sit(five())
    page.locator(".city .stack").first.tap()
    expect(page.locator("#notice")).to_contain_text("Пшеничное поле")
    for press in presses:
        page.tap(press)
    assert page.text_content("#notice") == ""


def test_sideways_a_hint_leaves_the_tv_stations_choices_in_view(page, sit):
    page.set_viewport_size(SIDEWAYS)
    sit(after(five("tv_station"), "roll 1", "dice 6"))
    page.tap("#hint")
    in_view(page.locator("#advice :first-child"))
    for seat in range(1, 5):
        in_view(control(page, f"take {seat}"))
        assert not overlap(page, "#advice", f'[data-action="take {seat}"]')
    assert page.locator("#choices .target > :first-child").evaluate_all(BROKEN_WORDS) == []


@pytest.mark.parametrize("size", [PHONE["viewport"], SIDEWAYS])
def test_every_screen_fits_and_has_touch_targets_of_44_pixels(page, sit, size):
    def check(*parts):
        for part in parts:
            in_view(page.locator(part))
        assert page.evaluate(SMALL_TARGETS) == []

    page.set_viewport_size(size)
    sit(after(five(*LANDMARKS, coins=[30] * 5), "roll 1", "dice 4", "keep"))
    page.tap("#resign")
    check("dialog h2", "dialog .primary")
    page.tap("dialog .primary")
    page.tap("#hint")
    check(".advised", "#scores", "#landmarks h2")
    tap(page, "build airport")
    check("#scores", "#winner h2", "#winner ul", "#winner a", "#tabs")
    assert page.locator("#ending").bounding_box()["width"] == size["width"]
    page.tap("#new-game")
    expect(page.locator("#setup")).to_be_visible()
    check()


def test_a_tie_in_the_standings_is_explained(page, sit):
    cities = [LANDMARKS, ["harbor"], ["train_station"], ["harbor"]]
    sit(after(mk.position([30, 5, 1, 5], cities), "roll 1", "dice 4", "keep", "build airport"))
    expect(page.locator("#winner li b")).to_have_text(
        ["1. Аня", "2. Вера", "3. Боря", "3. Константин"]
    )
    expect(page.locator("#winner li").nth(1)).to_contain_text("стоимость 4")
    expect(page.locator("#winner p")).to_contain_text("затем их стоимость")


def test_the_next_player_sees_the_market_from_its_top(page, sit):
    sit(five())
    tap(page, "roll 1")
    page.locator("#supply").evaluate("market => market.scrollTop = 900")
    page.tap("[data-tab=cities]")
    tap(page, "end")
    tap(page, "roll 1")
    in_view(control(page, "build wheat_field"))


def test_an_offer_can_be_taken_back_after_somebody_resigns(page, sit):
    table = sit(after(five("business_center"), "roll 1", "dice 6"))
    tap(page, "offer mine")
    page.tap("#resign")
    with moving(page):
        page.get_by_text("Сдаётся Боря").tap()
    with moving(page):
        page.tap("#retract")
    pause(page)  # Skip has taken the place of that button.
    tap(page, "skip")
    assert (table.now.state.phase, table.now.state.resigned) == ("build", (1,))


@pytest.mark.parametrize("name", ["Константин Константинов!", "Ш" * 24])
@pytest.mark.parametrize("size", [PHONE["viewport"], SIDEWAYS, {"width": 568, "height": 320}])
def test_the_longest_names_push_no_control_off_the_screen(page, sit, size, name):
    page.set_viewport_size(size)
    trading = after(five("business_center"), "roll 1", "dice 6", "offer mine")
    sit(trading, names=[name] * 5, prepare=lambda t: t.play("swap 1 ranch", 0, t.now.step))
    page.evaluate("document.querySelector('#hint').click()")  # A tap would scroll to it.
    expect(page.locator("#advice li")).to_have_count(2)
    for part in ("#scores", "#tabs", "#hint", "#finish", "#prompt", "#advice"):
        in_view(page.locator(part))
    assert page.locator("#advice").bounding_box()["height"] >= 40, "three lines of the hint"


@pytest.mark.parametrize("size", [PHONE["viewport"], SIDEWAYS])
def test_a_hint_that_warns_of_four_players_leaves_the_table_in_view(page, sit, size):
    page.set_viewport_size(size)
    rival = [*LANDMARKS[:4], "airport", "ranch"]
    sit(mk.position([3, 12, 13, 14, 15], [CITY, *[rival] * 4], phase="build"))
    page.tap("#hint")
    expect(page.locator("#advice")).to_contain_text("Даша может победить")
    for part in ("#advice", "#hint", "#finish", ".advised"):
        in_view(page.locator(part))
