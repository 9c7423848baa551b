import pytest
from playwright.sync_api import expect

import machikoro as mk
from machikoro import analysis, bots, display
from tests.browser.tables import NAMES, after, control, five, moving, pass_turns, pause

RULES = mk.load_rules("online")
WANTED = [
    *sorted(RULES.landmarks, key=lambda card: -RULES.find(card).cost),
    "convenience_store",
    "bakery",
    "ranch",
]


@pytest.fixture
def visit(page, serve):
    """Open the setup page. The arguments are those of `serve`."""
    return lambda *args, **kwargs: page.goto(serve(*args, **kwargs).url)


def start(page, names=("Аня", "Боря")):
    for seat, name in enumerate(names):
        if seat >= 2:
            page.click("#add-seat")
        page.locator("#seats input").nth(seat).fill(name)
        page.locator("#seats select").nth(seat).select_option("")
    page.click("#start")
    expect(page.locator("#game")).to_be_visible()


def play(page, action, within="#game"):
    with moving(page):
        page.locator(f'{within} [data-action="{action}"]').click()


def coins(page):
    return tuple(map(int, page.locator(".city .coin").all_inner_texts()))


def choose(game):
    legal = [str(action) for action in game.legal_actions]
    wanted = [*(f"build {card}" for card in WANTED), "end"]
    return next((action for action in wanted if action in legal), legal[0])


def test_a_whole_game_is_won_by_clicking(page, visit):
    twin = mk.Game(2, seed=20)  # A short game: under a hundred clicks.
    visit(seed=twin.seed)
    start(page)
    while not twin.state.is_over:
        action = choose(twin)
        page.click(f'#game[data-step="{twin.step}"] [data-action="{action}"]')
        twin.play(action)
    expect(page.locator("#winner")).to_contain_text(
        f"Побеждает {['Аня', 'Боря'][twin.state.winner]}"
    )
    assert coins(page) == twin.state.coins
    expect(page.locator(".city[aria-current] .unbuilt")).to_have_count(0)
    expect(page.locator("#review img")).to_have_js_property("complete", True)
    assert page.locator("#review img").evaluate("chart => chart.naturalWidth") > 0
    page.get_by_text("Сыграть ещё").click()
    expect(page.locator("#setup")).to_be_visible()


def test_the_game_and_the_language_survive_a_reload(page, visit):
    visit()
    start(page)
    play(page, "roll 1")
    expect(page.locator("#finish")).to_have_text("Закончить ход")
    expect(page.locator("#log")).to_contain_text("Банк → Аня: 1 монета («Пекарня»)")
    page.click("#language")
    expect(page.locator("#finish")).to_have_text("End turn")
    page.reload()
    expect(page.locator("#log")).to_contain_text("Аня gets 1 coin from the bank (Bakery)")
    expect(page.locator("html")).to_have_attribute("lang", "en")
    assert coins(page) == (3, 2)
    play(page, "end")


def test_a_lost_game_leads_back_to_the_setup(page, visit):
    visit()
    page.goto(f"{page.url}#lost")
    expect(page.locator("#notice")).to_contain_text("Этой игры больше нет")
    expect(page.locator("#setup")).to_be_visible()


def test_names_stay_text(page, visit):
    names = ["<script>x=1</script>", "<img src=x onerror=x=1>"]
    visit(mk.resolve_roll(mk.position([0, 5], [["tv_station"], []]), [6]).state)
    start(page, names)
    expect(page.locator(".city h2")).to_have_text(names)
    expect(page.locator("#prompt")).to_contain_text(names[0])
    expect(page.locator("#choices")).to_contain_text(names[1])
    play(page, "take 1")
    expect(page.locator("#log")).to_contain_text(f"{names[1]} → {names[0]}: 5 монет")
    page.click("#resign")
    page.get_by_role("button", name=f"Сдаётся {names[0]}").click()
    expect(page.locator("#winner li")).to_have_text(
        [f"1. {names[1]}★ 1/70", f"2. {names[0]}вне игры"]
    )
    expect(page.locator("#review ul")).to_contain_text(names[1])
    expect(page.locator("body script, img[onerror]")).to_have_count(0)


