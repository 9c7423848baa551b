"""From the terms of a typed phrase to the actions that it can mean.

`lexicon` has cut the phrase into terms, each with a role. This module takes three steps:

1. Keep the verbs that every term fits (`roles.FITS`) and that this step of the turn allows.
2. For each verb left, fill in the action's card, seat or number from the terms.
3. Where the phrase leaves one of those out, offer every legal value.

Two rules keep chat from becoming a move. A phrase must have the move's own verb, or be nothing but
a name. And every term must fit the move: in "I have a bakery", "have" fits none.
"""

from collections.abc import Sequence
from itertools import pairwise, product

from machikoro.display.parsing.lexicon import Term
from machikoro.display.parsing.roles import COMMANDS, FITS, NAMES
from machikoro.engine import actions
from machikoro.engine.actions import Action
from machikoro.engine.lookups import price
from machikoro.engine.phases import Phase
from machikoro.engine.play import why_not
from machikoro.engine.state import State
from machikoro.errors import Reason
from machikoro.rules import effects
from machikoro.rules.parts import amount_of

# The verbs that each phase allows. Any other phase allows only the verb of its own name.
_DUE = {
    Phase.KEEP: "keep reroll add",
    Phase.EXTRA_DICE: "dice",
    Phase.OFFER: "offer skip",
    Phase.EXHIBIT: "exhibit skip",
    Phase.BUILD: "build invest end",
    Phase.BUILT: "invest end",
    Phase.INVESTED: "end",
}
# A phrase may name the card that allows an action: "use the Harbor".
_MEANS = {"add": effects.AddToRoll, "reroll": effects.Reroll, "invest": effects.Dividend}
_ALONE = {action.verb: action for action in (actions.SKIP, actions.END_TURN)}
_NAMING = {
    kind.verb: kind
    for kind in (actions.Demolish, actions.Renovate, actions.Exhibit, actions.Build, actions.Draw)
}


