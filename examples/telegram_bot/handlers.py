"""From Telegram's updates to the host, and back."""

import asyncio
import logging
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from aiogram import Bot, Dispatcher, types

from telegram_bot._delivery import Courier, Line
from telegram_bot.host import ANONYMOUS, Dismissal, Host, Status
from telegram_bot.sending import Sender, chat_of

_logger = logging.getLogger(__name__)


class Adapter:
    """Feeds a host from `dispatcher` and from `tick`.

    A chat's updates are handled one at a time, in order. Whatever is slow, the database included,
    runs outside the event loop, so other chats go on meanwhile.
    """

    def __init__(self, bot: Bot, host: Host, username: str) -> None:
        self._bot, self._host, self._line = bot, host, Line(bot)
        self._sender = Sender(bot, host.now)
        self._courier = Courier(host, self._sender, self._line)
        self._mention = re.compile(rf"@{re.escape(username)}\b[\s,:]*", re.IGNORECASE)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._chores: dict[str, asyncio.Task[None]] = {}

        # No filters: aiogram runs those in threads, where one update can overtake another.
        self.dispatcher = Dispatcher(disable_fsm=True)
        self.dispatcher.message.register(self._on_message)
        self.dispatcher.callback_query.register(self._on_press)

    async def tick(self) -> None:
        """Start on the chats that are owed something or whose time is up, without waiting for them.

        No clock runs out while players cannot reach the bot, and afterwards each starts again.
        """
        owed = await asyncio.to_thread(self._courier.outbox.chats)
        others = [*await asyncio.to_thread(self._host.late_chats), *self._sender.untidy_chats()]
        chats = {chat for chat in (*owed, *others) if owed.get(chat, True)} - self._chores.keys()
        if not (chats or self._line.was_cut) or not await self._line.works():
            return
        if self._line.was_cut:
            await asyncio.to_thread(self._host.restart_clocks)
            self._line.was_cut = False
        for chat in chats:
            self._chores[chat] = asyncio.create_task(self._look_after(chat))

    async def finish(self) -> None:
        """Wait for the work that has been started."""
        await asyncio.gather(*self._chores.values())
        for lock in list(self._locks.values()):
            async with lock:
                pass

    @asynccontextmanager
    async def _alone_in(self, chat: str) -> AsyncIterator[Host]:
        lock = self._locks.setdefault(chat, asyncio.Lock())
        async with lock:
            yield await asyncio.to_thread(self._host.in_chat, chat)

    async def _on_message(self, message: types.Message) -> None:
        chat, sender, text = chat_of(message), message.from_user, message.text
        if new_id := message.migrate_to_chat_id:
            await self._follow(chat, str(new_id))
        if not (sender and text) or message.forward_origin:  # A forward is someone else's words.
            return
        # Anonymous admins and channels share one user id.
        user = ANONYMOUS if message.sender_chat else str(sender.id)
        if message.chat.type == "private" and not text.startswith("/"):
            text = f"/move {text}"
        if text.startswith("/"):
            async with self._alone_in(chat) as host:
                reply = await asyncio.to_thread(host.on_message, chat, user, sender.full_name, text)
                await self._courier.deliver(chat, host.lang, reply)
        elif words := self._said_to_the_bot(message):
            async with self._alone_in(chat) as host:
                reply = await asyncio.to_thread(host.on_words, chat, user, words)
                await self._courier.deliver(chat, host.lang, reply)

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
        chat, user, name = (
            chat_of(press.message),
            str(press.from_user.id),
            press.from_user.full_name,
        )
        pressed = press.message if isinstance(press.message, types.Message) else None
        async with self._alone_in(chat) as host:
            if press.data.startswith("/"):
                # An earlier release's "yes" is tied to no game, so it only asks again.
                command = press.data.split()[0]
                reply = await asyncio.to_thread(host.on_message, chat, user, name, command)
            else:
                reply = await asyncio.to_thread(host.on_button, chat, user, press.data)
            if reply and reply.private:
                await self._sender.answer(press, reply.text)
                if pressed and isinstance(reply, Dismissal):
                    await self._sender.strip(pressed)
            else:  # At once, so that a reply is in the outbox however long the answer takes.
                delivery = self._courier.deliver(chat, host.lang, reply, pressed)
                await asyncio.gather(self._sender.answer(press), delivery)

    async def _look_after(self, chat: str) -> None:
        """Send a chat what it is owed. Only then can a player's time be up."""
        try:
            async with self._alone_in(chat) as host:
                if await self._courier.flush(chat):
                    reply = await asyncio.to_thread(host.on_timeout, chat)
                    await self._courier.deliver(chat, host.lang, reply)
                    await self._sender.tidy(chat)
        except Exception:
            _logger.exception("The timer failed in chat %s", chat)
        finally:
            del self._chores[chat]

    async def _follow(self, old: str, new: str) -> None:
        """Move to a group's new id, where its old messages and their buttons do not work."""
        async with self._alone_in(old) as host:
            await asyncio.to_thread(host.rename_chat, old, new)
            await asyncio.to_thread(self._courier.outbox.rename_chat, old, new)
        async with self._alone_in(new) as host:
            reply = await asyncio.to_thread(host.on_message, new, ANONYMOUS, "", "/table")
            if isinstance(reply, Status) and reply.buttons[1:]:  # An empty table has only "join".
                reply.is_news = True
                await self._courier.deliver(new, host.lang, reply)
