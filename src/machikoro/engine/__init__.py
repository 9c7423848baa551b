"""What happens in a game: pure functions from one state to the next."""
