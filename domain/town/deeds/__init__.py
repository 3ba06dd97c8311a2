"""Everything that a fighter can be ordered to do, by verb, the commonest first."""

from domain.town.deeds import aid, at_table, casting, contests, moving, stances, striking
from domain.town.fight import Fight
from domain.town.unit import TownBattle, TownUnit
from domain.verbs import Verb

_ALL = moving.VERBS | striking.VERBS | casting.VERBS | aid.VERBS | stances.VERBS | contests.VERBS
_FIRST = ("move", "attack", "shoot", "cast", "pray", "run", "heal", "rally", "two", "take")
VERBS: dict[str, Verb[Fight, TownUnit]] = {verb: _ALL[verb] for verb in _FIRST} | _ALL
TABLE_VERBS = {verb: _ALL[verb] for verb in ("attack", "shoot")} | VERBS | at_table.VERBS


def verbs_in(battle: TownBattle) -> dict[str, Verb[Fight, TownUnit]]:
    return TABLE_VERBS if battle.is_at_table else VERBS
