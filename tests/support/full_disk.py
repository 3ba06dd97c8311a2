"""Disks that really run out of room. Each gives a folder, and `full()`, a block with no room."""

import resource
import shutil
import subprocess
from contextlib import contextmanager, suppress
from typing import NamedTuple

import pytest


class Disk(NamedTuple):
    folder: object
    full: object


@contextmanager
def _size_limit():
    """No file of this process can be written past its first bytes."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (64, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@contextmanager
def disk_of(kind, folder):
    folder.mkdir()
    if kind == "limit":
        yield Disk(folder, _size_limit)
        return

    @contextmanager
    def filled():
        with suppress(OSError), (folder / "ballast").open("wb", buffering=0) as ballast:
            while True:
                ballast.write(bytes(4096))
        try:
            yield
        finally:
            (folder / "ballast").unlink()

    mount = ["mount", "-t", "tmpfs", "-o", "size=8m", "tmpfs", folder]
    if not shutil.which("mount") or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("a small tmpfs cannot be mounted here")
    try:
        yield Disk(folder, filled)
    finally:
        subprocess.run(["umount", "--lazy", folder], check=True)
