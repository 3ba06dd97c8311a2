"""The warbands of a campaign against each other: seasons and standings."""
