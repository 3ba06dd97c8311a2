"""Picks or types how one of a caster's spells looks."""

from functools import partial
from typing import TYPE_CHECKING

from domain.core.say import say, term
from domain.orders.trappings import SetTrapping
from domain.ruleset.views import Field
from tui.widgets.dialogs import Ask
from tui.widgets.pick import Choice, Pick

if TYPE_CHECKING:
    from tui.screens.shell.open_campaign import Desk

_PICKED, _TYPED = "trapping.", "own_trapping."


def choose_trapping(desk: "Desk", fighter_id: int) -> None:
    form = {field.id: field for field in desk.rules.sheets.form(desk.campaign.fighter(fighter_id))}
    spells = [key.removeprefix(_TYPED) for key in form if key.startswith(_TYPED)]
    choices = [Choice(term("spells", spell), spell) for spell in spells]
    chosen = partial(_for_spell, desk, fighter_id, form)
    desk.app.open(Pick(desk.app, say("town.form.trappings"), choices, chosen))


def _for_spell(desk: "Desk", fighter_id: int, form: dict[str, Field], spell: str) -> None:
    title, typed, picked = term("spells", spell), form[_TYPED + spell], form.get(_PICKED + spell)

    def keep(trapping: str) -> None:
        desk.give(SetTrapping(desk.warband, fighter_id, spell, trapping))

    def chosen(trapping: str | None) -> None:
        if trapping is None:
            desk.app.open(Ask(desk.app, title, keep, typed.value))
        else:
            keep(trapping)

    choices = [Choice[str | None](name, key) for key, name in (picked.choices if picked else ())]
    choices.append(Choice(typed.label, None, typed.value))
    desk.app.open(Pick(desk.app, title, choices, chosen, start=picked and picked.value))
