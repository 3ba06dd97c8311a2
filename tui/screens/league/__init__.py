"""The Season tab, and the campaign's warbands."""
