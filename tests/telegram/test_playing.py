import copy
import random
import re

import pytest

import machikoro as mk
from machikoro import analysis, bots, display
from tests.examples.chat_databases import released_database, sql
from tests.telegram.conftest import host

WORDS = host.chat_bot.WORDS["ru"] | host.WORDS["ru"]


def building(coins=10, players=2, city=(), rules="online"):
    cities = [list(city), *[[]] * (players - 1)]
    return mk.resolve_roll(mk.position([coins] * players, cities, rules), [6]).state


def test_a_game_is_played_to_its_end_across_restarts(tg, drawn):
    tg.say(1, "/start@KoroBot")
    for user, button in ((1, "/join"), (2, "/join")):
        assert tg.press(user, button) == ""
    tg.say(2, "/bot greedy")
    tg.press(1, "/play")
    assert "Аня, Боря, Бот Жадина." in tg.text

    rng, moves = random.Random(0), 0
    while game := tg.game:
        moves += 1
        assert moves < 1000
        user, action = game.state.active + 1, bots.get("greedy")(game.state, rng)
        if moves % 25 == 0:
            tg.restart()
        if moves % 5:
            assert tg.press(user, str(action)) == ""
        else:
            tg.say(user, f"/move {display.label(action, lang='ru', names=host.names_of(game))}")
        assert not tg.game or tg.game.step != game.step

    ending, chart, review = tg.messages[-3:]
    winner = ending["text"].split("Итоги:\n1. ")[1].splitlines()[0]
    assert moves > 25
    assert f"{winner} побеждает!" in ending["text"]
    assert "photo" in chart
    assert "Шансы на победу" in drawn[-1]
    assert review["text"].startswith(f"Побеждает {winner}")
    assert any("retry after" in why for why in tg.api.refusals)
    assert tg.say(1, "/join") == "За столом: Аня"


def test_a_game_of_the_released_skeleton_goes_on(tg):
    tg.database.unlink()
    recorded = released_database(tg.database)
    tg.restart()
    tg.host.rename_chat("playing", str(tg.chat))
    tg.say(1, "/table")
    assert tg.buttons()[0] == recorded["buttons"][0][1]
    before = tg.game.history
    assert tg.press(int(recorded["active"]), tg.buttons()[0].partition(":")[2]) == ""
    assert tg.game.history[: len(before)] == before != tg.game.history


@pytest.mark.parametrize("release", ["ded15dd", "a798b18"])
def test_a_released_database_keeps_its_game_language_lobby_and_waiting_messages(tg, release):
    tg.database.unlink()
    recorded = released_database(tg.database, f"{release}/telegram_database.json")
    tg.now = recorded["now"]
    tg.restart()
    tg.wait(1)
    assert (tg.text, tg.buttons()) == (recorded["text"], recorded["buttons"])
    assert tg.press(2, "build ranch") == ""
    assert any("Боря builds Ranch" in message.get("text", "") for message in tg.messages)
    tg.chat = -200
    assert tg.text == "За столом: Вера"
    assert tg.say(4, "/join") == "За столом: Вера, Глеб"


def test_the_first_player_is_drawn_by_lot(tmp_path):
    bot, first = host.Host(tmp_path / "games.sqlite"), set()
    for chat in map(str, range(60)):
        for user, text in (("1", "/join"), ("2", "/join"), ("1", "/play")):
            reply = bot.on_message(chat, user, user, text)
        first.add(reply.text.splitlines()[-1])
        if len(first) == 2:
            break
    assert first == {"1: бросьте кубики", "2: бросьте кубики"}


def test_bots_that_are_first_move_at_once(tg):
    tg.rng.sample = lambda population, k: population[::-1]
    text = tg.start(1, bots=["", "random"])
    assert "жребий: Бот Растяпа, Бот Эксперт, Аня." in text
    assert (tg.game.turns, tg.game.state.active) == (2, 2)


