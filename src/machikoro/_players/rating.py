"""Rating each option of a decision, roughly in coins. The greedy player takes the best."""

from machikoro._arrays import codes
from machikoro._arrays.board import NumericBoard
from machikoro._players import throws
from machikoro._players.appraisal import Notes, appraise, payout, still_to_pay
from machikoro._players.model import AT_ONCE, DISCOUNT, WIN, Model

_DECISIVE = 1e18


def prepare(model: Model, game: NumericBoard, notes: Notes, first_option: int) -> None:
    """Compute the card values (`notes`) that `rate` needs. Call this once for each decision.

    `first_option` is the code of the first legal action, which tells the kind of decision.
    """
    if codes.parts(first_option)[0] <= codes.ADD:
        throws.note_rolls(model, game, notes)
        return
    appraise(model, game, notes)
    best = 0.0
    for card in range(model.establishments, model.cards):
        shortfall = notes.price[card] - game.coins[game.active]
        if shortfall > 0 and not game.cities[game.active][card]:
            best = max(best, notes.gain[card] / (1 + shortfall / (abs(notes.income) + 1)))
    notes.saving = best / (abs(notes.income) + 1)


def rate(model: Model, game: NumericBoard, notes: Notes, option: int) -> float:
    """Return the score of the action code `option`. Scores compare only within one decision."""
    verb, seat, number, closed = codes.parts(option)
    if verb == codes.BUILD:
        if number >= model.establishments:
            return _landmark(model, game, notes, number)
        return _establishment(model, game, notes, number)
    if verb == codes.ROLL or verb == codes.REROLL:
        return throws.rate_throw(model, notes, number)
    if verb == codes.KEEP or verb == codes.ADD:
        return throws.rate_total(model, game, notes, game.total + number)
    if verb == codes.INVEST:
        return _investment(model, game, notes)
    if verb == codes.END or verb == codes.SKIP:
        return 0.0
    return _answer(model, game, notes, verb, seat, number) - 0.01 * closed * (verb == codes.SWAP)


def _establishment(model: Model, game: NumericBoard, notes: Notes, card: int) -> float:
    price = notes.price[card] * (
        model.price + model.delay * notes.saving + model.last_coins / (game.coins[game.active] + 1)
    )
    extras = model.purchase + model.grant * model.grant_of[card] - model.idle_lost * notes.idle
    return notes.gain[card] * notes.rounds - price + extras


def _landmark(model: Model, game: NumericBoard, notes: Notes, card: int) -> float:
    left = model.to_win - game.landmarks[game.active]
    if left <= 1 or model.perk[card] == WIN:
        return _DECISIVE
    score = model.landmark + model.landmark_gain * notes.gain[card] * notes.rounds
    score += notes.price[card] * (model.landmark_price - model.landmark_delay * notes.saving)
    score += model.landmark_haste * left / (notes.rounds + 1)
    if model.perk[card] == AT_ONCE:
        score += model.landmark_at_once * notes.rate[card] * notes.count[card]
    if model.perk[card] == DISCOUNT:
        score += model.discount_gain * model.amount[card] * (left - 1)
    # Whatever the weights say, a player who could pay for the win always builds a landmark.
    return (
        score
        if still_to_pay(model, game, game.active)
        else max(score, 0.0) + 1000 + notes.price[card]
    )


def _investment(model: Model, game: NumericBoard, notes: Notes) -> float:
    returns = 0.0
    for card in range(model.cards):
        if model.invests[card]:
            returns += game.cities[game.active][card] * model.scale[card] * notes.often[card]
    # Investing ends the building, so it is rated as only just better than ending the turn.
    return 1e-6 if returns * notes.rounds * model.invest > 1 else -1.0


def _answer(
    model: Model, game: NumericBoard, notes: Notes, verb: int, seat: int, card: int
) -> float:
    me = game.active
    if verb == codes.TAKE:
        return _collected(model, game, seat, 1) - still_to_pay(model, game, seat) / 100
    if verb == codes.OFFER:
        return _best_to_get(model, game, notes) - _keeping(model, notes, card)
    if verb == codes.SWAP:
        return _keeping(model, notes, card) - still_to_pay(model, game, seat) / 100
    if verb == codes.GIVE:
        return still_to_pay(model, game, seat) / 100 - _keeping(model, notes, card)
    if verb == codes.DEMOLISH:
        return -notes.price[card] - notes.gain[card] * min(notes.rounds, 2.0)
    if verb == codes.EXHIBIT:
        return (game.cities[me][card] - game.closed[me][card]) * payout(
            model, game, me, card
        ) - model.exhibit_cost
    net = 0.0  # A renovation is paid for each copy that closes, and each misses one activation.
    for owner in range(model.players):
        copies = game.cities[owner][card] - game.closed[owner][card]
        missed = copies * payout(model, game, owner, card)
        if owner == me:
            net -= missed
        else:
            net += _collected(model, game, owner, copies) + missed * model.rival_income
    return net


def _collected(model: Model, game: NumericBoard, debtor: int, times: int) -> int:
    """Return what `debtor` pays for `times` uses of the card being resolved, up to their coins."""
    card = game.tasks[game.task_count - 1][1]
    amount = model.printed[card]
    for place in range(model.boosters_length[card]):
        landmark = model.boosters[card][place]
        amount += model.printed[landmark] * game.works[game.active][landmark]
    owes = game.landmarks[debtor] >= model.debtor_from[card]
    return min(amount * times * owes, game.coins[debtor])


def _keeping(model: Model, notes: Notes, card: int) -> float:
    return notes.gain[card] * notes.rounds + 0.1 * model.cost[card]


def _best_to_get(model: Model, game: NumericBoard, notes: Notes) -> float:
    best = -_DECISIVE
    for seat in range(model.players):
        for card in range(model.establishments):
            if seat != game.active and game.cities[seat][card] and model.tradable[card]:
                best = max(best, _keeping(model, notes, card))
    return best
