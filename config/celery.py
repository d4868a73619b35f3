"""Work to be done is a row. A task only rings the bell, and beat sweeps up after a lost ring."""

import os
from typing import Any

from celery import Celery, signals
from celery.utils.dispatch import Signal
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
# Django's checks import every page and endpoint, which no task needs.
os.environ.setdefault("CELERY_SKIP_CHECKS", "1")

# A call that hangs must hold up nothing else. With no model, nobody reads that queue, and its tasks do nothing.
_MODEL_QUEUE = "model" if settings.MODEL else "celery"


def _every(seconds: float, task: str, queue: str = "celery") -> dict[str, Any]:
    """Messages expire, or they would pile up during long calls, and while no worker runs."""
    return {"task": f"governance.tasks.{task}", "schedule": seconds, "options": {"queue": queue, "expires": 60}}


app = Celery("ratifact", include=["governance.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.conf.update(
    task_ignore_result=True,
    task_publish_retry=False,
    worker_enable_remote_control=False,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    beat_schedule={
        "governor": _every(5, "sweep"),
        "daily email": _every(60, "send_digests"),
        "mail": _every(5, "send_mail"),
        "adjudication": _every(2, "adjudicate", _MODEL_QUEUE),
        "second look": _every(3, "second_look", _MODEL_QUEUE),
        "extraction": _every(3, "extract", _MODEL_QUEUE),
        "budget reset": _every(60, "reset_budgets"),
    },
)


@signals.setup_logging.connect
def _leave_logging_alone(**signal: Any) -> None:
    """Celery would otherwise add its own format, and turn mail for the console into log lines."""


@signals.worker_init.connect
def _worker_starts(sender: Any, **signal: Any) -> None:
    _start_heart("model_worker" if sender.hostname.startswith("model@") else "worker", signals.task_prerun)


@signals.beat_init.connect
def _beat_starts(**signal: Any) -> None:
    _start_heart("beat", signals.after_task_publish)


def _start_heart(kind: str, at_each_task: Signal) -> None:
    from config.pulse import Heart

    heart = Heart(kind)
    at_each_task.connect(heart.note_task)
    heart.start()
