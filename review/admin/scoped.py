"""What every admin class shares: it shows only the user's bases, and allows nothing until a subclass does."""

from collections.abc import Collection
from typing import Any

from django.contrib.admin import ShowFacets
from django.contrib.admin.options import IncorrectLookupParameters
from django.db import DataError
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest
from django_stubs_ext import StrOrPromise
from unfold.admin import ModelAdmin
from unfold.views import ChangeList

from graph.api.common import is_number
from review.admin.access import administered, is_staff, may_enter
from review.admin.sections import Section

SECRET_FIELDS = {"digest", "password", "secret"}
_FILTER_LOOKUPS = ("__exact", "__isnull", "__gte", "__lt")


def parse_id(text: str) -> int:
    if not is_number(text):
        raise Http404
    return int(text)


class _ChangeList(ChangeList):
    def get_results(self, request: HttpRequest) -> None:
        try:
            super().get_results(request)
            rows = list(self.result_list)
        except (DataError, OverflowError) as error:  # The address holds a value that the database cannot.
            raise IncorrectLookupParameters from error
        self.model_admin.prepare_rows(rows)
        if not (self.query or self.get_filters_params()):
            # Known without a second count. Left unknown, unfold would offer to "show all" of a whole list.
            self.full_result_count = self.result_count


class ScopedAdmin(ModelAdmin):
    section: Section
    position = 100
    title: StrOrPromise | None = None
    about: StrOrPromise = ""
    icon = "table"
    base_field = "base_id"

    actions: list[str] | None = None
    show_full_result_count = False
    show_facets = ShowFacets.NEVER
    list_per_page = 50

    def within(self, rows: QuerySet[Any], base_ids: Collection[int]) -> QuerySet[Any]:
        return rows.filter(**{f"{self.base_field}__in": list(base_ids)})

    def visible(self, request: HttpRequest, rows: QuerySet[Any]) -> QuerySet[Any]:
        return rows if is_staff(request) else self.within(rows, administered(request))

    def get_queryset(self, request: HttpRequest) -> QuerySet[Any]:
        return self.visible(request, super().get_queryset(request))

    def get_object(self, request: HttpRequest, object_id: str, from_field: str | None = None) -> Any:
        """Django would redirect with a warning. Another base's row is "not found", as in the API."""
        row = self.get_queryset(request).filter(pk=parse_id(object_id)).first()
        if row is None:
            raise Http404
        return row

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django lets an address filter on any column, which would give a secret away letter by letter."""
        plain = "__" not in lookup or lookup.endswith(_FILTER_LOOKUPS)
        return plain and SECRET_FIELDS.isdisjoint(lookup.split("__")) and super().lookup_allowed(lookup, value, request)

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return _ChangeList

    def prepare_rows(self, rows: list[Any]) -> None:
        """Loads, for a whole page at once, what its columns need."""

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return may_enter(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False
