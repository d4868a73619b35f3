"""Any sequence of writes, merges and undos leaves what a rebuild from scratch gives."""

from itertools import count

from hypothesis import given, settings
from hypothesis import strategies as st

from governance.models import Card
from graph.clusters import Clusters
from graph.models import Claim, Fact

serial = count()
entity = st.integers(0, 3)
writes = st.tuples(
    st.just("write"),
    entity,
    st.sampled_from(["mail", "chat", "carrier", "registry"]),
    st.sampled_from(["city", "tag", "ceo", "partner"]),
    entity,
    st.integers(1, 3),
)
merges = st.tuples(st.just("merge"), entity, entity)
steps = st.lists(st.one_of(writes, writes, merges, st.tuples(st.just("undo"), entity)), min_size=4, max_size=16)


class Run:
    """Four new entities. The governor never runs, so only the steps merge them."""

    def __init__(self, world):
        self.world, self.names = world, [f"case {next(serial)}" for _ in range(4)]
        self.ids = [world.register(name) for name in self.names]

    def write(self, subject, source, predicate, value, on):
        value = {"name": self.names[value]} if predicate in ("ceo", "partner") else "ABAB"[value]
        self.world.say(source, predicate, value, subject={"name": self.names[subject]}, on=on)

    def merge(self, one, other):
        return self.world.decide(self.ids[one], self.ids[other], "merge")

    def state(self):
        ids = list(map(int, self.ids))
        clusters = Clusters(ids)
        group = {one: min(ids.index(member) for member in clusters.members(one)) for one in ids} | {None: None}

        def described(row):
            return group[row.subject_id], row.predicate_id, group[row.object_id] if row.object_id else row.value

        facts = [
            (*described(f), f.valid_from, f.valid_to, f.rule, f.contested) for f in Fact.objects.filter(subject__in=ids)
        ]
        claims = [(*described(c), c.status, c.reason) for c in Claim.objects.filter(subject__in=ids).order_by("id")]
        cards = [
            (group[c.subject_id], c.predicate_id, c.kind, c.reason)
            for c in Card.objects.filter(subject__in=ids, open=True)
        ]
        return [group[one] for one in ids], sorted(facts, key=str), claims, sorted(cards)


@settings(max_examples=40)
@given(steps)
def test_it_equals_a_rebuild(world, steps):
    world.set_up(predicates=[{"name": "partner", "value": "entity", "many": True}])
    run, standing = Run(world), {}
    for step, *details in steps:
        if step == "write":
            run.write(*details)
        elif step == "merge" and details[0] != details[1]:
            standing.setdefault(run.merge(*details), details)
        elif step == "undo" and standing:
            entry = list(standing)[details[0] % len(standing)]
            world.undo(entry)
            del standing[entry]

    rebuilt = Run(world)
    for pair in standing.values():
        rebuilt.merge(*pair)
    for step, *details in steps:
        if step == "write":
            rebuilt.write(*details)
    assert run.state() == rebuilt.state()
