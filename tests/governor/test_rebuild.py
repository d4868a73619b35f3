"""Any sequence of writes, merges and undos leaves what a rebuild from scratch gives."""

from itertools import count

from hypothesis import given, settings
from hypothesis import strategies as st

from governance.models import Card
from graph.clusters import Clusters
from graph.models import Claim, Fact, Judgment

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


NAMES = ["Acme", "Acme Ltd", "Acme Inc.", "Acme Limited", "ACM", "Acme Europe", "Akme"]
moves = st.lists(
    st.tuples(
        st.sampled_from(["write", "write", "answer", "decide", "undo", "work", "switch"]),
        st.integers(0, 99),
        st.integers(0, 99),
    ),
    min_size=8,
    max_size=25,
)


@settings(max_examples=15)
@given(moves)
def test_with_the_governor_at_work_each_open_question_has_one_card(world, moves):
    world, ids = type(world)(), []
    for move, one, other in moves:
        if move == "write" or len(ids) < 2:
            ids.append(
                world.register(
                    NAMES[one % len(NAMES)], source=("registry", "mail")[other % 2], city="AB"[other % 3 // 2]
                )
            )
        elif move == "answer" and (cards := world.cards()):
            card = cards[one % len(cards)]
            world.editor.send("POST", f"/review/{card['id']}", {"option": card["options"][other % 2]["id"]})
        elif move == "decide":
            pair = {"left": ids[one % len(ids)], "right": ids[other % len(ids)]}
            world.editor.send("POST", "/pairs", pair | {"verdict": "merge" if one % 3 else "keep"})
        elif move == "undo" and (entries := [e for e in world.ledger() if e["action"] in ("merge", "keep", "answer")]):
            world.editor.send("POST", f"/ledger/{entries[one % len(entries)]['id']}/undo")
        elif move == "switch":
            world.editor.ok("PATCH", "", {"governance": bool(one % 2)})
        else:
            world.work()
    asked = [
        frozenset(world.agent.ok("GET", f"/entities/{e}")["id"] for e in card["pair"]) for card in world.duplicates()
    ]
    assert all(len(heads) == 2 for heads in asked)
    assert len(set(asked)) == len(asked)
    keeps = Judgment.objects.of(world.id).filter(same=False)
    assert not any(world.joined(keep.left_id, keep.right_id) for keep in keeps)
