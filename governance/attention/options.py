"""What an editor can choose on a card."""

from dataclasses import dataclass

from django.utils.text import Truncator
from django.utils.translation import gettext as _

from governance.routing.terms import COMMITTED, SUPERSEDED, Said
from graph.models import Claim
from graph.text import digest

ACCEPT, REJECT, NONE, ONE, MANY = "accept", "reject", "none", "one", "many"


@dataclass(slots=True)
class Side:
    """One value on a card, and the claims that say it, first written first."""

    claims: list[Claim]
    said: list[Said]

    @property
    def lead(self) -> Claim:
        return self.claims[0]

    @property
    def id(self) -> str:
        return digest(self.lead.value_key, self.lead.ends)[:12]

    @property
    def label(self) -> str:
        value = Truncator(self.lead.object.name if self.lead.object else self.lead.value).chars(200)
        return _("No longer %s") % value if self.lead.ends else value

    @property
    def standing(self) -> bool:
        return any(claim.status in (COMMITTED, SUPERSEDED) and claim.entry_id for claim in self.claims)


@dataclass(frozen=True, slots=True)
class Option:
    id: str
    label: str
    side: Side | None = None
