"""The market tab, by keys alone."""

from domain.orders.warbands import AdjustTreasury
from domain.warband.economy import rating
from tests.support.aftermath import ODD_NAMES, camp, campaign_of, named, opened, report, row_of


def dearest(session):
    gear = session.rules.pack.gear
    kind = sorted(session.rules.pack.common_gear, key=lambda key: gear[key].price)[-1]
    return kind, gear[kind].price


async def test_gear_is_bought_handed_out_and_sold(tmp_path):
    session = camp(tmp_path)
    kind, price = dearest(session)
    band = session.campaign.warbands[0].id
    session.give(AdjustTreasury(band, 3 * price, "Loan"))
    start = session.campaign.warband(band).treasury
    async with opened(session, "5 end s s enter enter") as player:
        assert "In the stash: 2" in player.text
        assert "Carried by: Anna" in player.text
        await player.press("tab enter enter x")
        campaign = campaign_of(player)
        assert named(campaign, "Anna").kinds == named(campaign, "Boris").kinds == (kind,)
        assert "The stash is empty" in player.text
        left = start - 3 * price + price // 2
        assert f"Treasury {left}   Rating {rating(campaign, session.rules, band)}" in player.text
        await player.press("tab")
        assert row_of(player, " Anna ").split()[-2] == str(price)
        await player.press("tab")
        assert player.selected.split()[1:3] == [f"+{price // 2}", str(left)]
        await player.press("u")
        assert player.selected.split()[1:3] == [f"-{price}", str(start - 3 * price)]


async def test_a_long_ledger_counts_back_to_the_founding(tmp_path):
    session = camp(tmp_path, ())
    start = session.rules.pack.economy.treasury
    for coins in range(1, 120):
        session.give(AdjustTreasury(session.campaign.warbands[0].id, coins, "Toll"))
    async with opened(session, "5 left end") as player:
        assert player.selected.split()[1:3] == [f"+{start}", str(start)]


async def test_the_shop_says_why_it_is_shut(tmp_path):
    session = camp(tmp_path)
    report(session, "won", next(iter(session.rules.careers.endings)))
    before = session.campaign
    async with opened(session, "5 s") as player:
        assert campaign_of(player) == before
        assert player.selected.startswith("> (")


async def test_hiring_opens_from_the_market(tmp_path):
    async with opened(camp(tmp_path, ()), "5 h enter enter escape") as player:
        assert len(campaign_of(player).fighters) == 1
        assert "[5 Market]" in player.text


async def test_every_section_draws_odd_names_in_russian(tmp_path):
    async with opened(camp(tmp_path, ODD_NAMES), "5 s", "ru") as player:
        assert "7 Сезон" in player.text
        for name in ("Склад", "Рейтинг", "Счета", "Лавка"):
            await player.press("tab")
            assert f"[{name}]" in player.text
