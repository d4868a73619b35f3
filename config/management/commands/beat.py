from typing import Any

from config import processes
from config.management.base import RatifactCommand
from config.management.serving import join_the_others


class Command(RatifactCommand):
    help = "Run the scheduler alone."

    def handle(self, *args: Any, **options: Any) -> None:
        join_the_others(processes.beat())
