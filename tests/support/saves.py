"""Playing a saved campaign through the protocol, and looking at its file."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from domain.core.grid import cells_apart
from domain.core.say import Refusal
from domain.orders.aftermath import Award, ReportBattle, RollInjury, unrolled
from domain.orders.fighting import EndTurn, Go, Retreat, StartBattle
from domain.orders.market import Buy, HandOver, Sell
from domain.orders.roster import Dismiss, KeepNotes, Spend, TakeVolunteer
from domain.orders.warbands import AdjustTreasury, SetOption
from domain.state.battle import Deed
from domain.state.campaign import Fate
from saves.play.session import Session


def sql(path, statement, *values):
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        return db.execute(statement, values).fetchall()


def as_an_older_release_crashed(path, name):
    """Leaves the save in WAL mode, with the campaign's new name only in its `-wal`."""
    log = Path(f"{path}-wal")
    with closing(sqlite3.connect(path, isolation_level=None)) as db:
        db.execute("PRAGMA journal_mode = wal")
        db.execute("UPDATE campaign SET name = ?1, body = json_set(body, '$.name', ?1)", (name,))
        db.execute("UPDATE head SET revision = revision + 1")
        left = {file: file.read_bytes() for file in (path, log)}
    for file, content in left.items():
        file.write_bytes(content)
    return left[log]


def name_in(path):
    with Session.open(path, read_only=True) as session:
        return session.campaign.name


def files_beside(path):
    return {file.name: file.read_bytes() for file in path.parent.iterdir() if file.is_file()}


def ids(messages):
    return [message.id for message in messages]


def report(session, warband, fallen=0):
    """A won battle, in which the last `fallen` of the fighters are casualties."""
    unhurt, hurt, *_ = session.rules.careers.endings
    fielded = session.campaign.fielded(warband)[::-1]
    fates = tuple(Fate(one.id, hurt if n < fallen else unhurt) for n, one in enumerate(fielded))
    return ReportBattle(warband, "won", fates)


def start_battle(session):
    first, second = session.campaign.warbands
    return StartBattle(first.id, second.id, next(iter(session.rules.pack.missions)))


def battle_order(session, random):
    """Strike if anyone can, else close with the enemy, else end the turn."""
    battle, combat = session.campaign.battle, session.rules.combat
    warband = battle.side(battle.turn).warband
    ready = [unit for unit in battle.standing(battle.turn) if not unit.done]
    if battle.phase == "deploy" or not ready or random.random() < 0.2:
        return EndTurn(warband)
    unit, enemies = random.choice(ready), battle.standing(3 - battle.turn)
    for enemy in enemies:
        for verb in ("attack", "shoot"):
            if not combat.preview(battle, unit, deed := Deed(verb, units=(enemy.id,))).refusal:
                return Go(warband, unit.id, (deed,))
    cells = sorted(combat.reach(battle, unit, Deed("move"))) or [unit.at]
    goal = min(cells, key=lambda cell: min(cells_apart(cell, one.at) for one in enemies))
    return Go(warband, unit.id, (Deed("move", cells=(goal,)),))


def random_order(session, random):
    """An order that suits the state of the campaign. It may still be refused."""
    campaign, rules = session.campaign, session.rules
    if battle := campaign.live_battle:
        if battle.round > 3 and not battle.acting:
            return Retreat(battle.side(battle.turn).warband)
        return battle_order(session, random)
    band = random.choice(campaign.warbands)
    if band.aftermath:
        waiting = unrolled(campaign, rules, band.id)
        return RollInjury(band.id, waiting[0].fighter) if waiting else Award(band.id)
    if len(campaign.fielded(band.id)) < 3:
        return TakeVolunteer(band.id, "Volunteer")
    fighter = random.choice(campaign.roster(band.id))
    option = random.choice(list(rules.pack.options))
    advances = [one.deed for one in rules.careers.advances(fighter) if not one.refusal]
    return random.choice(
        [
            AdjustTreasury(band.id, random.randint(1, 50), "Пошлина [/] 🎲"),
            Buy(band.id, random.choice(list(rules.pack.gear))),
            Dismiss(band.id, fighter.id),
            KeepNotes(band.id, fighter.id, str(random.random())),
            SetOption(0, option, random.choice(rules.pack.options[option].values)),
            report(session, band.id, fallen=2),
            start_battle(session),
            *(Spend(band.id, fighter.id, deed) for deed in advances[:1]),
            *(HandOver(band.id, item.id, 0) for item in fighter.gear[:1]),
            *(Sell(band.id, item.id) for item in band.stash[:1]),
        ]
    )


def random_answer(question, random):
    if question.kind == "die":
        return str(random.randint(1, question.high))
    return random.choice(question.choices)[0] if question.kind == "choice" else question.default


def play_at_random(session, random):
    """One order or one answer. Returns what was played, or None if it was refused."""
    if session.pending:
        return session.answer(random_answer(session.pending.question, random))
    with suppress(Refusal):
        return session.give(random_order(session, random), typed=random.random() < 0.2)
    return None
