"""Getting the host's replies to their chats, however long Telegram is away."""

import asyncio
import logging
from asyncio import to_thread
from typing import Any

from aiogram import Bot, exceptions, methods, types
from chat_bot import Reply, names_of

import machikoro as mk
from machikoro import analysis, display
from telegram_bot import pictures
from telegram_bot._outbox import Outbox, QueuedMessage
from telegram_bot.host import Host, Status, excused_in
from telegram_bot.sending import FAILURES, TRANSIENT, Sender, refuses_only_the_message

_NOT_QUEUED = 0  # The outbox numbers its messages from 1.
_logger = logging.getLogger(__name__)


class Connection:
    """Tracks whether Telegram is reachable, and so whether a player's move could arrive."""

    def __init__(self, bot: Bot) -> None:
        self._bot, self._is_polling = bot, True
        self.has_failed = False
        """Whether it has failed since this was last set to false."""
        bot.session.middleware(self._watch)

    async def works(self) -> bool:
        """Ask Telegram. A poll alone may hang for a minute before it fails."""
        try:
            await self._bot.get_me()
        except FAILURES:
            self.has_failed = True
            return False
        return self._is_polling

    async def _watch(self, make_request: Any, bot: Bot, method: Any) -> Any:
        if not isinstance(method, methods.GetUpdates):
            return await make_request(bot, method)
        try:
            response = await make_request(bot, method)
        except FAILURES:
            self._is_polling, self.has_failed = False, True
            raise
        self._is_polling = True
        return response


class Deliverer:
    """Queues replies, and sends them. Send to a chat one call at a time, to keep the order."""

    def __init__(self, host: Host, sender: Sender, connection: Connection) -> None:
        self._host, self._sender, self._connection = host, sender, connection
        self._renderers = asyncio.Semaphore(2)
        self.outbox = Outbox(host.database, host.now)

    def post(self, chat: str, lang: str, status: Status) -> int:
        """Queue a status with its picture and its review, and return its message's number."""
        if game := status.shown:
            text = display.describe(game.state, lang=lang, names=names_of(game))
            self.outbox.add(chat, QueuedMessage(text, _svg(game.state, game, lang)))
        marks = {"is_status": True, "continues": status.continues, "is_news": status.is_news}
        number = self.outbox.add(chat, QueuedMessage(status.text, "", status.buttons, **marks))
        if status.ended and status.ended.turns:
            self._post_review(chat, lang, status.ended)
        return number

    async def flush(
        self, chat: str, pressed: dict[int, types.Message], answer: Reply | None = None
    ) -> bool:
        """Send a chat its messages and then any `answer`, and return whether no message is left.

        `pressed` has, by a message's number, the message whose button caused it. An answer is not
        queued, because its question can be asked again.

        Raises:
            TelegramMigrateToChat: The chat has a new id.
        """
        try:
            waiting = [*(await to_thread(self.outbox.waiting, chat)).items()]
            if answer:
                waiting.append((_NOT_QUEUED, QueuedMessage(answer.text, "", answer.buttons)))
            await self._send_in_order(chat, waiting, pressed)
        except exceptions.TelegramMigrateToChat:
            raise
        except FAILURES as error:
            _logger.warning("Chat %s cannot be reached now: %s", chat, error)
            # Unless the failure is temporary, the bot has been muted or removed.
            if not isinstance(error, TRANSIENT) and not await to_thread(self.outbox.postpone, chat):
                await to_thread(self._host.forget_chat, chat)
            return False
        return True

    async def _send_in_order(
        self, chat: str, waiting: list[tuple[int, QueuedMessage]], pressed: dict[int, types.Message]
    ) -> None:
        """Send messages. After an unknown 400, the newest one tests whether the chat is open."""
        sent_early = None
        for number, queued in waiting:
            try:
                if number != sent_early:
                    await self._send(chat, queued, pressed.get(number))
                    # Whatever follows a status outdates its buttons, so it must come again.
                    sent_early = None if waiting[-1][1].is_status else sent_early
            except exceptions.TelegramBadRequest:
                newest, test = waiting[-1]
                if newest == number or test.svg:  # A chat may take pictures and no text.
                    raise
                if newest != sent_early and not await self._send(chat, test, None):
                    raise
                sent_early = newest
                if await self._send(chat, queued, None, is_chat_open=True) and test.is_status:
                    sent_early = None
            if queued.is_news:
                await to_thread(self._host.restart_clocks, chat)
            await to_thread(self.outbox.remove, number)

    def _post_review(self, chat: str, lang: str, game: mk.Game) -> None:
        try:
            review = analysis.review(game, excused=excused_in(game))
        except mk.MachiKoroError:  # House rules have no evaluator.
            return
        self.outbox.add(chat, QueuedMessage("", _svg(review, game, lang)))
        self.outbox.add(
            chat, QueuedMessage(display.describe(review, lang=lang, names=names_of(game)))
        )

    async def _send(
        self,
        chat: str,
        queued: QueuedMessage,
        pressed: types.Message | None,
        *,
        is_chat_open: bool = False,
    ) -> bool:
        """Send a message, or drop it if it is itself at fault. Return false if it was dropped."""
        if (queued.svg and await self._draw(chat, queued.svg)) or not queued.text:
            return True
        reply = (Status if queued.is_status else Reply)(queued.text, queued.buttons)
        if isinstance(reply, Status):
            reply.continues = queued.continues
        try:
            await self._sender.reply(chat, reply, pressed)
        except exceptions.TelegramBadRequest as error:
            if not (is_chat_open or refuses_only_the_message(error)):
                raise
            _logger.error("A message to chat %s was refused, and is dropped: %s", chat, error)
            return False
        return True

    async def _draw(self, chat: str, svg: str) -> bool:
        """Send a picture, and return whether that worked. A group may forbid pictures."""
        try:
            async with self._renderers:
                png = await pictures.png(svg)
            await self._sender.picture(chat, png)
        except exceptions.TelegramMigrateToChat:
            raise
        except (OSError, *FAILURES) as error:
            if isinstance(error, TRANSIENT) and not await self._connection.works():
                raise
            _logger.warning("No picture for chat %s: %s", chat, error)
            return False
        return True


def _svg(thing: mk.State | analysis.Review, game: mk.Game, lang: str) -> str:
    return display.svg(thing, lang=lang, names=[*map(pictures.without_emoji, names_of(game))])
