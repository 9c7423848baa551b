"""What happens outside the turn: leaving a game, and correcting a mistake."""
