import pytest
from hypothesis import HealthCheck, settings

from data.words.voice import Voice
from saves.disk import files

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def no_waiting_for_the_disk():
    """It guards only against a loss of power, and would take most of the tests' time."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(files, "is_durable", lambda path: False)
        yield


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    """No test reads or writes the developer's own campaigns and settings."""
    monkeypatch.setenv("WARBAND_HOME", str(tmp_path / "home"))
    monkeypatch.delenv("WARBAND_SAVE", raising=False)
    monkeypatch.delenv("LANGUAGE", raising=False)
    monkeypatch.setenv("LC_ALL", "C.UTF-8")


@pytest.fixture(autouse=True)
def every_message_has_words(monkeypatch):
    def fail(_voice, message):
        raise AssertionError(f"no words for {message.id}")

    monkeypatch.setattr(Voice, "missing", fail)
