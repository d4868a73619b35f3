"""A claim together with who said it, and in which words."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from django.utils.translation import gettext_lazy as _

from graph import rows
from graph.models import Claim, Observation
from graph.setup import Setup, current_setup
from review import excerpts

_REMARKS = {
    "owner": _("owner"),
    "settled": _("system of record"),
    "inferred": _("inferred by the agent"),
    "unrecorded": _("unrecorded"),
    "hedged": _("hedged"),
}


@dataclass
class Report:
    claim: Claim
    observation: Observation
    source: str

    @property
    def has_words(self) -> bool:
        return bool(self.observation.text or self.claim.stray_quote)

    @cached_property
    def excerpt(self) -> excerpts.Excerpt:
        claim, text = self.claim, self.observation.text
        if claim.quote_start is None or claim.quote_end is None:
            return excerpts.unmarked(text, claim.value)
        return excerpts.around(text, claim.quote_start, claim.quote_end)

    @property
    def remark(self) -> str:
        return str(_REMARKS.get(self.claim.doubt or self.claim.authority, ""))


def reports_of(setup: Setup, claims: Iterable[Claim]) -> dict[int, Report]:
    """By claim id, in one query."""
    claims = list(claims)
    said = {row.id: row for row in rows.select(Observation, "id", (claim.observation_id for claim in claims))}
    if any(observation.source_id not in setup.sources for observation in said.values()):
        setup = current_setup(setup.id)  # An import brought in the source after this request began.
    return {
        claim.id: Report(claim, said[claim.observation_id], setup.sources[said[claim.observation_id].source_id].key)
        for claim in claims
    }
