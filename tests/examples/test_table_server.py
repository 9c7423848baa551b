import json
import os
import re
import signal
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from typing import NamedTuple

import pytest

import machikoro as mk
from machikoro import bots
from tests.examples.loading import EXAMPLES, load, table_server

SEED = 123456789123456789123456789
COMMAND = [sys.executable, EXAMPLES / "browser_table/server.py"]
PERSON, BOT = {"name": "", "bot": None}, {"name": "", "bot": "random"}


class Answer(NamedTuple):
    status: int
    headers: dict
    text: str

    @property
    def json(self):
        return json.loads(self.text)


class Client:
    def __init__(self, port):
        self.port = port

    def ask(self, path, body=None, headers=None, method=None):
        if isinstance(body, dict):
            body = json.dumps(body)
        connection = HTTPConnection("127.0.0.1", self.port, timeout=30)
        try:
            headers = {"Content-Type": "application/json", **(headers or {})}
            connection.request(method or ("GET" if body is None else "POST"), path, body, headers)
            response = connection.getresponse()
            return Answer(response.status, dict(response.headers), response.read().decode())
        finally:
            connection.close()

    def start(self, *seats):
        return self.ask("/api/games", {"seats": seats or [PERSON, PERSON]}).json

    def look(self, game, query=""):
        return self.ask(f"/api/games/{game['id']}{query}")

    def play(self, game, action, **changes):
        body = {"action": action, "seat": game["state"]["active"], "step": game["step"]}
        return self.ask(f"/api/games/{game['id']}/play", body | changes)

    def bot(self, game):
        return self.ask(f"/api/games/{game['id']}/bot", {"step": game["step"]})

    def post(self, game, verb, seat, **changes):
        body = {"seat": seat, "step": game["step"]}
        return self.ask(f"/api/games/{game['id']}/{verb}", body | changes)


@pytest.fixture
def client(capsys):
    with table_server(lambda players: mk.Game(players, seed=SEED)) as server:
        assert server.server_address[0] == "127.0.0.1"
        yield Client(server.server_port)
    assert capsys.readouterr().err == ""


@pytest.fixture
def trader():
    """A client whose games start with seat 0 choosing a card for the Business Center."""
    state = mk.position([1] * 3, [["business_center", "ranch"], ["mine"], ["cafe"]])
    state = mk.resolve_roll(state, [6]).state
    with table_server(lambda players: mk.Game.from_state(state, SEED)) as server:
        yield Client(server.server_port)


def test_the_command_prints_its_address_and_stops_quietly(tmp_path):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    # A shell's background job inherits an ignored SIGINT, but a handler is reset on starting one.
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    with subprocess.Popen([*COMMAND, "--port", "0"], cwd=tmp_path, **pipes) as process:
        signal.signal(signal.SIGINT, previous)
        try:
            port = re.search(r"http://127\.0\.0\.1:(\d+)/", process.stdout.readline())[1]
            assert Client(int(port)).ask("/").status == 200
            if os.name != "nt":  # Windows cannot send Ctrl-C to one process alone.
                process.send_signal(signal.SIGINT)
                assert process.communicate(timeout=30) == ("", "")
                assert process.returncode == 0
        finally:
            process.kill()


def test_a_busy_or_impossible_port_is_one_line(client):
    for port in (client.port, 70000):
        run = subprocess.run(
            [*COMMAND, "--port", str(port)], capture_output=True, text=True, timeout=30
        )
        assert run.returncode == 1
        assert re.fullmatch(r"Cannot use port .*--port 0.*\n", run.stderr)


def test_every_answer_has_a_strict_policy(client):
    for path in ("/", "/main.js", "/cards/cafe.svg", "/icons/cup.svg", "/api/box", "/nothing"):
        answer = client.ask(path)
        assert answer.status == (404 if path == "/nothing" else 200)
        policy = answer.headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none'")
        assert not re.search(r"unsafe|\*|:", policy)


def test_the_box_has_the_bots_and_the_landmarks_by_rising_cost(client):
    box = client.ask("/api/box").json
    assert box["bots"] == list(bots.available())
    assert box["labels"]["end"] == "Закончить ход"
    assert [card["name"] for card in box["landmarks"]] == [
        *("Ратуша", "Порт", "Вокзал", "Торговый центр"),
        *("Парк развлечений", "Радиовышка", "Аэропорт"),
    ]


def test_a_game_reads_the_same_again_and_in_either_language(client):
    game = client.play(client.start(), "roll 1").json
    assert client.look(game).json == game
    assert game["prompt"].startswith("Игрок 1")
    assert game["refusals"]["build mine"]["text"].startswith("«Шахта»: цена — 6 монет")
    english = client.look(game, "?lang=en").json
    assert english["state"] == game["state"]
    assert english["log"][0]["text"].startswith("Player 1 rolls")


