"""What a rule set is called where a player reads of it."""

from domain.core.say import BadInput, Say, say


def rule_set_name(rules: str) -> Say:
    return say(f"shell.rule_set.{rules}.name")


def require_same_rules(message: str, theirs: str, ours: str) -> None:
    """Refuses, with that message, what was made for another rule set."""
    if theirs != ours:
        raise BadInput(message, theirs=rule_set_name(theirs), ours=rule_set_name(ours))
