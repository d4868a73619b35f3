"""Counts what a change did, and draws a random sample of its automatic decisions, in one statement."""

import random
from collections import Counter
from datetime import date, datetime
from typing import Any

from django.db.models import QuerySet, Sum

from governance.models import Card, Tally
from graph import rows
from graph.setup import Setup

# Cards count on the day on which they first opened.
CLAIMS, OPEN, ANSWERED, AUTOMATIC, ANSWERS_BY = "claims", "open", "answered", "automatic", "answers_by"
SAMPLES_A_DAY = 3
_Key = tuple[str, str, date, int]


def decider_of(action: str, details: dict[str, Any]) -> str:
    """For an entry of the machine: the gate's rule, `rule ID`, or `pairs by WHOM`. Empty if it decided nothing."""
    if action in ("commit", "outweigh"):
        return f"rule {details['standing_rule']}" if "standing_rule" in details else str(details["rule"])
    return f"pairs by {details['by']}" if action in ("merge", "keep") else ""


def tallies(base_id: int, measure: str) -> QuerySet[Tally]:
    return Tally.objects.filter(base_id=base_id, measure=measure)


def totals(among: QuerySet[Tally]) -> Counter[str]:
    """By name."""
    return +Counter(dict(among.values_list("name").annotate(Sum("count")).order_by("name")))


class Tallies:
    def __init__(self, setup: Setup, now: datetime) -> None:
        self._base_id, self._zone, self._today = setup.id, setup.zone, now.astimezone(setup.zone).date()
        self._counts: Counter[_Key] = Counter()
        self._samples: dict[_Key, tuple[float, int]] = {}

    def add(self, measure: str, count: int = 1, *, name: str = "", at: datetime | None = None) -> None:
        self._counts[measure, name, at.astimezone(self._zone).date() if at else self._today, 0] += count

    def add_card(self, card: Card, sign: int) -> None:
        """Call with -1 before a card changes, and with 1 after."""
        if card.open or card.answer_id:
            self.add(OPEN if card.open else ANSWERED, sign, name=card.kind, at=card.opened_at)

    def add_automatic(self, decider: str, entry_id: int) -> None:
        lot = random.random()
        key = AUTOMATIC, decider, self._today, random.randrange(SAMPLES_A_DAY)
        self._counts[key] += 1
        self._samples[key] = min(self._samples.get(key, (1.0, 0)), (lot, entry_id))

    def save(self) -> None:
        values = [
            (self._base_id, *key[:2], key[2].isoformat(), key[3], count, *self._samples.get(key, (1.0, 0)))
            for key, count in self._counts.items()
            if count
        ]
        if values:
            rows.query(
                f"""INSERT INTO {Tally._meta.db_table} AS t (base_id, measure, name, day, part, count, lot, sample_id)
                VALUES {", ".join(["(%s, %s, %s, %s, %s, %s, %s, %s)"] * len(values))}
                ON CONFLICT (base_id, measure, day, name, part) DO UPDATE SET count = t.count + excluded.count,
                lot = CASE WHEN excluded.lot < t.lot THEN excluded.lot ELSE t.lot END,
                sample_id = CASE WHEN excluded.lot < t.lot THEN excluded.sample_id ELSE t.sample_id END""",
                [value for row in values for value in row],
            )
