from argparse import ArgumentParser
from typing import Any

from config import processes
from config.management.base import RatifactCommand


class Command(RatifactCommand):
    help = "Run one background worker alone."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--model", action="store_true", help="make the model's calls, and nothing else")

    def handle(self, *args: Any, model: bool, **options: Any) -> None:
        processes.become(processes.worker(for_model=model))
