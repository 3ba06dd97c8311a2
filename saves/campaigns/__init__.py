"""Whole campaigns: the player's library, the sample, checking and restoring."""
