"""Check a Machi Koro engine, in any language, against machikoro. Needs the extra ``testing``.

With no log, it checks the function `pay` in this file. The exit status is 0 if all turns agree,
1 if one differs or cannot be checked, and 2 for a bad argument.
"""

import argparse
import json
import math
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from copy import deepcopy
from itertools import combinations_with_replacement, islice
from numbers import Real
from pathlib import Path
from typing import Any

from hypothesis import HealthCheck, Phase, given, seed, settings

import machikoro as mk
from machikoro import testing

RULES = mk.load_rules("online")  # Your edition. The option --rules replaces it.
YOUR_IDS: dict[str, object] = {}  # Your own card ids, if any, such as {"wheat_field": 101}.

POSITIONS = 800
MAX_ENDINGS = 20_000  # How many endings of one turn are tried, before it "cannot be checked".
CASE_ENDINGS = 200  # No generated turn has more, so each is checked quickly and to the end.
SHOWN = 10
KEYS = ("cities", "before", "invested", "roller", "dice", "add")
QUIET = settings(deadline=None, suppress_health_check=list(HealthCheck), report_multiple_bugs=False)

Turn = dict[str, Any]


def pay(turn: Turn) -> list[int]:
    """Return everyone's coins after the roll. Call your engine here; this one ignores copies."""
    turn["cities"] = [dict.fromkeys(city, 1) for city in turn["cities"]]
    return list(next(endings(resolve(turn), set())).state.coins)


def turns_of(state: mk.State) -> Iterator[Turn]:
    """Yield a turn for each total, with and without doubles, and with each legal addition."""
    cities = []
    for city in state.cities:
        cards = {card: n - city.closed.get(card, 0) for card, n in city.establishments.items()}
        cards |= dict.fromkeys(sorted(city.landmarks), 1)
        closed = {f"{YOUR_IDS.get(card, card)}:closed": n for card, n in city.closed.items()}
        cities.append({str(YOUR_IDS.get(card, card)): n for card, n in cards.items() if n} | closed)
    invested = [city.invested for city in state.cities]
    start = {"cities": cities, "before": list(state.coins), "invested": invested}
    for count, roll in enumerate(mk.legal_actions(state), 1):
        throws = combinations_with_replacement(range(1, 7), count)
        for dice in {(sum(dice), len(set(dice))): dice for dice in throws}.values():
            landed = mk.apply(mk.apply(state, roll).state, mk.Dice(dice)).state
            choices = mk.legal_actions(landed) if landed.phase is mk.Phase.KEEP else ()
            for add in (0, *(choice.amount for choice in choices if isinstance(choice, mk.Add))):
                yield {**start, "roller": state.active, "dice": list(dice), "add": add}


def resolve(turn: Turn) -> mk.Transition:
    """Resolve a turn's roll, up to the first card that asks for a choice or for more dice."""
    if not all(isinstance(city, dict) for city in turn["cities"]):
        raise ValueError('each city must be an object, such as {"cafe": 2}')
    ours = {f"{YOUR_IDS[card]}{end}": card + end for card in YOUR_IDS for end in ("", ":closed")}
    cities = [{ours.get(card, card): n for card, n in city.items()} for city in turn["cities"]]
    invested = turn.get("invested")
    state = mk.position(turn["before"], cities, RULES, turn["roller"], invested=invested)
    return mk.resolve_roll(state, turn["dice"], turn.get("add", 0))


def endings(result: mk.Transition, seen: set[mk.State]) -> Iterator[mk.Transition]:
    """Yield each state in which a roll can end, over every choice and the Tuna Boats' dice."""
    state, events = result
    seen.add(state)
    if not state.asking:
        yield result
        return
    for action in dict(mk.chance_outcomes(state)) if state.is_chance else mk.legal_actions(state):
        after, more = mk.apply(state, action)
        if after not in seen:
            yield from endings(mk.Transition(after, events + more), seen)


def difference(turn: Turn, activated: set[str | None]) -> str | None:
    """Return a report, or ``None`` if some ending has the turn's coins. Add to `activated`."""
    roll, yours, seats = resolve(turn), turn["after"], len(turn["cities"])
    if not isinstance(yours, list) or [isinstance(n, Real) for n in yours] != [True] * seats:
        raise ValueError(f'"after" must be a list of {seats} numbers')
    by_distance, seen = dict[float, mk.Transition](), set[mk.State]()
    for tried, ending in enumerate(endings(roll, seen)):
        if tried == MAX_ENDINGS:
            raise ValueError(f"none of the roll's first {MAX_ENDINGS:,} endings matches")
        by_distance.setdefault(math.dist(ending.state.coins, yours), ending)
        if 0 in by_distance:
            break
    ours = by_distance[min(by_distance)]
    activated.update(event.card for event in ours.events if isinstance(event, mk.Payment))
    activated.update(state.asking for state in seen)
    if 0 in by_distance:
        return None
    start = json.dumps({key: turn[key] for key in KEYS if key in turn}, ensure_ascii=False)
    ledger = mk.display.describe(ours, names=[f"Seat {seat}" for seat in range(seats)])
    right = "the nearest legal ending is" if len(by_distance) > 1 else "the rules give"
    return f"{start}\nYou have {yours}, and {right} {list(ours.state.coins)}:\n{ledger}"


