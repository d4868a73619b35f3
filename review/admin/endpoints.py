from typing import Any

from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from governance.models import Exam, Extraction, ModelDay, ModelOutage
from review.admin.filters import BaseFilter
from review.admin.scoped import ScopedAdmin
from review.admin.sections import Section


class _EndpointAdmin(ScopedAdmin):
    section = Section.DUPLICATES
    list_filter: list[Any] = [BaseFilter]
    list_select_related = ["base"]


@admin.register(Exam)
class ExamAdmin(_EndpointAdmin):
    position, icon = 6, "school"
    about = _("Whether a model’s verdicts apply. The command “ratifact exam” gives the exam again.")
    list_display = fields = readonly_fields = ["model", "endpoint", "passed", "findings", "taken_at", "base"]
    search_fields = ["model"]
    search_help_text = _("Model")

    @admin.display(description=_("mistakes"))
    def findings(self, exam: Exam) -> str:
        return " ".join(exam.findings)


@admin.register(ModelDay)
class ModelDayAdmin(_EndpointAdmin):
    position, icon = 7, "data_usage"
    about = _("The calls and tokens that each base has spent, day by day.")
    list_display = [
        "day",
        "model_calls",
        "second_look_calls",
        "extraction_calls",
        "input_tokens",
        "output_tokens",
        "base",
    ]
    ordering = ["-day"]


@admin.register(ModelOutage)
class ModelOutageAdmin(_EndpointAdmin):
    position, icon = 8, "cloud_off"
    about = _("Why a base’s last call to the model failed, and when it is tried again.")
    list_display = fields = readonly_fields = ["__str__", "since", "failures", "retry_at", "base"]


@admin.register(Extraction)
class ExtractionAdmin(_EndpointAdmin):
    position, icon = 9, "manage_search"
    about = _("How far the model has read each observation that came without claims.")
    list_display = ["pk", "state", "claims", "dropped", "tries", "model", "base"]
    fields = readonly_fields = ["observation", *list_display[1:], "read_to", "due_at", "last_problem"]
    list_filter = [BaseFilter, "state"]
    ordering = ["-pk"]
