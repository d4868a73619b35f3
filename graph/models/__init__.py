from graph.models.departures import Citation, Departure, Fall, Naming, Recall
from graph.models.entities import Entity, Mention
from graph.models.facts import Belief, Fact, FormerFact
from graph.models.judgments import Judgment, Term
from graph.models.observations import Claim, Import, Link, Observation
from graph.models.people import Member, Role, Token, User
from graph.models.postings import Posting
from graph.models.rules import Rule
from graph.models.scoped import IDS_PER_BASE, Record
from graph.models.setup import NOTE, Base, Predicate, Source, ValueKind

__all__ = [
    "IDS_PER_BASE",
    "NOTE",
    "Base",
    "Belief",
    "Citation",
    "Claim",
    "Departure",
    "Entity",
    "Fact",
    "Fall",
    "FormerFact",
    "Import",
    "Judgment",
    "Link",
    "Member",
    "Mention",
    "Naming",
    "Observation",
    "Posting",
    "Predicate",
    "Recall",
    "Record",
    "Role",
    "Rule",
    "Source",
    "Term",
    "Token",
    "User",
    "ValueKind",
]
