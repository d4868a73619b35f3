"""The folder that carries tasks when there is no Redis."""

from queue import Empty

import pytest
from kombu import Connection

from config.celery import app


class Interrupting:
    """Calls back while the message that holds it is being written."""

    def __init__(self, call):
        self.call = call

    def __json__(self):
        self.call()
        return "whole"


@pytest.mark.skipif(not app.conf.broker_url.startswith("filesystem:"), reason="Redis is the broker")
def test_a_worker_never_sees_half_a_message(tmp_path):
    folders = dict.fromkeys(("data_folder_in", "data_folder_out", "control_folder"), str(tmp_path))
    with Connection(transport=app.conf.broker_transport or "filesystem", transport_options=folders) as connection:
        channel = connection.channel()

        def look():
            with pytest.raises(Empty):
                channel._get("celery")

        channel._put("celery", {"body": Interrupting(look)})
        assert channel._get("celery") == {"body": "whole"}
