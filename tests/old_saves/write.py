"""`python -m tests.old_saves.write` saves the present format, for later releases to open.

It stops in mid-battle, with one face of a typed roll given and steps to undo and to redo.
"""

from contextlib import suppress
from pathlib import Path
from random import Random

from domain.core.say import Refusal
from domain.orders.fighting import EndTurn
from domain.orders.roster import Rename
from saves.campaigns.sample import create_sample
from saves.db.schema import FORMAT
from saves.disk.files import new_file
from tests.support.saves import battle_order, sql, start_battle

NAME = "Ёж [/] 🎲"


def play(session):
    band, random = session.campaign.warbands[0], Random(1)
    session.give(Rename(band.id, band.leader, NAME))
    session.give(start_battle(session))
    session.give(EndTurn(band.id))
    while True:
        order = battle_order(session, random)
        with suppress(Refusal):
            question = session.give(order, typed=True).question
            if question and question.kind == "die" and session.answer("2").question:
                break
        while session.pending:
            session.answer(session.pending.question.default)
    session.undo()
    session.give(Rename(band.id, band.leader, "Undone"))
    session.undo()
    session.give(order, typed=True)
    session.answer("2")


if __name__ == "__main__":
    for rules, suffix in (("town", ""), ("doors", "-doors")):
        with new_file(Path(__file__).with_name(f"format-{FORMAT}{suffix}.warband")) as draft:
            with create_sample(draft, "en", rules, opponent="") as session:
                play(session)
            sql(draft, "VACUUM")
