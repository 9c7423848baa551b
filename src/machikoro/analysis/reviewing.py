"""Reviewing a played game, to measure each player's luck and mistakes."""

from collections.abc import Iterable, Iterator, Set

from machikoro._checks import listed, shown, whole
from machikoro._findings import Mistake, Review
from machikoro.analysis.advice import chances_in
from machikoro.analysis.evaluator import Evaluator, network_for
from machikoro.analysis.lookahead import EQUAL, Lookahead
from machikoro.analysis.margins import margin_of_error
from machikoro.analysis.network import Chances, Network
from machikoro.analysis.ranking import Ranked, by_seat, rank
from machikoro.engine.actions import Action, Draw, End
from machikoro.engine.chance import chance_outcomes
from machikoro.engine.host.remaining import among_remaining
from machikoro.engine.host.steps import Adjust, Resign
from machikoro.engine.phases import DRAW
from machikoro.engine.play import apply, legal_actions
from machikoro.engine.state import State, board_of
from machikoro.errors import MachiKoroError
from machikoro.game import STEP_UNIT, Game, past_steps


def review(
    game: Game, *, evaluator: Evaluator | None = None, excused: Iterable[int] = ()
) -> Review:
    """Return the win chances at each turn of a game, and each player's luck and mistakes.

    Luck is the win chance after a throw or a draw, minus the average over all possible outcomes.
    A mistake is a choice with a lower win chance than the best of `advise`, whatever came after it.

    Args:
        game: Any game, finished or not.
        evaluator: The network that estimates win chances. The bundled editions need none.
        excused: Each `Game.step <machikoro.Game.step>` at which the choice was not the player's
            own, such as a stand-in's. It is nobody's mistake, and counts under `Review.outside`.
            A step that has since been undone is passed over.

    Raises:
        MachiKoroError: `game` is not a game, `excused` holds what is no step, or there is no
            evaluator for its rules and players.

    >>> from machikoro import analysis
    >>> city = ["train_station", "shopping_mall", "amusement_park"]
    >>> game = mk.Game.from_state(mk.position([22, 22], [city, city], "base"), seed=0)
    >>> _ = game.play("roll 1"), game.play("end")
    >>> worst = analysis.review(game).mistakes[0][0]
    >>> worst.turn, worst.action, worst.best
    (1, End(), Build(card='radio_tower'))
    """
    if not isinstance(game, Game):
        raise MachiKoroError(f"expected a Game, such as loads gives, not {shown(game)}")
    moves = list(by_turn(game))
    states = (game.start, *(following for *_, following in moves))
    tables = {board_of(state).tables for state in states if not state.is_over}
    threshold = max((margin_of_error(each, evaluator) for each in tables), default=0.0)
    ledger = _Ledger(game.start.players, evaluator, threshold)
    steps = past_steps(game)
    excuses = _checked(excused, min(steps.values()))
    for place, (turn, state, action, following) in enumerate(moves):
        if len(ledger.chances) < turn and not isinstance(action, Draw):
            ledger.start_turn(state)
        if isinstance(action, Resign | Adjust):
            ledger.record_host_step(state, following)
        elif not state.is_chance:
            ledger.decide(state, action, turn, steps[place], is_excused=steps[place] in excuses)
        elif ledger.chances:  # The first deal is a part of the starting position.
            ledger.record_chance(state, action)
    return Review(
        state=game.state,
        chances=(*ledger.chances, chances_in(game.state, evaluator)),
        luck=tuple(ledger.luck),
        mistakes=tuple(tuple(sorted(own, key=lambda each: -each.loss)) for own in ledger.mistakes),
        gifts=tuple(ledger.gifts),
        outside=tuple(ledger.outside),
    )


def _checked(excused: object, first: int) -> set[int]:
    given = listed([*excused] if isinstance(excused, Set) else excused, "the excused steps")
    excuses = {whole(step, "an excused step") for step in given}
    if wrong := [number for number in excuses if number < STEP_UNIT and number != first]:
        raise MachiKoroError(f"the excused {min(wrong)} is no Game.step; is it a turn's number?")
    return excuses


