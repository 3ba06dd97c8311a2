"""Writing a site into a folder, where only the pages of an earlier one are ever replaced."""

import re
from collections.abc import Mapping
from pathlib import Path

from domain.core.say import BadInput
from saves.disk.files import draft_of
from saves.exporters.writing import cannot_write

INDEX, TOWN = "index.html", "town.html"
_MARK = b'<meta name="generator" content="Warband site">'
_PASSING = re.compile(r"((season|warband|fighter|battle)-\d+|town)\.html")


def _is_ours(file: Path) -> bool:
    if file.is_symlink() or not file.is_file():
        return False
    with file.open("rb") as stream:
        return _MARK in stream.read(400)


def write_site(folder: Path, pages: Mapping[str, str]) -> None:
    """Every page is drafted before any is replaced, so a full disk leaves the old site whole."""
    try:
        if not folder.is_dir() and (folder.exists() or folder.is_symlink()):
            raise BadInput("news.site.not_a_folder", folder=str(folder))
        if not folder.absolute().parent.is_dir():
            raise BadInput("sending.no_folder", folder=str(folder.parent))
        for file in (folder / name for name in pages):
            if (file.exists() or file.is_symlink()) and not _is_ours(file):
                raise BadInput("news.site.foreign", file=str(file))
        folder.mkdir(exist_ok=True)
        with draft_of(folder / INDEX) as draft:
            for name, text in pages.items():
                draft.with_name(name).write_bytes(text.encode(errors="replace"))
            for name in sorted(pages, key=lambda name: name == INDEX):
                draft.with_name(name).replace(folder / name)
        for file in list(folder.iterdir()):
            if file.name not in pages and _PASSING.fullmatch(file.name) and _is_ours(file):
                file.unlink()
    except OSError as error:
        raise cannot_write(folder, error) from error
