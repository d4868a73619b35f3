from django.http import HttpRequest, HttpResponse
from ninja import Router

from governance.api.ledger import EntryOut, describe_entries
from governance.api.replies import Decided, decided
from governance.attention import spot_checks
from governance.inputs import ReasonIn
from graph.api.common import caller_of, parse_id, reply
from graph.api.paging import Page

router = Router(tags=["Spot checks"])


class CheckIn(ReasonIn):
    right: bool


@router.get("/{base}/spot-checks", response=Page[EntryOut])
def list_spot_checks(request: HttpRequest, base: str) -> HttpResponse:
    """A few recent automatic decisions, drawn at random."""
    return reply({"items": describe_entries(spot_checks.offered_checks(caller_of(request, base))), "next": None})


@router.post("/{base}/spot-checks/{entry_id}", response=Decided)
def spot_check(request: HttpRequest, base: str, entry_id: str, body: CheckIn) -> HttpResponse:
    """A decision that is not `right` is undone too."""
    entry = spot_checks.spot_check(caller_of(request, base), parse_id(entry_id), right=body.right, why=body.why)
    return decided(entry)
