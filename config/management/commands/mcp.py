from argparse import ArgumentParser
from contextlib import suppress
from typing import Any

from django.db import connection

from config.management.base import RatifactCommand
from config.mcp.background import ring_here
from governance.inputs import validated
from governance.memory.local import AGENT, OWNER, LocalIn, local_token


class Command(RatifactCommand):
    help = "Serve a base to an MCP client on standard input and output, with no other process."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--base", default="memory", help="created if it is missing (default: memory)")
        parser.add_argument("--email", help=f"the user whose words the agent quotes (default: {OWNER})")
        parser.add_argument("--agent", help=f"each name keeps its own unconfirmed claims (default: {AGENT})")

    def handle(self, *args: Any, **options: Any) -> None:
        from config.mcp.stdio import serve_stdio

        ring_here()
        wanted = validated(LocalIn, {name: options[name] for name in LocalIn.model_fields})
        token = local_token(wanted)
        connection.close()
        with suppress(KeyboardInterrupt):
            serve_stdio(wanted.base, token.id)
