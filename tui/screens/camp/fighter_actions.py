"""What can be done to one fighter, from the roster and from his own page alike."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from domain.core.say import say
from domain.orders.roster import Bench, Dismiss, NameLeader, Rename
from tui.actions import Command
from tui.screens.camp.hiring import alike_refusal, hire_alike
from tui.widgets.dialogs import Ask, Confirm

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk


def fighter_commands(desk: "Desk", fighter_id: int) -> list[Command]:
    fighter, band = desk.campaign.fighter(fighter_id), desk.warband
    bench, lead = Bench(band, fighter_id, not fighter.benched), NameLeader(band, fighter_id)
    out_of_camp = desk.refusal(bench)  # Benching asks only that he be alive and in camp.
    unbench = say("roster.unbench") if fighter.benched else None
    not_his = desk.session.why_not(bench)
    goal = Command(
        "set_goal", partial(desk.open, "goal", fighter_id), out_of_camp if fighter.dead else not_his
    )
    has_goals = desk.cached("goals", lambda: desk.rules.sheets.card(fighter).glance.can_have_goal)
    alike = out_of_camp or alike_refusal(desk, fighter)
    is_caster = any(kind == "spells" for kind, _ in desk.rules.sheets.entries(fighter))
    looks = Command("trappings", partial(_trappings, desk, fighter_id), out_of_camp, shown=False)
    return [
        Command("equip", partial(_equip, desk, fighter_id), out_of_camp),
        Command("edit_fighter", partial(_edit, desk, fighter_id), out_of_camp),
        *([goal] if has_goals else []),
        *([looks] if is_caster else []),
        Command("bench", partial(desk.give, bench), out_of_camp, unbench),
        Command(
            "hire_alike", partial(hire_alike, desk, fighter_id), alike, say("roster.alike.key")
        ),
        Command("notes", partial(_notes, desk, fighter_id)),
        Command("rename_fighter", partial(_rename, desk, fighter_id)),
        Command("name_forms", partial(desk.open, "name_forms", fighter_id), not_his),
        Command("name_leader", partial(desk.give, lead), desk.refusal(lead)),
        Command("dismiss", partial(_dismiss, desk, fighter_id), out_of_camp),
        Command("fighter_journal", partial(desk.show_journal, fighter_id, career=False)),
    ]


def undo_commands(desk: "Desk", fighter_id: int) -> list[Command]:
    """Undo and redo for a page about one fighter. It closes if he is no longer in view."""

    def travel(step: Callable[[], None]) -> None:
        step()
        if not any((f.id, f.warband) == (fighter_id, desk.warband) for f in desk.campaign.fighters):
            desk.show()

    return [
        Command("undo", partial(travel, desk.undo)),
        Command("redo", partial(travel, desk.redo), shown=desk.session.can_redo),
    ]


def _equip(desk: "Desk", fighter_id: int) -> None:
    from tui.screens.camp.gear import GearPage

    desk.app.open(GearPage(desk, fighter_id))


def _edit(desk: "Desk", fighter_id: int) -> None:
    from tui.screens.camp.fighter_form import edit

    edit(desk, fighter_id)


def _trappings(desk: "Desk", fighter_id: int) -> None:
    from tui.screens.camp.trappings import choose_trapping

    choose_trapping(desk, fighter_id)


def _notes(desk: "Desk", fighter_id: int) -> None:
    from tui.screens.camp.notes import NotesPage

    desk.app.open(NotesPage(desk, fighter_id))


def _rename(desk: "Desk", fighter_id: int) -> None:
    old = desk.campaign.fighter(fighter_id).name

    def rename(name: str) -> None:
        if name != old:
            desk.give(Rename(desk.warband, fighter_id, name))

    desk.app.open(Ask(desk.app, say("roster.new_name"), rename, old))


def _dismiss(desk: "Desk", fighter_id: int) -> None:
    def dismiss() -> None:
        desk.give(Dismiss(desk.warband, fighter_id))
        desk.show()

    question = say("roster.dismiss", name=desk.campaign.fighter(fighter_id).name)
    desk.app.open(Confirm(desk.app, question, dismiss, title=say("keys.dismiss")))
