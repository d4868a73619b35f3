from argparse import ArgumentParser
from typing import Any

from config.management.base import RatifactCommand
from governance.inputs import AddressIn, validated
from governance.setup.tokens import issue_staff_token


class Command(RatifactCommand):
    help = "Print a new API token for a staff user, who is created if needed."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--staff", metavar="EMAIL", required=True)

    def handle(self, *args: Any, staff: str, **options: Any) -> None:
        self.stdout.write(issue_staff_token(validated(AddressIn, {"email": staff}).email))
