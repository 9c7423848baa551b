"""The save format: a game's rules, start, seed and actions."""

import json
import re
from collections.abc import Iterable
from hashlib import sha256
from typing import Any

import attrs

from machikoro._checks import MAX_PLAYERS, MIN_PLAYERS, decoded, listed, shown
from machikoro._located import Located
from machikoro.engine.actions import Action
from machikoro.engine.host.steps import Adjust, Resign
from machikoro.engine.positions import new_game
from machikoro.engine.state import board_of
from machikoro.errors import MachiKoroError, SaveError
from machikoro.game import Game
from machikoro.rules.effects import Custom
from machikoro.rules.limits import MAX_FIGURE
from machikoro.rules.loader import vocabulary
from machikoro.rules.loader.cache import Functions, cached_rules
from machikoro.rules.loader.loading import from_data
from machikoro.rules.loader.values import Given
from machikoro.rules.loader.writing import to_data
from machikoro.rules.ruleset import Rules, custom_effects
from machikoro.saves import snapshots
from machikoro.saves.invariants import hides_its_roll

FORMAT = "machikoro-save"
_HOST_STEPS_VERSION = 2  # The version that added resigning and adjusting.
_BUILD_START_VERSION = 3  # The version that added a start at the build step, with no dice shown.
VERSION = max(_HOST_STEPS_VERSION, _BUILD_START_VERSION, vocabulary.NEWEST)
MAX_BYTES = 20_000_000
MAX_ACTIONS = 1_000_000

_KEYS = (
    *("format", "version", "rules", "players", "start"),
    *("seed", "manual_chance", "tags", "actions", "checksum"),
)
# Cards are saved as lists, because tools that sort a table's keys would change table order.
_SECTIONS = ("cards", "landmarks")


def dumps(game: Game) -> str:
    """Return a game as JSON text, with its rules embedded.

    A save holds the seed, so keep it from the players; send them `to_dict` instead.

    Raises:
        SaveError: The game's tags are not all text, or the save would be too large for `loads`:
            over 20 MB or 1,000,000 actions.
        MachiKoroError: `game` is not a `Game`.

    >>> game = mk.Game(players=3)
    >>> mk.loads(mk.dumps(game)).play("roll 1") == game.play("roll 1")
    True
    """
    if not isinstance(game, Game):
        raise MachiKoroError(f"expected a Game, not {shown(game)}")
    if not _is_text_by_text(game.tags):
        raise SaveError(f"a game's tags must map text to text, not {shown(game.tags)}")
    start, rules = game.start, to_data(game.rules)
    for section in _SECTIONS:
        rules[section] = [{"id": card, **keys} for card, keys in rules[section].items()]
    data = {
        "format": FORMAT,
        "version": _version_for(game),
        "rules": rules,
        "players": start.players,
        "start": None if start == new_game(start.players, game.rules) else snapshots.write(start),
        "seed": str(game.seed),  # Many JSON tools round a number this long.
        "manual_chance": game.manual_chance,
        "tags": game.tags,
        "actions": [_write_step(action) for action in game.history],
    }
    if custom_effects(game.rules):  # To notice that a function has changed since.
        data["coins"] = game.state.coins
    text = json.dumps({**data, "checksum": _checksum(data)}, separators=(",", ":"))
    _check_limits(len(text), len(game._history))
    return text


def loads(text: str | bytes, *, effects: Iterable[Custom] = ()) -> Game:
    """Return the game in a save. It goes on with the dice that it would have had, and can undo.

    Loading replays every action. It reads no file, and runs no code but that of `effects`.

    Args:
        text: What `dumps` returned, as a string or as bytes in UTF-8, UTF-16 or UTF-32.
        effects: The game's effects that are written in Python, if it has any. A save holds their
            names, texts and conditions, and takes only the functions from here.

    Raises:
        SaveError: The text is not a save, or the save is damaged, edited, from a newer version,
            or over 20 MB or 1,000,000 actions; or an effect is missing, or plays differently now.
        MachiKoroError: `effects` is not a list of custom effects with one function for each name.

    >>> mk.loads('{"format": "machikoro-save", "version": 99}')
    Traceback (most recent call last):
    machikoro.errors.SaveError: the save has format version 99, and this machikoro reads up to 4; \
upgrade it
    """
    data, functions = _parse(text), _functions(effects)
    try:
        game = _read(Located(data, "damaged save"), functions)
    except SaveError:
        raise
    except MachiKoroError as error:
        raise SaveError(str(error)) from error.__cause__
    # Checked last, so that any more specific error is raised first.
    if data.pop("checksum") != _checksum(data):
        raise SaveError("the save has been edited: it does not match its checksum")
    return game


def _version_for(game: Game) -> int:
    """Return the oldest format version that can store a game, so older releases can load it."""
    hosted = game.start.resigned or any(isinstance(s, Resign | Adjust) for s in game._history)
    return max(
        vocabulary.version_for(game.rules),
        _HOST_STEPS_VERSION if hosted else 1,
        _BUILD_START_VERSION if hides_its_roll(board_of(game.start)) else 1,
    )


def _write_step(step: Action) -> object:
    """Return one history entry as JSON data: a string, or a dict for `Resign` and `Adjust`.

    Those two are dicts so that no string can ever be loaded as a resignation or an adjustment.
    """
    return {step.verb: attrs.asdict(step)} if isinstance(step, Resign | Adjust) else str(step)


