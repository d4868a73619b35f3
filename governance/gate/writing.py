"""The one write path. Checks run before the lock; under it, a batch costs a fixed number of queries."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from django.utils import timezone
from django.utils.translation import gettext as _

from governance.backlog import route_keys
from governance.change import Change, changing
from governance.gate import lineage
from governance.gate.claiming import Interpretation, store_claims
from governance.gate.interpreting import Interpreter, Reading, read_said_at
from governance.gate.receipts import Written
from governance.gate.rereading import interpreter_for
from governance.gate.vocabulary import create_sources
from governance.inputs import MAX_CLAIMS, ClaimIn, ObservationIn
from governance.slots import key_of
from graph import rows
from graph.access import Caller
from graph.errors import Clash, Forbidden, Invalid, Refusal, TooLarge
from graph.models import Claim, Import, Observation, Source
from graph.setup import Setup
from graph.text import digest, fold
from graph.visibility import find_observation


@dataclass(slots=True)
class Importing:
    """An import creates missing sources, and its undated rows count as said together."""

    name: str
    started_at: datetime = field(default_factory=timezone.now)
    id: int | None = None


@dataclass(slots=True)
class _Checked:
    written: ObservationIn
    address: str
    content_digest: str
    said_at: datetime
    readings: list[Reading]
    # Held back until it is known to be no redelivery, which gets its receipt whatever the set-up says today.
    invalid: Invalid | None = None


def write_observations(
    caller: Caller,
    batch: Sequence[ObservationIn | Refusal],
    *,
    importing: Importing | None = None,
    picked: dict[tuple[str, ...], int] | None = None,
    undated: datetime | None = None,
) -> list[Written | Refusal]:
    """Gives what was written, or a refusal, for each item. Items that were refused earlier keep their place.

    `picked` holds, by their wording, the mentions whose entity the writer has chosen. It is for a batch of one source.
    """
    now = timezone.now()
    said_at = importing.started_at if importing else undated or now

    def check_all(setup: Setup) -> list[_Checked | Refusal]:
        return [item if isinstance(item, Refusal) else _check(caller, setup, item, now, said_at) for item in batch]

    checked = check_all(caller.setup)
    if all(isinstance(item, Refusal) for item in checked):
        return [item for item in checked if isinstance(item, Refusal)]
    with changing(caller) as change:
        if change.setup is not caller.setup:
            checked = check_all(change.setup)
        return _store(change, caller, checked, importing, picked or {})


def _check(
    caller: Caller, setup: Setup, written: ObservationIn, now: datetime, undated: datetime
) -> _Checked | Refusal:
    source = setup.source(written.source)
    try:
        caller.require_source(source, written.source)
        caller.require_author(written.author)
    except Forbidden as refusal:
        return refusal
    source = source or Source(key=written.source)
    checked = _Checked(
        written, Observation.address_of(setup.id, source.key, written.ref), digest(written.content()), undated, []
    )
    try:
        if written.revises and (fold(written.revises.source) != fold(source.key) or written.revises.ref == written.ref):
            raise Invalid(_("An observation can revise only another one of its own source."), "revises")
        if written.said_at:
            checked.said_at = read_said_at(written.said_at, setup, source, now=now)
        interpreter = Interpreter(
            setup,
            source,
            author=written.author,
            said_at=checked.said_at,
            text=written.text,
            derived=bool(written.derived_from),
            unverified=written.unverified,
        )
        checked.readings = interpreter.read_all(written.claims)
    except Invalid as refusal:
        checked.invalid = refusal
    return checked


def _store(
    change: Change,
    caller: Caller,
    batch: list[_Checked | Refusal],
    importing: Importing | None,
    picked: dict[tuple[str, ...], int],
) -> list[Written | Refusal]:
    change.clusters.load(picked.values())
    checked = [item for item in batch if isinstance(item, _Checked)]
    revised = {
        item.address: Observation.address_of(change.setup.id, item.written.source, item.written.revises.ref)
        for item in checked
        if item.written.revises
    }
    known = {
        o.address: o for o in rows.select(Observation, "address", [*(i.address for i in checked), *revised.values()])
    }
    stored = {observation.id for observation in known.values()}
    if importing:
        create_sources(change, (i.written.source for i in checked if not i.invalid and i.address not in known))

    results: list[tuple[Observation, bool] | Refusal] = []
    fresh: list[Interpretation] = []
    for item in batch:
        if isinstance(item, Refusal):
            results.append(item)
        elif earlier := known.get(item.address):
            clash = _("This source already sent other content with this ref. Send a change with a new ref and revises.")
            repeats = earlier.erased_by or earlier.content_digest == item.content_digest
            results.append((earlier, False) if repeats else Clash(clash, "ref"))
        elif refusal := item.invalid or _may_not_revise(caller, known.get(revised.get(item.address, ""))):
            results.append(refusal)
        else:
            observation = known[item.address] = _new_observation(change, caller, item, importing)
            fresh.append(Interpretation(observation, item.readings, entities=picked or {}))
            results.append((observation, True))

    claims: dict[int, list[Claim]] = {observation.id: [] for observation in known.values()}
    if fresh:
        change.record("record", {"observations": [one.observation.id for one in fresh]})
        affected = lineage.apply_links(change)
        replaced = {known[address].id for address in revised.values() if address in known}
        claims |= store_claims(change, caller, fresh, revised=replaced)
        _route(change, affected, importing=bool(importing))
    for claim in sorted(rows.select(Claim, "observation_id", stored), key=lambda claim: claim.id):
        claims[claim.observation_id].append(claim)
    return [
        result if isinstance(result, Refusal) else Written(change.setup, result[0].id, claims[result[0].id], result[1])
        for result in results
    ]


def _may_not_revise(caller: Caller, original: Observation | None) -> Refusal | None:
    try:
        if original:
            caller.require_author(original.author)
    except Forbidden as refusal:
        return Forbidden(refusal.message, "revises")
    return None


def _new_observation(change: Change, caller: Caller, item: _Checked, importing: Importing | None) -> Observation:
    written, source = item.written, change.setup.source(item.written.source)
    assert source
    if importing and importing.id is None:
        importing.id = change.new(Import, name=importing.name, started_at=importing.started_at).id
    observation = change.new(
        Observation,
        source_id=source.id,
        ref=written.ref,
        author=written.author,
        unverified=written.unverified,
        audience=written.audience,
        said_at=item.said_at,
        text=written.text,
        recorded_at=change.now,
        token_id=caller.token_id,
        imported_id=importing.id if importing else None,
        address=item.address,
        content_digest=item.content_digest,
        derived=bool(written.derived_from),
        revising=bool(written.revises),
        # A revision that says nothing only withdraws, and leaves nothing to read.
        interpreted=bool(written.claims or (written.revises and not written.text)),
    )
    if written.derived_from or written.revises:
        lineage.link(change, observation, written)
    return observation


def _route(change: Change, affected_observations: set[int], *, importing: bool = False) -> None:
    keys = [key_of(change.setup, claim) for claim in change.unsaved(Claim)]
    # The worker indexes it for search, and looks for duplicates. A command does not load Celery just to say so.
    change.wake(quietly=importing)
    affected = rows.select(Claim, "observation_id", affected_observations)
    route_keys(change, (key_of(change.setup, claim) for claim in affected), written=keys)


def add_claims(caller: Caller, observation_id: int, claims: list[ClaimIn]) -> Written:
    """A claim that the observation already has is not added again, so a retry is harmless."""
    with changing(caller) as change:
        observation = find_observation(caller, observation_id)
        caller.require_source(observation.source, observation.source.key)
        caller.require_author(observation.author)
        if observation.retracted_by:
            raise Clash(_("This observation was retracted, so it takes no claims."))
        readings = interpreter_for(change, observation).read_all(claims)
        earlier = rows.select(Claim, "observation_id", [observation.id])
        result = store_claims(change, caller, [Interpretation(observation, readings, earlier)])[observation.id]
        added = [claim.id for claim in change.unsaved(Claim)]
        if len(earlier) + len(added) > MAX_CLAIMS:
            raise TooLarge(_("An observation has at most %s claims.") % MAX_CLAIMS, "claims")
        if added:
            change.record("interpret", {"observations": [observation.id], "after": added})
            Observation.objects.filter(id=observation.id).update(interpreted=True)
            _route(change, set())
        routed = {claim.id: claim for claim in rows.select(Claim, "id", (claim.id for claim in result))}
        return Written(change.setup, observation.id, [routed[claim.id] for claim in result], bool(added))
