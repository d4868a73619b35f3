"""The stored versions of what a file says in one place: the observations `ref`, `ref#rev2`, `ref#rev3` and so on."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from graph import rows
from graph.models import Claim, Link, Mention, Observation
from graph.setup import Setup
from graph.text import digest, fold


@dataclass(slots=True)
class Version:
    observation: Observation
    # It is what the file said when it was last loaded.
    is_current: bool
    claims: list[Claim] = field(default_factory=list)
    # The folded names, and the keys, by which its subject is known.
    names: set[str] = field(default_factory=set)
    derived_from: set[str] = field(default_factory=set)


def versioned(ref: str, number: int) -> str:
    return ref if number == 1 else f"{ref}#rev{number}"


def withdrawal_of(ref: str) -> str:
    return f"withdrawal:{digest(ref)}"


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
            found[addresses[observation.address]].append(Version(observation, not observation.replaced))
        sought = [place for place in sought if len(found.get(place, ())) == numbers[-1]]
        numbers = range(numbers.stop, 2 * numbers.stop)

    # Something other than a later load may have revised the last one. The same row must not bring it back.
    revised = {
        Observation.address_of(setup.id, source, withdrawal_of(versions[-1].observation.ref)): versions[-1]
        for (source, _), versions in found.items()
        if not versions[-1].is_current
    }
    for address in revised.keys() - {row.address for row in rows.select(Observation, "address", revised)}:
        revised[address].is_current = True
    _describe({v.observation.id: v for versions in found.values() for v in versions if v.is_current})
    return found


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
