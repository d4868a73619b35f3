"""Gathers an entity's facts with their evidence, those that follow from them, and the claims that wait."""

from dataclasses import dataclass

from django.core.paginator import Page, Paginator

from governance.explanations import explain
from governance.routing.terms import WAITING
from graph import rows
from graph.api.paging import Paging, rows_after
from graph.clusters import show_heads
from graph.derived import Derived, derive
from graph.describing import FactOut, describe_facts
from graph.evidence import claims_behind
from graph.facts import AnyFact, facts_at
from graph.models import Claim
from graph.relations import relation_named, relations_of
from review.reports import Report, reports_of
from review.viewpoint import Viewpoint

FACTS_A_PAGE, DERIVED_A_PAGE, EVIDENCE_A_FACT, WAITING_AT_MOST = 30, 20, 6, 20


@dataclass(slots=True)
class ShownFact:
    fact: AnyFact
    # What ratified it comes first.
    evidence: list[Report]
    has_more: bool


@dataclass(slots=True)
class ShownDerived:
    facts: list[FactOut]
    page: "Page[Derived]"
    # A walk stopped at its bound.
    truncated: bool


@dataclass(slots=True)
class WaitingClaim:
    report: Report
    explanation: str


def show_facts(view: Viewpoint, cursor: str) -> tuple[list[ShownFact], str]:
    """A page of them, by predicate, and the cursor of the next."""
    paging, order = Paging(limit=FACTS_A_PAGE, cursor=cursor), ["predicate_id", "number"]
    when = {"valid_at": view.valid_at, "known_at": view.known_at}
    held = facts_at(view.setup.id, members=view.members, predicate=view.predicate, **when)
    tables = [table.select_related("predicate") for table in held]
    found = {(fact.predicate_id, fact.number): fact for table in tables for fact in rows_after(table, paging, order)}
    places = sorted(found)[:FACTS_A_PAGE]
    facts = [found[place] for place in places]
    evidence = _evidence(view, facts)
    show_heads(facts)
    shown = [
        ShownFact(fact, reports[:EVIDENCE_A_FACT], len(reports) > EVIDENCE_A_FACT)
        for fact, reports in zip(facts, evidence, strict=True)
    ]
    return shown, ".".join(map(str, places[-1])) if len(found) > FACTS_A_PAGE else ""


def _evidence(view: Viewpoint, facts: list[AnyFact]) -> list[list[Report]]:
    enough = EVIDENCE_A_FACT + 1
    behind = claims_behind(view.clusters, facts, enough)
    cited = [list(dict.fromkeys([*fact.basis, *sorted(behind[fact.fact_id])]))[:enough] for fact in facts]
    reports = reports_of(view.setup, rows.select(Claim, "id", (claim_id for ids in cited for claim_id in ids)))
    known = {key for key, one in reports.items() if not view.known_at or one.observation.recorded_at <= view.known_at}
    return [[reports[claim_id] for claim_id in ids if claim_id in known] for ids in cited]


def show_derived(view: Viewpoint, page_number: str) -> ShownDerived:
    """By predicate, and the shortest proofs first."""
    setup = view.setup
    relations = [relation_named(setup, view.predicate.name)] if view.predicate else relations_of(setup).values()
    derived, truncated = derive(view.entity_id, [*filter(None, relations)], view.moment, view.known_at)
    derived.sort(key=lambda fact: (fact.predicate, len(fact.proof)))
    page = Paginator(derived, DERIVED_A_PAGE).get_page(page_number)
    return ShownDerived(describe_facts(list(page)), page, truncated)


def show_waiting(view: Viewpoint) -> tuple[list[WaitingClaim], bool]:
    """The newest of those that wait now, and whether there are more."""
    waiting = Claim.objects.filter(view.about, status__in=WAITING)
    found = list(waiting.prefetch_related("predicate").order_by("-id")[: WAITING_AT_MOST + 1])
    claims = found[:WAITING_AT_MOST]
    show_heads(claims)
    reports = reports_of(view.setup, claims)
    shown = [WaitingClaim(reports[c.id], explain(c.status, c.rule, c.reason, c.cause)) for c in claims]
    return shown, len(found) > WAITING_AT_MOST
