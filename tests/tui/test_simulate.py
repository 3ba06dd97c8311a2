import json
import multiprocessing
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from data.packs.stock import stock_pack
from tui.cli import main

TOWN, DOORS = stock_pack("town"), stock_pack("doors")
MISSION, FACTION = next(iter(TOWN.missions)), next(iter(TOWN.factions))


def simulate(pack=TOWN, **options):
    usual = {
        "mission": next(iter(pack.missions)),
        "factions": ",".join(list(pack.factions)[:2]),
        "battles": 5,
        "players": "simple,simple",
        "jobs": 1,
    }
    return ["simulate", *(f"--{key}={value}" for key, value in (usual | options).items())]


def test_a_seed_gives_one_result_whatever_the_number_of_jobs(capsys, tmp_path):
    def result(*before, **options):
        assert main([*before, *simulate(**options), "--json"]) == 0
        printed = capsys.readouterr()
        assert printed.err == ""
        return json.loads(printed.out)

    alone = result()
    assert result(jobs=3) == alone
    assert result("--seed", "9")["fighters"] != alone["fighters"]
    assert sum(alone["wins"]) + alone["draws"] == alone["battles"] == 5
    assert list(tmp_path.rglob("*.warband")) == multiprocessing.active_children() == []


def test_the_mission_names_the_rule_set_and_the_report_fits_the_terminal(capsys):
    assert main(["--lang", "ru", *simulate(DOORS, battles=2)]) == 0
    printed = capsys.readouterr().out
    assert "Риск гибели" in printed
    assert next(iter(DOORS.factions.values())).warband[0].name.ru in printed
    assert max(map(len, printed.splitlines()[1:])) < 80


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"mission": MISSION + "x"}, f'Did you mean "{MISSION}"?'),
        ({"factions": f"{FACTION},{FACTION}x"}, f'Did you mean "{FACTION}"?'),
        ({"factions": FACTION}, "--factions takes two ids"),
        ({"players": "best,randon"}, 'Did you mean "random"?'),
        ({"rules": "doors"}, "There is no mission"),
        ({"battles": 0}, "--battles takes a whole number"),
        ({"battles": "many"}, "--battles takes a whole number"),
        ({"jobs": -1}, "--jobs takes a whole number"),
    ],
)
def test_unusable_input_gets_one_message(capsys, options, said):
    assert main(simulate(**options)) == 2
    printed = capsys.readouterr()
    assert (printed.out, printed.err.count("\n")) == ("", 1)
    assert said in printed.err


def test_seasons_print_the_documented_figures(capsys, tmp_path):
    short = tmp_path / "short.toml"
    short.write_text('rules = "town"\n[economy]\nseason_battles = 1\n')
    command = ["simulate", "--season", "--warbands=2", "--seasons=1", f"--pack={short}"]
    assert main([*command, "--json"]) == 0
    found = json.loads(capsys.readouterr().out)
    assert (found["seasons"], sum(found["titles"].values())) == (1, 1)
    assert (list(found["titles"]), list(found["errands"])) == ([*TOWN.factions], [*TOWN.errands])
    assert main(["--lang", "ru", *command]) == 0
    assert f"(медиана): {round(found['idle_coins'])}\n" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("options", "status", "said"),
    [
        (["--season", "--battles=3"], 2, "--battles cannot be used with --season"),
        ([*simulate()[1:], "--seasons=3"], 2, "--seasons needs --season"),
        (["--battles=3"], 2, "--mission"),
        (["--season", "--players=simpel"], 2, 'Did you mean "simple"?'),
        (["--season", "--rules=doors"], 1, "town"),
    ],
)
def test_seasons_and_battles_take_their_own_options(capsys, options, status, said):
    assert main(["simulate", *options]) == status
    assert said in capsys.readouterr().err


def heed_signals():
    """A test run in the background, or under nohup, would hand these down as ignored."""
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)


@pytest.mark.skipif(os.name != "posix", reason="needs signals and a pseudo-terminal")
@pytest.mark.parametrize(("name", "status"), [("SIGINT", 130), ("SIGHUP", -1), ("SIGKILL", -9)])
def test_no_worker_outlives_the_command(name, status):
    screen, terminal = os.openpty()
    with subprocess.Popen(
        [sys.executable, "-m", "tui", *simulate(battles=100000, jobs=2), "--json"],
        cwd=Path(__file__).parents[2],
        stdout=subprocess.PIPE,
        stderr=terminal,
        start_new_session=True,
        preexec_fn=heed_signals,
    ) as process:
        try:
            shown = b""
            while b"#" not in shown:
                assert process.poll() is None
                shown += os.read(screen, 1000)
            send = os.killpg if name == "SIGINT" else os.kill
            send(process.pid, signal.Signals[name])
            # The workers hold this pipe too, so it ends only when the last of them has gone.
            printed, _ = process.communicate(timeout=60)
        finally:
            process.kill()
    os.write(terminal, b"\0")
    while b"\0" not in shown:
        shown += os.read(screen, 1000)
    os.close(terminal)
    os.close(screen)
    assert process.returncode == status
    assert b"Traceback" not in shown
    assert b"Warning" not in shown
    if name == "SIGINT":
        assert 0 < json.loads(printed)["battles"] < 100000


@pytest.mark.parametrize("safe_path", ["", "1"])
def test_workers_import_nothing_from_the_current_folder(capsys, tmp_path, monkeypatch, safe_path):
    for name in ("signal", "random", "threading", "multiprocessing"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit(3)")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONSAFEPATH", safe_path)
    assert main(simulate(battles=1)) == 0
    assert os.environ["PYTHONSAFEPATH"] == safe_path


@pytest.mark.parametrize("seconds", [0, 1], ids=["as it starts", "later"])
def test_a_worker_that_dies_is_reported(capsys, tmp_path, monkeypatch, seconds):
    death = f"threading.Timer({seconds}, os._exit, [3]).start()" if seconds else "os._exit(3)"
    (tmp_path / "sitecustomize.py").write_text(
        f"import os, sys, threading\nif '--multiprocessing-fork' in sys.orig_argv: {death}"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert main(simulate(battles=100000, jobs=2)) == 1
    assert "one of its processes failed" in capsys.readouterr().err
    assert multiprocessing.active_children() == []
