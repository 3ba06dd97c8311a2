import gzip
import json
import re
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from domain.league.records import as_reported, record_of
from domain.opponent.rival_orders import UnseenBattle
from domain.orders.aftermath import Award, RollInjury, unrolled
from domain.orders.records import AmendBattle, VoidBattle
from domain.orders.reports import Report
from domain.orders.roster import KeepNotes
from domain.orders.rounds import NewRound
from domain.orders.season import EndSeason
from domain.orders.warbands import FoundWarband
from domain.state.aftermath import Fate
from domain.state.record import Pairing, Party
from saves.campaigns.sample import create_blank
from saves.exporters.formats import export
from saves.exporters.markup import MARKUPS
from saves.exporters.messages import length
from saves.exporters.site import site
from saves.play.session import Session
from tests.saves.exporters.test_documents import Sheet
from tests.support.exports import HOSTILE, hostile_sample
from tui.cli import main

NAMES = ("Ash", "Birch", "Cedar", "Dogwood", "Elm")


def fight(session, winner, loser):
    """The whole losing side goes down. Returns the battle's id."""
    careers = session.rules.careers

    def side(band, outcome, ended):
        fates = tuple(Fate(one.id, ended) for one in session.campaign.fielded(band))
        return Party(band, outcome, fates)

    standing = next(iter(careers.endings))
    session.give(Report(0, (side(winner, "won", standing), side(loser, "lost", careers.downed[0]))))
    for band in (winner, loser):
        for fate in unrolled(session.campaign, session.rules, band):
            session.give(RollInjury(band, fate.fighter), unattended=True)
        session.give(Award(band))
    return session.campaign.latest_battle


def draw(session, *pairs, bye):
    mission = next(iter(session.rules.pack.missions))
    session.give(NewRound(0, tuple(Pairing(pair, mission) for pair in pairs), bye))


def club(path, rules="town", language="en"):
    """Round 1: Ash has beaten Birch, Cedar has yet to meet Dogwood, and Bye: Elm"""
    session = create_blank(path, language, rules, seed=3)
    faction = next(iter(session.rules.pack.factions))
    for name in NAMES:
        session.give(FoundWarband(0, name, faction, language))
    a, b, c, d, e = ids(session)
    draw(session, (a, b), (c, d), bye=e)
    fight(session, a, b)
    return session


def ids(session):
    return [band.id for band in session.campaign.warbands if band.name in NAMES]


@pytest.fixture(params=["town", "doors"])
def league(tmp_path, request):
    with club(tmp_path / "club.warband", request.param) as session:
        yield session


def told(session, kind):
    text = export(session, kind, "en").text
    return {part.split("\n")[0]: part for part in text.split("\n## ")}


def test_the_bulletin_keeps_the_last_results_when_a_round_is_drawn(league):
    a, b, c, d, e = ids(league)
    assert "Cedar against Dogwood" in told(league, "bulletin")["Still to play"]
    draw(league, (a, c), (d, e), bye=b)
    news = told(league, "bulletin")
    assert "Ash beat Birch (battle 1" in news["Results"]
    assert "Bye: Elm" in news["Results"]
    assert "Cedar against Dogwood (round 1" in news["Postponed"]
    assert re.findall(r"- (\w+)", news["Next: round 2"]) == ["Ash", "Dogwood", "Bye"]
    assert "| 1 | Ash | 1 | 1 | 0 | 0 | 0 | 3 |" in news["Standings"]
    dead = league.campaign.graveyard(b)
    assert dead
    assert all(f"Birch: {one.name} died in battle 1." in news["The fallen"] for one in dead)
    fight(league, d, c)
    fight(league, d, e)
    results = told(league, "bulletin")["Results"]
    assert ("Dogwood beat Cedar (battle 2, round 1" in results, "battle 1" in results) == (
        True,
        False,
    )


def test_what_an_amendment_took_back_is_not_told(league):
    before = export(league, "chronicle", "en").text
    assert "is buried in the graveyard" in before
    won, lost = as_reported(league.campaign, record_of(league.campaign, 1))
    unhurt = tuple(Fate(one.fighter, won.fates[0].ended) for one in lost.fates)
    sides = (replace(won, outcome="lost"), replace(lost, outcome="won", fates=unhurt))
    league.give(AmendBattle(0, 1, sides))
    (chapter,) = list(told(league, "chronicle").values())[1:]
    assert chapter.split("\n\n")[1:] == ["Birch beat Ash. The record was amended later.\n"]
    assert "The fallen" not in told(league, "bulletin")
    assert not any("graveyard" in page for page in site(league, "en").values())
    league.give(VoidBattle(0, 1))
    assert "Battle 1" not in export(league, "chronicle", "en").text
    league.undo()
    league.undo()
    assert export(league, "chronicle", "en").text == before


