"""Everything that a fighter can be ordered to do, by verb, the commonest first."""

from domain.combat.verbs import Verb
from domain.town.deeds import aid, casting, contests, moving, stances, striking, tabletop
from domain.town.fight import Fight
from domain.town.unit import TownBattle, TownUnit

_ALL = moving.VERBS | striking.VERBS | casting.VERBS | aid.VERBS | stances.VERBS | contests.VERBS
_FIRST = ("move", "attack", "shoot", "cast", "pray", "run", "heal", "rally", "two", "take")
VERBS: dict[str, Verb[Fight, TownUnit]] = {verb: _ALL[verb] for verb in _FIRST} | _ALL
_AT_TABLE = VERBS | tabletop.VERBS
TABLE_VERBS = {verb: _AT_TABLE[verb] for verb in ("attack", "hit", "shoot")} | _AT_TABLE


def verbs_in(battle: TownBattle) -> dict[str, Verb[Fight, TownUnit]]:
    return TABLE_VERBS if battle.is_at_table else VERBS
