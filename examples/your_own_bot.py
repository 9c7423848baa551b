"""Write a bot, play one game with it, and then a match."""

import random

import machikoro as mk
from machikoro import arena


def big_spender(state: mk.State, rng: random.Random) -> mk.Action:
    """Build the most expensive affordable landmark, or else something that one die activates."""
    options = mk.legal_actions(state)
    builds = [action for action in options if isinstance(action, mk.Build)]
    landmarks = [build for build in builds if build.card in state.rules.landmarks]
    if landmarks:
        return max(landmarks, key=lambda build: mk.price(state, build.card))
    low = [build for build in builds if state.rules.establishments[build.card].rolls[0] <= 6]
    if low and state.coins[state.active] < 8:
        return rng.choice(low)
    return mk.End() if mk.End() in options else options[0]


def main() -> None:
    """Play."""
    game, rng = mk.Game(players=2, seed=1), random.Random(1)
    while not game.state.is_over:
        game.play(big_spender(game.state, rng))
    print(f"Against itself, seat {game.state.winner} wins after {game.turns} turns")

    for rival in ("random", "greedy"):
        result = arena.match([big_spender, rival], games=40)
        print(f"Against {rival}, it wins {result.wins[0]} of {result.games}")


if __name__ == "__main__":
    main()
