"""How the log shows dice that are added up."""

from collections.abc import Sequence

from domain.core.say import Say


def added(dice: Sequence[Say]) -> tuple[Say, ...]:
    """Dice that are summed, for `{dice:space}`: `d6 [5] + d6 [4]`."""
    return (*dice[:1], *[Say("telling.added", die.args) for die in dice[1:]])
