"""Work to be done is a row. A task only rings the bell, and beat sweeps up after a lost ring."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")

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
    },
)
