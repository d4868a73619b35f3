"""The broker in files, after a kill or a full disk has left some of them empty."""

import pytest
from kombu import Connection

from config.broker import Transport


@pytest.fixture
def queue(tmp_path):
    for name in "jobs.exchange", "0_cut-short.jobs.msg":
        (tmp_path / name).touch()
    folders = dict.fromkeys(("data_folder_in", "data_folder_out", "control_folder"), str(tmp_path))
    with Connection(transport=Transport, transport_options=folders) as connection:
        yield connection.SimpleBuffer("jobs")


def test_empty_files_hold_up_no_message(queue):
    queue.put("ring")
    assert queue.get_nowait().payload == "ring"


def test_a_message_that_finds_no_room_leaves_no_file(queue, tmp_path, monkeypatch):
    def write_on_a_full_disk(path, *_, **__):
        path.touch()
        raise OSError(28, "No space left on device")

    before = set(tmp_path.iterdir())
    monkeypatch.setattr("pathlib.Path.write_text", write_on_a_full_disk)
    with pytest.raises(OSError, match="No space"):
        queue.put("ring")
    assert set(tmp_path.iterdir()) == before
