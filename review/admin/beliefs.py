from django.contrib import admin
from django.utils.html import format_html_join
from django.utils.translation import gettext_lazy as _

from graph.models import Claim, Entity, Fact, FormerFact, Mention
from review.admin.filters import BaseFilter, PredicateFilter, RuleFilter, SourceFilter
from review.admin.records import RecordAdmin, StatementAdmin, link_to_list
from review.admin.sections import Section


@admin.register(Fact)
class FactAdmin(StatementAdmin):
    section, position, icon = Section.BELIEVED, 1, "verified"
    about = _("Ratified values, and the rule behind each.")
    list_display = ["subject", "predicate", "short_value", "rule", "valid_from", "valid_to", "contested", "base"]
    list_filter = [BaseFilter, "contested", RuleFilter, PredicateFilter]


@admin.register(FormerFact)
class FormerFactAdmin(StatementAdmin):
    section, position, icon = Section.BELIEVED, 2, "history"
    about = _("Facts as they stood before they changed or were withdrawn.")
    list_display = ["subject", "predicate", "short_value", "rule", "believed_from", "believed_to", "base"]
    list_filter = [BaseFilter, RuleFilter, PredicateFilter]


@admin.register(Entity)
class EntityAdmin(RecordAdmin):
    section, position, icon = Section.BELIEVED, 3, "category"
    about = _("The things that claims are about.")
    list_display = ["name", "type", "base"]
    search_fields = ["name", "type"]
    search_help_text = _("Name or type")
    readonly_fields = ["see_also"]

    @admin.display(description=_("see also"))
    def see_also(self, entity: Entity) -> str:
        lists = [(Fact, "subject"), (Claim, "subject"), (Mention, "entity")]
        return format_html_join(" · ", "{}", [[link_to_list(model, field, entity)] for model, field in lists])


@admin.register(Mention)
class MentionAdmin(RecordAdmin):
    section, position, icon = Section.BELIEVED, 4, "label"
    about = _("The names and keys by which each source knows an entity.")
    list_display = ["name", "key", "source", "entity", "founding", "base"]
    list_filter = [BaseFilter, SourceFilter]
    search_fields = ["name", "key"]
    search_help_text = _("Name or key")
