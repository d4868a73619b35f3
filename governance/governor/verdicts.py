"""A person's word on a pair: deciding it, accepting or overriding the governor, and undoing. Each is precedent."""

from django.utils.translation import gettext as _

from governance.change import Change, Draft, changing
from governance.governor import breaker, merging
from governance.governor.knowledge import precedents_in
from governance.governor.queue import Desk, enqueue, enqueue_asked, enqueue_siblings, pair_of
from governance.governor.releasing import release_derivations
from governance.identity.terms import KEEP, MERGE, UNSURE
from governance.models import AgentDecision, Pair
from governance.outside.recalling import recall_merge
from graph import rows
from graph.access import Caller
from graph.errors import Clash, Invalid
from graph.models import Entity, Judgment, Role
from graph.visibility import find
from ledger.models import Entry

Status = AgentDecision.Status


def _pair_named(change: Change, caller: Caller, left: int, right: int) -> Pair:
    for entity_id in (left, right):
        find(caller, Entity.objects.all(), entity_id)
    if left == right:
        raise Invalid(_("A pair needs two entities."), "right")
    return pair_of(change, left, right)


def propose_pair(caller: Caller, left: int, right: int) -> int:
    if caller.role:
        caller.require(Role.EDITOR)
    with changing(caller) as change:
        pair = _pair_named(change, caller, left, right)
        if not (pair.turn or pair.decision_id or pair.asked):
            change.clusters.load([left, right])
            change.record("propose_pair", merging.about(change.clusters, pair))
        enqueue(change, [pair])
        return pair.id


def decide_pair(caller: Caller, left: int, right: int, verdict: str, *, why: str = "") -> int:
    caller.require(Role.EDITOR)
    with changing(caller) as change:
        return give_verdict(change, _pair_named(change, caller, left, right), verdict, why=why)


def standing_decision(caller: Caller, decision_id: int) -> AgentDecision:
    decision = find(caller, AgentDecision.objects.select_related("pair"), decision_id)
    if decision.status in (Status.REVERTED, Status.SUPERSEDED) or decision.pair.decision_id != decision.id:
        raise Clash(_("This decision no longer stands: it is %s.") % decision.status)
    return decision


def review_decision(caller: Caller, decision_id: int, *, accept: bool, why: str = "") -> int:
    """To override is to decide the opposite."""
    caller.require(Role.EDITOR)
    with changing(caller) as change:
        decision = standing_decision(caller, decision_id)
        if decision.status not in (Status.PROPOSED, Status.APPLIED):
            raise Clash(_("This decision has already been %s.") % decision.status)
        if decision.action == UNSURE:
            raise Clash(_("The governor gave no verdict to accept or override. Answer the pair's card."))
        verdict = MERGE if accept == (decision.action == MERGE) else KEEP
        return give_verdict(change, decision.pair, verdict, why=why, overriding=not accept)


def give_verdict(change: Change, pair: Pair, verdict: str, *, why: str, overriding: bool = False) -> int:
    clusters, desk = change.clusters, Desk(change, [pair])
    clusters.load([pair.left_id, pair.right_id])
    joined = clusters.root(pair.left_id) == clusters.root(pair.right_id)
    own = [judgment for judgment in _judgments_on(pair) if not judgment.undone_at]
    already = next((j for j in own if j.by_person and j.same == (verdict == MERGE)), None)
    through_others = joined and not (own and (verdict == MERGE or overriding))
    if already or through_others:
        merge = already or merging.merges_between(clusters, pair.left_id, pair.right_id)[0]
        if already or verdict == MERGE:
            desk.settle(pair)
            desk.save()
            return merge.entry_id
        names = {
            "left": clusters.entities[merge.left_id],
            "right": clusters.entities[merge.right_id],
            "entry": merge.entry_id,
        }
        raise Clash(
            _("They are one entity. To part them, undo the merge of “%(left)s” and “%(right)s” (entry id %(entry)s).")
            % names
        )
    if verdict == MERGE and not joined:
        _refuse_if_kept_apart(change, pair)

    card = desk.card(pair)
    details = merging.about(clusters, pair) | {"asked": pair.asked or overriding}
    details |= {"card": card.id} if card and card.open else {}
    entry = change.record(verdict, details, why=why, undoes=own[0].entry_id if joined and verdict == KEEP else None)
    if joined and verdict == KEEP:
        _unmerge(change, pair, own, entry)
    sides = {"left_id": pair.left_id, "right_id": pair.right_id}
    change.new(Judgment, **sides, same=verdict == MERGE, by_person=True, teaches=change.teaches, entry_id=entry.id)
    _answer_decision(desk.decision(pair), verdict, entry.id)
    desk.settle(pair, answer=entry.id)
    desk.save()
    if verdict == MERGE and not joined:
        merging.join(change, [merging.sides_of(clusters, pair)])
    enqueue_siblings(change, pair, settled_too=joined and verdict == KEEP)
    if change.teaches and _has_learnt_much(precedents_in(change.setup.id).count()):
        enqueue_asked(change)
    return entry.id


