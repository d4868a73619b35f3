"""Work that the real `ratifact mcp` does between calls."""

import asyncio
import fcntl

from tests.mcp.clients import call, node, over_stdio, until
from tests.model.conftest import model
from tests.scripted import judges

__all__ = ["model"]


async def merged(client):
    return (await call(client, "read_graph")).get("merged")


def test_a_model_is_asked_with_no_worker(installation, model):
    model.scripts["batch"] = judges("same")
    installation.environment |= model.environment()

    async def was_asked():
        return model.got("batch")

    async def story():
        async with over_stdio(installation) as client:
            people = [node(name, "Runs the depot", kind="person") for name in ("Okonjo", "Ilse Okonjo")]
            await call(client, "create_entities", entities=people)
            assert len((await until(was_asked))[0].pairs) == 1

    asyncio.run(story())


def test_it_leaves_the_work_to_a_server_and_takes_it_up_afterwards(installation):
    async def story():
        async with over_stdio(installation) as client:
            with (installation.folder / "home" / "worker.lock").open("a") as held_by_a_server:
                fcntl.flock(held_by_a_server, fcntl.LOCK_SH)
                await call(client, "create_entities", entities=[node("Tolv"), node("Tolv Corp")])
                await asyncio.sleep(4)
                assert not await merged(client)
            assert await until(lambda: merged(client)) == {"Tolv Corp": ["Tolv", "Tolv Corp"]}

    asyncio.run(story())
