"""From a rules file to checked `Rules`, and back."""
