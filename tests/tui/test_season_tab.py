"""The season tab and a fresh start, by keys alone."""

from domain.warband.economy import rating
from tests.support.aftermath import camp, campaign_of, found, opened, row_of
from tests.support.seasons import empty_treasury, fight


def after_a_round(tmp_path):
    session = camp(tmp_path, ("Anna", "Boris"))
    fight(session, session.campaign.warbands[0].id, "drawn", deaths=1)
    fight(session, found(session, "[/] Rats", ("Xenia",)), kills=2)
    return session


async def test_standings_battles_and_honours(tmp_path):
    async with opened(after_a_round(tmp_path), "7") as player:
        assert row_of(player, "[/] Rats").startswith("> 1 ♜ [/] Rats 1 1 0 0 3")
        assert row_of(player, "2 ☼ Irregulars").startswith("2 ☼ Irregulars 1 0 1 0 1")
        await player.press("tab tab")
        assert player.selected.split()[1:6] == ["2", "-", "W", "♜", "[/]"]
        await player.press("tab tab tab")
        assert "Xenia ([/] Rats): 2 kills" in player.text


async def test_an_early_ending_asks_first_and_stays_on_record(tmp_path):
    async with opened(after_a_round(tmp_path), "7 e enter") as player:
        assert campaign_of(player).season == 1
        await player.press("e y")
        assert "Season 1 is over" in player.text
        assert "Boris (Irregulars), in battle 1" in player.text
        await player.press("escape e")
        assert "No battle has been played" in player.text
        await player.press("p enter")
        assert "won by [/] Rats" in player.text
        await player.press("u")
        assert campaign_of(player).seasons == ()
        assert "[7 Season]" in player.text
        assert "won by" not in player.text


async def test_a_season_that_is_played_out_ends_at_one_key(tmp_path):
    session = camp(tmp_path, ("Anna",))
    for _ in range(session.rules.pack.economy.season_battles):
        fight(session, session.campaign.warbands[0].id)
    async with opened(session, "1") as player:
        assert "name the champion (7)" in player.text
        await player.press("7 e")
        assert "Season 1 is over" in player.text


async def test_every_section_draws_before_any_battle(tmp_path):
    async with opened(camp(tmp_path, ()), "7", "ru") as player:
        for name in ("Тур", "Бои", "Шахматка", "График", "Почести", "Таблица"):
            await player.press("tab")
            assert f"[{name}]" in player.text


async def test_the_roster_offers_a_wiped_out_warband_a_fresh_start(tmp_path):
    session = camp(tmp_path, ("Anna",))
    band = session.campaign.warbands[0].id
    empty_treasury(session, band)
    fight(session, band, "lost", deaths=1)
    async with opened(session, "1") as player:
        assert "a Start again" in player.footer
        await player.press("a y")
        assert campaign_of(player).warband(band).treasury == session.rules.pack.economy.treasury
        assert "Start again" not in player.text


async def test_the_report_takes_the_opponents_rating(tmp_path):
    session = camp(tmp_path, ("Anna",))
    band = session.campaign.warbands[0].id
    enemy = rating(session.campaign, session.rules, band) + session.rules.pack.economy.underdog_gap
    async with opened(session, "2 r down down down") as player:
        await player.type(str(enemy))
        assert "underdog's help: 1 step" in player.text
        await player.press("escape r enter")
        assert campaign_of(player).warband(band).aftermath.underdog == 1
