"""The key by which players know the host: made on first use, and for its owner's eyes alone."""

import os
from contextlib import suppress
from pathlib import Path

import asyncssh

from domain.core.say import BadInput
from saves.disk import files
from saves.disk.errors import guarded
from saves.hosting.guests import folder_of, private_folder


def host_key(save: Path) -> asyncssh.SSHKey:
    path = folder_of(save) / "host_key"
    with guarded(path):
        private_folder(save)
        if not os.path.lexists(path):
            with files.draft_of(path) as draft:
                draft.touch(0o600)
                files.fill(draft, asyncssh.generate_private_key("ssh-ed25519").export_private_key())
                draft.chmod(0o600)
                with suppress(FileExistsError):  # Another server was first.
                    os.link(draft, path)
        if path.stat().st_mode & 0o077:
            path.chmod(0o600)  # A copy may have lost its mode.
        try:
            return asyncssh.import_private_key(path.read_bytes())
        except ValueError as error:
            raise BadInput("serve.bad_host_key", path=str(path)) from error
