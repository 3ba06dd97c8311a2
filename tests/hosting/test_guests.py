from concurrent.futures import ThreadPoolExecutor

import pytest

from domain.core.say import BadInput
from saves.hosting.guests import WEEK, Guest, GuestList
from saves.play.session import Session


@pytest.fixture(autouse=True)
def save(tmp_path):
    Session.create(tmp_path / "club.warband", "Club").close()


def test_a_code_seats_one_key_once_and_is_kept_only_as_a_hash(tmp_path):
    guests = GuestList(tmp_path / "club.warband")
    code = guests.invite("watcher")
    assert code not in guests.path.read_text()
    assert (guests.path.stat().st_mode | guests.path.parent.stat().st_mode) & 0o077 == 0
    with ThreadPoolExecutor(8) as pool:
        admitted = list(pool.map(lambda n: guests.admit(code, f"key {n}"), range(8)))
    [guest] = filter(None, admitted)
    assert guests.guests() == [Guest(guest.fingerprint, "watcher")]
    assert guests.revoke(guest.fingerprint) == guest
    assert guests.guest(guest.fingerprint) is None


def test_a_code_lasts_a_week(tmp_path):
    code = GuestList(tmp_path / "club.warband", lambda: 0).invite("watcher")
    assert GuestList(tmp_path / "club.warband", lambda: WEEK - 1).invitation(code)
    assert GuestList(tmp_path / "club.warband", lambda: WEEK).admit(code, "key") is None


def test_a_damaged_list_lets_nobody_in_and_is_not_written_over(tmp_path):
    guests = GuestList(tmp_path / "club.warband")
    guests.invite("referee")
    guests.path.write_text("{")
    with pytest.raises(BadInput):
        guests.invite("watcher")
    assert guests.path.read_text() == "{"