def test_an_unaffordable_card_is_gray_and_says_why(page, visit):
    visit()
    start(page)
    play(page, "roll 1")
    mine = page.locator("#market .grayed[data-card=mine]")
    expect(mine).to_contain_text("нужно ещё 3")
    mine.click(force=True)
    expect(page.locator("#notice")).to_have_text("«Шахта»: цена — 6 монет, а в наличии 3 монеты")
    expect(page.locator("#market [data-card=forest]:not(.grayed)")).to_be_enabled()


@pytest.mark.parametrize(
    ("action", "said"),
    [("keep", "Яблоневый сад"), ("reroll 2", "выбрасывает"), ("add 2", "итого 12")],
)
def test_a_roll_is_kept_rerolled_or_raised(page, visit, action, said):
    state = mk.position([0, 0], [["harbor", "train_station", "radio_tower", "apple_orchard"], []])
    visit(mk.apply(mk.apply(state, "roll 2").state, mk.Dice((4, 6))).state)
    start(page)
    play(page, action, within="#choices")
    expect(page.locator("#log")).to_contain_text(said)


def test_a_trade_is_made_with_the_cards_themselves(page, visit):
    state = mk.position([1, 1], [["business_center", "ranch"], ["mine"]])
    visit(mk.resolve_roll(state, [6]).state)
    start(page)
    expect(page.locator("#choices button")).to_have_text(["Пропустить"])
    play(page, "offer ranch", within="#cities")
    pause(page)  # The Mine has taken the place of the Ranch.
    page.click('#cities [data-action="swap 1 mine"]')
    play(page, "swap 1 mine", within="#choices")
    expect(page.locator(".city.seat-0 [data-card=mine]")).to_be_visible()


def test_a_double_click_plays_once_and_a_stale_tab_catches_up(page, visit):
    visit()
    start(page)
    other = page.context.new_page()
    other.goto(page.url)
    expect(other.locator("#game")).to_be_visible()
    page.dblclick('[data-action="roll 1"]', delay=50)
    expect(page.locator("#log .rolled")).to_have_count(1)
    expect(page.locator("#notice")).to_be_empty()
    other.click('[data-action="roll 1"]')
    expect(other.locator("#notice")).to_have_text("Ход не сделан. Игра уже ушла вперёд")
    expect(other.locator("#log .rolled")).to_have_count(1)
    other.close()


def test_the_default_opponent_is_a_bot_that_plays_by_itself(page, visit):
    visit()
    opponent = page.locator("#seats select").last
    expect(opponent).to_have_value("greedy")
    expect(opponent.locator("option")).to_have_count(1 + len(bots.available()))
    expect(opponent.locator("[value=expert]")).to_have_text("Сильный бот")
    page.click("#start")
    page.check("#fast")
    play(page, "roll 1")
    play(page, "end")
    expect(page.locator("#log .turn_started")).to_have_text(["Ходит Игрок 2", "Ходит Игрок 1"])


def test_a_new_game_after_a_reload_offers_the_same_seats(page, sit):
    sit(mk.new_game(3), bots={2: "expert"})
    page.reload()
    page.click("#new-game")
    page.locator("dialog").get_by_text("Новая игра").click()
    expect(page.locator("#setup")).to_be_visible()
    page.reload()
    expect(page.locator("#seats select").last).to_have_value("expert")
    assert [field.input_value() for field in page.locator("#seats input").all()] == NAMES[:3]


def test_the_controls_stay_in_reach_at_a_crowded_table(page, visit):
    city = [card for card in RULES.establishments if card != "tv_station"]
    state = mk.resolve_roll(mk.position([100] * 5, [city] * 5), [6]).state
    visit(mk.apply(state, "offer mine").state)
    start(page, ["Ш" * 24] * 5)
    for width, height in [(1920, 1080), (1280, 640), (800, 600), (360, 640)]:
        page.set_viewport_size({"width": width, "height": height})
        for action in ("roll 1", "roll 2", "end"):
            expect(page.locator(f'[data-action="{action}"]')).to_be_in_viewport(ratio=0.99)
        overflowing = page.locator(
            "html, header, #room, #table, .city, .card, .reason, footer"
        ).evaluate_all(
            "nodes => nodes.filter(n => n.scrollWidth > n.clientWidth).map(n => n.outerHTML)"
        )
        assert overflowing == []


