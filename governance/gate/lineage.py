"""What derives from what, and what a revision replaces, whichever of them arrives first."""

from collections import defaultdict
from collections.abc import Collection, Iterable

from governance.change import Change
from governance.inputs import ObservationIn
from graph import rows
from graph.models import Link, Observation, Token
from graph.reach import reachable
from graph.setup import Setup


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


def _walk(addresses: Collection[str], start: str, end: str, only: str = "TRUE") -> list[tuple[str, str, int]]:
    if not addresses:
        return []
    table, (subquery, parameter) = Link._meta.db_table, rows.members_of(addresses, "varchar")
    return rows.query(
        f"""WITH RECURSIVE walk AS (
            SELECT child, parent, observation_id FROM {table} link WHERE {start} IN ({subquery}) AND {only}
            UNION
            SELECT link.child, link.parent, link.observation_id FROM walk JOIN {table} link ON link.{start} = walk.{end}
            WHERE {only}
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
    counting = [link for link in revisions if not known[link.child].retracted_by]
    replaced = [known[a] for a in _replaced(change.setup, counting, known) if not known[a].replaced]
    for observation in replaced:
        observation.replaced = True
    rows.update(Observation, [o for o in replaced if o.address not in fresh], ["replaced"])
    return {observation.id for observation in replaced}


def _replaced(setup: Setup, revisions: list[Link], known: dict[str, Observation]) -> set[str]:
    tokens = rows.select(Token, "id", filter(None, (known[link.child].token_id for link in revisions)))
    limited = {token.id for token in tokens if token.speaks_for}
    editions: dict[str, list[Observation]] = defaultdict(list)
    for link in revisions:
        editions[link.parent].append(known[link.child])

    def may_replace(new: Observation, old: Observation) -> bool:
        return new.token_id not in limited or setup.identity(new.author) == setup.identity(old.author)

    replaced = set()
    for address, revisers in editions.items():
        if (original := known.get(address)) and any(may_replace(new, original) for new in revisers):
            replaced.add(address)
        # Each edit of a message may name the first version. The last one said takes the place of the others.
        revisers.sort(key=lambda reviser: reviser.said_at, reverse=True)
        replaced |= {
            old.address
            for old in revisers
            if any(new.said_at > old.said_at and may_replace(new, old) for new in revisers)
        }
    return replaced


def revisions_without(setup: Setup, revisers: Iterable[Observation], *, retracting: bool) -> list[Observation]:
    """The observations whose `replaced` changes when these revisions are retracted or restored, changed in memory."""
    moving = {reviser.address for reviser in revisers}
    family = moving | {parent for _, parent, _ in _walk(moving, "child", "parent", "link.revises")}
    family |= {child for child, *_ in _walk(family, "parent", "child", "link.revises")}
    known = {observation.address: observation for observation in rows.select(Observation, "address", family)}
    revisions = rows.select(Link, "child", family, condition="t.revises")
    standing = [a for a, one in known.items() if (not retracting if a in moving else not one.retracted_by)]
    # A retracted version still links a later one to those before it.
    counting = reachable("", {"": standing} | {link.child: [link.parent] for link in revisions})
    replaced = _replaced(setup, [link for link in revisions if link.child in counting], known)
    changed = [one for address, one in known.items() if one.replaced != (address in replaced)]
    for observation in changed:
        observation.replaced = not observation.replaced
    return changed
