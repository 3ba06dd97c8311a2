"""A fighter's life: on his page and in the graveyard, by keys alone."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from domain.league.life import life_of
from domain.league.records import as_reported, record_of
from domain.orders.records import AmendBattle, VoidBattle
from domain.orders.roster import Dismiss
from domain.state.campaign import Fate
from saves.play.session import Session
from tests.support.aftermath import opened, row_of
from tests.support.evening import DEAD, LAME, fight, in_town
from tests.support.solo import fight_and_camp, solo_session

SIZES = ((60, 20), (80, 24), (120, 36), (160, 48))


def life(session, fighter):
    lines = session.journal(fighter=fighter, career=True, live=True, limit=1000)
    events = [one.event for one in lines]
    return life_of(session.campaign, session.rules, session.campaign.fighter(fighter), events, 99)


def amend(session, battle, *fates):
    changed = {fate.fighter: fate for fate in fates}
    record = record_of(session.campaign, battle)
    sides = tuple(
        replace(side, fates=tuple(changed.get(one.fighter, one) for one in side.fates))
        for side in as_reported(session.campaign, record)
    )
    session.give(AmendBattle(0, battle, sides, record.mission, reason="A slip"), unattended=True)


@pytest.fixture
def maimed(tmp_path):
    """Ours wins, and then loses: its fourth fighter is lamed, and its fifth dies."""
    session = in_town(tmp_path / "town.warband")
    fight(session)
    fight(session, winner=1, fallen={3: LAME, 4: DEAD})
    yield session
    session.close()


@pytest.mark.parametrize("rules", ["town", "doors"])
def test_both_sides_tell_the_same_story_of_a_battle(tmp_path, rules):
    session = solo_session(tmp_path / "solo.warband", rules, rivals=1)
    fight_and_camp(session, session.campaign.warbands[1].id, session.rules.pack.usual_missions[0])
    fighters = session.campaign.fighters
    lives = {one: life(session, one.id) for one in (replace(f, sheet=None) for f in fighters)}
    chapters = [(one.name, chapter) for one, his in lives.items() for chapter in his.chapters]
    felled = {(name, victim) for name, chapter in chapters for victim in chapter.felled}
    assert felled
    assert felled == {(chapter.felled_by, name) for name, chapter in chapters if chapter.felled_by}
    for one, his in lives.items():
        assert (len(his.fought), sum(c.kills for c in his.chapters)) == (one.battles, one.kills)
    # Those who have been dismissed since are still named.
    mine, theirs = (session.campaign.roster(band.id) for band in session.campaign.warbands)
    before = [life(session, one.id).chapters for one in theirs]
    for one in mine:
        session.give(Dismiss(one.warband, one.id), unattended=True)
    assert [life(session, one.id).chapters for one in theirs] == before
    session.close()


def test_an_amended_battle_is_told_anew_and_a_void_one_is_gone(maimed):
    lamed = maimed.campaign.fighters[3].id
    before = life(maimed, lamed)
    assert before.chapters[1].scars
    assert "streets.grudge" in [one.id for one in before.chapters[1].after]
    amend(maimed, 2, Fate(lamed, "active", kills=2))
    now = life(maimed, lamed).chapters[1]
    assert (now.is_down, now.injury, now.scars, now.kills) == (False, "", (), 2)
    assert "streets.grudge" not in [one.id for one in now.after]
    assert now.xp == maimed.campaign.fighter(lamed).xp > before.chapters[1].xp
    maimed.give(VoidBattle(0, 1, "Never fought"), unattended=True)
    left = life(maimed, lamed)
    assert [one.battle for one in left.chapters] == [2]
    assert left.xp_line == [before.xp_line[0], maimed.campaign.fighter(lamed).xp]


def test_battles_from_before_the_accounts_are_read_from_the_journal(tmp_path):
    old = Path(__file__).parents[1] / "old_saves" / "format-1.warband"
    session = Session.open(shutil.copyfile(old, tmp_path / "old.warband"))
    first, *_, last = (life(session, one.id) for one in session.campaign.fighters)
    assert [one.outcome for one in first.chapters] == ["won", "lost", "won"]
    assert first.xp_line == [0, 3, 5, 8]
    assert "town.injury.weakened" in [one.id for one in last.chapters[0].after]
    session.close()


async def test_his_page_reads_as_a_life_at_every_size(maimed):
    async with opened(maimed, "1 enter right right right") as player:
        for size in SIZES[1:]:
            await player.resize(*size)
            assert "1 win 1 defeat" in row_of(player, "1 win")
            assert "Scars: Lame" in player.text
            assert "Will not forget:" in player.text
            assert "2 Lost Theirs" in row_of(player, " Lost ")
            assert ("XP, battle by battle" in player.text) == (size[0] >= 120)
        await player.press("right")
        assert "Scars" not in player.text
        await player.resize(*SIZES[0])
        await player.press("left pagedown")
        assert "Maimed: Lame." in player.text


@pytest.mark.parametrize(
    ("language", "death"), [("en", "Did not come back."), ("ru", "Из боя не возвращается.")]
)
async def test_the_dead_have_the_same_page(maimed, language, death):
    async with opened(maimed, "1 y", language) as player:
        for size in SIZES:
            await player.resize(*size)
            assert death in player.text
        await player.press("enter")
        assert death in player.text
        assert player.app.page.fighter.dead