def _check_limits(size: int, actions: int) -> None:
    if size > MAX_BYTES:
        raise SaveError("the save is larger than the limit of 20 MB")
    if actions > MAX_ACTIONS:
        raise SaveError(f"the save has more than the limit of {MAX_ACTIONS:,} actions")


def _is_text_by_text(tags: object) -> bool:
    return isinstance(tags, dict) and all(isinstance(text, str) for text in (*tags, *tags.values()))


def _checksum(data: object) -> str:
    return sha256(json.dumps(data, sort_keys=True, separators=(",", ":")).encode()).hexdigest()


def _parse(text: object) -> dict[str, Any]:
    if isinstance(text, str):
        if text.endswith(".json"):
            raise SaveError(f"expected the text of a save, not a file's name: {shown(text)}")
        text = text[: MAX_BYTES + 1].encode(errors="replace")
    if not isinstance(text, bytes):
        raise SaveError(f"expected the text of a save, not {shown(text)}")
    _check_limits(len(text), 0)
    try:
        data = json.loads(decoded(text))
    except RecursionError:
        raise SaveError("not a save: it is nested too deeply") from None
    except ValueError as error:
        raise SaveError(f"the save is cut short, or is not JSON: {error}") from None

    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise SaveError(f'not a save: it lacks "format": "{FORMAT}"')
    version = data.get("version")
    if type(version) is not int or version < 1:
        raise SaveError(f"damaged save: version: expected a number from 1, not {shown(version)}")
    if version > VERSION:
        raise SaveError(
            f"the save has format version {shown(version)}, and this machikoro reads up to "
            f"{VERSION}; upgrade it"
        )
    return data


def _functions(effects: object) -> Functions:
    functions: dict[str, object] = {}
    for effect in listed(effects, "the effects"):
        if not isinstance(effect, Custom) or not isinstance(effect.name, str):
            raise MachiKoroError(f"expected an effects.Custom with a name, not {shown(effect)}")
        if functions.setdefault(effect.name.strip(), effect.pay) != effect.pay:
            raise MachiKoroError(f"two of the effects are named {shown(effect.name)}")
    return functions


def _read(root: Located, functions: Functions) -> Game:
    save = root.record((*_KEYS, "coins") if "coins" in root.table() else _KEYS)
    actions = save["actions"].value
    if not isinstance(actions, list):
        save["actions"].expected("a list")
    _check_limits(0, len(actions))
    if not re.fullmatch(r"-?[0-9]{1,154}", save["seed"].text()):
        save["seed"].expected("a whole number in quotes")

    start = new_game(
        save["players"].whole(MIN_PLAYERS, MAX_PLAYERS), _read_rules(save["rules"], functions)
    )
    if save["start"].value is not None:
        start = snapshots.read(save["start"], start)
    seed, manual = int(save["seed"].text()), save["manual_chance"].flag()
    game = Game.from_state(start, seed, manual_chance=manual)
    if not _is_text_by_text(save["tags"].value):
        save["tags"].expected("a table of text")
    game.tags = {key: str(tag.value) for key, tag in save["tags"].table().items()}
    _replay(game, actions)
    if "coins" in save and save["coins"].value != list(game.state.coins):
        raise SaveError(
            f"the game ends with the coins {shown(game.state.coins)}, and was saved with "
            f"{shown(save['coins'].value)}; has the function of a custom effect changed?"
        )
    if save["version"].whole() < _version_for(game):
        save["version"].fail("too low for what the save holds")
    return game


def _read_rules(located: Located, functions: Functions) -> Rules:
    try:
        # As text, unlike as data, 1 differs from 1.0 and from true.
        text = json.dumps(located.value, ensure_ascii=False, separators=(",", ":"))
    except RecursionError:
        located.fail("nested too deeply")
    return cached_rules(text, functions, lambda: _parse_rules(located, functions))


def _parse_rules(located: Located, functions: Functions) -> Rules:
    keys = {key: item.value for key, item in located.table().items()}
    for section in _SECTIONS:
        cards = {}
        for card in located.child(section, keys.get(section)).items():
            values = {key: item.value for key, item in card.table().items()}
            cards[card.child("id", values.pop("id", None)).text()] = values
        keys[section] = cards
    return from_data(Given(keys, located.source, located.key), functions)


def _replay(game: Game, actions: list[Any]) -> None:
    history = game._history  # It runs ahead of the loop, as the game plays chance by itself.
    for index, action in enumerate(actions):
        if index == len(history):
            try:
                if isinstance(action, dict):
                    _redo_for_the_host(game, Located(action, ""))
                else:
                    game.play(action)
            except MachiKoroError as error:
                raise SaveError(f"{_step(index, action)} is illegal: {error}") from error.__cause__
        elif action != str(history[index]):
            raise SaveError(f"{_step(index, action)} is not what the seed gives")
    if len(history) > len(actions):
        raise SaveError(f"the save is cut short: chance is missing after step {len(actions)}")


def _redo_for_the_host(game: Game, step: Located) -> None:
    if Resign.verb in step.table():
        keys = step.record([Resign.verb])[Resign.verb].record(["seat"])
        game.resign(keys["seat"].whole())
        return
    keys = step.record([Adjust.verb])[Adjust.verb].record(["seat", "coins", "add", "remove"])
    add, remove = ([card.text() for card in keys[key].items()] for key in ("add", "remove"))
    game.adjust(keys["seat"].whole(), keys["coins"].whole(-MAX_FIGURE, MAX_FIGURE), add, remove)


def _step(index: int, action: object) -> str:
    return f"step {index + 1} of the save (actions[{index}], {shown(action)})"
