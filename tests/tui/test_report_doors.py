from domain.orders.roster import WriteIn
from domain.orders.warbands import FoundWarband
from saves.play.session import Session
from tests.support.aftermath import campaign_of, opened, report, row_of


async def test_a_horse_is_reported_as_a_mount_and_takes_no_share(tmp_path):
    session = Session.create(tmp_path / "test.warband", "Test", "doors", seed=1)
    band = session.give(FoundWarband(0, "Riders")).campaign.warbands[0].id
    session.give(WriteIn(band, "Anna", {}))
    session.give(WriteIn(band, "Dobbin", {"class": "horse", "hit_dice": "2"}))
    async with opened(session, "2 r down 6 0 0") as player:
        assert row_of(player, "Anna").endswith("+1300")
        await player.press("enter enter")
        assert [one.xp for one in campaign_of(player).fighters] == [600 + 500 + 200, 0]


async def test_the_summary_tells_who_died_and_who_came_round(tmp_path):
    session = Session.create(tmp_path / "test.warband", "Test", "doors", seed=1)
    band = session.give(FoundWarband(0, "Delvers")).campaign.warbands[0].id
    for name in ("Anna", "Boris", "Clara"):
        session.give(WriteIn(band, name, {}))
    report(session, "won", "active", "dead", "unconscious")
    async with opened(session, "3") as player:
        assert "Dead: 1" in player.text
        assert "has come round" in row_of(player, "Clara")
        assert row_of(player, "Next battle").endswith("2 of 2")
        await player.press("i")
        assert "Boris goes to the graveyard" in player.text
        assert "unless his side has lost" in player.text
