"""What happens outside the turn: leaving a game, and mending a slip."""
