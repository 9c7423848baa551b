"""Refusing rules that are well formed but make no sense as a game."""

from machikoro._checks import MAX_PLAYERS, shown
from machikoro.rules import effects
from machikoro.rules.cards import Establishment, Landmark
from machikoro.rules.enums import Color, Market, Trigger
from machikoro.rules.limits import MAX_DECK, MAX_STARTING_CITY
from machikoro.rules.loader.values import Given
from machikoro.rules.parts import closes_itself, has_debtors, traits_of
from machikoro.rules.ruleset import Rules, custom_effects, usual_piles


def validate(rules: Rules, root: Given) -> None:
    """Raise a `RulesError` about the first thing in `rules` that cannot work."""
    for landmark in rules.landmarks.values():
        _check_landmark(landmark, rules, root.child("landmarks").child(landmark.id))
    for card in rules.establishments.values():
        _check_establishment(card, root.child("cards").child(card.id))
    _check_starting_city(rules, root.child("starting_city"))
    _check_deck(rules, root.child("market"))
    _check_piles(rules, root.child("piles"))
    if len(rules.seat_bonus or ()) > MAX_PLAYERS:
        root.child("seat_bonus").fail(f"more figures than the {MAX_PLAYERS} seats of a game")
    _check_custom_names(rules, root)
    _check_winnable(rules, root)


def _check_establishment(card: Establishment, located: Given) -> None:
    effect: effects.Effect = card.effect
    at_effect = located.child("effect")
    if isinstance(effect, effects.Perk):
        at_effect.fail(f"{effect.kind} is a lasting effect, so it needs a landmark")
    if isinstance(effect, effects.Exhibit) and card.color is not Color.PURPLE:
        at_effect.fail("exhibit needs a purple card, or the card could activate itself")
    rollers_own = card.color in (Color.GREEN, Color.PURPLE)
    if traits_of(effect).for_roller and not rollers_own:
        at_effect.fail(f"{effect.kind} is for the roller, so it needs a green or purple card")
    _check_act(effect, card.color, at_effect)
    if effect.when and effect.when.total not in (None, *card.rolls):
        at_effect.fail(f"the card does not activate on a total of {effect.when.total}")
    if card.upkeep and card.color is not Color.GREEN:
        located.child("upkeep").fail("only a green card can be upkeep")


def _check_landmark(card: Landmark, rules: Rules, located: Given) -> None:
    effect, at_effect = card.effect, located.child("effect")
    if isinstance(effect, effects.Perk):
        if card.trigger:
            located.child("trigger").fail(
                f"{effect.kind} is a lasting effect, so it has no trigger"
            )
        if isinstance(effect, effects.Bonus) and not effect.icons:
            at_effect.child("icons").fail("expected at least one icon")
    else:
        if not card.trigger:
            located.fail(f'{effect.kind} needs a trigger: "roll" or "build"')
        if isinstance(effect, effects.Exhibit):
            at_effect.fail("exhibit needs a purple establishment")
        if closes_itself(effect):
            at_effect.child("closes").fail("a landmark cannot close")
        if card.trigger is Trigger.BUILD and effect.when and _is_about_the_roll(effect.when):
            at_effect.child("when").fail('a condition on the roll needs trigger = "roll"')
        _check_act(effect, None, at_effect)

    if card.trigger is Trigger.BUILD or isinstance(effect, effects.Win):
        if card.shared:
            located.child("shared").fail("it acts only for its builder, so it cannot be shared")
        if card.id in rules.starting_city:
            located.fail("it acts when built, so it cannot be in the starting city")


def _check_act(effect: effects.Act, color: Color | None, located: Given) -> None:
    if isinstance(effect, effects.Levy) and effect.per and effect.per.everywhere:
        located.child("per").fail("a levy counts in the payer's city, not everywhere")
    if effect.when and effect.when.debtor_landmarks_from and not has_debtors(effect, color):
        located.child("when").fail("debtor_landmarks_from needs an effect that other players pay")
    if effect.when and effect.when.doubles and effect.when.two_dice is False:
        located.child("when").fail("one die is never doubles")


def _is_about_the_roll(when: effects.Condition) -> bool:
    return any(key is not None for key in (when.doubles, when.two_dice, when.no_income, when.total))


def _check_starting_city(rules: Rules, located: Given) -> None:
    if len(rules.starting_city) > MAX_STARTING_CITY:
        located.fail(f"more than the limit of {MAX_STARTING_CITY} cards")
    for card in rules.starting_city:
        unique = card in rules.landmarks or (
            rules.unique_purple and rules.establishments[card].color is Color.PURPLE
        )
        if unique and rules.starting_city.count(card) > 1:
            located.fail(f"a city can hold only one {card}")


def _check_deck(rules: Rules, located: Given) -> None:
    supply = (card.copies for card in rules.establishments.values())
    size = sum(MAX_PLAYERS if copies == "players" else copies for copies in supply)
    if rules.market is not Market.OPEN and size > MAX_DECK:
        located.fail(f"a deck holds at most {MAX_DECK:,} cards, and these copies come to {size:,}")


def _check_piles(rules: Rules, located: Given) -> None:
    if rules.piles is None:
        return
    if rules.market is Market.OPEN:
        located.fail('the open market has no piles; set market to "ten_piles" or "rows"')
    usual = list(usual_piles(rules))
    if not len(usual) - rules.landmarks_in_market <= len(rules.piles) <= len(usual):
        located.fail(
            f"expected a figure for each row of the {rules.market} market, such as {usual}, "
            f"not {shown(list(rules.piles))}"
        )


def _check_custom_names(rules: Rules, root: Given) -> None:
    functions: dict[str, object] = {}
    for card, effect in custom_effects(rules).items():
        if functions.setdefault(effect.name, effect.pay) != effect.pay:
            root.child("cards" if card in rules.establishments else "landmarks").child(card).fail(
                f"another function is named {shown(effect.name)} too, and a save could not tell "
                "them apart"
            )


def _check_winnable(rules: Rules, root: Given) -> None:
    to_build = [card for card in rules.landmarks.values() if card.id not in rules.starting_city]
    for_anyone = [card for card in to_build if not card.catch_up]
    if not for_anyone:
        root.child("landmarks").fail("nobody can win, because there is no landmark to build")
    if any(isinstance(card.effect, effects.Win) for card in for_anyone):
        return
    located, needed = root.child("landmarks_to_win"), rules.landmarks_to_win
    if needed == "all":
        if rules.landmarks_in_market or for_anyone != to_build:
            located.fail("expected a number, because not every player can get every landmark")
    elif needed > len(for_anyone):
        located.fail(
            f"nobody can win: it takes {needed} landmarks, and there are {len(for_anyone)}"
        )
