"""The program as its owner starts it. Every run is given the fake's address."""

import asyncio
import logging
import os
import sys

import pytest

from tests.examples.loading import EXAMPLES, load
from tests.telegram.fake_api import TOKEN

load("telegram_bot")

from telegram_bot import running  # noqa: E402


@pytest.mark.skipif(os.name == "nt", reason="sends a signal and reads a file mode")
def test_one_command_starts_it_and_a_signal_stops_it(run, api, tmp_path):
    async def until(text):
        while not any(text in message.get("text", "") for message in api.messages[1]):
            assert not log.done(), log.result()
            api.now += 1
            await asyncio.sleep(0.02)

    async def converse():
        nonlocal log
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, EXAMPLES / "telegram_bot", "--api", api.url),
            *("--lang", "en", "--turn-seconds", "1"),
            cwd=tmp_path,
            env={**os.environ, "TELEGRAM_BOT_TOKEN": TOKEN},
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        log = asyncio.create_task(process.stdout.read())
        try:
            for text in ("/join", "/bot", "/play"):
                message = api.message(1, {"id": 1, "is_bot": False, "first_name": "Ann"}, text=text)
                api.push({"update_id": next(api.ids), "message": message})
            await asyncio.wait_for(until("Ann: time is up (1 of 3)"), 120)
        finally:
            if process.returncode is None:
                process.terminate()
        return await process.wait(), (await log).decode()

    log, api.privacy = None, True
    status, output = run(converse())
    assert status == 0
    assert "@KoroBot" in output
    assert "WARNING Privacy mode is on" in output
    assert "ERROR" not in output
    assert TOKEN not in output
    assert len(api.photos) == 1
    assert api.menus[None] == api.menus["en"] != api.menus["ru"]
    assert (tmp_path / "machikoro.sqlite").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("token", "arguments", "complaint"),
    [
        ("", [], "set TELEGRAM_BOT_TOKEN"),
        ("", [TOKEN], "the token goes in TELEGRAM_BOT_TOKEN"),
        ("42:never-a-real-one-either", [], "Unauthorized"),
        (TOKEN, ["--turn-seconds", "0"], "at least 1"),
        (TOKEN, ["--rules", "harbour"], "harbor"),
        (TOKEN, ["--database", "no/such/folder"], "Cannot use the database"),
    ],
)
def test_a_bad_start_names_its_cause_and_not_the_token(
    run, api, tmp_path, monkeypatch, capsys, token, arguments, complaint
):
    def main():
        with pytest.raises(SystemExit) as stop:
            running.main()
        return stop.value.code

    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TELEGRAM_BOT_TOKEN", token)
    monkeypatch.setattr(sys, "argv", ["telegram_bot", "--api", api.url, *arguments])
    monkeypatch.setattr(os, "umask", lambda mask: None)
    with monkeypatch.context() as patch:
        patch.setattr(logging.root, "handlers", [])
        assert run(asyncio.to_thread(main)) in (1, 2)
    output = capsys.readouterr().err
    assert complaint in output
    assert "never-a-real" not in output
    assert "Traceback" not in output


def test_a_traceback_that_quotes_an_address_loses_the_token():
    error = OSError(f"http://127.0.0.1/bot{TOKEN}/getMe")
    record = logging.makeLogRecord({"msg": "failed", "exc_info": (OSError, error, None)})
    assert running.Redacting(TOKEN).format(record).endswith("/bot42:***/getMe")
