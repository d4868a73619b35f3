"""Serves one local agent on standard input and output."""

import asyncio
import os
import shlex
import sys
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import close_old_connections
from django.utils.translation import gettext as _
from mcp import stdio_server, types
from mcp.server import ServerRequestContext
from pydantic_core import to_json

from config.mcp import background
from config.mcp.draining import run_until_answered
from config.mcp.server import answer, build_server
from governance.tools.tool import Tool
from graph import rows
from graph.access import Caller, enter
from graph.errors import Unauthenticated, request_too_large
from graph.models import Token


def _way_to_review(caller: Caller) -> str:
    """An MCP client starts the command with a path and settings that the user's shell may not have."""
    home = f"RATIFACT_HOME={shlex.quote(str(settings.HOME))} " if os.environ.get("RATIFACT_HOME") else ""
    words = {"command": f"{home}{shlex.quote(str(Path(sys.argv[0]).absolute()))} serve", "base": caller.setup.base.slug}
    way = _("To answer what waits, the user runs `%(command)s`, opens the link that it prints, and reviews “%(base)s”.")
    if os.environ.get("DATABASE_URL"):
        way += " " + _("It needs the same DATABASE_URL as this server.")
    return way % words


def serve_stdio(base: str, token_id: int) -> None:
    def admit(arguments: dict[str, Any]) -> Caller:
        """What the web server checks for each request."""
        if len(to_json(arguments)) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            raise request_too_large()
        close_old_connections()
        token = rows.get(Token, "id", token_id)
        if token is None or token.revoked_at:
            raise Unauthenticated(_("The token is unknown or revoked."))
        return enter(base, token=token)

    async def run(context: ServerRequestContext[Any], tool: Tool, arguments: dict[str, Any]) -> types.CallToolResult:
        answered = in_order.submit(answer, tool, arguments, partial(admit, arguments), _way_to_review)
        return await asyncio.wrap_future(answered)

    async def serve() -> None:
        async with stdio_server() as (incoming, outgoing):
            # The transport gives the descriptor back at its end, when mail may still be going to the console.
            sys.stdout = sys.stderr
            background.start()
            await run_until_answered(build_server(run), incoming, outgoing)

    # An agent sends a turn's calls at once, and a later one may need what an earlier one writes.
    with ThreadPoolExecutor(max_workers=1) as in_order:
        asyncio.run(serve())
