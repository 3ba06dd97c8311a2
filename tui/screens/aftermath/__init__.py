"""The Injuries and Advances tabs."""
