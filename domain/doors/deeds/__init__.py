"""Everything that a fighter can be ordered to do, by verb, the commonest first.

A verb costs an `attack`, after which he neither moves nor acts; an `action`, which takes the
attack's place; a `deed`, which counts towards doing too much before one; or is `free`.
"""

from domain.combat.verbs import Verb
from domain.doors.deeds import charging, doors, moving, readying, shooting, striking
from domain.doors.fight import Fight
from domain.doors.unit import DoorsUnit

_ALL = (
    moving.VERBS | striking.VERBS | shooting.VERBS | charging.VERBS | readying.VERBS | doors.VERBS
)
VERBS: dict[str, Verb[Fight, DoorsUnit]] = {
    verb: _ALL[verb] for verb in ("move", "attack", "charge", "shoot")
} | _ALL
TABLE_VERBS = {
    verb: one
    for verb, one in (VERBS | moving.AT_TABLE).items()
    if verb not in ("face", "jump", "take", *doors.VERBS)
}
