"""The broker for an installation without Redis: Kombu's folder of messages, written atomically."""

import time
import uuid
from pathlib import Path
from typing import Any

from kombu.transport import filesystem
from kombu.utils.json import dumps


class Channel(filesystem.Channel):
    def _put(self, queue: str, payload: Any, **kwargs: Any) -> None:  # type: ignore[override]
        # Kombu names the file before it fills it, and a worker that reads it in between dies.
        draft = Path(self.data_folder_out, f"{round(time.monotonic() * 1000)}_{uuid.uuid4()}")
        draft.write_text(dumps(payload), encoding="utf-8")  # type: ignore[no-untyped-call]
        draft.rename(draft.with_suffix(f".{queue}.msg"))


class Transport(filesystem.Transport):
    Channel = Channel
