import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import machikoro as mk
from tests.examples.loading import EXAMPLES, load

chat_bot = load("chat_bot.py")
WORDS = chat_bot.WORDS["ru"]
STALE = chat_bot.Reply("Игра уже ушла вперёд", private=True)
LANDMARKS = ["harbor", "train_station", "shopping_mall", "amusement_park", "radio_tower"]


class Chat:
    """One chat. The bot is restarted for every call."""

    def __init__(self, database, chat_id="chat"):
        self.database, self.id = database, chat_id
        self.now, self.lang, self.position = 0, "ru", None

    @property
    def bot(self):
        return chat_bot.ChatBot(self.database, self.lang, lambda: self.now, self.new_game)

    def new_game(self, players):
        return mk.Game.from_state(self.position or mk.new_game(players), seed=7)

    def say(self, user, text, name=None):
        return self.bot.on_message(self.id, user, name or user, text)

    def press(self, user, reply, action):
        (button,) = [button for button in reply.buttons if button.data.endswith(f":{action}")]
        return self.bot.on_button(self.id, user, button.data)

    def start(self):
        self.say("Аня", "/join")
        self.say("Боря", "/join")
        return self.say("Аня", "/play")

    def wait(self, seconds):
        self.now += seconds
        return self.bot.on_timer()


@pytest.fixture
def chat(tmp_path):
    return Chat(tmp_path / "games.sqlite")


def test_it_runs_with_no_arguments_and_leaves_nothing_behind(tmp_path):
    output = subprocess.check_output(
        [sys.executable, EXAMPLES / "chat_bot.py"],
        cwd=tmp_path,
        env={**os.environ, "PYTHONUTF8": "1"},
        encoding="utf-8",
    )
    for line in ("[Закончить ход]", "Сейчас ходит Аня", STALE.text, WORDS["late"]):
        assert line in output
    assert not list(tmp_path.iterdir())


def test_a_game_is_played_to_a_win_across_restarts(chat):
    chat.position = mk.position([30, 0], [LANDMARKS, []])
    reply = chat.start()
    for action in ("roll 1", "keep", "build airport"):
        reply = chat.press("Аня", reply, action)
    assert reply.text.endswith("Аня побеждает!")
    assert reply.buttons == ()
    assert chat.wait(10_000) == {}
    assert chat.start().buttons


def test_it_speaks_english_too(chat):
    chat.lang = "en"
    assert chat.start().buttons[0].label == "Roll one die"
    assert chat_bot.WORDS["en"].keys() == WORDS.keys()


def test_a_table_seats_two_to_five_and_each_only_once(chat):
    chat.say("1", "/join")
    chat.say("1", "/join")
    assert chat.say("1", "/play").text == WORDS["too_few"]
    for user in "2345":
        chat.say(user, "/join")
    assert chat.say("6", "/join").text == WORDS["full"]
    assert "1: 2, 2: 2, 3: 2, 4: 2, 5: 2" in chat.say("1", "/play").text
    assert chat.say("6", "/join").text == chat.say("1", "/play").text == WORDS["running"]


def test_only_commands_are_answered(chat):
    assert chat.say("Аня", "привет") is chat.say("Аня", "") is None
    assert chat.say("Аня", "/").text == WORDS["help"]
    assert chat.say("Аня", "/table").text == WORDS["no_game"]


def test_refused_buttons_change_nothing(chat):
    first = chat.start()
    assert chat.press("Боря", first, "roll 1").text == "Сейчас ходит Аня"
    assert chat.press("Вера", first, "roll 1").text == WORDS["stranger"]
    second = chat.press("Аня", first, "roll 1")
    table = chat.say("Аня", "/table")
    assert chat.press("Аня", first, "roll 1") == STALE
    assert chat.say("Аня", "/table") == table
    assert table.buttons == second.buttons


def test_an_old_button_is_stale_even_when_its_action_is_legal_again(chat):
    first = chat.start()
    chat.press("Аня", chat.press("Аня", first, "roll 1"), "end")
    assert chat.press("Боря", first, "roll 1") == STALE


def test_simultaneous_clicks_play_once(chat):
    reply = chat.start()
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda _: chat.press("Аня", reply, "roll 1"), range(4)))
    assert replies.count(STALE) == 3


@pytest.mark.parametrize(
    "data", ["", "end", "²:end", "-1:end", "9" * 5000, "{step}", "{step}:jump", "{step}:dice 6"]
)
def test_made_up_button_data_is_refused(chat, data):
    reply = chat.start()
    step = reply.buttons[0].data.partition(":")[0]
    assert chat.bot.on_button(chat.id, "Аня", data.format(step=step)).private
    assert chat.say("Аня", "/table").buttons == reply.buttons


def test_a_bot_finishes_the_turn_of_a_player_who_times_out(chat):
    first = chat.start()
    assert chat.wait(chat_bot.TURN_SECONDS - 1) == {}
    reply = chat.wait(1)[chat.id]
    assert reply.text.startswith(WORDS["late"])
    assert reply.text.endswith("Боря: бросьте кубики")
    assert chat.wait(1) == {}
    assert chat.press("Аня", first, "roll 1") == STALE
    assert not chat.press("Боря", reply, "roll 1").private


def test_only_a_move_winds_the_clock_back(chat):
    first = chat.start()
    chat.wait(chat_bot.TURN_SECONDS - 1)
    chat.press("Аня", first, "roll 1")
    assert chat.wait(chat_bot.TURN_SECONDS - 1) == {}
    chat.press("Аня", first, "roll 1")
    chat.say("Аня", "/table")
    assert chat.id in chat.wait(1)


def test_the_longest_buttons_fit_in_64_bytes(chat):
    cities = [["business_center", "mine"], list(mk.load_rules().establishments)]
    position = mk.position([0, 0], cities)
    chat.position = mk.resolve_roll(position, [6]).state
    reply = chat.press("Аня", chat.start(), "offer mine")
    assert len(reply.buttons) == 20
    assert all(len(button.data.encode()) <= 64 for button in reply.buttons)


def test_only_a_player_stops_a_game_and_only_in_their_chat(chat):
    other = Chat(chat.database, "other")
    reply, other_reply = chat.start(), other.start()
    assert chat.say("Вера", "/stop").text == WORDS["stranger"]
    assert chat.say("Боря", "/stop").text == WORDS["stopped"]
    assert chat.press("Аня", reply, "roll 1").text == WORDS["no_game"]
    assert not other.press("Аня", other_reply, "roll 1").private


def test_names_stay_text(chat):
    chat.say("1", "/join", "<script>{x}';--")
    replies = [chat.say("2", "/join", "\x1b[2J\n\ud800" + "я" * 5000)]
    replies += [chat.say("1", "/play"), chat.say("1", "/table")]
    for reply in replies:
        assert "<script>{x}';--" in reply.text
        assert "\ufffd[2J \ufffdя" in reply.text
        assert len(reply.text) < 1000
