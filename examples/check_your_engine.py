"""Check another engine, or a log of its turns, against machikoro. Needs the extra ``testing``.

``python check_your_engine.py`` checks `pay` and the sample log. With a file, it checks that log.
"""

import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

from hypothesis import Phase, given, settings, strategies as st
from own_game import RULES, THEIR_ID, Row, to_rows, to_state

import machikoro as mk
from machikoro import testing

WRONG_RULES = RULES.replace(direction="counterclockwise")


def pay(rows: Sequence[Row], roller: int, dice: Sequence[int]) -> Sequence[int]:
    """Return everyone's coins after a roll. Call your engine here; this one has a wrong rule."""
    state = to_state(rows, roller)
    wrong = mk.position(state.coins, state.cities, WRONG_RULES, roller)
    return next(endings(mk.resolve_roll(wrong, dice))).state.coins


def endings(result: mk.Transition) -> Iterator[mk.Transition]:
    """Yield each way that a roll can end, over every choice and every throw for the Tuna Boats."""
    state, events = result
    if not state.asking:
        yield result
        return
    for action in dict(mk.chance_outcomes(state)) if state.is_chance else mk.legal_actions(state):
        after, more = mk.apply(state, action)
        yield from endings(mk.Transition(after, events + more))


def nearest(result: mk.Transition, coins: Sequence[int]) -> mk.Transition:
    """Return the ending whose coins are nearest to `coins`."""

    def distance(ending: mk.Transition) -> int:
        return sum(abs(a - b) for a, b in zip(ending.state.coins, coins, strict=True))

    return min(endings(result), key=distance)


def report(ours: mk.Transition, coins: Sequence[int]) -> str:
    """Return both results, and our payments."""
    ledger = mk.display.describe(ours, names=[f"Seat {seat}" for seat in range(len(coins))])
    return f"you have {list(coins)}, and the rules give {list(ours.state.coins)}:\n{ledger}"


@settings(max_examples=1000, deadline=None, phases=[Phase.generate, Phase.shrink])
@given(testing.positions(RULES), st.data())
def test_the_engine_pays_by_the_rules(state: mk.State, data: st.DataObject) -> None:
    """Compare `pay` with `resolve_roll`."""
    dice = data.draw(testing.dice(state))
    coins = pay(to_rows(state, [""] * state.players), state.active, dice)
    ours = nearest(mk.resolve_roll(state, dice), coins)
    assert list(ours.state.coins) == list(coins), f"{state!r}\n{report(ours, coins)}"


def check_log(path: Path) -> bool:
    """Print each turn that differs, then the cards that never paid. Return whether all agree."""
    turns, agreed, paid = 0, 0, set[str | None]()
    ids = {str(card): card for card in THEIR_ID}  # JSON has strings for keys, even for numbers.
    for number, line in enumerate(path.read_text("utf-8-sig", "replace").split("\n"), 1):
        if not line.strip():
            continue
        turns += 1
        try:
            turn = json.loads(line)
            cities = [{ids[card]: city[card] for card in city} for city in turn["cities"]]
            if not len(cities) == len(turn["before"]) == len(turn["after"]):
                raise ValueError("cities, before and after must have one entry for each seat")
            rows = [Row("", *seat) for seat in zip(turn["before"], cities, strict=True)]
            roll = mk.resolve_roll(to_state(rows, turn["roller"]), turn["dice"], turn.get("add", 0))
            ours = nearest(roll, turn["after"])
        except (ValueError, KeyError, TypeError, mk.MachiKoroError) as error:
            cause = "unknown card or missing key " if isinstance(error, KeyError) else ""
            print(f"Line {number} cannot be checked: {cause}{error}\n")
            continue
        paid.update(event.card for event in ours.events if isinstance(event, mk.Payment))
        if list(ours.state.coins) == turn["after"]:
            agreed += 1
        else:
            print(f"Line {number}: {report(ours, turn['after'])}\n")
    print(f"{agreed} of {turns} turns agree.")
    print("Never activated:", ", ".join(c for c in RULES.establishments if c not in paid) or "none")
    return 0 < agreed == turns


if __name__ == "__main__":
    if sys.argv[1:]:
        sys.exit(not check_log(Path(sys.argv[1])))
    try:
        test_the_engine_pays_by_the_rules()
        print("The engine agrees.\n")
    except AssertionError as failure:
        print(f"The engine differs in {failure}\n")
    check_log(Path(__file__).with_name("turns.jsonl"))
