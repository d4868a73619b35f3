"""A row of links that narrows a list by one parameter of its address."""

from collections.abc import Mapping
from dataclasses import dataclass

from django.http import HttpRequest


@dataclass(frozen=True, slots=True)
class Filter:
    parameter: str
    title: str
    # Each value's label. The empty value is the default.
    labels: Mapping[str, str]

    def chosen(self, request: HttpRequest) -> str:
        wanted = request.GET.get(self.parameter, "")
        return wanted if wanted in self.labels else ""
