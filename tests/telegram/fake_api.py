"""A Bot API on 127.0.0.1, which refuses what Telegram refuses.

The sizes are those in aiogram's documentation of each method, and the rates are those of the Bot
FAQ, with edits counted as messages. Time is simulated: it passes when someone adds to `now`.
"""

import asyncio
import json
import math
import struct
from collections import defaultdict
from contextlib import asynccontextmanager, suppress
from itertools import count

from aiohttp import web

TOKEN = "42:never-a-real-token"
ME = {"id": 42, "is_bot": True, "first_name": "Machi Koro", "username": "KoroBot"}
ALL, HTML_502 = "every method", "an error page in place of JSON"


class RefusedError(Exception):
    def __init__(self, description, status=400, **parameters):
        self.body = {"ok": False, "error_code": status, "description": description}
        self.body["parameters"] = parameters


def require(condition, description):
    if not condition:
        raise RefusedError(f"Bad Request: {description}")


def gateway_page():
    page = "<html><head><title>502 Bad Gateway</title></head><body>nginx</body></html>"
    return web.Response(status=502, text=page, content_type="text/html")


def length(text):
    return len(text.encode("utf-16-le")) // 2


class FakeApi:
    def __init__(self):
        self.now = 0
        self.messages = defaultdict(list)  # By chat, as they now stand.
        self.photos, self.answers, self.menus = [], {}, {}
        self.requests, self.refusals = [], []
        self.failures = defaultdict(list)  # By method, errors to answer the next requests with.
        self.down = set()  # The methods, or ALL, that a gateway answers with its own error page.
        self.privacy, self.last_bot = False, {}  # By chat, the id of the last bot that wrote.
        self.ids = count(1)
        self._sent, self._updates, self._arrival = [], [], asyncio.Event()

    @asynccontextmanager
    async def serving(self):
        app = web.Application(client_max_size=10 * 2**20)
        app.router.add_post("/bot{token}/{method}", self._handle)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{runner.addresses[0][1]}"
        try:
            yield self
        finally:
            await runner.cleanup()

    def push(self, update):
        """Keep an update for a bot that polls."""
        if self.delivers(update):
            self._updates.append(update)
            self._arrival.set()

    def delivers(self, update):
        """Return whether the bot gets an update, as Telegram describes its privacy mode."""
        message = update.get("message", {})
        if not (self.privacy and message.get("text")) or message["chat"]["type"] == "private":
            return True
        if (message.get("reply_to_message") or {}).get("from", {}).get("id") == ME["id"]:
            return True
        command, _, addressee = message["text"].split()[0].lower().partition("@")
        is_last = self.last_bot.get(message["chat"]["id"]) == ME["id"]
        is_ours = addressee == ME["username"].lower() if addressee else is_last
        return command.startswith("/") and is_ours

    async def _handle(self, request):
        method, form = request.match_info["method"], await request.post()
        self.requests.append((method, form))
        if self.down & {method, ALL}:
            return gateway_page()
        try:
            if request.match_info["token"] != TOKEN:
                raise RefusedError("Unauthorized", 401)
            if self.failures[method][:1] == [HTML_502]:
                del self.failures[method][0]
                return gateway_page()
            if self.failures[method]:
                raise self.failures[method].pop(0)
            if method == "getUpdates":
                result = await self._poll(form)
            else:
                result = getattr(self, f"_{method.lower()}")(form)
        except RefusedError as error:
            self.refusals.append(error.body["description"])
            return web.json_response(error.body, status=error.body["error_code"])
        return web.json_response({"ok": True, "result": result})

    async def _poll(self, form):
        self._updates = [u for u in self._updates if u["update_id"] >= int(form.get("offset", 0))]
        if not self._updates:
            self._arrival.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._arrival.wait(), int(form["timeout"]))
        return self._updates

    def _getme(self, form):
        return {**ME, "can_read_all_group_messages": not self.privacy}

    def _setmycommands(self, form):
        menu = json.loads(form["commands"])
        for entry in menu:
            require(
                entry["command"].islower() and len(entry["command"]) <= 32, "BOT_COMMAND_INVALID"
            )
            require(0 < length(entry["description"]) <= 256, "BOT_COMMAND_DESCRIPTION_INVALID")
        self.menus[form.get("language_code")] = menu
        return True

    def _sendmessage(self, form):
        return self._post(form, self._content(form))

    def _sendphoto(self, form):
        png = form[form["photo"].removeprefix("attach://")].file.read()
        require(png.startswith(b"\x89PNG"), "IMAGE_PROCESS_FAILED")
        size = struct.unpack(">II", png[16:24])
        require(sum(size) <= 10_000 and max(size) <= 20 * min(size), "PHOTO_INVALID_DIMENSIONS")
        photo = {"file_id": "id", "file_unique_id": "id", "width": size[0], "height": size[1]}
        message = self._post(form, {"photo": [photo]})
        self.photos.append(png)
        return message

    def _editmessagetext(self, form):
        chat, content = int(form["chat_id"]), self._content(form)
        found = [m for m in self.messages[chat] if m["message_id"] == int(form["message_id"])]
        require(found, "message to edit not found")
        require(
            any(found[0].get(key) != content.get(key) for key in ("text", "reply_markup")),
            "message is not modified: specified new message content and reply markup are exactly "
            "the same as a current content and reply markup of the message",
        )
        self._count(chat)
        found[0].pop("reply_markup", None)
        found[0].update(content)
        return found[0]

    def _answercallbackquery(self, form):
        require(form["callback_query_id"] not in self.answers, "query ID is invalid")
        require(length(form.get("text", "")) <= 200, "MESSAGE_TOO_LONG")
        self.answers[form["callback_query_id"]] = form.get("text", "")
        return True

    def _content(self, form):
        content = {"text": form.get("text", "").strip()}
        require(content["text"], "message text is empty")
        require(length(content["text"]) <= 4096, "message is too long")
        if "reply_markup" in form:
            content["reply_markup"] = json.loads(form["reply_markup"])
            rows = content["reply_markup"]["inline_keyboard"]
            keys = [key for row in rows for key in row]
            require(len(keys) <= 100 and max(map(len, rows)) <= 8, "reply markup is too long")
            for key in keys:
                require(0 < len(key["callback_data"].encode()) <= 64, "BUTTON_DATA_INVALID")
        return content

    def _post(self, form, content):
        chat = int(form["chat_id"])
        self._count(chat)
        message = self.message(chat, ME, form.get("message_thread_id"), **content)
        self.messages[chat].append(message)
        self.last_bot[chat] = ME["id"]
        return message

    def message(self, chat, sender, topic=None, **content):
        kind = "supergroup" if chat < 0 else "private"
        message = {"message_id": next(self.ids), "date": 1, "from": sender, **content}
        if topic:
            message.update(is_topic_message=True, message_thread_id=int(topic))
        return {**message, "chat": {"id": chat, "type": kind}}

    def _count(self, chat):
        """Allow 30 a second in all, 3 in 3 seconds in a chat, and 20 a minute in a group."""
        everywhere = [when for when, _ in self._sent]
        here = [when for when, where in self._sent if where == chat]
        limits = [(everywhere, 30, 1), (here, 3, 3), (here if chat < 0 else [], 20, 60)]
        for times, most, seconds in limits:
            if len(times) >= most and (wait := math.ceil(times[-most] + seconds - self.now)) > 0:
                raise RefusedError(f"Too Many Requests: retry after {wait}", 429, retry_after=wait)
        self._sent.append((self.now, chat))
