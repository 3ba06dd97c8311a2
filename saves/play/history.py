"""Moving a save from one state to the next: by an order, an undo or a redo.

Each function writes to the store, inside the caller's transaction, and makes `state` agree.
"""

from dataclasses import dataclass, field, replace
from typing import NamedTuple

from domain.core.say import Refusal, Say, say
from domain.core.table import Event
from domain.orders.engine import Played
from domain.replay.filming import Filmed
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign
from saves.db import changes, journal
from saves.db.changes import Change
from saves.db.store import Head, Step, StepMark, Store
from saves.play.dependence import Touches, resting_on, touches
from saves.play.pending import Given, Open, Pending

COMPUTER = "(computer)"  # The author of its steps.
SEVERAL = "(several)"  # The author of an order that one gave and another answered.
REFEREE = ""
NEWCOMER = "(newcomer)"  # Not his seat, so that he cannot undo it from under himself.
WATCHER = "(watcher)"  # No step has this author, so he has none to undo.
SEAT = "(seat "  # How the author of a seat's steps begins.


@dataclass
class State:
    """The save as of one revision. A write changes a copy, which counts once it is committed."""

    head: Head
    campaign: Campaign
    rules: Rules
    done: tuple[int, ...]  # The step that `hand` would undo, if there is one.
    undone: tuple[int, ...]  # The steps that he would redo.
    pending: Pending | None  # The open order that is being answered or dropped.
    open: dict[int, Open] = field(default_factory=dict)  # All of them, by their places.
    hand: str = REFEREE  # Who undoes: a seat, as an author, or the referee.


class Undoing(NamedTuple):
    """What the next undo would take back."""

    step: int
    author: str
    label: Say


def record(store: Store, state: State, given: Given, played: Played) -> None:
    """Keep an order open at its question, or add it as a step."""
    if played.question is None:
        _close(store, state, given.place)
        add(store, state, given, played)
        return
    given = replace(given, place=given.place or max(state.head.revision, *state.open, 0) + 1)
    stored = given.stored(played.question.warband or given.order.warband)
    store.set_open_order(stored)
    waiting = Open(stored, given.order.holds(state.campaign), Pending.of(given, played))
    state.open, state.pending = state.open | {given.place: waiting}, waiting.pending


def _close(store: Store, state: State, place: int) -> None:
    if place:
        store.drop_open_order(place)
        state.open = {key: one for key, one in state.open.items() if key != place}
        state.pending = None


def add(store: Store, state: State, given: Given, played: Played) -> None:
    """Add a finished order as a step. Other open orders stay open."""
    old, new, order = state.campaign, played.campaign, given.order
    if pack := order.new_pack:
        store.keep_pack(pack)
    changed = changes.between(old, new, state.rules)
    touched, author = touches(changed, old, new), given.author
    # A rival's business goes back with the order that brought it on.
    cause = order.is_sequel and (_last_own(store, state) or store.last_done())
    if cause:
        touched, author = touched._replace(relies=touched.relies | {f"s{cause.id}"}), COMPUTER
    label = played.events[0].say if played.events else say("saves.an_order")
    step = Step(state.head.revision, author, order.warband, label, changed, str(touched))
    _drop_undone(store, state, touched)
    if cause or not order.is_sequel:  # With nothing before it, it is where undo ends.
        store.add_step(step, new.battles_played)
    if new.battles_played > old.battles_played:
        # A league keeps about two rounds, as two warbands keep two battles.
        store.prune_steps(new.battles_played - max(len(new.warbands) - 2, 0))
    opens_battle = len(new.live_battles) > len(old.live_battles)
    films = films_of(played, state.rules)
    journal.append(store.db, step.id, played.events, opens_battle=opens_battle, films=films)
    _arrive(store, state, new, changed)
    look(store, state)


def films_of(played: Played, rules: Rules) -> dict[int, str]:
    """By their events' places. Each is packed once, so that it can be done ahead of the commit."""
    filmed = {place: one for place, one in enumerate(played.events) if isinstance(one, Filmed)}
    if not filmed:
        return {}
    from saves.db import films

    for one in filmed.values():
        one.packed = one.packed or films.packed(one, rules)
    return {place: one.packed for place, one in filmed.items()}


def _drop_undone(store: Store, state: State, touched: Touches) -> None:
    """A new order ends its author's redo, and any other that it has got in the way of."""
    undone = store.undone()
    for place, one in enumerate(undone):
        own = Touches.of(one)
        if one.undone_by == state.hand or touched.rests_on(own) or own.rests_on(touched):
            batch = [other for other in undone if other.undone == one.undone]
            for lost in (*batch, *resting_on(one, undone[place + 1 :])):
                store.drop_step(lost.id)


