"""For each route by its name: who may use it, and a request that works. `$name` is an id of `tests.api.stock`."""

import json
import re
from dataclasses import dataclass, field, replace
from string import Template

from django.urls import URLResolver, get_resolver

from tests.world import ORDER

AGENT, STAFF = {"agent"}, {"staff"}
ADMINS = STAFF | {"admin"}
EDITORS = ADMINS | {"editor"}
MEMBERS = EDITORS | {"viewer"}
ALL = MEMBERS | AGENT


@dataclass
class Call:
    method: str
    allowed: set
    body: object = None
    query: dict = field(default_factory=dict)
    # Parameters of the route that take another id than the one of their own name.
    using: dict = field(default_factory=dict)
    # The answer when one of its ids is another base's.
    foreign: tuple = (404,)

    def template(self, route):
        path = re.sub(r"<(?:\w+:)?(\w+)>", lambda found: f"${self.using.get(found[1], found[1])}", route)
        return Template(json.dumps([f"/{path}", self.body, self.query]))

    def filled(self, route, ids):
        """The path, the body and the query."""
        return json.loads(self.template(route).substitute(ids))


def get(allowed, **more):
    return Call("GET", allowed, **more)


def post(allowed, body=None, **more):
    return Call("POST", allowed, body or {}, **more)


def routes(patterns=None, prefix="", namespace=""):
    """Every route's name and path. One with no name goes by its path."""
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        path = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            yield from routes(pattern.url_patterns, path, f"{pattern.namespace}:" if pattern.namespace else namespace)
        else:
            yield (namespace + pattern.name if pattern.name else path), path


_CLAIM = {"subject": ORDER, "predicate": "tag", "value": "new"}
_SAID = {"source": "mail", "ref": "new", "claims": [_CLAIM]}
_PAIR = {"left": "$entity_id", "right": "$second_entity"}
_SPLIT = post(
    EDITORS, {"observations": ["$second_observation"]}, using={"entity_id": "second_entity"}, foreign=(404, 422)
)
_RETRACTED = ({"observation": "$observation_id"}, {"token": "$agents_token"})
_TOOLS = {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}

API = {
    "api:set_up": [Call("PUT", ADMINS, {"name": "Renamed"})],
    "api:get_setup": [get(ADMINS)],
    "api:switch": [Call("PATCH", EDITORS, {"governance": False})],
    "api:remove_member": [Call("DELETE", ADMINS)],
    "api:invite_member": [post(ADMINS, {"email": "$email"}, foreign=(422,))],
    "api:issue_token": [
        post(ADMINS, {"agent": "new"}),
        post(STAFF | {"viewer"}, {"person": "$email"}, foreign=(403, 422)),
    ],
    "api:revoke_token": [Call("DELETE", ADMINS)],
    "api:write": [post(AGENT, _SAID)],
    "api:write_batch": [post(AGENT, {"observations": [_SAID]})],
    "api:add_claims": [post(AGENT, {"claims": [_CLAIM]})],
    "api:write_mail": [post(AGENT, "From: a@example.com\nMessage-ID: <1@example.com>\n\nIt is late.\n")],
    "api:upload_file": [post(EDITORS | AGENT, "name,tag\nPO-7,new\n", query={"name": "a.csv", "source": "sheet"})],
    "api:create_webhook": [post(ADMINS, {"service": "slack", "source": "chat"})],
    "api:list_webhooks": [get(ADMINS)],
    "api:set_webhook_secret": [Call("PUT", ADMINS, {"secret": "s" * 32})],
    "api:revoke_webhook": [Call("DELETE", ADMINS)],
    "api:list_facts": [get(ALL), get(ALL, query={"entity": "$entity_id"})],
    "api:search_base": [get(ALL, query={"q": "PO-7"})],
    **{
        f"api:{name}": [get(ALL)]
        for name in (
            *("list_observations", "get_observation", "get_claim", "get_fact", "list_entities", "get_entity"),
            *("list_predicates", "get_neighbours", "status", "list_answers", "get_answer", "list_exports"),
            *("download_export", "list_recalls"),
        )
    },
    **{
        f"api:list_{name}": [get(MEMBERS)]
        for name in ("cards", "ledger", "decisions", "rules", "spot_checks", "retractions", "imports")
    },
    "api:give_answer": [post(EDITORS | AGENT, {"text": "It is held.", "facts": ["$fact_id"]})],
    "api:take_export": [post(ALL, {"format": "csv", "entities": ["$entity_id"]})],
    "api:answer": [post(EDITORS, {"option": "accept"})],
    "api:answer_in_bulk": [post(EDITORS, {"cards": ["$card_id"], "option": "accept"}, foreign=(200,))],
    "api:answer_with_another_value": [post(EDITORS, {"value": 800})],
    "api:accept_rejected_claim": [post(EDITORS, using={"claim_id": "rejected_claim"})],
    "api:state_fact": [post(EDITORS, {"entity": "$entity_id", "predicate": "tag", "value": "new"})],
    "api:correct_fact": [post(EDITORS, {"value": "lost"})],
    "api:undo": [post(EDITORS)],
    "api:propose_or_decide": [post(EDITORS | AGENT, _PAIR), post(EDITORS, _PAIR | {"verdict": "merge"})],
    "api:act_on_decision": [post(EDITORS, {"action": "override"})],
    "api:split": [_SPLIT],
    "api:make_rule": [post(EDITORS, {"source": "mail", "preview": preview}) for preview in (False, True)],
    "api:switch_rule": [Call("PATCH", EDITORS, {"active": False})],
    "api:spot_check": [post(EDITORS, {"right": True})],
    "api:make_retraction": [post(EDITORS, target) for target in _RETRACTED],
    "api:erase_observation": [post(ADMINS)],
    "api/v1/bases/<base>/mcp": [post(ALL, _TOOLS)],
}

