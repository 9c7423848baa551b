"""Settle a debt that the debtor cannot pay in full, both ways round the table."""

import machikoro as mk

for direction in mk.Direction:
    result = mk.settle_debts(
        coins=[0, 0, 3, 0], debtor=2, claims={0: 2, 1: 1, 3: 2}, direction=direction
    )
    print(f"Paid {direction}, the coins end as {result.coins}")
    for payment in result.payments:
        print(f"  seat {payment.creditor} gets {payment.paid} of {payment.owed}")