def test_the_landmarks_are_in_view_in_a_low_window(page, sit):
    page.set_viewport_size({"width": 1366, "height": 640})
    sit(after(mk.position([9] * 5, [list(RULES.establishments)] * 5), "roll 1", "dice 1"))
    for card in RULES.landmarks:
        expect(control(page, f"build {card}")).to_be_in_viewport(ratio=1)
    play(page, "build tuna_boat")  # The last card scrolls out from under them.

    sit(after(five(), "roll 1", "dice 1"))
    assert page.locator("#table").evaluate("table => table.scrollHeight <= table.clientHeight")


def test_a_raised_roll_shows_what_was_added(page, sit):
    sit(five("harbor", "train_station"), seed=19)
    play(page, "roll 2")  # 5 and 5.
    play(page, "add 2")
    expect(page.locator("#thrown > :not(.die)")).to_have_text(["+2", "12"])
    play(page, "end")
    expect(page.locator("#thrown > :not(.die)")).to_have_text(["+2", "12"])


def test_the_log_strikes_out_the_roll_that_a_reroll_voids(page, sit):
    sit(five("radio_tower"))
    play(page, "roll 1")
    play(page, "reroll 1")
    expect(page.locator("#log li").nth(1)).to_have_text("Переброс: первый бросок не считается")
    expect(page.locator("#log .rolled").first).to_have_css("text-decoration-line", "line-through")
    expect(page.locator("#log .rolled").last).to_have_css("text-decoration-line", "none")


def test_the_log_keeps_every_line_and_the_readers_place(page, sit):
    table = sit(prepare=lambda table: pass_turns(table, 100))
    log, lines = page.locator("#log"), page.locator("#log li")
    expect(lines.last).to_be_in_viewport()
    log.evaluate("log => log.scrollTop = 300")
    play(page, "roll 1")
    assert log.evaluate("log => log.scrollTop") == 300
    whole = display.describe(table.now.log, lang="ru", names=NAMES).splitlines()
    assert len(whole) > 250
    assert lines.all_inner_texts() == whole

    page.click("#to-latest")
    play(page, "end")
    expect(lines.last).to_be_in_viewport()
    expect(page.locator("#to-latest")).to_be_hidden()


def test_the_log_follows_the_game_while_choices_come_and_go(page, sit):
    def shake(table):
        for action in ["roll 1", "keep", "end"] * 20:
            table.play(action, table.now.state.active, table.now.step)

    sit(mk.position([0, 0], [["radio_tower"]] * 2), prepare=shake)
    for action in ("roll 1", "reroll 1", "end", "roll 1", "keep"):
        play(page, action)
        expect(page.locator("#log li").last).to_be_in_viewport(ratio=0.9)
        expect(page.locator("#to-latest")).to_be_hidden()


def test_the_log_numbers_its_turns_as_the_review_does(page, sit):
    def play_with_a_resignation(table):
        pass_turns(table, 2)
        table.resign(2, table.now.step)
        pass_turns(table, 1)
        table.play("roll 1", 4, table.now.step)
        table.play("end", 4, table.now.step)

    table = sit(five(coins=[30] * 5), prepare=play_with_a_resignation)
    (mistake,) = analysis.review(table._game).mistakes[4]
    numbered = page.locator(f'#log [data-turn="Ход {mistake.turn}. "]')
    expect(numbered).to_have_text("Ходит Даша")
    expect(page.locator("#log li").first).to_have_attribute("data-turn", "Ход 1. ")


