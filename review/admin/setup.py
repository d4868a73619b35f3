from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django.contrib import admin
from django.db import models
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminSelectWidget

from graph.models import Base, Predicate, Source
from review.admin.access import is_staff
from review.admin.filters import BaseFilter
from review.admin.sections import Section
from review.admin.setup_forms import BaseForm, PredicateForm, SourceForm
from review.admin.versioned import SettingAdmin


@cache
def _time_zones() -> list[tuple[str, str]]:
    return [(name, name) for name in sorted(available_timezones())]


@admin.register(Base)
class BaseAdmin(SettingAdmin):
    section, position, icon = Section.SETUP, 1, "database"
    about = _("Each is one knowledge graph. Nothing crosses between them.")
    base_field = "chain_id"
    form = BaseForm
    identity = ["slug"]
    unstored = ["preset"]
    guide_step = 1
    exclude = ["governance", "daily_model_calls", "daily_second_look_calls", "daily_extraction_calls"]
    list_display = ["name", "slug", "time_zone", "review"]
    search_fields = ["name", "slug"]
    ordering = ["name"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return is_staff(request)

    def get_fields(self, request: HttpRequest, obj: models.Model | None = None) -> list[str]:
        """The name comes first, because a new base's slug is filled in from it."""
        return sorted(super().get_fields(request, obj), key=lambda name: name != "name")

    def get_prepopulated_fields(self, request: HttpRequest, obj: Base | None = None) -> dict[str, list[str]]:
        return {} if obj else {"slug": ["name"]}

    def formfield_for_dbfield(self, db_field: "models.Field[Any, Any]", request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "time_zone":
            kwargs["widget"] = UnfoldAdminSelectWidget(choices=_time_zones())
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    @admin.display(description=_("Review"))
    def review(self, base: Base) -> str:
        return format_html('<a class="text-link" href="{}">{}</a>', reverse("review", args=[base.slug]), _("Open"))


@admin.register(Source)
class SourceAdmin(SettingAdmin):
    section, position, icon = Section.SETUP, 3, "input"
    about = _("Where observations come from, and what each may settle.")
    form = SourceForm
    identity = ["base", "key"]
    guide_step = 2
    readonly_fields = ["shared_errors"]
    list_display = ["key", "vouches", "settled", "copied", "unrecorded", "hand_entered", "base"]
    list_filter = [BaseFilter, "vouches", "unrecorded", "hand_entered"]
    search_fields = ["key"]
    ordering = ["base_id", "key"]

    @admin.display(description=_("settles"))
    def settled(self, source: Source) -> str:
        return ", ".join(source.settles)

    @admin.display(description=_("copies"))
    def copied(self, source: Source) -> str:
        return ", ".join(source.copies)

    @admin.display(description=_("shares errors with"))
    def shared_errors(self, source: Source) -> str:
        others = Source.objects.filter(base_id=source.base_id, id__in=source.shares_errors_with).order_by("key")
        return ", ".join(other.key for other in others) or "-"


@admin.register(Predicate)
class PredicateAdmin(SettingAdmin):
    section, position, icon = Section.SETUP, 4, "sell"
    about = _("What can be said about an entity, and with what kind of value.")
    form = PredicateForm
    identity = ["base", "name"]
    list_display = ["name", "kind", "many", "also_called", "identifies", "base"]
    list_filter = [BaseFilter, "value", "many", "identifies"]
    search_fields = ["name", "aliases"]
    ordering = ["base_id", "name"]

    @admin.display(description=_("value"), ordering="value")
    def kind(self, predicate: Predicate) -> str:
        return predicate.get_value_display() or str(_("Undeclared"))

    @admin.display(description=_("aliases"))
    def also_called(self, predicate: Predicate) -> str:
        return ", ".join(predicate.aliases)
