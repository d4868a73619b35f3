"""What `serve`, `web`, `worker` and `beat` share: their options, and the checks before they start."""

import logging
import os
import socket
from argparse import ArgumentParser, ArgumentTypeError
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import NoReturn

from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection

from config.checks import mail_can_leave
from config.last_address import note_address
from config.pulse import DEAD_AFTER, disagreements, living

Host = IPv4Address | IPv6Address
logger = logging.getLogger(__name__)


def _at_least_one(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise ArgumentTypeError("give a whole number from 1 up")
    return int(text)


def add_web_options(parser: ArgumentParser) -> None:
    parser.add_argument("--port", type=_at_least_one, default=8000)
    parser.add_argument("--host", type=ip_address, default="127.0.0.1", help="any but loopback needs RATIFACT_URL")
    parser.add_argument("--workers", type=_at_least_one, default=2, help="web processes (default: 2)")


def prepare_to_listen(host: Host, port: int) -> None:
    if os.environ.get("RATIFACT_URL"):
        for warning in mail_can_leave():
            logger.warning("%s %s", warning.msg, warning.hint)
    elif host.is_loopback:
        address = f"[{host}]" if host.version == 6 else host
        settings.SITE_URL = os.environ["RATIFACT_URL"] = f"http://{address}:{port}"
    else:
        raise CommandError("Set RATIFACT_URL to the address at which people will reach this server.")
    try:
        # The web server shares its port, so it would not notice another Ratifact there.
        socket.create_server((str(host), port), family=socket.AF_INET6 if host.version == 6 else socket.AF_INET).close()
    except (OSError, OverflowError) as error:
        raise CommandError(f"Cannot listen on port {port} of {host}: {error}. Change --port or --host.") from error
    note_address(settings.HOME, settings.SITE_URL)


def join_the_others(command: list[str]) -> NoReturn:
    """Replaces this process with the command, so that a process manager's signals reach the real one."""
    if problems := disagreements(living()):
        note = f"To change a setting, stop all processes first. A killed one counts for {DEAD_AFTER.seconds} seconds."
        raise CommandError("\n".join([*problems, note]))
    connection.close()
    os.execv(command[0], command)
