"""An agent sees what it wrote and what is evidence of a fact. Anything more, it could echo as corroboration."""

from typing import NamedTuple, TypeVar

from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from graph.access import Caller
from graph.errors import NotFound
from graph.models import Claim, Observation, Record

_R = TypeVar("_R", bound=Record)


class Sight(NamedTuple):
    """All about a caller that decides what it sees."""

    sees_pending: bool
    token_id: int | None


def claims_seen_by(caller: Caller | Sight) -> QuerySet[Claim]:
    claims = Claim.objects.all()
    return claims if caller.sees_pending else claims.filter(Q(token=caller.token_id) | Q(entry__isnull=False))


def observations_seen_by(caller: Caller | Sight) -> QuerySet[Observation]:
    observations = Observation.objects.all()
    if caller.sees_pending:
        return observations
    # A claim's id always follows its observation's. Saying so keeps PostgreSQL from hashing all claims for one page.
    evidence = claims_seen_by(caller).filter(observation=OuterRef("id"), id__gt=OuterRef("id"))
    return observations.filter(Q(token=caller.token_id) | Exists(evidence))


def find(caller: Caller, among: QuerySet[_R], row_id: int) -> _R:
    """The id alone tells which base a row belongs to."""
    row = among.filter(id=row_id).first() if caller.owns_id(row_id) else None
    if row is None:
        raise NotFound(_("There is no such %s.") % among.model._meta.verbose_name)
    return row


def find_observation(caller: Caller, observation_id: int) -> Observation:
    return find(caller, observations_seen_by(caller).select_related("source"), observation_id)
