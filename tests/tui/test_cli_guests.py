"""The command line as a guest of `warband serve`, or a seat under OpenSSH, has it."""

import io
import json
import shlex
import shutil
import sys

import click
import pytest

from domain.orders.warbands import Disband
from saves.archives.writing import write_archive
from saves.campaigns.sample import create_sample
from saves.hosting.guests import ROLES, GuestList
from saves.play.session import Session
from tui import settings
from tui.cli import allowed, guest, main, root
from tui.cli.usage import FILE, Command

SEED = 918273645546372819
# With `allowed.LEAVES`, this classes every command and parameter.
HOSTS_COMMANDS = {"new", "check", "backups", "restore", "pack", "play", "simulate", "serve"}
HOSTS_COMMANDS |= {"seats line"}
HOSTS_PARAMS = {"orders output", "report output"}
HOSTS_PARAMS |= {"save", "seat", "seat_id", "seed"}


def tree(command=root.warband, path=""):
    yield path, command
    if isinstance(command, click.Group) and path not in HOSTS_COMMANDS:
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from tree(command.get_command(context, name), f"{path} {name}".strip())


def test_every_command_and_parameter_is_classed():
    (_, top), *found = tree()
    assert {one.name for one in top.params} - HOSTS_PARAMS == {
        one.name for one in guest.warband.params
    }
    assert {path for path, _ in found} - HOSTS_COMMANDS == set(allowed.LEAVES)
    for path, command in (one for one in found if one[0] in allowed.LEAVES):
        assert isinstance(command, Command), "only ours asks the list"
        leave = allowed.LEAVES[path]
        own = [one for one in command.params if f"{path} {one.name}" not in HOSTS_PARAMS]
        listed = f"{leave.params} {leave.streams} {leave.referees}".split()
        assert {one.name for one in own} - {"as_json"} == set(listed), path
        assert {one.name for one in own if one.type is FILE} == set(leave.streams.split()), path
        assert not any(one.envvar for one in own)


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    with create_sample(tmp_path_factory.mktemp("sample") / "s.warband", "en", seed=SEED) as session:
        return session.path


class Club:
    """Each role has a key of that name. `openssh` is a forced command, and `host` the host."""

    def __init__(self, save, capsys, monkeypatch):
        self.save, self._capsys, self._patch = save, capsys, monkeypatch
        self.bands = self.campaign.warbands
        guests = GuestList(save)
        self.keys = {
            role: guests.admit(
                guests.invite(role, self.bands[0].id * (role == "player")), f"SHA256:{role}"
            )
            for role in ROLES
        }

    @property
    def campaign(self):
        with Session.open(self.save, read_only=True) as session:
            return session.campaign

    def __call__(self, who, line, status=0, text=""):
        self._patch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
        self._patch.setenv("SSH_ORIGINAL_COMMAND", line)
        if who == "host":
            found = main(["--save", str(self.save), *shlex.split(line)])
        elif who == "openssh":
            found = main(["--save", str(self.save), "--as-id", str(self.bands[0].id)])
        else:
            found = guest.run_as(self.save, self.keys[who], line)
        out, err = self._capsys.readouterr()
        assert found == status, (line, err)
        assert not (status and out)
        if who != "host":
            assert str(self.save.parent) not in out + err
            assert str(SEED) not in out + err
        return json.loads(out) if "--json" in line and not status else out + err


