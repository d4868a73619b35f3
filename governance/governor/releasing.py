from governance.change import Change
from governance.governor.holds import DERIVATION, derivations_on
from governance.governor.queue import enqueue
from governance.models import Card, Pair
from governance.routing.ranking import DUPLICATE
from graph import rows


def release_derivations(change: Change) -> None:
    """Hands back to the governor the merges that were held for a derived fact, when none rests on them any more."""
    cards = Card.objects.filter(base_id=change.setup.id, open=True, rank=DUPLICATE, reason=DERIVATION)
    pairs = rows.select(Pair, "id", cards.values_list("pair_id", flat=True))
    sides = {pair.id: (pair.left_id, pair.right_id) for pair in pairs}
    clusters, entities = change.clusters, {side for own in sides.values() for side in own}
    clusters.load(entities)
    derived = derivations_on(change.setup, clusters, entities)
    enqueue(change, (p for p in pairs if derived.keys().isdisjoint(map(clusters.root, sides[p.id]))), afresh=True)
