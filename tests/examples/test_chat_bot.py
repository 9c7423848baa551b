import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import machikoro as mk
from tests.examples.chat_databases import released_database, sql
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


def test_a_program_written_for_the_release_runs_from_the_examples_folder(tmp_path):
    program = """if True:
        import sys, chat_bot, machikoro as mk
        from chat_bot import MAX_NAME, SCHEMA, TURN_SECONDS, WORDS, Button, ChatBot, Reply, main
        assert (TURN_SECONDS, MAX_NAME) == (120, 32) and "games" in SCHEMA
        assert Reply._fields == ("text", "buttons", "private")
        assert Button._fields == ("label", "data")
        chat_bot.TURN_SECONDS, chat_bot.MAX_NAME, WORDS["en"]["late"] = 0, 3, "Too slow."
        bot = ChatBot(database=sys.argv[1], lang="en", clock=lambda: 0, new_game=mk.Game)
        for name in ("Annabel", "Bob"):
            bot.on_message(chat="c", user=name, name=name, text="/join")
        text, (roll,), private = bot.on_message("c", "Bob", "Bob", "/play")
        assert bot.on_message("c", "Annabel", "Annabel", "roll") is None
        print(bot.on_button(chat="c", user="Annabel", data=roll.data).text.split()[:2])
        print(bot.on_timer()["c"].text.splitlines()[0])
    """
    command = [sys.executable, "-c", program, tmp_path / "games.sqlite"]
    output = subprocess.check_output(command, cwd=EXAMPLES, text=True)
    assert output.splitlines() == ["['Ann', 'rolls']", "Too slow."]


def test_a_database_that_the_release_wrote_opens_whole(chat):
    recorded = released_database(chat.database)
    chat.id = "playing"
    table = chat.say("1", "/table")
    assert table == (recorded["table"], tuple(map(tuple, recorded["buttons"])), False)
    assert chat.wait(1119) == {}
    assert chat.bot.late_chats() == []
    chat.now += 1
    assert chat.bot.late_chats() == ["playing"]
    assert not chat.bot.on_button("playing", recorded["active"], table.buttons[0].data).private
    chat.id = "waiting"
    assert chat.say("4", "/play").text.startswith("💰 Яна: 2, Глеб: 2")


def test_it_runs_when_redirected_under_cp1251():
    environment = {**os.environ, "PYTHONIOENCODING": "cp1251"}
    output = subprocess.check_output([sys.executable, EXAMPLES / "chat_bot.py"], env=environment)
    assert "Банк → Аня: 1 монета («Пекарня»)" in output.decode()
    assert b"?" not in output


def test_a_command_may_name_the_bot(chat):
    assert chat.say("Аня", "/join@SomeBot").text == WORDS["seated"].format(names="Аня")
    bot = chat_bot.ChatBot(chat.database, username="SomeBot")
    assert bot.on_message(chat.id, "Вера", "Вера", "/join@OtherBot") is None
    assert "Аня, Боря." in bot.on_message(chat.id, "Боря", "Боря", "/join@somebot now").text


@pytest.mark.parametrize(
    "damage",
    [
        "substr(save, 1, 500)",
        "NULL",
        "CAST(x'ff00' AS TEXT)",
        "replace(save, 'users', 'losers')",
        "json_set(save, '$.tags.names', '[' || ']')",
        "json_set(save, '$.tags.users', '7')",
        "json_set(save, '$.seed', '31415926x')",
    ],
)
def test_a_damaged_save_troubles_only_its_chat_and_can_be_cleared(chat, damage, caplog):
    reply = chat.start()
    Chat(chat.database, "other").start()
    sql(chat.database, f"UPDATE games SET save = {damage} WHERE chat = 'chat'")
    damaged = sql(chat.database, "SELECT hex(save) FROM games WHERE chat = 'chat'")

    replies = chat.wait(chat_bot.TURN_SECONDS)
    assert replies["chat"].text == WORDS["damaged"]
    assert replies["other"].text.startswith(WORDS["late"])
    assert list(chat.wait(chat_bot.TURN_SECONDS)) == ["other"]
    assert "SaveError" in caplog.text
    assert "31415926" not in caplog.text

    assert chat.press("Аня", reply, "roll 1") == (WORDS["damaged"], (), True)
    assert chat.say("Аня", "/join").text == WORDS["damaged"]
    assert chat.say("Аня", "/stop").text == WORDS["stopped"]
    assert sql(chat.database, "SELECT hex(save) FROM damaged") == damaged
    assert chat.start().buttons


def test_the_timer_holds_no_lock_and_yields_to_a_move_made_meanwhile(chat, monkeypatch):
    first, greedy, moves = chat.start(), chat_bot.bots.get("greedy"), []

    def slow_bot(state, rng):
        if not moves:
            sql(chat.database, "BEGIN EXCLUSIVE")  # This fails at once if anything is locked.
            moves.append(chat.press("Аня", first, "roll 1"))
        return greedy(state, rng)

    monkeypatch.setattr(chat_bot.bots, "get", lambda name: slow_bot)
    assert chat.wait(chat_bot.TURN_SECONDS) == {}
    assert chat.say("Аня", "/table").buttons == moves[0].buttons


def test_a_reroll_is_said_to_void_the_roll(chat):
    chat.position = mk.position([0, 0], [["radio_tower"], []])
    reply = chat.press("Аня", chat.press("Аня", chat.start(), "roll 1"), "reroll 1")
    assert reply.text.startswith("Переброс: первый бросок не считается\nАня выбрасывает")


def test_a_crowded_table_is_paged_to_the_limits_of_discord(chat):
    cards = [c.id for c in mk.load_rules().establishments.values() if c.color != "purple"]
    position = mk.position([0] * 5, [["business_center", "mine"], *[cards] * 4])
    chat.position = mk.resolve_roll(position, [6]).state
    for user in ("Вера", "Глеб", "Даша"):
        chat.say(user, "/join")
    chat.press("Вера", chat.start(), "offer mine")
    table = chat.say("Вера", "/table")
    assert len(table.text) > 2000
    assert len(table.buttons) > 50

    pages = chat_bot.pages(table, max_text=2000, max_buttons=25)
    assert all(len(page.text) <= 2000 and len(page.buttons) <= 25 for page in pages)
    assert "\n".join(page.text for page in pages if page.text != "…") == table.text
    assert sum((page.buttons for page in pages), ()) == table.buttons
    assert not chat.bot.on_button(chat.id, "Вера", pages[-1].buttons[-1].data).private


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("abcde", ["abcde"]),
        ("ab\ncd\nef", ["ab\ncd", "ef"]),
        ("abcde\n\nf", ["abcde", "f"]),
        ("abc defg", ["abc", " defg"]),
        ("abcdefg", ["abcde", "fg"]),
        ("💰💰💰", ["💰💰", "💰"]),
    ],
)
def test_text_is_cut_between_lines_or_else_words_and_never_inside_a_character(text, expected):
    pages = chat_bot.pages(chat_bot.Reply(text, private=True), max_text=5, max_buttons=1)
    assert pages == [(page, (), True) for page in expected]


@pytest.mark.parametrize("limits", [(1, 25), (2000, 0)])
def test_limits_that_nothing_fits_are_refused(limits):
    with pytest.raises(ValueError, match="at least two characters and one button"):
        chat_bot.pages(chat_bot.Reply("💰"), *limits)