def test_the_bar_tells_of_the_roll_alone_and_of_all_of_it(page, sit):
    def roll(*actions, leaving=None):
        def prepare(table):
            table.play("roll 2", 0, table.now.step)
            assert table.now.state.dice == (3, 3)
            if leaving:
                table.resign(leaving, table.now.step)
            for action in actions:
                table.play(action, 0, table.now.step)

        return prepare

    seed = next(n for n in range(999) if _first_dice(n) == (3, 3))
    city = ["train_station", "ranch"]
    for extra, prepare, receipt in [
        (["tv_station"], roll("take 1", leaving=2), ["Телецентр+5"]),
        (["airport"], roll("end"), ["Выплат нет"]),
        (["amusement_park"], roll("end"), ["Выплат нет", "Дополнительный ход"]),
        (["business_center"], roll("offer ranch", "swap 1 mine", "end"), ["Ферма", "Шахта"]),
    ]:
        sit(mk.position([9] * 3, [[*city, *extra], ["mine"], []]), prepare=prepare, seed=seed)
        expect(page.locator("#receipt li")).to_have_count(len(receipt))
        expect(page.locator("#receipt li")).to_contain_text(receipt)


def _first_dice(seed):
    return (
        mk.Game.from_state(mk.position([0, 0], [["train_station"], []]), seed)
        .play("roll 2")[0]
        .dice
    )


@pytest.mark.parametrize("has_arrived", [False, True])
def test_a_move_that_got_no_answer_is_sent_again_and_played_once(page, sit, has_arrived):
    def lose(route):
        if has_arrived:
            route.fetch()
        route.abort()

    table = sit()
    page.route("**/play?*", lose, times=1)
    play(page, "roll 1")
    assert [type(event) for event in table.now.log].count(mk.Rolled) == 1
    assert page.text_content("#notice") == ""


def test_a_resent_purchase_that_another_tab_has_overtaken_is_said_to_be_not_made(page, sit):
    def end_the_turn_elsewhere(route):
        table.play("end", 0, table.now.step)
        route.abort()

    table = sit()
    play(page, "roll 1")
    page.route("**/play?*", end_the_turn_elsewhere, times=1)
    play(page, "build ranch")
    expect(page.locator("#notice")).to_contain_text("Ход не сделан")


def test_a_start_a_hint_a_resignation_and_the_chart_are_asked_for_again(page, visit):
    visit()
    for address in ("api/games", "hint", "resign", "review.svg"):
        page.route(f"**/{address}?*", lambda route: route.abort(), times=1)
    start(page)
    play(page, "roll 1")
    page.click("#hint")
    expect(page.locator("#advice")).to_contain_text("шанс на победу")
    page.click("#resign")
    page.get_by_text("Сдаётся Боря").click()
    expect(page.locator("#review img")).not_to_have_js_property("naturalWidth", 0)


def test_a_failed_request_is_tried_again_and_the_page_keeps_to_one_language(page, sit):
    sit(mk.new_game(2), bots={1: "greedy"})
    page.route("**/api/**/bot?*", lambda route: route.abort(), times=1)
    page.check("#fast")
    play(page, "roll 1")
    play(page, "end")
    expect(page.locator("#notice")).to_contain_text("Сервер не отвечает")
    expect(page.locator("#prompt")).to_contain_text("Аня")
    expect(page.locator("#notice")).to_be_empty()

    page.route("**/api/**", lambda route: route.abort())
    page.click("#language")
    expect(page.locator("#notice")).to_contain_text("Сервер не отвечает")
    texts = page.locator("#new-game, #finish")
    expect(texts).to_have_text(["Новая игра", "Закончить ход"])
    page.unroute("**/api/**")
    expect(texts).to_have_text(["New game", "End turn"])


def test_house_rules_are_played_without_a_hint_or_a_review(page, sit):
    truck = {"name": "Фудтрак", "color": "blue", "rolls": [3], "cost": 1, "icon": "cup"}
    truck["effect"] = {"kind": "income", "amount": 1}
    sit(mk.new_game(2, mk.load_rules("online", cards={"truck": truck})), bots={1: "expert"})
    page.check("#fast")
    play(page, "roll 1")
    page.click("#hint")
    expect(page.locator("#notice")).to_have_text("Для этих правил подсказок нет.")
    play(page, "build truck")
    expect(page.locator("#log")).to_contain_text("Аня строит «Фудтрак»")
    play(page, "end")
    expect(page.locator("#log .turn_started")).to_have_text(["Ходит Боря", "Ходит Аня"])
    page.click("#resign")
    page.get_by_text("Сдаётся Аня").click()
    expect(page.locator("#review")).to_have_text("Для этих правил разбора нет.")
