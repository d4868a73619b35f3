from argparse import ArgumentParser
from typing import Any

from config import processes
from config.management.base import RatifactCommand
from config.management.serving import Host, add_web_options, join_the_others, prepare_to_listen


class Command(RatifactCommand):
    help = "Run the web server alone."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_web_options(parser)

    def handle(self, *args: Any, port: int, host: Host, workers: int, **options: Any) -> None:
        prepare_to_listen(host, port)
        join_the_others(processes.web(str(host), port, workers))
