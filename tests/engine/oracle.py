"""The rules of income once more, written naively from the rulebook, to check the engine against.

It imports nothing from the library. It reads a state's cards and coins, and the cards' data.
"""

from collections import Counter
from math import ceil


class Table:
    """A copy of a state, on which to play one roll. `answers` are given to the cards that ask."""

    def __init__(self, state, answers=()):
        self.rules, self.roller, self.coins = state.rules, state.active, list(state.coins)
        self.cities = [Counter(city.establishments) for city in state.cities]
        self.closed = [Counter(city.closed) for city in state.cities]
        self.built = [set(city.landmarks) - set(self.rules.starting_city) for city in state.cities]
        self.invested = [city.invested for city in state.cities]
        self.supply = Counter(state.market) + Counter(state.deck)
        self.answers, self.questions, self.payments = iter(answers), [], []
        self.dice, self.total, self.extra_dice, self.extra_turn = (), 0, 0, False

    def roll(self, dice, add=0):
        self.dice, self.total, roller = dice, sum(dice) + add, self.roller
        hit = [card for card in self.rules.establishments.values() if self.total in card.rolls]
        upkeep = [card for card in hit if card.upkeep]
        owners = {"red": self.others(roller), "blue": [roller, *self.others(roller, "clockwise")]}
        for color in self.rules.income_order:
            while upkeep and color in ("blue", "green"):
                self.activate(roller, upkeep.pop(0))
            for owner in owners.get(color, [roller]):
                for card in hit:
                    if card.color == color and not card.upkeep:
                        self.activate(owner, card)
        for landmark in self.rules.landmarks.values():
            if landmark.trigger == "roll" and self.has(roller, landmark):
                self.act(roller, landmark)
        for card, amount in self.free_coins():
            if self.coins[roller] == 0:
                self.pay(None, roller, card, amount)

    def discards(self):
        """Return the copies of each card that the next refill takes out of the game."""
        rules = self.rules
        if not rules.spare_purples or not rules.unique_purple or rules.market == "open":
            return {}
        purple = [card.id for card in rules.establishments.values() if card.color == "purple"]
        owned = [card for card in purple if all(city[card] for city in self.cities)]
        return {card: self.supply[card] for card in owned if self.supply[card]}

    def activate(self, owner, card):
        copies = self.cities[owner][card.id] - self.closed[owner].pop(card.id, 0)
        if copies:
            self.act(owner, card, copies, card.color, card.icon)

    def act(self, owner, card, copies=1, color=None, icon=None):
        effect, kind = card.effect, card.effect.kind
        debtors = [self.roller] if color == "red" else self.others(owner)
        if effect.when and not self.holds(owner, effect.when):
            return
        if kind == "custom":
            for payer, payee, owed in effect.pay(self, owner, copies):
                self.pay(payer, payee, card.id, owed)
        elif all(self.is_spared(debtor, card.id) for debtor in debtors):
            return
        elif kind in ("income", "dice_income"):
            if kind == "dice_income" and not self.extra_dice:
                self.extra_dice = sum(self.ask(card).faces)
            each = (effect.amount if kind == "income" else self.extra_dice) + self.bonus(
                owner, icon
            )
            times = self.count(owner, effect.per) if kind == "income" else 1
            for payer in debtors if color in ("red", "purple") else [None]:
                self.pay(payer, owner, card.id, each * times * copies)
            if kind == "income" and effect.closes:
                self.closed[owner][card.id] += copies
        elif kind == "levy":
            for debtor in debtors:
                each = effect.amount + self.bonus(owner, icon)
                self.pay(debtor, owner, card.id, each * self.count(debtor, effect.per) * copies)
        elif kind == "tax":
            for debtor in debtors:
                owed = 0
                for _ in range(copies):
                    left = self.coins[debtor] - owed
                    owed += left * effect.percent // 100 if left >= effect.at_least else 0
                self.pay(debtor, owner, card.id, owed)
        elif kind == "dividend":
            for debtor in debtors:
                self.pay(debtor, owner, card.id, self.invested[owner] * copies)
        elif kind == "fee":
            self.pay(owner, None, card.id, effect.amount * copies)
        elif kind == "share":
            share = ceil(sum(self.coins) / len(self.coins))
            for seat in [self.roller, *self.others(self.roller)]:
                self.pay(seat, None, card.id, self.coins[seat] - share)
            for seat in [self.roller, *self.others(self.roller)]:
                self.pay(None, seat, card.id, share - self.coins[seat])
        elif kind == "extra_turn":
            self.extra_turn = True
        else:
            for _ in range(copies):
                self.choose(card, getattr(effect, "amount", 0) + self.bonus(owner, icon))

    def choose(self, card, reward):
        """Play one copy of a card that asks the roller. With no target, it is passed over."""
        kind, roller, cards = card.effect.kind, self.roller, self.rules.establishments
        colors = [{cards[name].color for name in +city} for city in self.cities]
        can_trade = [held - {"purple"} if self.rules.unique_purple else held for held in colors]
        if kind == "take":
            self.pay(self.ask(card).seat, roller, card.id, reward)
        elif kind == "give" and can_trade[roller]:
            gift = self.ask(card)
            self.move(gift, roller, gift.seat)
            self.pay(None, roller, card.id, reward)
        elif kind == "trade" and can_trade[roller] and sum(map(bool, can_trade)) > 1:
            if (offer := self.ask(card)).verb != "skip":
                swap = self.ask(card)
                self.move(offer, roller, swap.seat)
                self.move(swap, swap.seat, roller)
        elif kind == "demolish" and self.built[roller]:
            self.built[roller].remove(self.ask(card).card)
            self.pay(None, roller, card.id, reward)
        elif kind == "renovate":
            name = self.ask(card).card
            for seat in self.others(roller):
                copies = self.cities[seat][name] - self.closed[seat][name]
                self.pay(seat, roller, card.id, reward * copies)
            for city, closed in zip(self.cities, self.closed, strict=True):
                closed[name] = city[name]
        elif kind == "exhibit" and colors[roller] & {"blue", "green"}:
            is_open = self.cities[roller][card.id] > self.closed[roller][card.id]
            if is_open and (shown := self.ask(card)).verb != "skip":
                self.cities[roller][card.id] -= 1
                self.activate(roller, cards[shown.card])

    def pay(self, payer, payee, card, owed, *, is_price=False):
        """Pay as much of a debt as the payer has. ``None`` is the bank."""
        if owed > 0 and (is_price or not self.is_spared(payer, card)):
            paid = owed if payer is None else min(owed, self.coins[payer])
            self.payments.append((payer, payee, card, owed, paid))
            for seat, change in ((payer, -paid), (payee, paid)):
                if seat is not None:
                    self.coins[seat] += change

    def is_spared(self, payer, card):
        when = card and getattr(self.rules.cards[card].effect, "when", None)
        needed = (when and when.debtor_landmarks_from) or 0
        return payer is not None and len(self.built[payer]) < needed

    def holds(self, owner, when):
        earned = any(payee == self.roller and paid for _, payee, _, _, paid in self.payments)
        return not (
            (when.owner_has and not self.owns(owner, when.owner_has))
            or len(self.built[owner]) < (when.owner_landmarks_from or 0)
            or (when.owner_landmarks_below and len(self.built[owner]) >= when.owner_landmarks_below)
            or len(self.built[self.roller]) < (when.roller_landmarks_from or 0)
            or when.doubles not in (None, len(set(self.dice)) < len(self.dice))
            or when.two_dice not in (None, len(self.dice) == 2)
            or (when.total and when.total != self.total)
            or when.no_income not in (None, not earned)
        )

    def count(self, seat, per):
        if per is None:
            return 1
        seats = range(len(self.coins)) if per.everywhere else [seat]
        if per.landmarks:
            return sum(len(self.built[seat]) for seat in seats)
        names = [name for seat in seats for name in self.cities[seat].elements()]
        cards = [self.rules.establishments[name] for name in names]
        return sum(c.id == per.card or c.icon in per.icons or c.color in per.colors for c in cards)

    def owns(self, seat, name):
        if name in self.rules.landmarks:
            return self.has(seat, self.rules.landmarks[name])
        return self.cities[seat][name] > 0

    def has(self, seat, landmark):
        builders = self.built if landmark.shared else [self.built[seat]]
        return any(landmark.id in cards for cards in (self.rules.starting_city, *builders))

    def perks(self, seat, kind):
        landmarks = self.rules.landmarks.values()
        return [card for card in landmarks if card.effect.kind == kind and self.has(seat, card)]

    def bonus(self, seat, icon):
        bonuses = [card.effect for card in self.perks(seat, "bonus")]
        return sum(bonus.amount for bonus in bonuses if icon in bonus.icons)

    def free_coins(self):
        perks = [(card.id, card.effect.amount) for card in self.perks(self.roller, "free_coin")]
        return [(None, self.rules.free_coin), *perks]

    def others(self, seat, direction=None):
        seats = [*range(seat + 1, len(self.coins)), *range(seat)]
        return seats if (direction or self.rules.direction) == "clockwise" else seats[::-1]

    def ask(self, card):
        self.questions.append((card.id, tuple(self.coins)))
        return next(self.answers)

    def move(self, copy, giver, taker):
        for seat, change in ((giver, -1), (taker, 1)):
            self.cities[seat][copy.card] += change
            self.closed[seat][copy.card] += change * copy.closed
