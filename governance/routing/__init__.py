"""Routing: a pure function from a slot's live claims, and people's decisions on them, to facts and questions."""
