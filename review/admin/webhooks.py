from django import forms
from django.contrib import admin, messages
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from unfold.widgets import UnfoldAdminPasswordWidget, UnfoldAdminTextInputWidget

from governance.inputs import validated
from governance.intake.webhooks.managing import SecretIn, WebhookIn, create_webhook, revoke_webhook, set_secret
from governance.models import Webhook
from graph.access import enter
from review.admin.access import may_enter, user_of
from review.admin.filters import BaseFilter
from review.admin.forms import GovernedForm
from review.admin.governed import REVOKE, GovernedAdmin, RowAction
from review.admin.sections import Section


class WebhookForm(GovernedForm):
    renamed = {"secret": "signing_secret"}
    source = forms.CharField(
        label=_("Source"),
        help_text=_("Its key. It is created if it is missing, and is named for the service unless you name it."),
        required=False,
        widget=UnfoldAdminTextInputWidget,
    )
    # Not the column's name: the admin would fill the form with what is stored.
    signing_secret = forms.CharField(
        label=_("Signing secret"),
        help_text=_("From a Slack app's Basic Information. It can be set later. GitHub's is generated."),
        required=False,
        widget=UnfoldAdminPasswordWidget(attrs={"autocomplete": "new-password"}),
    )

    def submit(self) -> Model:
        given, secret = self.cleaned_data, self.cleaned_data["signing_secret"] or None
        if not self.adding:
            return set_secret(self.caller(), self.instance.id, validated(SecretIn, {"secret": secret}))
        wanted = {"service": given["service"], "source": given["source"] or given["service"], "secret": secret}
        return create_webhook(self.caller(), validated(WebhookIn, wanted))


@admin.register(Webhook)
class WebhookAdmin(GovernedAdmin):
    section, position, icon = Section.SETUP, 7, "webhook"
    about = _("Addresses to which GitHub and Slack send their events.")
    form = WebhookForm
    list_display = ["__str__", "url", "state", "base"]
    list_filter = [BaseFilter, "service"]
    list_select_related = ["token", "base"]
    ordering = ["-id"]
    actions = ["revoke"]

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return may_enter(request)

    def get_readonly_fields(self, request: HttpRequest, obj: Model | None = None) -> list[str]:
        return ["base", "service", "token", "url", "state"] if obj else []

    def get_fields(self, request: HttpRequest, obj: Model | None = None) -> list[str]:
        return [*(self.get_readonly_fields(request, obj) or ["base", "service", "source"]), "signing_secret"]

    def row_action(self, row: Webhook) -> RowAction | None:
        return None if row.token.revoked_at else REVOKE

    def response_add(self, request: HttpRequest, obj: Webhook) -> HttpResponse:
        shown, advice = {gettext("URL"): obj.url}, gettext("Give Slack this as the app's Request URL.")
        if obj.service == Webhook.Service.GITHUB:
            shown[gettext("Secret")] = obj.secret
            advice = gettext("Copy both into GitHub's webhook settings now. The secret is not shown again.")
        return self.show_once(request, gettext("New webhook"), advice, shown)

    @admin.action(description=_("Revoke"), permissions=["change"])
    def revoke(self, request: HttpRequest, webhooks: QuerySet[Webhook]) -> None:
        for webhook in webhooks:
            revoke_webhook(enter(webhook.base.slug, user=user_of(request)), webhook.id)
            messages.success(request, gettext("Revoked the webhook %s.") % webhook)

    @admin.display(description=_("state"))
    def state(self, webhook: Webhook) -> str:
        if webhook.token.revoked_at:
            return gettext("Revoked")
        return gettext("Active") if webhook.secret else gettext("Waiting for its secret")
