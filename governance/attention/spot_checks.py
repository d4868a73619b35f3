"""A small random sample of automatic decisions, which people check after the fact. They are not cards."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import timedelta
from itertools import chain, zip_longest

from django.db.models import Count, Exists, OuterRef
from django.utils import timezone
from django.utils.translation import gettext as _

from governance.change import changing
from governance.models import SpotCheck, Tally
from governance.rules.standing import rules_of
from governance.rules.wording import describe_rule
from governance.tallies import AUTOMATIC, decider_of, tallies, totals
from governance.undoing import find_entry, undo
from graph.access import Caller
from graph.errors import Clash
from graph.models import Role, Rule
from ledger.models import ActorKind, Entry

OFFERED_AT_MOST, RECENT = 5, timedelta(days=7)


@dataclass(frozen=True, slots=True)
class Decider:
    """A rule of the gate, a standing rule, the scorer or a model, and its record."""

    key: str
    name: str
    decided: int = 0
    checked: int = 0
    wrong: int = 0

    @property
    def record(self) -> str:
        if not self.checked:
            return _("Not checked yet")
        return _("%(wrong)s wrong of %(checked)s checked") % {"wrong": self.wrong, "checked": self.checked}


def offered_checks(caller: Caller) -> list[Entry]:
    """From the last week, one decider after another, those with the fewest checks first."""
    caller.require(Role.VIEWER)
    since = timezone.localdate(timezone=caller.setup.zone) - RECENT
    checked = Exists(SpotCheck.objects.filter(checked=OuterRef("sample_id")))
    undone = Exists(Entry.objects.filter(undoes=OuterRef("sample_id")))
    samples: dict[str, list[Tally]] = defaultdict(list)
    for tally in tallies(caller.setup.id, AUTOMATIC).filter(~checked, ~undone, day__gt=since).order_by("lot"):
        samples[tally.name].append(tally)
    checks = _checks(caller.setup.id)
    fewest_first = sorted(samples, key=lambda name: (checks[name, True] + checks[name, False], name))
    in_turn = chain.from_iterable(zip_longest(*(samples[name] for name in fewest_first)))
    ids = [tally.sample_id for tally in in_turn if tally][:OFFERED_AT_MOST]
    entries = Entry.objects.in_bulk(ids)
    return [entries[entry_id] for entry_id in ids]


def spot_check(caller: Caller, entry_id: int, *, right: bool, why: str = "") -> int:
    """Gives the check's ledger entry. A decision that is found wrong is undone, if it still stands."""
    caller.require(Role.EDITOR)
    # The outer change only holds the lock, so that a refused undo is rolled back by itself.
    with changing(caller):
        check = _record_check(caller, entry_id, right=right, why=why)
        if not right:
            with suppress(Clash):
                undo(caller, entry_id, why=why)
        return check


def _record_check(caller: Caller, entry_id: int, *, right: bool, why: str) -> int:
    with changing(caller) as change:
        entry = find_entry(caller, entry_id)
        decider = decider_of(entry.action, entry.details) if entry.actor_kind == ActorKind.MACHINE else ""
        if not decider:
            raise Clash(_("Only an automatic decision can be spot-checked."))
        if SpotCheck.objects.filter(checked=entry.id).exists():
            raise Clash(_("Someone has already checked this."))
        change.new(SpotCheck, checked_id=entry.id, decider=decider, right=right)
        details = {"checked": entry.id, "position": entry.position, "right": right}
        return change.record("spot_check", details, why=why).id


def deciders(base_id: int) -> list[Decider]:
    """Those that have decided most come first."""
    checks, rules = _checks(base_id), {f"rule {rule.id}": describe_rule(rule) for rule in rules_of(base_id)}
    names = rules | {
        "owner": _("Owners’ own words"),
        "settled": _("Systems of record"),
        "corroborated": _("Independent origins that agree"),
        "pairs by precedent": _("Duplicates, by people’s precedent"),
        "pairs by rule": _("Duplicates, by the identity rules"),
        "pairs by scorer": _("Duplicates, by names, facts and neighbours"),
    }
    return [
        Decider(
            key,
            names.get(key) or _("Duplicates, by %s") % key.removeprefix("pairs by "),
            decided,
            checks[key, True] + checks[key, False],
            checks[key, False],
        )
        for key, decided in totals(tallies(base_id, AUTOMATIC)).most_common()
    ]


def with_records(base_id: int, rules: Iterable[Rule]) -> list[tuple[Rule, Decider]]:
    found = {decider.key: decider for decider in deciders(base_id)}
    return [(rule, found.get(key := f"rule {rule.id}") or Decider(key, describe_rule(rule))) for rule in rules]


def _checks(base_id: int) -> Counter[tuple[str, bool]]:
    counted = SpotCheck.objects.of(base_id).values_list("decider", "right").annotate(Count("id"))
    return Counter({(decider, right): count for decider, right, count in counted})
