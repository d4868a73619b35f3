from argparse import ArgumentParser
from ipaddress import ip_address
from typing import Any

from config import processes
from config.management.base import RatifactCommand


class Command(RatifactCommand):
    help = "Run the web server alone."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument("--host", type=ip_address, default="127.0.0.1", help="any but loopback needs RATIFACT_URL")
        parser.add_argument("--workers", type=int, default=2, help="web processes (default: 2)")

    def handle(self, *args: Any, port: int, host: Any, workers: int, **options: Any) -> None:
        processes.become(processes.web(str(host), port, workers))
