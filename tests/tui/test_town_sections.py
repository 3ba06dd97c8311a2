"""The hideout, the captives and the surgeon, and what the camp shows of the town."""

from domain.orders.streets.round_in_town import CloseBooks
from domain.orders.warbands import AdjustTreasury
from domain.warband.economy import fighter_rating
from tests.support.aftermath import campaign_of, named, opened, row_of
from tests.support.evening import CAPTURED, DEAD, LAME, after_award, fight, in_town, seat


def with_captives(tmp_path):
    """They hold our Yefim, and we their Kuzma, who is worth more."""
    session = in_town(tmp_path / "t.warband", parts=("captives", "upkeep"))
    fight(session, 1, {2: CAPTURED})
    fight(session, 0, {1: CAPTURED})
    return session


def coins(player):
    return [band.treasury for band in campaign_of(player).warbands]


async def test_a_room_is_built_once_and_undone_in_place(tmp_path):
    session = after_award(tmp_path)
    key, room = next(iter(session.rules.pack.rooms.items()))
    session.give(AdjustTreasury(1, room.price, "Loan"))
    had = session.campaign.warbands[0].treasury
    async with opened(session, "8 tab enter") as player:
        assert campaign_of(player).warbands[0].rooms == (key,)
        assert coins(player)[0] == had - room.price
        assert player.selected.endswith("built")
        await player.press("enter")
        assert player.app.notice.message.id == "streets.no.built"
        await player.press("u")
        assert "[Hideout]" in player.text
        assert player.selected.endswith(str(room.price))


async def test_the_evening_points_to_a_captive_whose_ransom_is_paid(tmp_path):
    session = with_captives(tmp_path)
    ransom = named(session.campaign, "Yefim").ransom
    async with opened(session, "1 down down") as player:
        assert {"Yefim", "!captive"} <= set(player.selected.split())
        assert "Held captive by Theirs" in player.text
        await player.press("8 enter down")
        assert player.selected == "> In enemy hands: Yefim"
        ours, theirs = coins(player)
        await player.press("enter")
        assert "Escapes without gear after 2 more battles." in player.text
        await player.press("enter")
        assert coins(player) == [ours - ransom, theirs + ransom]
        assert not named(campaign_of(player), "Yefim").held_by


async def test_a_seat_names_a_ransom_exchanges_and_lets_go(tmp_path):
    session = with_captives(tmp_path)
    most = fighter_rating(session.rules, named(session.campaign, "Kuzma"))
    async with seat(session, "Ours") as player:
        await player.press("8 tab tab down enter")
        for wrong in ("lots", str(most + 1)):
            await player.press("ctrl+u")
            await player.type(wrong)
            await player.press("enter")
            assert player.app.notice.message.id == "core.bad_number"
        await player.press("ctrl+u 7 enter")
        assert named(campaign_of(player), "Kuzma").ransom == 7
        await player.press("e enter")
        assert not any(one.held_by for one in campaign_of(player).fighters)
        assert "Nobody is in a cellar" in player.text
        await player.press("u down g")
        assert [one.name for one in campaign_of(player).fighters if one.held_by] == ["Yefim"]


async def test_the_surgeon_shows_his_chart_and_tells_how_it_went(tmp_path):
    session = in_town(tmp_path / "t.warband", parts=("surgeon",))
    fight(session, 1, {3: LAME})
    session.give(AdjustTreasury(1, 100, "Loan"))
    left = session.campaign.warbands[0].treasury - session.rules.pack.town.surgeon_fee
    async with opened(session, "8") as player:
        assert player.text.split("\n")[2].split() == ["Map", "[After", "the", "battle]", "Surgeon"]
        await player.press("tab")
        assert player.selected.split() == [">", "Gavril", "Lame"]
        assert row_of(player, "7-9").endswith("42% cured, misses 1 battle")
        await player.press("t 4 space 4 enter")
        gavril = named(campaign_of(player), "Gavril")
        assert (gavril.sheet.hindrances, gavril.absent, coins(player)[0]) == ((), 1, left)
        assert "d6 [4] d6 [4] = 8" in player.text
        assert "Cured, slowly." in player.text
        await player.press("u")
        assert "The last operation" not in player.text


async def test_the_camp_tells_of_grudges_nicknames_arrears_and_the_dead(tmp_path):
    session = in_town(tmp_path / "t.warband")
    fight(session, 1, {3: LAME, 4: DEAD})
    session.give(AdjustTreasury(1, -session.campaign.warbands[0].treasury, "Theft"))
    session.give(CloseBooks(1))
    campaign, pack = session.campaign, session.rules.pack
    gavril, foe = named(campaign, "Gavril"), campaign.fighter(campaign.warbands[1].leader)
    async with opened(session, "1 down down down") as player:
        assert "Gavril" in player.selected
        await player.press("enter")
        page = " ".join(" ".join(row[1:39] for row in player.text.split("\n")).split())  # The card.
        assert f'Gavril "{pack.nicknames[gavril.nickname].name.en}"' in page
        assert "Unpaid for 1 round, and walks out after one more." in page
        assert f"Bears a grudge against {foe.name} (Theirs)." in page
        await player.press("escape y")
        assert "Here lies Lenka: 1 battle" in player.text
        await player.press("escape 5 left left")
        assert "[Yield and upkeep]" in player.text
        assert "so some will go unpaid" in player.text
