from typing import Any

from config import processes
from config.management.base import RatifactCommand


class Command(RatifactCommand):
    help = "Run the scheduler alone."

    def handle(self, *args: Any, **options: Any) -> None:
        processes.become(processes.beat())
