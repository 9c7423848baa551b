"""People in a chat with the real dispatcher, which talks to the fake Bot API over HTTP."""

import asyncio
import copy
import random

import pytest
from aiogram import Bot
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import TelegramAPIServer

import machikoro as mk
from tests.examples.chat_databases import sql
from tests.examples.loading import load
from tests.telegram.fake_api import ME, TOKEN, FakeApi

load("telegram_bot")
load("chat_bot.py")

from telegram_bot import _delivery as delivery, handlers, host, pictures, sending  # noqa: E402, F401

NAMES = {1: "Аня", 2: "Боря", 3: "Вера", 4: "Глеб", 5: "Даша", 6: "Егор"}
SEED = 918273645546372819
BLANK_PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1"


class InOrder(random.Random):
    def sample(self, population, k):
        return population


class Telegram:
    """The fake service and a bot on it. Each call returns when the bot has done all its work."""

    def __init__(self, run, api, database):
        self.run, self.api, self.database = run, api, database
        self.chat, self.topic, self.names = -100, None, dict(NAMES)
        self.position, self.rng, self.now, self.bot = None, InOrder(), 0, None
        self.restart()

    def restart(self):
        if self.bot:
            self.run(self.bot.session.close())
        self.bot = Bot(TOKEN, AiohttpSession(api=TelegramAPIServer.from_base(self.api.url)))
        self.host = host.Host(
            self.database, "ru", lambda: self.now, self.new_game, username="KoroBot", rng=self.rng
        )
        self.adapter = handlers.Adapter(self.bot, self.host, ME["username"])

    def new_game(self, players):
        return mk.Game.from_state(self.position or mk.new_game(players), seed=SEED)

    @property
    def game(self):
        chat = f"{self.chat}/{self.topic}" if self.topic else str(self.chat)
        rows = sql(self.database, "SELECT save FROM games WHERE chat = ?", chat)
        return mk.loads(rows[0][0]) if rows else None

    @property
    def messages(self):
        return self.api.messages[self.chat]

    @property
    def text(self):
        return self.messages[-1]["text"]

    def buttons(self, message=None):
        rows = (message or self.messages[-1]).get("reply_markup", {}).get("inline_keyboard", [])
        return [key["callback_data"] for row in rows for key in row]

    def user(self, user):
        return {"id": user, "is_bot": False, "first_name": self.names[user]}

    async def feed(self, **update):
        update["update_id"] = next(self.api.ids)
        if self.api.delivers(update):
            await self.adapter.dispatcher.feed_raw_update(self.bot, copy.deepcopy(update))

    def saying(self, user, text, **fields):
        message = self.api.message(self.chat, self.user(user), self.topic, text=text, **fields)
        return self.feed(message=message)

    def say(self, user, text, **fields):
        """Return the text of what the bot sends in answer."""
        before = len(self.messages)
        self.run(self.saying(user, text, **fields))
        return "\n".join(message.get("text", "[photo]") for message in self.messages[before:])

    async def pressing(self, user, action, message=None):
        for each in [message] if message else self.messages[::-1]:
            if found := [data for data in self.buttons(each) if data.split(":", 1)[-1] == action]:
                press = {"id": str(next(self.api.ids)), "chat_instance": "1", "message": each}
                await self.feed(callback_query={**press, "from": self.user(user), "data": found[0]})
                return self.api.answers.get(press["id"])
        raise AssertionError(f"no button for {action}")

    def press(self, user, action, message=None):
        """Return what only the presser is shown."""
        return self.run(self.pressing(user, action, message))

    def start(self, *users, bots=()):
        for user in users:
            self.say(user, "/join")
        for kind in bots:
            self.say(users[0], f"/bot {kind}")
        return self.say(users[0], "/play")

    def wait(self, seconds):
        self.now += seconds
        self.api.now += seconds
        self.run(self.adapter.tick())
        self.run(self.adapter.finish())


@pytest.fixture
def run():
    with asyncio.Runner() as runner:
        yield runner.run


@pytest.fixture
def api(run):
    serving = FakeApi().serving()
    yield run(serving.__aenter__())
    run(serving.__aexit__(None, None, None))


@pytest.fixture
def drawn(request, monkeypatch):
    """The SVGs that were drawn. For speed, only a test that asks for `resvg` gets real PNGs."""
    svgs, real = [], pictures.png

    async def png(svg):
        svgs.append(svg)
        return await real(svg) if "resvg" in request.fixturenames else BLANK_PNG

    monkeypatch.setattr(pictures, "png", png)
    return svgs


@pytest.fixture
def resvg():
    """See `drawn`."""


@pytest.fixture
def tg(run, api, drawn, tmp_path, monkeypatch, caplog):
    async def sleep(seconds):
        api.now += seconds

    monkeypatch.setattr(sending, "sleep", sleep)
    telegram = Telegram(run, api, tmp_path / "games.sqlite")
    yield telegram
    run(telegram.bot.session.close())

    forms = [form for _, form in api.requests]
    assert not any("parse_mode" in form for form in forms)
    told = str([forms, drawn, [record.getMessage() for record in caplog.get_records("call")]])
    assert str(SEED) not in told
    assert TOKEN not in told
    assert not [why for why in api.refusals if "long" in why.lower() or "INVALID" in why]