def test_the_lobby_belongs_to_those_who_sit_in_it(tg):
    assert tg.say(1, "/bot") == WORDS["sit_first"]
    tg.say(1, "/join")
    assert tg.say(1, "/play") == WORDS["too_few"]
    assert tg.say(1, "/bot search") == WORDS["which_bot"]
    tg.say(2, "/join")
    for _ in range(3):
        tg.say(1, "/bot random")
    assert tg.say(1, "/bot") == tg.say(3, "/join") == WORDS["full"]
    assert tg.say(3, "/play") == tg.say(3, "/stop") == WORDS["sit_first"]
    assert tg.say(1, "/leave") == "За столом: Боря" + ", Бот Растяпа" * 3
    assert tg.say(2, "/leave") == WORDS["empty"]


@pytest.mark.parametrize("text", ["кафе", "купить пекарню", "дальше", "end", "@KoroBotFan кафе"])
def test_talk_in_a_group_is_never_a_move(tg, text):
    tg.position = building()
    tg.start(1, 2)
    step, (picture, prompt) = tg.game.step, tg.messages[-2:]
    another_bots = {**prompt, "from": {**prompt["from"], "id": 43}}
    for quoted in (None, picture, another_bots):
        assert tg.say(1, text, reply_to_message=quoted) == ""
    assert tg.game.step == step


def test_only_the_player_to_move_moves_by_text(tg):
    tg.position = building()
    tg.start(1, 2)
    step, prompt = tg.game.step, tg.messages[-1]
    assert tg.say(2, "/move кафе") == "Сейчас ходит Аня"
    assert tg.say(3, "/move кафе") == WORDS["stranger"]
    talk = ("купить кафе?", "купить кафе❓", "end turn❓", "я купил бы слона")
    for user, text in ((2, "кафе"), (3, "кафе"), *((1, text) for text in talk)):
        assert tg.say(user, text, reply_to_message=prompt) == ""
    forward = {"type": "hidden_user", "date": 1, "sender_user_name": "Боря"}
    assert tg.say(1, "/move кафе", forward_origin=forward) == ""
    assert tg.say(1, "/move кафе", sender_chat=prompt["chat"]) == WORDS["anonymous"]
    assert tg.say(1, "/move@OtherBot кафе") == tg.say(1, "/weather") == ""
    tg.run(tg.feed(edited_message=tg.api.message(tg.chat, tg.user(1), text="/move кафе")))
    assert tg.game.step == step


@pytest.mark.parametrize(
    ("chat", "text", "in_reply"),
    [
        (-100, "/move@KoroBot купить кафе", False),
        (-100, "@korobot, buy a cafe", False),
        (-100, "строю кафе", True),
        (1, "кафе", False),
    ],
)
def test_words_said_to_the_bot_are_a_move(tg, chat, text, in_reply):
    tg.chat, tg.position = chat, building()
    tg.start(1, bots=["random"])
    tg.say(1, text, reply_to_message=tg.messages[-1] if in_reply else None)
    assert tg.game.history[0] == mk.Build("cafe")


def test_unclear_words_get_buttons_for_what_they_may_mean(tg):
    tg.position = building()
    tg.start(1, 2)
    assert tg.say(1, "/move") == WORDS["how_to_move"]
    assert "цена — 30 монет" in tg.say(1, "/move купить аэропорт")
    assert tg.say(1, "/move купить центр").startswith("Непонятно")
    assert [data.split()[1] for data in tg.buttons()] == ["business_center", "shopping_mall"]
    tg.press(1, "build shopping_mall")
    assert "shopping_mall" in tg.game.state.cities[0].landmarks


def test_a_refused_button_is_explained_to_its_presser_alone(tg):
    tg.start(1, 2)
    prompt, count = copy.deepcopy(tg.messages[-1]), len(tg.messages)
    assert tg.press(2, "roll 1") == "Сейчас ходит Аня"
    assert tg.press(3, "roll 1") == WORDS["stranger"]
    assert tg.press(1, "roll 1") == ""
    assert tg.press(1, "roll 1", prompt) == "Игра уже ушла вперёд"
    assert len(tg.messages) == count


def test_a_hint_is_the_best_advice_and_plays_nothing(tg):
    tg.position = building()
    tg.start(1, 2)
    advice = display.describe(analysis.advise(tg.position)[0], lang="ru")
    assert tg.say(1, "/hint") == advice
    assert tg.press(1, "/hint")[:40] == advice[:40]
    assert tg.press(2, "/hint") == "Сейчас ходит Аня"
    assert tg.game.history == ()