@pytest.fixture
def club(sample, tmp_path, capsys, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    return Club(shutil.copy(sample, tmp_path / "club.warband"), capsys, monkeypatch)


def test_a_watcher_looks_at_everything_and_changes_nothing(club):
    before, name = club.save.read_bytes(), club.campaign.fighters[0].name
    looks = ["show", "warband town", "battle list", "battle show 1", "round show", "league", "keys"]
    looks += ["keys --json", "odds trait d8", f"advise '{name}'", "--version", "rules soak"]
    looks += ["export --format csv", "export --format bulletin --output -", "export --warband lant"]
    for line in looks:
        assert club("watcher", line)
    for line in ["orders -", "undo", "found X", "battle void 1", "league town=yes", "invite --new"]:
        assert "watch" in club("watcher", line, 1)
    assert club.save.read_bytes() == before


@pytest.mark.parametrize("who", ["referee", "openssh"])
def test_nothing_reaches_the_host(club, who, tmp_path, monkeypatch):
    (tmp_path / "secret").write_text("hush")
    monkeypatch.setenv("_WARBAND_COMPLETE", "bash_source")
    before = sorted(tmp_path.rglob("*")), club.save.read_bytes()
    refused = [*HOSTS_COMMANDS & {*root.COMMANDS}, "seats line lant secret", "-- new"]
    refused += ["export", "export --json", "export --format site", "report --output -"]
    refused += ["export --format md --output x", "export --format site --output=x"]
    refused += ["import secret", "orders secret", "orders - --output x", "battle report secret"]
    refused += ["battle amend 1 secret", "battle confirm 1 --fates secret"]
    for line in refused:
        assert "hush" not in club(who, line, 1)
    unusable = ["--save x show", "--as lant show", "--as-id 1", "--seed 1 show", "show --save=x"]
    unusable += ["show; touch x", "$(touch x)", "show > x", "rules 'open", "rules " + "x" * 5000]
    unusable += ["odds attack --skill d8 --parry 4 --toughness 4 --damage d6-999-999"]
    for line in [*unusable, str(tmp_path / "sftp-server")]:
        club(who, line, 2)
    assert "only the host" in club(who, "import -", 1, write_archive(club.save))
    club(who, "import -", 2, "x" * 2**21)
    assert (sorted(tmp_path.rglob("*")), club.save.read_bytes()) == before


def test_help_lists_only_what_may_be_given(club):
    top = club("player", "--help")
    assert "orders" in top
    assert not any(word in top for word in ("--save", "simulate", "invite"))
    assert "--output" not in club("player", "report --help")
    assert "void" not in club("watcher", "battle --help")
    assert "--output" in club("host", "report --help")


@pytest.mark.parametrize("who", ["player", "openssh"])
def test_a_player_acts_for_his_own_warband(club, who):
    own, other = (band.name for band in club.bands)
    roster = club(who, f"export --format csv --warband '{own}'")
    assert "correction" in club(who, "import -", 1, roster)
    club("referee", "league seats.corrections=yes")
    size = len(club.campaign.roster(club.bands[0].id))
    for name in (other, "A new one"):
        club(who, f"import - --warband '{name}'", 1, roster)
    club(who, "import -", text=roster)
    assert len(club.campaign.roster(club.bands[0].id)) == 2 * size
    assert club(who, "undo --json")["by"] == own
    for line in (f"retire '{other}'", "found X", "round new", "seats", "league town=yes"):
        club(who, line, 1)


def test_a_newcomer_founds_once_and_is_then_its_player(club):
    assert "Found your own" in club("newcomer", "orders -", 1)
    club("newcomer", "found Moths --computer best", 1)
    assert club("newcomer", """found "Osip's Own" --json""") == {"name": "Osip's Own"}
    club("newcomer", "found Owls", 1)
    club("newcomer", "undo", 1)
    seat = {"fingerprint": "SHA256:newcomer", "role": "player", "warband": "Osip's Own"}
    assert seat in club("host", "seats --json")["seats"]
    assert club("newcomer", "retire osip --json")["retired"]


def test_each_guest_has_his_own_language_and_keys(club):
    settings.path().parent.mkdir(exist_ok=True)
    settings.path().write_text('[keys]\nundo = "ctrl+b"')
    with Session.open(club.save, guest=club.keys["watcher"]) as session:
        session.remember("language", "ru")
        session.remember("keys", '{"undo": ["ctrl+g"]}')
    assert club("watcher", "keys --json")["keys"]["undo"] == ["ctrl+g"]
    assert "казн" in club("watcher", "show")
    assert "treasury" in club("watcher", "--lang en show")
    assert "treasury" in club("referee", "show")
    assert "ctrl+b" not in club("referee", "keys")


@pytest.mark.parametrize("who", ["host", "referee"])
def test_inviting_listing_and_revoking(club, who):
    for line in (
        "invite",
        "invite lant --watch",
        "invite nobody",
        "seats revoke x",
        "seats withdraw x",
    ):
        club(who, line, 2)
    code = club(who, "invite lant --json")["code"]
    assert GuestList(club.save).invitation(code).warband == club.bands[0].id
    assert "ssh -p 2222 " in club(who, "--lang ru invite --new")
    assert "7 days left" in club(who, "seats")
    assert code not in club(who, "seats")
    (left,) = club(who, f"seats withdraw {code} --json")["invitations"]
    assert "newcomer" in club(who, f"seats withdraw {left['id']}")
    assert club.bands[0].name in club(who, "seats revoke SHA256:player")
    assert "no seat" in club("player", "show", 1)


def test_a_disbanded_warbands_player_is_nobody(club):
    with Session.open(club.save) as session:
        session.give(Disband(club.bands[0].id))
    for who in ("player", "openssh"):
        assert "Ask the referee" in club(who, "show", 1)
    assert "disbanded" in club("host", "seats")


def test_only_one_public_key_goes_into_a_line(club):
    for text in ("", "ssh-rsa AAAA a\nssh-rsa AAAA b", "-----BEGIN OPENSSH PRIVATE KEY-----"):
        assert "not one public" in club("host", "seats line lant -", 2, text)


def test_faults_and_crashes_name_no_path(club, capsys, tmp_path):
    settings.path().parent.mkdir(exist_ok=True)
    settings.path().write_text("[[")
    club("openssh", "keys", 2)
    club("referee", "--version")
    with pytest.raises(SystemExit):
        sys.excepthook(OSError, OSError(str(club.save)), None)
    assert str(tmp_path) not in capsys.readouterr().err
    club.save.write_text("rubbish")
    club("referee", "show", 2)
    club.save.unlink()
    club("referee", "show", 2)
    GuestList(club.save).path.write_text("{")
    club("referee", "show", 2)
