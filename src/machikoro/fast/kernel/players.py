"""The compiled players, and the loop in which they play a game."""

from typing import Annotated

from machikoro._arrays import codes
from machikoro._players import rating
from machikoro._players.appraisal import Notes
from machikoro._players.model import Model
from machikoro.fast.kernel import building, chance, phases, tables
from machikoro.fast.kernel.board import Board
from machikoro.fast.kernel.compiling import compiled
from machikoro.fast.kernel.play import Options, list_options, play
from machikoro.fast.kernel.records import Records
from machikoro.fast.kernel.tables import Sheet

RANDOM, GREEDY, BUY_LIST = range(3)
MAX_WISHES = 1024


class Player:
    """How one seat plays."""

    style: int
    length: int
    cards: Annotated[list[int], "i4", MAX_WISHES]
    counts: Annotated[list[int], "i4", MAX_WISHES]


@compiled
def play_out(
    s: Sheet, g: Board, models: Records, seats: Records, options: Options, notes: Notes, turns: int
) -> None:
    """Play until somebody wins, or until the game has had so many turns."""
    while g.phase != phases.OVER and g.turns < turns:
        if chance.is_chance(g):
            action = chance.sample(s, g)
        else:
            action = decide(s, g, models[g.active], seats[g.active], options, notes)
        play(s, g, action)


@compiled
def decide(s: Sheet, g: Board, m: Model, player: Player, options: Options, notes: Notes) -> int:
    """Return a player's choice."""
    if player.style == BUY_LIST and phases.BUILD <= g.phase <= phases.INVESTED:
        return _buy_from_list(s, g, player)
    list_options(s, g, options)
    if options.count == 1:
        return options.codes[0]
    if player.style == RANDOM:
        return options.codes[chance.below(g, chance.CHOICES, options.count)]
    return _best_rated(s, g, m, options, notes)


@compiled
def _best_rated(s: Sheet, g: Board, m: Model, options: Options, notes: Notes) -> int:
    if g.phase > phases.KEEP:
        for card in range(s.establishments):
            notes.price[card] = s.costs[0][card]
        for card in range(s.establishments, s.cards):
            notes.price[card] = building.price(s, g, card)
    rating.prepare(m, g, notes, options.codes[0])
    best, best_score = 0, 0.0
    for place in range(options.count):
        score = rating.rate(m, g, notes, options.codes[place])
        if place == 0 or score > best_score:
            best, best_score = place, score
    return options.codes[best]


@compiled
def _buy_from_list(s: Sheet, g: Board, player: Player) -> int:
    if g.phase == phases.BUILD:
        only_landmarks = _owns_idle_income(s, g)
        for place in range(player.length):
            card = player.cards[place]
            if g.cities[g.active][card] >= player.counts[place]:
                continue
            if card >= s.establishments:
                wanted = building.may_build_landmark(s, g, card)
            else:
                wanted = not only_landmarks and building.may_build_establishment(s, g, card)
            if wanted:
                return codes.code(codes.BUILD, 0, card, 0)
    return codes.code(codes.END, 0, 0, 0)


@compiled
def _owns_idle_income(s: Sheet, g: Board) -> bool:
    if g.idle_income[g.active]:
        for card in range(s.establishments, s.cards):
            if s.kind[card] == tables.IDLE_INCOME and g.cities[g.active][card]:
                return True
    return False
