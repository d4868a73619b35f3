from django.contrib import admin
from django.db.models import Model, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from governance.models import Pulse
from review.admin.access import is_staff
from review.admin.scoped import ScopedAdmin
from review.admin.sections import Section


@admin.register(Pulse)
class PulseAdmin(ScopedAdmin):
    section, icon = Section.SETUP, "monitor_heart"
    about = _("When each of the server’s processes last gave a sign of life.")
    actions = None
    list_display = fields = readonly_fields = ["kind", "process", "at", "task_at"]
    ordering = ["kind", "process"]

    def has_view_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return is_staff(request)

    def visible(self, request: HttpRequest, rows: QuerySet[Pulse]) -> QuerySet[Pulse]:
        return rows if is_staff(request) else rows.none()
