import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from saves.campaigns.check import check
from saves.campaigns.sample import create_sample
from saves.exporters.formats import FORMATS, export
from tests.support.journeys import started
from tests.support.saves import files_beside
from tui.cli import main
from tui.screens.transfer.sending import MOST_COPIED, send


@pytest.fixture
def save(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    path = tmp_path / "saves" / "league.db"
    create_sample(path, "ru").close()
    return path


def exported(save, *arguments):
    return main(["--save", str(save), "export", *map(str, arguments)])


@pytest.mark.parametrize("kind", FORMATS)
def test_every_format_comes_from_a_read_only_save(save, tmp_path, capsys, kind):
    save.chmod(0o444)
    before = files_beside(save)
    assert exported(save, "--format", kind) == 0
    printed = capsys.readouterr().out
    assert exported(save, "--format", kind, "--output", "out") == 0
    assert (tmp_path / "out").read_bytes() == printed.encode() != b""
    assert files_beside(save) == before


def test_the_output_is_utf8_whatever_the_locale(save):
    run = subprocess.run(
        [sys.executable, "-m", "tui", "--save", save, "export"],
        env=os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii"},
        capture_output=True,
        check=True,
    )
    assert not json.loads(run.stdout)["campaign"]["name"].isascii()


@pytest.mark.parametrize(
    "arguments",
    [
        "--output saves/league.db",
        "--output saves/league.db-wal",
        "--output other.warband",
        "--output saves",
        "--output nowhere/out",
        "--warband nobody",
        "--markup md",
        "--format pdf",
        "--format xlsx --json",
        "--format xlsx --output saves/league.db",
    ],
)
def test_a_mistake_gets_one_line_and_changes_nothing(save, capsys, arguments):
    before = files_beside(save)
    assert exported(save, *arguments.split()) == 2
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n"), files_beside(save)) == ("", 1, before)


def test_an_export_past_the_usual_size_limit_restores(save, tmp_path):
    assert exported(save, "--output", "big.json") == 0
    with (tmp_path / "big.json").open("a") as stream:
        stream.write(" " * 11 * 2**20)
    assert main(["--save", "new.warband", "import", "big.json"]) == 0
    assert check(tmp_path / "new.warband") == []


@pytest.mark.parametrize("language", ["en", "ru"])
async def test_a_roster_is_copied_and_written_by_keys(save, tmp_path, language):
    async with started(language, save) as player:
        await player.press("X right down right enter c")
        copied, band = player.player.app.clipboard, player.campaign.warbands[0]
        assert f"## {band.name}" in copied
        await player.press("w enter")
        (file,) = tmp_path.glob("*.md")
        assert file.read_text(encoding="utf-8") == copied
        file.write_text("mine")
        await player.press("w enter enter")
        assert file.read_text() == "mine"
        await player.press("enter right enter")
        assert file.read_text(encoding="utf-8") == copied
        await player.press("escape escape")
        assert len(player.player.app.pages) == 1


async def test_a_text_too_long_for_the_clipboard_is_not_copied(save):
    async with started("en", save) as player:
        send(player.desk, "word\n" * MOST_COPIED, "long.txt")
        await player.press("c")
        assert (player.player.app.clipboard, "too much" in player.text) == ("", True)


async def test_discord_is_copied_message_by_message_and_a_site_is_written(save, tmp_path):
    async with started("en", save) as player:
        await player.press("X right down down right enter c")
        messages = export(player.desk.session, "md", "en", 0, "discord").messages
        assert player.player.app.clipboard == messages[0]
        await player.press("c")
        assert player.player.app.clipboard == messages[1]
        await player.press("escape up up right right right right right right enter enter")
        assert len(list(tmp_path.glob("site-*/index.html"))) == 1


def test_a_workbook_goes_to_a_pipe_or_a_file_and_never_to_a_screen(save, capsysbinary, monkeypatch):
    assert exported(save, "--format", "xlsx") == 0
    Path("piped").write_bytes(capsysbinary.readouterr().out)
    assert exported(save, "--format", "xlsx", "--output", "written") == 0
    assert [main(["import", "--dry-run", name]) for name in ("piped", "written")] == [0, 0]
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert exported(save, "--format", "xlsx") == 2
    assert b"--output" in capsysbinary.readouterr().err


async def test_a_workbook_is_written_by_keys(save, tmp_path):
    async with started("ru", save) as player:
        await player.press("X right right enter enter")
        (file,) = tmp_path.glob("*.xlsx")
        assert file.read_bytes().startswith(b"PK")
