"""The `Evaluator` class (trained weights for one ruleset), its file, and the bundled ones."""

import gzip
import json
import os
import zlib
from functools import cache, cached_property
from hashlib import sha256
from importlib.resources import files
from pathlib import Path

from attrs import field, frozen

from machikoro._arrays.inputs import layout_of
from machikoro._checks import MAX_PLAYERS, MIN_PLAYERS, plain, shown
from machikoro._files import write_atomically
from machikoro._located import Located
from machikoro.analysis.network import Network
from machikoro.engine.tables import Tables, per_tables
from machikoro.errors import MachiKoroError
from machikoro.rules.loader.loading import RULESETS, as_rules
from machikoro.rules.loader.writing import to_data
from machikoro.rules.ruleset import Rules, custom_effects

FORMAT = "machikoro-evaluator"
VERSION = 1
_MAX_BYTES = 20_000_000
_KEYS = ("format", "version", "rules_name", "players", "fingerprint", "units", "scale")
# The options that every evaluator ignores, and the others that the bundled ones ignore too.
_NEVER_MATTER = ("name", "starting_coins", "seat_bonus", "spare_purples")
_RULINGS = ("direction", "income_order", "must_trade", "reroll_any_dice")
_HOW_TO_TRAIN = "train one with machikoro.fast.train or `machikoro train`, and pass it as evaluator"


