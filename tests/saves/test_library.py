import os

import pytest

from domain.orders.warbands import RenameCampaign
from saves.campaigns import library
from saves.play.session import Session


def create(name):
    with Session.create(library.new_path(name), name) as session:
        return session.path


@pytest.mark.parametrize("name", ["Пепел", "../../up", "[/]", "🎲", "я" * 200])
def test_any_name_gets_a_file_of_its_own_in_the_folder(name):
    first, second = create(name), create(name)
    assert first != second
    assert first.parent == second.parent == library.home() / "campaigns"
    assert [one.name for one in library.campaigns()] == [name, name]


def test_campaigns_are_listed_newest_first_with_their_problems():
    assert library.campaigns() == []
    old, new, broken = create("Old"), create("New"), library.new_path("Broken")
    broken.write_text("not a save")
    for time, path in enumerate((old, broken, new)):
        os.utime(path, (time, time))
    listed = library.campaigns()
    assert [one.path for one in listed] == [new, broken, old]
    assert listed[0] == (new, "New", "town", 0, None)
    assert listed[1].problem.id == "saves.not_a_save"


def test_an_open_campaign_is_listed_as_it_is_now():
    with Session.open(create("Old")) as session:
        session.give(RenameCampaign(0, "New"))
        assert [one.name for one in library.campaigns()] == ["New"]


def test_a_deleted_campaign_is_kept_among_its_backups():
    path = create("Doomed")
    library.set_last_opened(path)
    assert library.last_opened() == path
    kept = library.delete(path)
    assert (library.campaigns(), library.last_opened()) == ([], None)
    assert library.listing(kept).name == "Doomed"
    assert library.new_path("Doomed") != path


@pytest.mark.parametrize("junk", [b"\xff{", b"[]", b'{"language": 5, "last_opened": []}'])
def test_broken_settings_count_as_none(junk):
    library.set_language("ru")
    assert library.language() == "ru"
    (library.home() / "state.json").write_bytes(junk)
    assert (library.language(), library.last_opened()) == (None, None)
