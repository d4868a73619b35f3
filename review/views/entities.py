"""An entity's page. An undo or a split changes all of it, so its forms load it again."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from governance import undoing
from governance.api.pairs import SplitIn
from governance.governor.splitting import split_entity
from governance.inputs import validated
from graph.access import Caller
from graph.api.common import parse_id
from graph.clusters import Clusters
from graph.errors import Clash, Invalid, Refusal
from graph.models import Entity, Role
from graph.visibility import find
from review.shown_entities import claims_naming, show_entity
from review.shown_entries import show_entry
from review.views.common import in_base, one_page, show

CLAIMS_A_PAGE = 100


@in_base
@require_safe
def entity(request: HttpRequest, caller: Caller, entity_id: int) -> HttpResponse:
    return _show_entity(request, caller, entity_id)


@in_base
@require_POST
def split(request: HttpRequest, caller: Caller, entity_id: int) -> HttpResponse:
    caller.require(Role.EDITOR)
    ticked = {name: request.POST.getlist(name) for name in ("sources", "observations")}
    try:
        given = validated(SplitIn, {**ticked, "why": request.POST.get("why", "")})
        observations = set(map(parse_id, given.observations))
        entry_id, _ = split_entity(caller, entity_id, sources=given.sources, observations=observations, why=given.why)
    except (Clash, Invalid) as refusal:
        return _show_entity(request, caller, entity_id, refusal)
    return _after_change(caller, entity_id, entry_id)


@in_base
@require_POST
def undo_merge(request: HttpRequest, caller: Caller, entity_id: int, entry_id: int) -> HttpResponse:
    caller.require(Role.EDITOR)
    find(caller, Entity.objects.all(), entity_id)
    try:
        added = undoing.undo(caller, entry_id)
    except Clash as refusal:
        return _show_entity(request, caller, entity_id, refusal)
    return _after_change(caller, entity_id, added)


def _after_change(caller: Caller, entity_id: int, entry_id: int) -> HttpResponse:
    return redirect(reverse("entity", args=[caller.setup.base.slug, entity_id], query={"done": entry_id}))


def _show_entity(request: HttpRequest, caller: Caller, entity_id: int, refusal: Refusal | None = None) -> HttpResponse:
    clusters = Clusters([find(caller, Entity.objects.all(), entity_id).id])
    naming = claims_naming(clusters.members(entity_id)).prefetch_related("predicate")
    claims, cursor = one_page(request, naming, ["-id"], CLAIMS_A_PAGE)
    context = {
        "entity_id": entity_id,
        "entity": show_entity(caller.setup, clusters, entity_id, claims),
        "cursor": cursor,
        "ticked": {name: request.POST.getlist(name) for name in ("sources", "observations")},
        "why": request.POST.get("why", ""),
    }
    if done_id := request.GET.get("done"):
        done = show_entry(caller, parse_id(done_id))
        sides = [side for name in ("left_id", "right_id") if (side := done.entry.details.get(name))]
        clusters.load(sides)
        parted = [clusters.head(side) for side in sides if clusters.root(side) != clusters.root(entity_id)]
        context |= {"done": done, "parted": parted}
    return show(request, caller, "review/entity.html", context, refusal)
