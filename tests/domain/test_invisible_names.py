import pytest

from data.house.packs import house_pack
from domain.core.say import BadInput
from domain.orders.roster import Rename, WriteIn
from domain.orders.warbands import FoundWarband, RenameCampaign, RenameWarband
from domain.state.fighter import clean_name
from saves.campaigns.sample import create_sample
from tests.support.orders import Game
from tui.cli import main

INVISIBLE = [
    *"\u200b\u200d\u2060\ufeff\xad\u180e\u3164\uffa0\u115f\u2800\ufe0f\u0301\u034f\u17b4",
    *("\U000e0041", "\U000e0100", "\u200b \u3164\u0301"),
]


@pytest.mark.parametrize("name", INVISIBLE, ids=ascii)
def test_it_is_refused_wherever_a_name_is_given(name):
    game = Game()
    for order in (
        Rename(game.ours, game["Anna"].id, name),
        WriteIn(game.ours, name, {}, ()),
        FoundWarband(0, name),
        RenameWarband(game.ours, name),
        RenameCampaign(0, name),
    ):
        assert game.refuses(order) == "camp.invisible_name"
    with pytest.raises(BadInput, match="no_name"):
        house_pack({"rules": "town", "gear": {"axe": {"name": {"ru": name}}}})


@pytest.mark.parametrize("name", ["?", "e\u0301", "👩\u200d🚀", "한", "\u2801", "\U0001fae8"])
def test_one_visible_character_is_enough(name):
    assert clean_name(name) == name


def test_a_save_that_holds_one_still_opens_and_is_archived(tmp_path, monkeypatch):
    old, archive, new = (str(tmp_path / name) for name in ("a.warband", "a.json", "b.warband"))
    with monkeypatch.context() as as_released:
        as_released.setattr("domain.state.fighter.is_visible", bool)
        with create_sample(tmp_path / "a.warband", "en", "town") as session:
            band = session.campaign.warbands[0]
            session.give(Rename(band.id, band.leader, "\u200b"))
            session.give(RenameWarband(band.id, "\u3164"))
    assert main(["--save", old, "export", "--output", archive]) == 0
    assert main(["--save", new, "import", archive]) == 0
    assert main(["--save", old, "check"]) == main(["--save", new, "check"]) == 0
