"""What derives from what, and what a revision replaces, whichever of them arrives first."""

from collections import defaultdict
from collections.abc import Collection

from governance.change import Change
from governance.inputs import ObservationIn
from graph import rows
from graph.models import Link, Observation, Token


def link(change: Change, observation: Observation, written: ObservationIn) -> None:
    for parent in (*written.derived_from, *filter(None, [written.revises])):
        change.new(
            Link,
            observation_id=observation.id,
            revises=parent is written.revises,
            source_key=parent.source,
            ref=parent.ref,
            child=observation.address,
            parent=Observation.address_of(change.setup.id, parent.source, parent.ref),
        )


def _walk(addresses: Collection[str], start: str, end: str) -> list[tuple[str, str, int]]:
    if not addresses:
        return []
    table, (subquery, parameter) = Link._meta.db_table, rows.members_of(addresses, "varchar")
    return rows.query(
        f"""WITH RECURSIVE walk AS (
            SELECT child, parent, observation_id FROM {table} WHERE {start} IN ({subquery})
            UNION
            SELECT link.child, link.parent, link.observation_id FROM walk JOIN {table} link ON link.{start} = walk.{end}
        ) SELECT * FROM walk""",
        [parameter],
    )


def parents_above(addresses: Collection[str]) -> dict[str, list[str]]:
    parents = defaultdict(list)
    for child, parent, _ in _walk(addresses, "child", "parent"):
        parents[child].append(parent)
    return parents


def apply_links(change: Change) -> set[int]:
    """Saves the new observations' links, and gives the stored observations whose claims must be routed again."""
    fresh = {observation.address: observation for observation in change.unsaved(Observation)}
    revised = [link.parent for link in change.unsaved(Link) if link.revises]
    change.save(Link)
    # A message that arrives late can join the ancestry of those that named it to its own.
    linked = [address for address, observation in fresh.items() if observation.derived or observation.revising]
    affected = {observation_id for *_, observation_id in _walk(linked, "parent", "child")}
    revisions = rows.select(Link, "parent", [*fresh, *revised], condition="t.revises")
    if revisions:
        affected |= _replace(change, revisions, fresh)
    return affected - {observation.id for observation in fresh.values()}


def _replace(change: Change, revisions: list[Link], fresh: dict[str, Observation]) -> set[int]:
    addresses = {address for link in revisions for address in (link.child, link.parent)}
    known = {o.address: o for o in rows.select(Observation, "address", addresses - fresh.keys())} | fresh
    tokens = rows.select(Token, "id", filter(None, (known[link.child].token_id for link in revisions)))
    limited = {token.id for token in tokens if token.speaks_for}
    editions: dict[str, list[Observation]] = defaultdict(list)
    for link in revisions:
        editions[link.parent].append(known[link.child])

    def may_replace(new: Observation, old: Observation) -> bool:
        return new.token_id not in limited or change.setup.identity(new.author) == change.setup.identity(old.author)

    replaced = []
    for address, revisers in editions.items():
        if (original := known.get(address)) and any(may_replace(new, original) for new in revisers):
            replaced.append(original)
        # Each edit of a message may name the first version. The last one said takes the place of the others.
        replaced += (
            old
            for old in revisers
            if not old.replaced
            and any(new.said_at > old.said_at and may_replace(new, old) for new in reversed(revisers))
        )
    replaced = [observation for observation in replaced if not observation.replaced]
    for observation in replaced:
        observation.replaced = True
    rows.update(Observation, [o for o in replaced if o.address not in fresh], ["replaced"])
    return {observation.id for observation in replaced}
