"""Writes a file whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkstemp
from typing import BinaryIO


@contextmanager
def private_file(path: Path, *, overwrite: bool = False) -> Iterator[BinaryIO]:
    """Only its owner can read it, and it gets its name once all of it is on the disk."""
    descriptor, draft = mkstemp(dir=path.parent, prefix=".ratifact-", suffix=".partial")
    try:
        with open(descriptor, "wb") as file:
            yield file
            file.flush()
            os.fsync(file)
        # A hard link would refuse a taken name in one step, but many backup volumes have none.
        path.touch(mode=0o600, exist_ok=overwrite)
        os.replace(draft, path)
    finally:
        Path(draft).unlink(missing_ok=True)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)
