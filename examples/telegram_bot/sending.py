"""Putting replies on Telegram, within its limits."""

import logging
import re
import time
from asyncio import sleep
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from aiogram import Bot, exceptions, methods, types
from chat_bot import Button, Reply, pages

from telegram_bot.host import Status

MAX_TEXT = 4096
MAX_ALERT = 200
MAX_BUTTONS = 40  # Telegram takes 100, which is several screens of a phone.
ATTEMPTS = 5
_MAX_RATE_FOR_TIDYING = 10  # Old buttons are removed only below 10 of a group's 20 posts a minute.

# A gateway's error page is not JSON, and aiogram's error for that is no TelegramAPIError.
FAILURES = (exceptions.TelegramAPIError, exceptions.ClientDecodeError)
TRANSIENT = (
    exceptions.TelegramNetworkError,
    exceptions.TelegramServerError,
    exceptions.TelegramRetryAfter,
    exceptions.ClientDecodeError,
)

_ABOUT_THE_MESSAGE = re.compile(
    "too.long|text is empty|message.empty|text must be|can't parse|entit[yi]|reply.markup|button",
    re.IGNORECASE,
)
_SHORT_LABEL = 22
_Posting = methods.SendMessage | methods.SendPhoto | methods.EditMessageText
_logger = logging.getLogger(__name__)


def refuses_only_the_message(error: Exception) -> bool:
    """Return whether Telegram will never take this message, though the chat may take others.

    A muted bot or a closed chat gets a 400 too, in more wordings than anyone has listed. So only
    an error that is known to be about the message counts.
    """
    is_400 = isinstance(error, exceptions.TelegramBadRequest)
    return is_400 and bool(_ABOUT_THE_MESSAGE.search(error.message))


def chat_of(message: types.Message | types.InaccessibleMessage) -> str:
    """Return `chat_bot`'s id for a message's chat. Each topic of a forum is a chat of its own."""
    if isinstance(message, types.Message) and message.is_topic_message:
        return f"{message.chat.id}/{message.message_thread_id}"
    return str(message.chat.id)


