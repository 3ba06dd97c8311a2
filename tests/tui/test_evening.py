"""The town after a battle, by keys alone: the event, the errands and the books."""

from dataclasses import replace
from itertools import count

import pytest

from domain.orders.roster import Rename
from domain.streets.parts import PARTS
from domain.streets.story import event_of
from tests.support.aftermath import ODD_NAMES, campaign_of, named, opened, row_of
from tests.support.evening import after_award, fight, in_town, seat
from tests.support.keys import playing
from tui.launch import make_app
from tui.widgets.lines import text_of


def ours(player):
    return campaign_of(player).warbands[0]


def story(player):
    """The right-hand pane as one run of words."""
    rows = player.text.split("\n")[5:20]
    return " ".join(" ".join(row[48:79] for row in rows).split())


@pytest.mark.parametrize("seed", [1, 2])
async def test_enter_alone_leads_from_the_award_through_the_town_in_ten_keys(tmp_path, seed):
    session = in_town(tmp_path / "t.warband", seed)
    fight(session, district="toll_gate", award=False)
    async with opened(session, "4 enter") as player:
        assert "[After the battle]" in player.text
        keys = 0
        while "[After the battle]" in player.text and " Ours " in player.text.split("\n")[0]:
            await player.press("enter")
            keys += 1
            assert keys <= 10
        campaign = campaign_of(player)
        gains = campaign.accounts[campaign.results_of(ours(player).id)[0].id].gains
        done = [one.source for one in gains if one.kind == "done"]
        assert done[:2] + done[4:] == ["event", "search", "yield"]
        assert "[After the battle]" in player.text  # Now for the other side.


async def test_one_key_does_all_the_rest(tmp_path):
    async with opened(after_award(tmp_path, PARTS), "8 a") as player:
        assert not ours(player).abroad
        assert row_of(player, "The round is closed")
        start = player.app.shelf.desk.rules.pack.districts["toll_gate"].coins
        assert f"Yield +{start}" in row_of(player, " Yield  ")
        assert "Fit to fight: 9 of 9." in player.text
        assert f"The treasury holds {ours(player).treasury} crowns." in story(player)


async def test_an_events_courses_show_their_cost_and_chance(tmp_path):
    with after_award(tmp_path, PARTS) as first:
        seeds = (replace(first.campaign, seed=n) for n in count())
        seed = next(one for one in seeds if event_of(one, first.rules.pack, 1) == "fire").seed
        _, risky, dear = first.rules.pack.events["fire"].courses
    session = in_town(tmp_path / "fire.warband", seed)
    fight(session)
    had = session.campaign.warbands[0].treasury
    async with opened(session, "8 down") as player:
        assert "Osip: Vigor d8 █████░ 81%" in row_of(player, "Vigor")
        assert f"Hire a bucket line costs {dear.cost}" in row_of(player, "bucket")
        assert f"or else {risky.fails.coins} crowns, sore" in row_of(player, "or else")
        await player.press("t 4 space 1 enter")
        assert ours(player).treasury == had + risky.gives.coins
        assert "Osip, Vigor d8 [4] Wild Die [1] = 4: success" in story(player)


async def test_errands_show_exact_odds_and_why_one_is_closed(tmp_path):
    async with opened(after_award(tmp_path), "8") as player:
        assert player.selected == "> Search the ruins"
        # A d6 and the Wild Die: 1 - (1/2)^2, 1 - (31/36)^2 and (1/6)^2.
        assert " 75% 26% 3% " in row_of(player, "> Search")
        before = campaign_of(player)
        await player.press("down down enter")
        assert player.app.notice.message.id == "streets.no.target.tend"
        assert campaign_of(player) == before


async def test_a_raise_asks_which_find_and_undo_takes_the_errand_back(tmp_path):
    session = after_award(tmp_path)
    first, second = list(session.rules.pack.finds.values())[:2]
    before = session.campaign
    async with opened(session, "8 t") as player:
        await player.type("6 3 1 1 1 1 2")
        await player.press("enter")
        assert "can carry off one" in player.text
        assert f"{first.name.en}: " in player.text
        await player.press("end enter")
        while player.app.shelf.desk.session.pending:
            await player.press("enter")
        assert "Notice d6 [6+3] Wild Die [1] = 9: raise" in story(player)
        assert f"{second.name.en}. " in story(player)
        assert "An errand for Osip" in player.text
        await player.press("u")
        assert campaign_of(player) == before
        assert "An errand for Marta" in player.text
        assert "raise" not in story(player)


