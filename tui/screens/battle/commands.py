"""The keys of the battlefield, in each of its modes."""

from collections.abc import Callable
from functools import partial

from domain.core.say import Say, say
from domain.league import seats
from domain.orders.engine import Order
from domain.orders.fighting import Abandon, EndTurn, Retreat
from tui.actions import Command
from tui.screens.battle import deeds, hints, intent_keys, panes
from tui.screens.battle.aiming import Aiming
from tui.screens.battle.field import Field
from tui.screens.battle.log import LogPage
from tui.screens.battle.overlays import overlay_commands
from tui.screens.battle.overview import overview
from tui.screens.battle.tabletop_forms import call_form
from tui.screens.battle.tabletop_keys import tabletop_commands
from tui.screens.battle.watching import choose_battle, is_onlooker
from tui.widgets.dialogs import Confirm
from tui.widgets.names import with_short_names
from tui.widgets.reader import Reader

_LEAP = 8
_STEPS = {
    "up": (0, -1),
    "down": (0, 1),
    "left": (-1, 0),
    "right": (1, 0),
}
# With Num Lock off, these are the keypad's corners.
_DIAGONALS = {"first": (-1, -1), "page_up": (1, -1), "last": (-1, 1), "page_down": (1, 1)}
_IN_LISTS = {"page_up": (0, -_LEAP), "page_down": (0, _LEAP), "first": (-1, 0), "last": (1, 0)}


def field_commands(field: Field) -> list[Command]:
    phase = field.position.battle.phase
    if is_onlooker(field.desk):
        return _looking_on(field) + _arrows(field) + reading_commands(field)
    if field.desk.session.awaits_computer:
        return _watching(field) + _arrows(field) + reading_commands(field)
    if at_table := tabletop_commands(field):
        return at_table + _arrows(field) + reading_commands(field)
    if phase != "over" and (waiting := _waiting(field)):
        return waiting + _arrows(field) + reading_commands(field)
    if field.intending:
        own = intent_keys.intending_commands(field, field.intending)
    elif field.aiming and field.aiming.boosting:
        own = _boosting(field, field.aiming)
    elif field.aiming:
        own = _aiming(field, field.aiming) + _arrows(field)
    elif phase == "over":
        own = [Command("done", field.desk.lead_on, label=say("field.key.go_on")), *_arrows(field)]
    else:
        own = (_deploying if phase == "deploy" else _playing)(field) + _arrows(field)
    return _hinting(field, own) + reading_commands(field)


def _looking_on(field: Field) -> list[Command]:
    desk, seat = field.desk, field.desk.session.seat
    leave = partial(desk.view, seat) if seat else partial(desk.show, "roster")
    why = desk.session.why_only_looking() or seats.only_own(desk.campaign, seat)
    has_others = any(one.number != desk.campaign.focus for one in desk.campaign.live_battles)
    other = Command(
        "battle_join", partial(choose_battle, desk), label=say("hosting.key.other_battle")
    )
    return [
        *([other] if has_others else []),
        Command("back", leave, label=say("record.menu.stop_watching") if seat else None),
        *(Command(action, field.cancel, why, shown=False) for action in ("choose", "end_turn")),
    ]


def _waiting(field: Field) -> list[Command]:
    """For a seat while the other side has the turn; otherwise nothing."""
    battle = field.position.battle
    side = battle.side(battle.turn)
    if (why := field.desk.session.why_not(EndTurn(side.warband))) is None:
        return []
    label = with_short_names(say("seats.their_turn", warband=side.name))
    return [
        Command("choose", field.cancel, why, label),
        Command("end_turn", field.cancel, why, shown=False),
        *(one for one in field.desk.visitors.commands() if one.action == "say_a_line"),
        *_calling(field),
    ]


def _watching(field: Field) -> list[Command]:
    opponent = field.opponent
    pause = say("computer.key.go_on") if opponent.is_paused else None
    return [
        Command("skip_computer", opponent.skip),
        Command("pause_computer", opponent.toggle_pause, label=pause),
        *hints.handing_commands(field),
        *(command for command in _leaving(field) if command.action == "abandon"),
    ]


def _hinting(field: Field, usual: list[Command]) -> list[Command]:
    """Enter takes a hint as it is. Any other key goes on from it, and makes it the player's own."""
    if field.hint is None:
        return usual
    order = field.hint.order

    def leaving_hint(run: Callable[[], object]) -> None:
        field.hint = None
        run()

    take: Callable[[], object] = partial(field.desk.give, order)
    if isinstance(order, Retreat):
        take = next(command.run for command in _leaving(field) if command.action == "retreat")
    return [
        Command("choose", take, label=say("computer.key.take_hint")),
        Command("back", partial(leaving_hint, field.cancel)),
        *(
            command._replace(run=partial(leaving_hint, command.run))
            for command in usual
            if command.action not in ("choose", "back")
        ),
    ]


def reading_commands(field: Field) -> list[Command]:
    """These work in every mode, and while a question is open."""
    app = field.desk.app

    def log() -> None:
        app.open(LogPage(field.desk, len(field.log.news)))

    def sides() -> None:
        app.open(Reader(app, say("keys.sides"), partial(overview, app.voice, field.position)))

    def details() -> None:
        app.open(Reader(app, say("keys.details"), partial(panes.details, app.voice, field)))

    own = [Command("sides", sides), Command("battle_log", log), Command("details", details)]
    return own + overlay_commands(field)


def _arrows(field: Field) -> list[Command]:
    def step(action: str, dx: int, dy: int, label: Say | None = None) -> Command:
        return Command(action, partial(field.move, dx, dy), label=label, shown=False)

    if field.position.battle.is_at_table:
        return [step(action, *by) for action, by in (_STEPS | _IN_LISTS).items()]
    return [
        *(step(action, *by) for action, by in _STEPS.items()),
        *(step(key, *by, say(f"field.key.diagonal.{key}")) for key, by in _DIAGONALS.items()),
        *(step(f"leap_{way}", dx * _LEAP, dy * _LEAP) for way, (dx, dy) in _STEPS.items()),
    ]


