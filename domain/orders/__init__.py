"""The orders that every rule set shares. Importing this registers them all in `Order.kinds`."""

from domain.orders import aftermath, fighting, market, roster, warbands

__all__ = ["aftermath", "fighting", "market", "roster", "warbands"]
