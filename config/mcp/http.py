"""Runs the package's stateless transport, which is ASGI, for one request of a WSGI server."""

import asyncio
from contextlib import closing
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from mcp import types
from mcp.server import ServerRequestContext
from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.server.transport_security import TransportSecuritySettings

from config.mcp.server import answer, build_server
from governance.links import review_link
from governance.tools.tool import Tool
from graph.access import Caller

# Django has checked the Host header.
_SECURITY = TransportSecuritySettings(
    validate_host=False,
    allowed_origins=[settings.SITE_URL, *(f"http://{host}:*" for host in ("127.0.0.1", "localhost", "[::1]"))],
)


async def _hand_over(context: ServerRequestContext[Any], tool: Tool, arguments: dict[str, Any]) -> types.CallToolResult:
    assert context.request
    result: asyncio.Future[types.CallToolResult] = asyncio.Future()
    context.request.scope["tool_call"].set_result((tool, arguments, result))
    return await result


_SERVER = build_server(_hand_over)


def _way_to_review(caller: Caller) -> str:
    link = review_link(caller.setup.base)
    return _("An editor answers what waits in Review: %(link)s") % {"link": link}


def exchange(request: HttpRequest, caller: Caller) -> HttpResponse:
    """A request holds at most one call. The loop pauses for it, so it runs in this thread, on its connection."""
    body = request.body
    with closing(asyncio.new_event_loop()) as loop:
        call = loop.create_future()
        response = loop.create_task(_respond(request, body, call))
        loop.run_until_complete(asyncio.wait([call, response], return_when=asyncio.FIRST_COMPLETED))
        if call.done():
            tool, arguments, result = call.result()
            try:
                result.set_result(answer(tool, arguments, lambda: caller, _way_to_review))
            except Exception as error:  # The server logs it, and tells the client that it failed.
                result.set_exception(error)
        return loop.run_until_complete(response)


async def _respond(request: HttpRequest, body: bytes, call: asyncio.Future[Any]) -> HttpResponse:
    headers = [(name.lower().encode("latin-1"), value.encode("latin-1")) for name, value in request.headers.items()]
    scope = {"type": "http", "method": request.method, "path": request.path, "headers": headers, "tool_call": call}
    response, incoming = HttpResponse(), asyncio.Queue[Any]()
    incoming.put_nowait({"type": "http.request", "body": body})

    async def send(message: Any) -> None:
        if message["type"] == "http.response.start":
            response.status_code = message["status"]
            for name, value in message["headers"]:
                response[name] = value
        else:
            response.write(message.get("body", b""))

    manager = StreamableHTTPSessionManager(
        _SERVER,
        json_response=True,
        stateless=True,
        security_settings=_SECURITY,
        max_request_body_size=settings.DATA_UPLOAD_MAX_MEMORY_SIZE,
    )
    async with manager.run():
        await manager.handle_request(scope, incoming.get, send)
    return response
