"""What the game is made of: rule packs, their loaders, and the words of both languages."""

import domain.old_names  # noqa: F401