def test_bots_play_to_a_win_and_the_seed_is_never_sent(client):
    game = client.start(BOT, BOT)
    while not game["state"]["is_over"]:
        answer = client.bot(game)
        assert not re.search(f"seed|machikoro-save|{SEED}|{SEED:x}", answer.text)
        assert answer.json["step"] != game["step"]
        game = answer.json
    assert game["log"][-1]["type"] == "won"
    assert len(game["log"]) <= load("browser_table/seating.py").MAX_LOG
    assert game["log_start"] > 0
    assert client.look(game, "/log").json[game["log_start"] :] == game["log"]
    assert client.bot(game).json == game


def test_people_and_bots_do_not_play_for_each_other(client):
    game = client.start(PERSON, BOT)
    assert client.bot(game).json == game
    game = client.start(BOT, PERSON)
    assert game["actions"] == {}
    assert client.play(game, "roll 1").status == 403
    assert client.play(game, "roll 1", seat=1).status == 409


def test_a_slow_bot_blocks_nothing_and_plays_once_if_asked_twice(client, monkeypatch):
    thinking, done = threading.Barrier(3, timeout=30), threading.Event()

    def slow(state, rng):
        thinking.wait()
        done.wait(30)
        return mk.Roll(1)

    monkeypatch.setattr(bots, "get", lambda name: slow)
    game = client.start(BOT, PERSON)
    with ThreadPoolExecutor(2) as pool:
        answers = pool.map(client.bot, [game, game])
        thinking.wait()
        assert client.look(game).json == game
        done.set()
        first, second = answers
    assert first.json == second.json
    assert first.json["state"]["phase"] == "build"


def test_double_and_stale_clicks_are_refused(client):
    game = client.start()
    with ThreadPoolExecutor(4) as pool:
        answers = sorted(pool.map(client.play, [game] * 4, ["roll 1"] * 4), key=lambda a: a.status)
    assert [answer.status for answer in answers] == [200, 409, 409, 409]
    now = client.play(answers[0].json, "end").json
    assert client.play(game, "roll 1", seat=1).json == {"error": "Игра уже ушла вперёд"}
    assert client.look(game).json == now


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://example.invalid"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1"},
        {"Host": "example.invalid"},
        {"Host": "example.invalid", "Origin": "http://example.invalid"},
    ],
)
def test_other_origins_are_refused(client, headers):
    assert client.ask("/", headers=headers).status == 403
    assert client.ask("/api/games", {"seats": [PERSON] * 2}, headers).status == 403


def test_localhost_is_our_origin_too(client):
    host = f"localhost:{client.port}"
    assert client.ask("/", headers={"Host": host, "Origin": f"http://{host}"}).status == 200


@pytest.mark.parametrize(
    "body",
    [
        *("", "{", "null", "[]", b"\xff\xfe\xfd", pytest.param("[" * 4000, id="nested")),
        *({"seats": seats} for seats in (None, "ab", [], [PERSON], [PERSON] * 6, [1, 2])),
        *({"seats": [PERSON, PERSON | {"name": name}]} for name in (None, 5, "x" * 25)),
        *({"seats": [PERSON, PERSON | {"bot": bot}]} for bot in ("", "genius", [], True)),
    ],
)
def test_a_malformed_setup_is_a_400(client, body):
    assert client.ask("/api/games", body).status == 400


@pytest.mark.parametrize(
    ("action", "changes", "status"),
    [
        *((action, {}, 409) for action in ("", "jump", "dice 6", "take 9", "build \ud800", "end")),
        *((action, {}, 409) for action in ("resign", "resign 0", "retract", "undo")),
        *((action, {}, 400) for action in (None, ["roll 1"])),
        *(("roll 1", {"step": step}, 400) for step in (None, "1", 1.5, True)),
        *(("roll 1", {"seat": seat}, 400) for seat in (None, False)),
        *(("roll 1", {"seat": seat}, 403) for seat in (-1, 2)),
        *(("roll 1", {"step": step}, 409) for step in (-1, 10**300)),
    ],
)
def test_a_malformed_move_changes_nothing(client, action, changes, status):
    game = client.start()
    assert client.play(game, action, **changes).status == status
    assert client.look(game).json == game


@pytest.mark.parametrize(
    ("method", "path", "headers", "status"),
    [
        ("GET", "/../server.py", {}, 404),
        ("GET", "/%2e%2e%2fserver.py", {}, 404),
        ("GET", "/cards/castle.svg", {}, 404),
        ("GET", "/api/games/unknown", {}, 404),
        ("GET", "/api/games/unknown/hint", {}, 404),
        ("GET", "/api/box?lang=xx", {}, 400),
        ("DELETE", "/", {}, 400),
        ("POST", "/api/games", {"Content-Type": "text/plain"}, 415),
        ("POST", "/api/games", {"Content-Length": "4097"}, 413),
        ("POST", "/api/games", {"Content-Length": "-1"}, 411),
    ],
)
def test_other_bad_requests(client, method, path, headers, status):
    assert client.ask(path, headers=headers, method=method).status == status


