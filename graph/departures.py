"""Reads answers and exports. An agent sees its own, and people see all."""

from datetime import datetime
from typing import TypeVar

from django.conf import settings
from django.db.models import QuerySet
from django.urls import reverse
from typing_extensions import TypedDict

from graph.access import Caller
from graph.models import Departure, Recall
from graph.visibility import find

_Received = TypeVar("_Received", Departure, Recall)


class AnswerOut(TypedDict):
    id: str
    at: datetime
    by: str
    text: str | None
    facts: list[str]


class ExportOut(TypedDict):
    id: str
    at: datetime
    by: str
    format: str
    entities: list[str] | None
    url: str


def received_by(caller: Caller, rows: QuerySet[_Received]) -> QuerySet[_Received]:
    return rows if caller.role else rows.filter(token=caller.token)


def departures_seen_by(caller: Caller, kind: str) -> QuerySet[Departure]:
    return received_by(caller, Departure.objects.of(caller.setup.id).filter(kind=kind))


def find_departure(caller: Caller, kind: str, departure_id: int) -> Departure:
    return find(caller, departures_seen_by(caller, kind), departure_id)


def describe_answer(answer: Departure) -> AnswerOut:
    text = None if answer.erased else answer.text
    return {"id": str(answer.id), "at": answer.at, "by": answer.by, "text": text, "facts": answer.asked}


def describe_export(caller: Caller, export: Departure) -> ExportOut:
    path = reverse("api:download_export", kwargs={"base": caller.setup.base.slug, "export_id": export.id})
    return {
        "id": str(export.id),
        "at": export.at,
        "by": export.by,
        "format": export.format,
        "entities": None if export.whole else export.asked,
        "url": settings.SITE_URL + path,
    }
