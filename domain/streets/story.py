"""C8: what play makes of a fighter."""

from domain.streets.perks import ERRANDS

# What earns a nickname. An errand's id stands for a raise on it.
DEEDS = (
    *("kills", "battles"),  # In his life.
    *("slaughter", "objectives"),  # Kills, and objective XP, in one battle.
    *("survived", "maimed", "avenged", "escaped", "ransomed", "cured"),
    *ERRANDS,
)
