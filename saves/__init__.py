"""What the player keeps: the campaign file, its backups, imports and exports."""
