"""The grammar of typed moves: which kinds of action each kind of word can be a part of.

A word's *role* is its key under ``[typed_words]`` in a language file, or "card", "seat" or
"number". Each table maps a role to the verbs of those actions, such as ``build`` or ``swap``.
"""

_ON_CARDS = "offer swap give demolish renovate exhibit build"
_ANY = f"roll keep reroll add take skip invest end dice draw {_ON_CARDS}"

# The roles that make a phrase a command, such as "buy".
COMMANDS = {
    **{verb: verb for verb in _ANY.split() if verb != "swap"},
    "roll": "roll reroll",
    "give": "give offer",
    "came_up": "dice draw",
    "get": "take swap build",
    "give_me": "swap build",
    "take": "take swap",
    "trade": "offer swap",
    "use": "exhibit add reroll",
    "open": "build draw",
    "pass": "skip end",
    "choose": f"take {_ON_CARDS}",
}
# The only roles that a phrase with no verb may have, as in "the Mine, please".
NAMES = {
    "please": _ANY,
    "card": f"{_ON_CARDS} draw add reroll invest",
    "closed_card": "offer swap give",
    "open_card": "offer swap give",
    "seat": "take swap give offer",
    "number": "roll reroll dice keep add take invest build offer swap give",
    "die": "roll reroll dice keep add",
    "dice_plural": "roll reroll dice keep add",
    "face": "dice keep add",
    "pair": "dice",
    "double": "dice roll reroll",
    "total": "dice",
    "done": "end",
}
# The roles that may stand beside a verb, but mean nothing alone.
_OTHERS = {
    "filler": _ANY,
    "article": _ANY,
    "opponent": "take swap give offer",
    "the_roll": "roll reroll dice keep add",
    "as_is": "keep",
    "turn": "end",
    "coins": "take invest build",
    "more": "roll reroll invest build",
    "it": "roll reroll dice keep add skip",
    "my": "roll reroll dice keep add offer give demolish exhibit skip invest end",
    "me": "roll reroll dice take swap build",
    "from": "take swap",
    "with": "roll reroll keep add take swap",
    "for": "roll reroll dice add swap renovate invest build",
    "to": "add offer give invest",
    "all": "renovate end",
}
FITS = {role: frozenset(verbs.split()) for role, verbs in (COMMANDS | NAMES | _OTHERS).items()}
"""For every role, the verbs of the actions that a word with that role can be a part of."""
