"""Gathers an entity's facts with their evidence, and the claims that wait, in a fixed number of queries."""

from collections import defaultdict
from dataclasses import dataclass

from governance.explanations import explain
from governance.governor.profiles import MEMBERS_EACH
from graph import rows
from graph.api.common import Paging, rows_after
from graph.clusters import show_heads
from graph.models import Claim, Fact, FormerFact
from review.reports import Report, reports_of
from review.viewpoint import Viewpoint

FACTS_A_PAGE, EVIDENCE_A_FACT, WAITING_AT_MOST = 30, 6, 20


@dataclass(slots=True)
class ShownFact:
    fact: Fact | FormerFact
    # What ratified it comes first.
    evidence: list[Report]
    has_more: bool


@dataclass(slots=True)
class WaitingClaim:
    report: Report
    explanation: str


def show_facts(view: Viewpoint, cursor: str) -> tuple[list[ShownFact], str]:
    """A page of them, by predicate, and the cursor of the next."""
    paging, order = Paging(limit=FACTS_A_PAGE, cursor=cursor), ["predicate_id", "number"]
    tables = view.facts_of(view.members)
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


def _evidence(view: Viewpoint, facts: list[Fact | FormerFact]) -> list[list[Report]]:
    """The first of what `graph.facts.evidence_of` gives, for all the facts at once."""
    enough = EVIDENCE_A_FACT + 1
    places = (
        (member, fact.predicate_id, tier, fact.value_key, fact.fact_id)
        for fact in facts
        for member in view.members[:MEMBERS_EACH]
        for tier in Claim.Tier.values
    )
    joined = defaultdict(list)
    columns = "subject_id predicate_id tier value_key fact_id"
    for claim in rows.select(Claim, columns, places, only="id fact_id", first=f"LIMIT {enough}"):
        joined[claim.fact_id].append(claim.id)
    cited = [list(dict.fromkeys([*fact.basis, *sorted(joined[fact.fact_id])]))[:enough] for fact in facts]
    reports = reports_of(view.setup, rows.select(Claim, "id", (claim_id for ids in cited for claim_id in ids)))
    known = {key for key, one in reports.items() if not view.known_at or one.observation.recorded_at <= view.known_at}
    return [[reports[claim_id] for claim_id in ids if claim_id in known] for ids in cited]


def show_waiting(view: Viewpoint) -> tuple[list[WaitingClaim], bool]:
    """The newest of those that wait now, and whether there are more."""
    waiting = Claim.objects.filter(view.about, status__in=[Claim.Status.PENDING, Claim.Status.CONFLICT])
    found = list(waiting.prefetch_related("predicate").order_by("-id")[: WAITING_AT_MOST + 1])
    claims = found[:WAITING_AT_MOST]
    show_heads(claims)
    reports = reports_of(view.setup, claims)
    shown = [WaitingClaim(reports[c.id], explain(c.status, c.rule, c.reason, c.cause)) for c in claims]
    return shown, len(found) > WAITING_AT_MOST
