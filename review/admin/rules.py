from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from governance.rules.wording import describe_rule
from graph.models import Rule
from review.admin.filters import BaseFilter
from review.admin.sections import Section
from review.admin.versioned import HistoryAdmin


@admin.register(Rule)
class RuleAdmin(HistoryAdmin):
    section, position, icon = Section.SETUP, 8, "rule"
    about = _("Classes of claims that people have authorised. Editors make, suspend and undo them in Review.")
    list_display = ["description", "state", "base"]
    list_filter = [BaseFilter, "state"]
    list_select_related = ["base", "source", "imported"]
    search_fields = ["source__key", "imported__name"]
    fields = readonly_fields = ["description", "base", "state", "entry_id"]
    history_list_display = ["state"]

    @admin.display(description=_("rule"))
    def description(self, rule: Rule) -> str:
        return describe_rule(rule)
