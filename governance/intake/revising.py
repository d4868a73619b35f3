"""Compares a file with what was loaded from it before, and gives only the observations that bring it up to date."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from django.utils import timezone
from django.utils.translation import gettext as _

from governance.inputs import ObservationIn, Reference
from governance.intake.comparing import Gist, gist_of_row, gist_of_version, may_repeat_erased
from governance.intake.loading import Loading
from governance.intake.row import Row, flat_refusal
from governance.intake.versions import WITHDRAWAL, Version, load_versions, versioned
from graph.errors import Clash, Invalid, Refusal
from graph.models import Claim
from graph.setup import current_setup
from graph.text import digest, fold

_AT_ONCE = 1000
_Wanted = dict[Gist, tuple[Row, ObservationIn]]


@dataclass(slots=True)
class Item:
    """All that a file says in one place, such as a cell. Each row is one value, and none means that it is empty."""

    source: str
    ref: str
    place: str
    rows: list[Row]
    # Whether an earlier value that is not among the rows gives way to a new one, and whether it goes even without one.
    replaces: bool = True
    clears: bool = True
    # Whether who said it, when and to whom are part of what is compared.
    signed: bool = False


class _IdSet:
    """One bit an id, since a file may account for millions of observations."""

    def __init__(self) -> None:
        self._blocks: dict[int, int] = defaultdict(int)

    def add(self, number: int) -> None:
        self._blocks[number // 1024] |= 1 << (number % 1024)

    def __contains__(self, number: int) -> bool:
        return bool(self._blocks.get(number // 1024, 0) & 1 << (number % 1024))


class Reviser:
    def __init__(self, loading: Loading) -> None:
        self._loading, self._report, self._started = loading, loading.report, timezone.now()
        self._setup = self._setup_before = current_setup(loading.caller.setup.id)
        self._accounted_for = _IdSet()

    def changes(self, records: Iterable[list[Item]]) -> Iterator[Row]:
        """A record is the items of one row of the file, or of several rows that are about the same thing."""
        remaining = iter(records)
        for first in remaining:
            batch = [first, *islice(remaining, _AT_ONCE // len(first))]
            self._setup = current_setup(self._setup.id)
            # A source that came with this file has no earlier versions.
            known = set(filter(self._setup_before.source, {items[0].source for items in batch}))
            places = [(item.source, item.ref) for items in batch for item in items if item.source in known]
            stored = load_versions(self._setup, places)
            for items in batch:
                yield from self._record_changes(items, stored)

    def _record_changes(self, items: list[Item], stored: dict[tuple[str, str], list[Version]]) -> list[Row]:
        rows, is_known = [], False
        for item in items:
            versions = stored.get((item.source, item.ref), [])
            is_known = is_known or bool(versions)
            is_left_to_gate = not versions and len(item.rows) == 1 and not self._loading.is_upload
            rows += item.rows if is_left_to_gate else self._item_changes(item, versions)
        if any(isinstance(row.content, Refusal) for row in rows):
            self._report.rows["refused"] += 1
        elif rows or is_known:
            self._report.rows["unchanged" if not rows else "changed" if is_known else "new"] += 1
        return rows

    def _item_changes(self, item: Item, versions: list[Version]) -> list[Row]:
        live = [version for version in versions if version.is_current]
        wanted, rows = self._read(item, live, [version for version in versions if version.is_barred])
        if not (item.rows or versions) and self._report.layout == "claims":
            return [Row(item.place, 0, Invalid(_("The value is empty."), "value"))]
        dated, stale = any(new.said_at for _row, new in wanted.values()), []
        for version in live:
            if wanted.pop(self._gist(item, version, dated=dated), None):
                self._report.values["unchanged"] += 1
                self._account_for(version)
            elif rows:
                # A refused value may be this one, mistyped.
                self._account_for(version)
            elif item.replaces:
                stale.append(version)
        for number, (row, new) in enumerate(wanted.values(), len(versions) + 1):
            new.ref = versioned(item.ref, number)
            if stale:
                new.revises = Reference(source=item.source, ref=self._account_for(stale.pop()))
            rows.append(row)
        if item.clears or not item.rows:
            rows += (self._withdrawal(item.place, item.source, self._account_for(version)) for version in stale)
        return rows

    def _gist(self, item: Item, version: Version, *, dated: bool) -> Gist:
        claimed = self._report.layout != "document"
        return gist_of_version(self._setup, version, signed=item.signed, dated=dated, claimed=claimed)

    def _read(self, item: Item, live: list[Version], barred: list[Version]) -> tuple[_Wanted, list[Row]]:
        """The distinct values, and the refused rows."""
        wanted: _Wanted = {}
        refused = []
        for row in item.rows:
            try:
                if isinstance(row.content, Refusal):
                    raise row.content
                _check_same_subject(row.content, live)
                gist = gist_of_row(self._setup, row.content, signed=item.signed)
                for version in barred:
                    self._check_not_barred(item, row.content, gist, version)
                wanted.setdefault(gist, (row, row.content))
            except Refusal as refusal:
                refused.append(row._replace(content=flat_refusal(refusal)))
        return wanted, refused

    def _check_not_barred(self, item: Item, written: ObservationIn, gist: Gist, barred: Version) -> None:
        if barred.observation.erased_by:
            if may_repeat_erased(self._setup, written, barred):
                message = _("This was erased, and is not loaded again. Remove it, or rename a mended document.")
                raise Clash(message, "value" if written.claims else None)
        elif gist == self._gist(item, barred, dated=bool(written.said_at)):
            message = _("This was retracted, and is not loaded again. Change it, or undo the retraction.")
            raise Clash(message, "value" if written.claims else None)

    def _account_for(self, version: Version) -> str:
        """The file keeps, revises or withdraws it, so it is not absent. Gives its ref."""
        self._accounted_for.add(version.observation.id)
        return version.observation.ref

    def _withdrawal(self, place: str, source: str, ref: str) -> Row:
        """A revision that says nothing. Its ref is this load's own, since an earlier one may have been retracted."""
        self._report.values["withdrawn"] += 1
        earlier, own = Reference(source=source, ref=ref), WITHDRAWAL + digest(ref, self._started)
        return Row(place, 0, ObservationIn(source=source, ref=own, revises=earlier))

    def absent(self, predicates: Collection[str], ref_prefix: str) -> Iterator[Row]:
        """Counts what earlier files of these sources said of these predicates, and this one does not.

        It is withdrawn only from a complete file with no refused row, since that may be one of them, mistyped.
        """
        setup = self._setup_before
        earlier = Claim.objects.of(setup.id).filter(
            predicate__in=[predicate.id for predicate in map(setup.predicate, predicates) if predicate],
            observation__source__in=[source.id for source in map(setup.source, self._report.sources) if source],
            observation__ref__startswith=ref_prefix,
            observation__imported__isnull=False,
            observation__replaced=False,
            observation__retracted_by=None,
            observation__recorded_at__lt=self._started,
        )
        listed = earlier.order_by("id").values_list("id", "observation_id", "observation__source", "observation__ref")
        last = 0
        while page := list(listed.filter(id__gt=last)[:_AT_ONCE]):
            last = page[-1][0]
            for _claim, observation_id, source_id, ref in page:
                if observation_id in self._accounted_for:
                    continue
                if self._loading.options.complete and not self._report.rows["refused"]:
                    yield self._withdrawal(self._loading.name, setup.sources[source_id].key, ref)
                else:
                    self._report.values["absent"] += 1


def _check_same_subject(written: ObservationIn, live: list[Version]) -> None:
    """Two files may both number their rows from 1, and the second must not wipe out the first."""
    for claim in written.claims:
        known_as = {fold(claim.subject.name), claim.subject.key} - {""}
        if any(version.names and version.names.isdisjoint(known_as) for version in live):
            raise Clash(_("This source already used this ref for another subject. Give the row a new ref."), "ref")
