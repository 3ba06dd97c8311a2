"""Plays the app by keys alone, and reads the screen as plain text."""

from contextlib import asynccontextmanager

from textual import events

from tui.actions import key_of


class Player:
    """Keys are handled as they are sent, and time passes only when a test says so."""

    def __init__(self, app, pilot, timers):
        self.app = app
        self.pilot = pilot
        self.timers = timers

    def tick(self):
        """Rings the timers that are set now."""
        due, self.timers[:] = list(self.timers), []
        for ring in due:
            ring()

    def wait(self):
        """Until no timer is set."""
        while self.timers:
            self.tick()

    async def press(self, keys):
        """Presses keys named with spaces between them: `down enter q ?`."""
        for name in keys.split():
            await self._send(name)

    async def type(self, text):
        for character in text:
            await self._send(character)

    async def paste(self, text):
        await self.app.on_event(events.Paste(text))

    async def resize(self, width, height):
        await self.pilot.resize_terminal(width, height)
        while len(self.app.canvas.lines) != height and not self.app.is_ending:
            await self.pilot.pause(0.01)

    async def _send(self, pressed):
        await self.app.on_event(events.Key(pressed, key_of(pressed).character or None))

    @property
    def text(self):
        return self.app.canvas.text

    @property
    def footer(self):
        return self.text.split("\n")[-1]

    @property
    def selected(self):
        """The text that is in reverse video."""
        spans = (span for row in self.app.canvas.lines for span in row)
        return "".join(span.text for span in spans if "selected" in span.role).strip()


@asynccontextmanager
async def playing(app, size=(80, 24)):
    timers = []
    app.timer = lambda seconds, ring: timers.append(ring)
    app.in_thread = lambda work, then: timers.append(lambda: then(work()))
    async with app.run_test(size=size) as pilot:
        yield Player(app, pilot, timers)
