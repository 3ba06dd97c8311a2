from domain.orders.roster import WriteIn
from domain.orders.warbands import FoundWarband
from saves.play.session import Session
from tests.support.aftermath import campaign_of, opened


async def test_a_horse_is_reported_as_a_mount_and_takes_no_share(tmp_path):
    session = Session.create(tmp_path / "test.warband", "Test", "doors", seed=1)
    band = session.give(FoundWarband(0, "Riders")).campaign.warbands[0].id
    session.give(WriteIn(band, "Anna", {}))
    session.give(WriteIn(band, "Dobbin", {"class": "horse", "hit_dice": "2"}))
    async with opened(session, "2 r down 6 0 0 enter enter") as player:
        assert [one.xp for one in campaign_of(player).fighters] == [600, 0]
