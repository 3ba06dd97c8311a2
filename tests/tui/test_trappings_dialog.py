from tests.support.aftermath import camp, campaign_of, opened


async def test_a_caster_types_how_his_spell_looks(tmp_path):
    session = camp(tmp_path, ["Mira"], magic="d8", edges=("mage",), spells=("bolt",))
    async with opened(session, "/") as player:
        await player.type("trappings")
        await player.press("enter enter end enter")
        await player.type("angry geese")
        await player.press("enter")
        assert "angry geese" in str(campaign_of(player).fighters[0].sheet.trappings)
