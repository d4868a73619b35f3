"""The admin of a setting: edited through `configure`, with a history that can be read but not reverted."""

from typing import Any

from django.contrib.admin import helpers
from django.core.exceptions import PermissionDenied
from django.db.models import Model, QuerySet
from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from simple_history.admin import SimpleHistoryAdmin
from unfold.forms import AdminForm, Fieldline

from review.admin.access import may_enter
from review.admin.governed import GovernedAdmin
from review.admin.scoped import ScopedAdmin, parse_id


def _shows_old_version(request: HttpRequest) -> bool:
    return bool(request.resolver_match and str(request.resolver_match.url_name).endswith("_simple_history"))


class HistoryAdmin(ScopedAdmin, SimpleHistoryAdmin):
    object_history_form_template = "admin/old_version.html"
    object_history_list_template = "admin/versions.html"

    def revert_disabled(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return True

    def _versions(self, request: HttpRequest, object_id: str) -> QuerySet[Any]:
        """simple-history reads past `get_queryset`, to show rows that were deleted."""
        return self.visible(request, self.model.history.filter(**{self.opts.pk.attname: parse_id(object_id)}))

    def history_view(self, request: HttpRequest, object_id: str, extra_context: object = None) -> Any:
        if not self._versions(request, object_id).exists():
            raise Http404
        return super().history_view(request, object_id)

    def history_form_view(self, request: HttpRequest, object_id: str, version_id: str) -> Any:
        version = get_object_or_404(self._versions(request, object_id), history_id=parse_id(version_id))
        if request.method not in ("GET", "HEAD"):
            raise PermissionDenied
        # Unfold puts these in place only when a process shows its first ordinary form.
        vars(helpers).update(AdminForm=AdminForm, Fieldline=Fieldline)
        return super().history_form_view(request, object_id, version_id, {"opts": self.opts, "version": version})


class SettingAdmin(GovernedAdmin, HistoryAdmin):
    # The fields that say which row it is. They are typed once.
    identity: list[str]
    # Fields of the form that are no columns, so that an old version has nothing to show for them.
    unstored: list[str] = []

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return may_enter(request) and not _shows_old_version(request)

    def get_fields(self, request: HttpRequest, obj: Model | None = None) -> list[str]:
        """Whatever `configure` takes and `exclude` does not name, so a new setting needs no change here."""
        skipped = {*self.identity, *(self.exclude or ())}
        taken = [f.name for f in self.opts.fields if f.name in self.form.schema.model_fields and f.name not in skipped]
        unstored = [] if _shows_old_version(request) else self.unstored
        return [*self.identity, *taken, *unstored, *(self.readonly_fields if obj else ())]

    def get_readonly_fields(self, request: HttpRequest, obj: Model | None = None) -> list[str]:
        if _shows_old_version(request):
            return self.get_fields(request, obj)
        return [*self.identity, *self.readonly_fields] if obj else []
