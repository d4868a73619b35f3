"""Filters whose choices come from the set-up or from constants. Django's own would read them from every base's rows."""

from collections.abc import Collection
from typing import Any

from django.contrib.admin import SimpleListFilter
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from governance.explanations import RULES
from graph.setup import Setup, setup_of
from review.admin.access import administered
from review.admin.scoped import parse_id

MOST_CHOICES = 100
Choices = list[tuple[str, str]]


class _Filter(SimpleListFilter):
    def has_output(self) -> bool:
        """Django skips a filter that it does not show, so one that is in use always shows."""
        return len(self.lookup_choices) > 1 or bool(self.value())


class BaseFilter(_Filter):
    title = _("base")
    parameter_name = "base"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Choices:
        self.model_admin = model_admin
        return [(str(base.pk), base.name) for base in administered(request).values()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        if not (value := self.value()):
            return queryset
        rows: QuerySet[Any] = self.model_admin.within(queryset, {parse_id(value)} & administered(request).keys())
        return rows


class _VocabularyFilter(_Filter):
    """Offered once a single base is in view."""

    parameter_name: str

    def vocabulary(self, setup: Setup) -> Collection[Any]:
        raise NotImplementedError

    def lookups(self, request: HttpRequest, model_admin: Any) -> Choices:
        chosen = request.GET.get(BaseFilter.parameter_name)
        bases = [base for base in administered(request).values() if not chosen or chosen == str(base.pk)]
        rows = list(self.vocabulary(setup_of(bases[0])))[:MOST_CHOICES] if len(bases) == 1 else []
        return [(str(row.id), str(row)) for row in sorted(rows, key=str)]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(**{self.parameter_name: parse_id(value)}) if (value := self.value()) else queryset


class PredicateFilter(_VocabularyFilter):
    title = _("predicate")
    parameter_name = "predicate"

    def vocabulary(self, setup: Setup) -> Collection[Any]:
        return setup.predicates.values()


class SourceFilter(_VocabularyFilter):
    title = _("source")
    parameter_name = "source"

    def vocabulary(self, setup: Setup) -> Collection[Any]:
        return setup.sources.values()


class RuleFilter(_Filter):
    title = _("rule")
    parameter_name = "rule"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Choices:
        return [(rule, rule) for rule in RULES]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(rule=self.value()) if self.value() else queryset
