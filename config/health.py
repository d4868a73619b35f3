"""What is wrong with the installation, part by part. Each finding says what to look at."""

from datetime import timedelta

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils import timezone
from kombu.exceptions import OperationalError

from config.checks import mail_can_leave
from config.pulse import disagreements, living
from governance.models import Mail, Pulse
from graph.models import User

Kind = Pulse.Kind
NO_DATABASE = "The database does not answer."
STUCK_AFTER = timedelta(minutes=5)
# A second look and an exam make several calls in one task.
CALLS_PER_TASK = 10


def database_answers() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except DatabaseError:
        return False
    return True


def findings() -> dict[str, str | None]:
    """By part, with None for one that is well."""
    if not database_answers():
        return {"database": NO_DATABASE}
    pulses, broker = list(living()), _broker()
    beat = _process(Kind.BEAT, pulses, should_have_tasks=not broker)
    workers = [Kind.WORKER, Kind.MODEL_WORKER] if settings.MODEL else [Kind.WORKER]
    return {
        "database": None,
        "broker": broker,
        "beat": beat,
        **{kind.value: _process(kind, pulses, should_have_tasks=not (broker or beat)) for kind in workers},
        "mail": _mail(),
        "settings": " ".join(disagreements(pulses)) or None,
    }


def _broker() -> str | None:
    from config.celery import app

    try:
        with app.connection_for_write() as broker:
            broker.ensure_connection(max_retries=0)
    except OperationalError:
        return "The broker does not answer. Check REDIS_URL."
    return None


def _process(kind: Kind, pulses: list[Pulse], *, should_have_tasks: bool) -> str | None:
    """A process is not blamed for idling while what feeds it is down."""
    name, last_tasks = kind.label.lower(), [pulse.task_at for pulse in pulses if pulse.kind == kind]
    if not last_tasks:
        return f"No {name} is running."
    calls = timedelta(seconds=CALLS_PER_TASK * settings.MODEL_TIMEOUT if kind == Kind.MODEL_WORKER else 0)
    if should_have_tasks and timezone.now() - max(last_tasks) > STUCK_AFTER + calls:
        return f"A {name} lives, but none has handled a task since {max(last_tasks):%Y-%m-%d %H:%M} UTC."
    return None


def _mail() -> str | None:
    for warning in mail_can_leave():
        return f"{warning.msg} {warning.hint}"
    # Deactivating its owner is the way to give up on an address.
    wanted = Mail.objects.filter(to__in=User.objects.filter(is_active=True).values("email"))
    if failed := wanted.filter(sent_at=None, tries__gt=0).count():
        return f"Messages that were tried and did not leave: {failed}. The admin lists each with its error."
    return None
