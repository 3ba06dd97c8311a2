"""Before a campaign is open: the welcome, the list of campaigns and their backups."""
