"""Where a player's theme and motion are kept: beside his language."""

from typing import Protocol

from saves.campaigns.library import _set, _settings


class Memory(Protocol):
    """A seat's is its `Session`."""

    def recall(self, key: str) -> str: ...

    def remember(self, key: str, value: str) -> None: ...


class Home:
    """That of the player at his own machine, for all his campaigns."""

    def recall(self, key: str) -> str:
        return _settings().get(key, "")

    def remember(self, key: str, value: str) -> None:
        _set(key, value)
