from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from governance.models import OwnersWord, Retraction, SpotCheck, Tally
from governance.rules.wording import describe_rule
from graph.models import Rule
from review.admin.filters import BaseFilter
from review.admin.records import RecordAdmin
from review.admin.scoped import ScopedAdmin
from review.admin.sections import Section
from review.admin.versioned import HistoryAdmin


@admin.register(Rule)
class RuleAdmin(HistoryAdmin):
    section, position, icon = Section.SETUP, 10, "rule"
    about = _("Classes of claims that people have authorised. Editors make, suspend and undo them in Review.")
    actions = None
    list_display = ["description", "state", "base"]
    list_filter = [BaseFilter, "state"]
    list_select_related = ["base", "source", "imported"]
    search_fields = ["source__key", "imported__name"]
    fields = readonly_fields = ["description", "base", "state", "entry_id"]
    history_list_display = ["state"]

    @admin.display(description=_("rule"))
    def description(self, rule: Rule) -> str:
        return describe_rule(rule)


@admin.register(SpotCheck)
class SpotCheckAdmin(RecordAdmin):
    section, position, icon = Section.DECISIONS, 6, "fact_check"
    about = _("People's verdicts, after the fact, on automatic decisions.")
    list_display = ["decider", "right", "checked", "base"]
    list_filter = [BaseFilter, "right"]
    search_fields = ["decider"]


@admin.register(OwnersWord)
class OwnersWordAdmin(RecordAdmin):
    section, position, icon = Section.DECISIONS, 7, "record_voice_over"
    about = _("Commits that stand on an owner's own statement.")
    list_display = ["owner", "entry", "base"]
    search_fields = ["owner"]


@admin.register(Retraction)
class RetractionAdmin(RecordAdmin):
    section, position, icon = Section.DECISIONS, 8, "undo"
    about = _("Observations, imports, sources and tokens whose claims were taken back.")
    list_display = ["name", "kind", "undone", "entry", "base"]
    list_filter = [BaseFilter, "kind"]
    search_fields = ["name"]


@admin.register(Tally)
class TallyAdmin(ScopedAdmin):
    section, position, icon = Section.DECISIONS, 9, "bar_chart"
    about = _("The daily counts behind the overview.")
    actions = None
    ordering = ["-id"]
    list_display = ["measure", "name", "day", "count", "base"]
    list_filter = [BaseFilter]
    list_select_related = ["base"]
    search_fields = ["measure", "name"]
