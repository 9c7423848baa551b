"""From Telegram's updates to the host, and back."""

import asyncio
import logging
import re
from collections.abc import Callable
from weakref import WeakValueDictionary

from aiogram import Bot, Dispatcher, exceptions, types
from chat_bot import Reply

from telegram_bot._delivery import Connection, Deliverer
from telegram_bot.host import ANONYMOUS, LOBBY_BUTTONS, Dismissal, Host, Status
from telegram_bot.sending import Sender, chat_of, fits_an_alert

_logger = logging.getLogger(__name__)


class Adapter:
    """Feeds a host from `dispatcher` and from `tick`.

    A chat has two locks. One plays its updates in order, and the other sends its messages in order.
    So a button is answered at once, even while Telegram makes the chat's messages wait. Slow work,
    the database included, runs outside the event loop.
    """

    def __init__(self, bot: Bot, host: Host, username: str) -> None:
        self._bot, self._host, self._connection = bot, host, Connection(bot)
        self._sender = Sender(bot, host.now)
        self._deliverer = Deliverer(host, self._sender, self._connection)
        self._mention = re.compile(rf"@{re.escape(username)}\b[\s,:]*", re.IGNORECASE)
        self._locks: WeakValueDictionary[tuple[str, str], asyncio.Lock] = WeakValueDictionary()
        self._tasks: dict[str, asyncio.Task[None]] = {}

        # No filters: aiogram runs those in threads, where one update can overtake another.
        self.dispatcher = Dispatcher(disable_fsm=True)
        self.dispatcher.message.register(self._on_message)
        self.dispatcher.callback_query.register(self._on_press)

    async def tick(self) -> None:
        """Start on the chats that are owed something or whose time is up, without waiting for them.

        No clock runs out while players cannot reach the bot, and afterwards each starts again.
        """
        await asyncio.to_thread(self._host.expire_lobbies)
        owed = await asyncio.to_thread(self._deliverer.outbox.chats)
        others = [*await asyncio.to_thread(self._host.late_chats), *self._sender.untidy_chats()]
        chats = {chat for chat in (*owed, *others) if owed.get(chat, True)} - self._tasks.keys()
        if not (chats or self._connection.has_failed) or not await self._connection.works():
            return
        if self._connection.has_failed:
            await asyncio.to_thread(self._host.restart_clocks)
            self._connection.has_failed = False
        for chat in chats:
            self._tasks[chat] = asyncio.create_task(self._look_after(chat))

    async def finish(self) -> None:
        """Wait for the work that has been started."""
        await asyncio.gather(*self._tasks.values())
        for job in ("play", "send"):
            for key, lock in list(self._locks.items()):
                if key[0] == job:
                    async with lock:
                        pass

    def _lock(self, job: str, chat: str) -> asyncio.Lock:
        return self._locks.setdefault((job, chat), asyncio.Lock())

    async def _play(
        self,
        chat: str,
        act: Callable[[Host], Reply | None],
        press: types.CallbackQuery | None = None,
    ) -> None:
        """Let the host act, and deliver its reply."""
        message = press.message if press and isinstance(press.message, types.Message) else None
        async with self._lock("play", chat):
            host, pressed = await asyncio.to_thread(self._host.in_chat, chat), {}
            reply = await asyncio.to_thread(act, host)
            if isinstance(reply, Status):
                number = await asyncio.to_thread(self._deliverer.post, chat, host.lang, reply)
                pressed = {number: message} if message else {}
        if press and reply and reply.private and fits_an_alert(reply.text):
            await self._sender.answer(press, reply.text)
            if message and isinstance(reply, Dismissal):
                await self._sender.strip(message)
            return
        work = [self._sender.answer(press)] if press else []
        if reply:
            work.append(self._flush(chat, pressed, None if isinstance(reply, Status) else reply))
        await asyncio.gather(*work)

    async def _flush(
        self, chat: str, pressed: dict[int, types.Message], answer: Reply | None = None
    ) -> bool:
        try:
            async with self._lock("send", chat):
                return await self._deliverer.flush(chat, pressed, answer)
        except exceptions.TelegramMigrateToChat as error:
            await self._follow(chat, str(error.migrate_to_chat_id))
            return False

    async def _on_message(self, message: types.Message) -> None:
        chat, sender, text = chat_of(message), message.from_user, message.text
        if new_id := message.migrate_to_chat_id:
            await self._follow(chat, str(new_id))
        if old_id := message.migrate_from_chat_id:
            await self._follow(str(old_id), chat)
        if not (sender and text) or message.forward_origin:  # A forward is someone else's words.
            return
        # Anonymous admins and channels share one user id.
        user = ANONYMOUS if message.sender_chat else str(sender.id)
        if message.chat.type == "private" and not text.startswith("/"):
            text = f"/move {text}"
        if text.startswith("/"):
            await self._play(chat, lambda host: host.on_message(chat, user, sender.full_name, text))
        elif words := self._said_to_the_bot(message):
            await self._play(chat, lambda host: host.on_words(chat, user, words))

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
        if not ((data := press.data) and press.message):
            return
        chat, user = chat_of(press.message), str(press.from_user.id)
        if data in LOBBY_BUTTONS:
            name = press.from_user.full_name
            await self._play(chat, lambda host: host.on_message(chat, user, name, data), press)
        else:
            await self._play(chat, lambda host: host.on_button(chat, user, data), press)

    async def _look_after(self, chat: str) -> None:
        """Send a chat what it is owed. Only then can a player's time be up."""
        try:
            if await self._flush(chat, {}):
                await self._play(chat, lambda host: host.on_timeout(chat))
                async with self._lock("send", chat):
                    await self._sender.tidy(chat)
        except Exception:
            _logger.exception("The timer failed in chat %s", chat)
        finally:
            del self._tasks[chat]

    async def _follow(self, old: str, new: str) -> None:
        """Move to a group's new id, where its old messages and their buttons do not work."""
        async with self._lock("play", old):
            await asyncio.to_thread(self._deliverer.outbox.rename_chat, old, new)
            has_moved = await asyncio.to_thread(self._host.rename_chat, old, new)

        def show_table(host: Host) -> Reply | None:
            reply = host.on_message(new, ANONYMOUS, "", "/table")
            if isinstance(reply, Status) and reply.buttons[1:]:  # An empty table has only "join".
                reply.is_news = True
                return reply
            return None

        if has_moved:  # Telegram tells of one move in up to three ways.
            await self._play(new, show_table)
