"""Leaving a line of text in a battle."""

from domain.core.say import say
from saves.play.talk import LONGEST_LINE
from tui.screens.shell.open_campaign import Desk
from tui.widgets.dialogs import Ask


def ask_line(desk: Desk) -> Ask:
    battle = desk.campaign.focus  # The view may move on while he types.

    def leave(text: str) -> None:
        if text:
            desk.app.tell(desk.session.say_a_line(text, battle).say)

    prompt = say("hosting.line_prompt")
    return Ask(desk.app, say("keys.say_a_line"), leave, prompt=prompt, limit=LONGEST_LINE)
