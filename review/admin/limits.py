from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from governance.models import RateWindow
from review.admin.people import StaffAdmin
from review.admin.sections import Section


@admin.register(RateWindow)
class RateWindowAdmin(StaffAdmin):
    section, icon = Section.SETUP, "speed"
    about = _("Recent tries against each rate limit. Addresses and emails are hashed.")
    list_display = ["key", "count", "ends_at"]
    ordering = ["-count"]
