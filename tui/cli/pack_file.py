"""A pack that the command line names."""

from pathlib import Path

from data.house.packs import load_pack
from data.house.ready_warbands import warnings
from domain.state.pack import Pack
from tui.console import Console


def read_pack(console: Console, file: Path, rules: str = "") -> Pack:
    """Warnings go to standard error, so that `--json` prints JSON alone."""
    pack = load_pack(file, rules)
    for warning in warnings(pack):
        console.complain(warning)
    return pack
