from datetime import datetime
from typing import NotRequired

from django.http import HttpRequest, HttpResponse
from ninja import Query, Router
from typing_extensions import TypedDict

from governance.intake.webhooks import deliveries, managing
from governance.intake.webhooks.managing import SecretIn, WebhookIn
from governance.models import Webhook
from graph.api.common import caller_of, parse_id, reply
from graph.api.paging import Page, Paging, paged

router = Router(tags=["Webhooks"])


class WebhookOut(TypedDict):
    id: str
    service: str
    source: str
    url: str
    token: str
    has_secret: bool
    revoked_at: datetime | None
    secret: NotRequired[str]


def _describe(webhook: Webhook) -> WebhookOut:
    return {
        "id": str(webhook.id),
        "service": webhook.service,
        "source": webhook.source_key,
        "url": webhook.url,
        "token": str(webhook.token_id),
        "has_secret": bool(webhook.secret),
        "revoked_at": webhook.token.revoked_at,
    }


@router.post("/{base}/webhooks", response={201: WebhookOut})
def create_webhook(request: HttpRequest, base: str, body: WebhookIn) -> HttpResponse:
    """GitHub's `secret` is shown this once. `token` is the id of the token with which the webhook writes."""
    webhook = managing.create_webhook(caller_of(request, base), body)
    shown = _describe(webhook)
    if webhook.service == Webhook.Service.GITHUB:
        shown["secret"] = webhook.secret
    return reply(shown, 201)


@router.get("/{base}/webhooks", response=Page[WebhookOut])
def list_webhooks(request: HttpRequest, base: str, paging: Query[Paging]) -> HttpResponse:
    return paged(managing.webhooks_of(caller_of(request, base)), paging, lambda found: map(_describe, found))


@router.put("/{base}/webhooks/{webhook_id}/secret", response=WebhookOut)
def set_webhook_secret(request: HttpRequest, base: str, webhook_id: str, body: SecretIn) -> HttpResponse:
    return reply(_describe(managing.set_secret(caller_of(request, base), parse_id(webhook_id), body)))


@router.delete("/{base}/webhooks/{webhook_id}", response={204: None})
def revoke_webhook(request: HttpRequest, base: str, webhook_id: str) -> HttpResponse:
    managing.revoke_webhook(caller_of(request, base), parse_id(webhook_id))
    return HttpResponse(status=204)


@router.post("/{base}/webhooks/{webhook_id}/events", auth=None, include_in_schema=False)
def take_delivery(request: HttpRequest, base: str, webhook_id: str) -> HttpResponse:
    """Its credential is the signature of its body."""
    return reply(deliveries.deliver(base, parse_id(webhook_id), request.body, request.headers))
