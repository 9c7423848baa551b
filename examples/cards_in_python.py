"""Three cards that a rules file cannot express, with their effects written in Python."""

import machikoro as mk
from machikoro import arena, display

Debts = list[tuple[int | None, int | None, int]]  # Payer, payee and amount; None is the bank.


def help_the_last(state: mk.State, owner: int, copies: int) -> Debts:
    """Pay whoever is in last place, of those who are still playing."""
    places = [seats for seats in mk.standings(state) if seats[0] not in state.resigned]
    return [(None, seat, copies) for seat in places[-1]]


def paid_by_the_bank(state: mk.State, owner: int, copies: int) -> Debts:
    """Pay the owner. The card is red, so it activates on the others' rolls."""
    return [(None, owner, 2 * copies)]


def earn_and_take(state: mk.State, owner: int, copies: int) -> Debts:
    """Do two things: earn from the bank, and then take from each opponent."""
    opponents = [seat for seat in range(state.players) if seat != owner]
    return [(None, owner, 3 * copies), *((seat, owner, copies) for seat in opponents)]


EFFECTS = [
    mk.effects.Custom(name="charity", pay=help_the_last, text="the player in last place gets 1"),
    mk.effects.Custom(name="subsidy", pay=paid_by_the_bank, text="get 2 from the bank"),
    mk.effects.Custom(name="fair", pay=earn_and_take, text="get 3, and 1 from each opponent"),
]
CARDS = {
    "charity": {"name": "Charity", "color": "blue", "rolls": 4, "cost": 1, "icon": "shop"},
    "canteen": {"name": "Canteen", "color": "red", "rolls": 4, "cost": 3, "icon": "cup"},
    "fair": {"name": "Fair", "color": "purple", "rolls": 4, "cost": 6, "icon": "tower"},
}
for card, effect in zip(CARDS.values(), EFFECTS, strict=True):
    card["effect"] = effect
RULES = mk.load_rules("online", cards=CARDS)

if __name__ == "__main__":
    state = mk.position([2, 2, 0], [["fair", "charity"], ["canteen"], []], RULES)
    print(display.describe(mk.resolve_roll(state, [4])))

    game = arena.play_game(["greedy"] * 3, RULES)
    again = mk.loads(mk.dumps(game), effects=EFFECTS)  # A save holds only the effects' names.
    print(f"A whole game took {again.turns} turns")
