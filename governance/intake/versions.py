"""The stored versions of what a file says in one place: the observations `ref`, `ref#rev2`, `ref#rev3` and so on."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from governance.models import Retraction
from graph import rows
from graph.models import Claim, Link, Mention, Observation
from graph.setup import Setup
from graph.text import fold

WITHDRAWAL = "withdrawal:"


@dataclass(slots=True)
class Version:
    observation: Observation
    # It is what the file said when it was last loaded.
    is_current: bool
    # A person took back this very observation, and not all that came with it. Its value is not loaded again.
    is_barred: bool = False
    claims: list[Claim] = field(default_factory=list)
    # The folded names, and the keys, by which its subject is known.
    names: set[str] = field(default_factory=set)
    derived_from: set[str] = field(default_factory=set)


def versioned(ref: str, number: int) -> str:
    return ref if number == 1 else f"{ref}#rev{number}"


def load_versions(setup: Setup, places: Iterable[tuple[str, str]]) -> dict[tuple[str, str], list[Version]]:
    """By source and ref, oldest first. Each round of look-ups reaches twice as far as the last."""
    found: dict[tuple[str, str], list[Version]] = defaultdict(list)
    sought, numbers = list(places), range(1, 2)
    while sought:
        addresses = {
            Observation.address_of(setup.id, source, versioned(ref, number)): (source, ref)
            for source, ref in sought
            for number in numbers
        }
        for observation in sorted(rows.select(Observation, "address", addresses), key=lambda row: row.id):
            is_current = not (observation.replaced or observation.retracted_by)
            found[addresses[observation.address]].append(Version(observation, is_current))
        sought = [place for place in sought if len(found.get(place, ())) == numbers[-1]]
        numbers = range(numbers.stop, 2 * numbers.stop)
    _keep_revised_elsewhere(found.values())
    versions = [version for of_place in found.values() for version in of_place]
    _bar(setup, [version for version in versions if version.observation.retracted_by])
    _describe({version.observation.id: version for version in versions if version.is_current or version.is_barred})
    return found


def _keep_revised_elsewhere(places: Iterable[list[Version]]) -> None:
    """Something other than a later load may have revised the last version. The same row must not bring it back."""
    standing = ([version for version in versions if not version.observation.retracted_by] for versions in places)
    revised = {last.observation.address: last for versions in standing for last in versions[-1:] if not last.is_current}
    parents = {link.observation_id: link.parent for link in rows.select(Link, "parent", revised, condition="t.revises")}
    revisions = rows.select(Observation, "id", parents, condition="t.retracted_by IS NULL")
    for address in revised.keys() - {parents[one.id] for one in revisions if one.ref.startswith(WITHDRAWAL)}:
        revised[address].is_current = True


def _bar(setup: Setup, retracted: list[Version]) -> None:
    if retracted:
        singly = Retraction.objects.of(setup.id).filter(kind=Retraction.Kind.OBSERVATION, undone=False)
        ids = [version.observation.id for version in retracted]
        barred = set(singly.filter(target_id__range=(min(ids), max(ids))).values_list("target_id", flat=True))
        for version in retracted:
            version.is_barred = version.observation.id in barred


def _describe(live: dict[int, Version]) -> None:
    derived = (version.observation.id for version in live.values() if version.observation.derived)
    for link in rows.select(Link, "observation_id", derived, condition="NOT t.revises"):
        live[link.observation_id].derived_from.add(link.parent)
    claims = sorted(rows.select(Claim, "observation_id", live), key=lambda claim: claim.id)
    names: dict[int, set[str]] = defaultdict(set)
    for mention in rows.select(Mention, "entity_id", (claim.subject_id for claim in claims), only="entity_id name key"):
        names[mention.entity_id] |= {fold(mention.name), mention.key}
    for claim in claims:
        live[claim.observation_id].claims.append(claim)
        live[claim.observation_id].names = names[claim.subject_id]
