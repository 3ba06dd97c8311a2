"""Tab in a shell. Click writes each shell's script and answers it; this is loaded only then."""

import click
from click.shell_completion import shell_complete

from domain.core.say import BadInput

SHELLS = ("bash", "zsh", "fish")


def complete(command: click.Command, variable: str, request: str) -> int:
    known = tuple(f"{shell}_source" for shell in SHELLS)
    if request.replace("_complete", "_source") not in known:
        raise BadInput("cli.bad_choice", option=variable, word=request, known=known)
    return shell_complete(command, {}, "warband", variable, request)
