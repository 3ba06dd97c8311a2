"""The orders that every rule set shares. Importing this registers them all in `Order.kinds`."""

from domain.orders import aftermath, fighting, house_rules, fresh_start, market, roster, season, warbands

__all__ = ["aftermath", "fighting", "house_rules", "fresh_start", "market", "roster", "season", "warbands"]
