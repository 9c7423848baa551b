"""What a game is made of: cards, their effects, and the rules that hold them."""
