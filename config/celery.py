"""Work to be done is a row. A task only rings the bell, and beat sweeps up after a lost ring."""

import os

from celery import Celery
from django.conf import settings

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

# A call that hangs must hold up nothing else. With no model, nobody reads that queue, and its tasks do nothing.
# Messages expire, or they would pile up during long calls.
_FOR_MODEL = {"queue": "model" if settings.MODEL else "celery", "expires": 60}

app = Celery("ratifact", include=["governance.tasks"])
app.config_from_object("django.conf:settings", namespace="CELERY")
app.conf.update(
    task_ignore_result=True,
    task_publish_retry=False,
    worker_enable_remote_control=False,
    worker_hijack_root_logger=False,
    broker_connection_retry_on_startup=True,
    broker_connection_max_retries=None,
    beat_schedule={
        "governor": {"task": "governance.tasks.sweep", "schedule": 5.0},
        "daily email": {"task": "governance.tasks.send_digests", "schedule": 60.0},
        "mail": {"task": "governance.tasks.send_mail", "schedule": 5.0},
        "adjudication": {"task": "governance.tasks.adjudicate", "schedule": 2.0, "options": _FOR_MODEL},
        "second look": {"task": "governance.tasks.second_look", "schedule": 3.0, "options": _FOR_MODEL},
        "extraction": {"task": "governance.tasks.extract", "schedule": 3.0, "options": _FOR_MODEL},
        "budget reset": {"task": "governance.tasks.reset_budgets", "schedule": 60.0},
    },
)
