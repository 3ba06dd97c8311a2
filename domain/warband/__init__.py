"""A warband between battles: what it is worth, and what it owes."""
