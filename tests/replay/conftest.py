import shutil

import pytest

from domain.opponent.rival_orders import FoundRival, UnseenBattle
from saves.play.session import Session


@pytest.fixture(scope="session")
def fought_saves(tmp_path_factory):
    """By rule set, a save in which two rivals have fought battle 1."""
    saves = {}

    def of(rules):
        if rules not in saves:
            saves[rules] = tmp_path_factory.mktemp("replay") / f"{rules}.warband"
            with Session.create(saves[rules], "War", rules, seed=3) as session:
                for _ in range(2):
                    session.give(FoundRival(0, "simple", "en"), unattended=True)
                bands = [band.id for band in session.campaign.warbands]
                mission = next(iter(session.rules.pack.missions))
                session.give(UnseenBattle(*bands, mission, "en"))
        return saves[rules]

    return of


@pytest.fixture(params=["town", "doors"])
def fought(request, fought_saves, tmp_path):
    with Session.open(shutil.copy(fought_saves(request.param), tmp_path / "a.warband")) as session:
        yield session
