"""An editor's answers. Each becomes rulings on the claims that the card showed, and the slot is routed again."""

from collections.abc import Iterable
from datetime import datetime

from django.utils.translation import gettext as _

from governance.cards import ACCEPT, MANY, NONE, CardView, view_cards
from governance.change import Change, changing
from governance.configuring import set_cardinality
from governance.copying import update_copying
from governance.governor.verdicts import give_verdict
from governance.governor.views import PairView
from governance.models import Card, Ruling
from governance.options import Side
from governance.routing.terms import COMMITTED, CONFLICT, NEVER, PENDING, SETTLED, Said, are_rivals
from governance.slots import key_of, reroute
from governance.slots.facts import about
from governance.slots.loading import Slot, load_slots
from graph import rows
from graph.access import Caller
from graph.errors import Clash, Invalid
from graph.models import Claim, Role
from graph.visibility import find

# A rejected claim, and the time until which it stays as history, if it ever held.
Rejections = dict[int, datetime | None]


def answer_card(caller: Caller, card_id: int, option: str, *, why: str = "", version: str = "") -> int:
    """Gives the ledger entry. With the `version` that the editor saw, a card that has changed since is refused."""
    caller.require(Role.EDITOR)
    with changing(caller) as change:
        card = find(caller, Card.objects.select_related("answer"), card_id)
        if card.answer:
            raise Clash(_("%s has already answered this card.") % card.answer.actor_name)
        view = view_cards(change.setup, [card])[0]
        if not card.open or (card.subject_id and isinstance(view, CardView) and not view.sides):
            raise Clash(_("This card is no longer open: new evidence has changed the question."))
        if version and version != view.version:
            raise Clash(_("The values on this card have changed since it was shown."))
        chosen = next((offered for offered in view.options if offered.id == option), None)
        if chosen is None:
            raise Invalid(_("The options are %s.") % ", ".join(offered.id for offered in view.options), "option")

        if isinstance(view, PairView):
            return give_verdict(change, view.pair, option, why=why)
        details = {"card": card.id, "kind": card.kind, "option": "choose" if chosen.side else option}
        entry = change.record("answer", details, why=why)
        Card.objects.filter(id=card.id).update(open=False, answer=entry.id)
        if card.kind == Card.Kind.CARDINALITY:
            entry.details |= {"predicate": view.predicate.name, "predicate_id": card.predicate_id}
            set_cardinality(change, view.predicate.id, many=option == MANY, user=caller.user)
        else:
            _answer_about_slot(change, view, chosen.side or (view.sides[0] if option == ACCEPT else None), option)
        return entry.id


def accept_claim(caller: Caller, claim_id: int, *, why: str = "") -> int:
    """Decides again on a rejected claim, which has no card."""
    caller.require(Role.EDITOR)
    with changing(caller) as change:
        claim = find(caller, Claim.objects.all(), claim_id)
        if claim.status != Claim.Status.REJECTED:
            raise Clash(_("Only a rejected claim is accepted this way. One that waits has a card."))
        entry = change.record("answer", {"kind": "claim", "option": ACCEPT}, why=why)
        slot = load_slots(change, [key_of(change.setup, claim)])[0]
        rule(change, slot, accepted=[claim.id], rejected=_displaced_by(slot, [claim.id]))
        return entry.id


def _answer_about_slot(change: Change, view: CardView, winner: Side | None, option: str) -> None:
    slot = load_slots(change, [key_of(change.setup, view.card)])[0]
    live = {said.id: said for said in slot.live}
    shown = [claim for side in view.sides if side is not winner for claim in side.claims]
    # A card leaves out the archived repeats behind a standing fact, and they lose with it.
    ids, facts = {claim.id for claim in shown}, {claim.fact_id for claim in shown if claim.fact_id}
    losers = [said for said in slot.live if said.id in ids or slot.claims[said.id].fact_id in facts]
    if winner:
        # Confirming the standing fact must not move its start back to claims that only joined it.
        standing = [fact.basis for fact in slot.facts if fact.id in {claim.fact_id for claim in winner.claims}]
        accepted = standing[-1] if standing else [claim.id for claim in winner.claims]
        start = min(live[claim_id].start for claim_id in accepted)
        rejected = _until(slot, losers, start) if losers else _displaced_by(slot, accepted)
        rule(change, slot, accepted=accepted, rejected=rejected)
    elif option == NONE:
        # The standing fact ends where the dispute began, and the one before it does not come back.
        disputed = min(said.start for said in losers if not slot.claims[said.id].entry_id)
        held = [fact.valid_from for fact in slot.facts if fact.contested]
        rule(change, slot, rejected=_until(slot, losers, max([disputed, *held]), inclusive=True))
    else:
        rule(change, slot, rejected=dict.fromkeys(said.id for said in losers))


def _until(slot: Slot, losers: Iterable[Said], moment: datetime, *, inclusive: bool = False) -> Rejections:
    def held_before(said: Said) -> bool:
        return bool(slot.claims[said.id].entry_id) and (said.start <= moment if inclusive else said.start < moment)

    return {said.id: moment if held_before(said) else None for said in losers}


def _displaced_by(slot: Slot, accepted: list[int]) -> Rejections:
    """Accepting a claim that was no evidence, or an ending, overrules the evidence against it."""
    winners = [said for said in slot.live if said.id in accepted]
    start, end = min(said.start for said in winners), max(said.end for said in winners)
    fact_ends = {fact.id: fact.valid_to or NEVER for fact in slot.facts}
    losers = []
    for said in slot.live:
        claim, stance = slot.claims[said.id], winners[0].stance
        counts = claim.status in (COMMITTED, CONFLICT) or (claim.status == PENDING and not claim.doubt)
        meanwhile = said.start < end and start < min(said.end, fact_ends.get(claim.fact_id or 0, NEVER))
        # That a value has ended does not make its earlier reports wrong, but a record would repeat it.
        wrong = claim.ends == stance[1] or claim.authority == SETTLED
        if counts and meanwhile and wrong and are_rivals(said.stance, stance, many=slot.predicate.many):
            losers.append(said)
    return _until(slot, losers, start)


def rule(change: Change, slot: Slot, *, accepted: Iterable[int] = (), rejected: Rejections) -> None:
    """Stores the change's decision on each claim, and says in its entry which values won and lost."""
    entry, accepted = change.decision, list(accepted)
    assert entry
    winner_id = accepted[0] if accepted else None
    for claim_id, until in rejected.items():
        change.new(Ruling, claim_id=claim_id, accepted=False, until=until, winner_id=winner_id, entry_id=entry.id)
    for claim_id in accepted:
        change.new(Ruling, claim_id=claim_id, accepted=True, entry_id=entry.id)
    claims = [slot.claims[claim_id] for claim_id in (*rejected, *accepted)]
    for claim in claims:
        claim.ruled = True
    rows.update(Claim, claims, ["ruled"])
    change.save(Ruling)
    losers = {(claim.value_key, claim.ends): claim.id for claim in reversed(claims[: len(rejected)])}
    entry.details |= about(slot) | {"before": sorted(losers.values()), "after": accepted[:1]}
    reroute(change, [key_of(change.setup, claim) for claim in claims])
    update_copying(change, list(rejected))
