"""From Telegram's updates to the host, and back."""

import asyncio
import logging
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from aiogram import Bot, Dispatcher, types
from aiogram.exceptions import TelegramAPIError
from chat_bot import Reply, names_of

import machikoro as mk
from machikoro import analysis, display
from telegram_bot import pictures
from telegram_bot.host import Host, Status, excused_in
from telegram_bot.sending import Sender, chat_of

_logger = logging.getLogger(__name__)


class Adapter:
    """Feeds a host from `dispatcher` and from `tick`.

    A chat's updates are handled one at a time, in order. Whatever is slow, the database included,
    runs outside the event loop, so other chats go on meanwhile.
    """

    def __init__(self, bot: Bot, host: Host, username: str) -> None:
        self._bot, self._host, self._sender = bot, host, Sender(bot)
        self._mention = re.compile(rf"@{re.escape(username)}\b[\s,:]*", re.IGNORECASE)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._timeouts: dict[str, asyncio.Task[None]] = {}
        self._easels = asyncio.Semaphore(2)

        # No filters: aiogram runs those in threads, where one update can overtake another.
        self.dispatcher = Dispatcher(disable_fsm=True)
        self.dispatcher.message.register(self._on_message)
        self.dispatcher.callback_query.register(self._on_press)

    async def tick(self) -> None:
        """Start on the chats in which time is up, without waiting for them."""
        for chat in await asyncio.to_thread(self._host.late_chats):
            if chat not in self._timeouts:
                self._timeouts[chat] = asyncio.create_task(self._on_timeout(chat))

    async def finish(self) -> None:
        """Wait for the work that has been started."""
        await asyncio.gather(*self._timeouts.values())
        for lock in list(self._locks.values()):
            async with lock:
                pass

    @asynccontextmanager
    async def _alone_in(self, chat: str) -> AsyncIterator[Host]:
        lock = self._locks.setdefault(chat, asyncio.Lock())
        async with lock:
            yield await asyncio.to_thread(self._host.in_chat, chat)

    async def _on_message(self, message: types.Message) -> None:
        chat, user, text = chat_of(message), message.from_user, message.text
        if new_id := message.migrate_to_chat_id:
            async with self._alone_in(chat) as host:
                await asyncio.to_thread(host.rename_chat, chat, str(new_id))
        # Anonymous admins and channels share one user id, and a forward is someone else's words.
        if not (user and text) or message.sender_chat or message.forward_origin:
            return
        if message.chat.type == "private" and not text.startswith("/"):
            text = f"/move {text}"
        if text.startswith("/"):
            async with self._alone_in(chat) as host:
                await self._deliver(chat, host, await _command(host, chat, user, text))
        elif words := self._said_to_the_bot(message):
            async with self._alone_in(chat) as host:
                reply = await asyncio.to_thread(host.on_words, chat, str(user.id), words)
                await self._deliver(chat, host, reply)

    def _said_to_the_bot(self, message: types.Message) -> str | None:
        """Return words that follow the bot's name or answer its buttons.

        Nothing else in a group may be a move: "cafe" or "next" is as likely to be said to a friend.
        """
        text, quoted = message.text or "", message.reply_to_message
        if mention := self._mention.match(text):
            return text[mention.end() :]
        if quoted and quoted.reply_markup and quoted.from_user:
            return text if quoted.from_user.id == self._bot.id else None
        return None

    async def _on_press(self, press: types.CallbackQuery) -> None:
        if not (press.data and press.message):
            return
        chat, user = chat_of(press.message), press.from_user
        async with self._alone_in(chat) as host:
            if press.data.startswith("/"):
                reply = await _command(host, chat, user, press.data)
            else:
                reply = await asyncio.to_thread(host.on_button, chat, str(user.id), press.data)
            if reply and reply.private:
                await self._sender.answer(press, reply.text)
                return
            await self._sender.answer(press)
            pressed = press.message if isinstance(press.message, types.Message) else None
            await self._deliver(chat, host, reply, pressed)

    async def _on_timeout(self, chat: str) -> None:
        try:
            async with self._alone_in(chat) as host:
                await self._deliver(chat, host, await asyncio.to_thread(host.on_timeout, chat))
        except Exception:
            _logger.exception("The timeout in chat %s failed", chat)
        finally:
            del self._timeouts[chat]

    async def _deliver(
        self, chat: str, host: Host, reply: Reply | None, pressed: types.Message | None = None
    ) -> None:
        shown, ended = (reply.shown, reply.ended) if isinstance(reply, Status) else (None, None)
        if shown and not await self._draw(chat, shown.state, host.lang, names_of(shown)):
            text = display.describe(shown.state, lang=host.lang, names=names_of(shown))
            await self._sender.reply(chat, Reply(text))
        if reply:
            await self._sender.reply(chat, reply, pressed)
        if ended and ended.turns:
            await self._review(chat, ended, host.lang)

    async def _review(self, chat: str, game: mk.Game, lang: str) -> None:
        try:
            review = await asyncio.to_thread(analysis.review, game, excused=excused_in(game))
        except mk.MachiKoroError:  # House rules have no evaluator.
            return
        await self._draw(chat, review, lang, names_of(game))
        text = display.describe(review, lang=lang, names=names_of(game))
        await self._sender.reply(chat, Reply(text))

    async def _draw(
        self, chat: str, thing: mk.State | analysis.Review, lang: str, names: list[str]
    ) -> bool:
        """Send a picture, and return whether that worked. A group may forbid pictures."""
        names = [pictures.without_emoji(name) for name in names]
        try:
            async with self._easels:
                svg = await asyncio.to_thread(display.svg, thing, lang=lang, names=names)
                png = await pictures.png(svg)
            await self._sender.picture(chat, png)
        except (OSError, TelegramAPIError) as error:
            _logger.warning("No picture for chat %s: %s", chat, error)
            return False
        return True


async def _command(host: Host, chat: str, user: types.User, text: str) -> Reply | None:
    return await asyncio.to_thread(host.on_message, chat, str(user.id), user.full_name, text)
