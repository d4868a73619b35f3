from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from graph.models import Claim, Import, Link, Observation, Posting
from review.admin.filters import BaseFilter, PredicateFilter, RuleFilter, SourceFilter
from review.admin.records import RecordAdmin, StatementAdmin, link_to_list, shorten
from review.admin.sections import Section


@admin.register(Observation)
class ObservationAdmin(RecordAdmin):
    section, position, icon = Section.SAID, 1, "chat"
    about = _("Messages and rows, as the agents recorded them.")
    list_display = ["ref", "source", "author", "excerpt", "said_at", "base"]
    list_filter = [BaseFilter, SourceFilter, "interpreted", "replaced"]
    search_fields = ["ref", "author", "text"]
    search_help_text = _("Ref, author or text")
    readonly_fields = ["see_also"]

    @admin.display(description=_("text"))
    def excerpt(self, observation: Observation) -> str:
        return shorten(observation.text)

    @admin.display(description=_("see also"))
    def see_also(self, observation: Observation) -> str:
        return link_to_list(Claim, "observation", observation)


@admin.register(Claim)
class ClaimAdmin(StatementAdmin):
    section, position, icon = Section.SAID, 2, "format_quote"
    about = _("What the agents made of them, ratified or not.")
    list_display = ["subject", "predicate", "short_value", "status", "rule", "reason", "base"]
    list_filter = [BaseFilter, "status", RuleFilter, PredicateFilter]
    readonly_fields = ["quote"]

    @admin.display(description=_("quote"))
    def quote(self, claim: Claim) -> str:
        return claim.quote_in(claim.observation.text) or "-"


@admin.register(Link)
class LinkAdmin(RecordAdmin):
    section, position, icon = Section.SAID, 3, "link"
    about = _("Which observation derives from, or revises, which.")
    list_display = ["observation", "source_key", "ref", "revises", "base"]
    list_filter = [BaseFilter, "revises"]
    search_fields = ["ref", "observation__ref"]
    search_help_text = _("Ref of either observation")


@admin.register(Import)
class ImportAdmin(RecordAdmin):
    section, position, icon = Section.SAID, 4, "upload_file"
    about = _("Files that were loaded together.")
    list_display = ["name", "started_at", "base"]
    search_fields = ["name"]
    readonly_fields = ["see_also"]

    @admin.display(description=_("see also"))
    def see_also(self, imported: Import) -> str:
        return link_to_list(Observation, "imported", imported)


@admin.register(Posting)
class PostingAdmin(RecordAdmin):
    section, position, icon = Section.SAID, 5, "search"
    about = _("The search index. It holds hashes of words, and no words.")
    list_display = ["id", "count", "base"]
    search_fields = ["id"]
    search_help_text = _("Hash")
