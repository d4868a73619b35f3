"""Limits password guessing. A browser that has signed in before has an allowance that strangers cannot use up."""

import secrets
from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from governance.rates.limiting import SIGN_INS_BY_ACCOUNT, SIGN_INS_BY_ADDRESS, SIGN_INS_BY_CLIENT, address_of

_COOKIE, _KNOWN_FOR = "known_browser", timedelta(days=365)


def _known_browser(request: HttpRequest, email: str) -> str | None:
    return request.get_signed_cookie(_COOKIE, None, salt=email, max_age=_KNOWN_FOR)


def count_sign_in(request: HttpRequest, email: str) -> None:
    """Before the password is checked. The narrower limit comes first, so one address cannot close an account."""
    if browser := _known_browser(request, email):
        SIGN_INS_BY_CLIENT.spend(email, browser)
    else:
        SIGN_INS_BY_ADDRESS.spend(address := address_of(request))
        SIGN_INS_BY_CLIENT.spend(email, address)
        SIGN_INS_BY_ACCOUNT.spend(email)


def welcome(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """For whoever has just signed in, by any way."""
    email = request.user.get_username()
    SIGN_INS_BY_CLIENT.forget(email, _known_browser(request, email) or address_of(request))
    response.set_signed_cookie(
        _COOKIE,
        secrets.token_urlsafe(16),
        salt=email,
        max_age=_KNOWN_FOR,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response
