"""A small fictional base that shows each rule and each kind of card. Every person and company in it is invented."""

from collections.abc import Iterator
from datetime import date, timedelta
from typing import Any

from django.utils import timezone

from governance.inputs import ObservationIn
from governance.learning.patterns import LIKE_ANSWERS

YOU, BUYER, CLERK = "you@demo.example", "buyer@demo.example", "clerk@demo.example"
COUNTED = range(901, 901 + LIKE_ANSWERS)
_Line = tuple[int, str, str | dict[str, str], str, Any, str, dict[str, Any]]
SETUP: dict[str, Any] = {
    "name": "Demo purchasing",
    "members": [
        {"email": YOU, "role": "admin", "owns": ["incoterm"]},
        {"email": BUYER, "role": "editor", "owns": ["budget", "note"]},
        {"email": CLERK, "role": "viewer"},
    ],
    "predicates": [
        {"name": "delivery_date", "value": "date", "many": False, "aliases": ["eta"]},
        {"name": "order_status", "value": "text", "many": False},
        {"name": "budget", "value": "number", "many": False},
        {"name": "incoterm", "value": "text", "many": False},
        {"name": "supplier", "value": "entity", "many": False},
        {"name": "ceo", "value": "entity", "many": False},
        {"name": "tax_id", "value": "text", "many": False, "identifies": True},
        {"name": "city", "value": "text", "many": False},
        {"name": "pallet_count", "value": "number", "many": False},
        {"name": "tracking_number", "value": "text", "many": False},
        {"name": "contact", "value": "entity", "many": True},
    ],
    "sources": [
        {"key": "chat", "vouches": True},
        {"key": "erp", "settles": ["order_status", "supplier", "ceo", "tax_id", "city", "contact"]},
        {"key": "company register", "settles": ["ceo", "tax_id", "city"]},
        {"key": "mail"},
        {"key": "carrier"},
        {"key": "purchasing sheet", "hand_entered": True},
    ],
}


def _spelt(day: date) -> str:
    return f"{day:%B} {day.day}, {day.year}"


def _firm(name: str, key: str = "") -> dict[str, str]:
    return {"name": name, "type": "organization"} | ({"key": key} if key else {})


def _person(name: str) -> dict[str, str]:
    return {"name": name, "type": "person"}


def _story() -> Iterator[_Line]:
    """Days ago, source, subject or order, predicate, value, the sentence, and the rest of the observation."""
    soon = timezone.now().date() + timedelta(days=14)
    later = soon + timedelta(days=9)
    sales = {"author": "sales@quillmoor.example", "audience": [CLERK]}
    buyer = {"author": BUYER}
    supplier = _firm("Quillmoor Fasteners")

    # Committed with no question asked: by the record, by the owner, and by two independent origins.
    yield 9, "erp", "PO-1042", "supplier", supplier, "PO-1042 was placed with Quillmoor Fasteners.", {}
    yield 9, "erp", "PO-1042", "order_status", "open", "PO-1042 is open.", {}
    yield 4, "erp", "PO-1042", "order_status", "shipped", "PO-1042 has shipped.", {}
    yield 8, "chat", "PO-1042", "budget", 40000, "The budget for PO-1042 is 40,000.", buyer
    yield 8, "chat", "PO-1042", "note", "Never deliver on a Friday.", "Never deliver on a Friday.", buyer
    yield 5, "mail", "PO-1042", "eta", _spelt(soon), f"Your order will reach the warehouse on {_spelt(soon)}.", sales
    yield 3, "carrier", "PO-1042", "eta", str(soon), f"订单PO-1042将于{soon.year}年{soon.month}月{soon.day}日送达。", {}

    # A correction of the record, and a plain contradiction.
    yield 6, "erp", "PO-1051", "order_status", "delivered", "PO-1051 was delivered.", {}
    yield (
        2,
        "chat",
        "PO-1051",
        "order_status",
        "lost",
        "PO-1051 is lost.",
        {"author": CLERK, "before": "I checked both docks. "},
    )
    yield (
        5,
        "mail",
        "PO-1057",
        "eta",
        str(soon),
        f"PO-1057 arrives on {_spelt(soon)}.",
        sales | {"before": "Thanks for waiting. "},
    )
    yield 1, "carrier", "PO-1057", "eta", str(later), f"Delivery is booked for {_spelt(later)}.", {}

    # One witness wearing two hats, a lone report that the buyer accepts, one that waits, and a guess.
    yield 4, "mail", "PO-1063", "eta", str(later), f"We have moved PO-1063 to {_spelt(later)}.", sales
    yield 3, "purchasing sheet", "PO-1063", "eta", str(later), f"PO-1063; Quillmoor; due {later}", {}
    yield 6, "mail", "PO-1042", "incoterm", "DAP", "All prices are DAP, delivered to your warehouse.", sales
    yield 3, "mail", "PO-1070", "budget", 12500, "The total for PO-1070 comes to 12,500.", sales
    yield 1, "chat", "PO-1074", "budget", 9000, "Maybe we can do PO-1074 for 9,000.", buyer

    # Two values on a predicate that nobody declared.
    yield 2, "carrier", "PO-1042", "loading_dock", "north", "Pallets go to the north dock.", {}
    yield 2, "mail", "PO-1042", "loading_dock", "south", "The crates are unloaded at the south dock.", sales