def _tabs(turn: Callable[[int], None], label: str, shown: bool = True) -> list[Command]:
    return [
        Command("next", partial(turn, 1), label=say(label), shown=shown),
        Command("previous", partial(turn, -1), shown=False),
    ]


def _confirmed(field: Field, question: Say, order: Order) -> None:
    desk = field.desk
    desk.app.open(Confirm(desk.app, question, lambda: desk.give(order)))


def _leaving(field: Field) -> list[Command]:
    battle, warband = field.position.battle, field.position.warband_on_turn
    ask = with_short_names(say("field.ask.retreat", warband=battle.side(battle.turn).name))
    retreat = partial(_confirmed, field, ask, Retreat(warband))
    abandon = partial(_confirmed, field, say("field.ask.abandon"), Abandon(warband))
    return [
        Command("retreat", retreat, field.desk.refusal(Retreat(warband)), shown=False),
        Command("abandon", abandon, field.desk.session.why_not(Abandon(warband)), shown=False),
    ]


def _deploying(field: Field) -> list[Command]:
    ready = partial(field.desk.give, EndTurn(field.position.warband_on_turn))
    places = field.lifted or field.pointed is None
    label = say("field.key.place" if places else "field.key.pick")
    return [
        Command("choose", field.place if places else field.lift, label=label),
        *_tabs(field.next_fighter, "field.key.fighter"),
        Command("end_turn", ready, label=say("field.key.deployed")),
        Command("back", field.cancel, shown=field.lifted),
        hints.hint_command(field)._replace(shown=False),
        *hints.handing_commands(field),
        *_leaving(field),
    ]


def _end_turn(field: Field) -> None:
    position = field.position
    battle, order = position.battle, EndTurn(position.warband_on_turn)
    # Some goes are over before they begin, so a spent fighter proves nothing.
    # At a table figures move without an order, so an empty turn is no slip.
    if battle.acting or not position.ready or battle.is_at_table:
        field.desk.give(order)
    else:
        _confirmed(field, say("field.ask.end_turn"), order)


def _calling(field: Field) -> list[Command]:
    desk, battle = field.desk, field.position.battle
    call = Command("call_battle", lambda: desk.app.open(call_form(desk, battle)))
    return [call] if battle.is_at_table else []


def _faces_computer(field: Field) -> bool:
    return any(side.computer for side in field.position.battle.sides)


def _playing(field: Field) -> list[Command]:
    pointed = field.pointed
    label = "go_there"
    if pointed and pointed.side == field.position.battle.turn:
        label = "deeds"
    elif pointed and (pointed.is_standing or pointed.at is None):
        label = "strike"
    return [
        Command("choose", partial(deeds.do_the_obvious, field), label=say(f"field.key.{label}")),
        *_tabs(field.next_fighter, "field.key.fighter"),
        Command("end_turn", partial(_end_turn, field)),
        *intent_keys.opening_commands(field),
        hints.hint_command(field)._replace(shown=_faces_computer(field)),
        *deeds.deed_commands(field),
        *hints.handing_commands(field),
        *_calling(field),
        Command("deed_menu", partial(deeds.open_menu, field, pointed or field.unit), shown=False),
        Command("back", field.cancel, label=say("field.key.to_selected"), shown=False),
        *_leaving(field),
    ]


def _boost(field: Field, change: Callable[[], None]) -> None:
    slot = field.aiming and field.aiming.slot
    change()
    if field.aiming and field.aiming.slot != slot:
        field.settle()


def _digits(field: Field, aiming: Aiming) -> list[Command]:
    return [
        Command(
            f"boost.{n}",
            partial(_boost, field, partial(aiming.cycle, boost)),
            label=boost.label,
            shown=False,
        )
        for n, boost in enumerate(aiming.offer.boosts, 1)
    ]


def _aiming(field: Field, aiming: Aiming) -> list[Command]:
    def open_boosts() -> None:
        aiming.boosting = True

    verb = say(f"deeds.{aiming.offer.deed.verb}")
    label = verb if aiming.is_last_slot else say("field.key.add_target")
    commands = [Command("choose", partial(field.confirm, aiming), field.aim_refusal(aiming), label)]
    if len(aiming.aim.slots) > aiming.aim.needed:
        is_short = len(aiming.chosen) < aiming.aim.needed
        why = say("field.aim.too_few", count=aiming.aim.needed) if is_short else None
        fewer = partial(field.confirm_fewer, aiming)
        commands.append(Command("fewer_targets", fewer, why or aiming.preview().refusal))
    if aiming.slot:
        commands += _tabs(field.next_target, "field.key.target")
    if aiming.offer.boosts:
        commands += [Command("boosts", open_boosts), *_digits(field, aiming)]
    return [*commands, Command("back", field.cancel)]


def _boosting(field: Field, aiming: Aiming) -> list[Command]:
    boost = aiming.offer.boosts[aiming.boost_cursor.index]
    counted = boost.most > 1
    return [
        Command("mark", partial(_boost, field, partial(aiming.cycle, boost))),
        Command("done", field.cancel),
        Command("less", partial(_boost, field, partial(aiming.step, boost, -1)), shown=counted),
        Command("more", partial(_boost, field, partial(aiming.step, boost, 1)), shown=counted),
        Command("back", field.cancel),
        Command("boosts", field.cancel, label=say("keys.back"), shown=False),
        *aiming.boost_cursor.commands(),
        *_digits(field, aiming),
    ]
