"""Rats and Doors. Section numbers (D1 to D10) are those of the rule book in `data`."""
