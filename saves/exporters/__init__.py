"""What leaves a campaign: archives, rosters, cards and reports."""
