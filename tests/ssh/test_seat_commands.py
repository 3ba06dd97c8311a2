"""A seat under OpenSSH, by the line that `seats line` prints, giving commands."""

import json
import subprocess
from pathlib import Path

from domain.orders.warbands import RenameWarband
from saves.play.session import Session
from tests.support.sshd import WARBAND

MANUAL = Path(__file__).parents[2] / "docs" / "ssh.md"


def printed_line(save, warband, key):
    command = [WARBAND, "--save", save, "seats", "line", warband, "-"]
    return subprocess.run(command, input=key, capture_output=True, text=True, check=True).stdout


def rename(save, name):
    with Session.open(save) as session:
        session.give(RenameWarband(band := session.campaign.warbands[0].id, name))
    return band


def test_the_line_survives_quotes_and_a_rename(server, save):
    save = save.rename(save.with_name("""the "club's" $HOME \\".warband"""))
    rename(save, """Osip's "Own\"""")
    server.authorize(printed_line(save, "osip", server.new_key("anna")))
    rename(save, "The Moths")

    done = server.run("anna", "retire moths --json")
    assert json.loads(done.stdout) == {"name": "The Moths", "retired": True}
    done = server.run("anna", "warband --lang ru orders -", typed="чепуха")
    assert done.returncode == 2
    assert "чепуха" in done.stderr
    done = server.run("anna", f"warband --save {save.parent}/other.warband show")
    assert (done.returncode, done.stdout) == (2, "")
    assert str(save.parent) not in done.stderr


def test_the_manual_shows_the_line_as_it_is_printed(save):
    (line,) = (row for row in MANUAL.read_text("utf-8").splitlines() if row.startswith("restrict"))
    for example, ours in {
        "/home/club/.venv/bin/warband": WARBAND,
        "/home/club/club.warband": save,
        "--as-id 1": f"--as-id {rename(save, 'The Moths')}",
        "AAAA...": "AAAAC3Nz",
    }.items():
        line = line.replace(example, str(ours))
    assert printed_line(save, "moths", "ssh-ed25519 AAAAC3Nz anna\n") == f"{line}\n"
