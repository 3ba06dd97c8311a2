"""Standing instructions: answers given ahead, for a side or for one fighter."""

from domain.core.say import Arg, Say, say
from domain.core.table import NO, YES, Policy, Question, Table
from domain.state.battle import Battle, Instruction


def policy(
    battle: Battle | None, table: Table, other: Policy | None, *, unattended: bool
) -> Policy:
    """Instructions first, then `other`, then the default if nobody is there to be asked."""

    def answer(question: Question) -> str | None:
        given = instructed(battle, question) if battle else None
        if given is None and other:
            given = other(question)
        if given is None and unattended:
            _tell_default(battle, table, question)
            return question.default
        return given

    return answer


def instructed(battle: Battle, question: Question) -> str | None:
    rule = in_force(battle, question.warband, question.fighter, question.id)
    if rule is None or rule.when == "ask":
        return None
    is_wanted = rule.when == "always" or (rule.when == "dire" and question.dire)
    can_spare = question.pool is None or question.pool > rule.keep
    return YES if is_wanted and can_spare else NO


def in_force(battle: Battle, warband: int, fighter: int, offer: str) -> Instruction | None:
    own = [rule for unit in battle.units if unit.id == fighter for rule in unit.instructions]
    shared = [
        rule for side in battle.sides if side.warband == warband for rule in side.instructions
    ]
    return next((rule for rule in (*own, *shared) if rule.offer == offer), None)


def described(rule: Instruction) -> Say:
    """Such as `rerolls: on a failure, keeping 1`."""
    when = say(f"post.offer.{rule.offer}.dire" if rule.when == "dire" else f"post.when.{rule.when}")
    message = "post.instruction_keeping" if rule.keep else "post.instruction"
    return say(message, offer=offer_name(rule.offer), when=when, keep=rule.keep)


def offer_name(offer: str) -> Say:
    return say(f"post.offer.{offer}.name")


def _tell_default(battle: Battle | None, table: Table, question: Question) -> None:
    choices = dict(question.choices)
    who = [unit for unit in battle.units if unit.id == question.fighter] if battle else []
    if who and question.pool is not None and question.default == NO:
        table.tell("post.declined", *who, offer=offer_name(question.id))
        return
    picked = [choices.get(key, key) for key in question.default.split(",") if key]
    answer: Arg = tuple(picked) or say("post.nobody")
    table.tell("post.defaulted", question=question.text, answer=answer)
