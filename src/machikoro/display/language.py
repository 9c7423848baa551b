"""Loading language files, which hold the phrases to print and the words that players may type."""

import os
import re
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from pathlib import Path
from string import Formatter
from typing import Any

from attrs import field, frozen

from machikoro._checks import fold, hint, plain, shown
from machikoro._frozen import FrozenMap
from machikoro._located import Located
from machikoro.display.word_lists import entries, has_stray_sign, written_size
from machikoro.errors import MachiKoroError, RulesError
from machikoro.rules.limits import MAX_FILE_BYTES
from machikoro.rules.loader.loading import RULESETS, as_rules
from machikoro.rules.loader.toml_text import parse_toml, read_file
from machikoro.rules.names import LANGUAGE_CODE

LANGUAGES: tuple[str, ...] = ("en", "ru")

WORD_LISTS = ("name_endings", "card_plurals", "nicknames", "typed_words")
"""The sections that hold what players type. Every other section holds phrases to show."""
COMMON_IN_NAMES = "common_in_names"
"""The key of the only typed-word list that assigns no role, so it may overlap the others."""

_Sections = Mapping[str, Mapping[str, str]]


@frozen(cache_hash=True, repr=False)
class Language:
    """A translation or rewording of the game's text from `load_language`, to pass as ``lang``."""

    code: str
    """The language code that the language file declares, such as ``"de"``."""
    _extends: str
    """The code of the bundled language to fall back on for missing phrases."""
    _sections: _Sections
    """All text by section and key. It inherits the base language's phrases, not its word lists."""
    _source: str = field(eq=False)
    """The path of the language file, or the code of a bundled language."""

    def __repr__(self) -> str:
        return f"<Language {self.code!r}>"


def load_language(path: str | os.PathLike[str]) -> Language:
    """Return the language in a TOML file. Pass it as ``lang`` to any function of `display`.

    :doc:`/languages` describes the file. Do not pass a path from an untrusted user.

    Raises:
        MachiKoroError: The file cannot be read, is over 1 MB, or has an unknown key or placeholder.
            The message names the file and the key.
    """
    if not isinstance(path, str | os.PathLike):
        raise MachiKoroError(f"expected the path of a language file, not {shown(path)}")
    source = os.fsdecode(path)
    try:
        data = parse_toml(read_file(Path(source)), source, "language file")
    except RulesError as error:
        raise MachiKoroError(str(error)) from None
    return _read(Located(data, source))


def is_language_file(data: Mapping[str, Any]) -> bool:
    """Return whether TOML data is meant as a language and not as rules, even with no ``code``."""
    if "code" in data or "extends" in data:
        return "code" in data or data["extends"] in LANGUAGES
    sections = (data.get(name) for name in _bundled("en")._sections)
    return any(isinstance(each, dict) and str in map(type, each.values()) for each in sections)


def untranslated(language: Language) -> dict[str, list[str]]:
    """Return, by section, the keys that a file leaves out or copies from its base language."""
    found = {}
    for name, inherited in _bundled(language._extends)._sections.items():
        own = language._sections[name]
        if name == "cards":
            keys = [card for card in _printed_names().values() if card not in own]
        elif name == "typed_words":
            keys = [key for key, text in inherited.items() if own.get(key, text) == text]
        elif name in WORD_LISTS:  # The other lists have different keys in each language.
            continue
        else:
            keys = [key for key, text in inherited.items() if own.get(key) == text]
            keys = [key for key in keys if _has_words(own[key])]
        found[name] = keys
    return {name: keys for name, keys in found.items() if keys}


def _has_words(phrase: str) -> bool:
    return any(map(str.isalpha, re.sub(r"\{\w+\}", "", phrase)))


def as_language(lang: object) -> Language:
    """Convert a `Language` or a bundled code to a `Language`. This never reads a user's file."""
    if isinstance(lang, Language):
        return lang
    if isinstance(lang, str) and lang in LANGUAGES:
        return _bundled(lang)
    raise MachiKoroError(
        f"the language must be one of {', '.join(LANGUAGES)}, or a file read by load_language, "
        f"not {shown(lang)}{hint(lang, LANGUAGES)}"
    )


@cache
def _bundled(code: str) -> Language:
    text = (files(__package__) / "languages" / f"{code}.toml").read_text(encoding="utf-8")
    data: dict[str, Any] = parse_toml(text, code)
    return Language(data.pop("code"), data.pop("extends"), _frozen(data), code)


