import time
from collections.abc import Callable

from celery import shared_task
from django.conf import settings

from governance import mail
from governance.adjudication import turns
from governance.attention import digest
from governance.bell import ring
from governance.endpoint.attempts import Standing, standing_of
from governance.endpoint.budgets import open_day
from governance.extraction import turns as extraction
from governance.rota import answer_ring
from graph.models import Base
from graph.setup import setup_of

# Longer than beat's interval, so that the next message is already there.
SHIFT_SECONDS = 5


@shared_task
def work(base_id: int, ticket: int | None = None) -> None:
    """One turn a message, so that a large job in one base does not keep the others waiting."""
    if ticket := answer_ring(base_id, ticket):
        ring("work", base_id, ticket)


@shared_task
def sweep() -> None:
    for base_id, ticket in Base.objects.filter(awake=True).values_list("pk", "next_turn"):
        ring("work", base_id, ticket)


@shared_task
def send_mail() -> None:
    if mail.send_next():
        ring("send_mail")


@shared_task
def send_digests() -> None:
    digest.send_digests()


def _work_shift(take_model_turn: Callable[[Standing], bool]) -> None:
    """The bases take turns, until none has work or the model's other tasks should have a go."""
    bases = list(Base.objects.values_list("pk", flat=True)) if settings.MODEL else []
    end = time.monotonic() + SHIFT_SECONDS
    while bases and time.monotonic() < end:
        bases = [base_id for base_id in bases if (standing := standing_of(base_id)) and take_model_turn(standing)]


@shared_task
def adjudicate() -> None:
    _work_shift(turns.adjudicate)


@shared_task
def second_look() -> None:
    _work_shift(turns.look_again)


@shared_task
def extract() -> None:
    _work_shift(extraction.extract)


@shared_task
def reset_budgets() -> None:
    for base in Base.objects.all() if settings.MODEL else ():
        open_day(setup_of(base))
