"""Card names and rules text. The text is generated from the effect, so it matches the engine."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import assert_never

from machikoro._checks import plain, shown
from machikoro.display.language import LANGUAGES, Language
from machikoro.display.voice import Voice
from machikoro.errors import MachiKoroError
from machikoro.rules import effects
from machikoro.rules.cards import Card, Establishment, Landmark
from machikoro.rules.enums import Color, Icon
from machikoro.rules.loader.loading import RULESETS, as_rules
from machikoro.rules.parts import Clause, amount_of, clauses_of, closes_itself
from machikoro.rules.ruleset import Rules

_TAX_SHARES = {50: "half", 100: "all"}


def card_name(card: Card, lang: Language | str = "en") -> str:
    """Return a card's name in a language, or in English if it has none in that one.

    `lang` may also be any code in the card's own ``names``, such as ``"de"``.

    Raises:
        MachiKoroError: `card` is not a card. For an id, use `Rules.find` first.

    >>> display.card_name(mk.load_rules().find("ranch"), "ru")
    'Ферма'
    """
    if isinstance(lang, str) and lang in _checked(card).names:
        return plain(card.names[lang])
    return Voice(lang).card(_checked(card))


def card_text(card: Card, rules: Rules | str | None = None, lang: Language | str = "en") -> str:
    """Return the sentences on a card's face.

    `rules` supplies the names of the other cards that they mention. By default it is the first
    bundled ruleset that has this card.

    Raises:
        MachiKoroError: `card` is not a card. For an id, use `Rules.find` first.

    >>> display.card_text(mk.load_rules().find("flower_shop"))
    'On your roll: get 1 coin from the bank for each Flower Garden of yours.'
    """
    return face(card, Voice(lang, rules_of(_checked(card), rules)))


def _checked(card: object) -> Card:
    if not isinstance(card, Establishment | Landmark):
        raise MachiKoroError(f"expected a card, such as Rules.find gives, not {shown(card)}")
    return card


def given_rules(rules: Rules | str | None) -> Rules | None:
    """Validate an optional ``rules`` argument, and catch a language or names passed by mistake."""
    if rules in LANGUAGES or isinstance(rules, Language):
        raise MachiKoroError(f"the second argument is the rules; write lang={shown(rules)}")
    if isinstance(rules, list | tuple):
        raise MachiKoroError(f"the second argument is the rules; write names={shown(rules)}")
    return None if rules is None else as_rules(rules)


def rules_of(card: Card, rules: Rules | str | None) -> Rules:
    """Return `rules` if given, or else the first bundled ruleset with this card, or Deluxe."""
    if given := given_rules(rules):
        return given
    bundled = (found for found in map(as_rules, RULESETS) if found.cards.get(card.id) == card)
    return next(bundled, None) or as_rules("deluxe")


def rolls(card: Establishment) -> str:
    """Return a card's activation numbers, with consecutive ones as a range such as "2–3"."""
    runs = [
        [roll for _, roll in run]
        for _, run in groupby(enumerate(card.rolls), lambda pair: pair[1] - pair[0])
    ]
    return ", ".join(f"{run[0]}–{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def cost(card: Card) -> str:
    """Return a card's price as text. A landmark with several prices has them joined by "/"."""
    return "/".join(map(str, card.costs)) if isinstance(card, Landmark) else str(card.cost)


def face(card: Card, say: Voice) -> str:
    """Return the sentences on a card's face."""
    return " ".join(_sentences(card, say))


def condition(card: Card, key: str, say: Voice) -> str:
    """Return the text of the clause `key` in a card's condition, or "" if it has no such clause."""
    return "".join(_clause(clause, say) for clause in clauses_of(card.effect) if clause[0] == key)


def _sentences(card: Card, say: Voice) -> Iterator[str]:
    effect = card.effect
    landmark = card if isinstance(card, Landmark) else None
    if landmark and landmark.catch_up:
        yield say("card_text.catch_up")
    if landmark and landmark.shared:
        yield say("card_text.shared")

    if isinstance(effect, effects.Perk):
        yield _perk(effect, say)
    else:
        color = card.color if isinstance(card, Establishment) else None
        timing = say(f"timing.{landmark.trigger if landmark else color}")
        always = ("roller_landmarks_from", 0)
        if clauses := [_clause(clause, say) for clause in clauses_of(effect) if clause != always]:
            timing = say(
                "card_text.with_condition", timing=timing, condition=say("word.and").join(clauses)
            )
        yield say("card_text.sentence", timing=timing, act=_act(effect, color, say))

    if closes_itself(effect):
        yield say("card_text.closes")
    if isinstance(card, Establishment) and card.upkeep:
        yield say("card_text.upkeep")
    if isinstance(card, Establishment) and card.grant:
        yield say("card_text.grant", coins=say.coins(card.grant))


def _act(act: effects.Act, color: Color | None, say: Voice) -> str:
    debtor = "roller" if color is Color.RED else "opponents"
    payer = debtor if color in (Color.RED, Color.PURPLE) else "bank"
    key, coins = f"effect.{act.kind}", say.coins(amount_of(act))
    tradable = say(
        "word.non_purple_establishment"
        if say.rules and say.rules.unique_purple
        else "word.any_establishment"
    )
    match act:
        case effects.Income(per=per):
            whose = "everywhere" if per and per.everywhere else "yours"
            return say(key, coins=coins, payer=say(f"payer.{payer}"), per=_per(per, whose, say))
        case effects.DiceIncome():
            return say(key, payer=say(f"payer.{payer}"))
        case effects.Levy(per=per):
            return say(key, coins=coins, payer=say(f"payer.{debtor}"), per=_per(per, "theirs", say))
        case effects.Tax(percent=percent, at_least=least):
            part = say(f"tax_share.{_TAX_SHARES.get(percent, 'other')}", percent=percent)
            floor = say("card_text.tax_minimum", n=least) if least else ""
            return say(key, part=part, payer=say(f"payer.{debtor}"), floor=floor)
        case effects.Dividend():
            return say(key, payer=say(f"payer.{debtor}"))
        case effects.Custom(name=name, text=text):
            if isinstance(text, Mapping):
                codes = (say.lang.code, say.lang._extends, "en", *text)
                text = next(text[code] for code in codes if code in text)
            return plain(text).removesuffix(".") or say(key, name=plain(name))
        case effects.Trade():
            must = say.rules and say.rules.must_trade
            return say("effect.must_trade" if must else key, card=tradable)
        case effects.Give(amount=amount, to_previous=to_previous):
            gift = say("effect.give_previous" if to_previous else key, card=tradable)
            return gift + (say("card_text.then_get", coins=coins) if amount else "")
        case (
            effects.Fee()
            | effects.Share()
            | effects.ExtraTurn()
            | effects.Take()
            | effects.Demolish()
            | effects.Renovate()
            | effects.Exhibit()
        ):
            return say(key, coins=coins)
        case _:
            assert_never(act)


def _perk(perk: effects.Perk, say: Voice) -> str:
    key, coins = f"effect.{perk.kind}", say.coins(amount_of(perk))
    match perk:
        case effects.AddToRoll(amount=amount, at_least=least):
            return say(key if least > 1 else "effect.add_to_any_roll", n=amount, least=least)
        case effects.Bonus(icons=icons):
            return say(key, coins=coins, icons=_icons(icons, say))
        case effects.Discount(landmark=str(landmark)):
            return say("effect.discount_on", coins=coins, card=say.card(landmark))
        case (
            effects.Discount()
            | effects.TwoDice()
            | effects.Reroll()
            | effects.FreeCoin()
            | effects.IdleIncome()
            | effects.Win()
            | effects.Nothing()
        ):
            return say(key, coins=coins)
        case _:
            assert_never(perk)


def _per(per: effects.Per | None, whose: str, say: Voice) -> str:
    if per is None:
        return ""
    if per.card:
        what = say("per.card", card=say.card(per.card))
    elif per.colors:
        what = say(
            "per.colors", colors=say.either(say(f"color_adjective.{color}") for color in per.colors)
        )
    else:
        what = say("per.icons", icons=_icons(per.icons, say)) if per.icons else say("per.landmarks")
    return say(f"per.{whose}", what=what)


def _icons(icons: tuple[Icon, ...], say: Voice) -> str:
    return say.either(say(f"icon.{icon}") for icon in icons)


def _clause(clause: Clause, say: Voice) -> str:
    key, value = clause
    match key:
        case "owner_has":
            kind = "_establishment" if say.rules and value in say.rules.establishments else ""
            return say(f"when.{key}{kind}", card=say.card(value))
        case (
            "owner_landmarks_from"
            | "owner_landmarks_below"
            | "roller_landmarks_from"
            | "debtor_landmarks_from"
            | "total"
        ):
            return say(f"when.{key}", n=value)
        case "doubles" | "two_dice" | "no_income":
            return say(f"when.{key}" if value else f"when.not_{key}")
        case _:
            assert_never(key)
