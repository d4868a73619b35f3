"""The kinds of cue."""

from enum import Enum, auto


class Kind(Enum):
    QUESTION = auto()
    # An "or" that asks only when the value stands before it, and otherwise means "still".
    CHOICE = auto()
    # An "or" that leaves open the values on each side of it.
    ALTERNATIVE = auto()
    GUESS = auto()
    CONDITION = auto()
    PROPOSAL = auto()
    # Three denials, by reach: the whole sentence, one clause, and only the words that the cue matches.
    REFUTATION = auto()
    NEGATION = auto()
    REPLACEMENT = auto()
    # "Cancelled" or "rejected": a negation of what the sentence names, and also a status of its own.
    CANCELLATION = auto()
    RELAY = auto()
    # Cancels any cue that starts inside it.
    LOOK_ALIKE = auto()