def test_a_hint_whose_warnings_do_not_fit_the_buttons_answer_goes_to_the_chat(tg):
    rival = ["harbor", "train_station", "shopping_mall", "amusement_park", "airport"]
    tg.position = mk.position([3, 12, 13], [[], rival, rival], phase="build")
    tg.start(1, 2, 3)
    assert tg.press(1, "/hint") == ""
    assert tg.messages[-1]["text"].count("может победить") == 2


def test_house_rules_do_without_the_evaluator(tg):
    tg.position = building(rules=mk.load_rules("online", cards={"cafe": {"cost": 9}}))
    tg.start(1, bots=["expert"])
    assert tg.say(1, "/hint") == WORDS["no_hint"]
    tg.press(1, "end")
    assert tg.game.turns == 2
    assert tg.say(1, "/leave 1").endswith(WORDS["again"])


def test_leaving_takes_a_second_tap_by_the_same_player(tg):
    tg.start(1, 2, 3)
    assert tg.say(1, "/leave") == WORDS["really_leave"].format(name="Аня")
    assert tg.press(2, "/leave 1") == WORDS["not_yours"]
    assert tg.game.state.resigned == ()
    tg.press(1, "/leave 1")
    assert tg.text.endswith("💰 Боря: 2, Вера: 2\nБоря: бросьте кубики")
    assert tg.say(1, "/stop 1") == WORDS["stranger"]
    assert "Итоги:\n1. Боря\n2. Вера\n3. Аня" in tg.say(3, "/leave 3")
    assert tg.game is None


def test_bots_do_not_play_on_alone(tg):
    tg.start(1, bots=["greedy", "greedy"])
    assert WORDS["deserted"] in tg.say(1, "/leave 1")
    assert tg.game is None


def test_a_player_stops_the_game_with_a_second_tap(tg):
    tg.start(1, 2)
    tg.say(2, "/stop")
    assert tg.game
    tg.press(2, "/stop 2")
    assert tg.text.startswith(f"{WORDS['stopped']}\n\nИтоги:\n1. Аня, Боря")
    assert tg.game is None


@pytest.mark.parametrize("command", ["/stop", "/leave"])
def test_no_button_of_one_game_works_after_it(tg, command):
    tg.start(1, 2)
    prompt = copy.deepcopy(tg.messages[-1])
    tg.say(1, command)
    question = copy.deepcopy(tg.messages[-1])
    tg.say(2, "/stop 2")
    tg.say(1, "/join")
    assert tg.press(1, f"{command} 1", question) == WORDS["other_game"]

    tg.start(2)
    assert tg.press(1, f"{command} 1", question) == WORDS["other_game"]
    assert tg.press(1, "/table", prompt) == WORDS["other_game"]
    assert tg.press(1, "roll 1", prompt) == "Игра уже ушла вперёд"
    question["reply_markup"]["inline_keyboard"][0][0]["callback_data"] = f"{command} 1"
    assert tg.press(1, f"{command} 1", question) == WORDS["bad_button"], "it is tied to no game"
    assert tg.game.history == ()


def test_no_takes_the_question_away_and_only_for_whoever_was_asked(tg):
    tg.start(1, 2)
    tg.say(1, "/stop")
    assert tg.press(2, "/no 1") == WORDS["not_yours"]
    tg.wait(5)
    assert tg.press(1, "/no 1") == WORDS["goes_on"]
    assert tg.buttons() == []
    assert tg.press(1, "roll 1") == ""


def test_three_timeouts_in_a_row_remove_a_player(tg):
    def finish_turn(user):
        while tg.game.state.active == user - 1:
            tg.press(user, str(tg.game.legal_actions[-1]))

    def time_out():
        tg.restart()
        tg.wait(120)
        text = tg.text
        finish_turn(2)
        finish_turn(3)
        return text

    tg.position = mk.position([0] * 3, [[]] * 3)
    tg.start(1, 2, 3)
    assert time_out().startswith("Аня: время вышло (1 из 3), ход")
    tg.press(1, "roll 1")
    assert "(1 из 3)" in time_out()
    assert tg.say(1, "/move закончить ход").startswith("Аня: сначала бросьте")
    assert "(2 из 3)" in time_out()
    assert tg.game.state.resigned == ()
    assert "(3 из 3)" in time_out()
    assert tg.game.state.resigned == (0,)


