"""The broker for an installation without Redis: Kombu's folder of messages, made safe from kills and a full disk."""

import time
import uuid
from contextlib import suppress
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import filesystem, virtual
from kombu.utils.json import dumps, loads


class Channel(filesystem.Channel):
    # Bindings stay in memory. Kombu's file of them, once left empty, would stop every process for good.
    supports_fanout = False
    get_table = virtual.Channel.get_table

    def _put(self, queue: str, payload: Any, **kwargs: Any) -> None:  # type: ignore[override]
        # Kombu names the file before it fills it, and a worker that reads it in between dies.
        draft = Path(self.data_folder_out, f"{round(time.monotonic() * 1000)}_{uuid.uuid4()}")
        try:
            draft.write_text(dumps(payload), encoding="utf-8")  # type: ignore[no-untyped-call]
            draft.rename(draft.with_suffix(f".{queue}.msg"))
        finally:
            draft.unlink(missing_ok=True)

    def _get(self, queue: str) -> Any:  # type: ignore[override]
        # Kombu first copies the message to the temporary folder, which needs room, and two workers may both do so.
        for message in sorted(Path(self.data_folder_in).glob(f"*.{queue}.msg")):
            # Another worker may remove it first, and a power cut may have left it empty.
            with suppress(FileNotFoundError, ValueError):
                content = message.read_bytes()
                message.unlink()
                return loads(content)  # type: ignore[no-untyped-call]
        raise Empty


class Transport(filesystem.Transport):
    Channel = Channel
