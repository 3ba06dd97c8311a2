"""Checks what was typed into a rule set's form."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from domain.core.say import BadInput, Say, say, verbatim
from domain.ruleset.views import Field
from domain.state.battle import Unit

MOST_COUNTED = 9999
NOTHING = ("", verbatim("-"))
YES_NO = (("no", say("core.no")), ("yes", say("core.yes")))


def yes_no(holds: bool) -> str:
    return "yes" if holds else "no"


def named_choices(units: Iterable[Unit]) -> tuple[tuple[str, Say], ...]:
    return tuple((str(unit.id), verbatim(unit.name)) for unit in units)


def filled(fields: Sequence[Field], values: Mapping[str, Any]) -> dict[str, Any]:
    """Each field's new value, or its old one if none is given."""
    return {
        field.id: _checked(field, values[field.id]) if field.id in values else field.value
        for field in fields
        if field.kind != "heading"
    }


def _checked(field: Field, value: Any) -> Any:
    keys = [key for key, _ in field.choices]
    if field.kind == "number":
        is_sound = isinstance(value, int) and field.low <= value <= field.high
    elif field.kind == "many":
        value = tuple(value)
        is_sound = all(key in keys and value.count(key) <= max(field.high, 1) for key in value)
    else:
        is_sound = value in keys if field.kind == "choice" else isinstance(value, str)
    if not is_sound:
        raise BadInput("core.bad_field", field=field.label, value=str(value))
    return value
