from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from graph.models import Citation, Departure, Fall, Naming, Recall
from review.admin.filters import BaseFilter
from review.admin.records import RecordAdmin
from review.admin.sections import Section


@admin.register(Departure)
class DepartureAdmin(RecordAdmin):
    section, position, icon = Section.LEFT, 1, "output"
    about = _("The answers that were given from the graph, and the exports that were taken.")
    list_display = ["id", "kind", "by", "at", "format", "whole", "base"]
    list_filter = [BaseFilter, "kind"]
    search_fields = ["by", "text"]
    search_help_text = _("Agent, person or text")


@admin.register(Recall)
class RecallAdmin(RecordAdmin):
    section, position, icon = Section.LEFT, 2, "campaign"
    about = _("Notices that something in an answer or an export has fallen.")
    list_display = ["id", "departure", "fallen", "at", "base"]


@admin.register(Citation)
class CitationAdmin(RecordAdmin):
    section, position, icon = Section.LEFT, 3, "format_quote"
    about = _("The facts that each answer rests on.")
    list_display = ["departure", "fact_id", "subject", "base"]


@admin.register(Naming)
class NamingAdmin(RecordAdmin):
    section, position, icon = Section.LEFT, 4, "push_pin"
    about = _("The entities that answers and exports named. A merge of one waits for a person.")
    list_display = ["departure", "entity", "base"]


@admin.register(Fall)
class FallAdmin(RecordAdmin):
    section, position, icon = Section.LEFT, 5, "hourglass_top"
    about = _("Fallen facts that wait for the worker to find who received them.")
    list_display = ["fact_id", "withdrawn", "base"]
