from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from governance.models import Extraction
from review.admin.filters import BaseFilter
from review.admin.scoped import ScopedAdmin
from review.admin.sections import Section


@admin.register(Extraction)
class ExtractionAdmin(ScopedAdmin):
    section, position, icon = Section.DUPLICATES, 9, "manage_search"
    about = _("How far the model has read each observation that came without claims.")
    actions = None
    list_display = ["pk", "state", "claims", "dropped", "tries", "model", "base"]
    fields = readonly_fields = ["observation", *list_display[1:], "read_to", "due_at", "last_problem"]
    list_filter = [BaseFilter, "state"]
    list_select_related = ["base"]
    ordering = ["-pk"]
