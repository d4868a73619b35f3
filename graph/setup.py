"""A base's members, sources and predicates, cached in each process until the base's set-up changes."""

import re
from collections import defaultdict
from functools import lru_cache
from zoneinfo import ZoneInfo

from rapidfuzz import fuzz, process

from graph import rows
from graph.models import Base, Member, Predicate, Rule, Source
from graph.reach import reachable
from graph.text import fold, fold_identifier

EVERY_PREDICATE = "*"


@lru_cache(maxsize=10_000)
def fold_address(address: str) -> str:
    """`Ana <Ana@Example.com>` is `ana@example.com`."""
    bracketed = re.search(r"<([^<>]+)>\s*$", address)
    return fold(bracketed[1] if bracketed else address)


class Setup:
    """Shared between threads, so nothing that it hands out may be changed."""

    def __init__(self, base: Base) -> None:
        self.base = base
        self.id: int = base.pk
        self.zone = ZoneInfo(base.time_zone)
        self.sources = {s.id: s for s in Source.objects.filter(base=base).order_by("id")}
        self.predicates = {p.id: p for p in Predicate.objects.filter(base=base).order_by("id")}
        self.members = {m.user.email: m for m in Member.objects.filter(base=base).select_related("user")}
        in_force = Rule.objects.filter(base=base, state__in=[Rule.State.ACTIVE, Rule.State.SUSPENDED])
        self.rules = {rule.id: rule for rule in in_force.select_related("source", "imported").order_by("id")}
        self._sources = {fold(s.key): s for s in self.sources.values()}
        self._predicates = {fold_identifier(p.name): p for p in self.predicates.values()}
        # An alias wins over an undeclared predicate of the same name, which it has absorbed.
        self._predicates |= {fold_identifier(alias): p for p in self.predicates.values() for alias in p.aliases}
        self._declared = {key: p.name for key, p in self._predicates.items() if p.value}
        self._nearest: dict[str, str | None] = {}
        self._listed: dict[str, set[str]] = defaultdict(set)
        for email, member in self.members.items():
            for address in (email, *member.handles):
                self._listed[fold_address(address)].add(email)
        copies = {key: [fold(name) for name in source.copies] for key, source in self._sources.items()}
        self.copies = {source.id: reachable(key, copies) for key, source in self._sources.items()}

    def source(self, key: str) -> Source | None:
        return self._sources.get(fold(key))

    def predicate(self, name: str) -> Predicate | None:
        return self._predicates.get(fold_identifier(name))

    def is_absorbed(self, predicate: Predicate) -> bool:
        return self.predicate(predicate.name) != predicate

    def nearest_declared(self, name: str) -> str | None:
        if name not in self._nearest:
            found = process.extractOne(fold_identifier(name), list(self._declared), scorer=fuzz.WRatio)
            self._nearest[name] = self._declared[found[0]] if found else None
        return self._nearest[name]

    def people_at(self, address: str) -> frozenset[str]:
        """The address itself and every member who lists it."""
        folded = fold_address(address)
        return frozenset([folded, *self._listed.get(folded, ())]) if folded else frozenset()

    def member(self, author: str) -> Member | None:
        """An address that several members list, such as a mailing list's, is none of them."""
        folded = fold_address(author)
        listed = self._listed.get(folded, ())
        return self.members.get(next(iter(listed)) if len(listed) == 1 else folded)

    def identity(self, author: str) -> str:
        """The same for all the ways in which one author signs."""
        member = self.member(author)
        return member.user.email if member else fold_address(author)

    def covers(self, grant: list[str], predicate: Predicate) -> bool:
        """Whether a list of `owns` or `settles` names the predicate, which may not be saved yet."""
        names = {fold_identifier(name) for name in (predicate.name, *predicate.aliases)} if grant else ()
        return any(name == EVERY_PREDICATE or fold_identifier(name) in names for name in grant)


_cached: dict[int, Setup] = {}


def setup_of(base: Base) -> Setup:
    setup = _cached.get(base.pk)
    if setup is None or setup.base.setup_version != base.setup_version:
        setup = _cached[base.pk] = Setup(base)
    return setup


def current_setup(base_id: int) -> Setup:
    return setup_of(rows.select(Base, "chain_id", [base_id])[0])
