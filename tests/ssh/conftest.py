import pytest

from saves.sample import create_sample
from tests.support.sshd import Server


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "sshd") as running:
        yield running


@pytest.fixture
def save(tmp_path):
    create_sample(tmp_path / "club.warband", "en", seed=1).close()
    return tmp_path / "club.warband"
