from typing import Any

from django.contrib import admin, messages
from django.db.models import Model, QuerySet
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from governance.setup.configuring import remove_member
from governance.setup.invitations import invite
from graph.access import enter
from graph.errors import Refusal
from graph.models import Member, User
from review.admin.access import is_staff, may_enter, user_of
from review.admin.filters import BaseFilter
from review.admin.governed import RowAction, turn_for
from review.admin.scoped import ScopedAdmin
from review.admin.sections import Section
from review.admin.setup_forms import MemberForm
from review.admin.versioned import SettingAdmin


@admin.register(Member)
class MemberAdmin(SettingAdmin):
    section, position, icon = Section.SETUP, 2, "group"
    about = _("Who belongs to a base, in what role, and what their word decides.")
    form = MemberForm
    identity = ["base", "email"]
    list_display = ["email", "role", "owned", "last_sign_in", "base"]
    list_filter = [BaseFilter, "role"]
    list_select_related = ["user", "base"]
    search_fields = ["user__email", "handles"]
    search_help_text = _("Email or handle")
    ordering = ["base_id", "user__email"]
    actions = ["invite"]

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return may_enter(request)

    def delete_model(self, request: HttpRequest, obj: Member) -> None:
        remove_member(enter(obj.base.slug, user=user_of(request)), obj.user.email)

    def row_action(self, row: Member) -> RowAction:
        return RowAction("invite", _("Invite"), _("Lets them set a password and sign in."))

    @admin.action(description=_("Invite"), permissions=["change"])
    def invite(self, request: HttpRequest, members: QuerySet[Member]) -> HttpResponse | None:
        links = {}
        for member in members:
            try:
                if link := invite(enter(member.base.slug, user=user_of(request)), member.user.email):
                    links[member.user.email] = link
                else:
                    messages.success(request, gettext("Mailed an invitation to %s.") % member)
            except Refusal as refusal:
                messages.error(request, f"{member}: {refusal.message}")
        advice = gettext("Nothing was mailed. Give each link to its owner alone: it sets their password, once.")
        return self.show_once(request, gettext("Invitations"), advice, links) if links else None

    @admin.display(description=_("email"), ordering="user__email")
    def email(self, member: Member) -> str:
        return member.user.email

    @admin.display(description=_("owns"))
    def owned(self, member: Member) -> str:
        return ", ".join(member.owns)

    @admin.display(description=_("last sign-in"), ordering="user__last_login")
    def last_sign_in(self, member: Member) -> object:
        return member.user.last_login or gettext("Never")


class StaffAdmin(ScopedAdmin):
    """For rows that belong to no base."""

    def visible(self, request: HttpRequest, rows: QuerySet[Any]) -> QuerySet[Any]:
        return rows if is_staff(request) else rows.none()

    def has_view_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return is_staff(request)


@admin.register(User)
class UserAdmin(StaffAdmin):
    section, position, icon = Section.SETUP, 6, "manage_accounts"
    about = _("Accounts across all bases. Adding a member makes one.")
    fields = ["email", "is_staff", "is_active", "last_login"]
    list_display = fields
    list_filter = ["is_staff", "is_active"]
    search_fields = ["email"]
    ordering = ["email"]

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        """Not one's own flags, so that nobody locks themselves out."""
        return is_staff(request) and obj != request.user

    def get_readonly_fields(self, request: HttpRequest, obj: Model | None = None) -> list[str]:
        return ["email", "last_login"]

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
        with turn_for(request):
            return super().changeform_view(request, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: User, form: Any, change: bool) -> None:
        obj.save(update_fields=form.changed_data)
