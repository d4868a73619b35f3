import time

from celery import shared_task

from governance import digest, mail
from governance.bell import ring
from governance.work import Left, take_turn
from graph.models import Base

# While single writes trickle in, this lets them gather, so that the governor does not take the lock after each.
PAUSE_SECONDS = 0.2


@shared_task
def work(base_id: int) -> None:
    """One turn a message, so that a large job in one base does not keep the others waiting."""
    left = take_turn(base_id)
    if left is Left.LITTLE:
        time.sleep(PAUSE_SECONDS)
    if left is not Left.NOTHING:
        ring("work", base_id)


@shared_task
def sweep() -> None:
    for base_id in Base.objects.filter(awake=True).values_list("pk", flat=True):
        ring("work", base_id)


@shared_task
def send_mail() -> None:
    if mail.send_next():
        ring("send_mail")


@shared_task
def send_digests() -> None:
    digest.send_digests()
