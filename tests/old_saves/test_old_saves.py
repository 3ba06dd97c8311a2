import shutil
from pathlib import Path

import pytest

from saves.campaigns.check import check
from saves.db.schema import FORMAT
from saves.play.session import Session
from tests.old_saves.write import NAME

SAVES = sorted(Path(__file__).parent.glob("*.warband"))


def test_every_format_has_a_save():
    assert {save.stem for save in SAVES} >= {f"format-{n}" for n in range(1, FORMAT + 1)}


@pytest.mark.parametrize("save", SAVES, ids=lambda save: save.stem)
def test_an_old_save_opens_whole_and_plays_on(save, tmp_path):
    path = shutil.copy(save, tmp_path / save.name)
    assert check(path) == []
    with Session.open(path) as session:
        campaign = session.campaign
        assert campaign.live_battle.unit(campaign.warbands[0].leader).name == NAME
        assert (session.notice, len(session.pending.given.answers)) == (None, 1)
        while session.pending:
            session.answer(session.pending.question.default)
        latest = session.campaign
        while session.can_undo:
            session.undo()
        # Format 1 counted each side's report as a battle of its own.
        battles = 6 if save.stem.startswith("format-1") else 3
        assert (session.campaign.battle, session.campaign.battles_played) == (None, battles)
        while session.can_redo:
            session.redo()
        assert session.campaign == latest
    assert check(path) == []
