"""Text descriptions of analysis results: advice, rollouts, mistakes and game reviews."""

from collections.abc import Iterator
from math import ceil, log10

from machikoro._findings import Advice, Mistake, Option, Review, Rollout, Threat
from machikoro.display import reasons
from machikoro.display.steps import action_label, fields_of
from machikoro.display.voice import Voice
from machikoro.engine.actions import Add, End, Keep, Reroll, Skip

LISTED = 2
"""How many of each player's mistakes a review lists."""
# The loss that each grade must exceed, in multiples of the review's threshold.
_GRADES = {"blunder": 4, "mistake": 2, "doubtful": 1}
_THREATS = {
    "next": "advice.threat",
    "later": "advice.later_threat",
    "averted": "advice.threat_averted",
}


def grade(mistake: Mistake) -> str | None:
    """Return "blunder", "mistake" or "doubtful", or ``None`` for a loss within the threshold."""
    return next((name for name, n in _GRADES.items() if mistake.loss > n * mistake.threshold), None)


def graded(review: Review) -> list[list[Mistake]]:
    """Return, for each seat, the mistakes that have a grade, the worst first."""
    return [list(filter(grade, own)) for own in review.mistakes]


def lines(thing: Advice | Mistake | Review | Rollout, say: Voice) -> Iterator[str]:
    """Yield the lines that describe `thing`. The first line also works as a one-line summary."""
    if isinstance(thing, Advice):
        yield from _advice(thing, say.under(thing._state.rules))
    elif isinstance(thing, Mistake):
        yield _mistake(thing, say.under(thing.state.rules))
    elif isinstance(thing, Rollout):
        yield _rollout(thing, say.under(thing._state.rules))
    else:
        yield from review_lines(thing, [own[:LISTED] for own in graded(thing)], say)


def _advice(advice: Advice, say: Voice) -> Iterator[str]:
    state, ranking = advice._state, advice._ranking
    (own,) = (option for option in ranking if option.action == advice.action)
    others = [option for option in ranking if option is not own]
    equals = [option for option in others if option.chance == own.chance]

    def rated(key: str, option: Option) -> str:
        return say(
            f"advice.{key}", action=_label(option, say), chance=say.percent(option.chance, 1)
        )

    first = [
        rated("win_chance", own),
        *(_warning(threat, say) for threat in (own.threats() if own.chance < 1 else ())),
        *reasons.reason(state, own, say),
    ]
    if others and isinstance(own.action, Keep | Add | Reroll | Skip | End):
        first += reasons.instead(state, others[0], _label(others[0], say), say)
    yield " ".join(first)

    if equals == others != []:
        yield say("advice.no_difference")
    elif others:
        key = "best" if others[0].chance > own.chance else "equal" if equals else "next_best"
        idle = [each for each in others[1:] if isinstance(each.action, End | Skip | Keep)]
        yield " ".join([rated(key, others[0]), *(rated("doing_nothing", each) for each in idle)])


def _warning(threat: Threat, say: Voice) -> str:
    if not threat.chance:
        return say("advice.unknown_threat", player=say.player(threat.seat))
    chance = say.percent(threat.chance, 1)
    if threat.is_lower_bound:
        # Neither "under 0.1%" nor "over 99.9%" can follow "at least".
        places = max(1, ceil(-log10(100 * threat.chance)))
        chance = say("advice.at_least", chance=say.percent(min(threat.chance, 0.999), places))
    if threat.counts_extra_turn:
        chance = say("advice.with_extra_turn", chance=chance)
    return say(_THREATS[threat.timing], player=say.player(threat.seat), chance=chance)


def _label(option: Option, say: Voice) -> str:
    if not option.swap:
        return action_label(option.action, say)
    offered, wanted = fields_of(option.action, say), fields_of(option.swap, say)
    return say("advice.trade", offered=offered["card"], **wanted)


def _rollout(result: Rollout, say: Voice) -> str:
    low, high = (say.percent(end, 1) for end in result.interval)
    action = _label(Option(result.action, result.win_chance, swap=result._swap), say)
    key = "advice.win_chance" if result.win_chance == 1 else "advice.rollout"
    text = say(key, action=action, chance=say.percent(result.win_chance, 1), low=low, high=high)
    return f"{text} {say('advice.clearly_worse')}" if result.is_worse else text


def _mistake(mistake: Mistake, say: Voice) -> str:
    return say(
        f"review.{grade(mistake) or 'too_close'}",
        turn=mistake.turn,
        action=action_label(mistake.action, say),
        best=action_label(mistake.best, say),
        loss=say.number(100 * mistake.loss, 1),
    )


def review_lines(review: Review, listed: list[list[Mistake]], say: Voice) -> Iterator[str]:
    """Yield the lines of a review, with the `listed` mistakes under each seat."""
    say = say.under(review.state.rules)
    state, turns = review.state, len(review.chances) - 1
    key = "won" if state.is_over else "unfinished"
    yield say(f"review.{key}", player=say.player(state.active), n=turns)
    has_drift = False
    for seat in range(state.players):
        first, last = review.chances[0][seat], review.chances[-1][seat]
        points = {
            "luck": round(100 * review.luck[seat]),
            "own_choices": -round(100 * review.given_up[seat]),
            "others_choices": round(100 * review.gifts[seat]),
            "outside_the_turn": round(100 * review.outside[seat]),
        }
        # The drift takes the rounding errors too, so that the line adds up.
        points["revised_forecast"] = round(100 * last) - round(100 * first) - sum(points.values())
        has_drift |= bool(points["revised_forecast"])
        parts = ", ".join(
            say(f"review.{key}", n=f"{reasons.sign(n)}{abs(n)}")
            for key, n in points.items()
            if n or key in ("luck", "own_choices")
        )
        ends = {"first": say.percent(first), "last": say.percent(last)}
        yield say("review.player", player=say.player(seat), parts=parts, **ends)
        yield from (f"  {_mistake(mistake, say)}" for mistake in listed[seat])
    yield say("review.unit_note")
    if has_drift:
        yield say("review.revised_forecast_note")