def test_what_a_stand_in_chose_is_not_the_players_mistake(tg, monkeypatch):
    def wasteful(state, rng):
        return analysis.advise(state)[-1].action

    monkeypatch.setattr(host.bots, "get", lambda name: wasteful)
    tg.position = building(coins=30)
    tg.start(1, 2)
    tg.wait(120)
    assert analysis.review(tg.game).mistakes[0]
    tg.restart()
    tg.say(2, "/stop")
    tg.press(2, "/stop 2")
    assert re.search("Аня: .*свои решения 0, .*замены −", tg.text)


def test_nobody_pays_for_the_bot_having_been_down(tg):
    tg.start(1, 2)
    tg.now += 10_000
    tg.host.restart_clocks()
    tg.wait(119)
    assert tg.game.history == ()
    tg.wait(1)
    assert tg.game.turns == 1


def test_a_damaged_game_is_reported_and_cleared_while_others_go_on(tg):
    for tg.chat in (-1, -2):
        tg.start(1, 2)
    sql(tg.database, "UPDATE games SET save = substr(save, 1, 999) WHERE chat = '-2'")
    tg.wait(120)
    assert tg.text == WORDS["damaged"]
    assert "время вышло" in tg.api.messages[-1][-1]["text"]
    assert tg.say(1, "@KoroBot бросить") == ""
    assert tg.say(1, "/stop") == WORDS["stopped"]
    assert tg.start(1, 2).endswith("Аня: бросьте кубики")


def test_each_chat_keeps_its_language(tg, drawn):
    assert tg.say(1, "/lang de") == WORDS["which_language"]
    assert tg.say(1, "/lang") == "I will speak English."
    tg.restart()
    assert tg.start(1, 2).endswith("Аня: roll the dice")
    assert "Wheat" in drawn[-1]
    tg.wait(120)
    assert "time is up" in tg.text
    tg.chat = -200
    assert tg.say(1, "/join") == "За столом: Аня"
    for words in (host.WORDS, host.COMMANDS):
        assert words["en"].keys() == words["ru"].keys()


def test_each_topic_of_a_forum_has_its_own_game(tg):
    tg.topic = 7
    tg.start(1, 2)
    tg.press(1, "roll 1")
    tg.wait(120)
    assert tg.game.turns == 1
    assert {message["message_thread_id"] for message in tg.messages} == {7}
    tg.topic = 8
    assert tg.say(1, "/table") == WORDS["empty"]


def test_a_game_follows_its_group_into_a_supergroup(tg):
    tg.start(1, 2)
    tg.say(1, None, migrate_to_chat_id=-1001)
    tg.chat = -1001
    assert tg.text.endswith("Аня: бросьте кубики")
    assert tg.press(1, "roll 1") == ""


def test_a_group_in_which_nobody_plays_moves_in_silence(tg):
    tg.say(1, None, migrate_to_chat_id=-1001)
    assert tg.api.messages[-1001] == []


def test_an_anonymous_admin_is_told_how_to_play_and_can(tg):
    group = {"id": tg.chat, "type": "supergroup"}
    assert tg.say(1, "/join", sender_chat=group) == WORDS["anonymous"]
    assert tg.say(1, "/weather", sender_chat=group) == tg.say(1, "привет", sender_chat=group) == ""
    tg.say(1, "/table", sender_chat=group)
    tg.press(1, "/join")
    assert tg.text == "За столом: Аня"


def test_under_privacy_mode_only_replies_and_the_bots_own_commands_arrive(tg):
    tg.api.privacy, tg.position = True, building()
    assert tg.say(1, "/join") == ""
    assert tg.say(1, "/join@KoroBot") == "За столом: Аня"
    tg.start(2)
    assert tg.say(1, "@KoroBot купить кафе") == ""
    tg.say(1, "купить кафе", reply_to_message=tg.messages[-1])
    assert tg.game.history[0] == mk.Build("cafe")
