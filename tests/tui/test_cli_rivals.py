from saves.play.session import Session
from tui.cli import main


def test_new_with_rivals_gives_them_to_the_computer(tmp_path):
    save = tmp_path / "solo.warband"
    assert main(["--save", str(save), "new", "--rivals", "3", "--strength", "simple"]) == 0
    with Session.open(save) as session:
        assert [band.computer for band in session.campaign.warbands] == ["", *["simple"] * 3]
