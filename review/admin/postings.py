from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from graph.models import Posting
from review.admin.records import RecordAdmin
from review.admin.sections import Section


@admin.register(Posting)
class PostingAdmin(RecordAdmin):
    section, icon = Section.SAID, "search"
    about = _("The search index. It holds hashes of words, and no words.")
    list_display = ["id", "count", "base"]
    search_fields = ["id"]
    search_help_text = _("Hash")
