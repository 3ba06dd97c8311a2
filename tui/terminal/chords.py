"""How a key pressed with Alt reaches the app."""

from textual import events


class AltPrefix(events.Key):
    """An Escape that came in one piece with the next key, as it does when Alt is held."""

    def __init__(self) -> None:
        super().__init__("escape", None)
