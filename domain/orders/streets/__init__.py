"""The orders of the town between battles."""
