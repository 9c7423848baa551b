"""Sentences for advice, mistakes and reviews."""

from collections.abc import Iterator

from machikoro._findings import Advice, Mistake, Option, Review
from machikoro.display import reasons
from machikoro.display.steps import action_label, fields_of
from machikoro.display.voice import Voice
from machikoro.engine.actions import Add, End, Keep, Reroll, Skip

_WORST = 2
_WORTH_TELLING = 0.005


def lines(thing: Advice | Mistake | Review, say: Voice) -> Iterator[str]:
    """Yield the lines of a finding. The first can stand alone."""
    if isinstance(thing, Advice):
        yield from _advice(thing, say.under(thing._state.rules))
    elif isinstance(thing, Mistake):
        yield _mistake(thing, say.under(thing.state.rules))
    else:
        yield from _review(thing, say.under(thing.state.rules))


def _advice(advice: Advice, say: Voice) -> Iterator[str]:
    state, ranking = advice._state, advice._ranking
    (own,) = (option for option in ranking if option.action == advice.action)
    others = [option for option in ranking if option is not own]
    equals = [option for option in others if option.chance == own.chance]

    def rated(key: str, option: Option) -> str:
        return say(
            f"advice.{key}", action=_label(option, say), chance=say.percent(option.chance, 1)
        )

    first = [rated("win_chance", own), *reasons.reason(state, own, say)]
    if others and isinstance(own.action, Keep | Add | Reroll | Skip | End):
        first.append(reasons.instead(state, others[0], _label(others[0], say), say))
    yield " ".join(first)

    if equals == others != []:
        yield say("advice.no_difference")
    elif others:
        key = "best" if others[0].chance > own.chance else "equal" if equals else "next_best"
        idle = [each for each in others[1:] if isinstance(each.action, End | Skip | Keep)]
        yield " ".join([rated(key, others[0]), *(rated("doing_nothing", each) for each in idle)])


def _label(option: Option, say: Voice) -> str:
    if not option.swap:
        return action_label(option.action, say)
    offered, wanted = fields_of(option.action, say), fields_of(option.swap, say)
    return say("advice.trade", offered=offered["card"], **wanted)


def _mistake(mistake: Mistake, say: Voice) -> str:
    return say(
        "review.mistake",
        turn=mistake.turn,
        action=action_label(mistake.action, say),
        best=action_label(mistake.best, say),
        loss=say.number(100 * mistake.loss, 1),
    )


def _review(review: Review, say: Voice, most: int | None = _WORST) -> Iterator[str]:
    state, turns, has_drift = review.state, len(review.chances) - 1, False
    key = "won" if state.is_over else "unfinished"
    yield say(f"review.{key}", player=say.player(state.active), n=turns)
    for seat in range(state.players):
        first, last = review.chances[0][seat], review.chances[-1][seat]
        points = {
            "luck": round(100 * review.luck[seat]),
            "own_mistakes": -round(100 * review.given_up[seat]),
            "others_mistakes": round(100 * review.gifts[seat]),
            "outside_the_turn": round(100 * review.outside[seat]),
        }
        # The drift takes the rounding errors too, so that the line adds up.
        points["revised_forecast"] = round(100 * last) - round(100 * first) - sum(points.values())
        has_drift |= bool(points["revised_forecast"])
        parts = ", ".join(
            say(f"review.{key}", n=f"{reasons.sign(n)}{abs(n)}")
            for key, n in points.items()
            if n or key in ("luck", "own_mistakes")
        )
        ends = {"first": say.percent(first), "last": say.percent(last)}
        yield say("review.player", player=say.player(seat), parts=parts, **ends)
        if most is None:
            mistakes = sorted(review.mistakes[seat], key=lambda mistake: mistake.turn)
        else:
            mistakes = [
                each for each in review.mistakes[seat][:most] if each.loss >= _WORTH_TELLING
            ]
        yield from (f"  {_mistake(mistake, say)}" for mistake in mistakes)
    yield say("review.unit_note")
    if has_drift:
        yield say("review.revised_forecast_note")


def in_full(review: Review, say: Voice) -> Iterator[str]:
    """Yield the lines of a review with every mistake, in the order of play."""
    return _review(review, say.under(review.state.rules), None)
