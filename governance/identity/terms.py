"""What judging a pair takes and gives."""

from collections.abc import Mapping
from dataclasses import dataclass, field

MERGE, KEEP, UNSURE = "merge", "keep", "unsure"
# Before a predicate, it marks the entities that have this one as their value.
INCOMING = "^"


@dataclass(frozen=True, slots=True, eq=False)
class Profile:
    """An entity with all that is merged into it."""

    names: tuple[str, ...]  # the one that it goes by comes first
    type: str = ""
    # What its facts and live claims say now, as text. An entity is given by its name.
    facts: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    keys: Mapping[int, frozenset[str]] = field(default_factory=dict)  # each source's own ids for it
    unratified: frozenset[tuple[str, str]] = frozenset()  # the predicates and values in `facts` that only wait
    other_types: tuple[str, ...] = ()  # those of its other members, where they differ

    def is_keyed_apart_from(self, other: "Profile") -> bool:
        """Whether one source lists the two under different keys."""
        return any(source in other.keys and keys.isdisjoint(other.keys[source]) for source, keys in self.keys.items())


@dataclass(frozen=True, slots=True)
class Schema:
    """What a base has declared. Nothing is known of any other predicate."""

    single: frozenset[str] = frozenset()
    many: frozenset[str] = frozenset()
    identifying: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True)
class Answer:
    """A person's decision. An undone merge counts as `same=False`."""

    left: Profile
    right: Profile
    same: bool
    undid_merge: bool = False
    teaches: bool = True  # False when it is precedent for its names, but no example for the scorer
    entry: int | None = None


@dataclass(frozen=True, slots=True)
class Case:
    left: Profile
    right: Profile
    lookalikes: tuple[str, ...] = ()  # names of other entities that either side could be
    contradiction: str = ""  # a declared single-valued predicate on which they differ at one time
    link: str = ""  # a predicate on which one of them has the other as its value


@dataclass(frozen=True, slots=True)
class Opinion:
    action: str
    confidence: float
    reason: str  # one sentence for an editor; a phrase, so that it can be read in any language
    applies: bool  # it passed the identity rules and the confidence gate
    by: str  # "precedent", "rule", "scorer" or a model's name
    stopped_by: str = ""  # the check that keeps it from applying, such as "confidence", "rule" or "rival"
    precedents: tuple[Answer, ...] = ()  # the few that bore on it
