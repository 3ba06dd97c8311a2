"""Writing turns for a saved battle."""

from domain.core.grid import cells_apart
from domain.state.battle import Deed

WORDS = {"en": ("move", "attack", "end"), "ru": ("идёт", "атакует", "конец")}


def a_turn(session, language):
    """Everyone on turn strikes a neighbour, or else closes with the enemy."""
    move, attack, end = WORDS[language]
    battle, combat = session.campaign.battle, session.rules.combat
    enemies, lines = battle.standing(3 - battle.turn), []
    trial = battle.copy()
    for unit in trial.standing(battle.turn):
        blows = [Deed("attack", units=(enemy.id,)) for enemy in enemies]
        legal = [blow for blow in blows if not combat.preview(trial, unit, blow).refusal]
        cells = sorted(combat.reach(trial, unit, Deed("move")) - {unit.at})
        if legal:
            lines.append(f"{unit.name}: {attack} {battle.unit(legal[0].units[0]).at}")
        elif cells:
            unit.at = min(cells, key=lambda cell: min(cells_apart(cell, e.at) for e in enemies))
            lines.append(f"{unit.name}: {move} {unit.at}")
    return [*lines, end]


def opening(session, language):
    first, second = (band.name for band in session.campaign.warbands)
    battle, versus = ("battle", "vs") if language == "en" else ("бой", "против")
    return f"{battle} street fight: {first} {versus} {second}"
