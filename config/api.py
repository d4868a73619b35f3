"""Assembles the HTTP API, and gives every refusal one shape."""

from importlib.metadata import version
from traceback import clear_frames
from typing import Any

from django.core.exceptions import RequestDataTooBig, TooManyFieldsSent
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from ninja import Swagger
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.parser import Parser
from pydantic_core import from_json

from config.openapi import DescribedAPI
from governance.api import (
    credentials,
    departures,
    ledger,
    mail,
    observations,
    pairs,
    retractions,
    review,
    rules,
    setup,
    spot_checks,
    statements,
    status,
    uploads,
    webhooks,
)
from governance.rates.limiting import WRONG_TOKENS, address_of
from graph.api import exploring, reading
from graph.api.common import Bearer, refused
from graph.errors import Invalid, NotFound, Refusal, TooLarge, TooMany, Unauthenticated, refusal_for, request_too_large


class StrictJson(Parser):
    """Refuses deep nesting and broken Unicode, which the standard parser lets through."""

    def parse_body(self, request: HttpRequest) -> Any:
        return from_json(request.body, allow_inf_nan=False)


api = DescribedAPI(
    title="Ratifact",
    version=version("ratifact"),
    description="Agents write observations, the gate commits what needs no judgment, and editors answer the rest.",
    urls_namespace="api",
    auth=Bearer(),
    parser=StrictJson(),
    # Swagger's validator badge would send the schema's address to another host.
    docs=Swagger(settings={"validatorUrl": None}),
)
for module in (
    setup,
    credentials,
    observations,
    uploads,
    mail,
    webhooks,
    reading,
    exploring,
    status,
    departures,
    review,
    statements,
    ledger,
    pairs,
    rules,
    spot_checks,
    retractions,
):
    api.add_router("/bases", module.router)


@api.exception_handler(Refusal)
def refuse(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    return refused(refusal)


@api.exception_handler(Unauthenticated)
def refuse_wrong_credential(request: HttpRequest, refusal: Unauthenticated) -> HttpResponse:
    """Counted only once it has failed, so a valid token is never held up."""
    try:
        WRONG_TOKENS.spend(address_of(request))
    except TooMany as too_many:
        return refused(too_many)
    return refused(refusal)


@api.exception_handler(AuthenticationError)
def refuse_anonymous(request: HttpRequest, error: AuthenticationError) -> HttpResponse:
    return refused(Unauthenticated(_("Send a token in the header “Authorization: Bearer TOKEN”.")))


@api.exception_handler(ValidationError)
def refuse_invalid(request: HttpRequest, error: ValidationError) -> HttpResponse:
    clear_frames(error.__traceback__)  # They hold the parsed body in a cycle, which would outlive the request.
    # A location starts with the part of the request and the endpoint's own name for it.
    problems: list[Any] = [problem | {"loc": problem["loc"][2:] or problem["loc"][-1:]} for problem in error.errors]
    return refused(refusal_for(problems))


@api.exception_handler(HttpError)
def refuse_unparsable(request: HttpRequest, error: HttpError) -> HttpResponse:
    return refused(Invalid(_("This is not valid JSON: %s") % error.__cause__, "body"))


@api.exception_handler(RequestDataTooBig)
def refuse_too_large(request: HttpRequest, error: RequestDataTooBig) -> HttpResponse:
    return refused(request_too_large())


@api.exception_handler(TooManyFieldsSent)
def refuse_long_query(request: HttpRequest, error: TooManyFieldsSent) -> HttpResponse:
    return refused(TooLarge(_("The address has too many parameters.")))


@csrf_exempt
def unknown_endpoint(request: HttpRequest) -> HttpResponse:
    return refused(NotFound(_("There is no such endpoint. They are listed at /api/v1/docs.")))
