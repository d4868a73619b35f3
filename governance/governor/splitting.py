"""Splits a namesake off an entity that holds two."""

from collections.abc import Collection

from django.db.models import Q
from django.utils.translation import gettext as _

from governance.backlog import route_keys
from governance.change import Change, changing
from governance.governor import merging
from governance.governor.indexing import index_entities
from governance.governor.queue import enqueue_siblings, pair_of
from governance.models import Pair
from governance.slots import SlotKey
from graph import rows
from graph.access import Caller
from graph.errors import Clash, Invalid
from graph.models import Claim, Entity, Judgment, Mention, Role
from graph.visibility import find
from ledger.models import Entry


def split_entity(
    caller: Caller, entity_id: int, *, sources: Collection[str] = (), observations: Collection[int] = (), why: str = ""
) -> tuple[int, int]:
    """Moves what these said of it to a new entity, kept apart from it. Gives the entry and the new entity."""
    caller.require(Role.EDITOR)
    with changing(caller) as change:
        change.clusters.load([find(caller, Entity.objects.all(), entity_id).id])
        head, members = change.clusters.head(entity_id), change.clusters.members(entity_id)
        chosen = {source.id for key in sources if (source := change.setup.source(key))}
        naming = Claim.objects.filter(Q(subject__in=members) | Q(object__in=members))
        source_of = dict(naming.values_list("id", "observation__source_id"))
        moving = [
            c
            for c in rows.select(Claim, "id", source_of)
            if source_of[c.id] in chosen or c.observation_id in observations
        ]
        if not 0 < len(moving) < len(source_of):
            raise Invalid(_("Choose some, but not all, of the sources or observations that name this entity."))

        namesake = change.new(Entity, name=head.name, type=change.clusters.type_of(head.id))
        change.clusters.entities[namesake.id] = namesake
        moved = {claim.id for claim in moving}
        staying = {source for claim_id, source in source_of.items() if claim_id not in moved}
        _share_mentions(change, members, namesake, leaving={source_of[c] for c in moved} - staying, staying=staying)
        pair = pair_of(change, head.id, namesake.id)
        entry = change.record("split", merging.about(change.clusters, pair) | {"claims": sorted(moved)}, why=why)
        change.new(
            Judgment, left_id=pair.left_id, right_id=pair.right_id, same=False, by_person=True, entry_id=entry.id
        )
        change.save()
        route_keys(change, _move(change, moving, members, namesake))
        index_entities(change, {namesake.id})
        enqueue_siblings(change, pair)
        return entry.id, namesake.id


def _move(change: Change, claims: list[Claim], members: list[int], namesake: Entity) -> list[SlotKey]:
    keys = []
    for claim in claims:
        if claim.subject_id in members:
            keys += [(subject_id, claim.predicate_id, "") for subject_id in (claim.subject_id, namesake.id)]
            claim.__dict__["subject_id"] = namesake.id
        if claim.object_id in members:
            claim.__dict__["object_id"] = namesake.id
    rows.update(Claim, claims, ["subject_id", "object_id"])
    return keys + merging.rekey_values(change, [claim for claim in claims if claim.object_id == namesake.id])


def _share_mentions(
    change: Change, members: list[int], namesake: Entity, *, leaving: set[int], staying: set[int]
) -> None:
    """Each source's later mentions follow its claims. One with claims on both sides stays."""
    mentions = rows.select(Mention, "entity_id", members)
    moving = [mention for mention in mentions if mention.source_id in leaving]
    for mention in moving:
        mention.__dict__["entity_id"] = namesake.id
    rows.update(Mention, moving, ["entity_id"])
    name_index = Mention.index_name(change.setup.id, namesake.name)
    founders = {m.source_id for m in mentions if m.founding and not m.key and m.name_index == name_index}
    head_id = change.clusters.root(members[0])
    founded = [
        (source_id, namesake.id if source_id in leaving else head_id, True)
        for source_id in (leaving | staying) - founders
    ]
    # With no source of its own, it still needs its name, to be found by it.
    for source_id, entity_id, founding in founded + ([] if leaving else [(min(staying), namesake.id, False)]):
        change.new(
            Mention,
            entity_id=entity_id,
            source_id=source_id,
            name=namesake.name,
            name_index=name_index,
            founding=founding,
        )


def undo_split(change: Change, entry: Entry) -> None:
    """Merges the two, so that the new id keeps resolving and later claims stay where they were written."""
    pair = rows.select(Pair, "id", [entry.details["pair"]])[0]
    sides = [pair.left_id, pair.right_id]
    change.clusters.load(sides)
    rows.delete(Judgment, [judgment.id for judgment in merging.judgments_among(sides) if judgment.entry_id == entry.id])
    bar = merging.bars_between(change.clusters, sides).get(frozenset(map(change.clusters.root, sides)))
    if bar and not bar.same:
        raise Clash(_("A person has kept the two apart again since. First undo that (entry id %s).") % bar.entry_id)
    merge = change.record("merge", merging.about(change.clusters, pair))
    change.new(Judgment, left_id=pair.left_id, right_id=pair.right_id, same=True, by_person=True, entry_id=merge.id)
    merging.join(change, [merging.sides_of(change.clusters, pair)])
    enqueue_siblings(change, pair, settled_too=True)
