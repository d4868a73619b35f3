from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from config.management.base import RatifactCommand
from governance.inputs import AddressIn, validated
from governance.setup.invitations import invitation_link
from graph.models import User


class Command(RatifactCommand):
    help = "Print a one-time link at which a person sets their password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("email")
        parser.add_argument("--staff", action="store_true", help="make them staff, and create them if needed")

    def handle(self, *args: Any, email: str, staff: bool, **options: Any) -> None:
        email = validated(AddressIn, {"email": email}).email
        user = User.objects.staff_for_email(email) if staff else User.objects.filter(email=email).first()
        if user is None:
            raise CommandError(f"{email} is not a member of any base. Add them to one, or pass --staff.")
        self.stdout.write(invitation_link(user))
