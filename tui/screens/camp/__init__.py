"""The Roster and Market tabs, and the pages of one fighter."""