class Sender:
    """Sends plain text and pictures. Make one call at a time for a chat, to keep their order."""

    def __init__(self, bot: Bot, clock: Callable[[], float] = time.monotonic) -> None:
        self._bot, self._clock = bot, clock
        self._with_buttons: dict[str, list[types.Message]] = {}
        self._outdated: dict[str, dict[int, types.Message]] = {}
        self._sent: deque[tuple[float, int]] = deque()  # When and where, in the last minute.

    async def reply(self, chat: str, reply: Reply, pressed: types.Message | None = None) -> None:
        """Send a reply. Within a turn, extend the message whose button was `pressed` instead."""
        if not isinstance(reply, Status):
            await self._send(chat, reply)
            return
        extended = await self._extend(pressed, reply) if pressed and reply.continues else None
        sent = [extended] if extended else await self._send(chat, reply)
        outdated = self._outdated.setdefault(chat, {})
        for message in (*self._with_buttons.pop(chat, []), *filter(None, [pressed])):
            outdated[message.message_id] = message
        if extended:
            del outdated[extended.message_id]
        if reply.buttons:
            self._with_buttons[chat] = [message for message in sent if message.reply_markup]
        await self.tidy(chat)

    async def tidy(self, chat: str) -> None:
        """Take one message's old buttons away, if the chat has an edit to spare."""
        outdated = self._outdated.pop(chat, {})
        if outdated and self._is_calm(chat):
            await self.strip(outdated.popitem()[1])
        if outdated:
            self._outdated[chat] = outdated

    def untidy_chats(self) -> list[str]:
        """Return the chats in which `tidy` would do something now."""
        return [chat for chat in self._outdated if self._is_calm(chat)]

    async def strip(self, message: types.Message) -> None:
        """Try once to take a message's buttons away. Old ones are refused anyway."""
        self._count(message.chat.id)
        with suppress(*FAILURES):
            await self._bot(_edit(message, Reply(_story(message) or message.text or "…")))

    async def picture(self, chat: str, png: bytes) -> None:
        """Send a picture."""
        photo = types.BufferedInputFile(png, "machikoro.png")
        await self._call(methods.SendPhoto(**_address(chat), photo=photo))

    async def answer(self, press: types.CallbackQuery, text: str = "") -> None:
        """Stop a button's spinner, and show text to whoever pressed it."""
        first, *cut = pages(Reply(text), MAX_ALERT - 1, 1)
        alert = first.text + "…" * bool(cut) if text else None
        with suppress(*FAILURES):  # Telegram waits only some seconds for this.
            await self._bot(press.answer(alert, show_alert=len(text) > 50))

    async def _send(self, chat: str, reply: Reply) -> list[types.Message]:
        return [
            await self._call(methods.SendMessage(**_address(chat), **_content(page)))
            for page in pages(reply, MAX_TEXT, MAX_BUTTONS)
        ]

    async def _extend(self, message: types.Message, reply: Reply) -> types.Message | None:
        """Add to a message and return it, unless the whole is too long or the message has gone."""
        gap = "\n" if "\n\n" in reply.text else "\n\n"
        text = f"{_story(message)}{gap}{reply.text}".strip()
        page, *more = pages(Reply(text, reply.buttons), MAX_TEXT, MAX_BUTTONS)
        try:
            return None if more else await self._call(_edit(message, page))
        except exceptions.TelegramBadRequest as error:
            return message if "message is not modified" in error.message else None

    async def _call(self, method: _Posting) -> Any:
        """Make a request. Wait out flood control, and try again after a passing failure."""
        self._count(method.chat_id)
        for attempt in range(1, ATTEMPTS):
            try:
                return await self._bot(method)
            except exceptions.TelegramRetryAfter as error:
                await sleep(error.retry_after)
            except TRANSIENT as error:
                _logger.warning("Trying again after an error: %s", error)
                await sleep(attempt)
        return await self._bot(method)

    def _count(self, group: int | str | None) -> None:
        now = self._clock()
        self._sent.append((now, int(group or 0)))
        while self._sent[0][0] <= now - 60:
            self._sent.popleft()

    def _is_calm(self, chat: str) -> bool:
        group, since = _address(chat)["chat_id"], self._clock() - 60
        return (
            group > 0
            or sum(to == group and at > since for at, to in self._sent) < _MAX_RATE_FOR_TIDYING
        )


def _story(message: types.Message) -> str:
    """Return what a `Status` told of, without its last paragraph, which is out of date."""
    return (message.text or "").rpartition("\n\n")[0]


def _edit(message: types.Message, page: Reply) -> methods.EditMessageText:
    return methods.EditMessageText(
        chat_id=message.chat.id, message_id=message.message_id, **_content(page)
    )


def _address(chat: str) -> dict[str, Any]:
    group, _, topic = chat.partition("/")
    return {"chat_id": int(group), "message_thread_id": int(topic) if topic else None}


def fits_an_alert(text: str) -> bool:
    """Return whether a button's answer can hold the first line, which has a hint's warnings."""
    return len(pages(Reply(text.partition("\n")[0]), MAX_ALERT - 1, 1)) == 1


def _content(page: Reply) -> dict[str, Any]:
    """With no parse mode and no preview, a name is only text, whatever it holds."""
    return {
        "text": page.text,
        "parse_mode": None,
        "link_preview_options": types.LinkPreviewOptions(is_disabled=True),
        "reply_markup": _keyboard(page.buttons) if page.buttons else None,
    }


def _keyboard(buttons: tuple[Button, ...]) -> types.InlineKeyboardMarkup:
    """Give each button a row, but pair short ones of a kind, which a phone has the room for."""
    rows: list[list[types.InlineKeyboardButton]] = []
    room_for = None
    for label, data in buttons:
        key = types.InlineKeyboardButton(text=label, callback_data=data)
        verb = "/" if "/" in data else data.partition(":")[2].split(" ")[0]
        kind = verb if len(label) <= _SHORT_LABEL else None
        if kind and kind == room_for:
            rows[-1].append(key)
            room_for = None
        else:
            rows.append([key])
            room_for = kind
    return types.InlineKeyboardMarkup(inline_keyboard=rows)
