"""The language switch, and the first guess at a person's language."""

from django.contrib.auth.signals import user_logged_in
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils.translation import get_language
from django.views.decorators.http import require_POST
from django.views.i18n import set_language

from graph.languages import remember_language
from graph.models import User


@require_POST
def switch(request: HttpRequest) -> HttpResponse:
    if isinstance(request.user, User):
        remember_language(request.user, request.POST.get("language", ""))
    return set_language(request)


@receiver(user_logged_in)
def adopt_browser_language(user: User, **signal: object) -> None:
    if not user.language:
        remember_language(user, get_language() or "")
