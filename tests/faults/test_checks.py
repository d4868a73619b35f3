"""Each check of the fault run complains of the damage that it is there for."""

from collections import Counter
from copy import deepcopy
from functools import cache

import pytest
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from benchmarks.faults.checks import complaints
from benchmarks.faults.client import Acknowledged
from governance.change import GATE, locked
from governance.models import AgentDecision, Card, Mail, Tally
from graph.models import Claim, Entity, Fact, Observation, Posting
from ledger.models import Actor, Entry
from tests.world import World


class Story:
    def __init__(self):
        world = World()
        self.id, self.acknowledged, self.received = world.id, Acknowledged(), Counter()
        for source, name in ("registry", "Norvik Marine Ltd"), ("mail", "Norvik Marine Limited"):
            world.say(source, "city", "Graz", subject={"name": name, "type": "company"})
        claim = world.say("mail", "status", "open", ref="kept")
        self.acknowledged.observations["kept"] = ["open"], [int(claim["observation"]), int(claim["id"])]
        world.work()
        [card] = world.cards(kind="claim")
        answer = world.editor.ok("POST", f"/review/{card['id']}", {"option": "accept", "why": "seen"})
        self.acknowledged.decisions["seen"] = int(answer["entry"])
        world.say("chat", "tag", "urgent")
        world.say("registry", "tag", "bulky")
        world.work()

    def complaints(self):
        return "\n".join(complaints(self.id, self.acknowledged, self.received))

    def record_again(self, action):
        entry = Entry.objects.filter(chain=self.id, action=action).last()
        with locked(self.id, Actor(entry.actor_kind, entry.actor_name)) as change:
            change.record(action, entry.details, why=entry.why)

    def decide_again(self):
        decision = AgentDecision.objects.of(self.id).get()
        with locked(self.id, GATE) as change:
            decision.id = change.issue_id()
            decision.save()

    def queue_mail(self, **state):
        with locked(self.id, GATE) as change:
            change.new(Mail, to="a@example.com", subject="Alert", body="", next_try=change.now, **state)


DAMAGE = {
    "observation kept is lost": lambda s: Observation.objects.of(s.id).filter(ref="kept").update(ref="other"),
    "observation kept claims": lambda s: Claim.objects.of(s.id).filter(value="open").update(value="shut"),
    "other ids than its receipt": lambda s: s.acknowledged.observations["kept"][1].reverse(),
    "“unsaved” is lost": lambda s: s.acknowledged.decisions.update(unsaved=s.acknowledged.decisions["seen"] + 1),
    "“kept” is stored 5 times": lambda s: Observation.objects.of(s.id).update(ref="kept"),
    "“seen” is stored 2 times": lambda s: s.record_again("answer"),
    "commits claims": lambda s: s.record_again("commit"),
    "not the record of one merge": lambda s: s.record_again("merge"),
    "two decisions in force": Story.decide_again,
    "merged twice": Story.decide_again,
    "has not left": Story.queue_mail,
    "lacks 1 messages": lambda s: s.queue_mail(sent_at=timezone.now()),
    "clusters differ": lambda s: Entity.objects.of(s.id).update(head_id=None),
    "facts differ": lambda s: Fact.objects.of(s.id).first().delete(),
    "cards differ": lambda s: Card.objects.of(s.id).update(open=False),
    "statuses differ": lambda s: Claim.objects.of(s.id).update(status="committed"),
    "search terms differ": lambda s: Posting.objects.of(s.id).update(count=F("count") * 2),
    "tallies differ": lambda s: Tally.objects.filter(base=s.id).update(count=F("count") + 1),
}


@cache
def whole_story():
    story = Story()
    assert story.complaints() == ""
    return story


@pytest.mark.parametrize("complaint", DAMAGE)
def test_damage_is_found(database, complaint):
    story = deepcopy(whole_story())
    with transaction.atomic():
        DAMAGE[complaint](story)
        assert complaint in story.complaints()
        transaction.set_rollback(True)
