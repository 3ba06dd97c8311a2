"""The market tab, by keys alone."""

from data.words.voice import percent
from domain.league.next_opponent import next_opponent
from domain.orders.market import Buy
from domain.orders.warbands import AdjustTreasury
from domain.warband.adviser import exchange
from domain.warband.economy import rating
from saves.play.session import Session
from tests.support.aftermath import (
    ODD_NAMES,
    camp,
    campaign_of,
    found,
    named,
    opened,
    report,
    row_of,
)
from tests.support.evening import after_award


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


async def move_to(player, name):
    await player.press("home")
    for _ in range(40):
        if name in player.selected:
            return
        await player.press("down")
    raise AssertionError(player.text)


async def test_the_shop_shows_what_a_piece_would_change_and_buys_it_for_the_chosen(tmp_path):
    session = camp(tmp_path, ("Anna", "Boris"))
    boris = named(session.campaign, "Boris")
    session.give(Buy(boris.warband, "leather", boris.id))
    async with opened(session, "5 end") as player:
        assert "Anna ▲ Toughness 5 → 8" in row_of(player, "Anna ")
        assert "Boris ▲ Toughness 6 → 8" in row_of(player, "Boris ▲")
        await player.press("i down enter")
        assert "Buy for Boris" in player.footer
        foe = next_opponent(campaign_of(player), session.rules, boris.warband).fighter
        old = exchange(session.rules, named(campaign_of(player), "Boris"), foe).falls
        seen = []
        for size in ((60, 20), (120, 36), (160, 48), (80, 24)):
            await player.resize(*size)
            seen.append(" ".join(player.text.split()))
        await player.press("enter")
        now = named(campaign_of(player), "Boris")
        new = exchange(session.rules, now, foe).falls
        for text in seen:
            assert "The leather armour goes to the stash." in text
            assert f"Falls {percent(old)} → {percent(new)}" in text
        assert now.kinds == ("plate",)
        assert [item.kind for item in campaign_of(player).warbands[0].stash] == ["leather"]
        await move_to(player, "Long bow")
        assert "! The long bow takes Strength d8" in player.text
        await player.press("i end enter")
        assert "What it would change" in player.text


async def test_the_gear_page_of_doors_shows_armour_class_and_load(tmp_path):
    session = Session.create(tmp_path / "doors.warband", "Test", "doors", seed=1)
    found(session, "Delvers", ("Anna",))
    async with opened(session, "1 g") as player:
        await move_to(player, "Plate")
        assert "AC 9 → 3 ▲" in row_of(player, "│ AC ")
        assert "Load, lb 0 → 75" in row_of(player, "Load, lb")
        await player.press("enter home")
        assert "Without it" in player.text
        await player.resize(60, 20)
        assert "AC 3 → 9" in player.text


async def test_a_large_window_charts_the_accounts(tmp_path):
    session = after_award(tmp_path)
    async with opened(session, "5 tab tab") as player:
        assert "The league by rating" not in player.text
        await player.resize(120, 36)
        assert "Theirs" in player.text
        assert "From battle to battle" in player.text
        for _ in ("round", "ledger"):
            await player.press("tab")
            assert "Came in" in player.text
