"""Host games of Machi Koro on Telegram. The token is read from TELEGRAM_BOT_TOKEN."""

import argparse
import asyncio
import logging
import os
import sqlite3
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path

import chat_bot
from aiogram import Bot
from aiogram.client.session.aiohttp import AiohttpSession
from aiogram.client.telegram import PRODUCTION, TelegramAPIServer
from aiogram.exceptions import AiogramError
from aiogram.types import BotCommand
from aiogram.utils.token import TokenValidationError, validate_token

import machikoro as mk
from telegram_bot.handlers import Adapter
from telegram_bot.host import Host
from telegram_bot.words import COMMANDS

TICK_SECONDS = 2
FINISH_SECONDS = 10

_PRIVACY = (
    'Privacy mode is on, so in groups Telegram withholds "@%s buy a cafe", and may withhold a bare '
    "/join. Turn it off with /setprivacy in @BotFather, and add the bot to its groups again."
)
_logger = logging.getLogger(__name__)


class Redacting(logging.Formatter):
    """Keeps the token out of the log. It is in every request's address, which errors may quote."""

    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(message)s")
        self._secret = token.partition(":")[2]

    def format(self, record: logging.LogRecord) -> str:
        """Return a record's text, traceback included, without the token."""
        return super().format(record).replace(self._secret, "***")


def main() -> None:
    """Read the command line, and run until interrupted."""
    parser = argparse.ArgumentParser(prog="python examples/telegram_bot", description=__doc__)
    add = parser.add_argument
    add("--database", type=Path, default="machikoro.sqlite", help="default: %(default)s")
    add("--lang", choices=list(COMMANDS), default="ru", help="until a chat changes it; default: ru")
    add("--rules", default="online", help="a ruleset's id or a rules file; default: online")
    add("--turn-seconds", type=int, default=chat_bot.TURN_SECONDS, help="default: %(default)s")
    add("--api", metavar="URL", help="a Bot API server other than Telegram's own")
    options, unknown = parser.parse_known_args()
    if unknown:  # They are not quoted, as one may be the token.
        parser.error("unknown arguments; the token goes in TELEGRAM_BOT_TOKEN")
    if options.turn_seconds < 1:
        parser.error("--turn-seconds must be at least 1")
    token = os.environ.pop("TELEGRAM_BOT_TOKEN", "").strip()
    try:
        validate_token(token)
    except TokenValidationError:
        parser.error("set TELEGRAM_BOT_TOKEN to the token that @BotFather gave you")

    handler = logging.StreamHandler()
    handler.setFormatter(Redacting(token))
    logging.basicConfig(level=logging.INFO, handlers=[handler])
    logging.getLogger("aiogram.event").setLevel(logging.WARNING)
    os.umask(0o077)  # The database holds the seeds.
    chat_bot.TURN_SECONDS = options.turn_seconds
    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(_serve(token, options))
    except sqlite3.Error as error:
        _logger.error("Cannot use the database %s: %s", options.database, error)
        sys.exit(1)
    except Exception as error:  # Python's own report would not be redacted.
        expected = isinstance(error, AiogramError | mk.MachiKoroError)
        _logger.error("The bot has stopped: %s", error, exc_info=not expected)
        sys.exit(1)


async def _serve(token: str, options: argparse.Namespace) -> None:
    new_game = partial(mk.Game, rules=mk.load_rules(options.rules))
    api = PRODUCTION if options.api is None else TelegramAPIServer.from_base(options.api)
    async with AiohttpSession(api=api) as session:
        bot = Bot(token, session)
        me = await bot.me()
        username = me.username or ""
        if not me.can_read_all_group_messages:
            _logger.warning(_PRIVACY, username)
        host = Host(options.database, options.lang, new_game=new_game, username=username)
        host.restart_clocks()
        for lang, code in ((options.lang, None), *((lang, lang) for lang in COMMANDS)):
            menu = [BotCommand(command=c, description=what) for c, what in COMMANDS[lang].items()]
            await bot.set_my_commands(menu, language_code=code)

        adapter = Adapter(bot, host, username)
        timer = asyncio.create_task(_keep_time(adapter))
        try:
            await adapter.dispatcher.start_polling(bot, close_bot_session=False)
        finally:
            timer.cancel()
            with suppress(TimeoutError):
                await asyncio.wait_for(adapter.finish(), FINISH_SECONDS)


async def _keep_time(adapter: Adapter) -> None:
    while True:
        await asyncio.sleep(TICK_SECONDS)
        try:
            await adapter.tick()
        except sqlite3.Error:
            _logger.exception("The timer could not read the database")
