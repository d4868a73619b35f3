"""Replies that several endpoints share."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpResponse
from typing_extensions import TypedDict

from graph.api.common import reply
from graph.describing import Named, named
from graph.models.observations import Statement
from graph.setup import Setup
from graph.values import served


class Decided(TypedDict):
    entry: str


class Sampled(TypedDict):
    id: str
    subject: Named
    predicate: str
    value: Any


def decided(entry_id: int) -> HttpResponse:
    return reply(Decided(entry=str(entry_id)))


def describe_sample(setup: Setup, sample: Sequence[Statement]) -> list[Sampled]:
    return [
        {
            "id": str(one.id),
            "subject": named(one.subject),
            "predicate": setup.predicates[one.predicate_id].name,
            "value": served(one),
        }
        for one in sample
    ]
