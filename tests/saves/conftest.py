import shutil

import pytest

from saves.campaigns.sample import create_sample
from saves.play.session import Session


@pytest.fixture(scope="session")
def sample_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("sample") / "sample.warband"
    create_sample(path, "en").close()
    return path


@pytest.fixture
def path(sample_file, tmp_path):
    """A closed copy of the sample, alone in its folder."""
    (tmp_path / "saves").mkdir()
    return shutil.copy(sample_file, tmp_path / "saves" / "game.warband")


@pytest.fixture
def session(path):
    with Session.open(path) as session:
        yield session


@pytest.fixture
def band(session):
    return session.campaign.warbands[0].id
