"""Moving a save from one state to the next: by an order, an undo or a redo.

Each function writes to the store, inside the caller's transaction, and makes `state` agree.
"""

from dataclasses import dataclass

from domain.core.say import Refusal, Say, say
from domain.core.table import Event
from domain.orders.engine import Played
from domain.ruleset.protocol import Rules
from domain.state.campaign import Campaign
from saves.db import changes, journal
from saves.db.changes import Change
from saves.db.store import Head, Step, Store
from saves.play.pending import Given, Pending

COMPUTER = "(computer)"  # The author of its steps.
SEVERAL = "(several)"  # The author of an order that one gave and another answered.


@dataclass
class State:
    """The save as of one revision. A write changes a copy, which counts once it is committed."""

    head: Head
    campaign: Campaign
    rules: Rules
    done: tuple[int, ...]  # The steps that can be undone, the latest last.
    undone: tuple[int, ...]  # The steps that can be redone, the next first.
    pending: Pending | None


def record(store: Store, state: State, given: Given, played: Played) -> None:
    """Keep an order open at its question, or add it as a step."""
    state.pending = Pending.of(given, played)
    store.set_open_order(given.stored() if state.pending else None)
    if not state.pending:
        add(store, state, given, played)


def add(store: Store, state: State, given: Given, played: Played) -> None:
    """Add a finished order as a step. Another's open order stays open."""
    old, new = state.campaign, played.campaign
    if pack := given.order.new_pack:
        store.keep_pack(pack)
    changed = changes.between(old, new, state.rules)
    if given.order.is_sequel:
        _add_to_last_step(store, state, played, changed)
        return
    label = played.events[0].say if played.events else say("saves.an_order")
    step = Step(state.head.revision, given.author, given.order.warband, label, changed)
    if state.undone:
        store.drop_steps(after=state.head.cursor)
    store.add_step(step, new.battles_played)
    state.done, state.undone = (*state.done, step.id), ()
    if new.battles_played > old.battles_played:
        pruned = store.prune_steps(new.battles_played)
        state.done = tuple(kept for kept in state.done if kept > pruned)
    opens_battle = bool(new.live_battle and not old.live_battle)
    journal.append(store.db, step.id, played.events, opens_battle=opens_battle)
    _arrive(store, state, new, changed)


def _add_to_last_step(store: Store, state: State, played: Played, changed: list[Change]) -> None:
    """With no step to join, it is part of the earliest state that undo can reach."""
    store.drop_steps(after=state.head.cursor)
    state.undone = ()
    step = state.done[-1] if state.done else state.head.revision
    if state.done:
        whole = changes.joined(store.step(step).changes, changed)
        store.amend_step(step, whole, played.campaign.battles_played)
    journal.append(store.db, step, played.events)
    _arrive(store, state, played.campaign, changed)


def authors(store: Store, state: State, *, back: bool) -> set[str]:
    """Whose order the next undo or redo would touch; nobody's if there is none."""
    for step in reversed(state.done) if back else state.undone:
        if (author := store.step(step).author) != COMPUTER:
            return {author}
    return {COMPUTER} if (state.done if back else state.undone) else set()


def undo(store: Store, state: State) -> Say:
    if pending := state.pending:
        store.set_open_order(None)
        state.pending = None
        what = pending.events[0].say if pending.events else pending.question.text
        note = say("saves.taken_back", what=what)
        return _note(store, state.head.revision, pending.order.warband, note)
    if not state.done:
        raise Refusal("saves.nothing_to_undo")
    while True:
        step = store.step(state.done[-1])
        state.done, state.undone = state.done[:-1], (step.id, *state.undone)
        _travel(store, state, step, back=True)
        if step.author != COMPUTER or not state.done:
            return _note(store, step.id, step.warband, say("saves.undone", what=step.label))


def redo(store: Store, state: State) -> Say:
    if state.pending:
        raise Refusal("saves.answer_first")
    if not state.undone:
        raise Refusal("saves.nothing_to_redo")
    first = step = store.step(state.undone[0])
    while step is first or step.author == COMPUTER:
        state.done, state.undone = (*state.done, step.id), state.undone[1:]
        _travel(store, state, step, back=False)
        if not state.undone:
            break
        step = store.step(state.undone[0])
    return _note(store, first.id, first.warband, say("saves.redone", what=first.label))


def _travel(store: Store, state: State, step: Step, *, back: bool) -> None:
    changed = [change.reversed() for change in step.changes] if back else step.changes
    _arrive(store, state, changes.applied(state.campaign, changed, state.rules), changed)
    journal.mark(store.db, step.id, undone=back)


def _arrive(store: Store, state: State, campaign: Campaign, changed: list[Change]) -> None:
    store.write(changed, campaign)
    if (campaign.pack, campaign.options) != (state.campaign.pack, state.campaign.options):
        state.rules = store.rules_of(campaign)
    state.campaign = campaign
    state.head = state.head._replace(cursor=state.done[-1] if state.done else 0)


def _note(store: Store, step: int, warband: int, note: Say) -> Say:
    journal.append(store.db, step, [Event(note, warband=warband)], note=True)
    return note