def look(store: Store, state: State) -> None:
    """Finds what the next undo and redo would be."""
    latest, own = store.last_done(), _last_own(store, state)
    undone = [one for one in store.undone() if one.undone_by == state.hand]
    batch = max((one.undone for one in undone), default=0)
    state.done = (own.id,) if own else ()
    state.undone = tuple(one.id for one in undone if one.undone == batch)
    state.head = state.head._replace(cursor=latest.id if latest else 0)


def _last_own(store: Store, state: State) -> StepMark | None:
    """A seat has his own last order. The referee has anyone's."""
    if state.hand != REFEREE:
        return store.last_done(by=state.hand)
    return store.last_done(unless_by=COMPUTER) or next(iter(store.done_after(0)), None)


def next_undo(store: Store, state: State) -> Undoing | None:
    if pending := state.pending:
        return Undoing(0, pending.given.author, _what(pending))
    step = store.step(state.done[-1]) if state.done else None
    return step and Undoing(step.id, step.author, step.label)


def authors(store: Store, state: State, *, back: bool) -> set[str]:
    """Whose order the next undo or redo would touch; nobody's if there is none."""
    steps = state.done[-1:] if back else state.undone[:1]
    return {store.step(step).author for step in steps}


def obstacle(store: Store, state: State, *, back: bool) -> Say | None:
    """Names the order of another's that keeps the next undo, or redo, from being made."""
    if back and state.done:
        first, *later = store.done_after(state.done[-1] - 1)
        found = [one for one in resting_on(first, later) if one.author != COMPUTER]
        told = "league.undo.depends"
    elif state.undone and not back:
        undone = store.undone()
        own = [Touches.of(one) for one in undone if one.id in state.undone]
        earlier = (one for one in undone if one.id < state.undone[0])
        found = [one for one in earlier if any(step.rests_on(Touches.of(one)) for step in own)]
        told = "league.undo.waits"
    else:
        return None
    if not found:
        return None
    step = store.step(found[0].id)
    return say(told, who=who(step.author, state.campaign), what=step.label)


def is_a_players(author: str) -> bool:
    return author == SEVERAL or author.startswith(SEAT)


def who(author: str, campaign: Campaign) -> Say | str:
    seated = (band.name for band in campaign.warbands if author == f"(seat {band.id})")
    return next(seated, say("league.undo.several" if author == SEVERAL else "league.referee"))


def undo(store: Store, state: State) -> Say:
    if pending := state.pending:
        _close(store, state, pending.given.place)
        note = say("saves.taken_back", what=_what(pending))
        return _note(store, state.head.revision, pending.order.warband, note)
    if not state.done:
        raise Refusal("saves.nothing_to_undo")
    if why := obstacle(store, state, back=True):
        raise Refusal(why.id, **why.args)
    first, *later = store.done_after(state.done[-1] - 1)
    for one in reversed([first, *resting_on(first, later)]):
        step = _travel(store, state, one.id, back=True)
    note = say("saves.undone", what=step.label)
    if state.hand == REFEREE and (name := who(step.author, state.campaign)) != say(
        "league.referee"
    ):
        note = say("league.undo.of_another", who=name, what=step.label)
    look(store, state)
    return _note(store, step.id, step.warband, note)


def redo(store: Store, state: State) -> Say:
    if state.pending:
        raise Refusal("saves.answer_first")
    if not state.undone:
        raise Refusal("saves.nothing_to_redo")
    if why := obstacle(store, state, back=False):
        raise Refusal(why.id, **why.args)
    first, *_ = [_travel(store, state, step, back=False) for step in state.undone]
    look(store, state)
    return _note(store, first.id, first.warband, say("saves.redone", what=first.label))


def _what(pending: Pending) -> Say:
    return pending.events[0].say if pending.events else pending.question.text


def _travel(store: Store, state: State, number: int, *, back: bool) -> Step:
    step = store.step(number)
    changed = [change.reversed() for change in step.changes] if back else step.changes
    changed = [changes.fitted(change, state.campaign, state.rules) for change in changed]
    _arrive(store, state, changes.applied(state.campaign, changed, state.rules), changed)
    store.mark_step(step.id, state.head.revision if back else 0, state.hand if back else "")
    journal.mark(store.db, step.id, undone=back)
    return step


def _arrive(store: Store, state: State, campaign: Campaign, changed: list[Change]) -> None:
    store.write(changed, campaign)
    if (campaign.pack, campaign.options) != (state.campaign.pack, state.campaign.options):
        state.rules = store.rules_of(campaign)
    state.campaign = campaign


def _note(store: Store, step: int, warband: int, note: Say) -> Say:
    journal.append(store.db, step, [Event(note, warband=warband)], note=True)
    return note
