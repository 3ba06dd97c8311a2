import pytest

from domain.orders.fighting import EndTurn, Retreat, StartBattle
from tests.support.journeys import started
from tests.support.seasons import fight
from tests.support.solo import solo_session


@pytest.mark.parametrize("language", ["en", "ru"])
async def test_a_solo_season_is_begun_and_its_warbands_change_hands(tmp_path, language):
    async with started(language, tmp_path / "solo.db") as player:
        await player.press("n enter down down down down right right right down right enter")
        bands = player.campaign.warbands
        assert [band.computer for band in bands] == ["", "simple", "simple", "simple"]
        assert len({band.faction for band in bands}) == 4
        player.player.wait()
        assert [len(one.pairings) for one in player.campaign.rounds] == [2]
        await player.press("W a enter")
        assert player.campaign.warbands[4].computer == "best"
        await player.press("down p enter")
        assert player.campaign.warbands[1].computer == ""
        await player.press("p down enter")
        assert player.campaign.warbands[1].computer == "best"


async def test_rivals_fight_after_the_award_and_stay_undone(tmp_path):
    with solo_session(tmp_path / "solo.db") as session:
        mine, enemy = (band.id for band in session.campaign.warbands[:2])
        session.give(StartBattle(mine, enemy, next(iter(session.rules.pack.missions))))
        for band in (mine, enemy):
            session.give(EndTurn(band), unattended=True)
        battle = session.campaign.battle
        session.give(Retreat(battle.side(battle.turn).warband))
    async with started("en", tmp_path / "solo.db") as player:
        player.player.wait()
        assert player.campaign.warband(enemy).aftermath is None
        await player.press("4")
        before = player.campaign
        await player.press("enter")
        player.player.wait()
        assert (player.campaign.battles_played, player.desk.warband) == (2, mine)
        await player.press("u")
        player.player.wait()
        assert player.campaign == before


async def test_battles_that_are_due_are_fought_after_a_restart(tmp_path):
    with solo_session(tmp_path / "solo.db", rivals=2) as session:
        fight(session, session.campaign.warbands[0].id)
    async with started("en", tmp_path / "solo.db") as player:
        player.player.wait()
        assert "Battle 2" in player.text


async def test_a_season_ends_with_the_rivals_battles_counted(tmp_path):
    with solo_session(tmp_path / "solo.db", rivals=2) as session:
        fight(session, session.campaign.warbands[0].id)
    async with started("en", tmp_path / "solo.db") as player:
        await player.press("7 e y")
        assert [row.played for row in player.campaign.seasons[0].standings] == [1, 1, 1]
