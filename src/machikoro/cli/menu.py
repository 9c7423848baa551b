"""Asking a person at the terminal for a move."""

from collections.abc import Callable
from difflib import get_close_matches
from typing import Literal

from attrs import evolve

import machikoro as mk
from machikoro import display
from machikoro.cli import console
from machikoro.cli.cards import print_cards
from machikoro.display.cards import rolls
from machikoro.display.states import purse
from machikoro.display.voice import Voice

# Each command's key, and the letter on that key in the Russian layout.
_KEYS = {"quit": "й", "undo": "г", "table": "е", "cards": "с", "hint": "р"}
_COMMANDS = {word: name for name, russian in _KEYS.items() for word in (name, name[0], russian)}


def ask(
    state: mk.State,
    say: Voice,
    names: list[str] | None,
    hint: Callable[[mk.Action | None], str],
    warning: str,
) -> mk.Action | Literal["undo"]:
    """Show the choices, and ask until the person gives a legal action or asks to undo.

    A `warning`, unless it is empty, is repeated before every prompt.

    Raises:
        EOFError: The person quit, or the input ended.
    """
    _show_options(state, say, names)
    while True:
        if warning:
            console.say(warning, "yellow")
        console.say("> ", end="")
        answer = console.read_line().strip()
        first, _, idea = answer.partition(" ")
        is_hint = _COMMANDS.get(first.lower()) == "hint"
        match _COMMANDS.get(answer.lower()):
            case "quit":
                raise EOFError
            case "undo":
                return "undo"
            case "table":
                console.show(state, say.lang, names)
            case "cards":
                print_cards(state.rules.cards.values(), state.rules, say.lang)
            case "hint":
                console.lines(hint(None), "blue")
                continue
            case _:
                words = idea.strip() if is_hint else answer
                try:
                    action = _chosen(words, state, say, names)
                except mk.IllegalActionError as error:
                    console.say(_advice(words, error.refusal, state, say, names), "yellow")
                    continue
                if not is_hint:
                    return action
                console.lines(hint(action), "blue")
                continue
        _show_options(state, say, names)


def _chosen(answer: str, state: mk.State, say: Voice, names: list[str] | None) -> mk.Action:
    """Return the action for a menu number or a menu line, or else parse `answer` as free text."""
    for number, action in _options(state).items():
        if answer.lower() in (number, _line(action, state, say, names).lower()):
            return action
    return display.parse(answer, state, say.lang, names)


def _advice(
    answer: str, refusal: mk.Refusal, state: mk.State, say: Voice, names: list[str] | None
) -> str:
    if refusal.reason is mk.Reason.NOT_AN_ACTION and refusal.detail == "talk":
        options = _options(state)
        numbers = {display.label(a, state.rules, say.lang, names): n for n, a in options.items()}
        for near in get_close_matches(answer[:100].capitalize(), numbers, n=1):
            return say("terminal.did_you_mean", n=numbers[near], action=near)
        return say("terminal.help")
    if refusal.reason is not mk.Reason.AMBIGUOUS:  # The menu already shows the choices.
        refusal = evolve(refusal, candidates=())
    return display.describe(refusal, state.rules, say.lang, names)


def _options(state: mk.State) -> dict[str, mk.Action]:
    actions = dict(mk.chance_outcomes(state)) if state.is_chance else mk.legal_actions(state)
    return {str(number): action for number, action in enumerate(actions, 1)}


def _line(action: mk.Action, state: mk.State, say: Voice, names: list[str] | None) -> str:
    text = display.label(action, state.rules, say.lang, names)
    if isinstance(action, mk.Build):
        card = state.rules.find(action.card)
        text += f" [{rolls(card)}]" if isinstance(card, mk.Establishment) else ""
        text += f" — {say.coins(mk.price(state, card.id))}"
    return text


def _show_options(state: mk.State, say: Voice, names: list[str] | None) -> None:
    console.say(" | ".join(purse(state, seat, say) for seat in range(state.players)), "dim")
    console.say(display.prompt(state, say.lang, names), "bold")
    for number, action in _options(state).items():
        console.say(f"{number:>4}. {_line(action, state, say, names)}")
