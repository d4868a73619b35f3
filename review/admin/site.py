from typing import Any

from django.contrib.auth.views import LogoutView, redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import escape
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from unfold.sites import UnfoldAdminSite

from review.admin.access import administered, may_enter
from review.admin.addresses import list_url
from review.admin.guide import guide_url
from review.admin.sections import Section

MOST_BASES_IN_SIDEBAR = 5
MOST_BASES_ON_FRONT_PAGE = 12


class Site(UnfoldAdminSite):
    index_title = gettext_lazy("Admin")
    index_template = "admin/sections.html"

    def has_permission(self, request: HttpRequest) -> bool:
        return may_enter(request)

    def index(self, request: HttpRequest, extra_context: object = None) -> Any:
        bases = list(administered(request).values())[:MOST_BASES_ON_FRONT_PAGE]
        return super().index(request, {"bases": bases, "guide_url": guide_url()})

    def login(self, request: HttpRequest, extra_context: object = None) -> HttpResponse:
        if may_enter(request):
            return redirect("admin:index")
        if request.user.is_authenticated:
            raise PermissionDenied(_("The admin is for staff and for the admins of a base."))
        # The sign-in page checks that `next` stays on this site.
        return redirect_to_login(request.GET.get("next") or reverse("admin:index"))

    def logout(self, request: HttpRequest, extra_context: object = None) -> Any:
        return LogoutView.as_view(next_page="sign-in")(request)

    def get_sidebar_list(self, request: HttpRequest) -> list[dict[str, Any]]:
        groups: list[dict[str, Any]] = [{"items": self._review_links(request)}]
        groups += [{"title": section.label, "items": self._links(request, section)} for section in Section]
        return [group | {"items": self._get_navigation_items(request, group["items"])} for group in groups]

    def _review_links(self, request: HttpRequest) -> list[dict[str, Any]]:
        bases = administered(request).values() if may_enter(request) else ()
        links = [(_("Review %(base)s") % {"base": base.name}, reverse("review", args=[base.slug])) for base in bases]
        if not 0 < len(links) <= MOST_BASES_IN_SIDEBAR:
            links = [(_("Back to Review"), reverse("home"))]
        # Unfold prints a title as markup.
        return [{"title": escape(title), "icon": "inbox", "link": link, "active": False} for title, link in links]

    def _links(self, request: HttpRequest, section: Section) -> list[dict[str, Any]]:
        listed = [one for one in self._registry.values() if one.section == section and one.has_view_permission(request)]
        return [
            {
                "title": one.opts.verbose_name_plural.capitalize() if one.title is None else one.title,
                "icon": one.icon,
                "about": one.about,
                "link": list_url(one.model),
            }
            for one in sorted(listed, key=lambda one: one.position)
        ]
