"""Banners: dealing them, choosing them, and taking them along."""

from dataclasses import replace

import pytest

from domain.core.say import BadInput, Refusal
from domain.orders.warbands import FoundWarband, SetBanner
from domain.state.banners import SIGNS, banner_of
from domain.state.campaign import Warband
from saves.exporters.site import site
from saves.play.session import Session
from tui.cli.root import run
from tui.widgets.charset import Charset


@pytest.fixture
def session(tmp_path):
    with Session.create(tmp_path / "league.warband", "League", "town") as session:
        for name in ("Owls", "Rats", "Cats"):
            session.give(FoundWarband(0, name))
        yield session


def banners(campaign):
    return [banner_of(campaign, band.id) for band in campaign.warbands]


def ids(session):
    return [band.id for band in session.campaign.warbands]


def test_twelve_warbands_share_nothing_and_a_hundred_share_no_banner(session):
    bands = tuple(Warband(id=n, name=str(n), faction="") for n in range(1, 101))
    dealt = banners(replace(session.campaign, warbands=bands))
    assert [len(set(part)) for part in zip(*dealt[:12], strict=True)] == [12, 12]
    assert len(set(dealt)) == 100


def test_each_sign_has_its_own_ascii_form():
    shown = Charset(ascii=True).shown("".join(SIGNS.values()))
    assert shown.isascii()
    assert len(set(shown)) == len(SIGNS)


def test_a_choice_moves_only_the_dealt_banner_that_it_would_repeat(session):
    session.give(SetBanner(ids(session)[0], "red", "lily"))
    assert banners(session.campaign) == [("red", "lily"), ("teal", "tower"), ("green", "moon")]
    session.undo()
    assert banners(session.campaign)[:2] == [("teal", "sun"), ("red", "tower")]


def test_a_banner_that_is_unknown_or_anothers_is_refused(session):
    owls, rats, _ = ids(session)
    session.give(SetBanner(owls, "gold", "crown"))
    for order, problem, why in (
        (SetBanner(rats, "gold", "crown"), Refusal, "taken"),
        (SetBanner(owls, "gold", "crown"), Refusal, "same"),
        (SetBanner(rats, "puce", ""), BadInput, "unknown"),
        (FoundWarband(0, "Dogs", sign="bone"), BadInput, "unknown"),
    ):
        with pytest.raises(problem) as raised:
            session.give(order)
        assert raised.value.why.id == f"looks.banner.{why}"


def test_a_word_that_is_no_colour_counts_as_no_choice(session):
    odd = replace(session.campaign.warbands[0], colour='"><b>', sign="?")
    assert banners(session.campaign.with_warband(odd))[0] == ("teal", "sun")


def test_a_banner_survives_an_archive_and_flies_on_the_site(session, tmp_path):
    owls = ids(session)[0]
    session.give(SetBanner(owls, "gold", "crown"))
    archive, restored = str(tmp_path / "league.json"), tmp_path / "restored.warband"
    for arguments in (
        ["--save", str(session.path), "export", "--format", "json", "--output", archive],
        ["--save", str(restored), "import", archive],
    ):
        assert run(arguments) == 0
    with Session.open(restored) as again:
        pages = site(again, "en")
    for file in ("index.html", "warbands.html", f"warband-{owls}.html"):
        assert 'data-colour="gold" data-sign="♛">Owls<' in pages[file]
