from governance.attention.cards import CardView, view_cards
from governance.learning.records import records_on
from governance.models import Card
from governance.routing.ranking import OF_KIND, conflict_rank
from graph.setup import Setup

# Answers only lower what a card can teach, so those further down cannot have risen above these.
TOP_CONFLICTS = 400


def fresh_ranks(setup: Setup) -> list[Card]:
    """The best conflicts whose rank has changed with the sources' records."""
    conflicts = Card.objects.filter(base_id=setup.id, open=True, rank__in=OF_KIND["conflict"]).order_by("rank", "id")
    changed = []
    for view in view_cards(setup, conflicts[:TOP_CONFLICTS]):
        assert isinstance(view, CardView)
        rank = conflict_rank(
            ({said.witness.source for said in side.said} for side in view.sides),
            records_on(view.setup, view.predicate.id),
            reason=view.card.reason,
            contests_a_fact=any(side.standing for side in view.sides),
            declared=bool(view.predicate.value),
        )
        if rank != view.card.rank:
            view.card.rank = rank
            changed.append(view.card)
    return changed
