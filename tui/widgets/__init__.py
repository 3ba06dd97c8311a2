"""The pieces that every page is made of. None of them knows the game."""
