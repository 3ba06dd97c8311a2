"""Every kind of question, answered by keys."""

from contextlib import asynccontextmanager
from dataclasses import dataclass

import pytest

from domain.core.say import verbatim
from domain.core.table import Chance, Question
from domain.orders.engine import Order
from saves.campaigns.sample import create_sample
from tests.support.keys import playing
from tui.launch import make_app
from tui.widgets.lines import text_of, width_of

ODDS = (Chance(verbatim("Hit"), 0.25), Chance(verbatim("Miss"), 0.75))
DOORS = tuple((f"d{n}", verbatim(f"Door {n}")) for n in range(30))


@dataclass(frozen=True)
class Quiz(Order):
    """Asks one thing, and tells the answer."""

    kind: str

    def resolve(self, campaign, rules, table):
        who, text = campaign.roster(self.warband)[0], verbatim("Well?")
        table.tell("core.verbatim", text="The story so far.")
        if self.kind == "offer":
            answer = table.offer("quiz", who, text, ODDS, likely=True)
        elif self.kind in ("shield", "benny"):
            pool = 3 if self.kind == "benny" else None
            answer = table.offer("quiz", who, text, ODDS, dire=True, pool=pool)
        elif self.kind == "die":
            throw = table.throw(who, text, ODDS)
            answer = (throw.die(6), throw.die(8), throw.typed)
        else:
            choices = () if self.kind == "number" else DOORS
            default = "d1" if self.kind == "choice" else ""
            asked = Question("quiz", self.kind, text, self.warband, 0, choices, default, 1, 2, ODDS)
            answer = table.ask(asked)
        table.tell("core.verbatim", text=f"Answer: {answer}.")
        return campaign


del Order.kinds["Quiz"]


@pytest.fixture
def save(tmp_path, monkeypatch):
    monkeypatch.setitem(Order.kinds, "Quiz", Quiz)
    create_sample(tmp_path / "save.db", "en", seed=1).close()
    return tmp_path / "save.db"


@asynccontextmanager
async def asked(save, kind):
    async with playing(make_app(save, "en")) as player:
        desk = player.app.shelf.desk
        player.app.attempt(lambda: desk.give(Quiz(desk.warband, kind), typed=True))
        yield player


@pytest.mark.parametrize(
    ("kind", "keys", "answer"),
    [
        ("offer", "y", "True"),
        ("offer", "n", "False"),
        ("offer", "enter", "True"),
        ("offer", "right enter", "False"),
        ("offer", "н", "True"),  # The key marked Y on a Russian layout.
        ("offer", "т", "False"),
        ("shield", "enter", "True"),
        ("benny", "enter", "False"),
        ("choice", "enter", "d1"),
        ("choice", "end enter", "d29"),
        ("many", "space down space down space up space enter", "d0,d2"),
        ("number", "2 enter", "2"),
        ("die", "3 enter 8 enter", "(3, 8, True)"),
        ("die", "3 space 8 enter", "(3, 8, True)"),
    ],
)
async def test_keys_answer(save, kind, keys, answer):
    async with asked(save, kind) as player:
        assert "The story so far." in player.text or kind in ("choice", "many")
        assert "25%" in player.text
        await player.press(keys)
        assert f"Answer: {answer}." in player.text


async def test_an_empty_die_is_rolled_by_the_app(save):
    async with asked(save, "die") as player:
        await player.press("enter")
        assert ", False)." in player.text


@pytest.mark.parametrize(
    ("kind", "keys", "why"),
    [
        ("die", "7", "core.bad_face"),
        ("die", "3 space 9", "core.bad_face"),
        ("number", "3", "core.bad_number"),
        ("many", "", "core.bad_count"),
    ],
)
async def test_a_bad_answer_changes_nothing(save, kind, keys, why):
    async with asked(save, kind) as player:
        session = player.app.shelf.desk.session
        question = session.pending.question
        await player.press(f"{keys} enter")
        assert player.app.notice.message.id == why
        assert session.pending.question == question


async def test_the_question_waits_through_a_restart(save):
    async with asked(save, "die") as player:
        await player.press("3 enter")
    async with playing(make_app(save, "en")) as player:
        assert "d8" in player.text
        await player.press("5 enter")
        assert "Answer: (3, 5, True)." in player.text


async def test_help_language_and_undo_work_from_a_die_field(save):
    async with asked(save, "die") as player:
        await player.press("3 ?")
        await player.press("end")
        assert "Quit" in player.text
        await player.press("escape escape L")
        assert "> 3" in player.text
        assert "Отменить приказ" in player.footer
        await player.press("г")
        assert player.app.shelf.desk.session.pending is None


@pytest.mark.parametrize("kind", ["offer", "choice", "many", "number", "die"])
async def test_it_fits_a_side_pane_with_its_odds_and_its_answer(save, kind):
    async with asked(save, kind) as player:
        await player.press("L")
        rows = player.app.shelf.desk.question.lines(26, 8)
        text = "\n".join(map(text_of, rows))
        assert len(rows) <= 8
        assert max(map(width_of, rows)) <= 26
        assert all(part in text for part in ("Well?", "25%", "75%", "> "))
