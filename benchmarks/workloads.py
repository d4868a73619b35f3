"""Seeded, invented observations with one claim each."""

import random
from datetime import UTC, date, datetime, timedelta

OWNER = "buyer@bench.example"
SITES = [f"site-{number}" for number in range(30)]
SETUP = {
    "members": [{"email": OWNER, "role": "editor", "owns": ["budget"]}],
    "predicates": [
        {"name": "status", "value": "text", "many": False},
        {"name": "budget", "value": "number", "many": False},
        {"name": "due", "value": "date", "many": False},
        {"name": "gate", "value": "text", "many": False},
        {"name": "tag", "value": "text", "many": True},
        {"name": "city", "value": "text", "many": False},
        {"name": "contact", "value": "entity", "many": True},
    ],
    "sources": [
        {"key": "erp", "settles": ["status", "tag", "contact"]},
        {"key": "talk", "vouches": True},
        *({"key": key} for key in ("mail", "carrier", *SITES)),
    ],
}
START = datetime(2024, 1, 1, tzinfo=UTC)


def _observation(ref, number, source, subject, predicate, value, text=None, kind="order", **more):
    claim = {"subject": {"name": subject, "type": kind}, "predicate": predicate, "value": value}
    if text:
        claim["quote"], more["text"] = text, text
    said_at = (START + timedelta(seconds=number)).isoformat()
    return {"source": source, "ref": f"{ref}-{number}", "said_at": said_at, "claims": [claim], **more}


def records(count, prefix):
    """A system of record: every claim makes an entity, a fact and a ledger entry."""
    for number in range(count):
        yield _observation(prefix, number, "erp", f"{prefix}-{number}", "status", "open")


def messages(count, prefix):
    """Quoted prose from an owner and two third parties, with a record's updates: every rule, and some conflicts."""
    chance = random.Random(count)
    for number in range(count):
        serial = max(0, number // 5 - chance.randrange(40))
        order, due = f"{prefix}-{serial}", date(2026, 1, 1) + timedelta(serial % 300 + (chance.random() < 0.1))
        match number % 5:
            case 0:
                budget = chance.randrange(1000, 90000)
                said = "talk", order, "budget", budget, f"The budget for {order} is {budget:,}."
                more = {"author": OWNER}
            case 1:
                said = "mail", order, "due", str(due), f"Your order will reach the warehouse on {due:%B %d, %Y}."
                more = {"author": "sales@supplier.example", "audience": [OWNER]}
            case 2:
                said, more = (
                    ("carrier", order, "due", str(due), f"货物将于{due.year}年{due.month}月{due.day}日送达。"),
                    {},
                )
            case _:
                said, more = ("erp", order, "status", chance.choice(["open", "packed", "shipped"])), {}
        yield _observation(prefix, number, *said, **more)


def reports(count, prefix):
    """Thirty sites report on the same slots, some 15 claims each, shuffled within every 10,000 rows."""
    chance = random.Random(count)
    for number in range(count):
        slot = number // 10_000 * 666 + chance.randrange(min(count, 10_000) // 15)
        gate = f"A{slot % 50 + (chance.random() < 0.05)}"
        yield _observation(prefix, number, chance.choice(SITES), f"{prefix}-{slot}", "gate", gate) | {
            "said_at": str(START)
        }


def history(count, prefix):
    """One slot, whose record repeats and changes its value."""
    for number in range(count):
        yield _observation(prefix, number, "erp", prefix, "status", f"stage {number // 3 % 7}")


def _invented(chance, syllables):
    return "".join(chance.choice("bcdfghjklmnprstvz") + chance.choice("aeiou") for _ in range(syllables)).title()


def companies(count, prefix):
    """Firms and their people. One firm in twenty is also called by its legal name, for the governor to merge."""
    for number in range(count):
        own = random.Random(f"{prefix} {number // 5}")
        name = f"{_invented(own, 4)} {own.choice(['Logistics', 'Foods', 'Steel', 'Holdings', 'Textiles'])}"
        person, city, budget = f"{_invented(own, 2)} {_invented(own, 3)}", _invented(own, 2), own.randrange(1000, 90000)
        name += " GmbH" if number % 100 == 4 else ""
        *said, author = [
            ("erp", name, "contact", {"name": person, "type": "person"}, f"{person} works for {name}.", ""),
            ("mail", name, "city", city, f"{name} has its head office in {city}.", "sales@supplier.example"),
            ("carrier", name, "city", city, f"We collect from {name} in {city}.", ""),
            ("talk", name, "budget", budget, f"Our budget for {name} is {budget:,}.", OWNER),
            ("erp", name, "status", "approved", None, ""),
        ][number % 5]
        yield _observation(prefix, number, *said, kind="company", author=author)


WORKLOADS = {"companies": companies, "records": records, "messages": messages, "reports": reports, "history": history}
