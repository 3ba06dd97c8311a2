"""Pieces of screens that know the game, but no open campaign."""
