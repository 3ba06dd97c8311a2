"""No English word is left in a Russian message or export, but for what the player must type."""

import html
import re
import shlex
from pathlib import Path

import pytest

from data.packs.stock import stock_pack
from data.words.voice import WORDS, catalogue
from tui.cli import main

NAMES = "Warband Discord Foundry VTT SWADE savaged.us Office English SQLite SSH OSC tmux xterm"
NAMES += " OpenSSH Excel Linux macOS Windows WSL ssh ssh-keygen authorized_keys"
FORMATS = "JSON TOML CSV HTML UTF BBCode Markdown xlsx RTF"
KEYS = "Enter Escape Esc Tab Backspace End Home PgUp PgDn Shift Ctrl enter ctrl"
ANYWHERE = frozenset(f"{NAMES} {FORMATS} {KEYS}".split())
# The names of commands, of their values and of keys in a file, where a message has them bare.
TYPED = {
    "backups": "backups restore",
    "cli": "best simple random unskilled json csv md bbcode html chronicle bulletin site discord"
    " excel-csv text town round_robin house-rules.toml",
    "files": "true false",
    "house": "economy.treasury missions streets",
    "news": "site",
    "reading": "quote",
    "guests": "HOST pub",
    "hosting": "keys ed",
    "matching": "cp Mac Cyrillic MacRoman KOI DOS",
    "serve": "invite ed",
    "exports": "roster.xlsx md bbcode chronicle bulletin",
    "saves": "restore",
    "scene": "winner fighters dice",
    "sending": "set set-clipboard on",
    "statline": "doors",
    "terminal": "TERM",
}
NOT_PROSE = re.compile(
    r"""\{[^}]*\}"""  # An argument.
    r"""|«[^»]*»|"[^"]*\""""  # Quoted, to be typed as it is.
    r"|\bwarband\b|(?<!\w)--?[a-z][-a-z]*|[A-Z]+_[A-Z]+"
    r"|[\w.]+ ?= ?\w*|~/\S+"
)
WORD = re.compile(r"[A-Za-z][A-Za-z_.-]*[A-Za-z]")
READ_ONLY = ("show", "town", "league", "check", "backups", "battle list", "round show", "rules")
EXPORTS = ("csv", "md", "bbcode", "html", "chronicle", "bulletin")


def english(text, allowed=""):
    return set(WORD.findall(text)) - ANYWHERE - set(allowed.split())


@pytest.mark.parametrize("area", sorted(path.stem for path in WORDS.glob("ru/*.toml")))
def test_a_catalogue_has_no_english(area):
    found = {
        key: english(NOT_PROSE.sub(" ", text), TYPED.get(area, ""))
        for key, text in catalogue("ru", area).items()
    }
    assert {key: words for key, words in found.items() if words} == {}


def test_the_search_finds_a_word_but_not_dice_cells_or_flags():
    text = "Бросьте 2d6+d8 на B2 или --dry-run, {name:gen}, «warband new», нажмите Enter: town"
    assert english(NOT_PROSE.sub(" ", text)) == {"town"}


def read(text):
    """What a reader sees of it, less the commands and settings that it tells him to type."""
    text = re.sub(r"<style>.*?</style>|<[^>]*>|\[/?[a-z]+(=\w+)?\]", " ", text, flags=re.DOTALL)
    text = re.sub(r"«warband [^»]*»|\S+\.warband|(?m:^ +[a-z_.]+ )", " ", html.unescape(text))
    return english(text)


@pytest.mark.parametrize("sample", ["", "--town", "--rules doors"])
def test_a_samples_exports_and_commands_have_no_english(sample, capsys, tmp_path, monkeypatch):
    def run(line):
        status = main(["--lang", "ru", "--save", "club.warband", *shlex.split(line)])
        out, err = capsys.readouterr()
        assert status == 0, (line, err)
        return out

    monkeypatch.chdir(tmp_path)
    run(f"--seed 5 new --sample {sample}")
    shown = {line: run(line) for line in READ_ONLY}
    if sample != "--town":  # That one begins before its first battle.
        shown["battle"] = run("battle show 1")
    shown |= {kind: run(f"export --format {kind}") for kind in EXPORTS}
    run("export --format site --output site")
    shown |= {page.name: page.read_text(encoding="utf-8") for page in Path("site").glob("*.html")}
    assert {name: words for name, text in shown.items() if (words := read(text))} == {}


@pytest.mark.parametrize(
    "line",
    [
        "--season --seasons 1 --warbands 2",
        "--mission street_fight --factions FACTIONS --battles 1 --players simple,random",
    ],
)
def test_a_simulation_has_no_english(line, capsys):
    line = line.replace("FACTIONS", ",".join(list(stock_pack("town").factions)[:2]))
    assert main(["--lang", "ru", "--seed", "1", "simulate", "--jobs", "1", *line.split()]) == 0
    assert english(capsys.readouterr().out) == set()
