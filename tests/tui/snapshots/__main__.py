"""Rewrites the snapshots: `python -m tests.tui.snapshots`. Read the diff before committing it."""

import asyncio
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.snapshots import FOLDER, SIZES, taken

with TemporaryDirectory() as home:
    os.environ["WARBAND_HOME"] = home  # The developer's own settings must not show.
    files = {}
    for language in SIZES:
        files |= asyncio.run(taken(Path(home), language))
for old in FOLDER.glob("*.txt"):
    old.unlink()
for name, text in files.items():
    (FOLDER / name).write_text(text, encoding="utf-8")
print(f"Wrote {len(files)} files in {FOLDER}")
