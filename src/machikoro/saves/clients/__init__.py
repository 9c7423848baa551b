"""Plain JSON data for clients: `to_dict`, `from_dict` and the schema."""
