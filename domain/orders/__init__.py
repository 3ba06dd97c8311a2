"""The orders that every rule set shares. Importing this registers them all in `Order.kinds`."""

from domain.orders import (
    aftermath,
    fighting,
    fresh_start,
    house_rules,
    market,
    roster,
    season,
    warbands,
)

__all__ = [
    "aftermath",
    "fighting",
    "fresh_start",
    "house_rules",
    "market",
    "roster",
    "season",
    "warbands",
]