async def test_a_long_choice_of_finds_is_shown_whole(tmp_path):
    session = after_award(tmp_path)
    finds = session.rules.pack.finds
    place = max(
        range(36), key=lambda n: bool((one := [*finds.values()][n]).needs) * len(str(one.gives))
    )
    async with opened(session, "8 t", "ru") as player:
        await player.type(f"6 3 1 1 1 {place // 6 + 1} {place % 6 + 1}")
        await player.press("enter")
        desk = player.app.shelf.desk
        shown = " ".join(text_of(row) for row in desk.question.lines(40, 19))
        for _, label in desk.session.pending.question.choices:
            assert player.app.voice(label) in " ".join(shown.split())


async def test_a_rare_good_is_sought_and_then_bought_at_its_bargain_price(tmp_path):
    session = after_award(tmp_path)
    pack = session.rules.pack
    kind, good = next((kind, one) for kind, one in pack.gear.items() if one.rarity == 1)
    price = good.price * pack.town.bargain // 100
    async with opened(session, "5") as player:
        assert "rare" not in player.text
        await player.press("8 down t")
        await player.type(good.name.en)
        assert f"Raise: on sale for {price}" in player.text
        await player.press("enter 6 space 4 space 1 enter 5")
        assert player.selected.split() == [">", *good.name.en.split(), "rare", str(price)]
        had = ours(player).treasury
        await player.press("s")
        assert [item.kind for item in ours(player).stash] == [kind]
        assert ours(player).treasury == had - price
        assert "rare" not in player.text


async def test_a_hireling_who_was_recruited_heads_the_hiring_list(tmp_path):
    session = after_award(tmp_path)
    key, first = next(
        (k, p) for k, p in session.rules.pack.profiles.items() if p.local == "hireling"
    )
    async with opened(session, "1 h") as player:
        assert first.name.en not in player.text
        await player.press("escape 8 end up t")
        await player.type("4 1 1 1")
        await player.press("enter 1 h")
        assert first.name.en in player.selected
        assert "has a past" in player.selected
        assert first.text.en[:25] in player.text
        await player.press("enter enter")
        assert named(campaign_of(player), first.name.en).profile == key


async def test_it_is_taken_up_where_it_was_left_even_at_a_die(tmp_path):
    session = after_award(tmp_path)
    async with opened(session, "8 t 2 space 1 enter right t") as player:
        assert "Fyodor" in row_of(player, "d6")
    async with playing(make_app(session.path, "en")) as player:
        assert "An errand for Fyodor" in player.text
        await player.press("1 enter")
        assert "Marta finds nothing but ash and nettles." in story(player)
        assert "= 3: critical failure" in story(player)
        assert "An errand for Osip" in player.text


async def test_another_extra_may_go_and_the_books_warn_of_what_lapses(tmp_path):
    session = after_award(tmp_path)
    wages = sum(map(session.rules.townsfolk.wage, session.campaign.roster(1)))
    left = session.campaign.warbands[0].treasury + session.rules.pack.districts["toll_gate"].coins
    async with opened(session, "8 right right right") as player:
        assert "An errand for Yefim" in player.text
        await player.press("t 2 enter left")
        assert "2 errands not run will lapse." in player.text
        assert f"Upkeep -{wages}" in row_of(player, "Upkeep")
        assert f"-> {left - wages}" in row_of(player, "Treasury")
        await player.press("enter")
        assert ours(player).treasury == left - wages
        await player.press("1 8")
        assert "[Map]" in player.text


async def test_a_seat_sees_to_its_own_warband_only(tmp_path):
    session = after_award(tmp_path)
    async with seat(session, "Theirs") as player:
        await player.press("8 a")
        assert [bool(band.abroad) for band in campaign_of(player).warbands] == [True, False]
        before = campaign_of(player)
        player.app.shelf.desk.view(before.warbands[0].id)
        for key in ("8 enter", "a", "left enter", "tab enter"):
            await player.press(key)
            assert player.app.notice.message.id.startswith("seats."), key
        assert campaign_of(player) == before


@pytest.mark.parametrize("size", [(80, 24), (160, 48)])
async def test_every_step_draws_odd_names_in_russian(tmp_path, size):
    session = after_award(tmp_path, PARTS)
    for fighter, name in zip(session.campaign.roster(1), ODD_NAMES, strict=False):
        session.give(Rename(1, fighter.id, name))
    session.close()
    async with playing(make_app(session.path, "ru"), size) as player:
        await player.press("8 right")
        assert "Поручение для [/]" in player.text
        await player.press("down down down down down down down right right right a pageup")
        assert "Тур закрыт" in player.text
