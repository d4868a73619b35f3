"""The `ratifact` command: Django's management commands, with ours listed first."""

import os
import sys
from importlib.metadata import version

import django
from django.core.management import execute_from_command_line, get_commands, load_command_class


def main() -> None:
    # Not setdefault: the shell may carry another Django project's settings.
    os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
    if sys.argv[1:] == ["--version"]:
        print(version("ratifact"))
    elif sys.argv[1:] in ([], ["-h"], ["--help"]):
        django.setup()
        print("usage: ratifact COMMAND [--help]\n")
        for name in sorted(name for name, app in get_commands().items() if app == "config"):
            print(f"  {name:8} {load_command_class('config', name).help}")
        print("\n`ratifact help` lists Django's own commands too.")
    else:
        try:
            execute_from_command_line()
        except OSError as error:  # Such as a full disk, which reading the settings can already meet.
            sys.exit(f"CommandError: {error}")
