import json
import shutil

import pytest

from domain.core.say import BadInput, Refusal
from domain.orders.warbands import Disband, FoundWarband, RenameWarband
from saves.archives.writing import write_archive
from saves.hosting import address
from saves.hosting.guests import WEEK, Guest, GuestList, folder_of
from saves.hosting.marks import marks_of
from saves.play.session import Session


def give(save, order):
    with Session.open(save) as session:
        session.give(order)
        return max((band.id for band in session.campaign.warbands), default=0)


def create(save):
    Session.create(save, "Club", seed=1).close()
    return give(save, FoundWarband(0, "Lantern"))


@pytest.fixture
def save(tmp_path):
    create(path := tmp_path / "club.warband")
    return path


def seat(save, key, role, warband=0):
    guests = GuestList(save)
    return guests.admit(guests.invite(role, warband), key)


def test_a_code_works_once_and_for_a_week(save):
    now = [0.0]
    guests = GuestList(save, lambda: now[0])
    used, late = guests.invite("watcher"), guests.invite("watcher")
    assert guests.admit(used.upper(), "a") == Guest("a", "watcher")
    assert guests.admit(used, "b") is None
    now[0] = WEEK
    assert guests.admit(late, "b") is None


def test_secrets_stay_out_of_the_save_and_codes_out_of_the_folder(save):
    seat(save, "SHA256:anna", "referee")
    code = GuestList(save).invite("watcher")
    assert b"SHA256:anna" not in save.read_bytes()
    assert marks_of(save, ()).campaign not in write_archive(save)
    assert code not in GuestList(save).path.read_text()
    assert not (folder_of(save).stat().st_mode | GuestList(save).path.stat().st_mode) & 0o077


def test_a_seat_follows_a_rename_and_waits_out_a_disbanding(save):
    band, guests = give(save, FoundWarband(0, "Moths")), GuestList(save)
    anna, code = seat(save, "a", "player", band), guests.invite("player", band)
    give(save, RenameWarband(band, "Owls"))
    assert guests.guest("a") == anna
    give(save, Disband(band))
    assert (guests.guest("a"), guests.admit(code, "b"), guests.guests()) == (None, None, [anna])
    with pytest.raises(Refusal):
        guests.invite("player", band)
    with Session.open(save) as session:
        session.undo()
    assert guests.guest("a") == anna


def test_a_twin_campaign_in_the_saves_place_knows_no_key(save):
    guests = GuestList(save)
    seat(save, "a", "referee")
    code = guests.invite("referee")
    save.unlink()
    create(save)
    assert (guests.guest("a"), guests.invitation(code)) == (None, None)
    assert guests.admit(code, "b") is None
    new = seat(save, "c", "watcher")
    assert guests.guests() == [new]


def test_after_a_backup_a_key_does_not_get_the_next_warband_of_that_id(save, tmp_path):
    watcher = seat(save, "w", "watcher")
    shutil.copy(save, tmp_path / "backup")
    seat(save, "a", "player", band := give(save, FoundWarband(0, "Moths")))
    (tmp_path / "backup").replace(save)
    assert give(save, FoundWarband(0, "Owls")) == band
    assert GuestList(save).guests() == [watcher]
    owl = seat(save, "b", "player", band)
    assert GuestList(save).guests() == [watcher, owl]


@pytest.mark.parametrize(
    "change", [{"role": "player"}, {"role": "king"}, {"warband": "1"}, {"x": 1}]
)
def test_a_damaged_list_lets_nobody_in(save, change):
    seat(save, "a", "watcher")
    guests = GuestList(save)
    book = json.loads(guests.path.read_text())
    book["guests"][0] |= change
    guests.path.write_text(json.dumps(book))
    with pytest.raises(BadInput, match=r"guests\.damaged"):
        guests.guest("a")


def test_the_line_to_send_is_for_the_address_last_served(save, monkeypatch):
    monkeypatch.setattr("socket.gethostname", lambda: "club")
    assert address.line_to_send(save, "abc") == "ssh -p 2222 abc@127.0.0.1"
    address.note(save, "0.0.0.0", 2300)
    assert address.line_to_send(save, "abc") == "ssh -p 2300 abc@club"
