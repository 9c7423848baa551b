"""From what people type to an action."""