def _has_learnt_much(answers: int) -> bool:
    """When to look at every open pair again. The gaps double, so the looks cost no more than the answers."""
    return answers % 10 == 0 and (answers // 10).bit_count() == 1


def _judgments_on(pair: Pair) -> list[Judgment]:
    return merging.judgments_among([pair.left_id, pair.right_id])


def _refuse_if_kept_apart(change: Change, pair: Pair) -> None:
    sides = [pair.left_id, pair.right_id]
    bar = merging.bars_between(change.clusters, sides).get(frozenset(map(change.clusters.root, sides)))
    if bar and not bar.same:
        entities = change.clusters.entities
        names = {"left": entities[bar.left_id], "right": entities[bar.right_id], "entry": bar.entry_id}
        raise Clash(
            _("A person kept “%(left)s” apart from “%(right)s”. To merge, first undo that (entry id %(entry)s).")
            % names
        )


def _answer_decision(decision: AgentDecision | None, verdict: str, entry_id: int) -> None:
    if decision is None or decision.status not in (Status.PROPOSED, Status.APPLIED):
        return
    # An accepted merge keeps its own entry, so that undoing the decision parts the two.
    if (decision.status, decision.action, verdict) != (Status.APPLIED, MERGE, MERGE):
        decision.entry_id = entry_id
    answered = Status.ACCEPTED if decision.action == verdict else Status.OVERRIDDEN
    decision.status = Status.SUPERSEDED if decision.action == UNSURE else answered


def _unmerge(change: Change, pair: Pair, merges: list[Judgment], entry: Draft) -> None:
    for merge in merges:
        merge.undone_at, merge.undone_by_id = change.now, entry.id
    rows.update(Judgment, merges, ["undone_at", "undone_by_id"])
    recall_merge(change, pair)
    merging.part(change, pair)
    release_derivations(change)
    if not all(merge.by_person for merge in merges):
        breaker.count_undo(change)


def undo_verdict(change: Change, entry: Entry, undo: Draft) -> None:
    """Of a merge or a keep, a person's or the governor's."""
    pair = rows.select(Pair, "id", [entry.details["pair"]])[0]
    change.clusters.load([pair.left_id, pair.right_id])
    desk = Desk(change, [pair])
    decision, live = desk.decision(pair), [judgment for judgment in _judgments_on(pair) if not judgment.undone_at]
    own = next((judgment for judgment in live if judgment.entry_id == entry.id), None)
    if own is None and not (decision and (decision.entry_id, decision.status) == (entry.id, Status.APPLIED)):
        raise Clash(_("A later decision on this pair has taken this one's place."))

    only_confirmed = own and own.by_person and any(other.same and not other.by_person for other in live)
    if own and own.same and not only_confirmed:
        _unmerge(change, pair, live, undo)
    elif own:
        rows.delete(Judgment, [own.id])
    if own and not own.same and decision and decision.question and decision.entry_id == entry.id:
        # The keep only answered a proposal, so that stands again.
        decision.status, decision.entry = Status.PROPOSED, None
        desk.ask(pair, decision.held_by or "confidence")
    else:
        if decision and decision.status != Status.SUPERSEDED:
            decision.status = Status.APPLIED if only_confirmed else Status.REVERTED
        # An automatic keep that is undone was not wanted, and only a person can say what is.
        if (entry.details.get("asked") or own is None) and not only_confirmed:
            desk.ask(pair, "undone")
            pair.for_people = True
    desk.save()
    enqueue_siblings(change, pair, settled_too=True)
