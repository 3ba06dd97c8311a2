"""The search for dice and answers that make an order legal, before any real die is rolled."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterator
from typing import Generic, NamedTuple, TypeVar

from domain.core.say import Refusal
from domain.core.table import Rehearsal, Script, Table

T = TypeVar("T")
MOST_REHEARSALS = 600  # Enough for every way in which one blow can go, with rerolls and a soak.


class Run(NamedTuple, Generic[T]):
    """One rehearsal, and how it ended."""

    table: Rehearsal
    end: T | Refusal


def run(table: Rehearsal, attempt: Callable[[Table], T]) -> Run[T]:
    try:
        return Run(table, attempt(table))
    except Refusal as refused:
        return Run(table, refused)


def runs(warband: int, attempt: Callable[[Table], T]) -> Iterator[Run[T]]:
    """Every way in which it can go: the lucky one, then those that leave it at the fewest forks.

    Most faces of a die come to the same thing. So a run is not branched further if another has
    already met the same forks and ended in the same state.
    """
    scripts: deque[Script] = deque([{}])
    seen: defaultdict[Hashable, list[object]] = defaultdict(list)
    while scripts:
        script = scripts.popleft()
        yield (this := run(Rehearsal(warband, deadly=False, script=script), attempt))
        first = max(script, default=-1) + 1
        ahead = this.table.forks[first:]
        state = this.table.battle, this.end.why if isinstance(this.end, Refusal) else this.end
        alike = seen[tuple([tuple(fork.about) for fork in ahead])]
        if ahead and state not in alike:
            alike.append(state)
            turns = [
                (way, at) for at, fork in enumerate(ahead, first) for way in range(1, fork.ways)
            ]
            scripts.extend({**script, at: way} for way, at in sorted(turns))


def first_legal(warband: int, attempt: Callable[[Table], T], most: int = 0) -> Run[T]:
    """The first run that is not refused. Raises the lucky run's refusal if there is none.

    A search that reaches its bound has proved nothing, so it returns the lucky run, refused.
    """
    search = runs(warband, attempt)
    lucky = next(search)
    if not isinstance(lucky.end, Refusal):
        return lucky
    for count, other in enumerate(search, 2):
        if not isinstance(other.end, Refusal):
            return other
        if count >= (most or MOST_REHEARSALS):
            return lucky
    raise lucky.end
