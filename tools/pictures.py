"""Draw the manual's pictures again: ``nox -s pictures``."""

import io
import shutil
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

import machikoro as mk
from machikoro import analysis, arena, display
from tests.browser.tables import PHONE, after, five
from tests.examples.loading import load, table_server

FOLDER = Path(__file__).parents[1] / "docs" / "pictures"
NAMES = ["Ann", "Bob", "Cleo", "Dan", "Eve"]
GAME = arena.play_game(["greedy", "expert", "greedy"], seed=5)


def draw_svgs():
    cities = [
        ["wheat_field", "ranch", "ranch", "bakery", "cheese_factory", "train_station"],
        ["wheat_field", "bakery", "cafe", "stadium", "harbor"],
    ]
    offered = "sushi_bar ranch flower_garden forest tv_station flower_shop mine family_restaurant"
    market = dict.fromkeys([*offered.split(), "farmers_market", "tuna_boat"], 1) | {"ranch": 2}
    state = mk.resolve_roll(mk.position([1, 4], cities, "harbor", market=market), [3, 4]).state
    for name, thing in (("table", state), ("review", analysis.review(GAME))):
        (FOLDER / f"{name}.svg").write_text(display.svg(thing, names=NAMES) + "\n", "utf-8")


def screenshot(page, state=None, turns=None, tap=None):
    """Show a state, or `GAME` at the first purchase after some turns, or at its end."""
    start = state or GAME.start
    with table_server(lambda _: mk.Game.from_state(start, GAME.seed)) as server:
        seat = load("browser_table/seating.py").Seat
        table = server.hall.open([seat(name, None) for name in NAMES[: start.players]])
        ended = 0
        for action in () if state else GAME.history:
            if ended == turns and table.now.state.phase == "build":
                break
            if not isinstance(action, mk.Dice):
                table.play(str(action), table.now.state.active, table.now.step)
                ended += action == mk.End()
        page.goto(f"{server.url}#{table.id}", wait_until="networkidle")
        if tap:
            page.tap(tap)
        page.wait_for_timeout(1500)
        return Image.open(io.BytesIO(page.screenshot())).convert("RGB")


def draw_screenshots(browser):
    def new_page(**screen):
        context = browser.new_context(**screen, reduced_motion="reduce")
        context.add_init_script("localStorage.setItem('lang', 'en')")
        return context.new_page()

    desktop, phone = new_page(viewport={"width": 1720, "height": 1010}), new_page(**PHONE)
    screenshot(desktop, turns=30).quantize().save(FOLDER / "browser_table.png", optimize=True)
    trade = after(five("business_center"), "roll 1", "dice 6", "offer ranch")
    screens = [
        screenshot(phone, turns=15),
        screenshot(phone, turns=15, tap="[data-tab=cities]"),
        screenshot(phone, trade, tap='[data-action="swap 2 mine"]'),
        screenshot(phone),
    ]
    step = screens[0].width + 16
    sheet = Image.new("RGB", (step * len(screens) - 16, screens[0].height), "white")
    for place, screen in enumerate(screens):
        sheet.paste(screen, (place * step, 0))
    sheet.quantize().save(FOLDER / "browser_table_phone.png", optimize=True)


if __name__ == "__main__":
    draw_svgs()
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-background-networking"]
        )
        draw_screenshots(chromium)
