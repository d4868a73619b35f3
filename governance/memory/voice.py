"""The source and the author that an agent writes for when it names none."""

from graph.access import Caller

# The local agent's and an imported memory's. A person who was named by two sources would be two entities.
SOURCE = "memory"


def usual_source(caller: Caller) -> str:
    """The first of its sources that vouches, or else its first."""
    granted = caller.token.sources if caller.token else []
    vouching = (key for key in granted if (source := caller.setup.source(key)) and source.vouches)
    return str(next(vouching, granted[0] if granted else SOURCE))


def usual_author(caller: Caller) -> str:
    return caller.token.speaks_for if caller.token else ""