def _duplicates() -> Iterator[_Line]:
    register = "company register"

    # Two names that differ by a legal form are merged with no question asked.
    for name, key, short, city in (
        ("Quillmoor Fasteners Ltd", "R-20417", "Quillmoor Fasteners", "Eskerby"),
        ("Tarnwick Pallets GmbH", "R-31902", "Tarnwick Pallets", "Oberquell"),
    ):
        yield 7, register, _firm(name, key), "city", city, f"{name} is registered in {city}.", {}
        yield 7, "erp", _firm(short), "city", city, f"{short} ships from {city}.", {}

    # One tax number, but the merge would give the company two CEOs, so it is held.
    for source, firm, ceo in (
        ("erp", _firm("Brindlecote Freight", "V-118"), "Odalys Fenwright"),
        (register, _firm("Brindlecote Freight Ltd", "R-44763"), "Tobiah Marlspur"),
    ):
        yield 7, source, firm, "tax_id", "ZZ-5530-118", f"The tax number of {firm['name']} is ZZ-5530-118.", {}
        yield 7, source, firm, "ceo", _person(ceo), f"{ceo} is the CEO of {firm['name']}.", {}

    # Two people of one name, and nothing that says whether they are one.
    namesake = _person("Ilka Verrowdale")
    yield 6, "erp", "PO-1051", "contact", namesake, "The contact for PO-1051 is Ilka Verrowdale.", {}
    yield 2, "carrier", namesake, "city", "Eskerby", "Ilka Verrowdale works in Eskerby.", {}


def _suppliers_history() -> Iterator[_Line]:
    """A past and some neighbours, for an entity's page."""
    supplier, register = _firm("Quillmoor Fasteners Ltd", "R-20417"), "company register"
    for days_ago, ceo in ((400, "Hesper Aldwinkle"), (90, "Corin Vasterling")):
        yield days_ago, register, supplier, "ceo", _person(ceo), f"{ceo} is the CEO of {supplier['name']}.", {}
    short = _firm("Quillmoor Fasteners")
    yield 200, "erp", short, "contact", _person("Maud Ettersby"), "Maud Ettersby handles our account.", {}
    for order in ("PO-1057", "PO-1063"):
        yield 8, "erp", order, "supplier", short, f"{order} was placed with Quillmoor Fasteners.", {}


def _shipments() -> Iterator[_Line]:
    """The carrier and the sheet disagree on pallets. The buyer has settled most of that, which earns a rule."""
    for number in (*COUNTED, 1081, 1085, 1088):
        order, pallets = f"PO-{number}", 2 + number % 9
        yield (
            3,
            "purchasing sheet",
            order,
            "pallet_count",
            pallets + 1,
            f"{order} is planned as {pallets + 1} pallets.",
            {},
        )
        yield 3, "carrier", order, "pallet_count", pallets, f"We loaded {pallets} pallets for {order}.", {}
    for order, code in (("PO-1042", "ZX-70415"), ("PO-1057", "ZX-70988")):
        yield 2, "carrier", order, "tracking_number", code, f"The tracking number of {order} is {code}.", {}
    yield 2, "chat", "PO-1057", "incoterm", "FCA", "PO-1057 is FCA.", {"author": YOU}


def observations() -> Iterator[ObservationIn]:
    for number, (days_ago, source, about, predicate, value, sentence, more) in enumerate(
        [*_story(), *_duplicates(), *_suppliers_history(), *_shipments()], 1
    ):
        rest = dict(more)
        subject = {"name": about, "type": "order"} if isinstance(about, str) else about
        claim = {"subject": subject, "predicate": predicate, "value": value, "quote": sentence}
        said = {
            "said_at": (timezone.now() - timedelta(days=days_ago)).isoformat(),
            "text": rest.pop("before", "") + sentence,
        }
        yield ObservationIn.model_validate(
            {"source": source, "ref": f"demo-{number}", "claims": [claim], **said, **rest}
        )
