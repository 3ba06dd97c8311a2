"""The town between battles: its map, and what a warband does there."""
