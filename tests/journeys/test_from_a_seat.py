from saves.campaigns.check import check
from saves.campaigns.sample import create_sample
from tests.support.journeys import Traveller
from tests.support.keys import playing
from tui.launch import make_app


async def test_a_seat_plays_the_whole_loop_with_the_default_options(tmp_path):
    save = tmp_path / "club.warband"
    create_sample(save, "en").close()
    async with playing(make_app(save, "en", seat="The Lantern")) as player:
        seat = Traveller(player, "en")
        before = seat.campaign
        await seat.press("h down down enter enter escape")
        await seat.press("5 h down down enter enter escape")
        assert len(seat.campaign.fighters) == len(before.fighters) + 2, seat.text
        await seat.press("enter enter")
        assert seat.campaign.last_id > seat.campaign.fighters[-1].gear[-1].id, seat.text

        await seat.press("2 f enter e")
        player.wait()
        while seat.campaign.live_battle:
            await seat.take_likely_answers()
            await seat.press("E y")
            player.wait()
        await seat.see_to_the_aftermath()

        await seat.press("2 r down down down down 5 down space space enter")
        assert seat.desk.tab == "injuries"
        await seat.see_to_the_aftermath()
        assert seat.campaign.battles_played == before.battles_played + 2
        spent = sum(fighter.sheet.spent for fighter in seat.campaign.fighters)
        await seat.press("4 enter enter")
        await seat.take_likely_answers()
        assert sum(fighter.sheet.spent for fighter in seat.campaign.fighters) == spent + 1
    assert check(save) == []
