"""What a district's boon or a room can do. Each has its line under `[perk]` in `streets.toml`."""

ERRANDS = ("search", "seek", "tend", "scout", "drill", "lean", "recruit", "rescue")
PERKS = (
    *ERRANDS,  # A bonus to that errand's roll.
    "searches",  # So many more Extras may search.
    "surgeon",  # A bonus to his roll.
    "surgeon_fee",  # Percent off.
    "coins",  # Each round.
    "wages",  # Off the upkeep.
    "heals",  # Each round, the longest absence is so much shorter.
    "xp",  # Each round, for the greenest.
    "bennies",  # In every battle.
    "guard",  # Off the roll of anyone who would rescue its captives.
)
