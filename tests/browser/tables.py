"""Positions for the browser table, and ways to act on its page."""

from contextlib import contextmanager

import machikoro as mk

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
SIDEWAYS = {"width": 740, "height": 360}
NAMES = ["Аня", "Боря", "Вера", "Константин", "Даша"]
CITY = ["wheat_field", "ranch", "bakery", "cafe", "forest", "flower_shop", "mine", "apple_orchard"]


def five(*extra, coins=(14, 3, 0, 22, 7)):
    """Return five equal cities, with some more cards in the first."""
    return mk.position(coins, [[*CITY, *extra], *[CITY] * 4])


def after(state, *actions):
    for action in actions:
        state = mk.apply(state, action).state
    return state


def pass_turns(table, turns):
    for action in ["roll 1", "end"] * turns:
        table.play(action, table.now.state.active, table.now.step)


def control(page, action):
    return page.locator(f'[data-action="{action}"]')


def pause(page):
    """Wait as a person does before pressing the same key or spot again, for something else."""
    page.wait_for_timeout(550)


@contextmanager
def moving(page):
    """Wait until what is done inside has moved the game on the page."""
    step = page.get_attribute("#game", "data-step")
    yield
    page.wait_for_selector(f'#game:not([data-step="{step}"])')
