from argparse import ArgumentParser
from typing import Any

from django.core.management.base import CommandError

from config.management.arguments import base_named
from config.management.base import RatifactCommand
from governance.adjudication.exam import calls_tools, examine, record_result
from governance.endpoint.attempts import end_outages
from governance.endpoint.budgets import Budget, Purpose
from governance.endpoint.client import STRUCTURED_OUTPUT, Client, Meter, configured_endpoint
from governance.endpoint.failures import Failure, OutOfBudget


class Command(RatifactCommand):
    help = "Give the model its exam, record the result, and say what is wrong with the endpoint."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("base", nargs="?", help="count the calls against this base's budget")

    def handle(self, *args: Any, base: str | None, **options: Any) -> None:
        if (endpoint := configured_endpoint()) is None:
            raise CommandError("No model is set. Name one in RATIFACT_MODEL, and its endpoint in OPENAI_BASE_URL.")
        base_id = base_named(base).pk if base else None
        client = Client(endpoint, Budget(base_id, Purpose.ADJUDICATION) if base_id else Meter())
        self.stdout.write(f"Examining {endpoint.model} at {endpoint.address}")
        try:
            result = examine(client)
            record_result(endpoint, result, base_id)
            end_outages()
            for mistake in result.mistakes:
                self.stdout.write(f"  {mistake}")
            self.stdout.write("Passed: its verdicts apply." if result.passed else "Failed: its verdicts are proposals.")
            if STRUCTURED_OUTPUT in endpoint.lacks:
                self.stdout.write("The endpoint rejects structured output, so the prompt alone asks for JSON.")
            if not calls_tools(client):
                self.stdout.write(
                    "The model called no tool. When it calls none, Ratifact looks up the passages for it."
                )
        except Failure as failure:
            raise CommandError(str(failure)) from None
        except OutOfBudget:
            raise CommandError(f"Today's budget of model calls for {base} is spent.") from None
        finally:
            self.stdout.write(str(client.meter))
        if not result.passed:
            raise CommandError("The model failed the exam.")
