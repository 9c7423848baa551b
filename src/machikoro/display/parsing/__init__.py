"""Parsing free text, such as "buy a wheat field", into a game action."""
