from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import closing

from django.db import connection
from django.test import Client

from config import crowding
from governance.change import GATE, locked
from tests.world import World


def test_writes_beyond_a_locked_bases_share_are_told_to_come_back(world, monkeypatch):
    monkeypatch.setattr(crowding, "SHARE", 2)
    other, one_process = World(), Client()
    one_process.get("/healthz")

    def post(base, body):
        with closing(connection):
            headers = {"Authorization": f"Bearer {base.agent.token}"}
            return one_process.post(f"{base.agent.root}/observations", body, "application/json", headers=headers)

    with ThreadPoolExecutor(4) as threads:
        with locked(world.id, GATE):
            writes = [threads.submit(post, world, world.observation("erp", "tag", f"t{n}")) for n in range(3)]
            [refused] = (write.result() for write in wait(writes, 30, FIRST_COMPLETED).done)
            assert threads.submit(post, other, {}).result(30).status_code == 422
        assert sorted(write.result().status_code for write in writes) == [201, 201, 429]
    assert (refused["Retry-After"], refused.json()["error"]["status"]) == ("1", 429)
    assert len(world.cards(kind="claim")) == 2
    assert post(world, world.observation("erp", "tag", "later")).status_code == 201
