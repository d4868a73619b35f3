"""What routing takes and gives."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from enum import Enum, auto
from typing import NamedTuple

NEVER = datetime.max.replace(tzinfo=UTC)

OWNER, SETTLED, CORROBORATED, STANDING_RULE, PERSON = "owner", "settled", "corroborated", "standing_rule", "person"
COMMITTED, PENDING, CONFLICT, REJECTED, SUPERSEDED = "committed", "pending", "conflict", "rejected", "superseded"
WAITING = PENDING, CONFLICT
UNCORROBORATED, NOT_INDEPENDENT, REJECTED_BEFORE = "uncorroborated", "not_independent", "rejected_before"
CONTRADICTION, CORRECTS_RECORD = "contradiction", "corrects_record"
OUTWEIGHED, RETRACTED = "outweighed", "retracted"

Origin = tuple[int, str]
# A value's key, and whether it is said to have ended.
Stance = tuple[str, bool]


def oppose(one: Stance, other: Stance) -> bool:
    """Values of a many-valued predicate are routed apart, so two that meet here exclude each other."""
    return one[1] != other[1] if one[0] == other[0] else not (one[1] or other[1])


def are_rivals(one: Stance, other: Stance, *, many: bool | None) -> bool:
    """For any two of a slot. Until a predicate is known to be single-valued, only a value and its ending are."""
    return oppose(one, other) and (many is False or one[0] == other[0])


@dataclass(slots=True, eq=False)
class Witness:
    """An observation, as far as it bears on independence."""

    source: int
    author: str
    said_at: datetime
    text: str = ""
    lineage: frozenset[str] = frozenset()  # two that share an ancestor share one of these
    copies: frozenset[str] = frozenset()  # its source, and all that its source copies
    replaced: bool = False
    imported: int | None = None
    people: frozenset[str] = frozenset()  # whoever the author may be
    readers: frozenset[str] = frozenset()
    errs_with: frozenset[int] = frozenset()


class Licence(NamedTuple):
    """What a standing rule allows."""

    rule: int
    prevails: bool
    suspended_at: int | None  # an id: the claims with later ones arrived after it


@dataclass(slots=True, eq=False)
class Said:
    """A live claim."""

    id: int
    stance: Stance
    witness: Witness
    start: datetime
    end: datetime = NEVER
    doubt: str = ""
    authority: str = ""
    may_echo: bool = False
    bare: tuple[str, ...] = ()  # words that two independent reports share anyway
    before_the_cut: bool = False  # of a history that was loaded abridged

    # The standing rules that cover it.
    trust: Licence | None = None
    weighing: Licence | None = None
    contests: bool = False  # a person has said that no rule may set it aside

    # What people's decisions make of it.
    accepted_by: int | None = None
    overruled: bool = False
    barred: bool = False
    reopens: bool = False

    origin: Origin = field(init=False)
    order: tuple[datetime, datetime, datetime] = field(init=False)

    def __post_init__(self) -> None:
        # A system of record speaks with one voice, whichever clerk typed the row.
        self.origin = (self.witness.source, "" if self.authority == SETTLED else self.witness.author)
        # A scheduled change counts when it takes effect, so news of the present does not cancel it.
        self.order = (max(self.witness.said_at, self.start), self.start, self.witness.said_at)

    @property
    def own_rule(self) -> str:
        """The rule by which it commits with no second voice."""
        return PERSON if self.accepted_by else self.authority


@dataclass(frozen=True, slots=True)
class Decision:
    """A person's ruling on one claim, which need not be live. Ids of claims and decisions share one sequence."""

    id: int
    entry: int
    claim: Said
    accepted: bool
    until: datetime | None = None
    lost: bool = False  # it was rejected only because another value was chosen


@dataclass(slots=True, eq=False)
class Ratification:
    """A fact or, when its stance is an ending, the end of one."""

    stance: Stance
    rule: str
    basis: list[Said]
    support: list[Said]
    start: datetime
    end: datetime = NEVER
    succeeded: bool = False
    successor_was_scheduled: bool = False
    contested: bool = False
    standing_rule: int = 0

    @property
    def holds_until(self) -> datetime | None:
        return self.end if self.successor_was_scheduled and self.end != NEVER else None

    @property
    def first_written(self) -> Said:
        return min(self.support, key=lambda said: (said.witness.said_at, said.id))


@dataclass(slots=True, eq=False)
class Question:
    """A conflict, or else one value that waits. A stance of None is the whole slot."""

    conflict: bool
    stance: Stance | None
    reason: str
    claims: list[Said]


class Part(Enum):
    """What a claim before the cut of a long history is to the claims after it."""

    KEPT = auto()
    REPEAT = auto()  # kept claims stand in for it, and it shares their verdict
    CLOSED = auto()  # they cannot affect it


@dataclass(slots=True)
class Verdict:
    status: str
    reason: str = ""
    cause: str = ""
    ratification: Ratification | None = None
    question: Question | None = None
    crowded: bool = False
    outweighed_by: int = 0
    part: Part | None = None  # if this routing cut the history after it


@dataclass(slots=True)
class Outcome:
    verdicts: dict[int, Verdict] = field(default_factory=dict)
    ratifications: list[Ratification] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    read_again: set[int] = field(default_factory=set)  # the first claims of voices that were read in full after the cut
