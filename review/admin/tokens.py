from typing import Any

from django.contrib import admin, messages
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from governance.narration import narrate
from governance.setup.staff_tokens import revoke_staff_token
from governance.setup.tokens import revoke_token
from graph.access import enter
from graph.errors import Refusal
from graph.models import Token
from ledger.models import Entry
from review.admin.access import user_of
from review.admin.filters import BaseFilter
from review.admin.governed import REVOKE, GovernedAdmin, RowAction
from review.admin.guide import ONE_BUTTON, first_request, guide_context
from review.admin.scoped import SECRET_FIELDS
from review.admin.sections import Section
from review.admin.token_form import TokenForm


@admin.register(Token)
class TokenAdmin(GovernedAdmin):
    section, position, icon = Section.SETUP, 5, "key"
    about = _("Credentials of agents and people. They are issued and revoked, never edited.")
    form = TokenForm
    guide_step = 2
    list_display = ["holder", "kind", "granted", "active", "created_at", "base"]
    list_filter = [BaseFilter, ("revoked_at", admin.EmptyFieldListFilter)]
    list_select_related = ["user", "base"]
    search_fields = ["agent", "user__email"]
    search_help_text = _("Agent or email")
    ordering = ["-id"]
    actions = ["revoke"]

    def get_fields(self, request: HttpRequest, obj: Model | None = None) -> list[str]:
        names = [field.name for field in self.opts.fields if field.name not in {"id", "user", *SECRET_FIELDS}]
        if obj is None:
            return ["base", *(name for name in names if name in self.form.schema.model_fields)]
        return ["holder", "kind", *({"sources": "granted"}.get(name, name) for name in names if name != "agent")]

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> Any:
        return super().add_view(request, form_url, ONE_BUTTON)

    def row_action(self, row: Token) -> RowAction | None:
        return None if row.revoked_at else REVOKE

    def history_view(self, request: HttpRequest, object_id: str, extra_context: object = None) -> HttpResponse:
        """From the ledger, which alone knows who issued and who revoked it."""
        token = self.get_object(request, object_id)
        about_tokens = Entry.objects.filter(chain=token.base_id, action__in=["issue_token", "revoke_token"])
        entries = [entry for entry in about_tokens.order_by("position") if entry.details["token"] == token.id]
        context = {"title": gettext("History"), "opts": self.opts, "original": token}
        context["entries"] = list(zip(entries, narrate(entries), strict=True))
        return TemplateResponse(request, "admin/token_history.html", self.admin_site.each_context(request) | context)

    def response_add(self, request: HttpRequest, obj: Any) -> HttpResponse:
        advice = gettext("Copy the token now. It is not stored, so it cannot be shown again.")
        secret = vars(obj).pop("secret")
        more = {"base": obj.base, "example": first_request(obj.base, obj, secret), **guide_context(request, 3)}
        return self.show_once(request, gettext("New token"), advice, {obj.agent: secret}, **more)

    @admin.action(description=_("Revoke"), permissions=["add"])
    def revoke(self, request: HttpRequest, tokens: QuerySet[Token]) -> None:
        for token in tokens:
            try:
                if token.base:
                    revoke_token(enter(token.base.slug, user=user_of(request)), token.id)
                else:
                    revoke_staff_token(user_of(request), token.id)
                messages.success(request, gettext("Revoked a token of %s.") % token)
            except Refusal as refusal:
                messages.error(request, f"{token}: {refusal.message}")

    @admin.display(description=_("holder"))
    def holder(self, token: Token) -> str:
        return str(token)

    @admin.display(description=_("kind"))
    def kind(self, token: Token) -> str:
        return gettext("Agent") if token.agent else gettext("Person") if token.base_id else gettext("Staff")

    @admin.display(description=_("sources"))
    def granted(self, token: Token) -> str:
        return ", ".join(token.sources) or "-"

    @admin.display(description=_("active"), boolean=True)
    def active(self, token: Token) -> bool:
        return token.revoked_at is None
