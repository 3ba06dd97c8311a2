"""Everything that a fighter can be ordered to do, by verb, the commonest first."""

from domain.town.deeds import aid, casting, contests, moving, stances, striking
from domain.town.plans import Verb

_ALL = moving.VERBS | striking.VERBS | casting.VERBS | aid.VERBS | stances.VERBS | contests.VERBS
_FIRST = ("move", "attack", "shoot", "cast", "pray", "run", "heal", "rally", "two", "take")
VERBS: dict[str, Verb] = {verb: _ALL[verb] for verb in _FIRST} | _ALL
