"""Asking a person at the terminal for a move."""

import contextlib
from difflib import get_close_matches
from typing import Literal

import machikoro as mk
from machikoro import display
from machikoro.cli import console
from machikoro.cli.cards import print_cards
from machikoro.display.cards import rolls
from machikoro.display.language import Voice
from machikoro.display.text import purse

# Each command's key, and the letter on that key in the Russian layout.
_COMMANDS = {
    word: command
    for command, russian in {"quit": "й", "undo": "г", "table": "е", "cards": "с"}.items()
    for word in (command, command[0], russian)
}


def ask(state: mk.State, say: Voice, names: list[str] | None) -> mk.Action | Literal["undo"]:
    """Show the choices, and ask until the person gives a legal action or asks to undo.

    Raises:
        EOFError: The person quit, or the input ended.
    """
    actions = dict(mk.chance_outcomes(state)) if state.is_chance else mk.legal_actions(state)
    options = {str(number): action for number, action in enumerate(actions, 1)}
    labels = {
        n: display.label(action, state.rules, say.lang, names) for n, action in options.items()
    }
    numbers = {label.lower(): number for number, label in labels.items()}
    _show_options(state, say, names, options, labels)
    while True:
        console.say("> ", end="")
        answer = console.read_line().strip().lower()
        match _COMMANDS.get(answer):
            case "quit":
                raise EOFError
            case "undo":
                return "undo"
            case "table":
                console.show(state, say.lang, names)
            case "cards":
                print_cards(state.rules.cards.values(), state.rules, say.lang)
            case _:
                action = options.get(numbers.get(answer, answer)) or _spelling(answer, state.rules)
                refusal = mk.why_not(state, action)
                if refusal is None:
                    return mk.parse_action(str(action))
                if refusal.reason not in (mk.Reason.NOT_AN_ACTION, mk.Reason.UNKNOWN_CARD):
                    advice = display.describe(refusal, state.rules, say.lang, names)
                elif near := get_close_matches(answer[:100], numbers, n=1):
                    number = numbers[near[0]]
                    advice = say("terminal.nearest", n=number, action=labels[number])
                else:
                    advice = say("terminal.keys")
                console.say(advice, "yellow")
                continue
        _show_options(state, say, names, options, labels)


def _spelling(answer: str, rules: mk.Rules) -> str:
    """Let a typed action end in a card's name. A name alone means building it."""
    for verb, _, name in (("build", " ", answer), answer.partition(" ")):
        with contextlib.suppress(mk.MachiKoroError):
            return f"{verb} {rules.find(name).id}"
    return answer


def _show_options(
    state: mk.State,
    say: Voice,
    names: list[str] | None,
    options: dict[str, mk.Action],
    labels: dict[str, str],
) -> None:
    purses = (purse(state, seat, say) for seat in range(state.players))
    console.say(" | ".join(purses), "dim")
    console.say(display.prompt(state, say.lang, names), "bold")
    for number, action in options.items():
        text = labels[number]
        if isinstance(action, mk.Build):
            card = state.rules.find(action.card)
            text += f" [{rolls(card)}]" if isinstance(card, mk.Establishment) else ""
            text += f" — {say.coins(mk.price(state, card.id))}"
        console.say(f"{number:>4}. {text}")
