"""The pages of the game: the numbered tabs, and what opens over them."""
