"""T4, T5, T6: healing, and a benny spent to end Shaken."""

from domain.combat.verbs import AT_UNIT, Plan, Verb
from domain.core.dice import mod
from domain.core.say import Refusal, say
from domain.ruleset.views import Offer
from domain.state.battle import Deed
from domain.town import harm
from domain.town.fight import Fight
from domain.town.plans import preview_of, target_of
from domain.town.rolls import action_mods, roll, trait_test
from domain.town.unit import DYING, UNTIL_USED, Condition, TownUnit

BOTCHED_AID = -2


def heal(fight: Fight, unit: TownUnit, deed: Deed) -> Plan:
    patient = target_of(fight, deed)
    is_dying = patient.status == DYING
    if patient is not unit:
        fight.ground.require_reach(unit, patient, 0)
    if not is_dying and not patient.wounds:
        raise Refusal("town.no.not_wounded", target=patient.name)
    if f"heal/{patient.id}" in unit.used:
        raise Refusal("town.no.once_a_turn", name=unit.name)
    if not is_dying and patient.id in unit.treated:
        raise Refusal("town.no.treated", name=unit.name, target=patient.name)
    mods = action_mods(fight, unit)
    if not is_dying:
        mods += (mod(-patient.wounds, "town.mod.patients_wounds"),)
    about = say("town.why.stabilize" if is_dying else "town.why.heal", target=patient.name)
    good = (0.1 if patient.is_downed else 0.3) * (1 if patient.side == unit.side else -1)
    stakes = (0.0, 2 * good) if is_dying else (0.0, good, 2 * good)[: patient.wounds + 1]
    test = trait_test(fight, unit, "healing", about, mods)._replace(stakes=stakes)

    def carry_out() -> None:
        unit.used += (f"heal/{patient.id}",)
        if not is_dying:
            unit.treated += (patient.id,)
        rolled = roll(fight, test)
        if rolled.is_critical:
            botch(fight, unit, patient)
        elif rolled.succeeded:
            mend(fight, patient, 2 if rolled.raised else 1)

    return Plan(carry_out, lambda: preview_of(test))


def mend(fight: Fight, patient: TownUnit, wounds: int) -> None:
    """Remove wounds; a Dying patient is Stabilized instead."""
    if patient.status == DYING:
        harm.stabilize(fight, patient)
    elif patient.wounds:
        healed = min(wounds, patient.wounds)
        patient.wounds -= healed
        fight.table.tell("town.healed", patient, wounds=healed, left=patient.wounds)


def botch(fight: Fight, healer: TownUnit, patient: TownUnit) -> None:
    """T7: a wound instead, or when stabilizing -2 to the patient's next Vigor roll."""
    if patient.status == DYING:
        patient.gain(Condition("botched_aid", {"vigor": BOTCHED_AID}, UNTIL_USED))
        fight.table.tell("town.botched_stabilizing", patient)
    else:
        fight.table.tell("town.botched_healing", patient)
        harm.wound(fight, patient, 1, healer, shakes=False)


def rally(fight: Fight, unit: TownUnit, deed: Deed) -> Plan:
    """It may be done on either side's turn, and also frees one who recovered without a raise."""
    battle = fight.battle
    if not unit.shaken and not (unit.dazed and battle.turn == unit.side and not unit.done):
        raise Refusal("town.no.not_shaken", name=unit.name)
    if not battle.pool(unit.side):
        raise Refusal("town.no.bennies")

    def carry_out() -> None:
        battle.spend_benny(unit.side)
        unit.shaken = unit.dazed = False
        fight.table.tell("town.benny_ends_shaken", unit, pool=battle.pool(unit.side))

    return Plan(carry_out)


def _rally_forms(fight: Fight, unit: TownUnit) -> list[Offer]:
    return [Offer(Deed("rally"), say("deeds.rally"))] if unit.shaken or unit.dazed else []


VERBS = {
    "heal": Verb(heal, aim=AT_UNIT, no_target="town.no.patient"),
    "rally": Verb(rally, "free", forms=_rally_forms),
}
