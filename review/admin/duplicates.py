from typing import Any, cast

from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from governance.adjudication.waiting import state_of
from governance.endpoint.attempts import standing_of
from governance.models import AgentDecision, Mail, Pair
from graph.models import Judgment, Term
from review.admin.filters import BaseFilter
from review.admin.records import RecordAdmin, shorten
from review.admin.sections import Section


@admin.register(AgentDecision)
class AgentDecisionAdmin(RecordAdmin):
    section, position, icon = Section.DUPLICATES, 1, "smart_toy"
    about = _("Each of the governor's looks at a pair. They are accepted, overridden and undone in Review.")
    list_display = ["pair", "action", "status", "confidence", "short_reason", "judged_by", "waits_for", "at", "base"]
    list_filter = [BaseFilter, "action", "status"]
    search_fields = ["pair__left__name", "pair__right__name"]
    search_help_text = _("Either name")

    @admin.display(description=_("reason"))
    def short_reason(self, decision: AgentDecision) -> str:
        return shorten(decision.reason)

    @admin.display(description=_("waits for"))
    def waits_for(self, decision: Any) -> str | None:
        return cast(str | None, decision.state)

    def prepare_rows(self, rows: list[Any]) -> None:
        super().prepare_rows(rows)
        standings = {base_id: standing_of(base_id) for base_id in {row.base_id for row in rows}}
        for row in rows:
            row.state = state_of(row, standings[row.base_id])


@admin.register(Judgment)
class JudgmentAdmin(RecordAdmin):
    section, position, icon = Section.DUPLICATES, 2, "merge"
    about = _("Merges, and the pairs that people keep apart.")
    list_display = ["left", "right", "same", "by_person", "undone_at", "base"]
    list_filter = [BaseFilter, "same", "by_person"]
    search_fields = ["left__name", "right__name"]
    search_help_text = _("Either name")


@admin.register(Pair)
class PairAdmin(RecordAdmin):
    section, position, icon = Section.DUPLICATES, 3, "compare_arrows"
    about = _("Entities that may be one, and whether each pair waits for the governor or for a person.")
    list_display = ["left", "right", "turn", "asked", "base"]
    list_filter = [BaseFilter, "asked"]
    search_fields = ["left__name", "right__name"]
    search_help_text = _("Either name")


@admin.register(Term)
class TermAdmin(RecordAdmin):
    section, position, icon = Section.DUPLICATES, 4, "manage_search"
    about = _("The index keys by which possible duplicates are found.")
    list_display = ["key", "entity", "base"]
    search_fields = ["key", "entity__name"]
    search_help_text = _("Key or entity")


@admin.register(Mail)
class MailAdmin(RecordAdmin):
    section, position, icon = Section.DUPLICATES, 5, "mail"
    about = _("Alerts and daily emails to editors, and whether they have left.")
    list_display = ["subject", "to", "sent_at", "tries", "error", "base"]
    list_filter = [BaseFilter, ("sent_at", admin.EmptyFieldListFilter)]
    search_fields = ["to", "subject"]
    search_help_text = _("Recipient or subject")
