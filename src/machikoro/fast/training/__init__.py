"""Training an evaluator by self-play. `episodes`, `exploring` and `network` are compiled."""
