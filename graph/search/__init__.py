"""Search over names, values and passages. The index only proposes records; their own text decides and ranks."""

from graph.search.finding import Results, search
from graph.search.hits import Hit
from graph.search.matching import Passage

__all__ = ["Hit", "Passage", "Results", "search"]
