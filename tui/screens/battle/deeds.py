"""A fighter's deeds, as a menu and as hot keys."""

from collections.abc import Iterator, Sequence
from functools import partial

from domain.core.say import Refusal, Say, say
from domain.ruleset.views import Offer
from domain.state.battle import Unit
from tui.actions import KEYS, Command
from tui.screens.battle.field import Field
from tui.screens.shell.entry_meanings import entry_lines
from tui.widgets.lines import Line
from tui.widgets.pick import Choice, Pick


def _key(offer: Offer) -> str:
    return next(iter(KEYS.get(f"deed.{offer.deed.verb}", ())), "")


def pick_deed(field: Field, unit: Unit, offers: Sequence[Offer]) -> None:
    """What he can do comes first; the rest stays in the list with its reason."""
    app = field.desk.app
    choices = [
        Choice(offer.label, offer, "" if offer.refusal else _key(offer), offer.refusal)
        for offer in sorted(offers, key=lambda offer: offer.refusal is not None)
    ]
    has_entries = all(isinstance(offer.label.args.get("what"), Say) for offer in offers)

    def detail(offer: Offer, width: int) -> list[Line]:
        return entry_lines(field.desk, offer.label.args["what"], width)

    begin = partial(field.begin, unit)
    app.open(Pick(app, unit.name, choices, begin, detail if has_entries else None))


def open_menu(field: Field, unit: Unit) -> None:
    if any(one is unit for one in field.position.ready):
        field.select(unit)
    pick_deed(field, unit, field.position.offers(unit.id))


def _by_verb(field: Field, unit: Unit) -> dict[str, list[Offer]]:
    verbs: dict[str, list[Offer]] = {}
    for offer in field.position.offers(unit.id):
        verbs.setdefault(offer.deed.verb, []).append(offer)
    return verbs


def _verb_commands(field: Field, unit: Unit, verb: str, offers: list[Offer]) -> Iterator[Command]:
    action, legal = f"deed.{verb}", [offer for offer in offers if not offer.refusal]
    refusal = None if legal else offers[0].refusal
    shown = bool(legal) and action in KEYS
    if len(offers) == 1:
        run = partial(field.begin, unit, offers[0])
    else:
        run = partial(pick_deed, field, unit, offers)
    yield Command(action, run, refusal, say(f"deeds.{verb}"), shown)
    for offer in offers if len(offers) > 1 else ():
        begin = partial(field.begin, unit, offer)
        yield Command(f"{action}.{offer.deed.what}", begin, offer.refusal, offer.label, shown=False)


def deed_commands(field: Field) -> list[Command]:
    """The actor's deeds. What an enemy under the cursor may do out of turn takes its key."""
    actor, pointed = field.actor, field.pointed
    verbs = {verb: (actor, offers) for verb, offers in _by_verb(field, actor).items()}
    if pointed and pointed is not actor:
        for verb, offers in _by_verb(field, pointed).items():
            his_own = verbs[verb][1] if verb in verbs else []
            if all(one.refusal for one in his_own) and not all(one.refusal for one in offers):
                verbs[verb] = (pointed, offers)
    return [
        command
        for verb, (unit, offers) in verbs.items()
        for command in _verb_commands(field, unit, verb, offers)
    ]


def do_the_obvious(field: Field) -> None:
    """Enter: a menu on one's own fighter, a blow at an enemy, a move to a cell."""
    position, pointed, unit = field.position, field.pointed, field.unit
    is_own = pointed is not None and pointed.side == position.battle.turn
    if pointed and is_own and pointed.is_standing:
        open_menu(field, pointed)
    elif pointed and (pointed.is_standing or is_own or pointed.at is None):
        if offer := position.deed_against(unit.id, pointed.id):
            field.begin(unit, offer)
        elif is_own:
            open_menu(field, pointed)
        elif pointed.at and any(unit is one for one in position.ready):
            field.intend(tuple(sorted(field.marked)) or (unit.id,))
        else:
            raise Refusal("field.out_of_reach", name=unit.name, target=pointed.name)
    elif offer := position.way_to(unit.id, field.cursor):
        field.begin(unit, offer)
    else:
        raise Refusal("field.no_way", name=unit.name, cell=str(field.cursor))
