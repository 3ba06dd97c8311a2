"""What the player keeps: the campaign file, its backups, imports and exports."""

import domain.old_names  # noqa: F401
