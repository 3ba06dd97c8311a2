"""What the server bears. A whole club may come from one address, and share one watcher's key."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Limits:
    """`docs/hosting.md` states each of these."""

    strangers: int = 128  # Connections that have no seat yet.
    strangers_of_address: int = 64
    login_seconds: float = 120
    attempts: int = 20  # An agent offers every key that it holds.
    connections: int = 160
    connections_of_key: int = 40
    visits: int = 160  # Apps and commands: a connection may carry several.
    visits_of_key: int = 40
    unused_seconds: float = 60  # For a connection that runs nothing.
    finished_seconds: float = 600  # The same, after its last visit.
    idle_seconds: float = 12 * 3600
    command_seconds: float = 600
    stalled_seconds: float = 120  # For output that the other end does not take.
    flood_seconds: float = 10  # For keys that the app cannot keep up with.
    input_bytes: int = 8 * 2**20
    command_letters: int = 4096
    columns: int = 500
    rows: int = 200
