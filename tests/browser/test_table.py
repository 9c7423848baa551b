from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

import machikoro as mk
from machikoro import bots
from tests.examples.loading import table_server

RULES = mk.load_rules("online")
WANTED = [
    *sorted(RULES.landmarks, key=lambda card: -RULES.find(card).cost),
    "convenience_store",
    "bakery",
    "ranch",
]


@pytest.fixture
def visit(page):
    """Open the setup page of a server whose games start from the beginning, or from a state."""

    def visit(state=None, seed=7):
        def new_game(players):
            return mk.Game.from_state(state or mk.new_game(players), seed)

        page.goto(servers.enter_context(table_server(new_game)).url)

    with ExitStack() as servers:
        yield visit


def start(page, names=("Аня", "Боря")):
    for seat, name in enumerate(names):
        if seat >= 2:
            page.click("#add-seat")
        page.locator("#seats input").nth(seat).fill(name)
        page.locator("#seats select").nth(seat).select_option("")
    page.click("#start")
    expect(page.locator("#game")).to_be_visible()


def play(page, action, within="#game"):
    step = page.get_attribute("#game", "data-step")
    page.locator(f'{within} [data-action="{action}"]').click()
    page.wait_for_selector(f'#game:not([data-step="{step}"])')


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


def test_a_trade_is_made_with_buttons_or_with_the_cards_themselves(page, visit):
    state = mk.position([1, 1], [["business_center", "ranch"], ["mine"]])
    visit(mk.resolve_roll(state, [6]).state)
    start(page)
    expect(page.locator("#choices button")).to_have_text(["Предложить: Ферма", "Пропустить"])
    play(page, "offer ranch", within="#choices")
    play(page, "swap 1 mine", within="#cities")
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
    expect(other.locator("#notice")).to_have_text("Игра уже ушла вперёд")
    expect(other.locator("#log .rolled")).to_have_count(1)


def test_the_default_opponent_is_a_bot_that_plays_by_itself(page, visit):
    visit()
    opponent = page.locator("#seats select").last
    expect(opponent).to_have_value("greedy")
    expect(opponent.locator("option")).to_have_count(1 + len(bots.available()))
    page.click("#start")
    page.check("#fast")
    play(page, "roll 1")
    play(page, "end")
    expect(page.locator("#log .turn_started")).to_have_text(["Ходит Игрок 2", "Ходит Игрок 1"])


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
