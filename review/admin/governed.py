"""The admin of rows that change only through `governance`."""

from contextlib import AbstractContextManager, nullcontext
from typing import Any, NamedTuple

from django import forms
from django.contrib import messages
from django.db import models
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.utils.text import capfirst, format_lazy
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise
from unfold.widgets import UnfoldAdminSelectWidget

from governance.writers import writers_turn
from graph.access import bases_of
from graph.errors import Refusal
from graph.models import Role
from review.admin.access import administered, may_enter, user_of
from review.admin.addresses import list_url
from review.admin.forms import GovernedForm, LinesField
from review.admin.guide import guide_context, guide_url, is_guided
from review.admin.scoped import ScopedAdmin


class RowAction(NamedTuple):
    """One of the list's actions, offered as a button on a row's own page."""

    name: str
    label: StrOrPromise
    about: StrOrPromise


REVOKE = RowAction("revoke", _("Revoke"), _("It stops working for good. What it wrote stays."))


def turn_for(request: HttpRequest) -> AbstractContextManager[Any]:
    """Django opens a transaction around a form's POST. Waiting for the file lock inside it would deadlock SQLite."""
    return nullcontext() if request.method in ("GET", "HEAD") else writers_turn()


class GovernedAdmin(ScopedAdmin):
    form: type[GovernedForm]
    change_form_before_template = "admin/guide.html"
    change_form_outer_after_template = "admin/row_action.html"
    # Where its form stands on the guided path, if it is on it.
    guide_step = 0

    def has_add_permission(self, request: HttpRequest) -> bool:
        return may_enter(request)

    def add_view(self, request: HttpRequest, form_url: str = "", extra_context: Any = None) -> Any:
        guide = guide_context(request, self.guide_step) if self.guide_step else {}
        return super().add_view(request, form_url, (extra_context or {}) | guide)

    def response_add(self, request: HttpRequest, obj: Any) -> Any:
        if self.guide_step and is_guided(request):
            return redirect(guide_url(getattr(obj, "base_id", obj.pk)))
        return super().response_add(request, obj)

    def row_action(self, row: Any) -> RowAction | None:
        return None

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        context["row_action"] = self.row_action(context["original"]) if context["original"] else None
        return super().render_change_form(request, context, *args, **kwargs)

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        with turn_for(request):
            return super().changeform_view(request, *args, **kwargs)

    def delete_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        try:
            with turn_for(request):
                return super().delete_view(request, *args, **kwargs)
        except Refusal as refusal:
            messages.error(request, refusal.message)
            return redirect(list_url(self.model))

    def get_form(self, request: HttpRequest, obj: models.Model | None = None, **kwargs: Any) -> type[GovernedForm]:
        form: type[GovernedForm] = super().get_form(request, obj, **kwargs)
        form.user = user_of(request)  # Django makes a new class for each call.
        return form

    def formfield_for_dbfield(self, db_field: "models.Field[Any, Any]", request: HttpRequest, **kwargs: Any) -> Any:
        label = capfirst(db_field.verbose_name)
        if isinstance(db_field, models.JSONField):
            help_text = format_lazy("{} {}", kwargs.get("help_text", db_field.help_text), _("One per line."))
            return LinesField(label=label, help_text=help_text, required=False)
        if db_field.name == "base":
            bases = administered(request)
            return forms.ModelChoiceField(
                bases_of(user_of(request), Role.ADMIN).order_by("name"),
                label=label,
                initial=next(iter(bases)) if len(bases) == 1 else None,
                widget=UnfoldAdminSelectWidget,
            )
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def save_model(self, request: HttpRequest, obj: models.Model, form: GovernedForm, change: bool) -> None:
        """The form has already made the change."""

    def log_addition(self, *args: Any) -> None:
        """The ledger is the record, so Django keeps no second one."""

    log_change = log_deletions = log_addition

    def show_once(
        self, request: HttpRequest, title: str, advice: str, secrets: dict[str, str], **more: Any
    ) -> HttpResponse:
        """In the response itself: a message would pass through a cookie or the session."""
        context = {"title": title, "advice": advice, "secrets": secrets.items(), "opts": self.opts, **more}
        return TemplateResponse(request, "admin/shown_once.html", self.admin_site.each_context(request) | context)
