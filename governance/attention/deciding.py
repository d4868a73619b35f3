"""An editor's answers. Each becomes rulings on the claims that the card showed, and the slot is routed again."""

from collections.abc import Collection, Iterable
from datetime import datetime

from django.utils.translation import gettext as _

from governance.attention.cards import CardView, View, view_cards
from governance.attention.options import ACCEPT, MANY, NONE, Side
from governance.change import Change, changing
from governance.governor.verdicts import give_verdict
from governance.governor.views import PairView
from governance.models import Card, Ruling
from governance.routing.terms import COMMITTED, CONFLICT, NEVER, OUTWEIGHED, PENDING, SETTLED, Said, are_rivals
from governance.rules.standing import about_rule, authorise, set_state
from governance.rules.views import OfferView
from governance.setup.configuring import set_cardinality
from governance.slots import key_of, reroute
from governance.slots.facts import about
from governance.slots.loading import Slot, load_slots
from graph import rows
from graph.access import Caller
from graph.errors import Clash, Invalid, Refusal
from graph.models import Claim, Role, Rule
from graph.visibility import find

# A rejected claim, and the time until which it stays as history, if it ever held.
Rejections = dict[int, datetime | None]


RECOMMENDED, BULK_AT_MOST = "recommended", 200


def answer_card(
    caller: Caller, card_id: int, option: str, *, why: str = "", version: str = "", in_bulk: bool = False
) -> int:
    """Gives the ledger entry. With the `version` that the editor saw, a card that has changed since is refused."""
    caller.require(Role.EDITOR)
    with changing(caller) as change:
        view, change.teaches = open_view(change, caller, card_id, version), not in_bulk
        card = view.card
        if in_bulk and card.kind in (Card.Kind.CARDINALITY, Card.Kind.RULE):
            raise Clash(_("This card settles a whole class of claims, so it is answered by itself."))
        if in_bulk and option == RECOMMENDED and not (option := view.recommended or ""):
            raise Clash(_("This card has no recommendation."))
        chosen = next((offered for offered in view.options if offered.id == option), None)
        if chosen is None:
            raise Invalid(_("The options are %s.") % ", ".join(offered.id for offered in view.options), "option")

        if isinstance(view, PairView):
            return give_verdict(change, view.pair, option, why=why)
        if isinstance(view, OfferView) and option == ACCEPT:
            return close_card(change, card, authorise(change, view.rule, caller.user, why=why, card_id=card.id))
        details = {"card": card.id, "kind": card.kind, "option": "choose" if chosen.side else option}
        entry = change.record("answer", details, why=why)
        close_card(change, card, entry.id)
        if isinstance(view, OfferView):
            entry.details |= about_rule(view.rule)
            set_state(change, view.rule, Rule.State.DECLINED, caller.user)
        elif card.kind == Card.Kind.CARDINALITY:
            entry.details |= {"predicate": view.predicate.name, "predicate_id": card.predicate_id}
            set_cardinality(change, view.predicate.id, many=option == MANY, user=caller.user)
        else:
            _answer_about_slot(change, view, chosen.side or (view.sides[0] if option == ACCEPT else None), option)
        return entry.id


def answer_in_bulk(caller: Caller, versions: dict[int, str], option: str, *, why: str = "") -> list[int | Refusal]:
    """An entry or a refusal for each card, given with the version seen. The answers apply, but teach nothing."""
    caller.require(Role.EDITOR)
    results: list[int | Refusal] = []
    for card_id, version in versions.items():
        try:
            results.append(answer_card(caller, card_id, option, why=why, version=version, in_bulk=True))
        except Refusal as refusal:
            results.append(refusal)
    return results


def open_view(change: Change, caller: Caller, card_id: int, version: str) -> View:
    card = find(caller, Card.objects.select_related("answer"), card_id)
    if card.answer:
        raise Clash(_("%s has already answered this card.") % card.answer.actor_name)
    view = view_cards(change.setup, [card])[0]
    if not card.open or (card.subject_id and isinstance(view, CardView) and view.is_stale):
        raise Clash(_("This card is no longer open: new evidence has changed the question."))
    if version and version != view.version:
        raise Clash(_("The values on this card have changed since it was shown."))
    return view


def close_card(change: Change, card: Card, entry_id: int) -> int:
    change.save_card(card, open=False, answer_id=entry_id)
    return entry_id


def accept_claim(caller: Caller, claim_id: int, *, why: str = "") -> int:
    """Decides again on a claim that has no card: one that was rejected, or that a standing rule set aside."""
    caller.require(Role.EDITOR)
    with changing(caller) as change:
        claim = find(caller, Claim.objects.all(), claim_id)
        if claim.status != Claim.Status.REJECTED and claim.cause != OUTWEIGHED:
            raise Clash(_("Only a rejected claim is accepted this way. One that waits has a card."))
        entry = change.record("answer", {"kind": "claim", "option": ACCEPT}, why=why)
        slot = load_slots(change, [key_of(change.setup, claim)])[0]
        rule(change, slot, accepted=[claim.id], rejected=displaced_by(slot, [claim.id]))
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
        rejected = _until(slot, losers, start) if losers else displaced_by(slot, accepted)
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


def displaced_by(slot: Slot, accepted: list[int]) -> Rejections:
    """Accepting a claim that was no evidence, or an ending, overrules the evidence against it."""
    winners = [said for said in slot.live if said.id in accepted]
    start, end = min(said.start for said in winners), max(said.end for said in winners)
    fact_ends = {fact.id: fact.valid_to or NEVER for fact in slot.facts}
    losers = []
    for said in slot.live:
        claim, stance = slot.claims[said.id], winners[0].stance
        counts = claim.status in (COMMITTED, CONFLICT) or claim.cause == OUTWEIGHED
        counts |= claim.status == PENDING and not claim.doubt
        meanwhile = said.start < end and start < min(said.end, fact_ends.get(claim.fact_id or 0, NEVER))
        # That a value has ended does not make its earlier reports wrong, but a record would repeat it.
        wrong = claim.ends == stance[1] or claim.authority == SETTLED
        if counts and meanwhile and wrong and are_rivals(said.stance, stance, many=slot.predicate.many):
            losers.append(said)
    return _until(slot, losers, start)


def rule(
    change: Change, slot: Slot, *, accepted: Iterable[int] = (), rejected: Rejections, for_good: Collection[int] = ()
) -> None:
    """Stores the change's decision on each claim, and says in its entry which values won and lost.

    A rejection lasts only while the accepted value is its rival, unless it is `for_good`.
    """
    entry, accepted = change.decision, list(accepted)
    assert entry
    shared = {"entry_id": entry.id, "teaches": change.teaches}
    for claim_id, until in rejected.items():
        how = {"lost": bool(accepted) and claim_id not in for_good, "was_fact": bool(slot.claims[claim_id].entry_id)}
        change.new(Ruling, claim_id=claim_id, accepted=False, until=until, **how, **shared)
    for claim_id in accepted:
        change.new(Ruling, claim_id=claim_id, accepted=True, **shared)
    claims = [slot.claims[claim_id] for claim_id in (*rejected, *accepted)]
    for claim in claims:
        claim.ruled = True
    rows.update(Claim, claims, ["ruled"])
    change.save(Ruling)
    losers = {(claim.value_key, claim.ends): claim.id for claim in reversed(claims[: len(rejected)])}
    entry.details |= about(slot) | {"before": sorted(losers.values()), "after": accepted[:1]}
    reroute(change, [key_of(change.setup, claim) for claim in claims])
    change.teach()
