"""A small filesystem of the run's own, which can be filled without harm to the machine."""

import errno
import os
import shutil
import subprocess
from contextlib import contextmanager

SIZE = "512m"


@contextmanager
def small_disk(folder):
    """Leaves a plain folder where mounting is not allowed."""
    folder.mkdir()
    subprocess.run(["mount", "-t", "tmpfs", "-o", f"size={SIZE},mode=755", "tmpfs", folder], capture_output=True)
    try:
        yield folder
    finally:
        if folder.is_mount():
            subprocess.run(["umount", "--lazy", folder], check=True)


@contextmanager
def filled(disk):
    """Gives a function that takes any space which has been freed since."""
    assert disk.is_mount()
    ballast = disk / "ballast"
    with ballast.open("wb") as file:

        def top_up():
            try:
                while free := shutil.disk_usage(disk).free:
                    os.posix_fallocate(file.fileno(), ballast.stat().st_size, (free + 1) // 2)
            except OSError as error:
                if error.errno != errno.ENOSPC:
                    raise

        try:
            top_up()
            yield top_up
        finally:
            ballast.unlink()
