from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError
from django.db import connection

from config import processes
from config.demo import load_demo
from config.management.base import RatifactCommand
from config.management.serving import Host, add_web_options, prepare_to_listen
from config.supervisor import supervise
from config.worker_lock import take_over_work
from governance.setup.first_run import first_run_token
from governance.setup.invitations import sign_in_link


class Command(RatifactCommand):
    help = "Run the web server, the Celery worker and beat, until interrupted."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_web_options(parser)
        parser.add_argument("--demo", action="store_true", help="load a small fictional base and print a sign-in link")

    def handle(self, *args: Any, port: int, host: Host, workers: int, demo: bool, **options: Any) -> None:
        prepare_to_listen(host, port)
        welcome = self._welcome(demo)
        connection.close()
        take_over_work()

        status = supervise(
            processes.web(str(host), port, workers),
            background={
                "worker": processes.worker(),
                "beat": processes.beat(),
                **({"model worker": processes.worker(for_model=True)} if settings.MODEL else {}),
            },
            address=("::1" if host.version == 6 else "127.0.0.1") if host.is_unspecified else str(host),
            port=port,
            on_ready=lambda: print(welcome, file=self.stdout, flush=True),
        )
        if status:
            raise CommandError("The web server stopped.", returncode=1)

    def _welcome(self, demo: bool) -> str:
        url = settings.SITE_URL
        lines = [
            f"Ratifact is running, with its files in {settings.HOME}.",
            f"  Sign in:   {url}/",
            f"  API docs:  {url}/api/v1/docs",
        ]
        if demo:
            editor, token = load_demo()
            lines += ["", "The demo base is fictional. This link signs you in to it once:", f"  {sign_in_link(editor)}"]
            lines += [
                "To read its facts as an agent:",
                f"  curl -H 'Authorization: Bearer {token}' {url}/api/v1/bases/demo/facts",
            ]
        if secret := first_run_token():
            lines += ["", "To set this server up, create its first staff account at this link. Keep it secret:"]
            lines += [f"  {url}/first-run/{secret}/"]
        return "\n".join(lines) + "\n"
