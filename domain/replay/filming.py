"""Catching the field between two turns, which may be in the middle of an order."""

from collections.abc import Iterable

from domain.core.say import Arg
from domain.core.table import Event, Someone, Table
from domain.state.battle import Battle
from domain.state.campaign import Campaign

TURN = "battle.turn"
VERDICTS = ("battle.won", "battle.drawn")
_CUTS = frozenset({TURN, *VERDICTS})


class Filmed(Event):
    """An event that brings something for the replay. To all other code it is the plain event."""

    field: Battle | None = None  # As it stood when this was told.
    unseen: tuple[Event, ...] = ()  # A whole battle, of which this is all that the journal tells.
    packed: str = ""  # Both, as the journal keeps them, once that has been worked out.


def filmed(event: Event, field: Battle | None = None, unseen: Iterable[Event] = ()) -> Filmed:
    twin = Filmed(*event)
    twin.field, twin.unseen = field, tuple(unseen)
    return twin


class FilmedTable(Table):
    """Copies the field at each change of turn, before the next turn's first steps alter it."""

    def tell(self, message: str, /, *who: Someone, **args: Arg) -> None:
        super().tell(message, *who, **args)
        if message in _CUTS:
            self._film()

    def announce(self, message: str, band: int, coins: int = 0, /, **args: Arg) -> None:
        super().announce(message, band, coins, **args)
        if message in _CUTS:
            self._film()

    def _film(self) -> None:
        self.events[-1] = filmed(self.events[-1], self.battle and self.battle.copy())

    def told(self, after: Campaign) -> tuple[Event, ...]:
        """The events of a finished order. A battle's last frame is the field that it left."""
        for event in self.events:
            if isinstance(event, Filmed) and not event.unseen:
                is_last = event.say.id in VERDICTS or event.field is None
                event.field = (is_last and after.battlefield(event.battle)) or event.field
        return tuple(self.events)
