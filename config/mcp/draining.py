"""The package drops the calls in hand when its input ends, though some have been written. This lets them finish."""

from functools import partial
from typing import Any

import anyio
from anyio.abc import ObjectReceiveStream, ObjectSendStream
from mcp import types
from mcp.server import Server
from mcp.shared.message import ServerMessageMetadata, SessionMessage


async def run_until_answered(server: Server[Any], incoming: Any, outgoing: Any) -> None:
    """The server sees the end of `incoming` only when each request has been answered or cancelled."""
    unanswered: set[types.RequestId | None] = set()
    changed = anyio.Condition()

    async def settle(request_id: types.RequestId | None) -> None:
        async with changed:
            unanswered.discard(request_id)
            changed.notify()

    async def pass_requests(to_server: ObjectSendStream[Any]) -> None:
        async with incoming, to_server:
            async for item in incoming:
                if isinstance(item, SessionMessage) and isinstance(item.message, types.JSONRPCRequest):
                    unanswered.add(item.message.id)
                    item.metadata = ServerMessageMetadata(on_request_unanswered=partial(settle, item.message.id))
                await to_server.send(item)
            async with changed:
                while unanswered:
                    await changed.wait()

    async def pass_replies(from_server: ObjectReceiveStream[SessionMessage]) -> None:
        async with from_server, outgoing:
            async for item in from_server:
                await outgoing.send(item)
                if isinstance(item.message, types.JSONRPCResponse | types.JSONRPCError):
                    await settle(item.message.id)

    to_server, requests = anyio.create_memory_object_stream[SessionMessage | Exception]()
    replies, from_server = anyio.create_memory_object_stream[SessionMessage]()
    async with anyio.create_task_group() as relays:
        relays.start_soon(pass_requests, to_server)
        relays.start_soon(pass_replies, from_server)
        await server.run(requests, replies, server.create_initialization_options())
