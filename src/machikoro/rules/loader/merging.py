"""Merging a rules file into the rules that it extends."""

from collections.abc import Mapping, Sequence

from attrs import evolve

from machikoro._frozen import FrozenMap
from machikoro.rules import effects
from machikoro.rules.cards import Establishment, Landmark
from machikoro.rules.limits import MAX_CARDS
from machikoro.rules.loader.reading import (
    KINDS,
    Fields,
    Reader,
    all_names,
    highest_roll,
    is_custom,
    keys_of,
    missing_keys,
)
from machikoro.rules.loader.validation import validate
from machikoro.rules.loader.values import Given
from machikoro.rules.names import ID, NameIndex
from machikoro.rules.ruleset import Rules

Section = dict[str, Fields]
"""The keys of each establishment, or of each landmark, by id."""
Rivals = list[tuple[str, Given]]
"""The cards that a later parent defines differently from an earlier one, each with its id."""


def merge(root: Given, parents: Sequence[Rules] = ()) -> Rules:
    """Apply the rules file `root` on top of the rulesets `parents`, and return validated rules.

    Options come from the first parent, and cards from all of them.

    Raises:
        RulesError: The table is malformed, or the resulting rules cannot be played.
    """
    changes = root.table([*keys_of(Rules), "remove"])
    inherited = [Given(parent, root.source).table() for parent in parents]
    options = {**(inherited[0] if inherited else {}), **changes}
    cards, rival_cards = _inherit(inherited, "cards")
    landmarks, rival_landmarks = _inherit(inherited, "landmarks")
    rivals = [*rival_cards, *rival_landmarks]

    removed = []
    if "remove" in changes:
        removed = _removed(changes["remove"], {**cards, **landmarks}, rivals)
        for card in removed:
            cards.pop(card, None)
            landmarks.pop(card, None)
    changed: Section = {}
    if "cards" in changes:
        changed |= _change(cards, changes["cards"], Establishment, landmarks)
    if "landmarks" in changes:
        changed |= _change(landmarks, changes["landmarks"], Landmark, cards)
    for card, rival in rivals:
        if card not in removed:
            _check_agreement(rival, changed.get(card, {}), cards.get(card) or landmarks[card])
    if len(cards) + len(landmarks) > MAX_CARDS:
        root.fail(f"more than the limit of {MAX_CARDS} cards")
    for card in cards:
        if card in landmarks:
            root.child("cards").child(card).fail("a landmark has the same id")

    reader = Reader(cards, landmarks, removed)
    read_landmarks = FrozenMap((card, reader.landmark(card, landmarks[card])) for card in landmarks)
    highest = highest_roll(read_landmarks.values())
    read_cards = FrozenMap(
        (card, reader.establishment(card, cards[card], highest)) for card in cards
    )
    rules = reader.build(Rules, options, cards=read_cards, landmarks=read_landmarks)
    rules = _with_free_landmarks(rules, parents)
    validate(rules, root)
    vars(rules)["_checked"] = True
    return rules


def _with_free_landmarks(rules: Rules, parents: Sequence[Rules]) -> Rules:
    """Keep a parent's free starting landmark, such as City Hall, in the starting city."""
    free = [
        card.id
        for card in rules.landmarks.values()
        if not any(card.costs)
        and card.id not in rules.starting_city
        and any(card.id in parent.starting_city for parent in parents)
    ]
    return evolve(rules, starting_city=(*rules.starting_city, *free))


def _inherit(parents: Sequence[Fields], key: str) -> tuple[Section, Rivals]:
    """Collect the parent rulesets' cards by id (the first wins), and any conflicting versions."""
    cards: dict[str, Given] = {}
    rivals = []
    for parent in parents:
        for card, located in parent[key].table().items():
            if cards.setdefault(card, located).value != located.value:
                rivals.append((card, located))
    return {card: located.table() for card, located in cards.items()}, rivals


def _removed(remove: Given, cards: Section, rivals: Rivals) -> list[str]:
    """Resolve the file's ``remove`` list to card ids, accepting names from any parent ruleset."""
    names = all_names(cards)
    for card, rival in rivals:
        names[card] += all_names({card: rival.table()})[card]
    index = NameIndex(names)
    return [item.card(index.find) for item in remove.items()]


def _check_agreement(rival: Given, changes: Fields, result: Fields) -> None:
    """Raise an error if two parents disagree on a key of a card, and the file does not set it."""
    ours, theirs = (
        {key: located.value for key, located in card.items()}
        for card in (result, _overlay(rival.table(), changes))
    )
    if keys := [key for key in {**ours, **theirs} if ours.get(key) != theirs.get(key)]:
        rival.fail(
            f"the extended rulesets disagree about this card; remove it, or set {', '.join(keys)}"
        )


def _change(section: Section, changes: Given, kind: type, other_section: Section) -> Section:
    """Apply a file's card definitions to `section` in place; return the fields set, by card id."""
    tables = changes.table()
    if len(tables) > MAX_CARDS:
        changes.fail(f"more than the limit of {MAX_CARDS} cards")
    names = NameIndex(all_names(section), kind.__name__.lower())
    changed: Section = {}
    for key, located in tables.items():
        given = _card_keys(located, kind)
        missing = missing_keys(kind, given)
        # A whole card under a free id is a new one, even if an old card has that name too.
        is_new = key not in section and not missing and ID.fullmatch(key)
        if is_new:
            card = key
        elif key in names:
            card = Given(key, located.source, located.key).card(names.find)
        elif key in NameIndex(all_names(other_section)):
            located.fail(f"belongs under [{'landmarks' if kind is Establishment else 'cards'}]")
        elif missing:
            located.fail(f"a new card needs {', '.join(missing)}{names.hint(key)}")
        else:
            located.fail("an id is a lowercase letter, then up to 23 of a-z, 0-9 and _")
        if card in changed:
            located.fail(f"{card} is changed twice")
        changed[card] = given
        section[card] = _overlay(section.get(card, {}), given)
    return changed


def _card_keys(card: Given, kind: type) -> Fields:
    """Read a card's table, with a specific error for a valid key that is in the wrong table.

    That mistake is easy to make in TOML.
    """
    keys = keys_of(kind)
    for key, located in card.table().items():
        if key in keys:
            continue
        if key in ("extends", "remove", *keys_of(Rules)):
            located.fail("unknown key here; it belongs above the file's first table")
        if key in ("kind", "amount", "per", "when"):
            located.fail("unknown key here; it belongs inside the effect")
    return card.table(keys)


def _overlay(old: Fields, new: Fields) -> Fields:
    merged = {**old, **new}
    for key in ("name", "effect"):
        if key in old and key in new:
            merged[key] = Given(
                _patch(old[key].value, new[key].value), new[key].source, new[key].key
            )
    if "trigger" in old and "trigger" not in new and _is_perk(merged["effect"]):
        del merged["trigger"]  # TOML has no way to unset a key.
    return merged


def _patch(old: object, new: object) -> object:
    """Deep-merge the dicts `old` and `new`. If `new` is empty or has a ``kind``, return `new`."""
    if isinstance(old, Mapping) and isinstance(new, Mapping) and new and "kind" not in new:
        return {**old, **{key: _patch(old.get(key), value) for key, value in new.items()}}
    return new


def _is_perk(effect: Given) -> bool:
    keys = effect.table()
    if "kind" not in keys or is_custom(keys):
        return False
    return issubclass(KINDS[keys["kind"].word(KINDS)], effects.Perk)
