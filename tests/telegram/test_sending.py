import asyncio
import copy
import threading

import pytest

import machikoro as mk
from tests.examples.chat_databases import sql
from tests.telegram.conftest import delivery, host, pictures, sending
from tests.telegram.fake_api import RefusedError


def test_a_turn_is_one_message_and_only_the_last_has_buttons(tg):
    tg.start(1, 2)
    turn = tg.messages[-1]
    for action in ("roll 1", "build wheat_field"):
        assert tg.messages[-1] is turn
        tg.api.now += 5
        tg.press(1, action)
    assert "Аня выбрасывает" in turn["text"]
    assert "Пшеничное поле" in tg.text.splitlines()[0]
    assert [message for message in tg.messages if tg.buttons(message)] == tg.messages[-1:]
    assert tg.text.endswith("Боря: бросьте кубики")


def test_brisk_play_never_meets_the_groups_limit_and_is_tidied_up_afterwards(tg):
    tg.start(1, 2)
    tg.wait(60)
    before, refusals = len(tg.api.requests), len(tg.api.refusals)
    while tg.game.turns < 20:
        tg.wait(4)
        tg.press(tg.game.state.active + 1, str(tg.game.legal_actions[0]))
    posts = [name for name, _ in tg.api.requests[before:] if name.startswith(("send", "edit"))]
    assert len(posts) < 2.3 * 20
    assert tg.api.refusals[refusals:] == []

    sql(tg.database, "UPDATE games SET deadline = NULL")
    for _ in range(40):
        tg.wait(6)
    assert [message for message in tg.messages if tg.buttons(message)] == tg.messages[-1:]


def test_cards_stand_two_in_a_row_and_never_beside_the_end_of_the_turn(tg):
    tg.position = mk.resolve_roll(mk.position([1, 0], [[], []]), [6]).state
    tg.start(1, 2)
    rows = [
        [key["text"] for key in row] for row in tg.messages[-1]["reply_markup"]["inline_keyboard"]
    ]
    assert rows[0] == ["Пшеничное поле (1)", "Ферма (1)"]
    assert rows[-2:] == [["Закончить ход"], ["🏙 Стол", "💡 Подсказка"]]


def test_a_message_that_is_not_modified_is_left_alone(tg):
    tg.say(1, "/join")
    assert tg.press(1, "/join") == ""
    assert "message is not modified" in tg.api.refusals[-1]
    assert len(tg.messages) == 1
    assert tg.buttons() == ["/join", "/bot", "/play"]


def test_a_message_that_has_been_deleted_is_sent_anew(tg):
    tg.start(1, 2)
    tg.press(1, "roll 1", tg.messages.pop())
    assert tg.text.startswith("Аня выбрасывает")


def test_flood_control_is_waited_out_and_nothing_is_lost(tg):
    async def flood():
        await asyncio.gather(*(tg.saying(1, f"/lang {lang}") for lang in ["en", "ru"] * 13))

    tg.run(flood())
    assert [m["text"] for m in tg.messages] == ["I will speak English.", "Говорю по-русски."] * 13
    assert tg.api.now >= 60


def test_a_passing_failure_is_retried_and_a_late_answer_loses_no_move(tg):
    tg.start(1, 2)
    tg.api.failures["answerCallbackQuery"] = [RefusedError("Bad Request: query is too old")]
    tg.api.failures["editMessageText"] = [RefusedError("Bad Gateway", 502)] * 2
    tg.press(1, "roll 1")
    assert "Аня выбрасывает" in tg.text


def test_a_chat_that_has_banned_the_bot_does_not_stop_the_timer(tg):
    for tg.chat in (-1, -2):
        tg.start(1, 2)
    tg.api.failures["sendMessage"] = [RefusedError("Forbidden: bot was kicked", 403)]
    tg.wait(120)
    assert sum("время вышло" in tg.api.messages[chat][-1]["text"] for chat in (-1, -2)) == 1
    tg.wait(120)
    assert all("время вышло" in tg.api.messages[chat][-1]["text"] for chat in (-1, -2))