def by_turn(game: Game) -> Iterator[tuple[int, State, Action, State]]:
    """Yield (turn number from 1, state before, action, state after) for each action of a game."""
    state, turn = game.start, 1
    for action, (following, _) in game.replay():
        yield turn, state, action, following
        turn += isinstance(action, End) or state.active in following.resigned
        state = following


class _Ledger:
    """Running totals of each seat's luck and mistakes.

    Which purchases a `Lookahead` prunes depends on the positions that it has already searched. So
    each decision with several options gets a new one, and is rated exactly as `advise` would rate
    it. The throws that follow reuse its cache.
    """

    def __init__(self, players: int, evaluator: Evaluator | None, threshold: float) -> None:
        self.chances: list[Chances] = []
        self.mistakes: list[list[Mistake]] = [[] for _ in range(players)]
        self.luck, self.gifts, self.outside = ([0.0] * players for _ in range(3))
        self._evaluator, self._threshold = evaluator, threshold
        self._origin: State | None = None

    def start_turn(self, state: State) -> None:
        """Record each seat's win chance at the start of a turn."""
        self.chances.append(by_seat(self._look_from(state).chances(among_remaining(state)), state))

    def record_host_step(self, state: State, following: State) -> None:
        """Record the change in win chances from a resignation or a host's edit, in `outside`."""
        before = chances_in(state, self._evaluator)
        _add(self.outside, chances_in(following, self._evaluator), before)
        if not following.is_over:
            self._look_from(following)

    def decide(
        self, state: State, action: Action, turn: int, step: int, *, is_excused: bool
    ) -> None:
        """Compare a player's action with the best one, and record any loss as a mistake.

        The change in the other seats' win chances goes to `gifts`. For an excused action, the
        change for all seats goes to `outside` instead.
        """
        if len(legal_actions(state)) == 1:
            return
        seat, ranking = state.active, _down_to(action, rank(state, self._look_from(state)))
        best = next(iter(ranking))
        loss = ranking[best][seat] - ranking[action][seat]
        if is_excused:
            _add(self.outside, ranking[action], ranking[best])
        elif loss >= EQUAL:
            mistake = Mistake(turn, state, action, best, loss, step, self._threshold)
            self.mistakes[seat].append(mistake)
            own = self.gifts[seat]
            _add(self.gifts, ranking[action], ranking[best])
            self.gifts[seat] = own

    def record_chance(self, state: State, outcome: Action) -> None:
        """Record the luck of a throw or draw: the win chances after it, minus their expectation."""
        table, odds = among_remaining(state), dict(chance_outcomes(state))
        if state.phase is DRAW:
            network = self._network(state)
            after = {draw: network.chances(board_of(apply(table, draw).state)) for draw in odds}
        else:
            after = {dice: self._lookahead.after(table, dice) for dice in odds}
        weighted = ([float(odds[each]) * chance for chance in after[each]] for each in odds)
        mean = tuple(map(sum, zip(*weighted, strict=True)))
        _add(self.luck, by_seat(after[outcome], state), by_seat(mean, state))

    def _look_from(self, state: State) -> Lookahead:
        if state is not self._origin:
            self._origin, self._lookahead = state, Lookahead(self._network(state), state)
        return self._lookahead

    def _network(self, state: State) -> Network:
        return network_for(board_of(state).tables, self._evaluator)


def _down_to(played: Action, ranked: Iterable[Ranked]) -> dict[Action, Chances]:
    """Return the win chances after each action, from the best one to the one that was played."""
    ranking = {}
    for action, chances, _ in ranked:
        ranking[action] = chances
        if action == played:
            break
    return ranking


def _add(totals: list[float], after: Chances, before: Chances) -> None:
    for seat, (new, old) in enumerate(zip(after, before, strict=True)):
        totals[seat] += new - old