def for_each_case(use: Callable[[Turn], object]) -> int:
    """Call `use` on the same turns in every run, and count them. Shrink a turn that raises."""
    done = set[str]()

    def is_small(state: mk.State) -> bool:
        rolls = (mk.resolve_roll(state, turn["dice"], turn["add"]) for turn in turns_of(state))
        return not any(next(islice(endings(r, set()), CASE_ENDINGS, None), None) for r in rolls)

    @seed(0)
    @settings(QUIET, max_examples=POSITIONS, phases=[Phase.generate, Phase.shrink])
    @given(testing.positions(RULES).filter(is_small))
    def run(state: mk.State) -> None:
        for line in map(json.dumps, turns_of(state)):
            if line not in done:
                use(json.loads(line))
                done.add(line)

    run()
    return len(done)


class DifferenceError(Exception):
    """`pay` gave coins that the rules cannot give."""


def test_the_engine_pays_by_the_rules() -> None:
    """Check `pay` on every case."""

    def compare(turn: Turn) -> None:
        if report := difference({**turn, "after": list(pay(deepcopy(turn)))}, set()):
            raise DifferenceError(report)

    print(f"The engine agrees on all {for_each_case(compare)} turns.")


def check_log(text: str) -> bool:
    """Print the simplest turns that differ, and the unused cards. Return whether all agree."""
    lines = {number: line for number, line in enumerate(text.split("\n"), 1) if line.strip()}
    wrong, unchecked, activated = [], defaultdict(list), set[str | None]()
    for number, line in lines.items():
        try:
            if not isinstance(turn := json.loads(line), dict):
                raise ValueError("a turn must be a JSON object")
            if report := difference(turn, activated):
                cards = sum(sum(city.values()) for city in turn["cities"])
                wrong.append((cards, len(turn["cities"]), sum(turn["before"]), number, report))
        except json.JSONDecodeError:
            unchecked["it is not a line of JSON"].append(number)
        except KeyError as key:
            unchecked[f"the key {key} is missing"].append(number)
        except (ValueError, TypeError, OverflowError, RecursionError, mk.MachiKoroError) as error:
            unchecked[str(error)].append(number)
    print(f"Rules: {RULES.name!r}\n")
    for *_, number, report in sorted(wrong)[:SHOWN]:
        print(f"Line {number}: {report}\n")
    for cause, (first, *others) in islice(unchecked.items(), SHOWN):
        more = f" and {len(others)} more" if others else ""
        print(f"Line {first}{more} cannot be checked: {cause}")
    skipped = sum(map(len, unchecked.values()))
    agreed = len(lines) - len(wrong) - skipped
    print(f"{agreed} of {len(lines)} turns agree. Differing: {len(wrong)}. Unchecked: {skipped}.")
    unused = [card for card in RULES.establishments if card not in activated]
    print("Never activated:", ", ".join(unused) or "none")
    return 0 < agreed == len(lines)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", help="an edition's id, or a rules file")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--cases", action="store_true", help="print turns for an engine to answer")
    mode.add_argument("log", nargs="?", type=Path, help='a file of turns with "after"')
    args = parser.parse_args()
    try:
        RULES = mk.load_rules(args.rules) if args.rules else RULES
        raw = args.log.read_bytes() if args.log else b""
    except (OSError, mk.MachiKoroError) as error:
        parser.exit(2, f"{error}\n")
    log = raw.decode(json.detect_encoding(raw), "replace")
    if args.log and log.lstrip()[:1] in ("[", ""):
        problem = "starts with a JSON array" if log.strip() else "is empty"
        parser.exit(2, f'The log {problem}. Write one whole turn on each line, with "after".\n')
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    if args.cases:
        cases: list[Turn] = []
        for_each_case(cases.append)
        print(*map(json.dumps, cases), sep="\n")
    elif args.log:
        sys.exit(0 if check_log(log) else 1)
    else:
        try:
            test_the_engine_pays_by_the_rules()
        except DifferenceError as error:
            print(f"The engine differs in {error}")
            sys.exit(1)
