"""The command line. Each command is a module of this package, listed in `root.COMMANDS`."""

import gc
from collections.abc import Sequence

# Start-up makes many objects and no garbage, and collecting in vain would take a fifth of its time.
_FIRST_COLLECTION_AFTER = 1_000_000


def main(arguments: Sequence[str] | None = None) -> int:
    """Runs one command line, and returns its exit status."""
    usual = gc.get_threshold()
    gc.set_threshold(_FIRST_COLLECTION_AFTER)
    try:
        from tui.cli.root import run

        return run(arguments)
    finally:
        gc.set_threshold(*usual)