@pytest.mark.parametrize(
    "line", [b"hello", b"GET /", b"POST /", b"GET / HTTP/9.9", b"GET / HTTP/1.1", b"GET \x1b[2J"]
)
def test_garbled_http_is_a_4xx(client, line):
    with socket.create_connection(("127.0.0.1", client.port), timeout=30) as connection:
        connection.sendall(line + b"\r\n\r\n")
        assert connection.recv(100).startswith(b"HTTP/1.0 4")


def test_the_game_left_alone_the_longest_makes_room(client, monkeypatch):
    monkeypatch.setattr(load("browser_table/seating.py"), "MAX_TABLES", 2)
    first, second = client.start(), client.start()
    client.look(first)
    third = client.start()
    assert [client.look(game).status for game in (first, second, third)] == [200, 404, 200]


def test_names_lose_only_their_control_characters(client):
    game = client.start(PERSON | {"name": "\x1b[2J\ud800"}, PERSON | {"name": "<script>{0}"})
    answer = client.play(game, "roll 1")
    assert [seat["name"] for seat in answer.json["seats"]] == ["\ufffd[2J\ufffd", "<script>{0}"]
    assert "u001b" not in answer.text


def test_an_offer_is_taken_back_once_and_only_by_its_maker(trader):
    start = trader.start(PERSON, PERSON, BOT)
    offered = trader.play(start, "offer ranch").json
    assert (start["can_retract"], offered["can_retract"]) == (False, True)
    assert trader.post(offered, "retract", 1).status == 409
    assert trader.post(offered, "retract", 2).status == 403
    assert trader.post(start, "retract", 0).status == 409
    assert trader.post(offered, "retract", 0).json == start
    assert trader.post(start, "retract", 0).status == 409


def test_taking_an_offer_back_leaves_a_later_resignation_standing(trader):
    game = trader.play(trader.start(*[PERSON] * 3), "offer ranch").json
    state = trader.post(trader.post(game, "resign", 2).json, "retract", 0).json["state"]
    assert (state["phase"], state["resigned"]) == ("offer", [2])


def test_a_swap_is_not_taken_back(trader):
    game = trader.play(trader.start(*[PERSON] * 3), "offer ranch").json
    game = trader.play(game, "swap 1 mine").json
    assert not game["can_retract"]
    assert trader.post(game, "retract", 0).status == 409
    assert trader.look(game).json == game


def test_a_person_resigns_once_at_any_moment(client):
    start = client.start(PERSON, PERSON, BOT)
    game = client.play(start, "roll 1").json
    for seat, step, status in [(2, game["step"], 403), (1, start["step"], 409), (1, None, 400)]:
        assert client.post(game, "resign", seat, step=step).status == status
    game = client.post(game, "resign", 1).json
    assert game["state"]["resigned"] == [1]
    assert client.post(game, "resign", 1).status == 409
    game = client.post(game, "resign", 0).json
    assert game["standings"] == ["1. Игрок 3", "2. Игрок 1", "3. Игрок 2"]


def test_a_hint_comes_before_the_end_and_a_review_after_it(client):
    game = client.play(client.start(PERSON | {"name": "<b>"}, PERSON), "roll 1").json
    hint = client.look(game, "/hint")
    assert hint.json["step"] == game["step"]
    assert hint.json["lines"][0].startswith(game["actions"][hint.json["action"]])
    assert [client.look(game, part).status for part in ("/review", "/review.svg")] == [409, 409]

    client.post(game, "resign", 1)
    review, chart = client.look(game, "/review?lang=en"), client.look(game, "/review.svg")
    assert review.json["lines"][0].startswith("<b> ")
    assert "&lt;b&gt;" in chart.text
    assert not re.search(f"seed|{SEED}|{SEED:x}", hint.text + review.text + chart.text)
    assert [client.look(game, part).status for part in ("/hint", "/nothing")] == [409, 404]


def test_the_expert_plays_what_the_hint_advises(client):
    game = client.start(BOT | {"bot": "expert"}, PERSON)
    twin = client.play(client.start(), "roll 1").json
    twin = client.play(twin, client.look(twin, "/hint").json["action"]).json
    assert client.bot(client.bot(game).json).json["state"] == twin["state"]


@pytest.mark.parametrize(
    ("rules", "part"), [("machi_koro_2", "landmarks in the market"), ("deluxe", "closed cards")]
)
def test_rules_that_the_page_cannot_show_are_refused_at_the_start(rules, part):
    seating = load("browser_table/seating.py")
    with pytest.raises(mk.MachiKoroError, match=f"cannot show .*{part}"):
        seating.Hall(lambda players: mk.Game(players, rules)).open([seating.Seat("", None)] * 2)


def test_the_server_starts_without_looking_up_a_host_name(monkeypatch):
    for name in ("getfqdn", "gethostbyaddr", "gethostname"):
        monkeypatch.setattr(socket, name, lambda *_: pytest.fail("it looked up a name"))
    with table_server(mk.Game) as server:
        assert Client(server.server_port).ask("/").status == 200
