"""Bases, members, sources, predicates and credentials."""
