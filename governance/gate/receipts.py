"""What a writer is told: where each claim stands now, and why."""

from dataclasses import dataclass
from typing import NotRequired

from django.conf import settings
from django.utils import timezone
from django.utils.translation import gettext as _
from typing_extensions import TypedDict

from governance.explanations import explain
from governance.routing.terms import COMMITTED, SUPERSEDED
from graph.models import Claim
from graph.setup import Setup


class ClaimReceipt(TypedDict):
    id: str
    subject_id: str
    status: str
    rule: str | None
    reason: str | None
    explanation: str
    entry: str | None
    undeclared_predicate: NotRequired[str]
    nearest_predicate: NotRequired[str | None]


class Receipt(TypedDict):
    id: str
    new: bool
    claims: list[ClaimReceipt]
    extraction: NotRequired[str]


def status_of(claim: Claim) -> str:
    """A value whose successor is only scheduled still holds."""
    still_holds = claim.status == SUPERSEDED and claim.holds_until and claim.holds_until > timezone.now()
    return COMMITTED if still_holds else claim.status


def claim_receipt(setup: Setup, claim: Claim) -> ClaimReceipt:
    status = status_of(claim)
    receipt: ClaimReceipt = {
        "id": str(claim.id),
        "subject_id": str(claim.subject_id),
        "status": status,
        "rule": claim.rule or None,
        "reason": claim.reason or None,
        "explanation": explain(status, claim.rule, claim.reason, claim.cause),
        "entry": str(claim.entry_id) if claim.entry_id else None,
    }
    predicate = setup.predicates[claim.predicate_id]
    if not predicate.value:
        receipt["undeclared_predicate"] = predicate.name
        receipt["nearest_predicate"] = nearest = setup.nearest_declared(predicate.name)
        note = _("“%(name)s” is undeclared, and the nearest declared predicate is “%(nearest)s”.")
        receipt["explanation"] += " " + note % {"name": predicate.name, "nearest": nearest}
    return receipt


@dataclass(slots=True)
class Written:
    """An observation that is stored, and whether this write added anything."""

    setup: Setup
    observation_id: int
    claims: list[Claim]
    new: bool

    def receipt(self) -> Receipt:
        claims = [claim_receipt(self.setup, claim) for claim in self.claims]
        receipt: Receipt = {"id": str(self.observation_id), "new": self.new, "claims": claims}
        if not claims:
            receipt["extraction"] = "queued" if settings.MODEL else "no_model"
        return receipt
