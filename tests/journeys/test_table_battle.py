import pytest

from saves.campaigns import library
from saves.campaigns.check import check
from tests.support.journeys import started


async def roll(player, face):
    """Every die shows that face, or one short of an ace; the rest are the likely answers."""
    while pending := player.session.pending:
        question = pending.question
        typed = " ".join(str(min(face, question.high - 1))) if question.kind == "die" else ""
        await player.press(f"{typed} enter")


@pytest.mark.parametrize("language", ["en", "ru"])
async def test_a_table_battle_on_typed_dice_through_a_restart_to_the_injuries(language):
    async with started(language) as player:
        await player.press("n enter enter 2 t down")
        await player.player.type("[/] Орки")
        await player.press("down 4 down down down down space enter")
        await roll(player, 3)
        rolled = player.campaign.rolled
        # The first die alone, no helpers, Parry 3, Toughness 4.
        await player.press("right a enter 7 down down 3 down 4 enter")
        question, screen = player.session.pending.question, player.text
        assert question.kind == "die"
    assert check(library.last_opened()) == []

    async with started(language) as player:
        assert player.session.pending.question == question
        assert player.text.split("\n")[:12] == screen.split("\n")[:12]
        await roll(player, 7)
        assert [unit.name for unit in player.campaign.battle.standing(2)] == [
            f"[/] Орки {n}" for n in (2, 3, 4)
        ]
        await player.press("e")
        await roll(player, 3)
        await player.press("t down")
        fallen = player.field.pointed
        await player.press("enter 4 0 enter")
        await roll(player, 2)
        assert not player.campaign.battle.unit(fallen.id).is_standing

        await player.press("V down 2 5 enter")
        after = player.desk.band.aftermath
        assert (after.outcome, after.loot, after.fates[0].kills) == ("won", 25, 1)
        await player.press("enter")
        assert player.desk.tab == "injuries"
        await player.press("enter")
        assert player.session.pending.question.kind == "die"
        await roll(player, 5)
        assert [fate.fighter for fate in player.desk.band.aftermath.fates if fate.injury] == [
            fallen.id
        ]
        assert player.campaign.rolled == rolled

        await player.press("T")
        await player.see_to_the_aftermath()
        assert player.campaign.fighters[0].xp > 0
        for tab in "67":
            await player.press(tab)
        assert player.campaign.results[-1].opponent == "[/] Орки"
    assert check(library.last_opened()) == []