class Reading:
    """One tokenization of a typed phrase, interpreted as a move in a given game state.

    `called` has the indexes, 0 or -1, of the terms that may address a player, as in "Bob, go on".
    `has_emoticon` says that the text has a smiley or "...". Then a bare name is chat, not a move.
    """

    def __init__(
        self,
        terms: Sequence[Term],
        state: State,
        called: Sequence[int] = (),
        *,
        has_emoticon: bool = False,
    ) -> None:
        self.state = state
        self.terms = terms = _without_separators(terms)
        self.roles = {term.role for term in terms}
        self.cards = [term for term in terms if term.role == "card"]
        self.seats = [tuple(map(int, term.values)) for term in terms if term.role == "seat"]
        self.pairs = [int(term.values[0]) for term in terms if term.role == "pair"]
        # In "the end" and "my offer", the word is a noun.
        self.is_command = any(
            term.role in COMMANDS and before.role not in ("article", "my")
            for before, term in pairwise([Term("filler"), *terms])
        )
        is_doubtful = has_emoticon or any(term.doubtful for term in terms)
        self.is_a_name = self.roles <= NAMES.keys() and not is_doubtful
        # "Bob, take the mine" is said to Bob. "Bob, pay up" and "Bob, give me the mine" are moves.
        tells = self.roles - {"seat", "please"} and not self.roles & {"take", "give_me"}
        self.is_to_a_player = bool(tells) and any(terms[at].role == "seat" for at in called)
        self.numbers: list[int] = []
        self.counts: list[int] = []  # The numbers that count dice, as in "two dice".
        for term, after in pairwise([*terms, Term("filler")]):
            if term.role in ("number", "face"):
                of_dice = after.role in ("die", "dice_plural")
                (self.counts if of_dice else self.numbers).append(int(term.values[0]))

    @property
    def verbs(self) -> frozenset[str]:
        """The action verbs, such as ``build``, that are compatible with every term."""
        verbs = FITS["filler"].intersection(*(FITS.get(role, ()) for role in self.roles))
        return verbs - {verb for verb in _MEANS if not self._names_the_means(verb)}

    @property
    def is_meant(self) -> bool:
        """Whether the phrase is a command or a bare name, and not chat or addressed to a player."""
        return (self.is_command or self.is_a_name) and not self.is_to_a_player

    @property
    def declines(self) -> bool:
        """Whether the phrase turns down the current optional choice, as "no reroll" does."""
        rest = Reading([t for t in self.terms if t.role not in ("negation", "decline")], self.state)
        if rest.cards or rest.seats or rest.numbers or rest.counts:
            return False
        if rest.is_command:
            return bool(rest.due) and rest.due.isdisjoint(("keep", *_ALONE))
        return "decline" in self.roles and bool(rest.due)

    @property
    def due(self) -> frozenset[str]:
        """The action verbs that match the phrase and are allowed in the current phase."""
        return self.verbs.intersection(_DUE.get(self.state.phase, self.state.phase).split())

    def meanings(self) -> list[Action]:
        """Return the actions of the current phase that the phrase may mean, legal or not."""
        dangling = "from" in self.roles and not (self.seats or "opponent" in self.roles)
        if self.cards[1:] or self.seats[1:] or dangling or not self.is_meant:
            return []
        return [action for verb in sorted(self.due) for action in self._meanings(verb)]

    def _meanings(self, verb: str) -> Sequence[Action]:
        match verb:
            case "roll" | "reroll":
                return self._rolls(verb)
            case "dice":
                return self._dice()
            case "take":
                return self._takes()
            case "offer" | "swap" | "give":
                return self._trades(verb) if self.numbers in ([], [1]) else []
            case _ if verb in _NAMING:
                named = [_NAMING[verb](card) for card in self._named()]
                if verb == "build":
                    return named if all(self._price_fits(action.card) for action in named) else []
                return self._relevant(named)
            case _:
                return self._without_object(verb)

    def _names_the_means(self, verb: str) -> bool:
        if not self.cards:
            return "use" not in self.roles
        cards = filter(None, map(self.state.rules.cards.get, self.cards[0].values))
        return any(isinstance(card.effect, _MEANS[verb]) for card in cards)

    def _without_object(self, verb: str) -> list[Action]:
        state, numbers = self.state, self.numbers
        if not (self.is_command or "done" in self.roles):
            return []
        if verb == "keep":
            fits = sorted(numbers) in ([], [state.total], [*state.dice]) and not self.counts
            return [actions.KEEP_ROLL] if fits else []
        if verb == "invest":
            return [actions.INVEST_COIN] if numbers in ([], [1]) else []
        if verb == "add":
            perks = (card.effect for card in state.rules.landmarks.values())
            amounts = numbers or [p.amount for p in perks if isinstance(p, effects.AddToRoll)]
            adds = [actions.Add(amount) for amount in amounts if 0 < amount < 100]
            return [] if numbers[1:] or self.counts else self._possible(adds)
        return [_ALONE[verb]]

    def _rolls(self, verb: str) -> Sequence[Action]:
        roles, counts = self.roles, self.numbers + self.counts
        if "double" in roles:  # "A pair of dice" means 2 dice, but "a double" cannot be chosen.
            counts = [*counts, 2 if "dice_plural" in roles else 0]
        if verb == "reroll":
            # A plain "roll" that is sent twice must not throw away the first result.
            meant = roles & {"reroll", "use"} or {"roll", "more"} <= roles
        else:
            meant = self.is_command or bool(counts)
        if not meant or counts not in ([], [1], [2]):
            return []
        options = actions.ROLLS if verb == "roll" else actions.REROLLS
        if counts or "die" in roles:
            return [options[counts[0] - 1 if counts else 0]]
        return self._possible(options)

    def _dice(self) -> list[Action]:
        faces, pairs = self.numbers, self.pairs
        if pairs:  # "Two threes" is not a 2 and a 3.
            faces = pairs * 2 if faces in ([], [2]) else []
        elif "double" in self.roles:
            faces = faces * 2
        elif "total" in self.roles and faces[2:] == [sum(faces[:2])]:
            faces = faces[:2]
        if len(faces) not in (1, 2) or self.counts not in ([], [len(faces)]):
            return []
        return [actions.Dice(faces)]

    def _takes(self) -> Sequence[Action]:
        state = self.state
        amount = amount_of(state.rules.cards[state.asking or ""].effect)
        # Without a name or the word "coins", a number could be a seat or a place in a menu.
        is_amount = self.numbers == [amount] and (self.seats or "coins" in self.roles)
        if not (self.is_command or self.seats) or (self.numbers and not is_amount):
            return []
        return self._possible([actions.Take(seat) for seat in self._seats()])

    def _trades(self, verb: str) -> Sequence[Action]:
        roles, offered = self.roles, self.state.offered
        if {"closed_card", "open_card"} <= roles:
            return []
        if verb == "offer" and self.seats and "offer" not in roles:
            return []  # "Trade Bob's mine" names what to get, not what to offer.
        if offered and "trade" in roles and not (self.seats or "for" in roles):
            return []  # And "trade the ranch" names what was offered.
        sides = (
            [True] if "closed_card" in roles else [False] if "open_card" in roles else [False, True]
        )
        found: list[Action] = []
        for seat, card in product([0] if verb == "offer" else self._seats(), self._named()):
            copies = [_trade(verb, seat, card, closed=closed) for closed in sides]
            found.append(self._possible(copies)[0])
        return self._possible(found)

    def _seats(self) -> Sequence[int]:
        return self.seats[0] if self.seats else range(self.state.players)

    def _named(self) -> Sequence[str]:
        return self.cards[0].values if self.cards else ()

    def _price_fits(self, card: str) -> bool:
        if self.roles & {"for", "coins"}:
            return self.numbers == [price(self.state, card)]
        return self.numbers in ([], [1])

    def _relevant(self, named: Sequence[Action]) -> Sequence[Action]:
        """Filter out actions on an unowned or ineligible card. If none would remain, keep all."""
        refusals = {action: why_not(self.state, action) for action in named}
        irrelevant = (Reason.NOT_OWNED, Reason.WRONG_CARD)
        return [a for a, why in refusals.items() if not (why and why.reason in irrelevant)] or named

    def _possible(self, options: Sequence[Action]) -> list[Action]:
        """Return the legal actions in `options`, or else the one with the most helpful error."""
        refusals = {action: why_not(self.state, action) for action in options}
        legal = [action for action, why in refusals.items() if not why]
        seated = [a for a, why in refusals.items() if why and why.reason is not Reason.WRONG_SEAT]
        return legal or [*seated, *options][:1]


def _without_separators(terms: Sequence[Term]) -> list[Term]:
    """Drop the separator between two numbers, such as "and" in "3 and 5" or "+" in "3 + 5"."""
    is_number = [False, *(term.role in ("number", "face") for term in terms), False]
    return [
        term
        for place, term in enumerate(terms)
        if not (term.role in ("filler", "add") and is_number[place] and is_number[place + 2])
    ]


def _trade(verb: str, seat: int, card: str, *, closed: bool) -> Action:
    if verb == "offer":
        return actions.Offer(card, closed)
    return (actions.Swap if verb == "swap" else actions.Give)(seat, card, closed)
