"""Standing instructions: answers given ahead, for a side or for one fighter."""

from domain.core.say import Arg, Say, say
from domain.core.table import NO, YES, Policy, Question, Table
from domain.state.battle import Battle, Instruction

# In fighters: the least that a benny, or a shield, must be expected to gain to be worth a question.
WORTH_ASKING = 0.3
_PART_OF = {"rout_tester": "morale"}  # Questions that another offer's instruction settles.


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
    offer = _PART_OF.get(question.id, question.id)
    rule = in_force(battle, question.warband, question.fighter, offer)
    if rule is None or rule.when == "ask":
        return None
    # Where the choices are not yes and no, the first takes the offer and the last declines it.
    keys = [key for key, _ in question.choices] or [YES, NO]
    if question.pool is not None and question.pool <= rule.keep:
        return keys[-1]
    is_wanted: bool | None = rule.when == "always" or (rule.when == "dire" and question.dire)
    if rule.when == "worth":
        is_wanted = _is_sensible(question, keys[0])
    if is_wanted and battle.is_at_table and offer == "second_shot":
        return None  # Only the player can see which target is the likeliest.
    return None if is_wanted is None else keys[0] if is_wanted else keys[-1]


def _is_sensible(question: Question, taking: str) -> bool | None:
    """None where it is for the player to say: the offer has a price, and buys much."""
    if question.default == taking:
        return True
    if question.id == "reroll" and (not question.dire or question.pool is None):
        return question.dire and question.worth > 0  # A success stands, and a free one is taken.
    return None if question.worth >= WORTH_ASKING else False


def in_force(battle: Battle, warband: int, fighter: int, offer: str) -> Instruction | None:
    own = [rule for unit in battle.units if unit.id == fighter for rule in unit.instructions]
    sides = [side for side in battle.sides if side.warband == warband]
    shared = [rule for side in sides for rule in side.instructions]
    usual = [rule for side in sides if not side.computer for rule in side.usual]
    return next((rule for rule in (*own, *shared, *usual) if rule.offer == offer), None)


def described(rule: Instruction) -> Say:
    """Such as `rerolls: on a failure, keeping 1`."""
    message = "post.instruction_keeping" if rule.keep else "post.instruction"
    return say(message, offer=offer_name(rule.offer), when=when_name(rule), keep=rule.keep)


def when_name(rule: Instruction) -> Say:
    group = f"offer.{rule.offer}" if rule.when in ("dire", "worth") else "when"
    return say(f"post.{group}.{rule.when}")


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
