"""Creates webhooks, sets their secrets and revokes them."""

import secrets
from dataclasses import replace
from typing import Annotated

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from pydantic import Field

from governance.change import changing
from governance.inputs import Input, Name, PredicateIn, SetupIn, SourceIn, TokenIn
from governance.intake.together import together
from governance.intake.webhooks import github
from governance.models import Webhook
from governance.setup.configuring import configure
from governance.setup.tokens import issue_token, revoke_token
from graph.access import Caller
from graph.errors import Clash, Invalid, NotFound
from graph.models import Role
from graph.setup import Setup

Secret = Annotated[Name, Field(min_length=16)]


class WebhookIn(Input):
    service: Webhook.Service
    source: Name
    secret: Secret | None = Field(None, description="A Slack app's signing secret. It can be set later.")


class SecretIn(Input):
    secret: Secret


def webhooks_of(caller: Caller) -> QuerySet[Webhook]:
    caller.require(Role.ADMIN)
    return Webhook.objects.filter(base_id=caller.setup.id).select_related("base", "token")


def create_webhook(caller: Caller, wanted: WebhookIn) -> Webhook:
    caller.require(Role.ADMIN)
    is_github = wanted.service == Webhook.Service.GITHUB
    if is_github and wanted.secret:
        raise Invalid(_("Leave it out: the secret of a GitHub webhook is generated."), "secret")
    secret = secrets.token_urlsafe(32) if is_github else wanted.secret or ""
    with together(caller) as caller:
        needed = (_setup_for_github if is_github else _setup_for_slack)(caller.setup, wanted.source)
        caller = replace(caller, setup=configure(caller, needed))
        # The token's own secret is dropped, so only a signed delivery can write with it.
        token = issue_token(caller, TokenIn(agent=f"{wanted.service.label} webhook", sources=[wanted.source]))[0]
        with changing(caller) as change:
            webhook = Webhook.objects.create(
                base_id=change.setup.id, service=wanted.service, token=token, secret=secret
            )
            change.record("create_webhook", _details(webhook))
    return webhook


def set_secret(caller: Caller, webhook_id: int, wanted: SecretIn) -> Webhook:
    webhook = _find(caller, webhook_id)
    with changing(caller) as change:
        webhook.secret = wanted.secret
        webhook.save()
        change.record("set_webhook_secret", _details(webhook))
    return webhook


def revoke_webhook(caller: Caller, webhook_id: int) -> None:
    revoke_token(caller, _find(caller, webhook_id).token_id)


def _find(caller: Caller, webhook_id: int) -> Webhook:
    if webhook := webhooks_of(caller).filter(id=webhook_id).first():
        return webhook
    raise NotFound(_("There is no such webhook."))


def _details(webhook: Webhook) -> dict[str, object]:
    return {"webhook": webhook.id, "service": webhook.get_service_display(), "source": webhook.source_key}


def _setup_for_slack(setup: Setup, key: str) -> SetupIn:
    """Slack signs its users in, so a new source vouches for them. One that exists stays as its admin made it."""
    return SetupIn(sources=[] if setup.source(key) else [SourceIn(key=key, vouches=True)])


def _setup_for_github(setup: Setup, key: str) -> SetupIn:
    predicates = []
    for name, kind in github.PREDICATES.items():
        known = setup.predicate(name)
        if known and (known.value not in ("", kind) or known.many):
            message = _("GitHub gives one %(kind)s value for “%(name)s”, which this base declares otherwise.")
            raise Clash(message % {"kind": kind, "name": name}, "service")
        predicates.append(PredicateIn(name=known.name if known else name, value=kind, many=False))
    source = setup.source(key)
    settles = dict.fromkeys([*(source.settles if source else ()), *github.PREDICATES])
    return SetupIn(predicates=predicates, sources=[SourceIn(key=key, settles=list(settles))])
