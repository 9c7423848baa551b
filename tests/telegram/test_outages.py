"""Telegram goes away, and comes back."""

from contextlib import suppress

import pytest

from tests.telegram.conftest import sending
from tests.telegram.fake_api import ALL, HTML_502, RefusedError


def outage(tg, *methods, minutes=10):
    tg.api.down = set(methods)
    for _ in range(minutes):
        poll(tg)
        tg.wait(60)
    tg.api.down = set()
    poll(tg)
    tg.wait(1)


def poll(tg):
    with suppress(*sending.FAILURES):
        tg.run(tg.bot.get_updates(timeout=0))


def assert_has_the_full_time(tg):
    turns = tg.game.turns
    tg.wait(119)
    assert tg.game.turns == turns
    tg.wait(1)
    assert "время вышло (1 из 3)" in tg.text


@pytest.mark.parametrize("minutes", [1, 10])
@pytest.mark.parametrize("method", [ALL, "getUpdates"])
def test_no_clock_runs_while_an_answer_could_not_arrive(tg, method, minutes):
    tg.start(1, 2)
    outage(tg, method, minutes=minutes)
    assert tg.game.history == ()
    assert_has_the_full_time(tg)


def test_a_poll_that_hangs_is_an_outage_too(tg):
    tg.start(1, 2)
    tg.api.down = {ALL}
    tg.wait(600)
    tg.api.down = set()
    tg.wait(1)
    assert_has_the_full_time(tg)


@pytest.mark.parametrize("down", [{ALL}, {"sendMessage", "editMessageText"}])
def test_a_move_is_shown_once_after_an_outage_and_the_clock_waits_for_that(tg, down):
    tg.start(1, 2)
    tg.api.down = down
    tg.press(1, "roll 1")
    history = tg.game.history
    tg.restart()
    outage(tg, *down)
    assert tg.game.history == history
    assert sum("Аня выбрасывает" in message.get("text", "") for message in tg.messages) == 1
    assert tg.buttons()
    assert_has_the_full_time(tg)


def test_a_game_that_starts_in_an_outage_gets_one_picture_and_its_buttons(tg):
    for user in (1, 2):
        tg.say(user, "/join")
    tg.api.down = {"sendMessage"}
    tg.say(1, "/play")
    outage(tg, "sendMessage")
    assert len(tg.api.photos) == 1
    assert tg.press(1, "roll 1") == ""


def test_the_result_of_a_game_is_kept_until_it_is_delivered(tg):
    tg.start(1, 2)
    tg.wait(120)
    tg.api.down = {ALL}
    assert tg.say(1, "/leave 1") == ""
    tg.restart()
    outage(tg, ALL)
    ending, chart, review = tg.messages[-3:]
    assert ("Итоги:\n1. Боря" in ending["text"], "photo" in chart) == (True, True)
    assert review["text"].startswith("Побеждает Боря")
    tg.wait(600)
    assert tg.messages[-1] is review


@pytest.mark.parametrize(
    "method", ["sendMessage", "sendPhoto", "editMessageText", "answerCallbackQuery"]
)
def test_an_error_page_is_a_passing_failure(tg, method):
    for user in (1, 2):
        tg.say(user, "/join")
    tg.api.failures[method] = [HTML_502] * 2
    tg.say(1, "/play")
    tg.press(1, "roll 1")
    assert ("Аня выбрасывает" in tg.text, len(tg.api.photos)) == (True, 1)


def test_a_chat_that_refuses_the_bot_is_tried_less_and_less_and_keeps_its_game(tg):
    tg.start(1, 2)
    refusals = tg.api.failures["sendMessage"] = [RefusedError("Forbidden: kicked", 403)] * 99
    for _ in range(60):
        tg.wait(60)
    assert 99 - len(refusals) < 8
    refusals.clear()
    assert tg.say(2, "/hint").startswith("Аня: время вышло (1 из 3)")
    assert tg.game.turns == 1
