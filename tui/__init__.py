"""What the player touches: the app and the command line."""

import domain.old_names  # noqa: F401
