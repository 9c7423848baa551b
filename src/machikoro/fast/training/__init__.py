"""Training an evaluator by self-play. `episodes` and `network` are its compiled part."""
