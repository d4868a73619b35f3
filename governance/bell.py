"""Tells the worker that rows wait for it. A ring that is lost only delays them until beat's next sweep."""

import logging

from django.conf import settings
from django.utils.module_loading import import_string

logger = logging.getLogger(__name__)


def ring(task: str, *arguments: int) -> None:
    try:
        import_string(settings.TASK_QUEUE).send_task(f"governance.tasks.{task}", arguments, ignore_result=True)
    except Exception as error:
        logger.warning("The broker took no message, so the work waits for the next sweep: %s", error)
