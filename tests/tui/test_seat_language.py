import pytest

from saves.campaigns import library
from saves.campaigns.sample import create_sample
from saves.play.session import Session
from tui.cli import main


@pytest.mark.parametrize(
    ("referee", "locale", "chosen", "option", "expected"),
    [
        ("ru", "en_GB", "", [], "en"),
        ("en", "ru_RU", "", [], "ru"),
        ("en", "en_GB", "ru", [], "ru"),
        ("ru", "ru_RU", "ru", ["--lang", "en"], "en"),
    ],
)
def test_a_seat_has_its_own_language(
    referee, locale, chosen, option, expected, tmp_path, monkeypatch, capsys
):
    save = tmp_path / "club.warband"
    with create_sample(save, "en", "town") as session:
        seat = session.campaign.warbands[0].name
    if chosen:
        with Session.open(save, seat=seat) as session:
            session.remember("language", chosen)
    library.set_language(referee)
    monkeypatch.setenv("LC_ALL", locale)
    assert main(["--save", str(save), "--as", seat, *option, "rules", "unarmed"]) == 0
    assert ("Безоружный" in capsys.readouterr().out) == (expected == "ru")