_SEEN = {"seen": 10**6}
_ANSWERED = {"card_id": "answered_card", "entry_id": "answer_entry"}
_FORMS = {
    "new-rule": post(EDITORS, query={"trust": "source:mail"}),
    "upload": post(EDITORS, {"file": "name,tag\nPO-7,new\n", "action": "load"}),
    "add-fact": post(EDITORS, _SEEN | {"predicate": "tag", "value": "new"}),
    "fact-was-wrong": post(EDITORS, _SEEN | {"value": "lost"}, foreign=(404, 409)),
    "fact-has-changed": post(EDITORS, _SEEN | {"value": "lost"}, foreign=(404, 409)),
    "fact-has-ended": post(EDITORS, _SEEN, foreign=(404, 409)),
    "new-retraction": post(EDITORS, query={"token": "$agents_token"}),
    "erase-observation": post(ADMINS, {"understood": "on"}),
}

PAGES = {
    **{
        name: [get(MEMBERS)]
        for name in (
            *("review", "today-changes", "waiting", "automatic", "my-word", "rules", "rule-preview", "card", "ledger"),
            *("decisions", "decision", "entity", "entity-sources", "facts", "observation", "overview", "search"),
            *("outside", "retractions", "retraction-progress"),
        )
    },
    **{name: [get(one.allowed, query=one.query, foreign=one.foreign), one] for name, one in _FORMS.items()},
    "given-answer": [get(MEMBERS, using={"departure_id": "answer_id"})],
    "export": [get(MEMBERS, using={"departure_id": "export_id"})],
    "export-file": [get(MEMBERS, using={"departure_id": "export_id"})],
    "take-export": [post(MEMBERS, {"format": "csv", "entities": ["$entity_id"]})],
    "take-more": [post(EDITORS)],
    "answer": [post(EDITORS, {"option": "accept"})],
    "undo-answer": [post(EDITORS, using=_ANSWERED)],
    "answer-all": [post(EDITORS, {"cards": ["$card_id"], "option": "accept"}, foreign=(200,))],
    "undo-all": [post(EDITORS, {"cards": [0], "entries": ["$answer_entry"]}, foreign=(200,))],
    "act-on-rule": [post(EDITORS, _SEEN | {"action": "suspend"})],
    "act-on-entry": [post(EDITORS, _SEEN | {"undo": "$entry_id"})],
    "act-on-decision": [post(EDITORS, _SEEN | {"action": "override"})],
    "act-on-observation": [post(EDITORS)],
    "switch": [post(EDITORS, {"governance": "off"})],
    "split": [replace(_SPLIT, body=_SEEN | _SPLIT.body)],
    "undo-on-entity": [post(EDITORS, _SEEN | {"undo": "$entry_id"})],
    "undo-retraction": [post(EDITORS)],
}

# These know no base, or no role, and give everyone the same: a method, a path and a status.
OPEN = {
    "api:openapi-json": ("GET", "/api/v1/openapi.json", 200),
    "api:openapi-view": ("GET", "/api/v1/docs", 200),
    "api:api-root": ("GET", "/api/v1/", 404),
    "api:take_delivery": ("POST", "/api/v1/bases/$base/webhooks/$webhook_id/events", 401),
    "^api/": ("GET", "/api/v2/", 404),
    "healthz": ("GET", "/healthz", 200),
    "health": ("GET", "/health", 401),
    "metrics": ("GET", "/metrics", 401),
    "sign-in": ("GET", "/sign-in/", 200),
    "sign-in-link": ("GET", "/sign-in/1/forged/", 410),
    "invitation": ("GET", "/invitation/1/forged/", 410),
    "first-run": ("GET", "/first-run/forged/", 410),
    "sign-out": ("GET", "/sign-out/", 405),
    "set_language": ("GET", "/language/", 405),
}

# The admin's own pages: a path, and the status that an admin gets.
ADMIN_SITE = {
    "admin:index": ("", 200),
    "admin:login": ("login/", 302),
    "admin:logout": ("logout/", 405),
    "admin:search": ("search/?s=PO", 200),
    "admin:password_change": ("password_change/", 200),
    "admin:password_change_done": ("password_change/done/", 200),
    "admin:autocomplete": ("autocomplete/?app_label=graph&model_name=claim&field_name=subject", 200),
    "admin:jsi18n": ("jsi18n/", 200),
    "admin:view_on_site": ("r/1/1/", 404),
    "admin:app_list": ("graph/", 200),
    "admin/(?P<url>.*)$": ("nowhere/", 404),
}

# Of the admin's tables: who may list and open a row, add one, change one and delete one. The rest are only read.
_NOBODY = set()
READ_ONLY = ADMINS, _NOBODY, _NOBODY, _NOBODY
ADMIN_TABLES = {
    "base": (ADMINS, STAFF, ADMINS, _NOBODY),
    "member": (ADMINS, ADMINS, ADMINS, ADMINS),
    "source": (ADMINS, ADMINS, ADMINS, _NOBODY),
    "predicate": (ADMINS, ADMINS, ADMINS, _NOBODY),
    "token": (ADMINS, ADMINS, _NOBODY, _NOBODY),
    "webhook": (ADMINS, ADMINS, ADMINS, _NOBODY),
    "user": (STAFF, _NOBODY, STAFF, _NOBODY),
    "pulse": (STAFF, _NOBODY, _NOBODY, _NOBODY),
    "ratewindow": (STAFF, _NOBODY, _NOBODY, _NOBODY),
}
