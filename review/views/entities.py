"""An entity's pages. An undo or a split changes all of them, so their forms load the page again."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from governance.api.pairs import SplitIn
from governance.attention.overtaking import identity_of, ledger_length
from governance.governor.splitting import split_entity
from governance.inputs import validated
from graph.access import Caller
from graph.api.common import parse_id
from graph.clusters import Clusters
from graph.errors import Clash, Invalid, Refusal
from graph.models import Entity, Role
from graph.visibility import find
from review.drawing import draw
from review.neighbours import neighbours_of
from review.shown.entities import claims_naming, predicates_of, show_entity, show_merges, show_sources
from review.shown.entries import show_entry
from review.shown.facts import show_derived, show_facts, show_waiting
from review.timeline import timeline_of
from review.viewpoint import viewpoint_of
from review.views.common import in_base, show
from review.views.paging import newest_of
from review.views.rows import as_seen, undo_as_seen

CLAIMS_A_PAGE = 100


@in_base
@require_safe
def entity(request: HttpRequest, caller: Caller, entity_id: int) -> HttpResponse:
    return show_entity_page(request, caller, entity_id)


@in_base
@require_safe
def sources(request: HttpRequest, caller: Caller, entity_id: int) -> HttpResponse:
    return _show_sources(request, caller, entity_id)


@in_base
@require_POST
def split(request: HttpRequest, caller: Caller, entity_id: int) -> HttpResponse:
    caller.require(Role.EDITOR)
    members = cluster_of(caller, entity_id).members(entity_id)
    try:
        given = validated(SplitIn, {**_ticked(request), "why": request.POST.get("why", "")})
        ids = set(map(parse_id, given.observations))
        with as_seen(request, caller, identity_of(members)):
            entry_id, _ = split_entity(caller, entity_id, sources=given.sources, observations=ids, why=given.why)
    except (Clash, Invalid) as refusal:
        return _show_sources(request, caller, entity_id, refusal)
    return after_change(caller, entity_id, entry_id)


@in_base
@require_POST
def undo(request: HttpRequest, caller: Caller, entity_id: int) -> HttpResponse:
    caller.require(Role.EDITOR)
    find(caller, Entity.objects.all(), entity_id)
    try:
        added = undo_as_seen(request, caller)
    except (Clash, Invalid) as refusal:
        return show_entity_page(request, caller, entity_id, refusal)
    return after_change(caller, entity_id, added)


def cluster_of(caller: Caller, entity_id: int) -> Clusters:
    return Clusters([find(caller, Entity.objects.all(), entity_id).id])


def _ticked(request: HttpRequest) -> dict[str, list[str]]:
    return {name: request.POST.getlist(name) for name in ("sources", "observations")}


def after_change(caller: Caller, entity_id: int, entry_id: int) -> HttpResponse:
    return redirect(reverse("entity", args=[caller.setup.base.slug, entity_id], query={"done": entry_id}))


def show_entity_page(
    request: HttpRequest, caller: Caller, entity_id: int, refusal: Refusal | None = None, **more: object
) -> HttpResponse:
    seen, clusters = ledger_length(caller), cluster_of(caller, entity_id)
    shown = show_entity(clusters, entity_id)
    view = viewpoint_of(caller, clusters, entity_id, request.GET)
    facts, cursor = show_facts(view, request.GET.get("after", ""))
    claims, more_claims = show_waiting(view)
    merges, more_merges = show_merges(caller.setup, shown.members)
    context = {
        "seen": seen,
        "entity": shown,
        "view": view,
        "predicates": predicates_of(shown.members),
        "facts": facts,
        "cursor": cursor,
        "derived": show_derived(view, request.GET.get("derived", "")),
        "claims": claims,
        "more_claims": more_claims,
        "merges": merges,
        "more_merges": more_merges,
        "timeline": timeline_of(view),
        "drawing": draw(shown.head.name, neighbours_of(caller, view)),
    }
    if done_id := request.GET.get("done"):
        done = show_entry(caller, parse_id(done_id))
        sides = [side for name in ("left_id", "right_id") if (side := done.entry.details.get(name))]
        clusters.load(sides)
        parted = [clusters.head(side) for side in sides if clusters.root(side) != clusters.root(entity_id)]
        context |= {"done": done, "parted": parted}
    return show(request, caller, "review/entity.html", context | more, refusal)


def _show_sources(request: HttpRequest, caller: Caller, entity_id: int, refusal: Refusal | None = None) -> HttpResponse:
    seen, shown = ledger_length(caller), show_entity(cluster_of(caller, entity_id), entity_id)
    naming = claims_naming(shown.members).prefetch_related("predicate")
    claims, cursor = newest_of(request, [naming], "id", CLAIMS_A_PAGE)
    context = {
        "seen": seen,
        "entity": shown,
        "said": show_sources(caller.setup, shown, claims),
        "cursor": cursor,
        "ticked": _ticked(request),
    }
    return show(request, caller, "review/entity_sources.html", context, refusal)
