"""A save as a file: connections, locks, backups and their errors."""
