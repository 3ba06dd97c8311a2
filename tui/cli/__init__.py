"""The command line. Each command is a module of this package, listed in `root.COMMANDS`."""

from tui.cli.root import main

__all__ = ["main"]
