"""The guided path to an agent's first write: the admin's own forms, one after another, with `?guide` in the address."""

import json
import shlex
from typing import Any
from urllib.parse import urlencode

from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from graph.models import NOTE, Base, Token
from graph.setup import current_setup

ONE_BUTTON = {"show_save_and_continue": False, "show_save_and_add_another": False}


def is_guided(request: HttpRequest) -> bool:
    return "guide" in request.GET


def guide_context(request: HttpRequest, step: int) -> dict[str, Any]:
    steps = [_("Name the base"), _("Connect an agent"), _("Send a first write")]
    return {"steps": steps, "step": step, **ONE_BUTTON} if is_guided(request) else {}


def guide_url(base_id: int | None = None) -> str:
    """The form for the next thing that is missing: a base, a source, and then a token."""
    if base_id is None:
        return _add_url("base")
    if not (sources := list(current_setup(base_id).sources.values())):
        return _add_url("source", base=base_id, key="mail")
    # Authority is granted on purpose, so no source that has any is filled in.
    plain = [source.key for source in sources if not (source.vouches or source.settles or source.unrecorded)]
    return _add_url("token", base=base_id, agent="first-agent", sources=plain[0] if plain else "")


def _add_url(model: str, **initial: object) -> str:
    return f"{reverse(f'admin:graph_{model}_add')}?{urlencode({'guide': 1, **initial})}"


def first_request(base: Base, token: Token, secret: str) -> dict[str, str]:
    """A request that this token may make, for the page to send and as a line for a shell."""
    root, header = f"/api/v1/bases/{base.slug}", f"Authorization: Bearer {secret}"
    if not token.sources:
        return {"curl": shlex.join(["curl", f"{settings.SITE_URL}{root}/facts", "-H", header])}
    text = _("An agent has written its first note.")
    claim = {"subject": {"name": base.name}, "predicate": NOTE, "value": text, "quote": text}
    author = {"author": token.speaks_for} if token.speaks_for else {}
    observation = {"source": token.sources[0], "ref": f"first-{token.id}", **author, "text": text, "claims": [claim]}
    path, body = f"{root}/observations", json.dumps(observation, ensure_ascii=False)
    curl = ["curl", settings.SITE_URL + path, "-H", header, "-H", "Content-Type: application/json", "-d", body]
    return {"curl": shlex.join(curl), "path": path, "body": body, "secret": secret}