def test_between_seasons_the_bulletin_names_the_champion(league):
    league.give(EndSeason(0))
    assert "The champion is Ash." in told(league, "bulletin")["Standings"]


@pytest.mark.parametrize("word", ["word ", "🎲", "*", "\\", "@everyone"])
def test_discord_messages_fit_and_lose_nothing(word):
    discord = MARKUPS["discord"]
    rows = [[f"row{n}", "```@here"] for n in range(300)]
    blocks = [discord.heading("A"), discord.table("ab", rows), discord.bullets([word * 2500])]
    messages = discord.messages(discord.document(blocks))
    assert max(map(length, messages)) <= 2000
    assert all(one.count("```") % 2 == 0 for one in messages)
    assert messages[0].startswith("# A\n\n```")
    whole = "".join(messages)
    assert not re.search("@everyone|@here", whole)
    assert re.findall(r"row(\d+)", whole) == [str(n) for n in range(300)]
    assert whole.replace("\u200b", "").count(word.strip()) == 2500 * (1 + (word == "\\"))


@pytest.mark.parametrize("language", ["en", "ru"])
def test_a_site_is_closed_and_holds_names_as_text(tmp_path, language):
    with hostile_sample(tmp_path / "a.warband", language) as session:
        session.give(EndSeason(0))
        pages = site(session, language)
    sheets = [Sheet(page) for page in pages.values()]
    assert not {"script", "link", "img"} & {tag for one in sheets for tag in one.tags}
    links = {link for page in pages.values() for link in re.findall(r'href="([^"]*)"', page)}
    assert links == set(pages)
    assert all(any(text in one.text for one in sheets) for text in HOSTILE)


def run(session, *arguments):
    return main(["--save", str(session.path), "export", *map(str, arguments)])


def test_a_site_replaces_only_its_own_pages(league, tmp_path, capsys):
    folder = tmp_path / "site"
    league.give(EndSeason(0))
    assert run(league, "--format", "site", "--output", folder) == 0
    assert (folder / "season-1.html").exists()
    (folder / "battle-99.html").write_text("mine")
    league.undo()
    assert run(league, "--format", "site", "--output", folder) == 0
    assert {one.name for one in folder.iterdir()} == {*site(league, "en"), "battle-99.html"}
    (folder / "battles.html").write_text("mine")
    assert run(league, "--format", "site", "--output", folder) == 2
    assert "not from a Warband site" in capsys.readouterr().err
    assert (folder / "battles.html").read_text() == "mine"


def test_a_roster_for_discord_comes_as_messages(league, capsys):
    one = league.campaign.fighters[0]
    league.give(KeepNotes(one.warband, one.id, "<@123> & co"))
    assert run(league, "--format", "md", "--markup", "discord", "--json") == 0
    first, *rest = json.loads(capsys.readouterr().out)["messages"]
    assert "\\<@\u200b123\\> & co" in first
    assert {message[0] for message in rest} == {"#"}


def test_a_battle_between_rivals_gets_a_chapter(tmp_path):
    with create_blank(tmp_path / "a.warband", "en", seed=1, rivals=["simple"] * 2) as session:
        _, a, b = session.campaign.warbands
        session.give(UnseenBattle(a.id, b.id, "street_fight", "en"))
        chapter = told(session, "chronicle")["Battle 1: Street Fight"]
    names = (one.name.removeprefix("The ") for one in (a, b))
    assert all(text in chapter for text in (*names, "On the field", "rolls for injury"))


def test_a_save_of_format_1_is_told_battle_by_battle(tmp_path):
    old = Path(__file__).parents[2] / "old_saves" / "format-1.warband"
    with Session.open(Path(shutil.copy(old, tmp_path)), read_only=True) as session:
        chapters = told(session, "chronicle")
    assert list(chapters)[1:] == [f"Battle {number}" for number in range(1, 7)]
    assert "The Lantern Watch beat the Ash Street Rats." in chapters["Battle 2"]
    assert "Borka's Spirit drops to d4." in chapters["Battle 2"]


def test_format_1_files_who_fell_among_rivals_under_their_battle(tmp_path):
    (old,) = Path(__file__).parents[2].glob("released/7cb21b2/town-solo.warband.gz")
    (save := tmp_path / "a.warband").write_bytes(gzip.decompress(old.read_bytes()))
    with Session.open(save, read_only=True) as session:
        last = list(told(session, "chronicle").values())[-1]
    assert last.startswith("Battle 8")
    assert "Ipat takes Lavr down." in last.partition("Afterwards")[0]
