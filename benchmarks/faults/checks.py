"""What must hold of a base after any faults. Each check yields its complaints."""

from collections import Counter, defaultdict
from itertools import pairwise

from benchmarks.faults.rebuilding import differences
from governance.models import AgentDecision, Mail
from graph.models import Claim, Fact, FormerFact, Judgment, Observation
from ledger.models import ActorKind, Entry


def lost_writes(base_id, acknowledged):
    claims = defaultdict(list)
    for claim in Claim.objects.of(base_id).order_by("id"):
        claims[claim.observation_id].append(claim)
    stored = {ref: one for one, ref in Observation.objects.of(base_id).values_list("id", "ref")}
    for ref, (values, ids) in acknowledged.observations.items():
        if ref not in stored:
            yield f"observation {ref} is lost"
        elif (found := [claim.value for claim in claims[stored[ref]]]) != values:
            yield f"observation {ref} claims {found}, not {values}"
        elif ids and ids != [stored[ref], *(claim.id for claim in claims[stored[ref]])]:
            yield f"observation {ref} has other ids than its receipt"


def lost_decisions(base_id, acknowledged):
    reasons = dict(Entry.objects.filter(chain=base_id, actor_kind=ActorKind.PERSON).values_list("id", "why"))
    for why, entry in acknowledged.decisions.items():
        # A rule or a retraction that already stands is answered with its earlier entry.
        if entry and acknowledged.decisions.get(reasons.get(entry)) != entry:
            yield f"“{why}” is lost"


def doubled_requests(base_id):
    refs = Counter(Observation.objects.of(base_id).values_list("ref", flat=True))
    reasons = Counter(Entry.objects.filter(chain=base_id).exclude(why="").values_list("why", flat=True))
    yield from (f"“{name}” is stored {times} times" for name, times in (refs + reasons).items() if times > 1)


def doubled_commits(base_id):
    """The gate may commit the same claims again only after another entry on their value, or on their entity's merge.

    A value that resumes after another has interrupted it is a second fact, with its own entry.
    """
    claims = {claim.id: claim for claim in Claim.objects.of(base_id)}
    beliefs = (*FormerFact.objects.of(base_id), *Fact.objects.of(base_id))
    starts, latest = {belief.entry_id: belief.valid_from for belief in beliefs}, defaultdict(dict)
    for entry in Entry.objects.filter(chain=base_id).order_by("position"):
        details = entry.details
        for side in "left_id", "right_id":
            latest.pop(details.get(side), None)
        said = entry.action, details.get("after")
        named = (claims[one] for name in ("after", "before", "withdraw", "redate") for one in _ids(details, name))
        values = [(latest[claim.subject_id], (claim.predicate_id, claim.value_key)) for claim in named]
        if entry.action == "commit" and all(on_entity.get(value, [None])[0] == said for on_entity, value in values):
            both = {starts.get(one) for on_entity, value in values for one in (entry.id, on_entity[value][1])}
            if len(both - {None}) < 2:
                yield f"entry {entry.id} commits claims {details['after']} again"
        for on_entity, value in values:
            on_entity[value] = said, entry.id


def _ids(details, name):
    """A change of set-up has a `before` and an `after` of another kind."""
    return details[name] if isinstance(details.get(name), list) else []


def doubled_verdicts(base_id):
    looks = defaultdict(list)
    for look in AgentDecision.objects.of(base_id).order_by("id"):
        looks[look.pair_id].append(look)
    for pair, history in looks.items():
        if sum(look.status in ("proposed", "applied") for look in history) > 1:
            yield f"pair {pair} has two decisions in force"
        if any(a.action == b.action == "merge" and a.entry_id and b.entry_id for a, b in pairwise(history)):
            yield f"pair {pair} was merged twice"
    entries = Entry.objects.filter(chain=base_id, actor_kind=ActorKind.MACHINE)
    decided = {look.entry_id for history in looks.values() for look in history}
    merges = Counter(Judgment.objects.of(base_id).filter(by_person=False).values_list("entry_id", flat=True))
    for entry, action in entries.filter(action__in=["merge", "keep"]).values_list("id", "action"):
        if (action == "keep" and entry not in decided) or merges[entry] != (action == "merge"):
            yield f"entry {entry} is not the record of one {action}"


def unsent_mail(base_id, acknowledged, received):
    queued = Mail.objects.of(base_id)
    yield from (f"mail {mail.id} has not left" for mail in queued.filter(sent_at=None))
    owed = Counter(queued.values_list("to", flat=True)) + acknowledged.invited
    yield from (f"{address} lacks {missing} messages" for address, missing in (owed - received).items())


def complaints(base_id, acknowledged, received):
    yield from lost_writes(base_id, acknowledged)
    yield from lost_decisions(base_id, acknowledged)
    yield from doubled_requests(base_id)
    yield from doubled_commits(base_id)
    yield from doubled_verdicts(base_id)
    yield from unsent_mail(base_id, acknowledged, received)
    yield from differences(base_id)
