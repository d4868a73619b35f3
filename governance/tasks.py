from celery import shared_task

from governance import backlog
from graph.models import Base


@shared_task
def route_stale_slots(base_id: int) -> None:
    # One turn a message, so that a large job in one base does not keep the others waiting.
    if backlog.take_turn(base_id):
        backlog.ring(base_id)


@shared_task
def sweep_stale_slots() -> None:
    for base_id in Base.objects.values_list("pk", flat=True):
        if backlog.is_busy(base_id):
            backlog.ring(base_id)