@frozen(kw_only=True, slots=False)
class Evaluator:
    """A trained network that estimates win chances for one ruleset and number of players.

    The bundled editions come with their own. For house rules, get one from `machikoro.fast.train`
    or `load`. It also works for rules that differ only in names, starting coins or whether spare
    purple cards are discarded.
    """

    rules_name: str
    """The name of the rules that the evaluator was trained on."""
    players: int
    """The number of players that the evaluator was trained for. It still works if some resign."""
    _fingerprint: str = field(repr=False)
    _units: int = field(repr=False)
    _scale: float = field(repr=False)
    _weights: bytes = field(repr=False)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the evaluator to a file of about 100 kB, which holds data and no code.

        Raises:
            MachiKoroError: The file cannot be written. What it held before is still there.
        """
        try:
            write_atomically(Path(path), to_bytes(self))
        except MachiKoroError:
            raise
        except (TypeError, ValueError) as error:
            raise _file_error(path, "written", error) from None

    @staticmethod
    def load(path: str | os.PathLike[str]) -> "Evaluator":
        """Return the evaluator in a file that `save` wrote. Loading runs no code.

        Raises:
            MachiKoroError: The file cannot be read, is not an evaluator, is damaged, or is from a
                newer version.
        """
        try:
            with Path(path).open("rb") as file:
                data = file.read(_MAX_BYTES)
        except (OSError, TypeError, ValueError) as error:
            raise _file_error(path, "read", error) from None
        return from_bytes(data, plain(os.fsdecode(path)))

    @cached_property
    def _networks(self) -> list[Network]:
        return []  # A cache of at most one network, which `network_for` builds on first use.

    def __reduce__(self) -> tuple[object, ...]:
        return from_bytes, (to_bytes(self), "<pickle>")


def _file_error(path: object, what: str, error: Exception) -> MachiKoroError:
    cause = error.strerror if isinstance(error, OSError) else "it is not a file's name"
    return MachiKoroError(f"{shown(str(path))} cannot be {what}: {cause}")


def to_bytes(evaluator: Evaluator) -> bytes:
    """Serialize an evaluator: a JSON header line and then the weights, compressed with gzip."""
    values = (
        *(FORMAT, VERSION, evaluator.rules_name, evaluator.players),
        *(evaluator._fingerprint, evaluator._units, evaluator._scale),
    )
    header = json.dumps(dict(zip(_KEYS, values, strict=True)))
    return gzip.compress(header.encode() + b"\n" + evaluator._weights, mtime=0)


def from_bytes(data: bytes, source: str) -> Evaluator:
    """Read and validate what `to_bytes` wrote."""
    unzip = zlib.decompressobj(wbits=31)
    try:
        line, _, weights = unzip.decompress(data, _MAX_BYTES).partition(b"\n")
        header = json.loads(line)
    except (zlib.error, ValueError, RecursionError):
        header = None
    if not isinstance(header, dict) or header.get("format") != FORMAT or not unzip.eof:
        raise MachiKoroError(f"{source}: not an evaluator's file, or a damaged one")
    if header.get("version") != VERSION:
        raise MachiKoroError(
            f"{source}: the evaluator has format version {shown(header.get('version'))}, and this "
            f"machikoro reads {VERSION}; upgrade it"
        )
    keys = Located(header, source).record(_KEYS)
    scale, units = keys["scale"].value, keys["units"].whole(2, 512)
    if not isinstance(scale, float) or not 0 < scale < 1000:
        keys["scale"].expected("a number between 0 and 1000")
    if units % 2:
        keys["units"].expected("an even number")
    if not weights or len(weights) % (4 * units):
        Located(None, source).fail("it has the wrong number of weights")
    return Evaluator(
        rules_name=keys["rules_name"].text(),
        players=keys["players"].whole(MIN_PLAYERS, MAX_PLAYERS),
        fingerprint=keys["fingerprint"].text(),
        units=units,
        scale=scale,
        weights=weights,
    )


@per_tables
def fingerprint(tables: Tables) -> str:
    """Return a hash of the parts of the rules that an evaluator must be trained for."""
    return _hash(tables.rules, _NEVER_MATTER)


def _hash(rules: Rules, ignored: tuple[str, ...]) -> str:
    data = {key: value for key, value in to_data(rules).items() if key not in ignored}
    for card in (*data["cards"].values(), *data["landmarks"].values()):
        del card["name"], card["aliases"]
    data["starting_city"].sort()
    return sha256(json.dumps(data).encode()).hexdigest()


def network_for(tables: Tables, evaluator: object) -> Network:
    """Return the cached `Network` of an ``evaluator`` argument, checked by `evaluator_for`."""
    checked = evaluator_for(tables, evaluator)
    if not checked._networks:
        layout = layout_of(tables)
        checked._networks.append(Network(layout, checked._units, checked._scale, checked._weights))
    return checked._networks[0]


def evaluator_for(tables: Tables, evaluator: object) -> Evaluator:
    """Check `evaluator` against the rules and players and return it. ``None`` gives a bundled one.

    Raises:
        MachiKoroError: The evaluator was made for other rules or players; or it is ``None``, and
            none is bundled for these rules.
    """
    rules = tables.rules
    if custom_effects(rules):
        raise MachiKoroError("no evaluator can be trained for an effect that is written in Python")
    if evaluator is None:
        evaluator = bundled(edition_of(tables), max(len(tables.seated), MIN_PLAYERS))
    elif not isinstance(evaluator, Evaluator):
        raise MachiKoroError(
            f"expected an Evaluator, such as Evaluator.load gives, not {shown(evaluator)}"
        )
    elif evaluator.players != tables.players:
        raise MachiKoroError(
            f"the evaluator was trained for {evaluator.players} players, not {tables.players}; "
            + _HOW_TO_TRAIN
        )
    elif evaluator._fingerprint != fingerprint(tables):
        raise MachiKoroError(
            f"the evaluator was trained on {shown(evaluator.rules_name)}, whose cards or options "
            f"differ from this game's; {_HOW_TO_TRAIN}"
        )
    if len(evaluator._weights) != layout_of(tables).inputs * 2 * evaluator._units * 2:
        raise MachiKoroError("the evaluator is damaged: it has the wrong number of weights")
    return evaluator


@per_tables
def edition_of(tables: Tables) -> str:
    """Return the id of the edition whose bundled weights fit these rules, or raise an error."""
    ignored = (*_NEVER_MATTER, *_RULINGS)
    wanted = _hash(tables.rules, ignored)
    for name in RULESETS:
        if _hash(as_rules(name), ignored) == wanted:
            return name
    raise MachiKoroError(
        "no evaluator is bundled for these house rules, whose cards or options differ from every "
        f"edition's; {_HOW_TO_TRAIN}"
    )


@cache
def bundled(edition: str, players: int) -> Evaluator:
    """Return an evaluator that ships with the library."""
    name = f"{edition}-{players}.evaluator"
    return from_bytes(files(__package__).joinpath("weights", name).read_bytes(), name)
