"""The admin of a table that only governance writes, and that may hold millions of rows."""

from collections.abc import Collection
from typing import Any

from django.contrib import admin
from django.db.models import F, Model, QuerySet, prefetch_related_objects
from django.http import HttpRequest
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.text import Truncator
from django.utils.translation import gettext_lazy as _
from unfold.paginator import InfinitePaginator

from graph.models.observations import Statement
from graph.models.scoped import IDS_PER_BASE, id_range
from review.admin.addresses import list_url
from review.admin.filters import BaseFilter
from review.admin.scoped import ScopedAdmin


def shorten(text: str) -> str:
    return Truncator(text).chars(100)


def link_to_list(model: type[Model], field: str, row: Model) -> SafeString:
    label = str(model._meta.verbose_name_plural).capitalize()
    return format_html('<a class="text-link" href="{}?{}__id__exact={}">{}</a>', list_url(model), field, row.pk, label)


class RecordAdmin(ScopedAdmin):
    list_filter: list[Any] = [BaseFilter]
    # A page walks the primary key and stops: it counts nothing, sorts nothing and joins nothing.
    paginator = InfinitePaginator
    ordering = ["-id"]
    sortable_by = ()
    list_select_related = ()

    def within(self, rows: QuerySet[Any], base_ids: Collection[int]) -> QuerySet[Any]:
        """One range around all the bases: given a range for each, SQLite would fetch every row and sort."""
        if not base_ids:
            return rows.none()
        rows = rows.filter(id__range=(id_range(min(base_ids))[0], id_range(max(base_ids))[1]))
        if len(base_ids) > 1:
            rows = rows.alias(issuer=F("id") / IDS_PER_BASE).filter(issuer__in=list(base_ids))
        return rows

    def prepare_rows(self, rows: list[Any]) -> None:
        related = [field.name for field in self.opts.fields if field.is_relation and field.name in self.list_display]
        prefetch_related_objects(rows, *related)

    def change_view(self, request: HttpRequest, object_id: str) -> Any:
        """Django's history lists edits made in the admin, so here it is always empty."""
        return super().change_view(request, object_id, extra_context={"show_history": False})

    def get_fields(self, request: HttpRequest, obj: Model | None = None) -> list[str]:
        return [*self.readonly_fields, *(field.name for field in self.opts.fields)]


class StatementAdmin(RecordAdmin):
    search_fields = ["subject__name", "value"]
    search_help_text = _("Subject or value")

    @admin.display(description=_("value"))
    def short_value(self, statement: Statement) -> str:
        return shorten(statement.value)
