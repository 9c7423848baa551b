"""Resolve one roll, and read its events."""

import machikoro as mk

state = mk.position(
    coins=[3, 0, 0],
    cities=[["bakery"], ["cafe", "cafe"], ["cafe", "cafe"]],
)
print("Before:", state.coins)

state, events = mk.resolve_roll(state, [3])
for event in events:
    match event:
        case mk.Rolled(seat=seat, dice=dice):
            print(f"Seat {seat} rolls {sum(dice)}")
        case mk.Payment(payer=None):
            print(f"The bank pays seat {event.payee} {event.paid} for {event.card}")
        case mk.Payment():
            print(
                f"Seat {event.payer} owes seat {event.payee} {event.owed} for {event.card}: "
                f"{event.paid} paid, {event.forgiven} forgiven"
            )

print("After:", state.coins)
