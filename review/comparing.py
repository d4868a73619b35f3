"""Lines up what is said of two entities, and finds where they agree and differ."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from governance.identity.terms import INCOMING, Profile
from graph.text import fold

DIFFERS, PARTLY, SAME, ONE_SIDE = "differs", "partly", "same", "one-side"
_MOST_TELLING_FIRST = [DIFFERS, PARTLY, SAME, ONE_SIDE]
LINES_AT_MOST, VALUES_AT_MOST, SHARED_FIRST = 16, 5, 2
# Predicates, each with a folded value.
Ratified = Collection[tuple[str, str]]


@dataclass(frozen=True, slots=True)
class Value:
    text: str
    differs: bool
    waiting: bool


@dataclass(frozen=True, slots=True)
class Cell:
    values: list[Value]
    left_out: int


@dataclass(frozen=True, slots=True)
class Line:
    predicate: str
    match: str
    cells: tuple[Cell, Cell]

    @property
    def incoming(self) -> bool:
        return self.predicate.startswith(INCOMING)

    @property
    def label(self) -> str:
        return self.predicate.removeprefix(INCOMING).replace("_", " ")


def match_of(left: Sequence[str], right: Sequence[str]) -> str:
    one, other = set(map(fold, left)), set(map(fold, right))
    if not (one and other):
        return ONE_SIDE
    return SAME if one == other else PARTLY if one & other else DIFFERS


def line_up(left: Profile, right: Profile, ratified: tuple[Ratified, Ratified]) -> tuple[list[Line], int]:
    """The most telling lines, and how many are left out."""
    said = {p: (left.facts.get(p, ()), right.facts.get(p, ())) for p in {*left.facts, *right.facts}}
    matches = {predicate: match_of(*values) for predicate, values in said.items()}
    order = sorted(said, key=lambda p: (_MOST_TELLING_FIRST.index(matches[p]), p.startswith(INCOMING), p))
    lines = []
    for predicate in order[:LINES_AT_MOST]:
        one, other = said[predicate]
        cells = _cell(predicate, one, other, ratified[0]), _cell(predicate, other, one, ratified[1])
        lines.append(Line(predicate, matches[predicate], cells))
    return lines, len(said) - len(lines)


def _cell(predicate: str, own: Sequence[str], other: Sequence[str], ratified: Ratified) -> Cell:
    theirs = set(map(fold, other))
    values = [
        Value(text, bool(theirs) and fold(text) not in theirs, (predicate, fold(text)) not in ratified)
        for text in sorted(own, key=fold)
    ]
    shared = [value for value in values if not value.differs]
    # A long list must hide neither all its agreements nor all its differences.
    values = [*shared[:SHARED_FIRST], *(value for value in values if value.differs), *shared[SHARED_FIRST:]]
    return Cell(values[:VALUES_AT_MOST], max(len(values) - VALUES_AT_MOST, 0))
