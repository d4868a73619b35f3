from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError

from config import processes
from config.management.base import RatifactCommand
from config.management.serving import join_the_others
from config.worker_lock import take_over_work


class Command(RatifactCommand):
    help = "Run one background worker alone."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--model", action="store_true", help="make the model's calls, and nothing else")

    def handle(self, *args: Any, model: bool, **options: Any) -> None:
        if not model:
            take_over_work()
        elif not settings.MODEL:
            raise CommandError("No model is set, so this worker would have nothing to do. Set RATIFACT_MODEL.")
        join_the_others(processes.worker(for_model=model))
