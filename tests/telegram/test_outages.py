"""Telegram goes away, and comes back."""

import asyncio
from contextlib import suppress

import pytest

from tests.examples.chat_databases import sql
from tests.telegram.conftest import sending
from tests.telegram.fake_api import ALL, HTML_502, RefusedError, require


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


MUTED = RefusedError("Bad Request: not enough rights to send text messages to the chat")
DAY = 24 * 3600


def test_a_message_that_is_refused_is_dropped_and_blocks_nothing(tg, caplog):
    tg.start(1, 2)
    tg.api.failures["sendMessage"] = [RefusedError("Bad Request: text must be encoded in UTF-8")]
    tg.wait(120)
    assert ("is dropped" in caplog.text, sql(tg.database, "SELECT * FROM outbox")) == (True, [])
    tg.wait(120)
    assert "Боря: время вышло" in tg.text


def test_a_muted_bot_keeps_the_news_and_only_the_newest_table(tg):
    tg.start(1, 2)
    for method in ("sendMessage", "sendPhoto"):
        tg.api.failures[method] = [MUTED] * 99
    tg.wait(120)
    for _ in range(30):
        tg.say(1, "/table")
    tg.api.failures.clear()
    before = len(tg.messages)
    tg.wait(600)
    news, picture, buttons = tg.messages[before:]
    assert ("Аня: время вышло" in news["text"], "photo" in picture) == (True, True)
    assert tg.press(2, "roll 1", buttons) == ""


def test_a_chat_that_has_removed_the_bot_and_an_idle_lobby_expire_after_30_days(tg):
    tg.say(1, "/lang en")
    tg.start(1, 2)
    tg.chat = -200
    tg.say(3, "/join")
    tg.api.failures["sendMessage"] = [RefusedError("Forbidden: bot was kicked", 403)] * 99
    tg.wait(120)

    def stored():
        tables = ("games", "outbox", "languages", "waiting")
        return [len(sql(tg.database, f"SELECT * FROM {table}")) for table in tables]

    for _ in range(29):
        tg.restart()
        tg.wait(DAY)
    assert stored() == [1, 1, 1, 1]
    tg.wait(DAY)
    assert stored() == [0, 0, 0, 0]


def test_the_review_is_queued_before_the_result_is_sent(tg, monkeypatch):
    async def killed(*_):
        raise SystemError

    tg.start(1, 2)
    tg.wait(120)
    with monkeypatch.context() as patch:
        patch.setattr(sending.Sender, "reply", killed)
        with pytest.raises(SystemError):
            tg.say(1, "/leave 1")
    tg.restart()
    tg.wait(1)
    assert tg.text.startswith("Побеждает Боря")


@pytest.mark.parametrize("ways", [["from"], ["error"], ["to", "from"], ["error", "from", "to"]])
def test_a_move_to_a_supergroup_is_followed_once_however_it_is_told(tg, ways):
    tg.start(1, 2)
    for way in ways:
        tg.chat = -1001 if way == "from" else -100
        if way == "error":
            moved = RefusedError("Bad Request: group chat was upgraded", migrate_to_chat_id=-1001)
            tg.api.failures["sendMessage"] = [moved]
            tg.wait(120)
        else:
            tg.say(1, None, **{f"migrate_{way}_chat_id": -100 if way == "from" else -1001})
    tg.chat = -1001
    assert sum("photo" in message for message in tg.messages) == 1
    assert tg.press(tg.game.state.active + 1, "roll 1") == ""


def test_a_hint_is_answered_while_the_chat_waits_out_flood_control(tg, monkeypatch):
    tg.start(1, 2)
    tg.press(1, "roll 1")
    paused, over = asyncio.Event(), asyncio.Event()

    async def pause(seconds):
        paused.set()
        await over.wait()
        tg.api.now += seconds

    async def scene():
        talk = asyncio.create_task(tg.saying(2, "/cards"))
        await paused.wait()
        hint = await asyncio.wait_for(tg.pressing(1, "/hint"), 30)
        over.set()
        await talk
        return hint

    monkeypatch.setattr(sending, "sleep", pause)
    tg.api.failures["sendMessage"] = [RefusedError("Too Many Requests", 429, retry_after=40)]
    assert "шанс на победу" in tg.run(scene())


@pytest.mark.parametrize(
    "words",
    [
        "have no write access to the chat",
        "CHANNEL_PRIVATE",
        "CHAT_ADMIN_REQUIRED",
        "USER_BANNED_IN_CHANNEL",
        "FROZEN_METHOD_INVALID",
        "words that nobody has seen yet",
    ],
)
def test_after_an_unknown_400_the_messages_and_the_clocks_wait(tg, words):
    tg.start(1, 2)
    tg.api.failures["sendMessage"] = [RefusedError(f"Bad Request: {words}")] * 99
    for _ in range(10):
        tg.wait(120)
    assert (tg.say(2, "/help"), tg.game.turns) == ("", 1)
    tg.api.failures.clear()
    tg.api.refusals.clear()
    tg.wait(3600)
    assert "Аня: время вышло (1 из 3)" in tg.text
    assert_has_the_full_time(tg)


@pytest.mark.parametrize(
    "words", ["message is too long", "can't parse entities: unclosed tag", "BUTTON_DATA_INVALID"]
)
def test_an_error_that_is_known_to_be_about_the_message_drops_it_at_once(tg, words):
    tg.start(1, 2)
    tg.api.failures["sendMessage"] = [RefusedError(f"Bad Request: {words}")]
    tg.wait(120)
    tg.api.refusals.clear()
    assert sql(tg.database, "SELECT * FROM outbox") == []


@pytest.mark.parametrize("command", ["/help", "/table"])
def test_a_message_is_dropped_if_the_chat_takes_a_later_one_and_still_refuses_it(tg, command):
    def content(form):
        require("Аня: время вышло" not in form["text"], "SOMETHING_NEW")
        return real(form)

    tg.start(1, 2)
    real, tg.api._content = tg.api._content, content
    for _ in range(3):
        tg.wait(120)
    assert (tg.game.turns, len(sql(tg.database, "SELECT * FROM outbox"))) == (1, 1)
    assert tg.say(2, command)
    assert sql(tg.database, "SELECT * FROM outbox") == []
    assert ("Боря" in tg.text and bool(tg.buttons())) == (command == "/table")
    tg.wait(120)
    assert "Боря: время вышло" in tg.text


def test_a_message_is_kept_if_the_chat_opens_just_before_the_later_one(tg):
    tg.start(1, 2)
    tg.api.failures["sendMessage"] = [MUTED] * 2
    tg.wait(120)
    assert "Аня: время вышло" in tg.say(2, "/help")
    assert tg.press(2, "roll 1") == ""