def test_long_text_and_many_buttons_are_paged(tg):
    tg.position = mk.new_game(2, "deluxe")
    text = tg.say(1, "/cards")
    assert len(text) > 4096
    assert text.count("цена") >= len(tg.position.rules.cards)

    cards = [c.id for c in mk.load_rules().establishments.values() if c.color != "purple"]
    position = mk.position([0] * 5, [["business_center", "mine"], *[cards] * 4])
    tg.position = mk.resolve_roll(position, [6]).state
    tg.start(1, 2, 3, 4, 5)
    tg.press(1, "offer mine")
    game, offered = tg.game, [data for m in tg.messages[-3:] for data in tg.buttons(m)]
    assert offered[:-2] == [f"{host.serial_of(game) + game.step}:{a}" for a in game.legal_actions]
    assert len(offered) > 2 * sending.MAX_BUTTONS
    assert tg.press(1, str(game.legal_actions[-2])) == ""


def test_a_long_second_line_of_a_hint_is_cut_to_fit_an_alert(tg, monkeypatch):
    tg.position = mk.resolve_roll(mk.new_game(2), [6]).state
    tg.start(1, 2)
    monkeypatch.setattr(host.Host, "_describe", lambda *_: "Совет.\n" + "слово " * 50)
    assert tg.press(1, "/hint") == "Совет.…"


def test_a_double_tap_plays_once(tg):
    tg.start(1, 2)
    prompt = copy.deepcopy(tg.messages[-1])

    async def double_tap():
        return await asyncio.gather(*(tg.pressing(1, "roll 1", prompt) for _ in range(2)))

    assert sorted(tg.run(double_tap())) == ["", "Игра уже ушла вперёд"]
    assert tg.text.count("выбрасывает") == 1


def test_names_stay_text_in_messages_and_in_the_picture(tg, resvg, drawn):
    tg.names.update({1: "<b>*A_*</b> & [x](y)", 2: "{names}\n\n</svg>"})
    assert "<b>*A_*</b> & [x](y), {names}  </svg>." in tg.start(1, 2)
    assert "&lt;b&gt;*A_*&lt;/b&gt; &amp;" in drawn[0]
    assert tg.messages[-2]["photo"][0]["width"] == pictures.WIDTH


def test_a_picture_is_not_drawn_without_its_words():
    with pytest.raises(OSError, match="install DejaVu Sans"):
        pictures.draw(host.display.svg(mk.new_game(2)), skip_system_fonts=True)


def test_a_name_loses_its_emoji_in_a_picture_unless_that_is_all_of_it(tg, drawn):
    tg.names.update({1: "🌸 Аня ❤️", 2: "🎲"})
    assert "🌸 Аня ❤️, 🎲" in tg.start(1, 2)
    assert ">Аня<" in drawn[0]
    assert ">🎲<" in drawn[0]


def test_a_picture_that_cannot_be_drawn_is_an_error(run):
    with pytest.raises(OSError, match="resvg failed"):
        run(pictures.png("<svg"))


def test_where_pictures_are_forbidden_the_table_is_told_in_words(tg):
    tg.start(1, 2)
    tg.api.failures["sendPhoto"] = [RefusedError("Bad Request: not enough rights to send photos")]
    assert "Пшеничное поле [1]" in tg.say(2, "/table")
    assert tg.press(1, "roll 1") == ""


@pytest.mark.parametrize(
    ("module", "work", "command"),
    [
        (host, "play_turn", "/move закончить ход"),
        (host.analysis, "advise", "/hint"),
        (delivery.display, "svg", "/table"),
        (delivery.analysis, "review", "/leave 1"),
    ],
)
def test_other_chats_go_on_during_slow_work(tg, monkeypatch, module, work, command):
    tg.position = mk.resolve_roll(mk.new_game(2), [6]).state
    tg.start(1, bots=["greedy"])
    real, started, may_end = getattr(module, work), threading.Event(), threading.Event()

    def slow(*arguments, **keywords):
        started.set()
        assert may_end.wait(10)
        return real(*arguments, **keywords)

    async def meanwhile():
        task = asyncio.create_task(tg.saying(1, command))
        assert await asyncio.to_thread(started.wait, 10)
        sql(tg.database, "BEGIN EXCLUSIVE")  # This fails at once if anything is locked.
        tg.chat = -200
        await tg.saying(2, "/join")
        assert not task.done()
        may_end.set()
        await task

    monkeypatch.setattr(module, work, slow)
    tg.run(meanwhile())
    assert tg.text == "За столом: Боря"
