import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from saves.campaigns import library
from tui.cli import main
from tui.cli.root import COMMANDS

DUEL = """
fighters = [{ name = "Анна", at = "B2" }, { name = "[/]", side = 2, at = "C2" }]
orders = ["Анна: attack [/]", %s]
dice = [2]
"""
ATTACK = "odds attack --skill d8 --wild --parry 5 --toughness 6 --damage"


@pytest.fixture
def warband(capsys, tmp_path, monkeypatch):
    """Runs a command line in an empty folder, checks its status, and returns what it printed."""
    monkeypatch.chdir(tmp_path)

    def run(line, status=0):
        assert main(line.split()) == status
        printed = capsys.readouterr()
        if status == 2:
            assert (printed.out, printed.err.count("\n")) == ("", 1)
            return printed.err
        return json.loads(printed.out) if "--json" in line else printed.out + printed.err

    return run


def in_a_process(*arguments, stdout=subprocess.PIPE, **environment):
    return subprocess.run(
        [sys.executable, "-m", "tui", *arguments],
        cwd=Path(__file__).parents[2],
        env=os.environ | environment,
        stdin=subprocess.DEVNULL,
        stdout=stdout,
        stderr=subprocess.PIPE,
        check=False,
    )


def test_a_new_campaign_is_the_one_shown_and_checked(warband):
    assert "warband new" in warband("show", 2)
    assert warband("new --sample --json")["save"] == str(library.last_opened())
    shown = warband("show --json")
    assert shown["battles_played"] > 0
    first, second = shown["warbands"]
    assert {"name", "tier", "xp", "rank", "points", "parry"} <= set(first["fighters"][0])
    assert second["fighters"][0]["name"] in warband("--lang ru show")
    assert warband("check --json") == {"ok": True, "faults": []}


def test_new_never_overwrites(warband, monkeypatch):
    Path("mine").write_text("notes")
    monkeypatch.setenv("WARBAND_SAVE", "mine")
    assert "already exists" in warband("new", 2)
    assert Path("mine").read_text() == "notes"


@pytest.mark.parametrize("command", ["", "show", "check"])
def test_a_file_that_is_no_save_is_one_message(warband, command):
    Path("mine").write_text("notes" * 100)
    assert "mine is not a Warband save" in warband(f"--save mine {command}", 2)


def test_check_fails_on_a_tampered_save(warband):
    warband("--save a.warband new")
    with closing(sqlite3.connect("a.warband")) as db, db:
        db.execute("UPDATE warband SET treasury = treasury + 1")
    assert "fault" in warband("--save a.warband check", 1)


def test_odds(warband):
    odds = warband("odds trait d6 --json")
    assert odds == pytest.approx({"success": 1 / 2, "raise": 5 / 36, "critical_failure": 1 / 6})
    assert warband("odds trait unskilled --mod=+2 --json")["success"] == pytest.approx(1 / 4)
    assert "50.00%" in warband("odds trait d6")
    assert sum(warband(f"{ATTACK} d8+d6 --json").values()) == pytest.approx(1)
    assert "Промах" in warband(f"--lang ru {ATTACK} d8+d6")
    injury = "odds injury --status out --tier extra --lost"
    odds = warband(f"{injury} --json")
    assert (odds["modifier"], odds["outcomes"]["dead"]) == (-5, pytest.approx(10 / 36))
    assert "27.78%" in warband(injury)


def test_play_prints_the_log_and_a_refusal_still_prints_the_result(warband):
    Path("duel.toml").write_text(DUEL % "", encoding="utf-8")
    assert "> Анна: attack [/]\n  " in warband("play duel.toml")
    Path("duel.toml").write_text(DUEL % '"Анна: move Z20"', encoding="utf-8")
    assert warband("play duel.toml --json", 1)["refused"] == 2
    assert "duel.toml: orders #2 (Анна: move Z20): Refused." in warband("play duel.toml", 1)
    assert " See rule T" in warband("play duel.toml", 1)
    Path("duel.toml").write_text(DUEL % '"Анна: \\u001b[2J"', encoding="utf-8")
    message = warband("play duel.toml --json", 2)
    assert message.startswith("duel.toml: orders #2")
    assert "\x1b" not in message


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("shwo", 'no command "shwo"'),
        ("show --jsno", 'mean "--json"'),
        ("show --lang en", "--lang goes before the command"),
        ("show extra", "does not take these arguments"),
        ("--lang de show", "Choose from: en, ru"),
        ("--seed", "--seed lacks its value"),
        ("--seed 1e9 new", "--seed takes a whole number"),
        ("--lang ru --what", "Параметра --what нет"),
        ("new --rules chess", '--rules cannot be "chess"'),
        ("odds", "trait, attack, injury"),
        ("odds trait", "DIE is missing"),
        ("odds trait d7", "DIE: "),
        ("odds trait d6 --mod=9999", "from -50 to 50"),
        (f"{ATTACK} lots", "--damage: "),
        ("odds injury --tier wild", "--status is missing"),
        ("play nowhere.toml", "nowhere.toml: There is no such file"),
    ],
)
def test_a_mistake_is_one_line(warband, line, told):
    assert told in warband(line, 2)


@pytest.mark.parametrize("command", ["", *COMMANDS, "odds trait", "odds attack", "odds injury"])
def test_help_is_in_both_languages(warband, command):
    assert warband(f"{command} --help").startswith(f"Usage: warband {command}")
    assert warband(f"--lang ru {command} -h").startswith("Запуск: warband")


def test_the_language_is_the_option_s_then_the_app_s_then_the_locale_s(warband, monkeypatch):
    monkeypatch.setenv("LC_ALL", "ru_RU.UTF-8")
    assert "Запуск" in warband("--help")
    library.set_language("en")
    assert "Usage" in warband("--help")
    assert "Запуск" in warband("--lang=ru --help")


def test_version(warband):
    assert warband("--version").startswith("warband 0.")


def test_the_app_without_a_terminal_says_how_to_get_one():
    done = in_a_process()
    assert (done.returncode, b"ssh -t" in done.stderr) == (2, True)


def test_a_closed_pipe_is_no_error():
    reading, writing = os.pipe()
    os.close(reading)
    done = in_a_process("--lang", "en", "--help", stdout=writing)
    os.close(writing)
    assert (done.returncode, done.stderr) == (0, b"")


def test_an_ascii_terminal_gets_sound_json_and_no_crash(tmp_path):
    scene = tmp_path / "duel.toml"
    scene.write_text(DUEL % '"Анна: move Z20"', encoding="utf-8")
    done = in_a_process("--lang", "ru", "play", str(scene), "--json", PYTHONIOENCODING="ascii")
    assert "Анна" in json.loads(done.stdout)["fighters"]
    assert (done.returncode, done.stderr.count(b"\n")) == (1, 1)
