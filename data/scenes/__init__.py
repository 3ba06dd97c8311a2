"""Scenes: a position, some orders and the dice, played without a save."""
