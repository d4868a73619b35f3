"""Answers and exports that leave the graph, and their recall."""
