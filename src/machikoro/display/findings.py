"""Sentences for advice, mistakes and reviews."""

from collections.abc import Callable, Iterator
from typing import SupportsFloat

from machikoro import odds
from machikoro._findings import Advice, Mistake, Review
from machikoro.display import cards
from machikoro.display.language import Voice
from machikoro.engine.actions import Action, Build, End, Keep, Reroll, Roll, Skip
from machikoro.engine.play import apply
from machikoro.engine.rolling import about_to_roll
from machikoro.engine.state import State, board_of
from machikoro.errors import MachiKoroError

_Label = Callable[[Action, Voice], str]

_WORST = 2
_WORTH_TELLING = 0.005


def lines(thing: Advice | Mistake | Review, say: Voice, label: _Label) -> Iterator[str]:
    """Yield the lines of a finding. The first can stand alone."""
    if isinstance(thing, Advice):
        yield from _advice(thing, say.under(thing._state.rules), label)
    elif isinstance(thing, Mistake):
        yield _mistake(thing, say.under(thing.state.rules), label)
    else:
        yield from _review(thing, say.under(thing.state.rules), label)


def _advice(advice: Advice, say: Voice, label: _Label) -> Iterator[str]:
    def rated(key: str, action: Action, chance: float) -> str:
        return say(f"advice.{key}", action=label(action, say), chance=say.percent(chance, 1))

    yield " ".join([rated("chance", advice.action, advice.win_chance), *_reason(advice, say)])
    others = [each for each in advice._ranking if each[0] != advice.action]
    if others:
        rival = rated("next" if advice._ranking[0][0] == advice.action else "best", *others[0])
        idle = [rated("idle", *each) for each in others[1:] if type(each[0]) in (End, Skip, Keep)]
        yield " ".join([rival, *idle])


def _reason(advice: Advice, say: Voice) -> Iterator[str]:
    """Say what an action does for the player's coins, or else what its card does."""
    state, action, seat = advice._state, advice.action, advice._state.active
    following = apply(state, action).state
    if following.is_over:
        yield say("advice.wins")
    elif isinstance(action, Build):
        if advice.per_round:
            key = "adds" if advice.per_round > 0 else "costs"
            yield say(f"advice.{key}", n=say.number(abs(float(advice.per_round)), 2))
            return
        if advice.per_round == 0 and action.card in state.rules.establishments:
            yield say("advice.no_income")
        yield cards.face(state.rules.cards[action.card], say)
    elif isinstance(action, Roll | Reroll):
        try:
            before = State(about_to_roll(board_of(state), seat))
            mean = odds.expected_change(before, action.count)[seat]
        except MachiKoroError:  # The roll has too many choices for exact odds.
            return
        yield say("advice.mean", n=_sign(mean) + say.number(abs(float(mean)), 2))
    elif change := following.coins[seat] - state.coins[seat]:
        yield say("advice.at_once", coins=_sign(change) + say.coins(abs(change)))


def _mistake(mistake: Mistake, say: Voice, label: _Label) -> str:
    return say(
        "review.mistake",
        turn=mistake.turn,
        action=label(mistake.action, say),
        best=label(mistake.best, say),
        loss=say.number(100 * mistake.loss, 1),
    )


def _review(review: Review, say: Voice, label: _Label) -> Iterator[str]:
    state, turns = review.state, len(review.chances) - 1
    key = "won" if state.is_over else "unfinished"
    yield say(f"review.{key}", seat=say.player(state.active), n=turns)
    for seat in range(state.players):
        first, last = (say.percent(review.chances[turn][seat]) for turn in (0, -1))
        points = {
            "luck": round(100 * review.luck[seat]),
            "given_up": -round(100 * review.given_up[seat]),
            "gifts": round(100 * review.gifts[seat]),
            "outside": round(100 * review.outside[seat]),
        }
        # The drift takes the rounding errors too, so that the line adds up.
        points["drift"] = int(last[:-1]) - int(first[:-1]) - sum(points.values())
        parts = ", ".join(
            say(f"review.{key}", n=f"{_sign(n)}{abs(n)}")
            for key, n in points.items()
            if n or key in ("luck", "given_up")
        )
        yield say("review.seat", seat=say.player(seat), first=first, last=last, parts=parts)
        for mistake in review.mistakes[seat][:_WORST]:
            if mistake.loss >= _WORTH_TELLING:
                yield f"  {_mistake(mistake, say, label)}"
    yield say("review.unit")


def _sign(number: SupportsFloat) -> str:
    return "+" if float(number) > 0 else "−" if number else ""
