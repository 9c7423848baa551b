"""Learn what to buy, in a minute, well enough to beat greedy. Needs the ``fast`` extra.

A small network learns by self-play how likely a player is to win after each purchase, and buys what
it rates highest. The greedy bot makes its other choices.
"""

import argparse
import random

import numpy as np

import machikoro as mk
from machikoro import arena, bots, envs, fast

RULES = mk.load_rules("base")
ENCODING = envs.Encoding(RULES, players=2)
GAMES, STEPS_A_ROUND = 256, 48
COINS = (*range(1, 13), 14, 16, 18, 20, 22, 26, 30, 38)
HIDDEN = 32
RATE = 0.005
TRACE = 0.8  # The λ of TD(λ).


class Network:
    """One hidden layer, from an observation to the viewer's chance of winning."""

    def __init__(self, rng: np.random.Generator) -> None:
        # Each input says whether a seat has at least n coins, or n copies of a card.
        parts, inputs = ENCODING.observation_slices, []
        for seat in range(2):
            inputs += [(parts[f"coins_{seat}"].start, coins) for coins in COINS]
            for column, card in enumerate(RULES.cards.values(), parts[f"city_{seat}"].start):
                single = isinstance(card, mk.Landmark) or card.color == "purple"
                inputs += [(column, copies + 1) for copies in range(1 if single else 6)]
        self.columns, self.levels = np.array(inputs)[:, 0], np.array(inputs, "f4")[:, 1:]
        self.won = parts["phase"].start + list(mk.Phase).index(mk.Phase.OVER)
        shapes = (len(inputs), HIDDEN), HIDDEN
        self.weights = [rng.normal(0, 0.1, shape).astype("f4") for shape in shapes]
        self.means, self.squares = [0, 0], [0, 0]

    def rate(self, observations: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return the chance of winning after each purchase, and the inputs that it came from."""
        inputs = (observations.T.copy()[self.columns] >= self.levels).astype("f4").T
        guesses = 0.999 * self._forward(inputs)[0]  # No guess may tie with a real win.
        return np.maximum(guesses, observations[:, self.won]), inputs

    def learn(self, inputs: np.ndarray, targets: np.ndarray, rate: float) -> None:
        """Take one Adam step on the cross-entropy loss."""
        chances, hidden = self._forward(inputs)
        errors = (chances - targets) / len(inputs)
        slopes = inputs.T @ (np.outer(errors, self.weights[1]) * (hidden > 0)), errors @ hidden
        for layer, slope in enumerate(slopes):
            self.means[layer] += 0.1 * (slope - self.means[layer])
            self.squares[layer] += 0.01 * (slope**2 - self.squares[layer])
            self.weights[layer] -= rate * self.means[layer] / (np.sqrt(self.squares[layer]) + 1e-7)

    def _forward(self, inputs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        hidden = np.maximum(inputs @ self.weights[0], 0)
        return 0.5 + np.tanh(hidden @ self.weights[1] / 2) / 2, hidden

    def __call__(self, state: mk.State, rng: random.Random) -> mk.Action:
        """Play as a bot."""
        if state.phase is not mk.Phase.BUILD:
            return bots.get("greedy")(state, rng)
        options = mk.legal_actions(state)
        after = [ENCODING.observe(mk.apply(state, each).state, state.active) for each in options]
        return options[self.rate(np.array(after))[0].argmax()]


def play(network: Network, batch: fast.Batch, noise: np.ndarray) -> tuple:
    """Return which games buy in one step, their seats, inputs and chances, and the step."""
    before, actions = batch.observe(), batch.bot_actions("greedy")
    buying = before.masks[:, -1]  # The last action is to end the turn.
    games, options = before.masks.nonzero()
    chances, inputs = network.rate(batch.look_ahead())
    scores = np.full(before.masks.shape, -np.inf)
    scores[games, options] = chances
    actions[buying] = (scores + noise).argmax(axis=1)[buying]
    rows = buying[games] & (options == actions[games])
    return buying, before.active[buying], inputs[rows], chances[rows], batch.step(actions)


def train(rounds: int, seed: int) -> Network:
    """Play against itself, and after each round learn from what followed each purchase."""
    rng = np.random.default_rng(seed)
    batch = fast.Batch(RULES, 2, GAMES, seed, max_turns=200, auto_reset=True, skip_forced=True)
    network = Network(rng)
    for left in np.linspace(1, 0.05, rounds).tolist():
        history = []
        for _ in range(STEPS_A_ROUND):
            exploring = rng.random((GAMES, 1)) < 0.08 * left
            noise = exploring * rng.random((GAMES, len(batch.actions)), "f4") * 100
            history.append(play(network, batch, noise))

        # Going backward, `later` is seat 0's chance in each game, judged by all that came after.
        later, examples = np.full(GAMES, np.nan, "f4"), []
        for games, seats, inputs, chances, step in reversed(history):
            ended = step.terminated | step.truncated
            later[ended] = (1 + step.rewards[ended, 0]) / 2
            targets = np.where(np.isnan(later[games]), chances, abs(seats - later[games]))
            later[games] = abs(seats - (TRACE * targets + (1 - TRACE) * chances))
            examples.append((inputs, targets))
        inputs, targets = map(np.concatenate, zip(*examples, strict=True))
        for some in np.array_split(rng.permutation(len(inputs)), STEPS_A_ROUND):
            network.learn(inputs[some], targets[some], RATE * left)
    return network


def main() -> None:
    """Train, and then play a match on the core engine."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=250, help="how long to train")
    parser.add_argument("--games", type=int, default=1000, help="how long the match is")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    network = train(args.rounds, args.seed)
    result = arena.match([network, "greedy"], RULES, games=args.games, seed=args.seed)
    low, high = result.intervals[0]
    print(f"Against greedy: {result.win_rates[0]:.1%} ({low:.1%} to {high:.1%})")


if __name__ == "__main__":
    main()