def _frozen(sections: _Sections) -> _Sections:
    """Return a read-only copy with control characters replaced, so that each phrase is one line."""
    return FrozenMap(
        (name, FrozenMap((key, plain(text)) for key, text in texts.items()))
        for name, texts in sections.items()
    )


def _read(root: Located) -> Language:
    given = root.table(["code", "extends", *_bundled("en")._sections])
    if "code" not in given:
        root.fail('needs a line such as code = "de" above its first section')
    if not LANGUAGE_CODE.fullmatch(code := given["code"].text()):
        given["code"].expected("a lowercase language code, such as de or pt_br")
    default = code if code in LANGUAGES else "en"
    base = _bundled(given["extends"].word(LANGUAGES) if "extends" in given else default)

    sections, size = {}, 0
    for name, inherited in base._sections.items():
        table = given.get(name, root.child(name, {}))
        own = {key: _text(item) for key, item in _checked_keys(table, name).items()}
        if name in WORD_LISTS:
            for key, listing in own.items():
                if has_stray_sign(key) or has_stray_sign(listing):
                    table.child(key).fail('every "(", "|" and ")" must be in a form like "(a|b)"')
            size += sum(map(written_size, (*own, *own.values())))
            if size > MAX_FILE_BYTES:
                table.fail("with every (this|that) written out, the lists are larger than 1 MB")
        else:
            for key, phrase in own.items():
                _check_placeholders(table.child(key, phrase), phrase, _allowed(name, key))
        # Mixing the plural forms of two languages would give each the other's rule.
        is_whole = name in WORD_LISTS or (name == "coins" and "other" in own)
        sections[name] = own if is_whole else {**inherited, **own}
    _check_one_meaning(root.child("typed_words"), sections["typed_words"])
    return Language(code, base.code, _frozen(sections), root.source)


def _checked_keys(table: Located, section: str) -> Mapping[str, Located]:
    items = table.table()
    for key, item in items.items():
        if section == "coins":
            if not re.fullmatch("other|(exactly|ends_in)_[0-9]{1,9}", key):
                item.fail("unknown key; expected other, or one such as exactly_1 or ends_in_1")
        elif section in ("name_endings", "card_plurals"):
            if key.count("-") != 1 or re.search(r"\([^)]*-", key):
                item.fail('expected a key with one hyphen, such as "-y"')
        elif section in ("cards", "nicknames"):
            if key not in _printed_names().values():
                nearest = hint(fold(key[:60]), _printed_names(), instead=_printed_names())
                item.fail(f"expected the English name of a printed card{nearest}")
        elif key not in (known := _bundled("en")._sections[section]):
            item.fail(f"unknown key{hint(key, known)}")
    return items


@cache
def _printed_names() -> dict[str, str]:
    cards = (card for rules in RULESETS for card in as_rules(rules).cards.values())
    return {fold(card.name): card.name for card in cards}


def _text(item: Located) -> str:
    if not isinstance(item.value, str):
        item.expected("text in quotes")
    return item.value


def _allowed(section: str, key: str) -> list[str]:
    """Return the placeholders that a phrase may use, which are those of its English version."""
    english = _bundled("en")._sections[section].get("other" if section == "coins" else key, "")
    return re.findall(r"\{\w+\}", english)


def _check_placeholders(item: Located, phrase: str, allowed: list[str]) -> None:
    """Raise an error unless each placeholder is in `allowed`, with no format spec or conversion.

    Otherwise a language file could use `str.format` to read attributes or add unlimited padding.
    """
    try:
        parts = list(Formatter().parse(phrase))
    except ValueError:
        item.fail("a brace has no partner; write {{ or }} for the brace itself")
    for _, name, spec, conversion in parts:
        written = f"{{{name}{f'!{conversion}' if conversion else ''}{f':{spec}' if spec else ''}}}"
        if name is not None and written not in allowed:
            choices = ", ".join(dict.fromkeys(allowed)) or "none"
            item.fail(f"unknown placeholder {shown(written)}; this phrase may use {choices}")


def _check_one_meaning(table: Located, lists: Mapping[str, str]) -> None:
    meanings: dict[tuple[str, ...], str] = {}
    for key, text in lists.items():
        for words in entries(text) if key != COMMON_IN_NAMES else ():
            if meanings.setdefault(words, key) != key:
                table.child(key).fail(
                    f"{shown(' '.join(words))} is also in {meanings[words]}; "
                    "keep it in only one of the two"
                )
