"""Patterns that each language gives its own half of."""

import re
from collections.abc import Callable, Mapping
from functools import cache


def bilingual(english: Mapping[str, str], chinese: Mapping[str, str]) -> Callable[[str], re.Pattern[str]]:
    """Looks a pattern up by name. Each is compiled on first use, since most checks need none."""

    @cache
    def pattern(name: str) -> re.Pattern[str]:
        return re.compile(f"{english[name]}|{chinese[name]}")

    return pattern
