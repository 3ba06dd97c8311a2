"""Draws the pictures in docs/images from the real app. Run: python docs/screenshots.py"""

import asyncio
import os
import re
import tempfile
from pathlib import Path

from textual import events

from saves.campaigns.sample import create_sample, town_sample
from tui.actions import key_of
from tui.launch import make_app

IMAGES = Path(__file__).parent / "images"
PICTURES = {
    "roster": ("en", ""),
    "battle": ("en", "2 f enter e e * enter e * enter e *"),
    "injuries": ("en", "2 r left down down down down down space down space space enter enter"),
    "advances": ("en", "4 enter f r e n z y enter enter"),
    "town": ("en", "8"),
    "roster-ru": ("ru", ""),
}


async def picture(save: Path, language: str, keys: str) -> str:
    sample = town_sample if save.stem == "town" else create_sample
    sample(save, language, opponent="").close()
    app = make_app(save, language)
    async with app.run_test(size=(80, 24)) as pilot:
        for key in keys.split():
            await app.on_event(events.Key(key, key_of(key).character or None))
        await pilot.pause()
        svg = app.export_screenshot(title="warband", simplify=True)
    # Or librsvg, which many image viewers use, drops the spaces that begin a run of text.
    svg = svg.replace("<text ", '<text xml:space="preserve" ')
    # Without its web fonts the picture loads nothing from elsewhere.
    return re.sub(r"@font-face \{.*?\}", "", svg, flags=re.DOTALL)


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as folder:
        os.environ["WARBAND_HOME"] = folder
        for name, (language, keys) in PICTURES.items():
            svg = asyncio.run(picture(Path(folder, f"{name}.warband"), language, keys))
            (IMAGES / f"{name}.svg").write_text(svg, encoding="utf-8")


if __name__ == "__main__":
    main()
