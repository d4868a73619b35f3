"""Calls to a model: the client, its budgets, and the leases on its work."""
