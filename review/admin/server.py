"""The server's own rows, which belong to no base."""

from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from governance.models import Pulse, RateWindow
from review.admin.people import StaffAdmin
from review.admin.sections import Section


@admin.register(RateWindow)
class RateWindowAdmin(StaffAdmin):
    section, icon = Section.SETUP, "speed"
    about = _("Recent tries against each rate limit. Addresses and emails are hashed.")
    list_display = ["key", "count", "ends_at"]
    ordering = ["-count"]


@admin.register(Pulse)
class PulseAdmin(StaffAdmin):
    section, icon = Section.SETUP, "monitor_heart"
    about = _("When each of the server’s processes last gave a sign of life.")
    list_display = fields = readonly_fields = ["kind", "process", "at", "task_at"]
    ordering = ["kind", "process"]
