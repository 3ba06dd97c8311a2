import pytest

from saves.campaigns import library
from saves.campaigns.check import check
from tests.support.journeys import started


@pytest.mark.parametrize("language", ["en", "ru"])
async def test_from_an_empty_save_through_two_battles_to_an_advance(language):
    async with started(language) as player:
        await player.press("n enter enter")
        await player.press("W n")
        await player.player.type("[/] Крысы")
        await player.press("down right enter")
        assert [len(player.campaign.roster(b.id)) > 3 for b in player.campaign.warbands] == [
            True
        ] * 2

        await player.press("2 f enter e e")
        await player.fight_a_turn()
        await player.press("T r tab enter")
        question, screen = player.session.pending.question, player.text
        assert question.kind == "die"

    async with started(language) as player:
        assert player.session.pending.question == question
        assert player.text.split("\n")[:17] == screen.split("\n")[:17]
        await player.press("9 enter")
        assert player.session.pending.question == question
        await player.press("3 enter T")
        assert player.session.journal(limit=3)[0].event.say.args["typed"]
        await player.fight_to_the_end()
        await player.see_to_the_aftermath()
        assert player.campaign.battles_played == 1

        # Elsewhere: the first fighter fells five, and the next two end Out of action.
        await player.press("2 r down down down down 5 down space down space enter enter")
        fates = player.desk.band.aftermath.fates
        assert [bool(fate.injury) for fate in fates[:3]] == [False, True, False]

    async with started(language) as player:
        assert player.desk.band.aftermath.fates == fates
        await player.see_to_the_aftermath()
        before = player.campaign
        await player.press("4 enter enter")
        await player.take_likely_answers()
        after = player.campaign
        assert sum(fighter.sheet.spent for fighter in after.fighters) == 1

    async with started(language) as player:
        assert player.campaign == after
        await player.press("u")
        assert player.campaign == before
        await player.press("U")
        assert player.campaign == after
        assert after.battles_played == 2
    assert check(library.last_opened()) == []
