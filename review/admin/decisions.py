from typing import Any

from django.contrib import admin
from django.db.models import prefetch_related_objects
from django.utils.translation import gettext_lazy as _

from governance.models import Card, OwnersWord, Retraction, Ruling, SpotCheck, StaleSlot, Tally
from governance.narration import narrate
from ledger.models import Chain, Entry
from review.admin.filters import BaseFilter, PredicateFilter
from review.admin.records import RecordAdmin
from review.admin.scoped import ScopedAdmin
from review.admin.sections import Section


@admin.register(Entry)
class EntryAdmin(RecordAdmin):
    section, position, icon = Section.DECISIONS, 1, "receipt_long"
    title = _("Ledger")
    about = _("Who did what, when and why. It only grows.")
    list_display = ["position", "at", "actor_name", "sentence", "why", "base"]
    list_display_links = ["position", "sentence"]
    list_filter = [BaseFilter, "actor_kind", "at"]
    search_fields = ["actor_name", "=action", "why", "payload"]
    search_help_text = _("Actor, action, subject or reason")
    readonly_fields = ["sentence"]

    def prepare_rows(self, rows: list[Any]) -> None:
        prefetch_related_objects(rows, "chain__base")
        for entry, sentence in zip(rows, narrate(rows), strict=True):
            entry.narrated = sentence

    @admin.display(description=_("what happened"))
    def sentence(self, entry: Entry) -> str:
        return getattr(entry, "narrated", None) or narrate([entry])[0]

    @admin.display(description=_("base"))
    def base(self, entry: Entry) -> str:
        return entry.chain.base.name


@admin.register(Card)
class CardAdmin(RecordAdmin):
    section, position, icon = Section.DECISIONS, 2, "help"
    about = _("Questions for a person. They are answered in Review.")
    list_display = ["kind", "subject", "predicate", "reason", "open", "opened_at", "base"]
    list_filter = [BaseFilter, "open", "kind", PredicateFilter]
    search_fields = ["subject__name"]
    search_help_text = _("Subject")


@admin.register(Ruling)
class RulingAdmin(RecordAdmin):
    section, position, icon = Section.DECISIONS, 3, "gavel"
    about = _("People's standing decisions on single claims.")
    list_display = ["claim", "accepted", "until", "entry", "base"]
    list_filter = [BaseFilter, "accepted"]
    search_fields = ["claim__value", "entry__actor_name"]
    search_help_text = _("Value or person")


@admin.register(StaleSlot)
class StaleSlotAdmin(RecordAdmin):
    section, position, icon = Section.DECISIONS, 4, "pending_actions"
    about = _("Slots that wait for the worker to route them again.")
    list_display = ["subject", "predicate", "reread", "base"]
    list_filter = [BaseFilter, PredicateFilter]
    search_fields = ["subject__name"]
    search_help_text = _("Subject")


@admin.register(Chain)
class ChainAdmin(ScopedAdmin):
    section, position, icon = Section.DECISIONS, 5, "enhanced_encryption"
    about = _("The length and latest hash of each base's ledger.")
    base_field = "id"
    list_display = ["base", "length", "head"]
    list_select_related = ["base"]
    search_fields = ["base__name", "base__slug", "head"]
    readonly_fields = ["base"]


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
    ordering = ["-id"]
    list_display = ["measure", "name", "day", "count", "base"]
    list_filter = [BaseFilter]
    list_select_related = ["base"]
    search_fields = ["measure", "name"]
