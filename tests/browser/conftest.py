import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

import machikoro as mk
from tests.browser.tables import NAMES
from tests.examples.loading import load, table_server

expect.set_options(timeout=20_000)  # A busy machine is not a failure.


@pytest.fixture(scope="session")
def chromium():
    """The system's Chromium or, failing that, Playwright's own."""
    found = filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"]))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=next(found, None), args=["--disable-background-networking"]
        )
        yield browser
        browser.close()


@pytest.fixture(scope="module")
def screen():
    """The kind of screen. A module of tests may put another in its place."""
    return {"viewport": {"width": 1280, "height": 800}}


@pytest.fixture(scope="module")
def tab(chromium, screen):
    """One tab for a whole module, as a new one takes longer than most tests."""
    with chromium.new_context(**screen, reduced_motion="reduce") as context:
        yield context.new_page()


@pytest.fixture
def page(tab, screen):
    """A blank page. An error in a script, or a breach of its security policy, fails the test."""
    errors = []
    listeners = {
        "pageerror": lambda error: errors.append(error),
        "console": lambda line: "Security Policy" in line.text and errors.append(line.text),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)
    yield tab
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    tab.evaluate("() => { try { localStorage.clear() } catch {} }")
    tab.goto("about:blank")
    tab.unroute_all()
    tab.set_viewport_size(screen["viewport"])
    assert errors == []


@pytest.fixture
def serve():
    """Start a server whose games start from the beginning, or from a state."""

    def serve(state=None, seed=7):
        def new_game(players):
            return mk.Game.from_state(state or mk.new_game(players), seed)

        return servers.enter_context(table_server(new_game))

    with ExitStack() as servers:
        yield serve


@pytest.fixture
def sit(page, serve):
    """Open a game of five, or from a state, and return its table. `bots` maps seats to bots."""

    def sit(state=None, bots=None, prepare=lambda table: None, seed=7, names=NAMES):
        server, seat = serve(state, seed), load("browser_table/seating.py").Seat
        names = names[: state and state.players]
        table = server.hall.open([seat(name, (bots or {}).get(n)) for n, name in enumerate(names)])
        prepare(table)
        page.goto(f"{server.url}#{table.id}")
        expect(page.locator("#game")).to_be_visible()
        return table

    return sit
