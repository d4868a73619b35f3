"""Which answer the evidence and the sources' records favour, and why."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from governance.attention.options import ACCEPT, REJECT, Side
from governance.learning.records import records_on
from governance.routing.terms import Said
from governance.routing.weighing import Records, weigh
from graph.models import Predicate
from graph.setup import Setup

CHECKS_TO_ADVISE, MOSTLY_RIGHT, MOSTLY_WRONG = 3, 0.8, 0.4


class Recommendation(NamedTuple):
    option: str | None
    why: str


def on_claim(setup: Setup, predicate: Predicate, side: Side) -> Recommendation:
    if side.lead.doubt in ("hedged", "unsupported_quote"):
        return Recommendation(REJECT, _("The source’s words do not state it."))
    records = records_on(setup, predicate.id)
    best = max(side.said, key=lambda said: records(said.witness.source).weight)
    record, why = records(best.witness.source), _record_of(setup, predicate, records, best)
    if side.lead.doubt or record.checked < CHECKS_TO_ADVISE:
        return Recommendation(None, why)
    share = record.right / record.checked
    return Recommendation(ACCEPT if share >= MOSTLY_RIGHT else REJECT if share <= MOSTLY_WRONG else None, why)


def on_conflict(setup: Setup, predicate: Predicate, sides: list[Side]) -> Recommendation:
    records, evidence = records_on(setup, predicate.id), [_latest_evidence(side) for side in sides]
    weighing = weigh(evidence, records)
    authorities = [side for side in sides if any(said.authority and not said.doubt for said in side.said)]
    if authorities and not weighing.sure:
        if len(authorities) > 1:
            return Recommendation(None, _("Each side has an owner or a system of record behind it."))
        return Recommendation(authorities[0].id, _("Only this value has an owner or a system of record behind it."))
    if weighing.best is None:
        return Recommendation(None, _("The sides weigh the same. Your answer starts to tell their sources apart."))

    winners = weighing.counted[weighing.best]
    others = [side for side in weighing.counted if side is not winners]
    counts = {"for": len(winners), "against": max(map(len, others), default=0)}
    why = [_("Independent origins: %(for)s for it, and at most %(against)s for any other value.") % counts]
    leaders = [winners[0], *sorted((s[0] for s in others if s), key=lambda s: -records(s.witness.source).weight)[:1]]
    why += (_record_of(setup, predicate, records, said) for said in leaders if records(said.witness.source).checked)
    if counts["for"] <= counts["against"] and not any(records(said.witness.source).checked for said in leaders):
        why.append(_("Its sources have the better record on other predicates."))
    if tied := weighing.tied:
        why.append(
            ngettext(
                "%s report may copy another, and is not counted.",
                "%s reports may copy others, and are not counted.",
                tied,
            )
            % tied
        )
    if weighing.may_be_news:
        why.append(_("Another value was reported later, so it may have changed since."))
    return Recommendation(sides[weighing.best].id, " ".join(why))


def _latest_evidence(side: Side) -> list[Said]:
    return list({said.origin: said for said in sorted(side.said, key=lambda s: s.order) if not said.doubt}.values())


def _record_of(setup: Setup, predicate: Predicate, records: Records, said: Said) -> str:
    record = records(said.witness.source)
    words = {"source": setup.sources[said.witness.source].key, "predicate": predicate.label, **record._asdict()}
    if not record.checked:
        return _("Nobody has checked “%(source)s” on %(predicate)s yet.") % words
    return _("On %(predicate)s, people found “%(source)s” right in %(right)s of %(checked)s cases.") % words
