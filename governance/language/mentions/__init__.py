"""The dates and numbers that running text names."""

from governance.language.mentions.finding import find_mentions
from governance.language.mentions.meanings import Day, Mention, meanings_of

__all__ = ["Day", "Mention", "find_mentions", "meanings_of"]
