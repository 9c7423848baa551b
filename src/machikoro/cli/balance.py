"""The ``balance`` command: measure a card's advantage at several costs, or each new card's."""

from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path

from attrs import evolve

import machikoro as mk
from machikoro._checks import number_range, shown
from machikoro.arena.balancing import BalanceResult, obstacle, sweep
from machikoro.cli import console
from machikoro.display.voice import Voice
from machikoro.rules.loader.loading import parse_with_parents
from machikoro.rules.loader.toml_text import read_file

# Training noise can move an advantage by about 2 percentage points, which the intervals leave out.
_MARGIN = 0.02
_MAX_COSTS = 100
_COLUMNS = ("cost", "advantage", "interval", "built", "unfinished")
_WIDEST_CELLS = ("0000", "+00.0%", "+00.0% … +00.0%", "0.00", "0000")


def balance(args: Namespace) -> None:
    """Measure how much a card helps the one player who may build it."""
    if args.card is None:
        _every_card(args)
        return
    rules = mk.load_rules(args.file)
    card, say = rules.find(args.card), Voice(args.lang or "en", rules)
    costs = [card.cost] if args.costs is None else _costs(args.costs)
    starts = [mk.new_game(args.players, _priced(rules, card, cost)) for cost in costs]
    results: list[BalanceResult] = []
    columns = say.columns(*_COLUMNS)

    for result in sweep(starts, card.id, args.seed, args.turns, args.games, _show_progress):
        if not results:  # The heading waits for a result, so that an error is printed alone.
            figures = {"players": result.players, "games": result.games}
            console.say(say("terminal.balance", card=say.card(card), **figures))
            console.say()
            console.say(_row(columns, columns), "bold")
        results.append(result)
        console.say(_row(_cells(result), columns))
        console.flush()

    console.say()
    console.say(_verdict(results, say))
    _warn_of_unfinished(results, say)


def _every_card(args: Namespace) -> None:
    """Measure each card that a file adds or changes, at its own cost."""
    if args.costs is not None:
        raise mk.MachiKoroError("--costs needs a CARD to try them on")
    rules, cards = _new_or_changed(args.file)
    start, say = mk.new_game(args.players, rules), Voice(args.lang or "en", rules)
    obstacles = {card: obstacle(start, card) for card in cards}
    if all(obstacles.values()):
        raise mk.MachiKoroError("; ".join(dict.fromkeys(filter(None, obstacles.values()))))
    names = {card: say.card(card) for card in cards if not obstacles[card]}
    title, columns = say("column.card"), say.columns(*_COLUMNS)
    width, results = max(map(len, (title, *names.values()))), list[BalanceResult]()

    for card, name in names.items():
        (result,) = sweep([start], card, args.seed, args.turns, args.games, _show_progress)
        if not results:
            console.say(say("terminal.balance_all", players=result.players, games=result.games))
            console.say()
            console.say(f"{title:{width}}  {_row(columns, columns)}", "bold")
        results.append(result)
        console.say(f"{name:{width}}  {_row(_cells(result), columns)}")
        console.flush()

    console.say()
    strong = [names[result.card] for result in results if result.interval[0] > _MARGIN]
    console.say(say("terminal.strong_cards", cards=", ".join(strong) or say("word.none")))
    for why in filter(None, obstacles.values()):
        console.say(say("terminal.not_measured", why=why), "yellow")
    _warn_of_unfinished(results, say)


def _new_or_changed(file: str) -> tuple[mk.Rules, list[str]]:
    """Return a file's rules, and the ids of the cards it adds to or changes in its base rules."""
    if file in mk.RULESETS:
        raise mk.MachiKoroError(f"{file} is a bundled ruleset, so name a CARD to measure")
    rules, parents = parse_with_parents(read_file(Path(file)), file)

    def play_alike(card: mk.Card, old: mk.Card | None) -> bool:
        return old is not None and evolve(card, name=old.names, aliases=old.aliases) == old

    cards = [
        card.id
        for card in rules.cards.values()
        if not any(play_alike(card, parent.cards.get(card.id)) for parent in parents)
    ]
    if not cards:
        raise mk.MachiKoroError(f"{file} adds and changes no card, so name a CARD to measure")
    return rules, cards


def _warn_of_unfinished(results: Sequence[BalanceResult], say: Voice) -> None:
    if any(result.unfinished > _MARGIN * result.games for result in results):
        console.say(say("terminal.balance_unfinished"), "yellow")


def _costs(text: str) -> list[int]:
    """Return the costs in a text such as ``1-4,6``, from the lowest."""
    costs: set[int] = set()
    for part in text.split(","):
        if not (span := number_range(part)):
            raise mk.MachiKoroError(f"--costs must be like 3, 1-9 or 2,4,8, not {shown(text)}")
        costs.update(span[: _MAX_COSTS + 1])
        if len(costs) > _MAX_COSTS:
            raise mk.MachiKoroError(f"--costs takes up to {_MAX_COSTS} costs")
    return sorted(costs)


def _priced(rules: mk.Rules, card: mk.Establishment | mk.Landmark, cost: int) -> mk.Rules:
    """Return the rules with `card` priced at `cost`. A landmark's later prices shift equally."""
    if isinstance(card, mk.Establishment):
        return rules.replace(cards={card.id: {"cost": cost}})
    prices = [max(price + cost - card.cost, 0) for price in card.costs]
    return rules.replace(landmarks={card.id: {"cost": prices}})


def _show_progress(done: float) -> None:
    console.show_progress(int(100 * done), 100)


def _cells(result: BalanceResult) -> list[str]:
    low, high = result.interval
    return [
        *(str(result.cost), f"{result.advantage:+.1%}", f"{low:+.1%} … {high:+6.1%}"),
        *(f"{result.built / result.games:.2f}", str(result.unfinished)),
    ]


def _row(cells: Sequence[str], columns: Sequence[str]) -> str:
    """Align a row without knowing the later ones, so that each can be printed when it is ready."""
    widths = map(max, map(len, columns), map(len, _WIDEST_CELLS))
    return "  ".join(map(str.rjust, cells, widths))


def _verdict(results: Sequence[BalanceResult], say: Voice) -> str:
    """Return the summary line, which names the cost from which the card gives no clear advantage.

    An advantage is clear if its whole confidence interval is above 2 percentage points.
    """
    clear = [place for place, result in enumerate(results) if result.interval[0] > _MARGIN]
    if not clear:
        return say("terminal.no_advantage")
    if clear[-1] == len(results) - 1:
        return say("terminal.advantage_lasts", cost=results[-1].cost)
    return say("terminal.advantage_fades", cost=results[clear[-1] + 1].cost)
